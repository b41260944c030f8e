#include "agents/privacy/privacy.h"

#include <ctype.h>
#include <string.h>

#include "agents/privacy/taint.h"
#include "lib/sql/lineage.h"

struct privacy {
    struct workspace *workspace;
    struct taint *taint;
    bool no_rows;
};

struct privacy *privacy_open(struct arena *arena, struct workspace *workspace)
{
    struct privacy *privacy = NEW(arena, struct privacy);
    *privacy = (struct privacy){.workspace = workspace,
                                .taint = taint_open(arena, workspace),
                                .no_rows = json_true(workspace->job, "llm_no_rows")};
    return privacy;
}

static bool guards(const struct privacy *privacy, const struct dbt_node *node)
{
    return privacy->no_rows || (privacy->taint && (!node || taint_near_node(privacy->taint, node)));
}

bool privacy_applies(const struct privacy *privacy)
{
    return guards(privacy, NULL);
}

void sample_mask_column(cJSON *sample, size_t column)
{
    json_each (row, json_get(sample, "rows")) {
        cJSON *cell = cJSON_GetArrayItem(row, (int)column);
        if (cell && !cJSON_IsNull(cell))
            cJSON_ReplaceItemViaPointer(row, cell, cJSON_CreateString(WITHHELD));
    }
}

static enum naming naming_of(struct taint *taint, struct subject *subject, const char *name)
{
    return taint_of_name(taint, subject->node, subject_sql(&(struct error){0}, subject), name);
}

/* From the first opening quote to the last quote, since a value may hold one. */
static const char *mask_quoted(struct arena *arena, const char *text)
{
    const char *first = strchr(text, '\''), *last = strrchr(text, '\'');
    while (first && first > text && isalnum((unsigned char)first[-1]))
        first = strchr(first + 1, '\'');
    if (!first)
        return text;
    return arena_printf(arena, "%.*s" WITHHELD "%s", (int)(first - text), text,
                        last > first ? last + 1 : "");
}

const char *privacy_mask_message(struct privacy *privacy, struct arena *arena, const char *message)
{
    return guards(privacy, NULL) ? mask_quoted(arena, message) : message;
}

static void mask_words(struct privacy *privacy, struct subject *subject, cJSON *finding)
{
    struct arena *arena = subject->arena;
    bool is_error = json_is(finding, "status", "SKIP") || json_is(finding, "check", "build");
    const char *message = json_text(finding, "message"), *hint = json_text(finding, "hint");
    json_put_text(finding, "message",
                  is_error ? privacy_mask_error(privacy, arena, subject->node, message)
                           : mask_quoted(arena, message));
    json_put_text(finding, "hint", hint ? mask_quoted(arena, hint) : NULL);
    cJSON_DeleteItemFromObject(finding, "sql");
    cJSON_DeleteItemFromObject(finding, "about");
    cJSON_DeleteItemFromObject(finding, "trace");
}

static void mask_about(struct privacy *privacy, struct subject *subject, cJSON *value)
{
    if (json_text(value, "message"))
        mask_words(privacy, subject, value);
    if (privacy->no_rows)
        cJSON_DeleteItemFromObject(value, "sample");
    cJSON *sample = json_get(value, "sample");
    strings names = json_strings(subject->arena, json_get(sample, "columns"));
    vec_each (name, &names)
        if (naming_of(privacy->taint, subject, name) != NAMES_SAFE_VALUES)
            sample_mask_column(sample, name_index);
    json_each (member, value)
        if (member != sample && member->child)
            mask_about(privacy, subject, member);
}

void privacy_mask_about(struct privacy *privacy, struct subject *subject, cJSON *value)
{
    if (guards(privacy, subject->node))
        mask_about(privacy, subject, value);
}

/* A subquery may read any table. */
static bool condition_is_personal(struct taint *taint, struct subject *subject, const char *text)
{
    const struct tokens *tokens = tokens_read(subject->arena, text);
    vec_each (token, &tokens->list) {
        int index = (int)token_index;
        if (token_is(tokens, index, "from") ||
            (token.kind <= TOKEN_QUOTED_NAME &&
             naming_of(taint, subject, token_name(subject->arena, tokens, index)) ==
                 NAMES_PERSONAL_VALUES))
            return true;
    }
    return false;
}

void privacy_mask_trace(struct privacy *privacy, struct subject *subject, const char *where,
                        cJSON *trace)
{
    privacy_mask_about(privacy, subject, trace);
    if (!where || !privacy->taint || !condition_is_personal(privacy->taint, subject, where))
        return;
    json_each (step, json_get(trace, "steps")) {
        cJSON *sample = json_get(step, "sample");
        for (size_t i = json_count(json_get(sample, "columns")); i > 0; i--)
            sample_mask_column(sample, i - 1);
    }
}

static bool is_harmless_use(struct taint *taint, const struct expr *column)
{
    const struct expr *parent = column->parent;
    if (!parent)
        return column->clause == CLAUSE_GROUP || column->clause == CLAUSE_ORDER;
    if (expr_is(parent, "=") && parent->args.count == 2) {
        struct expr *other = parent->args.items[parent->args.items[0] == column];
        return other->field && taint_in_expr(taint, other);
    }
    return expr_is(parent, "count") || expr_is(parent, "is null") || expr_is(parent, "is not null");
}

static bool compares_using(struct taint *taint, const struct source *join)
{
    vec_each (name, &join->using_columns) {
        struct field *left = source_field(join->left, name);
        struct field *right = source_field(join->right, name);
        if (!left || !right || taint_in_field(taint, left) != taint_in_field(taint, right))
            return true;
    }
    return false;
}

/* Rows that were chosen by a personal value tell that value through their other columns. */
static bool chooses_rows_by_taint(struct taint *taint, const struct sql *sql)
{
    vec_each (query, &sql->queries) {
        vec_each (expr, &query->exprs)
            if (expr->clause != CLAUSE_SELECT &&
                (expr->kind == EXPR_COLUMN || expr->subquery || expr->star) &&
                !is_harmless_use(taint, expr) && taint_in_expr(taint, expr))
                return true;
        vec_each (join, &query->joins)
            if (compares_using(taint, join))
                return true;
    }
    return false;
}

void privacy_mask_query(struct privacy *privacy, struct arena *arena, const char *text,
                        cJSON *result)
{
    if (!guards(privacy, NULL))
        return;
    struct error ignored;
    const struct sql *sql = workspace_read_sql(&ignored, arena, privacy->workspace, text);
    cJSON *sample = json_get(result, "sample");
    size_t count = json_count(json_get(sample, "columns"));
    struct taint *taint = privacy->taint;
    bool is_near = taint && (!sql || taint_near_sql(taint, sql));
    bool is_followed = sql && sql->root->outputs.count == count && !sql_is_opaque(sql) &&
                       !(is_near && chooses_rows_by_taint(taint, sql));
    for (size_t i = 0; i < count; i++) {
        struct output *output = is_followed ? sql->root->outputs.items[i] : NULL;
        if ((privacy->no_rows && !(output && output_as_count(output))) ||
            (is_near && (!output || taint_in_output(taint, output))))
            sample_mask_column(sample, i);
    }
}

void privacy_mask_finding(struct privacy *privacy, struct subject *subject, cJSON *finding)
{
    /* A test's query, or the LLM's, may read any table, give a column any name and fail on any. */
    bool has_own_query = json_is(finding, "check", "tests") || json_is(finding, "by", "llm");
    if (has_own_query && json_get(finding, "sample") && json_text(finding, "sql"))
        privacy_mask_query(privacy, subject->arena, json_text(finding, "sql"), finding);
    if (has_own_query && json_is(finding, "status", "SKIP"))
        json_put_text(finding, "message",
                      privacy_mask_error(privacy, subject->arena, NULL,
                                         json_text_or(finding, "message", "")));
    if (json_is(finding, "by", "llm") && privacy_applies(privacy))
        cJSON_DeleteItemFromObject(finding, "hint"); /* it quotes its query's error */
    privacy_mask_about(privacy, subject, finding);
}

const char *privacy_mask_error(struct privacy *privacy, struct arena *arena,
                               const struct dbt_node *node, const char *message)
{
    return guards(privacy, node) ? error_without_values(arena, message) : message;
}
