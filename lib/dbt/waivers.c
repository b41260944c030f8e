/* The checks that a model's `meta` waives. */
#include <fnmatch.h>

#include "lib/base/text.h"
#include "lib/dbt/manifest_parts.h"

static void add_waiver(struct arena *arena, struct dbt_node *node, const char *check,
                       const char *reason, const cJSON *entry)
{
    reason = text_one_line(arena, reason ? reason : "");
    if (!check)
        vec_push(arena, &node->waiver_problems, "a waiver names no check, so it waives nothing");
    else if (!*reason)
        vec_push(
            arena, &node->waiver_problems,
            arena_printf(arena, "the waiver of %s gives no reason, so it waives nothing", check));
    else
        vec_push(arena, &node->waivers,
                 (struct dbt_waiver){text_lower(arena, text_trim(arena, check)), reason,
                                     json_copy_text(arena, entry, "finding"),
                                     json_copy_text(arena, entry, "kind")});
}

/* {check: ID, reason: TEXT}, with one id or a list, and perhaps a `kind` or a `finding`; or {ID:
 * TEXT, ...}. */
static void read_entry(struct arena *arena, struct dbt_node *node, const cJSON *entry)
{
    bool names_part = json_text(entry, "finding") || json_text(entry, "kind");
    if (!cJSON_IsObject(entry)) {
        add_waiver(arena, node, cJSON_GetStringValue(entry), NULL, NULL);
    } else if (json_get(entry, "check") || json_get(entry, "reason") || names_part) {
        strings checks = json_strings(arena, json_get(entry, "check"));
        if (!checks.count)
            add_waiver(arena, node, names_part ? "*" : NULL, json_text(entry, "reason"), entry);
        vec_each (check, &checks)
            add_waiver(arena, node, check, json_text(entry, "reason"), entry);
    } else {
        json_each (member, entry)
            add_waiver(arena, node, member->string, cJSON_GetStringValue(member), NULL);
    }
}

void waivers_read(struct arena *arena, struct dbt_node *node)
{
    json_each (ours, node->meta) {
        if (!TEXT_IS_ANY(ours->string, "dbt_workflow", "dbt-workflow"))
            continue;
        const cJSON *waive = json_get(ours, "waive");
        if (cJSON_IsArray(waive))
            json_each (entry, waive)
                read_entry(arena, node, entry);
        else if (waive)
            read_entry(arena, node, waive);
    }
}

const char *dbt_node_waiver(const struct dbt_node *node, const char *check)
{
    vec_each (waiver, &node->waivers)
        if (!waiver.finding && !waiver.kind && fnmatch(waiver.check, check, 0) == 0)
            return waiver.reason;
    return NULL;
}
