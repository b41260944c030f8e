/* What dbt puts back on a relation that it has built: grants, indexes, a contract's constraints,
 * and whatever a hook makes. A hook is not run to find out; its text must name the thing. */
#include <string.h>

#include "agents/plan/steps.h"
#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

enum { MD5_DIGITS = 32 };

static bool config_grants(const cJSON *config, struct arena *arena, const struct tie *tie)
{
    json_each (grant, json_get(config, "grants")) {
        strings roles = json_strings(arena, grant);
        if (!text_mentions(grant->string, tie->type) && !text_mentions(grant->string, "all"))
            continue;
        vec_each (role, &roles)
            if (text_equal_nocase(role, tie->name) ||
                text_equal(role, sql_quote_name(arena, &postgres_syntax, tie->name)))
                return true;
    }
    return false;
}

/* dbt names each index of the `indexes` config by an MD5. */
static bool is_dbts_index(const struct tie *tie)
{
    return text_equal(tie->type, "index") && strlen(tie->name) == MD5_DIGITS &&
           strspn(tie->name, "0123456789abcdef") == MD5_DIGITS;
}

static bool mentions_all(struct arena *arena, const char *text, const char *list)
{
    strings words = text_split(arena, list, ", \"'");
    vec_each (word, &words)
        if (!text_mentions(text, word))
            return false;
    return true;
}

/* Each is as "primary_key(id)". One with an expression need not name its own columns. */
static bool contract_has(struct arena *arena, const struct dbt_node *node, const struct tie *tie)
{
    strings words = text_split(arena, tie->type, " ");
    const char *start = arena_printf(arena, "%s(", strings_join(arena, &words, "_"));
    vec_each (constraint, &node->constraints) {
        bool implies =
            text_equal(tie->type, "not null") && text_starts_with(constraint, "primary_key(");
        if ((implies || text_starts_with(constraint, start)) &&
            (text_equal(tie->type, "foreign key") || mentions_all(arena, constraint, tie->detail)))
            return node->contract_enforced;
    }
    return false;
}

static void add_macro_file(struct buf *text, const struct planner *planner,
                           const struct dbt_macro *macro)
{
    const struct workspace *workspace = planner->workspace;
    const char *packages = json_text_or(workspace->job, "packages_path", "");
    const char *folder =
        macro->is_root ? workspace->dir : path_join(text->arena, packages, macro->package);
    const char *source = file_read(NULL, &(struct error){0}, text->arena,
                                   path_join(text->arena, folder, macro->file), FILE_LIMIT_SOURCE);
    buf_printf(text, "\n%s", source ? source : "");
}

const char *hook_text(const struct planner *planner, const struct dbt_node *node, const char *hook)
{
    struct buf text = buf_new(planner->arena);
    buf_add(&text, hook);
    strings uncalled = manifest_macros_of(planner->arena, node->manifest, node);
    for (bool grew = true; grew;) {
        grew = false;
        vec_each (id, &uncalled) {
            const struct dbt_macro *macro = id ? map_get(&node->manifest->macros_by_id, id) : NULL;
            if (!macro || macro->is_builtin || !text_mentions(text.text, macro->name))
                continue;
            add_macro_file(&text, planner, macro);
            uncalled.items[id_index] = NULL;
            grew = true;
        }
    }
    return text.text;
}

static bool hook_makes(struct arena *arena, const char *hook, const struct tie *tie)
{
    bool is_named = text_mentions(hook, tie->name);
    if (tie->kind == TIE_GRANT)
        return is_named && text_mentions(hook, "grant") &&
               (text_mentions(hook, tie->type) || text_mentions(hook, "all"));
    if (tie->kind == TIE_OWNER)
        return is_named && text_mentions(hook, "owner");
    if (text_equal(tie->type, "setting"))
        return is_named;
    if (text_equal(tie->type, "not null") && text_mentions(hook, "primary"))
        return mentions_all(arena, hook, tie->detail);
    /* One that the hook leaves unnamed, or names after {{ this }}, has its table's name in its own.
     */
    bool is_described =
        *tie->detail && strstr(tie->name, tie->home) && mentions_all(arena, hook, tie->detail);
    return (is_named || is_described) && mentions_all(arena, hook, tie->type) &&
           (text_mentions(hook, "create") || text_mentions(hook, "alter"));
}

static bool hooks_make(const struct planner *planner, const cJSON *config,
                       const struct dbt_node *node, const struct tie *tie)
{
    struct arena *arena = planner->arena;
    json_each (hook, json_get(config, "post-hook"))
        if (hook_makes(arena, hook_text(planner, node, json_text_or(hook, "sql", "")), tie))
            return true;
    vec_each (hook, &node->manifest->nodes)
        if (hook->kind == DBT_OTHER && strings_has(&hook->tags, "on-run-end") && hook->raw_code &&
            hook_makes(arena, hook_text(planner, hook, hook->raw_code), tie))
            return true;
    return false;
}

bool tie_is_remade(struct planner *planner, const struct tie *tie, const struct dbt_node *node)
{
    struct arena *arena = planner->arena;
    const cJSON *config = dbt_node_config(arena, node);
    bool is_its_own = text_equal(tie->home, step_of(planner, node)->relation->name);
    if (tie->kind == TIE_GRANT &&
        (json_true(config, "copy_grants") || config_grants(config, arena, tie)))
        return true;
    if (tie->kind == TIE_OBJECT && is_its_own &&
        (is_dbts_index(tie) || contract_has(arena, node, tie)))
        return true;
    return hooks_make(planner, config, node, tie);
}
