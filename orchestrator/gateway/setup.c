#include "orchestrator/gateway/setup.h"

#include <string.h>
#include <unistd.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/warehouse/warehouse.h"
#include "orchestrator/gateway/engine.h"

/* Each query frees megabytes, and thousands of small blocks, that the next one needs. */
static const char keep_freed_memory[] =
    "GLIBC_TUNABLES=glibc.malloc.trim_threshold=0x4000000:glibc.malloc.mmap_threshold=0x400000"
    ":glibc.malloc.top_pad=0x400000:glibc.malloc.tcache_count=2048";

/* The time zone, the home of DuckDB's extensions, libpq's and OpenSSL's variables, and the
 * loader's. */
static strings choose_environment(struct arena *arena, const struct dialect *dialect)
{
    strings chosen = {0};
    for (char **entry = environ; *entry; entry++) {
        const char *name = arena_strndup(arena, *entry, strcspn(*entry, "="));
        if (TEXT_IS_ANY(name, "TZ", "HOME", "SSL_CERT_FILE", "LD_LIBRARY_PATH", "ASAN_OPTIONS",
                        "UBSAN_OPTIONS") ||
            (dialect->variable_prefix && text_starts_with(name, dialect->variable_prefix)))
            vec_push(arena, &chosen, arena_strdup(arena, *entry));
    }
    vec_push(arena, &chosen, keep_freed_memory);
    vec_push(arena, &chosen, NULL);
    return chosen;
}

int gateway_setup_make(struct gateway_setup *setup, struct error *err, struct arena *arena,
                       const struct gateway_spec *spec, const struct dialect *dialect)
{
    const char *engine = NULL;
    if (dialect->syntax == &duckdb_syntax &&
        !(engine = gateway_find_engine(err, arena, spec->python)))
        return -1;
    cJSON *message = json_object(arena);
    *setup = (struct gateway_setup){
        .arena = arena,
        .message = message,
        .environment = choose_environment(arena, dialect),
        .project = arena_strdup(arena, spec->project),
        .timeout_ms = spec->query_timeout_ms ? spec->query_timeout_ms : GATEWAY_QUERY_TIMEOUT_MS,
    };
    json_put_copy(message, "output", spec->output);
    json_put_text(message, "project", spec->project);
    json_put_text(message, "duckdb", engine);
    /* Without one, a query that outgrows memory fails instead of spilling. */
    if (json_is(spec->output, "type", "duckdb"))
        json_put_text(message, "scratch", folder_make_temporary(&(struct error){0}, arena));
    json_put_strings(message, "readable", &spec->readable);
    json_put_strings(message, "closed", &spec->closed);
    json_put_copy(message, "bridge", spec->run);
    json_put_bool(message, "no_sandbox", spec->no_sandbox);
    json_put_int(message, "timeout_ms", (int64_t)setup->timeout_ms);
    return 0;
}

/* The folder above the first wildcard, or else the whole path. */
static const char *fixed_part(struct arena *arena, const char *pattern)
{
    size_t length = strcspn(pattern, "*?[");
    return pattern[length] ? path_folder(arena, arena_strndup(arena, pattern, length + 1))
                           : pattern;
}

bool gateway_setup_widen(struct gateway_setup *setup, const char *pattern)
{
    struct arena *arena = setup->arena;
    const char *path = fixed_part(arena, pattern);
    if (!setup->project || map_get(&setup->seen_paths, path))
        return false;
    map_put(arena, &setup->seen_paths, arena_strdup(arena, path), setup);
    const char *real = path_real(arena, warehouse_local_path(arena, setup->project, path));
    if (!real || path_below(setup->project, real) || text_equal(real, "/"))
        return false;
    json_put_text(json_list(setup->message, "readable"), NULL, path);
    return true;
}
