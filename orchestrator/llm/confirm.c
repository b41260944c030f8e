#include "orchestrator/llm/confirm.h"

#include "agents/findings/finding.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

#define MOST_ROWS_COUNTED 1000

static bool depends_on_data(struct arena *arena, struct expr *condition)
{
    exprs nodes = expr_nodes(arena, condition);
    vec_each (node, &nodes)
        if (node->field || node->output || node->subquery || expr_reads_many_rows(node))
            return true;
    return false;
}

static bool selects_some_rows(struct arena *arena, const struct query *query)
{
    vec_each (join, &query->joins)
        if (join->join_type == JOIN_ANTI)
            return true;
    return depends_on_data(arena, query->where) || depends_on_data(arena, query->having) ||
           query->qualify || text_equal(query->set_operator, "except");
}

/* A query that gives rows whatever the model holds proves nothing, and no repair could clear it. */
static int check_is_a_test(struct error *err, struct subject *subject, const char *text)
{
    const struct sql *sql = subject_read_sql(err, subject, text);
    if (!sql)
        return -1;
    bool reads_model = false, has_condition = false;
    vec_each (query, &sql->queries) {
        has_condition |= query->is_live && selects_some_rows(subject->arena, query);
        vec_each (table, &query->tables)
            reads_model |=
                query->is_live && table->relation && table->relation == subject->relation;
    }
    const struct query *root = sql->root;
    bool is_total = root->aggregates && !root->groups.count && !root->group_by_all && !root->having;
    if (!reads_model)
        return error_set(err, "it does not read the model");
    return has_condition && !is_total ? 0 : error_set(err, "it gives rows whatever the data is");
}

static struct rows *offending_rows(struct error *err, struct subject *subject, const char *sql)
{
    struct rows *rows =
        db_query_untrusted(err, subject->arena, subject->db, sql, MOST_ROWS_COUNTED);
    if (!rows || check_is_a_test(err, subject, sql) == 0)
        return rows;
    err->is_refusal = true;
    return NULL;
}

static cJSON *add_claim(struct subject *subject, const cJSON *claim, enum status status)
{
    const char *message = json_text_or(claim, "message", ""), *sql = json_text(claim, "sql");
    cJSON *finding = finding_add(subject, status, "judgement", sql ? sql : message, "%s", message);
    json_put_text(finding, "by", "llm");
    json_put_text(finding, "sql", sql);
    json_put_copy(finding, "location", json_get(claim, "location"));
    return finding;
}

static void add_proven(struct subject *subject, const cJSON *claim, struct rows *rows)
{
    cJSON *finding = add_claim(subject, claim, STATUS_FAIL);
    finding_number(finding, rows->truncated ? "offending rows, at least" : "offending rows",
                   (int64_t)rows->count);
    rows->count = rows->count < SAMPLE_ROWS ? rows->count : SAMPLE_ROWS;
    finding_evidence(finding, NULL, rows);
}

/* Whether the query gives offending rows. */
static bool confirm(struct subject *subject, const cJSON *claim, bool was_proven)
{
    struct error err = {0};
    const char *sql = json_text(claim, "sql");
    struct rows *rows = sql ? offending_rows(&err, subject, sql) : NULL;
    if (rows && rows->count) {
        add_proven(subject, claim, rows);
        return true;
    }
    if (rows && was_proven)
        return false;
    const char *why =
        !sql   ? "it gave no query"
        : rows ? "its query finds no offending row"
               : arena_printf(
                     subject->arena, "its query failed: %s",
                     text_shorten(subject->arena, text_one_line(subject->arena, err.message), 300));
    /* A FAIL whose query no longer runs is not thereby mended. */
    bool is_unknown = sql && !rows && (was_proven || !err.is_refusal);
    finding_hint(add_claim(subject, claim, is_unknown ? STATUS_SKIP : STATUS_WARN),
                 arena_printf(subject->arena, "This is the LLM's opinion, and %s.", why));
    return false;
}

cJSON *llm_confirm_findings(struct arena *arena, struct workspace *workspace,
                            const struct dbt_node *node, const cJSON *claims, cJSON *proven)
{
    struct error err;
    struct subject *subject = subject_open(&err, arena, workspace, node);
    if (!subject) {
        cJSON *findings = json_array(arena);
        findings_put(findings, STATUS_SKIP, "not-run", err.message);
        return findings;
    }
    strings seen = {0};
    json_each (claim, proven) {
        vec_push(arena, &seen, json_text(claim, "sql"));
        confirm(subject, claim, true);
    }
    json_each (claim, claims) {
        const char *identity = json_text_or(claim, "sql", json_text_or(claim, "message", ""));
        if (!strings_has(&seen, identity) && confirm(subject, claim, false))
            json_put_copy(proven, NULL, claim);
        vec_push(arena, &seen, identity);
    }
    return subject->findings;
}
