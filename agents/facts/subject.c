#include "agents/facts/subject.h"

#include "lib/base/file.h"

static enum dbt_change change_of(const cJSON *brief)
{
    return json_is(brief, "change", dbt_change_name(DBT_CREATED))    ? DBT_CREATED
           : json_is(brief, "change", dbt_change_name(DBT_MODIFIED)) ? DBT_MODIFIED
                                                                     : DBT_UNTOUCHED;
}

struct subject *subject_open(struct error *err, struct arena *arena, struct workspace *workspace,
                             const struct dbt_node *node)
{
    if (!workspace_catalog(err, workspace))
        return NULL;
    const cJSON *brief = map_get(&workspace->briefs, node->id);
    struct subject *subject = NEW(arena, struct subject);
    *subject = (struct subject){.arena = arena,
                                .workspace = workspace,
                                .db = workspace->db,
                                .node = node,
                                .brief = brief,
                                .change = change_of(brief),
                                .in_scope = json_true(brief, "in_scope"),
                                .relation = workspace_relation(workspace, node),
                                .keys = key_finder_in(arena, workspace),
                                .rows = -1,
                                .findings = json_array(arena)};
    subject->prober = prober_new(arena, workspace->db);
    subject->prober->model = node->id;
    subject->speller = &subject->prober->speller;
    if (!node->is_python)
        subject->code = dbt_node_query(node);
    if (subject->relation)
        subject->from = subject->relation->sql;
    else if (dbt_node_is(node, "ephemeral") && subject->code)
        subject->from = arena_printf(arena, "(%s\n) as _model", subject->code);
    return subject;
}

struct sql *subject_read_sql(struct error *err, struct subject *subject, const char *text)
{
    return workspace_read_sql(err, subject->arena, subject->workspace, text);
}

struct sql *subject_sql(struct error *err, struct subject *subject)
{
    if (!subject->sql && !subject->sql_error) {
        if (subject->code)
            subject->sql = subject_read_sql(err, subject, subject->code);
        else
            error_set(err, "it has no compiled SQL");
        if (!subject->sql) {
            error_context(err, "cannot analyse \"%s\"", subject->node->file);
            *(subject->sql_error = NEW(subject->arena, struct error)) = *err;
        }
    }
    if (subject->sql_error)
        *err = *subject->sql_error;
    return subject->sql;
}

const exprs *subject_exprs(struct subject *subject)
{
    if (!subject->exprs.count)
        vec_each (query, &subject->sql->queries)
            for (size_t i = 0; query_is_own(query) && i < query->exprs.count; i++)
                vec_push(subject->arena, &subject->exprs, query->exprs.items[i]);
    return &subject->exprs;
}

const char *subject_source(struct error *err, struct subject *subject)
{
    if (subject->source)
        return subject->source;
    if (!subject->node->is_root) {
        if (!(subject->source = json_text(subject->brief, "package_source")))
            error_format(err, "its file belongs to the package %s", subject->node->package);
        return subject->source;
    }
    const char *path =
        path_confine(err, subject->arena, subject->workspace->dir, subject->node->file);
    return subject->source =
               path ? file_read(NULL, err, subject->arena, path, FILE_LIMIT_SOURCE) : NULL;
}

static bool is_fixed_macro(const void *manifest, const char *name)
{
    return manifest_macro_is_fixed(manifest, name);
}

const struct source_map *subject_map(struct error *err, struct subject *subject)
{
    if (subject->map || !subject_sql(err, subject) || !subject_source(err, subject))
        return subject->map;
    struct source_map *map = source_map_new(subject->arena, subject->source, subject->sql);
    source_map_trust_macros(map, is_fixed_macro, subject->workspace->manifest);
    return subject->map = map;
}

const columns *subject_columns(struct error *err, struct subject *subject)
{
    if (subject->relation)
        return &subject->relation->columns;
    if (!subject->from) {
        error_set(err, "%s has not been built", subject->node->name);
        error_hint(err, "Build it with dbt, or run step8.");
        return NULL;
    }
    if (!subject->columns.count &&
        db_describe(&subject->columns, err, subject->arena, subject->db, subject->code) < 0)
        return NULL;
    return &subject->columns;
}

bool query_is_own(const struct query *query)
{
    return query->is_live && !query->in_ephemeral;
}

bool query_is_measurable(const struct query *query)
{
    return query_is_own(query) && !query->is_correlated;
}
