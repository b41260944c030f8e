#include "orchestrator/llm/cache.h"

#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "state/state.h"

#define ENTRY_LIMIT ((size_t)1 << 20)

static const char *digest_of(struct arena *arena, const char *text)
{
    return digest_hex(arena, text, strlen(text));
}

static const char *entry_path(struct error *err, struct arena *arena, const struct cache_key *key)
{
    const char *folder = state_folder(err, arena, key->project_dir, "llm/judgements");
    return folder ? arena_printf(arena, "%s/%s.json", folder, digest_of(arena, key->slot)) : NULL;
}

const cJSON *judgement_cache_get(struct arena *arena, const struct cache_key *key)
{
    struct error ignored;
    size_t length = 0;
    const char *path = entry_path(&ignored, arena, key);
    const char *text = path ? file_read(&length, &ignored, arena, path, ENTRY_LIMIT) : NULL;
    const cJSON *entry = text ? json_parse(&ignored, arena, text, length) : NULL;
    bool current = json_int(entry, "version", 0) == JUDGEMENT_CACHE_VERSION &&
                   json_is(entry, "inputs", digest_of(arena, key->inputs));
    return current ? json_get(entry, "judgement") : NULL;
}

int judgement_cache_put(struct error *err, struct arena *arena, const struct cache_key *key,
                        const cJSON *judgement)
{
    cJSON *entry = json_object(arena);
    json_put_int(entry, "version", JUDGEMENT_CACHE_VERSION);
    json_put_text(entry, "inputs", digest_of(arena, key->inputs));
    json_put_copy(entry, "judgement", judgement);
    const char *path = entry_path(err, arena, key), *text = json_print(arena, entry);
    return path ? file_replace_unsynced(err, path, text, strlen(text)) : -1;
}
