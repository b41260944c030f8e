#include "lib/llm/conversation.h"

#include <assert.h>
#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/llm/schema.h"

#define MOST_TURNS 12
#define MOST_CALLS_IN_A_TURN 16
#define LONGEST_RESULT 12000

struct progress {
    const struct conversation *conversation;
    struct arena *arena;
    cJSON *turns;
    cJSON *submission;
    int turns_left, prose_replies, invalid_turns;
    struct error invalid; /* why the last submission was refused */
};

static void add_tool(cJSON *tools, const struct conversation_tool *tool)
{
    cJSON *entry = json_put_object(tools, NULL);
    json_put_text(entry, "name", tool->name);
    json_put_text(entry, "description", tool->description);
    json_put_copy(entry, "schema", tool->schema);
}

static void add_user_turn(cJSON *turns, const char *text)
{
    cJSON *turn = json_put_object(turns, NULL);
    json_put_text(turn, "role", "user");
    json_put_text(turn, "text", text);
}

static cJSON *first_request(struct arena *arena, const struct conversation *conversation)
{
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "llm");
    json_put_text(request, "purpose", conversation->purpose);
    json_put_text(request, "system", conversation->system);
    cJSON *tools = json_put_array(request, "tools");
    vec_each (tool, &conversation->tools)
        add_tool(tools, &tool);
    add_tool(tools, &conversation->submit);
    add_user_turn(json_put_array(request, "turns"), conversation->opening);
    return request;
}

static int check_arguments(struct error *err, const struct conversation_tool *tool,
                           const cJSON *arguments)
{
    if (!arguments)
        return error_set(err, "the arguments are not valid JSON");
    return schema_check(err, tool->schema, arguments);
}

static int take_submission(struct progress *progress, cJSON *arguments)
{
    const struct conversation *conversation = progress->conversation;
    if (check_arguments(&progress->invalid, &conversation->submit, arguments) < 0)
        return -1;
    if (conversation->check_submission &&
        conversation->check_submission(&progress->invalid, progress->arena, conversation->context,
                                       arguments) < 0)
        return -1;
    progress->submission = arguments;
    return 0;
}

static const char *run_tool(struct error *err, struct progress *progress, const cJSON *call)
{
    const struct conversation *conversation = progress->conversation;
    const cJSON *arguments = json_get(call, "arguments");
    vec_each (tool, &conversation->tools)
        if (json_is(call, "name", tool.name))
            return check_arguments(err, &tool, arguments) < 0
                       ? NULL
                       : conversation->run_tool(err, progress->arena, conversation->context,
                                                tool.name, arguments);
    error_set(err, "there is no such tool");
    return NULL;
}

static void add_result(struct progress *progress, cJSON *results, const cJSON *call,
                       const char *text, const struct error *err)
{
    struct arena *arena = progress->arena;
    cJSON *result = json_put_object(results, NULL);
    json_put_text(result, "id", json_text(call, "id"));
    json_put_bool(result, "failed", !text);
    if (!text)
        text = arena_printf(arena, "Error: %s. %s", err->message, err->hint);
    text = text_shorten(arena, text, LONGEST_RESULT);
    if (progress->turns_left <= 2)
        text = arena_printf(arena, "%s\n\nYour turns are used up: call %s now.", text,
                            progress->conversation->submit.name);
    json_put_text(result, "text", text);
}

/* Every call gets its result in the very next turn, as both protocols demand. */
static void answer_calls(struct progress *progress, const cJSON *calls)
{
    cJSON *turn = json_put_object(progress->turns, NULL);
    json_put_text(turn, "role", "tool");
    cJSON *results = json_put_array(turn, "results");
    bool refused = false;
    int count = 0;
    json_each (call, calls) {
        struct error err = {0};
        const char *text = NULL;
        if (++count > MOST_CALLS_IN_A_TURN) {
            error_set(&err, "at most %d calls are run in one turn", MOST_CALLS_IN_A_TURN);
        } else if (!json_is(call, "name", progress->conversation->submit.name)) {
            text = run_tool(&err, progress, call);
        } else if (take_submission(progress, json_get(call, "arguments")) == 0) {
            return;
        } else {
            err = progress->invalid;
            refused = true;
        }
        add_result(progress, results, call, text, &err);
    }
    progress->invalid_turns += refused;
}

static cJSON *give_up(struct error *err, const struct progress *progress)
{
    if (progress->prose_replies > 1)
        error_set(err, "the LLM answered in prose twice, in place of a tool call");
    else if (progress->invalid_turns > 1)
        error_set(err, "the LLM's answer was invalid twice: %.1500s", progress->invalid.message);
    else
        error_set(err, "the LLM gave no answer in %d turns", MOST_TURNS);
    error_hint(err, "Choose a more capable model with --llm-model.");
    return NULL;
}

cJSON *conversation_run(struct error *err, struct arena *arena,
                        const struct conversation *conversation)
{
    cJSON *request = first_request(arena, conversation);
    struct progress progress = {.conversation = conversation,
                                .arena = arena,
                                .turns = json_get(request, "turns"),
                                .turns_left = MOST_TURNS};
    while (!progress.submission) {
        if (progress.turns_left-- == 0 || progress.prose_replies > 1 || progress.invalid_turns > 1)
            return give_up(err, &progress);
        const cJSON *reply = conversation->ask(err, arena, conversation->context, request);
        if (!reply)
            return NULL;
        const cJSON *calls = json_get(json_put_copy(progress.turns, NULL, reply), "calls");
        if (json_first(calls)) {
            answer_calls(&progress, calls);
            continue;
        }
        progress.prose_replies++;
        add_user_turn(progress.turns,
                      arena_printf(arena, "Text is not read. Give your answer by calling %s.",
                                   conversation->submit.name));
    }
    return progress.submission;
}

struct conversation_tool conversation_embedded_tool(struct arena *arena, const char *name)
{
    const char *text = embedded_text(arena_printf(arena, "prompts/schemas/%s.json", name));
    assert(text);
    struct error err;
    cJSON *schema = json_parse(&err, arena, text, strlen(text));
    assert(schema);
    const char *description = arena_strdup(arena, json_text(schema, "description"));
    cJSON_DeleteItemFromObjectCaseSensitive(schema, "description");
    return (struct conversation_tool){name, description, schema};
}
