/* What a pinned result was made from, so that drift can be put down to its cause. */
#include <inttypes.h>
#include <string.h>

#include "agents/proof/pin.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

enum { NAMES_SHOWN = 5 };

/* Layout and line ends are no cause. */
static const char *short_digest(struct arena *arena, const char *text)
{
    const char *words = text_one_line(arena, text ? text : "");
    return arena_printf(arena, "%016" PRIx64, digest_64(words, strlen(words)));
}

/* Its macros but dbt's own, by name. */
static cJSON *macro_digests(struct arena *arena, const struct dbt_node *node)
{
    cJSON *digests = json_object(arena);
    strings ids = manifest_macros_of(arena, node->manifest, node);
    vec_each (id, &ids) {
        const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
        if (!macro->is_builtin)
            json_put_text(digests, macro->is_root ? macro->name : strchr(id, '.') + 1,
                          arena_printf(arena, "%016" PRIx64, macro->digest));
    }
    return digests;
}

static const char *upstream_digest(struct arena *arena, const struct dbt_node *node)
{
    const char *own = node->kind == DBT_SEED ? node->checksum : node->raw_code;
    return short_digest(arena, arena_printf(arena, "%s %s", own ? own : "",
                                            json_print(arena, macro_digests(arena, node))));
}

cJSON *pin_origin(struct arena *arena, const struct dbt_node *model)
{
    cJSON *origin = json_object(arena);
    json_put_text(origin, "sql", short_digest(arena, model->raw_code));
    if (!dbt_node_jinja_inputs(arena, model))
        json_put_text(origin, "compiled", short_digest(arena, model->compiled_code));
    json_put_copy(origin, "macros", macro_digests(arena, model));
    cJSON *upstreams = json_put_object(origin, "upstreams");
    dbt_nodes start = {0};
    vec_push(arena, &start, (struct dbt_node *)model);
    dbt_nodes ancestors = manifest_ancestors(arena, model->manifest, &start);
    vec_each (node, &ancestors)
        if (node->kind != DBT_SOURCE)
            cJSON_AddStringToObject(upstreams, node->name, upstream_digest(arena, node));
    return origin;
}

/* One that came or went is left out: the SQL that names it has changed, and is the cause. */
static void add_changed(strings *causes, struct arena *arena, const char *noun, const cJSON *pinned,
                        const cJSON *now)
{
    struct map before = {0};
    strings names = {0};
    size_t count = 0;
    json_each (entry, cJSON_IsObject(pinned) ? pinned : NULL)
        map_put(arena, &before, entry->string, cJSON_GetStringValue(entry));
    json_each (entry, now) {
        const char *digest = map_get(&before, entry->string);
        if (digest && !text_equal(digest, entry->valuestring) && count++ < NAMES_SHOWN)
            vec_push(arena, &names, entry->string);
    }
    if (count > NAMES_SHOWN)
        vec_push(arena, &names, arena_printf(arena, "%zu more", count - NAMES_SHOWN));
    if (count)
        vec_push(arena, causes,
                 arena_printf(arena, "%s%s %s", noun, count == 1 ? "" : "s",
                              strings_join(arena, &names, ", ")));
}

const char *pin_origin_change(struct arena *arena, const cJSON *pinned, const cJSON *now,
                              bool same_target)
{
    strings causes = {0};
    if (!json_is(pinned, "sql", json_text(now, "sql")))
        vec_push(arena, &causes, "its SQL");
    add_changed(&causes, arena, "macro", json_get(pinned, "macros"), json_get(now, "macros"));
    add_changed(&causes, arena, "upstream", json_get(pinned, "upstreams"),
                json_get(now, "upstreams"));
    if (!causes.count && same_target && !json_is(pinned, "compiled", json_text(now, "compiled")))
        return "a var or setting that its SQL reads";
    return causes.count ? strings_join(arena, &causes, " and ") : NULL;
}
