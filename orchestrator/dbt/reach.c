#include "orchestrator/dbt/reach.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/template/template.h"

#define SPACE " \t\r\n"

enum {
    LOOKS = REACH_VARIES | REACH_CONNECTS,
    ANYTHING = LOOKS | REACH_RUNS_SQL,
};

/* Every macro that a call of one name may reach: any package's, and default__name and its like. */
struct callee {
    strings texts;
    bool is_custom, is_scanned;
    unsigned traits; /* of its own words */
    VEC(struct callee *) calls;
    unsigned visit;
};

struct reach {
    struct arena *arena;
    struct map callees, packages; /* by name */
    unsigned visit;
};

static void add_call(struct reach *reach, struct callee *caller, const char *name)
{
    struct callee *callee = map_get(&reach->callees, name);
    if (callee)
        vec_push(reach->arena, &caller->calls, callee);
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (text_is_word_byte(at[length]) || (unsigned char)at[length] > 127)
        length++;
    return length;
}

/* The name in `('name'` or `(macro_name='name'`; NULL if it is computed. */
static const char *dispatched_name(struct arena *arena, const char *at)
{
    at += strspn(at, SPACE);
    if (*at != '(')
        return NULL;
    at += 1 + strspn(at + 1, SPACE);
    if (text_starts_with(at, "macro_name"))
        at += word_length(at) + strspn(at + word_length(at), SPACE "=");
    if (*at != '\'' && *at != '"')
        return NULL;
    size_t length = word_length(at + 1);
    if (at[1 + length] != *at)
        return NULL;
    const char *next = at + 2 + length + strspn(at + 2 + length, SPACE);
    return *next == ',' || *next == ')' ? arena_strndup(arena, at + 1, length) : NULL;
}

/* Any method that is not named here counts as running SQL. */
static unsigned use_adapter(struct reach *reach, struct callee *caller, const char *rest)
{
    if (*rest != '.')
        return ANYTHING;
    const char *method = arena_strndup(reach->arena, rest + 1, word_length(rest + 1));
    if (TEXT_IS_ANY(method, "quote", "quote_as_configured", "type", "Relation", "Column"))
        return 0;
    if (text_equal(method, "dispatch")) {
        const char *name = dispatched_name(reach->arena, rest + 1 + strlen(method));
        if (name)
            add_call(reach, caller, name);
        return name ? 0 : ANYTHING;
    }
    if (!TEXT_IS_ANY(method, "get_relation", "get_columns_in_relation", "get_missing_columns",
                     "check_schema_exists", "already_exists"))
        return ANYTHING;
    /* They run these macros, which a project may replace. */
    static const char *const queries[] = {"list_relations_without_caching",
                                          "get_columns_in_relation", "check_schema_exists"};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (reach_is_custom(reach, queries[i]))
            return ANYTHING;
    return LOOKS;
}

static unsigned use_word(struct reach *reach, struct callee *caller, const char *word,
                         const char *rest, bool is_member)
{
    if (text_equal(word, "adapter"))
        return use_adapter(reach, caller, rest);
    if (is_member && text_equal(word, "render"))
        return 0; /* a relation's */
    if (TEXT_IS_ANY(word, "run_query", "statement", "render", "context", "submit_python_job"))
        return ANYTHING;
    /* A package's macro can be picked by a computed name. */
    if (!is_member && map_get(&reach->packages, word) && *rest != '=' &&
        (*rest != '.' || text_starts_with(rest, ".get(") || text_starts_with(rest, ".items(") ||
         text_starts_with(rest, ".values(")))
        return ANYTHING;
    if (TEXT_IS_ANY(word, "graph", "selected_resources"))
        return REACH_VARIES | REACH_SURVEYS;
    if (TEXT_IS_ANY(word, "load_result", "run_started_at", "invocation_id", "now", "today",
                    "utcnow"))
        return REACH_VARIES;
    if (TEXT_IS_ANY(word, "should_full_refresh", "FULL_REFRESH"))
        return REACH_INCREMENTAL | (reach_is_custom(reach, word) ? ANYTHING : 0);
    if (text_equal(word, "is_incremental") && !reach_is_custom(reach, word)) /* both are compiled */
        return REACH_INCREMENTAL | (use_adapter(reach, caller, ".get_relation") & ~REACH_VARIES);
    add_call(reach, caller, word);
    return text_equal(word, "is_incremental") ? REACH_INCREMENTAL : 0;
}

static void scan_code(struct reach *reach, struct callee *caller, const char *code)
{
    for (const char *at = code; *at;) {
        size_t length = word_length(at);
        if (!length) {
            at = *at == '\'' || *at == '"' ? template_after_string(at) : at + 1;
            continue;
        }
        const char *word = arena_strndup(reach->arena, at, length), *rest = at + length;
        bool is_member = at > code && at[-1] == '.';
        at = rest;
        if (text_equal(word, "adapter") && *rest == '.')
            at += 1 + word_length(rest + 1); /* the method is no macro */
        caller->traits |= use_word(reach, caller, word, rest + strspn(rest, SPACE), is_member);
    }
}

static void scan(struct reach *reach, struct callee *caller)
{
    caller->is_scanned = true;
    vec_each (text, &caller->texts) {
        strings codes = template_codes(reach->arena, text);
        vec_each (code, &codes)
            scan_code(reach, caller, code);
    }
}

static unsigned traits_from(struct reach *reach, struct callee *caller)
{
    if (caller->visit == reach->visit)
        return 0;
    caller->visit = reach->visit;
    if (!caller->is_scanned)
        scan(reach, caller);
    unsigned traits = caller->traits;
    vec_each (callee, &caller->calls)
        traits |= traits_from(reach, callee);
    return traits;
}

/* dbt renders the strings in a var or in a test's arguments, and there a bare call too. */
static void add_strings(struct reach *reach, struct callee *callee, const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    const char *trimmed = text ? text_trim(reach->arena, text) : "";
    const char *first = arena_strndup(reach->arena, trimmed, word_length(trimmed));
    if (TEXT_IS_ANY(first, "ref", "source", "var", "env_var", "doc"))
        text = arena_printf(reach->arena, "{{ %s }}", text);
    if (text)
        vec_push(reach->arena, &callee->texts, text);
    json_each (item, value)
        add_strings(reach, callee, item);
}

static void add_macro(struct reach *reach, const char *name, const cJSON *macro, bool is_custom)
{
    struct callee *callee = MAP_ENTRY(reach->arena, &reach->callees, name, struct callee);
    vec_push(reach->arena, &callee->texts, json_text_or(macro, "macro_sql", ""));
    callee->is_custom |= is_custom;
}

struct reach *reach_new(struct arena *arena, const cJSON *macros, const struct inputs *inputs)
{
    struct reach *reach = NEW(arena, struct reach);
    reach->arena = arena;
    json_each (macro, macros) {
        const char *name = json_text_or(macro, "name", "");
        const char *package = json_text_or(macro, "package_name", "");
        bool is_custom = map_get(&inputs->folders, package) != NULL;
        map_put(arena, &reach->packages, package, package);
        add_macro(reach, name, macro, is_custom);
        for (const char *variant = name; (variant = strstr(variant, "__")); variant++)
            add_macro(reach, variant + 2, macro, is_custom);
    }
    vec_each (vars, &inputs->vars)
        add_strings(reach, MAP_ENTRY(arena, &reach->callees, "var", struct callee), vars);
    return reach;
}

unsigned reach_of_node(struct reach *reach, const cJSON *node)
{
    struct callee own = {0};
    bool is_python = json_is(node, "language", "python"); /* only what dbt appends is rendered */
    vec_push(reach->arena, &own.texts,
             is_python ? "{{ py_script_postfix(model) }}" : json_text_or(node, "raw_code", ""));
    add_strings(reach, &own, json_get(json_get(node, "test_metadata"), "kwargs"));
    reach->visit++;
    return traits_from(reach, &own);
}

bool reach_is_custom(const struct reach *reach, const char *macro)
{
    const struct callee *callee = map_get(&reach->callees, macro);
    return callee && callee->is_custom;
}
