#include "agents/facts/repeat_cause.h"

#include "agents/facts/join_links.h"
#include "agents/facts/joins.h"
#include "agents/facts/operands.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/range.h"

enum { MOST_TABLE_ROWS = 1000 * 1000, MOST_DEPTH = 32 };

enum answer steps_are_cheap(struct subject *subject)
{
    return inputs_are_below(subject, MOST_TABLE_ROWS + 1);
}

static bool is_one_branch_case(const struct expr *expr)
{
    if (!expr || expr->kind != EXPR_CASE || expr->args.count != 3 || expr_reads_many_rows(expr))
        return false;
    const struct expr *otherwise = expr->args.items[2];
    return otherwise->kind == EXPR_NULL || expr_is_literal(otherwise, "0");
}

struct pivot query_pivot(struct arena *arena, struct query *query)
{
    struct pivot pivot = {0};
    if (query->aggregates || query->set_operator || query->qualify || !query->from)
        return pivot;
    vec_each (output, &query->outputs) {
        if (!output->expr || output->reads_many_rows)
            return (struct pivot){0};
        if (!is_one_branch_case(output->expr)) {
            vec_push(arena, &pivot.keys, output);
            continue;
        }
        const struct expr *test = output->expr->args.items[0];
        const char *condition = expr_sql(arena, test);
        if (!condition && test->args.count == 2) /* nobody wrote the `=` of CASE x WHEN 1 */
            condition = arena_printf(arena, "%s = %s", expr_sql(arena, test->args.items[0]),
                                     expr_sql(arena, test->args.items[1]));
        vec_push(arena, &pivot.cases, output);
        if (condition)
            strings_add_once(arena, &pivot.conditions, condition);
    }
    return pivot.keys.count && pivot.conditions.count > 1 ? pivot : (struct pivot){0};
}

/* A key within one query. */
struct values {
    strings sql;
    fields read;
    bool are_plain; /* each is one of `read` */
};

static enum answer repeats_at(struct subject *subject, struct point point, const strings *keys)
{
    const struct speller *speller = subject->speller;
    strings present = spell_each(speller, FORM_NOT_NULL, keys);
    point = point_where(speller, point_tentative(point), spell_any(speller, &present));
    return probe_has_rows(subject->prober, point_repeats(speller, point, keys));
}

static struct repeat_cause in_query(struct subject *subject, struct query *query,
                                    const outputs *key, int depth);

static struct repeat_cause in_table(struct subject *subject, struct source *table,
                                    const struct values *key, int depth)
{
    struct repeat_cause cause = {REPEAT_SOURCE, .query = table->owner, .table = table,
                                 .place = table->span};
    outputs below = {0};
    vec_each (field, &key->read) {
        vec_push(subject->arena, &cause.names, field->name);
        if (field->output)
            vec_push(subject->arena, &below, field->output);
    }
    if (!key->are_plain)
        cause.names.count = 0;
    if (!key->are_plain || below.count != key->read.count || !table->query ||
        !query_is_measurable(table->query))
        return cause;
    struct repeat_cause deeper = in_query(subject, table->query, &below, depth + 1);
    return deeper.step ? deeper : cause;
}

static struct repeat_cause in_join(struct subject *subject, struct source *side, int depth)
{
    struct arena *arena = subject->arena;
    struct source *join = side->parent;
    struct repeat_cause cause = {REPEAT_JOIN, side, join->owner, .place = join->name_span};
    struct join_keys keys = join_keys_of(arena, join);
    struct values key = {side_keys(arena, side),
                         side == join->left ? keys.left_fields : keys.right_fields, false};
    key.are_plain = key.read.count == key.sql.count;
    if (source_is_lateral(arena, join))
        cause.step = REPEAT_UNNEST;
    else if (join_range(arena, join).compares)
        cause.step = REPEAT_RANGE;
    if (cause.step != REPEAT_JOIN || side->kind == SOURCE_JOIN || !key.read.count)
        return cause;
    struct repeat_cause inner = in_table(subject, side, &key, depth);
    if (inner.step == REPEAT_SOURCE && !inner.side)
        inner.place = cause.place;
    inner.side = inner.side ? inner.side : side;
    return inner;
}

/* The smallest table or join that has all of these. */
static struct source *home_of(const fields *read)
{
    struct source *home = read->items[0]->source;
    vec_each (field, read)
        while (home->parent && !source_within(field->source, home))
            home = home->parent;
    return home;
}

/* Of a join that the key spans. */
static struct source *side_at_fault(struct subject *subject, struct source *join)
{
    return side_repeats_keys(subject, join->right) == NO ? join->left : join->right;
}

static struct repeat_cause in_from(struct subject *subject, struct query *query,
                                   const struct values *key, int depth)
{
    struct source *home = home_of(&key->read), *first = NULL, *before = NULL;
    bool is_known = true;
    for (struct source *source = home, *last = NULL; source;
         last = source, source = source->parent) {
        enum answer repeats =
            source == query->from
                ? YES
                : repeats_at(subject, point_filtered(subject, source, NULL), &key->sql);
        is_known &= first || repeats != UNKNOWN;
        if (repeats == YES && !first) {
            first = source;
            before = last;
        }
    }
    if (!is_known || !first)
        return (struct repeat_cause){0};
    if (first->kind != SOURCE_JOIN)
        return in_table(subject, first, key, depth);
    return in_join(subject, before ? side_opposite(before) : side_at_fault(subject, first), depth);
}

static struct repeat_cause in_union(struct subject *subject, struct repeat_cause cause,
                                    const outputs *key, int depth)
{
    struct arena *arena = subject->arena;
    struct query *query = cause.query;
    bool is_known = true;
    vec_each (branch, &query->branches) {
        outputs below = {0};
        strings names = {0};
        vec_each (output, key)
            vec_each (part, &output->branches)
                if (part && part->query == branch && part->name) {
                    vec_push(arena, &below, part);
                    vec_push(arena, &names, spell_name(subject->speller, part->name));
                }
        enum answer repeats =
            below.count == key->count
                ? repeats_at(subject, point_of(subject->speller, cut_query(arena, branch)), &names)
                : UNKNOWN;
        if (repeats == YES && is_known)
            return in_query(subject, branch, &below, depth + 1);
        is_known &= repeats == NO;
    }
    cause.step = is_known && text_equal(query->set_operator, "union") ? REPEAT_UNION : cause.step;
    cause.place = query->branches.items[query->branches.count - 1]->body_span;
    return cause;
}

static struct repeat_cause in_groups(struct subject *subject, struct repeat_cause cause,
                                     const struct values *key)
{
    struct arena *arena = subject->arena;
    struct query *query = cause.query;
    vec_each (value, &query->keys) {
        struct expr *group = query->group_by_all ? value : query->groups.items[value_index];
        bool is_key = strings_has_nocase(&key->sql, expr_sql(arena, value));
        vec_each (field, &key->read)
            is_key |= key->are_plain && value->field == field;
        if (!is_key && expr_fields(arena, value).count && expr_sql(arena, value))
            vec_push(arena, &cause.extras, group);
    }
    cause.step = cause.extras.count && !query->has_grouping_sets ? REPEAT_GROUP : REPEAT_UNKNOWN;
    cause.place = query->clauses[CLAUSE_GROUP];
    return cause;
}

/* Whether it is a DISTINCT over the key and nothing else but timestamps. */
static bool is_split_by_times(struct repeat_cause *cause, struct arena *arena, const outputs *key)
{
    const struct query *query = cause->query;
    exprs times = {0};
    if (!query->distinct || query->distinct_on.count)
        return false;
    vec_each (output, &query->outputs) {
        bool is_key = output->expr && output->expr->kind == EXPR_CONSTANT;
        vec_each (part, key)
            is_key |= part == output;
        if (is_key)
            continue;
        if (!output->expr || !output->field || family_of_field(output->field) != TYPE_TIMESTAMP)
            return false;
        vec_push(arena, &times, output->expr);
    }
    if (times.count)
        *cause = (struct repeat_cause){REPEAT_GROUP, .query = cause->query, .names = cause->names,
                                       .extras = times, .place = times.items[0]->span};
    return times.count > 0;
}

static struct repeat_cause in_query(struct subject *subject, struct query *query,
                                    const outputs *key, int depth)
{
    struct arena *arena = subject->arena;
    struct repeat_cause cause = {.query = query};
    struct values values = {.are_plain = true};
    vec_each (output, key) {
        fields read =
            output->expr && !output->field ? expr_fields(arena, output->expr) : (fields){0};
        if (output->field)
            vec_push(arena, &read, output->field);
        vec_each (field, &read)
            vec_push(arena, &values.read, field);
        values.are_plain &= output->field != NULL;
        vec_push(arena, &values.sql, output_sql(arena, output));
        vec_push(arena, &cause.names, output->name);
        if (output->reads_many_rows || !output->name)
            return cause;
    }
    if (depth > MOST_DEPTH)
        return cause;
    if (query->set_operator)
        return in_union(subject, cause, key, depth);
    if (!values.read.count || !spell_list(subject->speller, &values.sql))
        return cause;
    if (query->aggregates)
        return in_groups(subject, cause, &values);
    if (is_split_by_times(&cause, arena, key))
        return cause;
    vec_each (expr, &query->exprs)
        if (expr_gives_rows(expr) && expr->clause == CLAUSE_SELECT)
            return (struct repeat_cause){REPEAT_UNNEST, .query = query, .place = expr->span};
    struct pivot pivot = query_pivot(arena, query);
    if (!pivot.cases.count)
        return in_from(subject, query, &values, depth);
    cause.step = REPEAT_PIVOT;
    cause.place = pivot.cases.items[0]->expr->span;
    return cause;
}

struct repeat_cause repeat_cause_in_query(struct subject *subject, struct query *query,
                                          const strings *names)
{
    outputs key = {0};
    vec_each (name, names)
        if (query_output(query, name))
            vec_push(subject->arena, &key, query_output(query, name));
    return key.count && key.count == names->count && steps_are_cheap(subject) == YES
               ? in_query(subject, query, &key, 0)
               : (struct repeat_cause){0};
}

struct repeat_cause repeat_cause_in_join(struct subject *subject, struct source *side)
{
    if (steps_are_cheap(subject) == YES)
        return in_join(subject, side, 0);
    return (struct repeat_cause){REPEAT_JOIN, side, side->owner, .place = side->parent->name_span};
}
