/* The day of an instant depends on the session's time zone, which a laptop and a scheduler may not
 * share. */
#include "agents/facts/compare.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/replay/orders.h"
#include "agents/replay/zones.h"
#include "lib/base/text.h"

static const struct kind zoned = {
    "time-zone", STATUS_WARN,
    "the result changes with the session's time zone, in which {} is read",
    .hint = "Name the zone that is meant, with AT TIME ZONE."};

static bool sets_zone(struct subject *subject)
{
    const cJSON *config = dbt_node_config(subject->arena, subject->node);
    const cJSON *hooks = json_get(config, "pre-hook");
    const char *text = arena_printf(subject->arena, "%s %s", json_text_or(config, "sql_header", ""),
                                    hooks ? json_print(subject->arena, hooks) : "");
    return text_mentions(text, "timezone") || text_mentions(text, "zone");
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    exprs instants = subject->in_scope ? instants_read_locally(subject) : (exprs){0};
    if (!instants.count || sets_zone(subject))
        return 0;
    patches west = patches_in_zone(subject->speller, &instants, "America/Los_Angeles"),
            east = patches_in_zone(subject->speller, &instants, "Asia/Tokyo");
    if (results_differ(subject, &west, &east) != YES)
        return 0;
    struct expr *instant = instants.items[0];
    cJSON *finding = FINDING(subject, &zoned, NULL, instant->parent->span,
                             subject_excerpt(subject, instant->span));
    const struct speller *speller = subject->speller;
    struct point moved = point_tentative(point_of(
        speller, SPELL(speller, EXCEPT, point_sql(speller, point_changed(subject, &west), "*", ""),
                       point_sql(speller, point_changed(subject, &east), "*", ""))));
    struct reading count =
        probe_rows(subject->prober, moved, "rows that differ in Los Angeles and Tokyo");
    if (count.rows) {
        finding_show(subject, finding, count);
        finding_weight(finding, reading_int(count, 0),
                       table_rows(subject, table_of_model(subject)));
    }
    finding_suspect(subject, finding, (struct suspect){instant->query, .expr = instant});
    return 0;
}

const struct check check_time_zone = {
    .id = "trap.time-zone",
    .title = "time zone",
    .purpose = "The result is the same in any session's time zone.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
