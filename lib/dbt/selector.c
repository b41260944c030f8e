#include "lib/dbt/selector.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"

#define WILDCARDS "*?[]"

struct term {
    const char *text, *method, *argument; /* `argument` is KEY in config.KEY */
    const char *value;
    strings parts;          /* `value`, cut at its dots or slashes */
    long parents, children; /* how many generations */
    bool childrens_parents;
};
typedef VEC(struct term) term_list;

static bool like(const char *text, const char *pattern)
{
    return text && fnmatch(pattern, text, FNM_NOESCAPE) == 0;
}

/* A dotted prefix, whose first wildcard makes the rest of it one pattern. */
static bool matches_dotted(const char *dotted, const char *value)
{
    if (strpbrk(value, WILDCARDS))
        return like(dotted, value);
    return text_starts_with(dotted, value) && strchr(".", dotted[strlen(value)]);
}

static bool match_fqn(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    const char *value = term->value, *dotted = strings_join(arena, &node->fqn, ".");
    const char *unscoped = strchr(dotted, '.');
    if (node->kind == DBT_SOURCE)
        return false;
    if (text_equal(node->bare_name, value) || text_equal(node->name, value) ||
        (!strchr(value, '.') && like(node->bare_name, value)))
        return true;
    if (node->version &&
        (text_equal(arena_printf(arena, "%s_v%s", node->bare_name, node->version), value) ||
         text_ends_with(value, arena_printf(arena, ".%s.v%s", node->bare_name, node->version))))
        return true;
    return matches_dotted(dotted, value) || (unscoped && matches_dotted(unscoped + 1, value));
}

/* Whether the pattern from `part` on names the path from `step` on, or a folder above it. */
static bool match_steps(const strings *pattern, size_t part, const strings *path, size_t step)
{
    if (part == pattern->count)
        return true;
    if (text_equal(pattern->items[part], "."))
        return match_steps(pattern, part + 1, path, step);
    if (step == path->count)
        return false;
    if (text_equal(pattern->items[part], "**"))
        return match_steps(pattern, part + 1, path, step) ||
               match_steps(pattern, part, path, step + 1);
    return like(path->items[step], pattern->items[part]) &&
           match_steps(pattern, part + 1, path, step + 1);
}

static bool match_path(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    strings path = text_split(arena, node->file, "/");
    if (!node->is_root || match_steps(&term->parts, 0, &path, 0))
        return node->is_root;
    strings patch = text_split(arena, node->patch_file ? node->patch_file : "", "/");
    strings folder = {patch.items, patch.count ? patch.count - 1 : 0, 0};
    return match_steps(&term->parts, 0, &patch, 0) && !match_steps(&term->parts, 0, &folder, 0);
}

static bool match_file(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    const char *name = path_name(node->file), *dot = strrchr(name, '.');
    return like(name, term->value) ||
           (dot && like(arena_strndup(arena, name, (size_t)(dot - name)), term->value));
}

static bool match_tag(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    (void)arena;
    vec_each (tag, &node->tags)
        if (like(tag, term->value))
            return true;
    return false;
}

/* source:[[package.]source.]table and exposure:[package.]name; a lone word names a whole source. */
static bool match_named(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    bool source = text_equal(term->method, "source");
    if (node->kind != (source ? DBT_SOURCE : DBT_EXPOSURE))
        return false;
    const char *pattern =
        source && term->parts.count == 1 ? arena_printf(arena, "%s.*", term->value) : term->value;
    bool scoped = term->parts.count == (source ? 3U : 2U);
    return like(scoped ? arena_printf(arena, "%s.%s", node->package, node->name) : node->name,
                pattern);
}

static bool match_field(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    if (text_equal(term->method, "package"))
        return like(node->package, term->value) ||
               (node->is_root && text_equal(term->value, "this"));
    if (text_equal(term->method, "group"))
        return like(node->group, term->value);
    return text_starts_with(node->id, arena_printf(arena, "%s.", term->value));
}

static bool setting_is(const cJSON *setting, const char *value)
{
    if (cJSON_IsBool(setting))
        return text_equal_nocase(value, cJSON_IsTrue(setting) ? "true" : "false");
    json_each (item, cJSON_IsArray(setting) ? setting : NULL)
        if (setting_is(item, value))
            return true;
    return text_equal(cJSON_GetStringValue(setting), value);
}

static bool match_config(struct arena *arena, const struct dbt_node *node, const struct term *term)
{
    const cJSON *setting = dbt_node_config(arena, node);
    strings keys = text_split(arena, term->argument, ".");
    vec_each (key, &keys)
        setting = json_get(setting, key);
    return setting_is(setting, term->value);
}

static const struct method {
    const char *name;
    bool (*match)(struct arena *, const struct dbt_node *, const struct term *);
} methods[] = {
    {"fqn", match_fqn},        {"tag", match_tag},       {"path", match_path},
    {"file", match_file},      {"package", match_field}, {"source", match_named},
    {"exposure", match_named}, {"group", match_field},   {"resource_type", match_field},
    {"config", match_config},
};

static int match_by_dbt(bool *matched, struct error *err, struct arena *arena,
                        const struct manifest *manifest, const struct term *term)
{
    if (!manifest->list)
        return error_set(err, "selector \"%s\": only dbt knows the method `%s:`", term->text,
                         term->method);
    const strings *ids =
        manifest->list(err, manifest,
                       arena_printf(arena, "%s%s%s:%s", term->method, *term->argument ? "." : "",
                                    term->argument, term->value));
    if (!ids && TEXT_IS_ANY(term->method, "state", "result"))
        error_format_hint(
            err, "It compares with dbt's artifacts in --state. base:modified needs only git.");
    if (!ids)
        return error_context(err, "selector \"%s\"", term->text);
    vec_each (id, ids)
        if (manifest_by_id(manifest, id))
            matched[manifest_by_id(manifest, id)->index] = true;
    return 0;
}

static int match(bool *matched, struct error *err, struct arena *arena,
                 const struct manifest *manifest, const struct term *term)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (!text_equal(methods[i].name, term->method))
            continue;
        struct arena *scratch = arena_new();
        vec_each (node, &manifest->nodes)
            matched[node->index] = methods[i].match(scratch, node, term);
        arena_free(scratch);
        return 0;
    }
    return match_by_dbt(matched, err, arena, manifest, term);
}

static long generations(const char *digits)
{
    return *digits && strchr(DIGITS, *digits) ? strtol(digits, NULL, 10) : LONG_MAX;
}

static const char *implied_method(struct arena *arena, const char *value)
{
    const char *dot = strrchr(value, '.');
    if (strpbrk(value, "/\\"))
        return "path";
    return dot && TEXT_IS_ANY(text_lower(arena, dot), ".sql", ".py", ".csv") ? "file" : "fqn";
}

/* [@][[N]+][method[.argument]:]value[+[N]] */
static int parse_term(struct term *term, struct error *err, struct arena *arena, const char *text)
{
    *term = (struct term){.text = text, .childrens_parents = *text == '@', .argument = ""};
    char *rest = arena_strdup(arena, text + term->childrens_parents);
    if (rest[strspn(rest, DIGITS)] == '+') {
        term->parents = generations(rest);
        rest += strspn(rest, DIGITS) + 1;
    }
    char *plus = strrchr(rest, '+'), *colon = strchr(rest, ':');
    if (plus && !plus[1 + strspn(plus + 1, DIGITS)]) {
        term->children = generations(plus + 1);
        *plus = '\0';
    }
    term->value = colon ? colon + 1 : rest;
    term->method = colon ? rest : implied_method(arena, rest);
    if (colon) {
        *colon = '\0';
        char *dot = strchrnul(rest, '.');
        term->argument = *dot ? dot + 1 : "";
        *dot = '\0';
    }
    term->parts = text_split(arena, term->value, text_equal(term->method, "path") ? "/\\" : ".");
    if (term->parts.count && term->parts.count <= 32 &&
        !(term->childrens_parents && term->children))
        return 0;
    error_format(err, "\"%s\" is not a valid selector", text);
    return error_hint(err, "Write it like orders, +orders, orders+, @orders or tag:nightly.");
}

static void visit(struct arena *arena, bool *picked, dbt_nodes *next, const dbt_nodes *relatives)
{
    vec_each (node, relatives) {
        if (!picked[node->index])
            vec_push(arena, next, node);
        picked[node->index] = true;
    }
}

/* Adds the relatives of the nodes in `from` to `picked`. */
static void spread(struct arena *arena, const struct manifest *manifest, bool *picked,
                   const bool *from, long depth, bool upward)
{
    bool *seen = NEW_ARRAY(arena, bool, manifest->nodes.count);
    dbt_nodes generation = {0};
    vec_each (node, &manifest->nodes)
        if (from[node->index])
            vec_push(arena, &generation, node);
    for (; depth > 0 && generation.count; depth--) {
        dbt_nodes next = {0};
        vec_each (node, &generation) {
            visit(arena, seen, &next, upward ? &node->parents : &node->children);
            if (!upward)
                visit(arena, seen, &next, &node->tests);
        }
        generation = next;
    }
    for (size_t i = 0; i < manifest->nodes.count; i++)
        picked[i] |= seen[i] || from[i];
}

static void explain_no_match(struct error *err, struct arena *arena,
                             const struct manifest *manifest, const struct term *term)
{
    bool is_name = text_equal(term->method, "fqn") && !strpbrk(term->value, WILDCARDS);
    if (is_name && !manifest_require_model(err, arena, manifest, term->value))
        return;
    error_format(err, "selector \"%s\" matches nothing", term->text);
    error_format_hint(err, "Check it with `dbt ls --select`. Paths start at the project's folder.");
}

/* What it picks depends on the change, so that nothing is an answer and no slip of the pen. */
static bool may_be_empty(const struct term *term)
{
    return TEXT_IS_ANY(term->method, "state", "result", "base", "selector");
}

static bool *pick_term(struct error *err, struct arena *arena, const struct manifest *manifest,
                       const char *text, bool must_match)
{
    struct term term;
    size_t count = manifest->nodes.count;
    bool *matched = NEW_ARRAY(arena, bool, count), *picked = NEW_ARRAY(arena, bool, count);
    if (parse_term(&term, err, arena, text) < 0 || match(matched, err, arena, manifest, &term) < 0)
        return NULL;
    struct arena *scratch = arena_new();
    spread(scratch, manifest, picked, matched, term.childrens_parents ? LONG_MAX : term.children,
           false);
    if (term.childrens_parents)
        spread(scratch, manifest, picked, picked, LONG_MAX, true);
    spread(scratch, manifest, picked, matched, term.parents, true);
    arena_free(scratch);
    if (!must_match || may_be_empty(&term) || memchr(matched, true, count))
        return picked;
    explain_no_match(err, arena, manifest, &term);
    return NULL;
}

static int add_intersection(bool *chosen, struct error *err, struct arena *arena,
                            const struct manifest *manifest, const char *word, bool must_match)
{
    strings terms = text_split(arena, word, ",");
    bool *common = NULL;
    vec_each (text, &terms) {
        bool *picked = pick_term(err, arena, manifest, text, must_match);
        if (!picked)
            return -1;
        for (size_t i = 0; common && i < manifest->nodes.count; i++)
            picked[i] &= common[i];
        common = picked;
    }
    for (size_t i = 0; common && i < manifest->nodes.count; i++)
        chosen[i] |= common[i];
    return 0;
}

static bool *pick_union(struct error *err, struct arena *arena, const struct manifest *manifest,
                        const char *text, bool must_match)
{
    strings words = text_split(arena, text, " \t\r\n");
    bool *chosen = NEW_ARRAY(arena, bool, manifest->nodes.count);
    vec_each (word, &words)
        if (add_intersection(chosen, err, arena, manifest, word, must_match) < 0)
            return NULL;
    return chosen;
}

bool *dbt_pick(struct error *err, struct arena *arena, const struct manifest *manifest,
               const char *text)
{
    return pick_union(err, arena, manifest, text, false);
}

/* Keeps the models whose being picked equals `wanted`. */
static int sift(dbt_nodes *models, struct error *err, struct arena *arena,
                const struct manifest *manifest, const strings *selectors, bool wanted)
{
    const bool *chosen =
        pick_union(err, arena, manifest, strings_join(arena, selectors, " "), true);
    if (!chosen)
        return -1;
    dbt_nodes kept = {0};
    vec_each (model, models)
        if (chosen[model->index] == wanted)
            vec_push(arena, &kept, model);
    *models = kept;
    return 0;
}

int dbt_exclude(dbt_nodes *models, struct error *err, struct arena *arena,
                const struct manifest *manifest, const strings *selectors)
{
    return sift(models, err, arena, manifest, selectors, false);
}

/* A package's model is checked only on request: not for `*`, nor for being some model's parent. */
static bool is_asked_for(struct arena *arena, const struct dbt_node *node, const term_list *all)
{
    vec_each (term, all)
        if (text_equal(term.method, "package")
                ? match_field(arena, node, &term)
                : text_equal(term.method, "fqn") && !term.parents && !term.children &&
                      !term.childrens_parents &&
                      manifest_by_name(node->manifest, term.value) == node)
            return true;
    return false;
}

/* Those that are valid. */
static term_list terms_of(struct arena *arena, const strings *selectors)
{
    strings texts = text_split(arena, strings_join(arena, selectors, " "), " ,\t\r\n");
    term_list all = {0};
    struct term term;
    vec_each (text, &texts)
        if (parse_term(&term, &(struct error){0}, arena, text) == 0)
            vec_push(arena, &all, term);
    return all;
}

int dbt_select(dbt_nodes *models, struct error *err, struct arena *arena,
               const struct manifest *manifest, const strings *selectors)
{
    term_list all = terms_of(arena, selectors);
    *models = (dbt_nodes){0};
    vec_each (node, &manifest->nodes)
        if (node->kind == DBT_MODEL && (node->is_root || is_asked_for(arena, node, &all)))
            vec_push(arena, models, node);
    if (sift(models, err, arena, manifest, selectors, true) < 0)
        return -1;
    if (models->count)
        return 0;
    vec_each (term, &all)
        if (may_be_empty(&term))
            return 0;
    error_format(err, "--select \"%s\" picks no model of project \"%s\"",
                 strings_join(arena, selectors, " "), manifest->project_name);
    return error_hint(err, "NAME+ selects the models that read a seed or a source, and "
                           "package:NAME those of an installed package.");
}
