/* What the LLM claims is a WARN until its query has given offending rows. A FAIL's query is run at
 * every inspection, so it stands while that gives rows, whatever the LLM says later. */
#include <string.h>

#include "agents/findings/finding.h"
#include "agents/llm/guards/guards.h"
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

static const char *identity_of(struct arena *arena, const cJSON *claim)
{
    const char *sql = json_copy_text(arena, claim, "query");
    return sql ? sql : json_text_or(claim, "message", "");
}

static cJSON *add_claim(struct subject *subject, const cJSON *claim, enum status status)
{
    struct error ignored; /* the finding stands without its place */
    struct arena *arena = subject->arena;
    cJSON *finding = finding_add(subject, status, "judgement", identity_of(arena, claim), "%s",
                                 text_one_line(arena, json_text_or(claim, "message", "")));
    json_put_text(finding, "by", "llm");
    json_put_text(finding, "sql", json_copy_text(arena, claim, "query"));
    const char *excerpt = text_trim(arena, json_text_or(claim, "excerpt", ""));
    const char *source = subject_source(&ignored, subject);
    const char *found = source ? strstr(source, excerpt) : NULL;
    size_t start = found ? (size_t)(found - source) : 0;
    if (found)
        finding_locate_in_source(subject, finding, (struct span){start, start + strlen(excerpt)});
    return finding;
}

/* Whether the query gives offending rows. */
static bool confirm(struct subject *subject, const cJSON *claim, bool was_proven)
{
    struct error err = {0};
    struct arena *arena = subject->arena;
    const char *sql = json_copy_text(arena, claim, "query");
    struct rows *rows = sql ? offending_rows(&err, subject, sql) : NULL;
    if (rows && rows->count) {
        cJSON *finding = add_claim(subject, claim, STATUS_FAIL);
        finding_number(finding, rows->truncated ? "offending rows, at least" : "offending rows",
                       (int64_t)rows->count);
        rows->count = rows->count < SAMPLE_ROWS ? rows->count : SAMPLE_ROWS;
        finding_evidence(finding, NULL, rows);
        return true;
    }
    if (rows && was_proven)
        return false;
    const char *why =
        !sql   ? "it gave no query"
        : rows ? "its query finds no offending row"
               : arena_printf(arena, "its query failed: %s",
                              text_shorten(arena, text_one_line(arena, err.message), 300));
    /* A FAIL whose query no longer runs is not thereby mended. */
    bool is_unknown = sql && !rows && (was_proven || !err.is_refusal);
    finding_hint(add_claim(subject, claim, is_unknown ? STATUS_SKIP : STATUS_WARN),
                 arena_printf(arena, "This is the LLM's opinion, and %s.", why));
    return false;
}

int confirmer_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    cJSON *result = json_object(arena), *findings = json_put_object(result, "findings");
    cJSON *proven = json_put_copy(result, "proven", json_get(workspace->job, "proven"));
    vec_each (node, &workspace->models) {
        struct subject *subject = subject_open(err, arena, workspace, node);
        if (!subject)
            return -1;
        subject->findings = json_put_array(findings, node->id);
        strings seen = {0};
        json_each (claim, json_get(proven, node->id)) {
            vec_push(arena, &seen, identity_of(arena, claim));
            confirm(subject, claim, true);
        }
        json_each (claim, json_get(json_get(workspace->job, "claims"), node->id)) {
            if (!strings_has(&seen, identity_of(arena, claim)) && confirm(subject, claim, false))
                json_put_copy(json_list(proven, node->id), NULL, claim);
            vec_push(arena, &seen, identity_of(arena, claim));
        }
    }
    return workspace_emit(err, workspace, result);
}
