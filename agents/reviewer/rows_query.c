/* The rows of a query: its FROM clause, then filters, grouping, DISTINCT, LIMIT or a set operation.
 */
#include "agents/reviewer/term.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

typedef VEC(struct term) terms;

static const struct column_read *copied_column(const struct term *term)
{
    return term->is_copy && term->reads.count == 1 && term->reads.items[0].from
               ? &term->reads.items[0]
               : NULL;
}

static bool has_column(const terms *keys, const struct pair *from, const char *name)
{
    vec_each (key, keys)
        if (copied_column(&key) && reads_column(&key.reads, from, name))
            return true;
    return false;
}

static bool follows_own_key(struct arena *arena, const terms *keys,
                            const struct column_read *column)
{
    key_list unique = parent_keys(arena, column->from);
    vec_each (key, &unique) {
        size_t held = 0;
        vec_each (name, &key.names)
            held += has_column(keys, column->from, name);
        if (held == key.names.count)
            return !strings_has_nocase(&key.names, column->column);
    }
    return false;
}

static bool follows_lookup_key(const terms *keys, const struct term *term)
{
    vec_each (fact, &term->lookups)
        vec_each (read, &fact->reads)
            if (read.from != copied_column(term)->from && !has_column(keys, read.from, read.column))
                return false;
    return term->lookups.count > 0;
}

/* Grouping by a customer's id and name gives the same groups as by the id alone. */
static bool follows_from(struct arena *arena, const terms *keys, const struct term *term)
{
    const struct column_read *column = copied_column(term);
    return term->is_constant ||
           (column && (follows_own_key(arena, keys, column) || follows_lookup_key(keys, term)));
}

/* GROUP BY and DISTINCT on the same keys are one fact. */
static void add_grain(struct shape_reader *reader, struct row_set *rows, enum fact_kind kind,
                      const terms *keys, struct term grain, const char *text)
{
    digests key = {0};
    vec_each (part, keys) {
        if (follows_from(reader->scratch, keys, &part) || digests_has(&key, term_identity(&part)))
            continue;
        grain.value += digest_mix(digest_name("grain"), part.value);
        term_absorb(reader->arena, &grain, &part, false);
        vec_push(reader->scratch, &key, term_identity(&part));
    }
    rows_add_fact(reader->arena, rows, kind, &grain, text);
}

static terms terms_of_exprs(struct shape_reader *reader, const exprs *list)
{
    terms all = {0};
    vec_each (expr, list)
        vec_push(reader->scratch, &all, term_of_expr(reader, expr));
    return all;
}

static terms terms_of_outputs(struct shape_reader *reader, struct query *query, bool keys_only)
{
    terms all = {0};
    vec_each (output, &query->outputs)
        if (!keys_only || !output->reads_many_rows)
            vec_push(reader->scratch, &all, term_of_output(reader, output));
    return all;
}

static void add_grouping(struct shape_reader *reader, struct row_set *rows, struct query *query)
{
    terms keys = query->group_by_all ? terms_of_outputs(reader, query, true)
                                     : terms_of_exprs(reader, &query->groups);
    struct span clause = query->clauses[CLAUSE_GROUP];
    struct term grain = {0};
    if (query->has_grouping_sets)
        grain.value = digest_name(tokens_canonical(reader->scratch, query->sql->tokens, clause));
    add_grain(reader, rows, FACT_GRAIN, &keys, grain,
              span_known(clause) ? span_excerpt(reader, query->sql, clause) : "one row in all");
}

/* What keeps the first rows by the query's order depends on all that has come before. */
static struct term first_rows_term(struct shape_reader *reader, const struct row_set *rows,
                                   const struct query *query)
{
    struct term term = {.context = facts_digest(&rows->facts)};
    term_add_order(reader, &term, &query->orders);
    return term;
}

static void add_distinct(struct shape_reader *reader, struct row_set *rows, struct query *query)
{
    bool keeps_first = query->distinct_on.count > 0;
    terms keys = keeps_first ? terms_of_exprs(reader, &query->distinct_on)
                             : terms_of_outputs(reader, query, false);
    add_grain(reader, rows, FACT_DISTINCT, &keys,
              keeps_first ? first_rows_term(reader, rows, query) : (struct term){0},
              keeps_first ? "distinct on" : "distinct");
}

static void add_limit(struct shape_reader *reader, struct row_set *rows, const struct query *query)
{
    struct span clause = query->clauses[CLAUSE_LIMIT];
    struct term limit = first_rows_term(reader, rows, query);
    limit.value += digest_name(tokens_canonical(reader->scratch, query->sql->tokens, clause));
    rows_add_fact(reader->arena, rows, FACT_FILTER, &limit,
                  span_known(clause) ? span_excerpt(reader, query->sql, clause) : "a sample");
}

/* `select id, unnest(tags)` gives a row for each tag. */
static void add_expansions(struct shape_reader *reader, struct row_set *rows, struct query *query)
{
    vec_each (expr, &query->exprs) {
        if (!expr_gives_rows(expr))
            continue;
        struct term term = term_of_expr(reader, expr);
        rows_add_fact(reader->arena, rows, FACT_GRAIN, &term,
                      span_excerpt(reader, query->sql, expr->span));
    }
}

static void add_branches(struct shape_reader *reader, struct row_set *rows, struct query *query)
{
    struct arena *arena = reader->arena;
    const char *name =
        arena_printf(arena, "%s%s", query->set_operator, query->set_all ? " all" : "");
    vec_each (branch, &query->branches) {
        const struct row_set *part = rows_of_query(reader, branch);
        uint64_t place = text_equal(query->set_operator, "except") && branch_index;
        vec_each (table, &part->tables) {
            place += branch->branches.count ? 0 : table;
            if (!digests_has(&rows->tables, table))
                vec_push(arena, &rows->tables, table);
        }
        facts_add_all(arena, &rows->facts, &part->facts, place);
        if (branch_index)
            rows_add_fact(arena, rows, FACT_UNION,
                          &(struct term){.value = digest_name(query->set_operator)}, name);
    }
    if (query->set_all)
        return;
    terms keys = terms_of_outputs(reader, query, false);
    add_grain(reader, rows, FACT_DISTINCT, &keys, (struct term){0}, name);
}

const struct row_set *rows_of_query(struct shape_reader *reader, struct query *query)
{
    const char *key = map_key_of(reader->scratch, query);
    struct row_set *rows = map_get(&reader->row_sets, key);
    if (rows)
        return rows;
    /* Entered at once: its own aliases and windows ask for it while it grows. */
    rows = NEW(reader->scratch, struct row_set);
    map_put(reader->scratch, &reader->row_sets, key, rows);
    if (query->branches.count)
        add_branches(reader, rows, query);
    if (query->from)
        *rows = rows_of_source(reader, query->from);
    rows_add_conditions(reader, rows, query->where);
    if (query->aggregates)
        add_grouping(reader, rows, query);
    rows_add_conditions(reader, rows, query->having);
    rows->seen_by_windows = facts_digest(&rows->facts);
    if (!query->branches.count)
        terms_of_outputs(reader, query, false);
    rows_add_conditions(reader, rows, query->qualify);
    add_expansions(reader, rows, query);
    if (query->distinct)
        add_distinct(reader, rows, query);
    if (query->limited)
        add_limit(reader, rows, query);
    return rows;
}
