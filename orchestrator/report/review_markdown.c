/* The pull-request comment. Every heading, badge and link in it is the template's own: whatever
 * comes from the project or the LLM passes through an escaper, and is cut to a length. */
#include <ctype.h>
#include <string.h>

#include "agents/reviewer/severity.h"
#include "lib/base/digest.h"
#include "lib/base/escape.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/facts.h"
#include "orchestrator/report/page.h"
#include "orchestrator/report/review.h"
#include "orchestrator/report/words.h"

enum { TEXT_LIMIT = 600, LABEL_LIMIT = 60, FOOTER_ROOM = 200 };

const char *markdown_code(struct arena *arena, const char *text)
{
    return escape_markdown_code(arena, text_shorten(arena, text ? text : "", TEXT_LIMIT));
}

/* Our messages quote SQL in backticks. Both kinds of piece are escaped, so a stray one is safe. */
const char *markdown_prose(struct arena *arena, const char *text)
{
    struct buf out = buf_new(arena);
    const char *at = text_shorten(arena, text ? text : "", TEXT_LIMIT);
    for (;;) {
        const char *open = strchr(at, '`'), *close = open ? strchr(open + 1, '`') : NULL;
        const char *plain = close ? arena_strndup(arena, at, (size_t)(open - at)) : at;
        if (*plain == ' ')
            buf_add_char(&out, ' ');
        buf_add(&out, escape_markdown(arena, plain));
        if (!close)
            return out.text;
        /* Two spans that touched would read as one with a longer fence. */
        buf_printf(
            &out, " %s",
            markdown_code(arena, arena_strndup(arena, open + 1, (size_t)(close - open - 1))));
        at = close + 1;
    }
}

static const char *badge(const cJSON *object)
{
    static const char *const badges[] = {"🟢 none", "🔵 low", "🟠 medium", "🔴 high",
                                         "⚠️ not reviewed"};
    return badges[severity_named(json_text(object, "severity"))];
}

static void add_item(struct buf *out, const char *label, const char *text)
{
    if (text && *text)
        buf_printf(out, "- %s: %s\n", label, markdown_prose(out->arena, text));
}

static void add_summary(struct buf *out, const struct view *view)
{
    const cJSON *project = view->project, *error = json_get(project, "error");
    buf_printf(out, "\n## %s: review of %s\n\n", badge(project),
               markdown_code(out->arena, json_text_or(project, "name", view->dir)));
    add_item(out, "**Warning**", view_warning(view));
    add_item(out, "**Error**", json_text(error, "message"));
    add_item(out, "Hint", json_text(error, "hint"));
    if (!error)
        add_item(out, "Findings", review_words_tally(out->arena, project));
    add_item(out, "Judgement", view_judgement(view));
    json_each (note, json_get(project, "notes"))
        add_item(out, "Note", cJSON_GetStringValue(note));
}

/* Mermaid has no escape that holds everywhere, so a label keeps only what cannot be syntax. */
static const char *node_label(struct arena *arena, const cJSON *node)
{
    char *label = arena_strdup(
        arena,
        escape_terminal(arena, text_shorten(arena, json_text_or(node, "name", "?"), LABEL_LIMIT)));
    for (char *at = label; *at; at++)
        if (isascii(*at) && !isalnum((unsigned char)*at) && !strchr("_.- ", *at))
            *at = '_';
    return label;
}

static void add_graph(struct buf *out, const cJSON *graph)
{
    int index = 0;
    if (!json_first(json_get(graph, "edges")))
        return;
    buf_add(out, "\n```mermaid\nflowchart LR\n");
    json_each (node, json_get(graph, "nodes")) {
        bool is_exposure = json_true(node, "exposure");
        buf_printf(out, "  n%d%s\"%s\"%s%s\n", index++, is_exposure ? "([" : "[",
                   node_label(out->arena, node), is_exposure ? "])" : "]",
                   json_is(node, "state", "changed")   ? ":::changed"
                   : json_is(node, "state", "failing") ? ":::failing"
                                                       : "");
    }
    json_each (edge, json_get(graph, "edges"))
        if (json_count(edge) == 2)
            buf_printf(out, "  n%d --> n%d\n", edge->child->valueint, edge->child->next->valueint);
    if (json_int(graph, "left_out", 0))
        buf_printf(out, "  more[\"and %s more\"]\n",
                   words_number(out->arena, json_int(graph, "left_out", 0)));
    buf_add(out, "  classDef changed fill:#fff3bf,stroke:#b08800,color:#000\n"
                 "  classDef failing fill:#ffd7d5,stroke:#cf222e,color:#000\n```\n");
}

static void add_finding(struct buf *out, const cJSON *finding)
{
    struct arena *arena = out->arena;
    buf_printf(out, "\n### %s: %s, %s\n\n", badge(finding),
               markdown_code(arena, json_text(finding, "model")),
               escape_markdown(arena, json_text(finding, "rule")));
    add_item(out, json_is(finding, "by", "llm") ? "The LLM says" : "What",
             json_text(finding, "message"));
    facts list = facts_of_review_finding(arena, finding, false);
    vec_each (fact, &list)
        add_item(out, fact.label, fact.text);
}

static void add_section(struct page *comment, const cJSON *list, const char *title,
                        void (*add_entry)(struct buf *out, const cJSON *entry))
{
    bool has_title = false;
    json_each (entry, list) {
        size_t before = comment->out->length;
        if (!has_title)
            buf_printf(comment->out, "\n### %s\n\n", title);
        add_entry(comment->out, entry);
        page_end_part(comment);
        has_title |= comment->out->length > before;
    }
}

static void add_policy(struct buf *out, const cJSON *policy)
{
    buf_printf(out, "- %s: %s. %s\n", markdown_code(out->arena, json_text(policy, "id")),
               markdown_prose(out->arena, json_text(policy, "title")),
               markdown_prose(out->arena, json_text(policy, "guidance")));
}

static void add_file(struct buf *out, const cJSON *file)
{
    buf_printf(out, "- %s\n", markdown_code(out->arena, cJSON_GetStringValue(file)));
}

void review_write_markdown(struct buf *out, const struct view *view, size_t limit)
{
    const cJSON *project = view->project;
    struct page comment = {out, out->length + (limit > FOOTER_ROOM ? limit - FOOTER_ROOM : 0),
                           out->length, 0};
    add_summary(out, view);
    page_end_part(&comment);
    add_graph(out, json_get(project, "graph"));
    page_end_part(&comment);
    size_t end = comment.end;
    comment.end -= (end - comment.kept) / 8; /* findings leave room for what follows them */
    json_each (finding, json_get(project, "findings")) {
        add_finding(out, finding);
        page_end_part(&comment);
    }
    comment.end = end;
    data_write_markdown(&comment, json_get(project, "data"));
    add_section(&comment, json_get(project, "policies"), "Policies", add_policy);
    add_section(&comment, json_get(project, "unmapped_files"), "Changed files that are no node",
                add_file);
    if (comment.left_out && limit >= FOOTER_ROOM)
        buf_printf(out, "\n**Left out for size: %s.** `dbt-workflow review` prints them all.\n",
                   words_count(out->arena, comment.left_out, "part"));
}

const char *review_comment_marker(struct arena *arena, const cJSON *result)
{
    strings names = {0};
    json_each (project, json_get(result, "projects"))
        vec_push(arena, &names, json_text_or(project, "name", json_text_or(project, "dir", "")));
    strings_sort(&names);
    const char *joined = strings_join(arena, &names, "\n");
    return arena_printf(arena, "<!-- dbt-workflow review %.12s -->",
                        digest_hex(arena, joined, strlen(joined)));
}

/* Each project may take an equal share of what the worse ones before it have left. */
const char *review_comment(struct arena *arena, const cJSON *result, size_t limit)
{
    struct buf out = buf_new(arena);
    views all = views_of(arena, result), sorted = views_worst_first(arena, &all);
    buf_printf(&out, "%s\n", review_comment_marker(arena, result));
    vec_each (view, &sorted)
        review_write_markdown(&out, view, (limit - out.length) / (sorted.count - view_index));
    return out.text;
}
