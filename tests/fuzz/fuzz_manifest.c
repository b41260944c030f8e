/* manifest.json. */
#include "lib/dbt/manifest.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    manifest_parse(err, arena, text, length);
}
