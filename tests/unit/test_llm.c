#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "agents/llm/guards/draft.h"
#include "agents/llm/repairer/edits.h"
#include "lib/base/embedded.h"
#include "lib/llm/conversation.h"
#include "lib/llm/failure.h"
#include "lib/llm/schema.h"
#include "tests/unit/unit.h"

/* JSON, with ' for ". */
static cJSON *parse(struct arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    struct error err;
    cJSON *value = json_parse(&err, arena, copy, strlen(copy));
    EXPECT(value != NULL);
    return value;
}

static void schema_names_the_wrong_place(struct arena *arena)
{
    const cJSON *schema =
        parse(arena, "{'type':'object','required':['a'],'additionalProperties':false,'properties':{"
                     "'a':{'type':'array','maxItems':2,'items':{'type':'integer','minimum':1}},"
                     "'b':{'type':['string','null'],'maxLength':2},'c':{'enum':['x']}}}");
    static const char *const cases[][2] = {
        {"{'a':[1,2.0],'b':null,'c':'x'}", ""},
        {"{'a':[],'b':'éé'}", ""},
        {"[]", "the value must be of type object"},
        {"{}", "a is required"},
        {"{'a':null}", "a must be of type array"},
        {"{'a':[1,1.5]}", "a[1] must be of type integer"},
        {"{'a':[0]}", "a[0] must be at least 1"},
        {"{'a':[1,1,1]}", "a must have at most 2 items"},
        {"{'a':[],'b':'abc'}", "b must have at most 2 characters"},
        {"{'a':[],'c':'X'}", "c must be one of [\"x\"]"},
        {"{'a':[],'A':1}", "A is not a known property"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err = {0};
        EXPECT((schema_check(&err, schema, parse(arena, cases[i][0])) < 0) == !!cases[i][1][0]);
        EXPECT_TEXT(err.message, cases[i][1]);
    }
}

static void every_reply_schema_loads(struct arena *arena)
{
    int loaded = 0;
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        if (!text_starts_with(file->path, "prompts/schemas/"))
            continue;
        const char *name = strrchr(file->path, '/') + 1;
        struct conversation_tool tool =
            conversation_embedded_tool(arena, arena_strndup(arena, name, strcspn(name, ".")));
        EXPECT(tool.description && json_is(tool.schema, "type", "object"));
        loaded++;
    }
    EXPECT(loaded > 0);
}

static struct http_response response_with(struct arena *arena, long status, const char *header)
{
    struct http_response response = {.status = status};
    vec_push(arena, &response.headers, header);
    return response;
}

static int64_t delay_for(struct arena *arena, const char *header, int sent)
{
    struct http_response response = response_with(arena, 429, header);
    return failure_retry_delay_ms(&response, sent);
}

static void retries_wait_as_asked(struct arena *arena)
{
    EXPECT(delay_for(arena, "Retry-After: 7", 1) == 7000);
    EXPECT(delay_for(arena, "retry-after: 0.5", 1) == 500);
    EXPECT(delay_for(arena, "retry-after-ms: 20", 1) == 20);
    EXPECT(delay_for(arena, "retry-after: Wed, 21 Oct 2015 07:28:00 GMT", 1) == 0);
    EXPECT(delay_for(arena, "retry-after: 121", 1) == -1);
    EXPECT(delay_for(arena, "retry-after: 1e300", 1) == -1);
    EXPECT(delay_for(arena, "retry-after: 1", 4) == -1);
    int64_t backoff = delay_for(arena, "retry-after: soon", 3);
    EXPECT(backoff > 1500 && backoff <= 2000);
    char header[80];
    time_t later = time(NULL) + 60;
    strftime(header, sizeof header, "retry-after: %a, %d %b %Y %H:%M:%S GMT", gmtime(&later));
    EXPECT(delay_for(arena, header, 1) > 30000);
}

static void only_passing_failures_are_retried(struct arena *arena)
{
    static const struct {
        long status;
        const char *header, *body;
        enum failure_kind kind;
    } cases[] = {
        {429, "", "{}", FAILURE_PASSING},
        {529, "", "{}", FAILURE_PASSING},
        {502, "", "<html>", FAILURE_PASSING},
        {408, "", "", FAILURE_PASSING},
        {500, "x-should-retry: false", "{}", FAILURE_LASTING},
        {400, "x-should-retry: true", "{}", FAILURE_PASSING},
        {400, "", "{}", FAILURE_OF_REQUEST},
        {413, "", "{}", FAILURE_OF_REQUEST},
        {401, "x-should-retry: true", "{}", FAILURE_LASTING},
        {402, "", "{}", FAILURE_LASTING},
        {404, "", "{}", FAILURE_LASTING},
        {301, "", "", FAILURE_LASTING},
        {429, "", "{\"error\":{\"code\":\"insufficient_quota\"}}", FAILURE_LASTING},
        {429, "", "{\"error\":{\"type\":\"project_spend_limit_exceeded\"}}", FAILURE_LASTING},
        {400, "", "{\"error\":{\"message\":\"Your credit balance is low\"}}", FAILURE_LASTING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err;
        struct http_response response = response_with(arena, cases[i].status, cases[i].header);
        struct llm_client client = {.route.protocol = &protocol_chat, .key_variable = "KEY"};
        EXPECT(failure_explain(&err, arena, &client, &response, cases[i].body) == cases[i].kind);
    }
}

static void ledgers_of_one_file_share_budget_and_pace(struct arena *arena)
{
    char path[] = "/tmp/ledger-XXXXXX";
    close(mkstemp(path));
    struct error err;
    struct ledger *one = ledger_open(&err, arena, path), *other = ledger_open(&err, arena, path);
    unlink(path);
    REQUIRE(one && other);
    EXPECT(ledger_reserve(one, 100, 10, 70) == 70);
    EXPECT(ledger_reserve(other, 100, 10, 70) == 0); /* a short reply is not forced on it yet */
    ledger_settle(one, 70, 40);
    EXPECT(ledger_reserve(other, 100, 10, 70) == 60);
    ledger_settle(other, 60, 55);
    EXPECT(ledger_reserve(one, 100, 10, 70) == 0 && ledger_spent(one) == 95);
    EXPECT(ledger_take_turn(one, 600000) == 0);
    EXPECT(ledger_take_turn(other, 0) > 0);
}

static void keys_leave_the_environment(struct arena *arena)
{
    struct error err;
    struct llm_settings settings = {.vendor = "openai", .url = "http://me:word@127.0.0.1:1/v1/"};
    setenv("OPENAI_API_KEY", "sk-0123456789\r\n", 1);
    const struct llm_client *client = llm_client_new(&err, arena, &settings, NULL);
    REQUIRE(client);
    EXPECT(!getenv("OPENAI_API_KEY"));
    EXPECT_TEXT(llm_client_redact(arena, client, "bad sk-0123456789."), "bad [secret].");
    EXPECT_TEXT(llm_client_identity(client),
                "http://[secret]127.0.0.1:1/v1/chat/completions gpt-6-sol");
    settings.url = "file:///etc";
    EXPECT(!llm_client_new(&err, arena, &settings, NULL));
}

static void an_address_chooses_its_protocol(struct arena *arena)
{
    static const struct {
        const struct vendor *vendor;
        const char *given, *sent_to;
    } cases[] = {
        {&vendor_openai, "https://api.openai.com/v1", "https://api.openai.com/v1/responses"},
        {&vendor_openai, "https://eu.api.openai.com/v1/", "https://eu.api.openai.com/v1/responses"},
        {&vendor_openai, "http://h/a.openai.com", "http://h/a.openai.com/chat/completions"},
        {&vendor_openai, "http://h/v1/?a=b/", "http://h/v1/chat/completions?a=b/"},
        {&vendor_openai, "http://h/v1/responses?a=b", "http://h/v1/responses?a=b"},
        {&vendor_openai, "http://responses", "http://responses/chat/completions"},
        {&vendor_openai, "http:///", "http:///chat/completions"},
        {&vendor_anthropic, "http://h?a=b", "http://h/v1/messages?a=b"},
        {&vendor_azure, "https://h/", "https://h/openai/v1/responses"},
        {&vendor_azure, "https://h/openai/v1/", "https://h/openai/v1/responses"},
        {&vendor_azure, "https://h/openai/responses?v=1", "https://h/openai/responses?v=1"},
        {&vendor_azure, "https://h/openai/deployments/d?v=1",
         "https://h/openai/deployments/d/chat/completions?v=1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct llm_client client = {.route = vendor_route(arena, cases[i].vendor, cases[i].given)};
        EXPECT_TEXT(llm_client_url(arena, &client), cases[i].sent_to);
    }
}

static const char *edited(struct arena *arena, const char *source, const char *edits)
{
    struct error err;
    patches list;
    if (edits_locate(&list, &err, arena, source, parse(arena, edits)) < 0)
        return arena_strdup(arena, err.message);
    return patches_apply(arena, source, (struct span){0, strlen(source)}, &list);
}

static void edits_are_exact(struct arena *arena)
{
    EXPECT_TEXT(edited(arena, "a b\r\nc d\r\n", "[{'old':'b\\nc','new':'x\\ny\\nc'}]"),
                "a x\r\ny\r\nc d\r\n");
    EXPECT_TEXT(edited(arena, "a\r\nb\r\n", "[{'old':'\\nb','new':'\\nc'}]"), "a\r\nc\r\n");
    EXPECT_TEXT(edited(arena, "a b c", "[{'old':'c','new':'z'},{'old':'a ','new':''}]"), "b z");
    EXPECT_TEXT(edited(arena, "a b", "[{'old':'a b','new':'a c'},{'old':'b','new':'c'}]"), "a c");
    const char *as_compiled = "[{'old':'select a from t','new':'select b from t'}]";
    EXPECT_TEXT(edited(arena, "select a from {{ x }}", as_compiled), "select b from {{ x }}");
    EXPECT_TEXT(edited(arena, "select a, a from {{ x }}", as_compiled),
                "the text \"a\" occurs more than once in the model's source");
    EXPECT_TEXT(edited(arena, "select ab from {{ x }}", as_compiled),
                "the text \"select a from t\" is not in the model's source");
    EXPECT_TEXT(edited(arena, "a", "[{'old':'b c','new':'b x c'}]"),
                "the text \"b c\" is not in the model's source");
    EXPECT_TEXT(edited(arena, "a a", "[{'old':'a','new':'b'}]"),
                "the text \"a\" occurs more than once in the model's source");
    EXPECT_TEXT(edited(arena, "a", "[{'old':'b','new':''}]"),
                "the text \"b\" is not in the model's source");
    EXPECT_TEXT(edited(arena, "abc", "[{'old':'ab','new':''},{'old':'bc','new':''}]"),
                "two of the edits overlap");
}

static void any_whole_rewrite_gives_its_new_text(struct arena *arena)
{
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        char texts[2][9] = {"x"};
        for (size_t side = 0; side < 2; side++)
            for (int i = !side, length = rand_r(&seed) % 9; i < length; i++)
                texts[side][i] = "xa \t"[rand_r(&seed) % 4];
        cJSON *edits = json_array(arena), *edit = json_put_object(edits, NULL);
        json_put_text(edit, "old", texts[0]);
        json_put_text(edit, "new", texts[1]);
        EXPECT_TEXT(edited(arena, texts[0], json_print(arena, edits)), texts[1]);
    }
}

static void only_references_may_be_added(struct arena *arena)
{
    static const struct {
        const char *before, *after;
        bool passes;
    } cases[] = {
        {"a", "{{ ref('b') }} {{source(\"s\", 'c')}} {{- ref('p', 'b', v=2) -}}", true},
        {"{{ cents('a') }}, b {# why #}", "b, sum({{ cents('a') }}) {# why #}", true},
        {"{% if x %}a{% endif %}", "{% if x %}b{% endif %} c", true},
        {"{% if x %}a{% endif %}", "{% if x %}{{ this }}{% endif %}", true},
        {"{% if x %}a{% endif %}", "{% if x %}{{ this.x() }}{% endif %}", false},
        {"a", "{{ env_var('SECRET') }}", false},
        {"a", "'{{ env_var(\"SECRET\") }}' -- {{ 1 }}", false},
        {"a", "{{ ref(run_query('drop table t')) }}", false},
        {"a", "{{ ref('b') ~ run_query('x') }}", false},
        {"a", "{{ ref('b').__class__ }}", false},
        {"a", "{{ ref(name) }}", false},
        {"a", "{{ ref('b')", false},
        {"a", "{% do run_query('x') %}", false},
        {"a", "{% raw %}a{% endraw %}", false},
        {"{{ m() }}", "{{ m() }} {{ m() }}", false},
        {"{# {{ m() }} #}", "{{ m() }}", false},
        {"{% raw %}{{ m() }}{% endraw %}", "{{ m() }}", false},
        {"{% if false %}{{ m() }}{% endif %}", "{% if false %}{% endif %}{{ m() }}", false},
        {"{% set q %}select 1{% endset %}", "{% set q %}drop table t{% endset %}", false},
        {"{% call statement() %}a{% endcall %}", "{% call statement() %}b{% endcall %}", false},
        {"{{ config(materialized='incremental') }} a", " a", false},
        {"{{ config(alias='a') }}", "{{ config(alias='other_model') }}", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error err;
        struct subject subject = {.source = cases[i].before};
        struct draft draft = {.arena = arena, .subject = &subject, .source = cases[i].after};
        EXPECT_TEXT((guard_jinja(&err, &draft) == 0) == cases[i].passes ? "" : cases[i].after, "");
    }
}

int main(void)
{
    RUN(schema_names_the_wrong_place);
    RUN(every_reply_schema_loads);
    RUN(retries_wait_as_asked);
    RUN(only_passing_failures_are_retried);
    RUN(ledgers_of_one_file_share_budget_and_pace);
    RUN(keys_leave_the_environment);
    RUN(an_address_chooses_its_protocol);
    RUN(edits_are_exact);
    RUN(any_whole_rewrite_gives_its_new_text);
    RUN(only_references_may_be_added);
    return unit_finish();
}
