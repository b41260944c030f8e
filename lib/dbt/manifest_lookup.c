/* Questions to a loaded manifest and its nodes. */
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"
#include "lib/dbt/manifest_parts.h"

struct dbt_node *manifest_by_id(const struct manifest *manifest, const char *id)
{
    return id ? map_get(&manifest->by_id, id) : NULL;
}

struct dbt_node *manifest_by_name(const struct manifest *manifest, const char *name)
{
    return name ? map_get(&manifest->by_name, name) : NULL;
}

static int explain_absence(struct error *err, struct arena *arena, const struct manifest *manifest,
                           const char *name)
{
    vec_each (node, &manifest->disabled) {
        if (text_equal(node->name, name)) {
            error_format(err, "\"%s\" is disabled", name);
            return error_hint(err, "Set its `enabled` config to true, or choose another model.");
        }
    }
    strings names = {0};
    vec_each (model, &manifest->models)
        vec_push(arena, &names, model->name);
    const char *nearest = suggest_nearest(name, &names);
    error_format(err, "project \"%s\" has no model \"%s\"", manifest->project_name, name);
    if (nearest)
        return error_hint(err, "Did you mean \"%s\"?", nearest);
    return error_hint(err, "`dbt ls --resource-type model` lists the models.");
}

struct dbt_node *manifest_require_model(struct error *err, struct arena *arena,
                                        const struct manifest *manifest, const char *name)
{
    struct dbt_node *node = manifest_by_name(manifest, name);
    if (node && node->kind == DBT_MODEL)
        return node;
    if (node) {
        error_format(err, "\"%s\" is a %s, not a model", name, node->materialized);
        error_format_hint(err, "Name a model that reads it.");
    } else {
        explain_absence(err, arena, manifest, name);
    }
    return NULL;
}

static bool same_relation(const struct dbt_node *left, const struct dbt_node *right)
{
    return text_equal_nocase(left->database, right->database) &&
           text_equal_nocase(left->schema, right->schema);
}

static struct dbt_node *pick_relation(const dbt_nodes *namesakes, const char *database,
                                      const char *schema, const char *name)
{
    struct dbt_node *best = NULL;
    int best_rank = -1;
    vec_each (node, namesakes) {
        if ((database && node->database && !text_equal_nocase(database, node->database)) ||
            (schema && !text_equal_nocase(schema, node->schema)))
            continue;
        if (best && !same_relation(best, node))
            return NULL;
        bool exact = text_equal(name, node->alias) && (!schema || text_equal(schema, node->schema));
        int rank = 2 * exact + (node->kind != DBT_SOURCE);
        if (rank > best_rank) {
            best = node;
            best_rank = rank;
        }
    }
    return best;
}

struct dbt_node *manifest_by_relation(const struct manifest *manifest, const char *database,
                                      const char *schema, const char *name)
{
    struct arena *scratch = arena_new();
    const dbt_nodes *namesakes = map_get(&manifest->by_relation, text_lower(scratch, name));
    arena_free(scratch);
    return namesakes ? pick_relation(namesakes, database, schema, name) : NULL;
}

struct dbt_node *manifest_by_path(const struct manifest *manifest, const strings *path)
{
    const char *const *end = path->items + path->count;
    return manifest_by_relation(manifest, path->count > 2 ? end[-3] : NULL,
                                path->count > 1 ? end[-2] : NULL, end[-1]);
}

const struct dbt_macro *manifest_macro(const struct manifest *manifest, const char *name)
{
    if (!strchr(name, '.'))
        return map_get(&manifest->macros_by_name, name);
    struct arena *scratch = arena_new();
    const struct dbt_macro *macro =
        map_get(&manifest->macros_by_id, arena_printf(scratch, "macro.%s", name));
    arena_free(scratch);
    return macro;
}

static strings macros_reached(struct arena *arena, const struct manifest *manifest,
                              const strings *calls)
{
    strings found = {0};
    struct map seen = {0};
    for (size_t next = 0;; next++) {
        vec_each (id, calls)
            if (map_get(&manifest->macros_by_id, id) && map_add_once(arena, &seen, id))
                vec_push(arena, &found, id);
        if (next == found.count)
            break;
        const struct dbt_macro *macro = map_get(&manifest->macros_by_id, found.items[next]);
        calls = &macro->calls;
    }
    strings_sort(&found);
    return found;
}

strings manifest_macros_of(struct arena *arena, const struct manifest *manifest,
                           const struct dbt_node *node)
{
    return macros_reached(arena, manifest, &node->macros);
}

bool manifest_macro_is_fixed(const struct manifest *manifest, const char *name)
{
    const struct dbt_macro *called = manifest_macro(manifest, name);
    if (!called)
        return false;
    struct arena *scratch = arena_new();
    const char *start = called->id;
    strings ids = macros_reached(scratch, manifest, &(strings){&start, 1, 1});
    bool fixed = true;
    vec_each (id, &ids) {
        const struct dbt_macro *macro = map_get(&manifest->macros_by_id, id);
        fixed = fixed && !macro->reads && !macro->reads_setting;
    }
    arena_free(scratch);
    return fixed;
}

/* Parents come first in manifest.nodes, so one sweep in the right direction reaches everything. */
static dbt_nodes reach(struct arena *arena, const struct manifest *manifest, const dbt_nodes *start,
                       bool upward)
{
    enum { START = 1, REACHED = 2 };
    size_t count = manifest->nodes.count;
    unsigned char *marks = NEW_ARRAY(arena, unsigned char, count);
    vec_each (node, start)
        marks[node->index] = START;
    for (size_t step = 0; step < count; step++) {
        size_t at = upward ? count - 1 - step : step;
        if (!marks[at])
            continue;
        const struct dbt_node *node = manifest->nodes.items[at];
        vec_each (next, upward ? &node->parents : &node->children)
            marks[next->index] |= REACHED;
    }
    dbt_nodes reached = {0};
    for (size_t at = 0; at < count; at++)
        if (marks[at] & REACHED)
            vec_push(arena, &reached, manifest->nodes.items[at]);
    return reached;
}

dbt_nodes manifest_ancestors(struct arena *arena, const struct manifest *manifest,
                             const dbt_nodes *start)
{
    return reach(arena, manifest, start, true);
}

dbt_nodes manifest_descendants(struct arena *arena, const struct manifest *manifest,
                               const dbt_nodes *start)
{
    return reach(arena, manifest, start, false);
}

bool dbt_node_is(const struct dbt_node *node, const char *materialized)
{
    return text_equal(node->materialized, materialized);
}

bool dbt_node_keeps_history(const struct dbt_node *node)
{
    return node->kind == DBT_SNAPSHOT ||
           (node->kind == DBT_MODEL && !TEXT_IS_ANY(node->materialized, "table", "view",
                                                    "ephemeral", "external", "materialized_view"));
}

bool dbt_node_has_relation(const struct dbt_node *node)
{
    return node->kind <= DBT_SOURCE && !dbt_node_is(node, "ephemeral");
}

const char *dbt_node_query(const struct dbt_node *node)
{
    return node->full_refresh_code ? node->full_refresh_code : node->compiled_code;
}

const struct dbt_column *dbt_node_column(const struct dbt_node *node, const char *name)
{
    const struct dbt_column *folded = NULL;
    for (size_t i = 0; i < node->columns.count; i++) {
        const struct dbt_column *column = &node->columns.items[i];
        if (!text_equal_nocase(column->name, name))
            continue;
        if (text_equal(column->name, name))
            return column;
        folded = folded ? folded : column;
    }
    return folded;
}

dbt_nodes dbt_node_inlined(struct arena *arena, const struct dbt_node *node)
{
    dbt_nodes inlined = {0};
    struct map seen = {0};
    vec_push(arena, &inlined, (struct dbt_node *)node);
    vec_each (reader, &inlined)
        vec_each (parent, &reader->parents)
            if (dbt_node_is(parent, "ephemeral") && map_add_once(arena, &seen, parent->id))
                vec_push(arena, &inlined, parent);
    return inlined;
}

unsigned dbt_node_jinja_inputs(struct arena *arena, const struct dbt_node *node)
{
    dbt_nodes inlined = dbt_node_inlined(arena, node);
    unsigned inputs = 0;
    vec_each (part, &inlined) {
        inputs |= part->raw_code ? jinja_inputs_of(part->raw_code, strlen(part->raw_code)) : 0;
        strings ids = manifest_macros_of(arena, node->manifest, part);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
            inputs |= macro->is_builtin ? 0 : macro->reads;
        }
    }
    return inputs;
}

cJSON *dbt_node_config(struct arena *arena, const struct dbt_node *node)
{
    struct error ignored;
    const char *text = node->config_text;
    cJSON *config = text ? json_parse(&ignored, arena, text, strlen(text)) : NULL;
    return cJSON_IsObject(config) ? config : json_object(arena);
}

/* dbt's selectors have no quoting, but `?` stands for a character that they would read as syntax.
 */
static void add_pattern(struct buf *selector, const char *text)
{
    for (; *text; text++) {
        if (strchr(" ,+*[]", *text))
            buf_add_char(selector, '?');
        else
            buf_add_char(selector, *text);
    }
}

/* The dotted name alone also selects a folder of that name, and the path alone a package's file. */
const char *dbt_node_selector(struct arena *arena, const struct dbt_node *node)
{
    struct buf selector = buf_new(arena);
    buf_add(&selector, "fqn:");
    add_pattern(&selector, strings_join(arena, &node->fqn, "."));
    buf_add(&selector, ",file:");
    add_pattern(&selector, path_name(node->file));
    return selector.text;
}
