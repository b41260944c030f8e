/* Cuts the spec into lines, and finds its fences, comments and headings. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"
#include "spec/document.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define VERSION_MARK "<!-- dbt-workflow spec version"

static void split_lines(struct spec *spec, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        struct line *line =
            document_insert(spec, spec->last, arena_strndup(spec->arena, text, length));
        text += length;
        line->ending = "";
        if (*text == '\r')
            line->ending = text[1] == '\n' ? "\r\n" : "\r";
        else if (*text)
            line->ending = "\n";
        text += strlen(line->ending);
        if (line == spec->start.next && *line->ending)
            spec->ending = line->ending;
    }
}

static size_t run_length(const char *text)
{
    return *text ? strspn(text, (char[]){*text, '\0'}) : 0;
}

static bool opens_block(const char *content)
{
    if (text_starts_with(content, "```"))
        return !strchr(content + run_length(content), '`');
    return text_starts_with(content, "~~~") || text_starts_with(content, "<!--");
}

static struct line *find_block_end(struct line *first)
{
    const char *opening = line_content(first);
    for (struct line *line = *opening == '<' ? first : first->next; line; line = line->next) {
        const char *text = line->text + strspn(line->text, " \t");
        size_t run = run_length(text);
        bool closes_fence = *text == *opening && run >= run_length(opening) &&
                            !text[run + strspn(text + run, " \t")];
        if (*opening == '<' ? strstr(text, "-->") != NULL : closes_fence)
            return line;
    }
    return NULL;
}

/* A block that is never closed counts as plain text, or it would swallow whatever we append. */
static void mark_verbatim(struct spec *spec)
{
    bool unclosed[128] = {0};
    for (struct line *line = spec->start.next; line; line = line->next) {
        const char *content = line_content(line);
        if (!opens_block(content) || unclosed[(unsigned char)*content])
            continue;
        struct line *end = find_block_end(line);
        unclosed[(unsigned char)*content] = !end;
        line->verbatim = end != NULL;
        while (end && line != end) {
            line = line->next;
            line->verbatim = line->continues = true;
        }
    }
}

static int underlined_level(struct arena *arena, const struct line *line)
{
    if (!line->next || line_is_blank(line) || line_is_item(line) || !line_is_blank(line->previous))
        return 0;
    const char *underline = line->next->text;
    size_t run = run_length(underline);
    if (run < 3 || !strchr("=-", *underline) || *text_trim(arena, underline + run))
        return 0;
    return *underline == '=' ? 1 : 2;
}

/* Sets the line's level, and gives its title without numbering; NULL if it is no heading. */
static const char *read_heading(struct arena *arena, struct line *line)
{
    if (line->verbatim || line_indent(line) > 3)
        return NULL;
    const char *text = line->text + line_indent(line);
    size_t hashes = strspn(text, "#");
    bool marked = hashes <= 6 && (hashes > 1 || (hashes == 1 && strchr(" \t", text[1])));
    line->heading = marked ? (int)hashes : underlined_level(arena, line);
    if (!line->heading)
        return NULL;
    text += hashes + strspn(text + hashes, " \t*");
    size_t numbering = strspn(text, "0123456789.)");
    text += text[numbering] == ' ' ? numbering : 0;
    text += strspn(text, " *");
    size_t length = strlen(text);
    while (length && strchr(" \t#:*", text[length - 1]))
        length--;
    return text_trim(arena, arena_strndup(arena, text, length));
}

/* "`orders.sql` (table)" is orders. */
static const char *name_in_title(struct arena *arena, const char *title)
{
    static const char *const endings[] = {" (", " - ", " –", " —", ": ", ", "};
    char *name = arena_strdup(arena, title + strspn(title, " \t`*"));
    name[strcspn(name, "`*")] = '\0';
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *ending = strstr(name, endings[i]);
        if (ending)
            *ending = '\0';
    }
    if (text_ends_with(name, ".sql"))
        *strrchr(name, '.') = '\0';
    return name;
}

/* What follows "Model:", "Model 2:" or "Model -"; or NULL. */
static const char *after_model_label(const char *title)
{
    static const char *const separators[] = {":", "-", "–", "—", "`"};
    if (strncasecmp(title, "model", strlen("model")) != 0)
        return NULL;
    const char *rest = title + strlen("model");
    rest += strspn(rest, " \t*0123456789");
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (text_starts_with(rest, separators[i]) && (*rest != '-' || rest[1] == ' '))
            return rest + strlen(separators[i]);
    return NULL;
}

static void index_first(struct spec *spec, struct map *map, const char *name, struct line *line)
{
    const char *key = document_plain(spec->arena, name);
    if (!map_get(map, key))
        map_put(spec->arena, map, key, line);
}

static struct line **own_heading(struct spec *spec, const char *title)
{
    const char *name = document_plain(spec->arena, name_in_title(spec->arena, title));
    if (text_equal(name, "build order"))
        return &spec->build_order;
    return TEXT_IS_ANY(name, "decisions", "decision log") ? &spec->decisions : NULL;
}

static void index_headings(struct spec *spec)
{
    int model_level = 0; /* of the section that we are in */
    for (struct line *line = spec->start.next; line; line = line->next) {
        const char *title = read_heading(spec->arena, line);
        if (!title)
            continue;
        const char *model = after_model_label(title);
        struct line **own = own_heading(spec, title);
        bool within_model = model_level && line->heading > model_level && line->heading > 2;
        if (model) {
            line->model = name_in_title(spec->arena, model);
            index_first(spec, &spec->models, model, line);
            index_first(spec, &spec->models, line->model, line);
        } else if (!own) {
            index_first(spec, &spec->other_headings, name_in_title(spec->arena, title), line);
        } else if (!within_model && !*own) {
            *own = line;
        }
        line->top_level = model || (own && !within_model);
        if (line->top_level || line->heading <= model_level)
            model_level = model ? line->heading : 0;
    }
}

static int check_version(struct error *err, const struct spec *spec)
{
    for (const struct line *line = spec->start.next; line; line = line->next) {
        if (line->continues || !text_starts_with(line->text, VERSION_MARK))
            continue;
        long version = strtol(line->text + strlen(VERSION_MARK), NULL, 10);
        if (version > SPEC_VERSION) {
            error_set(err, "the spec is in version %ld of its format, and this program reads %d",
                      version, SPEC_VERSION);
            return error_hint(err, "Upgrade dbt-workflow.");
        }
    }
    return 0;
}

struct spec *spec_parse(struct error *err, struct arena *arena, const char *text)
{
    text = text ? text : "";
    if (text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff")) {
        error_set(err, "the spec is saved as UTF-16");
        error_hint(err, "Save it as UTF-8.");
        return NULL;
    }
    struct spec *spec = NEW(arena, struct spec);
    spec->arena = arena;
    spec->byte_order_mark = text_starts_with(text, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    spec->ending = "\n";
    spec->start.text = spec->start.ending = "";
    spec->last = &spec->start;
    split_lines(spec, text + strlen(spec->byte_order_mark));
    mark_verbatim(spec);
    index_headings(spec);
    return check_version(err, spec) < 0 ? NULL : spec;
}

void document_begin(struct spec *spec)
{
    if (spec->start.next)
        return;
    document_insert(spec, spec->last, "# Technical spec")->heading = 1;
    document_insert(spec, spec->last, "");
    document_insert(spec, spec->last,
                    arena_printf(spec->arena, VERSION_MARK " %d -->", SPEC_VERSION));
}
