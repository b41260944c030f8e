/* The day of an instant depends on the session's time zone, which a laptop and a scheduler may not
 * share. */
#include "agents/facts/columns.h"
#include "agents/facts/compare.h"
#include "agents/facts/operands.h"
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

/* The column with no zone that it is only cast from, here or in a model above; or NULL. */
static struct field *column_cast_from(struct workspace *workspace, struct expr *instant)
{
    enum { MOST_MODELS = 32 };
    for (int step = 0; step < MOST_MODELS; step++) {
        for (instant = expr_definition(instant); instant->kind == EXPR_CAST;)
            instant = expr_definition(instant->args.items[0]);
        struct field *column = instant->field ? field_origin(instant->field) : NULL;
        if (!column || !column->source->relation)
            return NULL;
        if (!type_is_instant(column->type))
            return column;
        struct output *output = node_column_output(workspace, field_node_column(workspace, column));
        if (!output || !(instant = output_written(output)))
            return NULL;
    }
    return NULL;
}

/* A local time that a cast puts in the session's zone is read back as it was, in any zone. */
static enum answer is_true_instant(struct subject *subject, struct expr *instant)
{
    const struct speller *speller = subject->speller;
    struct field *column = column_cast_from(subject->workspace, instant);
    if (!column || family_of_field(column) != TYPE_TEXT)
        return answer_of(!column || !type_is_moment(column->type));
    const char *text = spell_name(speller, field_column_name(column)),
               *rest =
                   SPELL(speller, WITHOUT_CHARACTERS, text, spell_text(speller, DIGITS "-/:. T")),
               *names_zone =
                   SPELL(speller, EITHER, SPELL(speller, UNEQUAL, rest, spell_text(speller, "")),
                         SPELL(speller, MATCHES, text, spell_text(speller, "%:%-%")));
    return probe_has_rows(
        subject->prober,
        point_where(speller, point_table(column->source->relation->sql), names_zone));
}

static exprs true_instants(struct subject *subject)
{
    exprs all = instants_read_locally(subject), kept = {0};
    vec_each (instant, &all) {
        enum answer is_true = is_true_instant(subject, instant);
        if (is_true == UNKNOWN)
            return (exprs){0};
        if (is_true == YES)
            vec_push(subject->arena, &kept, instant);
    }
    return kept;
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    exprs instants = subject->in_scope ? true_instants(subject) : (exprs){0};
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
