#include "lib/dbt/secrets.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"
#include "lib/dbt/dotenv.h"

#define PLACEHOLDER_START "{{ env_var('"
#define BLANKS " \t\r\n"
enum { SHORT = 4, FOLDER_DEPTH = 24 };

/* Where a value is taken to be the variable's, and not a word or a count of the report's own. */
enum reach { NOWHERE, AS_A_LITERAL, AS_AN_OPERAND, ANYWHERE };

struct secret {
    const char *name, *value;
    size_t length;
    enum reach reach;
    bool is_weighed; /* against the project's own text, which is done when it is first met */
};

struct secrets {
    struct arena *arena;
    struct map dotenv, seen;
    bool reads_any; /* by a name that Jinja computes */
    VEC(struct secret) list;
    struct buf own_text, names;
};

static enum reach reach_of(const char *name, const char *value)
{
    size_t length = strlen(value), letters = 0;
    while (isalpha((unsigned char)value[letters]))
        letters++;
    bool is_number = !value[strspn(value, "-.0123456789")];
    if (TEXT_IS_ANY(value, "true", "false", "yes", "no", "on", "off", "null", "none"))
        return NOWHERE;
    if (length < SHORT)
        return letters ? AS_A_LITERAL : NOWHERE;
    bool is_common = length < (letters == length ? 13U : is_number ? 7U : 6U);
    return is_common && !text_starts_with(name, "DBT_ENV_SECRET") ? AS_AN_OPERAND : ANYWHERE;
}

static void add_form(struct secrets *secrets, const char *name, const char *value)
{
    struct arena *arena = secrets->arena;
    value = text_trim(arena, value);
    const char *key = arena_printf(arena, "=%s", value);
    if (map_add_once(arena, &secrets->seen, key))
        vec_push(arena, &secrets->list,
                 (struct secret){name, value, strlen(value), reach_of(name, value), false});
}

/* Also as a message, a literal and an excerpt of one line spell it. */
static void add_value(struct secrets *secrets, const char *name, const char *value)
{
    struct arena *arena = secrets->arena;
    struct buf doubled = buf_new(arena);
    for (const char *at = value; *at; at++)
        buf_add_bytes(&doubled, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
    add_form(secrets, name, value);
    add_form(secrets, name, doubled.text);
    add_form(secrets, name, text_one_line(arena, value));
    strings lines = text_split(arena, value, "\r\n");
    vec_each (line, &lines)
        add_form(secrets, name, line);
}

static void add_variable(struct secrets *secrets, const char *name)
{
    const char *value = getenv(name) ? getenv(name) : map_get(&secrets->dotenv, name);
    if (value && map_add_once(secrets->arena, &secrets->seen, name))
        add_value(secrets, name, value);
}

const char *env_var_named_at(struct arena *arena, const char *at)
{
    at += strspn(at, BLANKS);
    if (*at != '(')
        return NULL;
    at += 1 + strspn(at + 1, BLANKS "\\");
    size_t quotes = strspn(at, "'\""), length = strcspn(at + quotes, "'\"\\");
    const char *after = at + quotes + length;
    after += strspn(after, "'\"\\" BLANKS);
    return quotes && (*after == ',' || *after == ')') ? arena_strndup(arena, at + quotes, length)
                                                      : NULL;
}

void secrets_add_read_by(struct secrets *secrets, const char *text)
{
    bool had_all = secrets->reads_any;
    for (const char *at = text; at && (at = strstr(at, "env_var"));) {
        bool is_word = at == text || !text_is_word_byte(at[-1]);
        at += strlen("env_var");
        const char *name = env_var_named_at(secrets->arena, at);
        if (name)
            add_variable(secrets, name);
        else
            secrets->reads_any |= is_word && at[strspn(at, BLANKS)] == '(';
    }
    if (!secrets->reads_any || had_all)
        return;
    strings names = map_keys(secrets->arena, &secrets->dotenv);
    vec_each (name, &names)
        add_variable(secrets, name);
    for (char **entry = environ; *entry; entry++)
        add_variable(secrets, arena_strndup(secrets->arena, *entry, strcspn(*entry, "=")));
}

static void add_path(struct secrets *secrets, const char *place, int depth, bool is_own)
{
    struct arena *arena = arena_new();
    if (dbt_file_is_source(path_name(place))) {
        const char *text = file_read(NULL, &(struct error){0}, arena, place, FILE_LIMIT_SOURCE);
        secrets_add_read_by(secrets, text);
        if (text && is_own && !text_starts_with(path_name(place), "profiles."))
            buf_printf(&secrets->own_text, "%s\n", text);
    } else if (depth && !text_equal(path_name(place), "target")) { /* compiled SQL is no source */
        strings names = folder_list(arena, place);
        vec_each (name, &names)
            if (name[0] != '.')
                add_path(secrets, path_join(arena, place, name), depth - 1, is_own);
    }
    arena_free(arena);
}

static void add_package(struct secrets *secrets, const struct dbt_project *package, bool is_own)
{
    static const char *const files[] = {"dbt_project.yml", "vars.yml", "packages.yml",
                                        "dependencies.yml", "selectors.yml"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        add_path(secrets, path_join(secrets->arena, package->dir, files[i]), 0, is_own);
    vec_each (folder, &package->source_paths)
        add_path(secrets, path_join(secrets->arena, package->dir, folder), FOLDER_DEPTH, is_own);
}

static void add_name(struct secrets *secrets, const char *name)
{
    const char *key = name ? arena_printf(secrets->arena, "\n%s", name) : NULL;
    if (key && map_add_once(secrets->arena, &secrets->seen, key))
        buf_add(&secrets->names, key);
}

struct secrets *secrets_find(struct arena *arena, const struct dbt_project *project,
                             const struct dbt_profile *profile)
{
    struct error ignored; /* dbt reports a file that it cannot read */
    struct secrets *secrets = NEW(arena, struct secrets);
    *secrets = (struct secrets){.arena = arena,
                                .dotenv = dotenv_read(arena, project->dir, NULL),
                                .own_text = buf_new(arena),
                                .names = buf_new(arena)};
    add_package(secrets, project, true);
    strings installed = folder_list(arena, project->packages_path);
    vec_each (name, &installed) {
        const struct dbt_project *package = dbt_project_read(
            &ignored, arena, path_join(arena, project->packages_path, name), &project->flags);
        if (package)
            add_package(secrets, package, false);
    }
    secrets_add_read_by(secrets, project->flags.vars);
    add_name(secrets, project->dir);
    if (!profile || !profile->file)
        return secrets;
    add_path(secrets, profile->file, 0, false);
    add_name(secrets, profile->target);
    add_name(secrets, json_text(profile->output, "schema"));
    return secrets;
}

/* What stands in the compiled SQL between the texts that stand around the tag. */
static void add_printed(struct secrets *secrets, const struct dbt_node *node, const char *call)
{
    enum { CONTEXT = 24 };
    struct arena *arena = secrets->arena;
    const char *raw = node->raw_code, *name = env_var_named_at(arena, call + strlen("env_var"));
    const char *open = call, *close = strstr(call, "}}");
    while (open > raw && *open != '{')
        open--;
    if (!name || !close || open == raw || *--open != '{')
        return;
    const char *start = open;
    while (start > raw && start[-1] != '}' && open - start < CONTEXT)
        start--;
    const char *before = arena_strndup(arena, start, (size_t)(open - start));
    size_t reach = strcspn(close + 2, "{");
    const char *after = arena_strndup(arena, close + 2, reach < CONTEXT ? reach : CONTEXT);
    for (const char *at = node->compiled_code, *end; *before && (at = strstr(at, before));) {
        at += strlen(before);
        if (!(end = *after ? strstr(at, after) : at + strlen(at)))
            return;
        /* With a quote, it began at another place with the same text before it. */
        if (strcspn(at, "'\n") >= (size_t)(end - at))
            add_value(secrets, name, arena_strndup(arena, at, (size_t)(end - at)));
    }
}

void secrets_add_manifest(struct secrets *secrets, const struct manifest *manifest)
{
    vec_each (node, &manifest->nodes) {
        for (const char *at = node->compiled_code ? node->raw_code : NULL;
             at && (at = strstr(at, "env_var")); at++)
            add_printed(secrets, node, at);
        if (!secrets->list.count || !dbt_node_has_relation(node))
            continue;
        add_name(secrets, node->database);
        add_name(secrets, node->schema);
        add_name(secrets, node->alias);
    }
}

bool secrets_exist(const struct secrets *secrets)
{
    return secrets->list.count;
}

/* The next place from `at` on, in any case, since SQL and Jinja filters change that. */
static const char *find_whole(const struct secret *secret, const char *text, const char *at)
{
    for (; secret->reach != NOWHERE && (at = strcasestr(at, secret->value)); at++) {
        const char *before = at > text ? at - 1 : " ", *after = at + secret->length;
        bool is_word = !isalnum((unsigned char)*before) && !isalnum((unsigned char)*after);
        bool is_quoted = *before == '\'' || *after == '\'' || (*before == '"' && *after == '"');
        const char *sign = before - (at - text > 1 && *before == ' ');
        if (secret->reach == ANYWHERE || (*before == '\'' && *after == '\'') ||
            (secret->reach == AS_AN_OPERAND && is_word && (is_quoted || strchr("=<>+*|", *sign))))
            return at;
    }
    return NULL;
}

/* A name, or a value that the project spells out, is known to whoever reads the project. */
static bool is_secret(const struct secrets *secrets, struct secret *secret)
{
    const char *own = secrets->own_text.text;
    if (!secret->is_weighed && !text_starts_with(secret->name, "DBT_ENV_SECRET") &&
        (secret->reach == ANYWHERE
             ? strcasestr(secrets->names.text, secret->value) || strcasestr(own, secret->value)
             : text_mentions(secrets->names.text, secret->value) ||
                   text_mentions(own, secret->value)))
        secret->reach = NOWHERE;
    secret->is_weighed = true;
    return secret->reach != NOWHERE;
}

static void hide(struct secrets *secrets, struct secret **owners, size_t start, size_t length,
                 struct secret *secret)
{
    for (size_t i = start; i < start + length && is_secret(secrets, secret); i++)
        if (!owners[i] || owners[i]->length < secret->length)
            owners[i] = secret;
}

/* We and the warehouses shorten long texts, and may cut a value in two. */
static void hide_cut(struct secrets *secrets, struct secret **owners, const char *text,
                     const char *ellipsis, struct secret *secret)
{
    for (const char *at = text; (at = strstr(at, ellipsis)); at++) {
        size_t cut = (size_t)(at - text), start = cut + strlen(ellipsis);
        for (size_t part = SHORT; secret->reach == ANYWHERE && part < secret->length; part++) {
            if (part <= cut && strncasecmp(at - part, secret->value, part) == 0)
                hide(secrets, owners, cut - part, part, secret);
            if (strncasecmp(text + start, secret->value + secret->length - part, part) == 0)
                hide(secrets, owners, start, part, secret);
        }
    }
}

const char *secrets_conceal(struct secrets *secrets, struct arena *arena, const char *text,
                            bool is_cell)
{
    size_t length = strlen(text);
    struct secret **owners = NEW_ARRAY(arena, struct secret *, length + 1);
    for (size_t i = 0; i < secrets->list.count; i++) {
        struct secret *secret = &secrets->list.items[i];
        for (const char *at = text; (at = find_whole(secret, text, at)); at++)
            hide(secrets, owners, (size_t)(at - text), secret->length, secret);
        if (is_cell && secret->reach == AS_AN_OPERAND && text_equal_nocase(text, secret->value))
            hide(secrets, owners, 0, length, secret);
        hide_cut(secrets, owners, text, "…", secret);
        hide_cut(secrets, owners, text, "...", secret);
    }
    size_t at = 0;
    while (at < length && !owners[at])
        at++;
    if (at == length)
        return text;
    struct buf out = buf_new(arena);
    for (at = 0; at < length; at++) {
        if (!owners[at])
            buf_add_char(&out, text[at]);
        else if (!at || owners[at - 1] != owners[at])
            buf_printf(&out, PLACEHOLDER_START "%s') }}", owners[at]->name);
    }
    return out.text;
}

bool secrets_were_in(const char *text)
{
    return text && strstr(text, PLACEHOLDER_START);
}
