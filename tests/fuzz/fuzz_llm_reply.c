/* The body of an LLM's reply, read as each vendor's and checked against our schemas. */
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/llm/schema.h"
#include "lib/llm/vendor.h"
#include "tests/fuzz/fuzz.h"

static void check_arguments(struct error *err, struct arena *arena, const cJSON *arguments)
{
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_starts_with(file->path, "prompts/schemas/"))
            schema_check(err, json_parse(err, arena, file->text, strlen(file->text)), arguments);
}

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    const cJSON *body = json_parse(err, arena, text, length);
    for (const struct vendor *const *vendor = vendors; body && *vendor; vendor++) {
        struct llm_usage usage = {0};
        (*vendor)->read_usage(&usage, body);
        const cJSON *turn = (*vendor)->read_reply(err, arena, body);
        json_each (call, json_get(turn, "calls"))
            check_arguments(err, arena, json_get(call, "arguments"));
    }
}
