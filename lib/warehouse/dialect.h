/* What differs between warehouses in the SQL that we write. Callers pass SQL and get SQL. */
#pragma once

#include "lib/base/vec.h"

enum type_family {
    TYPE_UNKNOWN,
    TYPE_TEXT,
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_FLOAT,
    TYPE_BOOLEAN,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP,
    TYPE_NESTED, /* lists, structs, maps */
    TYPE_OTHER,  /* known, and none of the above: uuid, json, blob, interval */
};

static inline bool type_family_is_number(enum type_family family)
{
    return family == TYPE_INTEGER || family == TYPE_DECIMAL || family == TYPE_FLOAT;
}

struct dialect {
    const char *name;            /* dbt's adapter type */
    const char *variable_prefix; /* of the environment variables that its client reads */
    bool reads_files;            /* its SQL can name files on this machine */
    bool locks_out_writers;      /* so no answer changes while the gateway runs */
    bool quoted_names_keep_case;
    bool has_star_replace;   /* SELECT * REPLACE (…) */
    bool divides_integers;   /* 7 / 2 is 3 */
    bool nulls_are_greatest; /* so DESC puts them first; else they come last either way */
    /* A filter on one column is answered from block statistics, so several small filtered scans
     * beat one shared scan. */
    bool skips_blocks;
    /* What to give the parser in place of a query: the same length, with names as the warehouse
     * folds them. */
    const char *(*for_parser)(struct arena *arena, const char *sql);
    /* The first words of the types that have no `=`, and so no DISTINCT, GROUP BY or EXCEPT. */
    const char *types_without_equality;
    /* The query of ties.h, for a list of quoted names of relations. */
    const char *(*ties_query)(struct arena *arena, const char *names);
    /* An aggregate that is equal for equal multisets of rows of these expressions. */
    const char *(*rows_digest)(struct arena *arena, const strings *columns);
    /* A non-negative integer from the MD5 of a text, the same in every version of the warehouse.
     * For digests that are stored. */
    const char *(*stable_hash)(struct arena *arena, const char *text);
    /* The characters of a value's text, sorted: alike for a list in any order. */
    const char *(*sorted_characters)(struct arena *arena, const char *value);
    /* `value` cast to `type`; NULL, or else a query error, where it cannot be. */
    const char *(*try_cast)(struct arena *arena, const char *value, const char *type);
    /* A function that gives a text in Unicode's form NFC. */
    const char *nfc_function;
    /* A function that hashes its arguments, alike for equal values; NULL where there is none. */
    const char *hash_function;
    /* An aggregate that counts distinct integers within [low, high] without a hash table.
     * NULL where the warehouse has none. */
    const char *(*count_dense)(struct arena *arena, const char *value, long long low,
                               long long high);
};

/* NULL for an adapter that we do not support. */
const struct dialect *dialect_find(const char *adapter);

/* Takes any warehouse's or YML's spelling, in any case: `int4`, `VARCHAR(10)`, `string`. */
enum type_family type_family_of(const char *type);

/* `value` itself, or its text if the warehouse cannot compare values of that type (may be NULL). */
const char *sql_comparable(struct arena *arena, const struct dialect *dialect, const char *value,
                           const char *type);
/* A float cut to about seven digits, which hides the order in which it was summed. */
const char *sql_rounded_float(struct arena *arena, const char *value);

/* a"b becomes "a""b" */
const char *sql_quote_name(struct arena *arena, const char *name);
/* The same, but left bare where every warehouse reads it alike. For SQL that people keep. */
const char *sql_plain_name(struct arena *arena, const char *name);
/* "database"."schema"."name", leaving out the parts that are NULL or empty. */
const char *sql_quote_relation(struct arena *arena, const char *database, const char *schema,
                               const char *name);
/* it's becomes 'it''s' */
const char *sql_quote_text(struct arena *arena, const char *text);
