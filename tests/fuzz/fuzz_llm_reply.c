/* The body of an LLM's reply, read as each protocol's and checked against our schemas. */
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/llm/protocol.h"
#include "lib/llm/schema.h"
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
    const struct protocol *protocols[] = {&protocol_messages, &protocol_responses, &protocol_chat};
    for (size_t i = 0; body && i < COUNT_OF(protocols); i++) {
        struct llm_usage usage = {0};
        protocols[i]->read_usage(&usage, body);
        const cJSON *turn = protocols[i]->read_reply(err, arena, body);
        json_each (call, json_get(turn, "calls"))
            check_arguments(err, arena, json_get(call, "arguments"));
    }
}
