/* YAML, with its anchors and merge keys. */
#include "lib/dbt/yaml.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    yaml_parse(err, arena, "input", text, length);
}
