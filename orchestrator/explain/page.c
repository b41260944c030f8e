#include "orchestrator/explain/page.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "orchestrator/cli/help.h"

enum { ID_WIDTH = 26, CODE_INDENT = 4 };

static const char SCOPE_NOTE[] = "`FAIL*` is a WARN in a model that is out of scope.";

struct page {
    struct buf out;
    bool is_markdown;
};

static void add_prose(struct page *page, const char *text)
{
    if (page->is_markdown)
        buf_printf(&page->out, "%s\n", text);
    else
        help_add_wrapped(&page->out, text, 0);
    buf_add_char(&page->out, '\n');
}

static void add_code(struct page *page, const char *label, const char *language, const char *code)
{
    struct buf *out = &page->out;
    buf_printf(out, "%s:\n", label);
    if (page->is_markdown)
        buf_printf(out, "\n```%s\n", language);
    strings lines = text_split(out->arena, code, "\n");
    vec_each (line, &lines) {
        int length = (int)strlen(line);
        while (length && line[length - 1] == ' ')
            length--;
        if (length)
            buf_printf(out, "%*s%.*s\n", page->is_markdown ? 0 : CODE_INDENT, "", length, line);
    }
    buf_add(out, page->is_markdown ? "```\n\n" : "\n");
}

/* Takes one side of each [[wrong => right]]. */
static const char *version_of(struct arena *arena, const char *sql, bool is_right)
{
    struct buf out = buf_new(arena);
    for (const char *open, *arrow, *close;
         (open = strstr(sql, "[[")) && (arrow = strstr(open, "=>")) &&
         (close = strstr(arrow, "]]"));
         sql = close + 2) {
        const char *start = is_right ? arrow + 2 + (arrow[2] == ' ') : open + 2;
        const char *end = is_right ? close : arrow - (arrow[-1] == ' ');
        buf_printf(&out, "%.*s%.*s", (int)(open - sql), sql, (int)(end - start), start);
    }
    buf_add(&out, sql);
    return out.text;
}

static void add_example(struct page *page, const cJSON *example)
{
    static const struct {
        const char *key, *label, *language;
    } settings[] = {
        {"task", "The task", "text"},         {"unique", "Declared unique", "text"},
        {"yml", "Its YML", "yaml"},           {"unit_test", "Its unit test", "yaml"},
        {"rows", "Its expected rows", "csv"}, {"spec", "Its spec", "text"},
        {"base", "At the base", "sql"},
    };
    struct arena *arena = page->out.arena;
    add_prose(page, arena_printf(arena, "Example: %s", json_text_or(example, "why", "")));
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const cJSON *value = json_get(example, settings[i].key);
        if (value)
            add_code(page, settings[i].label, settings[i].language,
                     cJSON_IsString(value) ? value->valuestring : json_print(arena, value));
    }
    const char *sql = json_text_or(example, "sql", "");
    const char *wrong = version_of(arena, sql, false), *right = version_of(arena, sql, true);
    add_code(page, text_equal(wrong, right) ? "The model" : "Wrong", "sql", wrong);
    if (!text_equal(wrong, right))
        add_code(page, "Right", "sql", right);
}

static void add_kind(struct page *page, const struct kind_entry *kind)
{
    struct arena *arena = page->out.arena;
    if (page->is_markdown) {
        buf_printf(&page->out, "### %s\n\n`%s`. %s\n\n", kind->id, kind->verdicts, kind->finds);
    } else {
        buf_printf(&page->out, "== %s: %s ==\n\n", kind->id, kind->verdicts);
        add_prose(page, kind->finds);
    }
    if (kind->repair)
        add_prose(page, arena_printf(arena, "Repair (%s): %s", kind->grade, kind->repair));
    if (kind->example)
        add_example(page, kind->example);
}

static void add_check(struct page *page, const struct check_entry *entry,
                      const struct kind_entry *only)
{
    add_prose(page, entry->check->purpose);
    if (entry->about)
        add_prose(page, entry->about);
    vec_each (kind, &entry->kinds)
        if (!only || kind == only)
            add_kind(page, kind);
}

static void add_waiver(struct page *page, const char *check, const char *kind)
{
    struct arena *arena = page->out.arena;
    const char *narrowed = kind ? arena_printf(arena, "kind: %s, ", kind) : "";
    add_code(page, "To silence it for a model, give a reason in that model's YML", "yaml",
             arena_printf(arena,
                          "config:\n  meta:\n    dbt_workflow:\n      waive:\n"
                          "        - {check: %s, %sreason: Why this is meant}",
                          check, narrowed));
    add_prose(page, "`dbt-workflow baseline` puts aside all of today's findings instead.");
}

char *reference_list(struct arena *arena, const check_entries *all)
{
    struct buf out = buf_new(arena);
    vec_each (entry, all) {
        buf_printf(&out, "%-*s ", ID_WIDTH - 1, entry->check->id);
        help_add_wrapped(&out, entry->check->purpose, ID_WIDTH);
    }
    buf_add(&out, "\nSee dbt-workflow explain CHECK for its findings, examples and repairs.\n");
    return out.text;
}

char *reference_text(struct arena *arena, const struct check_entry *entry,
                     const struct kind_entry *only)
{
    struct page page = {buf_new(arena), false};
    buf_printf(&page.out, "%s: %s\n\n", entry->check->id, entry->check->title);
    add_check(&page, entry, only);
    if (strstr(page.out.text, "FAIL*"))
        add_prose(&page, SCOPE_NOTE);
    add_waiver(&page, entry->check->id, only ? only->id : NULL);
    buf_truncate(&page.out, page.out.length - 1);
    return page.out.text;
}

static void add_index_row(struct buf *out, const struct check_entry *entry)
{
    buf_printf(out, "| [%s](#", entry->check->id);
    for (const char *c = entry->check->id; *c; c++)
        if (*c != '.')
            buf_add_char(out, *c);
    buf_printf(out, ") | %s |\n", entry->check->purpose);
}

char *reference_markdown(struct arena *arena, const check_entries *all)
{
    struct page page = {buf_new(arena), true};
    buf_printf(&page.out,
               "<!-- Written by `make docs` from reference/ and the checks' tables. -->\n"
               "# Checks\n\n`dbt-workflow explain NAME` prints any part of this page. "
               "[First run](first-run.md) explains verdicts, grades and scope. %s\n\n",
               SCOPE_NOTE);
    buf_add(&page.out, "| Check | Passes when |\n|---|---|\n");
    vec_each (entry, all)
        add_index_row(&page.out, entry);
    buf_add(&page.out, "\n## Silencing a check\n\n");
    add_waiver(&page, "value.1", "implausible-date");
    vec_each (entry, all) {
        buf_printf(&page.out, "## %s\n\n", entry->check->id);
        add_check(&page, entry, NULL);
    }
    buf_truncate(&page.out, page.out.length - 1);
    return page.out.text;
}
