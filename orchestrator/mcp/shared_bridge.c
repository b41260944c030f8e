#include "orchestrator/mcp/shared_bridge.h"

#include <unistd.h>

#include "orchestrator/bridge/bridge.h"
#include "orchestrator/session/session.h"

static void free_arena(void *arena)
{
    arena_free(arena);
}

/* A project that cannot be opened is the call's to report. */
static void look_at(struct shared_bridge *shared, const char *target)
{
    struct arena *arena = arena_new();
    struct options options = *shared->options;
    options.target = *target ? arena_strdup(arena, target) : options.target;
    struct session *session =
        session_open(&(struct error){0}, arena, &options, options.dirs.items[0]);
    shared->bridge = session ? session_bridge(session) : NULL;
    if (session && !shared->bridge)
        vec_push(shared->arena, &shared->native_targets, arena_strdup(shared->arena, target));
    if (shared->bridge)
        arena_defer(shared->arena, free_arena, arena);
    else
        arena_free(arena);
}

const char *const *shared_bridge_environment(struct arena *arena, struct shared_bridge *shared,
                                             const char *target)
{
    if (!shared->bridge && !strings_has(&shared->native_targets, target))
        look_at(shared, target);
    strings variables = {0};
    const char *variable = shared->bridge ? bridge_share(arena, shared->bridge) : NULL;
    if (variable)
        vec_push(arena, &variables, variable);
    for (char **entry = environ; *entry; entry++)
        vec_push(arena, &variables, *entry);
    vec_push(arena, &variables, NULL);
    return variables.items;
}
