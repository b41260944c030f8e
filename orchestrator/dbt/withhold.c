#include "orchestrator/dbt/withhold.h"

#include <string.h>

#include "lib/base/text.h"

struct bar withhold_bar(struct dbt *dbt, const struct inputs *inputs, const cJSON *manifest)
{
    const char *why = dbt_why_unguarded(dbt);
    const char *version = json_text_or(json_get(manifest, "metadata"), "dbt_version", "");
    if (why && inputs->has_hooks && !text_starts_with(version, "1."))
        return (struct bar){
            .why = "this dbt runs the on-run-start and on-run-end hooks in every compile",
            .bars_all = true};
    return (struct bar){
        .why = why, .traits = REACH_RUNS_SQL | (dbt_connects_harmlessly(dbt) ? 0 : REACH_CONNECTS)};
}

static void withhold(cJSON *node, const char *why)
{
    json_put_text(node, ERROR, why);
    json_put_bool(node, WITHHELD, true);
}

bool withhold_if_barred(struct arena *arena, const struct bar *bar, struct unit *unit)
{
    unit->is_barred = bar->why && (bar->bars_all || (unit->traits & bar->traits));
    if (unit->is_barred)
        withhold(
            unit->node,
            arena_printf(arena, "compiling it might write to the warehouse, and %s", bar->why));
    return unit->is_barred;
}

void withhold_or_note_error(struct arena *arena, cJSON *node, const char *message)
{
    const char *write = message ? strstr(message, WRITE_REFUSED) : NULL;
    if (!write) {
        json_put_text(node, ERROR, message);
        cJSON_DeleteItemFromObjectCaseSensitive(node, WITHHELD);
        return;
    }
    write += strlen(WRITE_REFUSED);
    withhold(node, arena_printf(arena,
                                "it must write to the warehouse in order to compile (it runs "
                                "%.*s), and our compiles only read",
                                (int)strcspn(write, "\n"), write));
}
