/* A YAML selector's definition: unions, intersections and exclusions over --select's own terms. */
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/selector.h"
#include "lib/dbt/yaml.h"

struct picker {
    struct error *err;
    struct arena *arena;
    const struct manifest *manifest;
    const cJSON *selectors, *current;
};

static bool *pick(const struct picker *picker, const cJSON *definition);

static bool *everything(const struct picker *picker, bool value)
{
    bool *picked = NEW_ARRAY(picker->arena, bool, picker->manifest->nodes.count);
    for (size_t i = 0; i < picker->manifest->nodes.count; i++)
        picked[i] = value;
    return picked;
}

static const char *scalar(const cJSON *value)
{
    return yaml_scalar(value) ? yaml_scalar(value) : "";
}

/* Here dbt reads a space or a comma as a part of the value, and not as an operator. */
static bool *pick_term(const struct picker *picker, const char *text)
{
    if (strpbrk(text, " ,"))
        return everything(picker, false);
    return dbt_pick(picker->err, picker->arena, picker->manifest, text);
}

/* As in dbt, only a selector further up can be named. */
static bool *pick_named(const struct picker *picker, const char *name)
{
    for (const cJSON *at = json_first(picker->selectors); at != picker->current; at = at->next) {
        struct picker inner = *picker;
        inner.current = at;
        if (json_is(at, "name", name))
            return pick(&inner, json_get(at, "definition"));
    }
    error_set(picker->err, "no selector \"%s\" is defined before its use", name);
    return NULL;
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
    if (text_equal(method, "selector"))
        return pick_named(picker, scalar(lone ? lone : json_get(criterion, "value")));
    return pick_term(picker,
                     arena_printf(arena, "%s%s%s%s:%s%s%s", childrens_parents ? "@" : "",
                                  scalar(parents ? json_get(criterion, "parents_depth") : NULL),
                                  parents ? "+" : "", method,
                                  scalar(lone ? lone : json_get(criterion, "value")),
                                  children ? "+" : "",
                                  scalar(children ? json_get(criterion, "children_depth") : NULL)));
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
        return pick_term(picker, definition->valuestring);
    if (json_get(definition, "union"))
        return combine(picker, json_get(definition, "union"), false);
    if (json_get(definition, "intersection"))
        return combine(picker, json_get(definition, "intersection"), true);
    return subtract(picker, pick_criterion(picker, definition), json_get(definition, "exclude"));
}

static bool *pick_by_dbt(const struct picker *picker)
{
    const struct manifest *manifest = picker->manifest;
    const strings *ids = manifest->list(picker->err, manifest, "");
    if (!ids)
        return NULL;
    bool *picked = everything(picker, false);
    vec_each (id, ids)
        if (manifest_by_id(manifest, id))
            picked[manifest_by_id(manifest, id)->index] = true;
    return picked;
}

bool *dbt_pick_default(struct error *err, struct arena *arena, const struct manifest *manifest,
                       struct dbt_selectors selectors)
{
    struct picker picker = {err, arena, manifest, selectors.list, NULL};
    if (selectors.need_dbt)
        return pick_by_dbt(&picker);
    json_each (selector, selectors.list) {
        picker.current = selector;
        if (json_true(selector, "default"))
            return pick(&picker, json_get(selector, "definition"));
    }
    return everything(&picker, true);
}

int dbt_selectors_read(struct dbt_selectors *selectors, struct error *err, struct arena *arena,
                       const char *project_dir)
{
    *selectors = (struct dbt_selectors){0};
    const char *path = path_join(arena, project_dir, "selectors.yml");
    if (!file_exists(path))
        return 0;
    const cJSON *file = yaml_read(err, arena, path), *list = json_get(file, "selectors");
    json_each (selector, list)
        if (json_true(selector, "default") || json_text(selector, "default"))
            selectors->list = list;
    const char *text = selectors->list ? json_print(arena, list) : "";
    selectors->need_dbt = strstr(text, "{{") || strstr(text, "{%");
    return file ? 0 : -1;
}
