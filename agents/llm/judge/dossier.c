#include "agents/llm/judge/dossier.h"

#include <string.h>

#include "agents/facts/table.h"
#include "agents/findings/finding.h"
#include "agents/findings/remedy.h"
#include "agents/llm/judge/evidence.h"
#include "agents/llm/judge/written.h"
#include "lib/base/diff.h"
#include "lib/base/text.h"

/* In bytes. The tools give whatever is cut. */
enum { SQL_LIMIT = 60000, LIST_LIMIT = 8000, FINDING_LIMIT = 3000 };
enum { MOST_UNUSED_NAMED = 30 };

void dossier_add_part(struct buf *out, const char *name, const char *text, size_t limit)
{
    if (text && text[0])
        buf_printf(out, "<%s>\n%s%s</%s>\n", name, text_shorten(out->arena, text, limit),
                   text_ends_with(text, "\n") ? "" : "\n", name);
}

const char *dossier_diff(struct arena *arena, const char *before, const char *after)
{
    const char *diff = diff_unified(arena, "model", before, after);
    return diff ? strstr(diff, "@@") : NULL;
}

void dossier_add_task(struct buf *out, const struct workspace *workspace)
{
    dossier_add_part(out, "task", workspace->task, SQL_LIMIT);
}

static void add_columns(struct buf *out, const columns *list)
{
    vec_each (column, list)
        buf_printf(out, "%s%s %s", column_index ? ", " : "", column.name, column.type);
    buf_add_char(out, '\n');
}

/* A join may lack one of the unused columns, so some are named. */
static void add_upstream_columns(struct buf *out, struct subject *subject,
                                 const struct relation *relation)
{
    columns used = columns_in_use(subject, relation);
    strings unused = {0};
    add_columns(out, &used);
    vec_each (column, &relation->columns)
        if (columns_find(&used, column.name) < 0 && unused.count < MOST_UNUSED_NAMED)
            vec_push(out->arena, &unused, column.name);
    if (unused.count)
        buf_printf(out, "unused: %s%s\n", strings_join(out->arena, &unused, ", "),
                   used.count + unused.count < relation->columns.count ? ", …" : "");
}

static void add_keys(struct buf *out, const struct dbt_node *node)
{
    vec_each (key, &node->keys)
        buf_printf(out, "declared unique: %s\n", strings_join(out->arena, &key.columns, ", "));
}

static const char *declared_text(struct arena *arena, const struct dbt_node *node)
{
    struct buf text = buf_new(arena);
    if (node->description)
        buf_printf(&text, "%s\n", node->description);
    add_keys(&text, node);
    vec_each (column, &node->columns)
        buf_printf(&text, "column %s%s%s%s%s\n", column.name, column.data_type ? " " : "",
                   column.data_type ? column.data_type : "", column.description ? ": " : "",
                   column.description ? text_one_line(arena, column.description) : "");
    return text.text;
}

static const char *upstream_text(struct subject *subject)
{
    struct buf text = buf_new(subject->arena);
    vec_each (parent, &subject->node->parents) {
        const struct relation *relation = workspace_relation(subject->workspace, parent);
        buf_printf(&text, "%s is %s", jinja_reference(subject->arena, parent),
                   relation ? relation->sql : "not a table of its own\n");
        int64_t rows = relation ? table_rows(subject, table_of_relation(subject, relation)) : -1;
        if (rows >= 0)
            buf_printf(&text, ", %lld rows", (long long)rows);
        if (relation) {
            buf_add(&text, ": ");
            add_upstream_columns(&text, subject, relation);
        }
        add_keys(&text, parent);
    }
    return text.text;
}

/* Whether the compiled SQL says more than the source and the list of upstream tables. */
static bool needs_compiled(struct arena *arena, const struct dbt_node *node, const char *source)
{
    vec_each (parent, &node->parents)
        if (dbt_node_is(parent, "ephemeral"))
            return true;
    pieces list = template_read(arena, source);
    vec_each (piece, &list)
        if ((piece.kind == PIECE_STATEMENT && !TEXT_IS_ANY(piece.name, "endif", "else") &&
             !text_mentions(piece.code, "is_incremental")) ||
            (piece.kind == PIECE_VALUE &&
             !TEXT_IS_ANY(piece.name, "ref", "source", "config", "this")))
            return true;
    return false;
}

static void add_written(struct buf *out, const struct subject *subject)
{
    dossier_add_part(out, "yml", declared_text(subject->arena, subject->node), LIST_LIMIT);
    dossier_add_part(out, "spec", written_spec(subject), LIST_LIMIT);
}

void dossier_add_model(struct buf *out, struct subject *subject)
{
    struct error ignored;
    struct arena *arena = subject->arena;
    const struct dbt_node *node = subject->node;
    const char *source = subject_source(&ignored, subject);
    buf_printf(out, "\n# Model %s (%s)\n", node->name, node->materialized);
    if (subject->relation) {
        struct buf table = buf_new(arena);
        buf_printf(&table, "%s: ", subject->relation->sql);
        add_columns(&table, &subject->relation->columns);
        dossier_add_part(out, "table", table.text, LIST_LIMIT);
    }
    if (!node->is_root)
        buf_printf(out, "It belongs to the package %s: give the cause, and no edits.\n",
                   node->package);
    add_written(out, subject);
    dossier_add_part(out, "upstream", upstream_text(subject), LIST_LIMIT);
    if (subject->change == DBT_MODIFIED && source)
        dossier_add_part(out, "authors_edit",
                         dossier_diff(arena, json_text(subject->brief, "base_text"), source),
                         LIST_LIMIT);
    dossier_add_part(out, "source", source, SQL_LIMIT);
    if (source && needs_compiled(arena, node, source))
        dossier_add_part(out, "compiled", subject->code, LIST_LIMIT);
    if (node->full_refresh_code && node->compiled_code)
        dossier_add_part(out, "what_an_incremental_run_changes",
                         dossier_diff(arena, node->full_refresh_code, node->compiled_code),
                         LIST_LIMIT);
}

void dossier_add_finding(struct buf *out, struct agent *agent, struct subject *subject,
                         const cJSON *finding, bool with_sample)
{
    static const char *const told[] = {"check", "by", "status", "message", "hint", "numbers"};
    cJSON *shown = json_object(subject->arena);
    for (size_t i = 0; i < COUNT_OF(told); i++)
        json_put_copy(shown, told[i], json_get(finding, told[i]));
    if (json_is(finding, "check", "build")) /* dbt's message, uncut */
        json_put_text(shown, "message", json_text(finding, "detail"));
    if (json_is(finding, "check", "unit-tests")) /* rows of the test's fixtures, not of tables */
        json_put_text(shown, "detail", json_text(finding, "detail"));
    json_put_text(shown, "line", json_text(json_get(finding, "location"), "text"));
    if (json_is(finding, "by", "llm") || json_is(finding, "check", "tests"))
        json_put_text(shown, "sql", json_text(finding, "sql"));
    if (with_sample)
        json_put_copy(shown, "sample", json_get(finding, "sample"));
    privacy_mask_finding(agent->privacy, subject, shown);
    sample_shorten(subject->arena, json_get(shown, "sample"));
    dossier_add_part(out, "finding", json_print(subject->arena, shown), FINDING_LIMIT);
    if (with_sample)
        evidence_add_repeats(out, agent, subject, finding);
}
