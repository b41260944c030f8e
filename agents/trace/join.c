/* What a join does to the rows on its left. Each table's rows are numbered, so a row is told from
 * its copies even where the table has no key, or holds the same row twice. */
#include "agents/trace/step.h"
#include "lib/base/buf.h"
#include "lib/sql/lineage.h"

struct numbered_join {
    const struct step *step;
    patches changes;
    const char *left;       /* the columns that tell one left row from another */
    const char *has_left;   /* NULL in a row that only the right side gave */
    const char *has_right;  /* NULL in a row that only the left side gave */
    bool right_is_numbered; /* else `has_right` is never NULL */
};

static strings number_tables(struct arena *arena, struct numbered_join *join,
                             const struct source *side)
{
    strings numbers = {0};
    vec_each (table, &join->step->query->tables) {
        if (!source_within(table, side) || !source_is_visible(table, join->step->source))
            continue;
        const char *number = arena_printf(arena, "_row%zu", table->span.start);
        patch_wrap_source(arena, &join->changes, table,
                          arena_printf(arena, "select *, row_number() over () as %s from", number),
                          "");
        vec_push(arena, &numbers, number);
    }
    return numbers;
}

static struct numbered_join number_join(struct arena *arena, const struct step *step)
{
    struct numbered_join join = {.step = step, .has_right = "1"};
    const struct source *right = step->source->right;
    strings numbers = number_tables(arena, &join, step->source->left);
    join.left = strings_join(arena, &numbers, ", ");
    join.has_left = arena_printf(arena, "coalesce(%s)", join.left);
    /* A function's arguments may read the left side, which a subquery could not. */
    numbers = right->args.count ? (strings){0} : number_tables(arena, &join, right);
    join.right_is_numbered = numbers.count > 0;
    if (numbers.count)
        join.has_right = arena_printf(arena, "coalesce(%s)", strings_join(arena, &numbers, ", "));
    return join;
}

static const char *from_and_filter(struct arena *arena, const struct numbered_join *join)
{
    const struct step *step = join->step;
    const char *from =
        patches_apply(arena, step->query->sql->text, step->source->span, &join->changes);
    return step->filter ? arena_printf(arena, "%s where (%s)", from, step->filter) : from;
}

static int count_effects(struct error *err, const struct tracer *tracer, struct step *step,
                         const struct numbered_join *join)
{
    struct arena *arena = tracer->arena;
    const char *body = arena_printf(
        arena,
        "select sum(_copies), count(_left), count(case when _copies > 1 then _left end),"
        " sum(case when _left is null or _matches = 0 then _copies end)"
        " from (select %s as _left, count(*) as _copies, count(%s) as _matches from %s group by %s)"
        " as _rows",
        join->has_left, join->has_right, from_and_filter(arena, join), join->left);
    const struct rows *counts =
        db_query(err, arena, tracer->db, cut_at(arena, step->query, NULL, body), 1);
    if (!counts)
        return -1;
    int64_t before = step_rows_before(step), survivors = rows_int(counts, 0, 1);
    step->rows = rows_int(counts, 0, 0);
    step->dropped = before > survivors ? before - survivors : 0;
    step->multiplied = rows_int(counts, 0, 2);
    step->unmatched = rows_int(counts, 0, 3);
    return 0;
}

/* Makes the join keep the left rows that it would drop, so that they can be shown. */
static void keep_dropped_rows(struct arena *arena, struct numbered_join *join)
{
    const struct source *source = join->step->source;
    const struct tokens *tokens = source->owner->sql->tokens;
    int keyword = range_find(tokens, span_range(tokens, source->name_span), "join");
    if (keyword < 0 || (!source->condition && !source->using_columns.count))
        return;
    int first = keyword;
    while (TOKEN_IS_ANY(tokens, first - 1, "inner", "right", "outer"))
        first--;
    patch_replace(arena, &join->changes, range_span(tokens, (struct range){first, keyword + 1}),
                  source->join_type == JOIN_RIGHT ? "full join" : "left join");
}

static void add_parts(struct arena *arena, struct step *step, struct numbered_join *join,
                      const strings *shown)
{
    enum join_type type = step->source->join_type;
    bool drops = type == JOIN_INNER || type == JOIN_RIGHT;
    bool shows_dropped = drops && step->dropped && join->right_is_numbered;
    if (shows_dropped)
        keep_dropped_rows(arena, join);

    struct buf inner = buf_new(arena), outer = buf_new(arena);
    for (size_t i = 0; i < shown->count; i++) {
        buf_printf(&inner, "%s as _c%zu, ", shown->items[i], i);
        buf_printf(&outer, "_c%zu, ", i);
    }
    const char *copies =
        step->multiplied ? arena_printf(arena, "count(*) over (partition by %s)", join->left) : "1";
    const char *rows =
        arena_printf(arena,
                     "select %s_mark from (select %s%s, case when %s is null then 'unmatched'"
                     " when %s is null then '%s' when %s > 1 then cast(%s as text) end as _mark "
                     "from %s) as _rows",
                     outer.text, inner.text, join->left, join->has_left, join->has_right,
                     drops ? "dropped" : "unmatched", copies, copies, from_and_filter(arena, join));

    const char *together =
        arena_printf(arena, "_mark not in ('dropped', 'unmatched') order by %s", join->left);
    const char *kinds[] = {
        step->rows > step->unmatched ? "_mark is null" : NULL, step->multiplied ? together : NULL,
        step->unmatched ? "_mark = 'unmatched'" : NULL, shows_dropped ? "_mark = 'dropped'" : NULL};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i])
            vec_push(arena, &step->parts,
                     cut_at(arena, step->query, NULL,
                            arena_printf(arena, "%s where %s", rows, kinds[i])));
}

int step_examine_join(struct error *err, const struct tracer *tracer, struct step *step,
                      const strings *shown)
{
    if (!shown->count)
        return error_set(err, "the columns of its tables are not known");
    struct numbered_join join = number_join(tracer->arena, step);
    if (count_effects(err, tracer, step, &join) < 0)
        return -1;
    add_parts(tracer->arena, step, &join, shown);
    return 0;
}
