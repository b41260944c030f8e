#include "agents/value_verifier/repeats.h"

#include "agents/joins.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"

int count_repeats(struct repeats *out, struct error *err, struct subject *subject,
                  const sources *trail, const char *condition)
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
    const char *groups = probe_with_items(
        arena, trail->items[0]->owner,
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
