#include "agents/facts/base_version.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

struct renderer {
    struct arena *arena;
    const struct manifest *manifest;
    const struct dbt_node *node;
};

/* `ref('pkg', 'orders', v=2)` gives `pkg.orders.v2`; `source('a', 'b')` gives `a.b`. */
static const char *referenced_name(struct arena *arena, strings arguments)
{
    vec_each (argument, &arguments)
        if (strchr(argument, '='))
            arguments.items[argument_index] = arena_printf(arena, "v%s", strchr(argument, '=') + 1);
    return strings_join(arena, &arguments, ".");
}

static const char *value_of(void *context, const struct piece *piece)
{
    const struct renderer *renderer = context;
    struct arena *arena = renderer->arena;
    strings arguments;
    if (piece_is_call(arena, piece, "config"))
        return "";
    if (text_equal(piece->code, "this"))
        return renderer->node->relation_name;
    if ((!piece_is_call(arena, piece, "ref") && !piece_is_call(arena, piece, "source")) ||
        !piece_literal_arguments(&arguments, arena, piece))
        return NULL;
    const struct dbt_macro *own = manifest_macro(renderer->manifest, piece->name);
    if (own && !own->is_builtin)
        return NULL; /* the project's own ref() or source() */
    const char *name = referenced_name(arena, arguments);
    const struct dbt_node *node = manifest_by_name(renderer->manifest, name);
    const struct sql_syntax *syntax = syntax_of_adapter(renderer->manifest->adapter);
    /* An ephemeral model's columns are only known with its SQL, which dbt injects. */
    return node ? node->relation_name
                : sql_quote_name(arena, syntax ? syntax : &postgres_syntax,
                                 arena_printf(arena, "gone: %s", name));
}

const char *render_plain(struct arena *arena, const struct manifest *manifest,
                         const struct dbt_node *node, const char *source)
{
    return template_render(arena, source, value_of, &(struct renderer){arena, manifest, node});
}

static const char *compiled_by_dbt(struct error *err, struct subject *subject)
{
    struct workspace *workspace = subject->workspace;
    const char *path = json_text(workspace->job, "base_manifest");
    if (!path) {
        error_set(err, "%s", json_text_or(workspace->job, "base_error", "dbt did not compile it"));
        return NULL;
    }
    if (!workspace->base_manifest &&
        !(workspace->base_manifest = manifest_read(err, workspace->arena, path)))
        return NULL;
    const struct dbt_node *old = manifest_by_id(workspace->base_manifest, subject->node->id);
    if (old && old->compiled_code)
        return dbt_node_query(old);
    error_set(err, "%s", old && old->compile_error ? old->compile_error : "it was not enabled");
    return NULL;
}

struct sql *subject_base_sql(struct error *err, struct subject *subject)
{
    if (subject->base_sql)
        return subject->base_sql;
    const char *code = render_plain(subject->arena, subject->workspace->manifest, subject->node,
                                    json_text_or(subject->brief, "base_text", ""));
    if (code || (code = compiled_by_dbt(err, subject)))
        subject->base_sql = subject_read_sql(err, subject, code);
    if (!subject->base_sql)
        error_context(err, "cannot analyse the model as it was at the base");
    return subject->base_sql;
}

const char *subject_base_source(struct subject *subject, struct span compiled)
{
    const char *source = json_text_or(subject->brief, "base_text", "");
    return source_map_text(subject->arena,
                           source_map_new(subject->arena, source, subject->base_sql), compiled);
}

static bool lists_column(const cJSON *entry, const char *column, const char *type)
{
    json_each (declared, json_get(entry, "columns"))
        if (text_equal_nocase(json_text(declared, "name"), column) &&
            (!type || text_equal_nocase(json_text(declared, "data_type"), type)))
            return true;
    json_each (version, json_get(entry, "versions"))
        if (lists_column(version, column, type))
            return true;
    return false;
}

struct sql *subject_base_or_none(struct subject *subject)
{
    struct error ignored; /* structure.5 reports a base that cannot be read */
    return subject->change == DBT_MODIFIED ? subject_base_sql(&ignored, subject) : NULL;
}

static const cJSON *base_yml(const struct subject *subject)
{
    struct error ignored;
    const char *text =
        subject->node->patch_file
            ? json_text(json_get(subject->workspace->job, "base_ymls"), subject->node->patch_file)
            : NULL;
    return text ? yaml_parse(&ignored, subject->arena, "base", text, strlen(text)) : NULL;
}

/* Its own entry or, for a model that was renamed and edited at once, that of one that is gone. */
static bool may_be_its_entry(const struct subject *subject, const cJSON *entry)
{
    const char *name = json_text_or(entry, "name", "");
    if (text_equal(name, subject->node->bare_name))
        return true;
    if (subject->change != DBT_CREATED || manifest_by_name(subject->workspace->manifest, name))
        return false;
    vec_each (column, &subject->node->columns)
        if (lists_column(entry, column.name, NULL))
            return true;
    return false;
}

bool subject_is_new(const struct subject *subject)
{
    if (subject->change != DBT_CREATED || !json_true(subject->workspace->job, "has_history"))
        return false;
    const cJSON *yaml = base_yml(subject);
    json_each (entry, json_get(yaml, "models"))
        if (!json_is(entry, "name", subject->node->bare_name) && may_be_its_entry(subject, entry))
            return false;
    return true;
}

bool subject_newly_declares(struct subject *subject, const char *column, const char *type)
{
    const cJSON *yaml = base_yml(subject);
    json_each (entry, json_get(yaml, "models"))
        if (may_be_its_entry(subject, entry) && lists_column(entry, column, type))
            return false;
    return yaml && json_true(subject->workspace->job, "has_history");
}
