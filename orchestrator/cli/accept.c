#include "orchestrator/cli/accept.h"

#include <stdlib.h>

#include <fnmatch.h>
#include <string.h>

#include "agents/findings/check.h"
#include "agents/llm/judge/judge.h"
#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/cli/option_table.h"

/* The prefix keeps an id from being a check's name, or a number to YAML. */
#define ID_PREFIX "f-"
enum { ID_DIGITS = 8 };
static const char id_alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

const char *finding_id_of(struct arena *arena, const char *identity)
{
    char digits[ID_DIGITS + 1] = "";
    uint64_t bits = digest_64(identity, strlen(identity));
    for (size_t i = 0; i < ID_DIGITS; i++, bits >>= 5)
        digits[i] = id_alphabet[bits & 31];
    return arena_printf(arena, ID_PREFIX "%s", digits);
}

bool is_finding_id(const char *text)
{
    if (!text_starts_with(text, ID_PREFIX))
        return false;
    const char *digits = text + strlen(ID_PREFIX);
    return strspn(digits, id_alphabet) == ID_DIGITS &&
           TEXT_IS_ANY(digits + ID_DIGITS, "", ":1", ":2", ":3");
}

static strings known_checks(struct arena *arena)
{
    strings ids = {0};
    for (const struct check *const *check = verifier_checks; *check; check++)
        vec_push(arena, &ids, (*check)->id);
    for (const struct check *const *check = value_verifier_checks; *check; check++)
        vec_push(arena, &ids, (*check)->id);
    vec_push(arena, &ids, CHECK_JUDGEMENT);
    return ids;
}

static int check_value(struct error *err, struct arena *arena, const char *value)
{
    if (text_equal(value, "all") || is_finding_id(value))
        return 0;
    if (text_starts_with(value, ID_PREFIX)) {
        error_format(err, "\"%s\" is not a finding's id", value);
        return error_hint(err, "Copy the whole id from the report; it looks like f-3k9xq2mb.");
    }
    strings known = known_checks(arena);
    const char *family = arena_printf(arena, "%s.*", value), *nearest = NULL;
    vec_each (check, &known) {
        if (fnmatch(value, check, 0) == 0)
            return 0;
        if (fnmatch(family, check, 0) == 0)
            nearest = family;
    }
    vec_push(arena, &known, "all");
    error_format(err, "\"%s\" names no finding, and no check that suggests repairs", value);
    if (nearest || (nearest = suggest_nearest(value, &known)))
        return error_hint(err, "Did you mean %s?", nearest);
    return error_hint(err, "Give a finding's id from the report, or any of %s.",
                      strings_join(arena, &known, ", "));
}

int accept_parse(strings *accepted, struct error *err, struct arena *arena, const char *text)
{
    strings values = text_split(arena, text_lower(arena, text), ", \t\r\n");
    if (!values.count)
        return error_set(err, "the value is empty");
    vec_each (value, &values) {
        if (check_value(err, arena, value) < 0)
            return -1;
        strings_add_once(arena, accepted, value);
    }
    return 0;
}

bool accept_covers(const strings *accepted, const char *check, const char *finding_id, size_t rank)
{
    bool is_covered = false, has_choice = false;
    vec_each (value, accepted) {
        const char *choice = text_starts_with(value, finding_id) ? value + strlen(finding_id) : "";
        if (*choice && strtoul(choice + 1, NULL, 10) == rank)
            return true;
        has_choice |= *choice != '\0';
        is_covered |= text_equal(value, "all") || text_equal(value, finding_id) ||
                      fnmatch(value, check, 0) == 0;
    }
    return is_covered && !has_choice;
}

static void add_word(struct buf *command, const char *word)
{
    bool is_plain = true;
    for (const char *c = word; *c; c++)
        is_plain &= text_is_word_byte(*c) || strchr("-+./:,@", *c);
    buf_add(command, is_plain ? "" : "'");
    for (const char *c = word; *c; c++) {
        if (*c == '\'')
            buf_add(command, "'\\'");
        buf_add_char(command, *c);
    }
    buf_add(command, is_plain ? "" : "'");
}

const char *accept_command(struct arena *arena, const struct options *options, const char *dir,
                           bool is_public)
{
    /* Those that decide what is found, and where the repair is built. */
    option_set kept = OPTION(SELECT) | OPTION(EXCLUDE) | OPTION(BASE) | OPTION(TASK) |
                      OPTION(DOMAIN) | OPTION(SPEC) | OPTION(FULL_REFRESH) | OPTION(TARGET) |
                      OPTION(PROFILES_DIR) | OPTION(PROFILE) | OPTION(VARS) | OPTION(TARGET_PATH) |
                      OPTION(DBT_COMMAND) | OPTION(NO_SANDBOX) | OPTION(SELECTOR) | OPTIONS_STATE;
    const cJSON *values = options_to_json(arena, options);
    struct buf command = buf_new(arena);
    buf_printf(&command, "dbt-workflow step8 %s", *dir == '-' ? "./" : "");
    add_word(&command, dir);
    option_each (option, kept & options->given) {
        if (json_true(values, option->name))
            buf_printf(&command, " --%s", option->name);
        else if (option->kind == VALUE_SWITCH && (option->sources & FROM_DBT))
            buf_printf(&command, " --no-%s", option->name);
        strings words = json_strings(arena, json_get(values, option->name));
        vec_each (word, &words) {
            buf_printf(&command, " --%s%c", option->name, *word == '-' ? '=' : ' ');
            if (is_public && TEXT_IS_ANY(option->name, "vars", "task"))
                buf_printf(&command, "\"${%s:?as in that run}\"", text_upper(arena, option->name));
            else
                add_word(&command, word);
        }
    }
    buf_add(&command, " --accept");
    return command.text;
}
