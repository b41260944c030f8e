/* How each warehouse's SQL is read. The parser takes the union of the grammars; a table says only
 * what one text would mean differently. Word lists are in lower case, with spaces between. */
#pragma once

#include <stdbool.h>

#include "lib/base/arena.h"

enum name_case { CASE_KEPT, CASE_LOWER, CASE_UPPER };

enum function_class {
    FUNCTION_AGGREGATE = 1,
    FUNCTION_GIVES_ROWS = 2,      /* in a select list it turns one row into any number */
    FUNCTION_VOLATILE = 4,        /* two runs may give different values */
    FUNCTION_READS_CLOCK = 8,     /* volatile for that reason */
    FUNCTION_ORDER_DEPENDENT = 16 /* its value depends on the order in which rows arrive */
};

struct function_words {
    const char *aggregates, *row_giving, *random, *clock, *order_dependent;
    const char *synonyms; /* each spelling=the name that the tree gives it */
};

struct sql_syntax {
    const char *name;
    const char *adapters; /* dbt's adapter types */

    /* Tokens */
    char name_quote;             /* where it is a backtick, "…" is a string */
    const char *line_comment;    /* beside -- */
    const char *string_prefixes; /* letters: e reads backslashes, and r does not */
    bool nested_comments, backslash_escapes, dollar_quotes, triple_quotes;
    bool escapes_in_names; /* a quoted name reads backslashes, and doubles no quote */
    bool hex_numbers;
    bool typed_numbers;  /* 10L and 1.5BD; any other word may start with a digit */
    bool free_operators; /* any run of operator characters is one operator */

    /* Names */
    enum name_case bare_case, quoted_case;
    unsigned longest_name;    /* in bytes, past which a name is cut; 0 for none */
    bool case_matters;        /* "Id" and "ID" are two names */
    bool dotted_quotes;       /* `project.dataset.table`, and my-project.dataset.table */
    const char *reserved;     /* beside the words that every dialect reserves */
    const char *quoted_words; /* which we quote as a name, beside those of quote.c */
    const char *keywords;     /* functions that are called without brackets */
    const char *type_names;   /* each spelling=the name that the tree gives it */

    /* Grammar */
    bool colon_paths;    /* payload:id */
    bool prefix_aliases; /* total: a + b */
    bool from_first;     /* FROM t SELECT a, and PIVOT, DESCRIBE and SUMMARIZE as queries */
    bool trailing_commas, joins_need_conditions;
    bool numbering_needs_order; /* row_number() over () is refused */
    bool method_calls;          /* email.lower() */
    bool comma_is_join;         /* it binds as tightly as JOIN */
    bool arrow_lambdas;         /* x -> … in any call; else only in those of `lambda_takers` */
    bool empty_select;          /* SELECT FROM t */
    bool only_before_table;     /* FROM ONLY t */
    bool converts_type_first;   /* convert(int, a) */
    bool unpivots_objects;      /* FROM UNPIVOT t.a AS v AT k */
    bool hierarchy_operators;   /* PRIOR a, and CONNECT_BY_ROOT a */
    bool values_take_alias;     /* VALUES (1) AS t (a), with no brackets around it */
    bool types_take_collation;  /* STRING COLLATE name */
    const char *omitted_schema; /* that database..table means */
    const char *lambda_takers;
    const char *date_part_takers[3]; /* by the argument that is a bare word such as `day` */

    /* Binding */
    bool lateral_aliases;    /* a select item's alias holds in later items and in WHERE */
    bool implicit_recursion; /* a CTE may read itself without RECURSIVE */
    bool using_hides_sides;  /* after USING (id), a.id is no name */
    bool paths_are_sources;  /* FROM t, t.items */
    bool nameless_calls;     /* in FROM, a call with no alias does not take its function's name */
    bool alias_names_value;  /* in `unnest(a) as x`, x is the column */
    /* What an item with no alias is called: `a::int` is a, `sum(a)` is sum, and `(s).a` is a. */
    bool casts_keep_names, calls_give_names, members_give_names;
    const char *values_prefix; /* of the columns of VALUES, which count from `values_base` */
    int values_base;
    const char *const *table_functions; /* each is a name, then its columns; ends in NULL */

    bool concat_skips_nulls;
    const struct function_words *functions; /* beside those that every dialect has */
};

extern const struct sql_syntax duckdb_syntax, postgres_syntax, redshift_syntax, snowflake_syntax,
    bigquery_syntax, spark_syntax, trino_syntax;

/* NULL for an adapter whose SQL we cannot read. */
const struct sql_syntax *syntax_of_adapter(const char *adapter);
/* The name that the tree gives a function, whichever of its lower-case spellings this is. */
const char *function_usual_name(struct arena *arena, const struct sql_syntax *syntax,
                                const char *name);
/* The function_class bits of a usual name. */
unsigned function_classes(const struct sql_syntax *syntax, const char *name);
/* Where a word list (may be NULL) has exactly this word; or NULL. */
const char *words_find(const char *list, const char *word);
/* What a list such as "nvl=coalesce len=length" (may be NULL) makes of a word; or NULL. */
const char *words_renamed(struct arena *arena, const char *pairs, const char *word);
