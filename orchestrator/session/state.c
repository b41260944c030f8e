#include "orchestrator/session/state.h"

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/built.h"
#include "lib/dbt/selector.h"

/* As in dbt it starts at the project, unless only the working directory has such a folder. */
static const char *state_path(struct arena *arena, const char *project_dir, const char *path)
{
    if (!path || folder_exists(path_join(arena, project_dir, path)) || !folder_exists(path))
        return path;
    return path_real(arena, path);
}

int session_find_deferral(struct dbt_deferral *deferral, struct error *err, struct session *session)
{
    struct arena *arena = session->arena;
    struct options *options = &session->options;
    const char *dir = session->project->dir;

    if (options->manifest)
        return 0; /* a review of given manifests compiles nothing */
    struct dbt_state_flags flags = {
        .state = state_path(arena, dir, options->state),
        .defer_state = state_path(arena, dir, options->defer_state),
        .defer = options->given & OPTION(DEFER) ? &options->defer : NULL,
        .favor_state = options->given & OPTION(FAVOR_STATE) ? &options->favor_state : NULL};
    if (dbt_deferral_find(deferral, err, arena, session->project, session->profile, flags) < 0)
        return -1;
    options->state = deferral->state;
    options->defer_state = deferral->defer_to;
    options->defer = deferral->defer_to != NULL;
    options->favor_state = deferral->favors_state;
    return 0;
}

static const strings *changed_since_base(struct error *err, struct session *session,
                                         const struct manifest *manifest)
{
    struct dbt_base *base = session_base(err, session);
    if (!base)
        return NULL;
    strings *ids = NEW(session->arena, strings);
    struct arena *scratch = arena_new();
    vec_each (node, &manifest->nodes)
        if (node->kind <= DBT_SNAPSHOT && dbt_base_touches(scratch, base, node))
            vec_push(session->arena, ids, arena_strdup(session->arena, node->id));
    arena_free(scratch);
    return ids;
}

static const strings *list(struct error *err, const struct manifest *manifest, const char *selector)
{
    struct session *session = manifest->list_context;
    if (!text_starts_with(selector, "base:"))
        return dbt_list(err, session->dbt, selector);
    if (text_equal(selector, "base:modified"))
        return changed_since_base(err, session, manifest);
    error_format(err, "the method `base:` has no such value");
    error_format_hint(err, "Write base:modified.");
    return NULL;
}

void session_serve_selectors(struct session *session, struct manifest *manifest)
{
    manifest->list = list;
    manifest->list_context = session;
}

struct chooser {
    struct arena *arena;
    const enum dbt_standing *standings;
    const struct catalog *catalog;
    struct dbt_builds *builds;
    struct dbt_base *base; /* may be NULL */
    const bool *selected;  /* only under --favor-state */
    /* By node. */
    bool *deferred, *is_needed, *is_read;
};

/* The user's own work, which production does not have. */
static bool is_edited(const struct chooser *chooser, const struct dbt_node *node)
{
    return chooser->standings[node->index] == DBT_DIFFERS_FROM_STATE && chooser->base &&
           dbt_base_touches(chooser->arena, chooser->base, node);
}

static bool is_here(const struct chooser *chooser, const struct dbt_node *node)
{
    return dbt_node_has_relation(node) &&
           catalog_find(chooser->catalog, node->database, node->schema, node->alias);
}

/* dbt defers a ref() to what has no table here, or under --favor-state to what is not selected. It
 * has no rule for what nothing reads, so a failed build and an edit stay the project's to check. */
static bool is_deferred(const struct chooser *chooser, const struct dbt_node *node)
{
    if (chooser->standings[node->index] == DBT_NOT_IN_STATE)
        return false;
    if (dbt_node_is(node, "ephemeral"))
        return !chooser->is_needed[node->index] && !is_edited(chooser, node);
    if (is_here(chooser, node) && (!chooser->selected || chooser->selected[node->index]))
        return false;
    if (dbt_builds_last_took(chooser->builds, node))
        return false;
    return chooser->is_read[node->index] || !is_edited(chooser, node);
}

/* Children first, since a node's readers have a say. */
static void choose(struct chooser *chooser, const struct manifest *manifest)
{
    size_t count = manifest->nodes.count;
    chooser->deferred = NEW_ARRAY(chooser->arena, bool, count);
    chooser->is_needed = NEW_ARRAY(chooser->arena, bool, count);
    chooser->is_read = NEW_ARRAY(chooser->arena, bool, count);
    for (size_t i = count; i-- > 0;) {
        const struct dbt_node *node = manifest->nodes.items[i];
        chooser->deferred[i] = is_deferred(chooser, node);
        if (chooser->deferred[i] || node->kind > DBT_SNAPSHOT)
            continue;
        bool reads = dbt_node_is(node, "ephemeral") ? chooser->is_read[i] : is_here(chooser, node);
        vec_each (parent, &node->parents) {
            chooser->is_needed[parent->index] = true;
            chooser->is_read[parent->index] |= reads;
        }
    }
}

const bool *session_choose_deferred(struct error *err, struct arena *arena, void *context,
                                    struct manifest *manifest, const enum dbt_standing *standings)
{
    struct session *session = context;
    struct chooser chooser = {.arena = arena, .standings = standings};
    if (session_connect(err, session) < 0)
        return NULL;
    if (session->bridge)
        gateway_admit(session->gateway, manifest);
    if (!(chooser.catalog = db_catalog(err, arena, gateway_db(session->gateway))))
        return NULL;
    session_yield_to_dbt(session);
    session_serve_selectors(session, manifest);
    const struct options *options = &session->options;
    /* A build that is only followed has made its selection already. */
    const char *selection =
        options->given & OPTION(FAVOR_STATE) ? strings_join(arena, &options->select, " ") : "";
    if (options->favor_state && !(chooser.selected = dbt_pick(err, arena, manifest, selection)))
        return NULL;
    chooser.base = session_base(&(struct error){0}, session);
    chooser.builds = dbt_builds_open(
        arena, &(struct dbt_build_setting){.project_dir = session->project->dir,
                                           .target_path = session->project->target_path,
                                           .target = session->profile->target,
                                           .default_target = session->profile->default_target});
    choose(&chooser, manifest);
    return chooser.deferred;
}
