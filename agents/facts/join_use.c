#include "agents/facts/join_use.h"

#include "agents/facts/joins.h"
#include "agents/facts/operands.h"
#include "agents/facts/row_values.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

queries queries_from(struct arena *arena, struct query *first)
{
    queries found = {0};
    struct map reached = {0};
    vec_each (query, &first->sql->queries) {
        bool is_reached = query == first;
        queries inputs = query_inputs(arena, query);
        vec_each (input, &inputs)
            is_reached |= map_get(&reached, map_key_of(arena, input)) != NULL;
        if (!is_reached || !query->is_live)
            continue;
        map_put(arena, &reached, map_key_of(arena, query), query);
        vec_push(arena, &found, query);
    }
    return found;
}

/* The rank that a test holds to its first place, also where a column stands for the test. */
static struct expr *rank_held_first(struct expr *test)
{
    test = expr_definition(test);
    if (test->kind != EXPR_OPERATOR || test->args.count != 2)
        return NULL;
    struct expr *rank = expr_definition(test->args.items[0]), *place = test->args.items[1];
    return expr_is_rank(rank) && TEXT_IS_ANY(test->name, "=", "<=", "<") &&
                   text_equal(place->name, expr_is(test, "<") ? "2" : "1")
               ? rank
               : NULL;
}

struct expr *query_picks_by(struct arena *arena, struct query *query)
{
    struct expr *filters[] = {query->qualify, query->where};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        exprs terms = expr_conjuncts(arena, filters[i]);
        vec_each (term, &terms)
            if (rank_held_first(term))
                return rank_held_first(term);
    }
    return NULL;
}

static struct expr *rank_of_distinct_on(struct arena *arena, struct query *query)
{
    struct expr *rank = NEW(arena, struct expr);
    *rank = (struct expr){EXPR_WINDOW,
                          "row_number",
                          .detail = "",
                          .partitions = query->distinct_on,
                          .span = query->clauses[CLAUSE_SELECT],
                          .query = query};
    vec_each (key, &query->orders)
        if (!exprs_have_alike(arena, &query->distinct_on, key))
            vec_push(arena, &rank->orders, key);
    return rank;
}

picks query_picks(struct arena *arena, struct query *query)
{
    exprs filters = {0};
    picks found = {0};
    vec_push(arena, &filters, query->qualify);
    vec_push(arena, &filters, query->where);
    vec_each (join, &query->joins)
        vec_push(arena, &filters, join->condition);
    vec_each (filter, &filters) {
        exprs terms = expr_conjuncts(arena, filter);
        vec_each (term, &terms)
            if (rank_held_first(term))
                vec_push(arena, &found, (struct pick){query, rank_held_first(term), term});
    }
    if (query->distinct_on.count)
        vec_push(arena, &found, (struct pick){query, rank_of_distinct_on(arena, query), NULL});
    return found;
}

bool source_chooses(struct arena *arena, const struct source *source)
{
    for (; source->query && source->query->from; source = source_leading(source->query->from)) {
        const struct query *query = source->query;
        exprs terms = {0}, where = expr_conjuncts(arena, query->where),
              qualify = expr_conjuncts(arena, query->qualify);
        vec_push_all(arena, &terms, &where);
        vec_push_all(arena, &terms, &qualify);
        vec_each (term, &terms)
            if (!rank_held_first(term))
                return true;
        if (query->having || query->limited)
            return true;
    }
    return false;
}

static bool is_of(const struct field *field, const struct source *side)
{
    return field->source->owner == side->owner && source_within(field->source, side);
}

static bool narrows(struct arena *arena, struct query *reader, const struct source *side)
{
    if (reader->qualify || reader->distinct_on.count || reader->in_expression || reader->limited)
        return true;
    exprs later = {0};
    if (reader->where)
        vec_push(arena, &later, reader->where);
    vec_each (join, &reader->joins)
        if (join->condition && !source_within(join, side->parent))
            vec_push(arena, &later, join->condition);
    vec_each (condition, &later) {
        if (condition == side->owner->where && side->parent == side->owner->from)
            continue; /* a tally applies it */
        struct lineage lineage = lineage_of_expr(arena, condition);
        vec_each (expr, &lineage.exprs)
            if (expr->kind == EXPR_WINDOW && expr->query == side->owner)
                return true;
        vec_each (field, &lineage.fields)
            if (is_of(field, side) && reader != side->owner && condition == reader->where)
                return true;
    }
    return reader != side->owner && query_picks_by(arena, reader);
}

static bool adds_rows_up(const struct query *query)
{
    vec_each (expr, &query->exprs)
        if (expr->kind == EXPR_CALL && !expr->distinct &&
            (TEXT_IS_ANY(expr->name, "sum", "count", "avg", "count_if", "median", "corr",
                         "array_agg", "string_agg") ||
             text_starts_with(expr->name, "stddev") || text_starts_with(expr->name, "regr_")))
            return true;
    return false;
}

static void carry(struct join_use *use, struct arena *arena, struct field *field)
{
    vec_each (known, &use->carried)
        if (known == field)
            return;
    vec_push(arena, &use->carried, field);
}

/* All that its ON or USING is computed from. */
static fields fields_behind(struct arena *arena, struct source *join)
{
    if (join->condition || !join->using_columns.count)
        return join->condition ? lineage_of_expr(arena, join->condition).fields : (fields){0};
    struct join_keys keys = join_keys_of(arena, join);
    fields named = keys.left_fields, all = {0};
    vec_push_all(arena, &named, &keys.right_fields);
    vec_each (field, &named) {
        fields below = field->output ? lineage_of_output(arena, field->output).fields : (fields){0};
        vec_push(arena, &all, field);
        vec_push_all(arena, &all, &below);
    }
    return all;
}

struct join_use side_use(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    struct join_use use = {0};
    queries readers = queries_from(arena, side->owner);
    vec_each (reader, &readers) {
        use.is_narrowed |= narrows(arena, reader, side);
        use.is_added_up |= !use.is_grouped && adds_rows_up(reader);
        use.is_grouped |= reader->aggregates;
        use.is_distinct |= reader->distinct || (reader->set_operator && !reader->set_all);
    }
    strings keys = side_keys(arena, side);
    struct join_keys joined = join_keys_of(arena, side->parent);
    vec_each (output, &subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        bool is_own = false, is_other = false;
        vec_each (field, &lineage.fields) {
            bool is_key = strings_has_nocase(&keys, field_sql(arena, field));
            vec_each (key, side == side->parent->left ? &joined.left_fields : &joined.right_fields)
                is_key |= key == field;
            is_other |= is_of(field, side_opposite(side));
            if (is_of(field, side) && !is_key) {
                is_own = true;
                carry(&use, arena, field);
            }
        }
        use.own_outputs += is_own;
        use.other_outputs += is_other && !is_own;
    }
    vec_each (reader, &readers)
        vec_each (join, &reader->joins) {
            fields read =
                source_within(join, side->parent) ? (fields){0} : fields_behind(arena, join);
            vec_each (field, &read)
                if (is_of(field, side) && !strings_has_nocase(&keys, field_sql(arena, field)))
                    carry(&use, arena, field);
        }
    return use;
}

static bool is_factor(struct arena *arena, struct expr *column, const struct source *side)
{
    bool multiplies = false;
    for (struct expr *up = column->parent; up; up = up->parent) {
        const struct expr *last =
            expr_is(up, "coalesce") ? up->args.items[up->args.count - 1] : NULL;
        if (up->kind == EXPR_CASE || (last && !text_equal(last->name, "0")))
            return false;
        fields named = expr_is(up, "*") || expr_is(up, "/") ? expr_fields(arena, up) : (fields){0};
        vec_each (field, &named) {
            const struct field *other = field_within(field, side->owner);
            multiplies |= other && !source_within(other->source, side);
        }
    }
    return multiplies;
}

struct field *side_factor(struct arena *arena, const struct source *side)
{
    queries readers = queries_from(arena, side->owner);
    vec_each (reader, &readers)
        vec_each (expr, &reader->exprs) {
            struct field *field =
                expr->clause == CLAUSE_SELECT ? field_within(expr->field, side->owner) : NULL;
            if (field && source_within(field->source, side) &&
                type_family_is_number(operand_family(expr)) && is_factor(arena, expr, side))
                return field;
        }
    return NULL;
}

bool side_is_summed(struct arena *arena, const struct source *side)
{
    vec_each (call, &side->owner->exprs)
        if (call->kind == EXPR_CALL && (expr_is(call, "sum") || expr_is(call, "count")) &&
            call->args.count && expr_reads_only(arena, call->args.items[0], side))
            return true;
    return false;
}
