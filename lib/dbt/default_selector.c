/* A YAML selector's definition: unions, intersections and exclusions over --select's own terms. */
#include "lib/base/text.h"
#include "lib/dbt/selector.h"

struct picker {
    struct error *err;
    struct arena *arena;
    const struct manifest *manifest;
};

static bool *pick(const struct picker *picker, const cJSON *definition);

static bool *everything(const struct picker *picker, bool value)
{
    bool *picked = NEW_ARRAY(picker->arena, bool, picker->manifest->nodes.count);
    for (size_t i = 0; i < picker->manifest->nodes.count; i++)
        picked[i] = value;
    return picked;
}

static const char *scalar(struct arena *arena, const cJSON *value)
{
    return !value ? "" : cJSON_IsString(value) ? value->valuestring : json_print(arena, value);
}

static bool *pick_criterion(const struct picker *picker, const cJSON *criterion)
{
    struct arena *arena = picker->arena;
    const cJSON *lone = json_count(criterion) == 1 ? json_first(criterion) : NULL;
    const char *method = lone ? lone->string : json_text_or(criterion, "method", "fqn");
    bool parents = json_true(criterion, "parents"), children = json_true(criterion, "children");
    bool childrens_parents = json_true(criterion, "childrens_parents");
    if (TEXT_IS_ANY(method, "test_type", "test_name", "unit_test") && !parents &&
        !childrens_parents)
        return everything(picker, false);
    return dbt_pick(
        picker->err, arena, picker->manifest,
        arena_printf(arena, "%s%s%s%s:%s%s%s", childrens_parents ? "@" : "",
                     scalar(arena, parents ? json_get(criterion, "parents_depth") : NULL),
                     parents ? "+" : "", method,
                     scalar(arena, lone ? lone : json_get(criterion, "value")), children ? "+" : "",
                     scalar(arena, children ? json_get(criterion, "children_depth") : NULL)));
}

static bool *combine(const struct picker *picker, const cJSON *parts, bool intersects);

static bool *subtract(const struct picker *picker, bool *picked, const cJSON *exclusions)
{
    if (!picked || !exclusions)
        return picked;
    const bool *excluded = combine(picker, exclusions, false);
    for (size_t i = 0; excluded && i < picker->manifest->nodes.count; i++)
        picked[i] &= !excluded[i];
    return excluded ? picked : NULL;
}

/* As in dbt, a part that has `exclude` counts for that alone, and against the whole list. */
static bool *combine(const struct picker *picker, const cJSON *parts, bool intersects)
{
    bool *picked = NULL;
    const cJSON *exclusions = NULL;
    json_each (part, parts) {
        if (json_get(part, "exclude")) {
            exclusions = json_get(part, "exclude");
            continue;
        }
        bool *more = pick(picker, part);
        if (!more)
            return NULL;
        for (size_t i = 0; picked && i < picker->manifest->nodes.count; i++)
            more[i] = intersects ? more[i] && picked[i] : more[i] || picked[i];
        picked = more;
    }
    return subtract(picker, picked ? picked : everything(picker, false), exclusions);
}

static bool *pick(const struct picker *picker, const cJSON *definition)
{
    if (cJSON_IsString(definition))
        return dbt_pick(picker->err, picker->arena, picker->manifest, definition->valuestring);
    if (json_get(definition, "union"))
        return combine(picker, json_get(definition, "union"), false);
    if (json_get(definition, "intersection"))
        return combine(picker, json_get(definition, "intersection"), true);
    return subtract(picker, pick_criterion(picker, definition), json_get(definition, "exclude"));
}

bool *dbt_pick_default(struct error *err, struct arena *arena, const struct manifest *manifest)
{
    struct picker picker = {err, arena, manifest};
    return manifest->default_selector ? pick(&picker, manifest->default_selector)
                                      : everything(&picker, true);
}
