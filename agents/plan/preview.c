#include "agents/facts/base_version.h"
#include "agents/facts/columns.h"
#include "agents/facts/seed_rows.h"
#include "agents/plan/steps.h"
#include "lib/base/buf.h"

static const char *compile_draft(struct planner *planner, struct step *step)
{
    if (step->was_compiled)
        return step->source_code;
    const char *code =
        render_plain(planner->arena, planner->workspace->manifest, step->node, step->source);
    step->needs_compiling = !code;
    return code;
}

const char *step_seed_rows(bool *is_reshaped, const struct planner *planner,
                           const struct step *step)
{
    struct error ignored;
    const char *sql = NULL;
    struct subject *seed =
        step->relation ? subject_open(&ignored, planner->arena, planner->workspace, step->node)
                       : NULL;
    *is_reshaped = seed && seed_file_query(&sql, &ignored, seed) == 0 && !sql;
    return sql;
}

struct sql *step_sql(struct planner *planner, struct step *step)
{
    if (!step->source || !step->is_built)
        return node_sql(planner->workspace, step->node);
    if (!step->was_drafted) {
        const char *code = compile_draft(planner, step);
        step->was_drafted = true;
        if (code)
            step->draft =
                workspace_read_sql(&(struct error){0}, planner->arena, planner->workspace, code);
    }
    return step->draft;
}

static const char *cte_name(struct arena *arena, const struct step *step)
{
    return arena_printf(arena, "__planned_%zu", step->node->index);
}

/* Has the step's SQL read a CTE in place of each node that changes, and marks those as `read`. */
static const struct sql *redirect(patches *changes, bool *read, struct planner *planner,
                                  struct step *step)
{
    struct arena *arena = planner->arena;
    const struct sql *sql = step_sql(planner, step);
    if (!sql)
        return NULL;
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables) {
            const struct dbt_node *node = workspace_node_of(planner->workspace, table);
            const struct step *input = node ? step_of(planner, node) : NULL;
            if (!input || input >= step || !(input->changes || input->is_built))
                continue;
            read[node->index] = true;
            patch_redirect_source(arena, changes, table, cte_name(arena, input));
        }
    }
    return sql;
}

static const char *next_rows(bool *read, struct planner *planner, struct step *step)
{
    bool is_reshaped;
    if (step->node->kind == DBT_SEED)
        return step_seed_rows(&is_reshaped, planner, step);
    patches changes = {0};
    const struct sql *sql = redirect(&changes, read, planner, step);
    return sql ? cut_changed(planner->arena, sql, &changes) : NULL;
}

const char *preview_wrap(struct arena *arena, const struct preview *preview, const char *statement)
{
    if (!statement || !*preview->ctes)
        return statement;
    return arena_printf(arena, "%s\nselect * from (%s\n) as _planned", preview->ctes, statement);
}

bool preview_open(struct preview *preview, struct planner *planner, struct step *step)
{
    struct arena *arena = planner->arena;
    bool *read = NEW_ARRAY(arena, bool, planner->count);
    *preview = (struct preview){0};
    const struct sql *own = redirect(&preview->changes, read, planner, step);
    if (!own)
        return false;
    strings children_first = {0};
    for (size_t i = step->node->index; i-- > 0;) {
        if (!read[i])
            continue;
        const char *query = next_rows(read, planner, &planner->steps[i]);
        if (!query)
            return false;
        vec_push(arena, &children_first,
                 arena_printf(arena, "%s as (%s\n)", cte_name(arena, &planner->steps[i]), query));
    }
    struct buf ctes = buf_new(arena);
    for (size_t i = children_first.count; i-- > 0;)
        buf_printf(&ctes, "%s%s", ctes.length ? ",\n" : "with ", children_first.items[i]);
    preview->ctes = ctes.text;
    preview->sql = preview_wrap(arena, preview, cut_changed(arena, own, &preview->changes));
    return true;
}
