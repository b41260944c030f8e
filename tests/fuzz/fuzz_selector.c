/* A --select value, over the manifest that seeds fuzz_manifest. */
#include "lib/dbt/selector.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    static struct arena *lasting;
    static const struct manifest *manifest;
    if (!lasting) {
        lasting = arena_new();
        manifest = manifest_read(err, lasting, "tests/fuzz/seeds/manifest/small.json");
        assert(manifest);
    }
    strings selectors = {0};
    vec_push(arena, &selectors, arena_strndup(arena, text, length));
    dbt_nodes models = {0};
    assert(dbt_select(&models, err, arena, manifest, &selectors) < 0 || models.count);
}
