/* A template's text, tags and statements. */
#include "lib/dbt/jinja.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/dbt/jinja_value.h"

struct branch {
    bool active, settled; /* `settled`: no later branch of this `if` may run */
};

struct rendering {
    struct jinja_parser parser;
    VEC(struct branch) branches;
    VEC(struct jinja_value) output;
};

static bool is_active(const struct rendering *rendering)
{
    size_t count = rendering->branches.count;
    return !count || rendering->branches.items[count - 1].active;
}

static void emit(struct rendering *rendering, struct jinja_value value)
{
    if (is_active(rendering))
        vec_push(rendering->parser.arena, &rendering->output, value);
}

static void emit_text(struct rendering *rendering, const char *end)
{
    struct jinja_parser *parser = &rendering->parser;
    size_t length = (size_t)(end - parser->at);
    while (*end && end[2] == '-' && length && isspace((unsigned char)parser->at[length - 1]))
        length--;
    if (length)
        emit(rendering,
             jinja_string(parser->arena, arena_strndup(parser->arena, parser->at, length)));
    parser->at = end;
}

static void close_tag(struct jinja_parser *parser, const char *closing)
{
    bool strips = jinja_accept(parser, "-");
    jinja_expect(parser, closing);
    if (strips)
        parser->at += strspn(parser->at, " \t\r\n");
}

static void choose_branch(struct rendering *rendering, struct jinja_value condition)
{
    if (!rendering->branches.count) {
        jinja_break(&rendering->parser, "`if` is missing");
        return;
    }
    struct branch *branch = &rendering->branches.items[rendering->branches.count - 1];
    bool failed = !condition.json && !condition.undefined;
    branch->active = !branch->settled && (failed || jinja_truth(condition));
    branch->settled |= branch->active;
    if (failed)
        emit(rendering, condition);
}

static void run_set(struct rendering *rendering)
{
    struct jinja_parser *parser = &rendering->parser;
    const char *name = jinja_name(parser);
    struct jinja_value *value = NEW(parser->arena, struct jinja_value);
    jinja_expect(parser, "=");
    *value = jinja_expression(parser);
    if (is_active(rendering))
        map_put(parser->arena, &parser->names, name, value);
}

/* Leaves the parser after the word `endraw`. */
static void run_raw(struct rendering *rendering)
{
    struct jinja_parser *parser = &rendering->parser;
    close_tag(parser, "%}");
    for (const char *tag = parser->at; (tag = strstr(tag, "{%")); tag += 2) {
        const char *word = tag + 2 + strspn(tag + 2, "- \t\r\n");
        if (text_starts_with(word, "endraw")) {
            emit_text(rendering, tag);
            parser->at = word + strlen("endraw");
            return;
        }
    }
    jinja_break(parser, "`endraw` is missing");
}

static void run_statement(struct rendering *rendering)
{
    struct jinja_parser *parser = &rendering->parser;
    if (jinja_accept(parser, "if")) {
        vec_push(parser->arena, &rendering->branches,
                 (struct branch){.settled = !is_active(rendering)});
        choose_branch(rendering, jinja_expression(parser));
    } else if (jinja_accept(parser, "elif")) {
        choose_branch(rendering, jinja_expression(parser));
    } else if (jinja_accept(parser, "else")) {
        choose_branch(rendering, jinja_bool(parser->arena, true));
    } else if (rendering->branches.count && jinja_accept(parser, "endif")) {
        rendering->branches.count--;
    } else if (jinja_accept(parser, "set")) {
        run_set(rendering);
    } else if (jinja_accept(parser, "raw")) {
        run_raw(rendering);
    } else {
        jinja_break(parser, "only `if`, `set` and `raw` statements are supported");
    }
    close_tag(parser, "%}");
}

static void skip_comment(struct jinja_parser *parser)
{
    const char *end = strstr(parser->at, "#}");
    if (end)
        parser->at = end - (end > parser->at && end[-1] == '-');
    else
        parser->at = "";
    close_tag(parser, "#}");
}

static const char *next_tag(const char *text)
{
    while (*text && !(text[0] == '{' && text[1] && strchr("{%#", text[1])))
        text++;
    return text;
}

static void run_template(struct rendering *rendering)
{
    struct jinja_parser *parser = &rendering->parser;
    for (emit_text(rendering, next_tag(parser->at)); *parser->at;
         emit_text(rendering, next_tag(parser->at))) {
        char kind = parser->at[1];
        parser->at += 2 + (parser->at[2] == '-' || parser->at[2] == '+');
        if (kind == '%') {
            run_statement(rendering);
        } else if (kind == '#') {
            skip_comment(parser);
        } else {
            emit(rendering, jinja_expression(parser));
            close_tag(parser, "}}");
        }
    }
    if (rendering->branches.count)
        jinja_break(parser, "`endif` is missing");
}

static struct jinja_value gather(struct arena *arena, const struct rendering *rendering)
{
    if (rendering->parser.broken)
        return jinja_fault(arena, "cannot read its Jinja: %s", rendering->parser.broken);
    if (rendering->output.count == 1)
        return jinja_apply_cast(arena, rendering->output.items[0]);
    struct buf text = buf_new(arena);
    vec_each (piece, &rendering->output) {
        if (!piece.json)
            return piece;
        if (text.length <= JINJA_TEXT_LIMIT)
            buf_add(&text, jinja_text(arena, piece.json));
    }
    return jinja_string(arena, text.text);
}

const cJSON *jinja_render(struct error *err, struct arena *arena, const struct jinja_scope *scope,
                          const char *template)
{
    /* Jinja drops one last newline, such as a YAML block leaves. */
    size_t length = strlen(template) - text_ends_with(template, "\n");
    struct rendering rendering = {
        .parser = {.arena = arena, .scope = scope, .at = arena_strndup(arena, template, length)}};
    run_template(&rendering);
    struct jinja_value value = gather(arena, &rendering);
    if (!value.json) {
        error_format(err, "%s", value.fault);
        error_format_hint(err, "%s",
                          value.hint ? value.hint
                                     : "Correct it, or work the value out in your shell and read "
                                       "it with env_var().");
    }
    return value.json;
}
