#include "orchestrator/llm/guards/draft.h"

#include <string.h>

#include "agents/facts/freshness.h"
#include "agents/llm/judge/written.h"
#include "lib/base/text.h"

/* The first two come first because the rest put the draft's text into trusted queries. */
static const struct {
    const char *name;
    int (*check)(struct error *err, struct draft *draft);
} guards[] = {
    {"one-select", guard_one_select},
    {"runs", guard_runs},
    {"jinja", guard_untaken_branches},
    {"references", guard_references},
    {"personal", guard_personal},
    {"unbacked", guard_unbacked},
    {"empty", guard_not_empty},
    {"columns", guard_columns},
    {"literals", guard_literals},
    {"arbitrary-row", guard_arbitrary_row},
    {"keys", guard_keys},
    {"filter", guard_filters},
    {"values", guard_values},
    {"unrelated", guard_unrelated},
    {"authors-edit", guard_authors_edit},
};

const char *draft_refusal(struct error *err, struct draft *draft)
{
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        if (guards[i].check(err, draft) < 0)
            return draft->cannot_run ? "runs" : guards[i].name;
    return NULL;
}

static int query_failed(struct error *err, struct draft *draft)
{
    draft->cannot_run = true;
    draft->is_unmeasured = !err->is_refusal;
    return error_context(err, err->is_refusal ? "its SQL cannot be run" : "it was not measured");
}

/* Only SQL that does not build is excused from the comparison with its old rows. */
static int read_old_version(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    const char *old = subject->code ? subject->code : subject->source;
    draft->old_text = arena_printf(draft->arena, " %s ",
                                   tokens_canonical(draft->arena, tokens_read(draft->arena, old),
                                                    (struct span){0, strlen(old)}));
    draft->old_sql = subject_sql(err, subject);
    if (draft_mends(draft, "build"))
        return 0;
    draft->has_old_rows = true;
    if (subject_freshness(subject)->state != TABLE_CURRENT)
        *err = subject_freshness(subject)->why;
    else if (draft->old_sql && (draft->old_columns = subject_columns(err, subject)))
        return 0;
    draft->cannot_run = draft->is_unmeasured = true;
    return error_context(err, "it cannot be compared with the model as it is");
}

/* dbt would run it with the user's rights, so it first meets the rules for the LLM's queries. */
int guard_runs(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    if (!(draft->first_row = db_query_untrusted(err, draft->arena, subject->db, draft->code, 1)) ||
        !(draft->sql = subject_read_sql(err, subject, draft->code)))
        return error_context(err, "its SQL cannot be run");
    draft->intent = written_anywhere(subject);
    return read_old_version(err, draft);
}

bool draft_mends(const struct draft *draft, const char *check)
{
    json_each (fail, draft->fails)
        if (text_starts_with(json_text_or(fail, "check", ""), check))
            return true;
    return false;
}

bool draft_mends_meaning(const struct draft *draft)
{
    json_each (fail, draft->fails)
        if (TEXT_IS_ANY(json_text_or(fail, "check", ""), "judgement", "expected", "unit-tests",
                        "structure.5") ||
            (json_is(fail, "check", "tests") && !json_get(fail, "generic")))
            return true;
    return false;
}

bool draft_adds(const struct draft *draft, const struct expr *expr)
{
    const char *text = tokens_canonical(draft->arena, draft->sql->tokens, expr->span);
    return !span_known(expr->span) ||
           !strstr(draft->old_text, arena_printf(draft->arena, " %s ", text));
}

struct output *draft_old_output(const struct draft *draft, const char *name)
{
    return draft->old_sql ? query_output(draft->old_sql->root, name) : NULL;
}

const char *draft_from(const struct draft *draft)
{
    return arena_printf(draft->arena, "(%s\n) as _draft", draft->code);
}

struct rows *draft_query(struct error *err, struct draft *draft, const char *sql)
{
    struct rows *rows = subject_query(err, draft->subject, sql, 1);
    if (!rows)
        query_failed(err, draft);
    return rows;
}

int draft_number(int64_t *number, struct error *err, struct draft *draft, const char *sql)
{
    const struct rows *rows = draft_query(err, draft, sql);
    *number = rows ? rows_int(rows, 0, 0) : 0;
    return rows ? 0 : -1;
}
