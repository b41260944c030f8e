#include "agents/value_verifier/repeats.h"

#include "agents/facts/joins.h"
#include "lib/sql/cut.h"
#include "lib/sql/trail.h"

static const char *probe_groups(struct arena *arena, const struct expr *call, const char *items,
                                const patches *numbering)
{
    if (call->kind != EXPR_WINDOW)
        return cut_with_items(arena, call->query, items, numbering);
    strings keys = {0};
    vec_each (partition, &call->partitions)
        vec_push(arena, &keys, expr_sql(arena, partition));
    return trail_probe(
        arena, call->query, numbering, numbering, items,
        keys.count ? arena_printf(arena, "true group by %s", strings_join(arena, &keys, ", "))
                   : "true");
}

int count_repeats(struct repeats *out, struct error *err, struct subject *subject,
                  const struct expr *call, const sources *trail, const char *condition)
{
    struct arena *arena = subject->arena;
    bool may_repeat;
    *out = (struct repeats){0};
    if (trail_may_repeat(&may_repeat, err, subject, trail) < 0)
        return -1;
    if (!may_repeat)
        return 0;
    patches numbering = {0};
    const char *row = arena_printf(arena, "case when %s then %s end", condition,
                                   trail_carry_number(arena, &numbering, trail));
    const char *groups = probe_groups(
        arena, call,
        arena_printf(arena, "count(%s) as _taken, count(distinct %s) as _rows", row, row),
        &numbering);
    out->sql = arena_printf(
        arena,
        "select sum(_taken) as times_taken, sum(_rows) as different_rows, count(case when "
        "_taken > _rows and _rows > 1 then 1 end) as groups_of_several from (%s) as _groups",
        groups);
    const struct rows *totals = subject_query(err, subject, out->sql, 1);
    if (!totals)
        return -1;
    out->taken = rows_int(totals, 0, 0);
    out->rows = rows_int(totals, 0, 1);
    out->among_others = rows_int(totals, 0, 2) > 0;
    return 0;
}
