#include "orchestrator/llm/guards/draft.h"

#include <string.h>

#include "agents/facts/freshness.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "spec/spec.h"

/* The first two come first because the rest put the draft's text into trusted queries. */
static const struct {
    const char *name;
    int (*check)(struct error *err, struct draft *draft);
} guards[] = {
    {"one-select", guard_one_select},
    {"runs", guard_runs},
    {"jinja", guard_untaken_branches},
    {"references", guard_references},
    {"empty", guard_not_empty},
    {"columns", guard_columns},
    {"literals", guard_literals},
    {"arbitrary-row", guard_arbitrary_row},
    {"keys", guard_keys},
    {"filter", guard_filters},
    {"values", guard_values},
    {"unrelated", guard_unrelated},
};

#define CANNOT_RUN "its SQL cannot be run"

const char *draft_refusal(struct error *err, struct draft *draft)
{
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        if (guards[i].check(err, draft) < 0)
            return text_starts_with(err->message, CANNOT_RUN) ? "runs" : guards[i].name;
    return NULL;
}

const char *stated_of_model(const struct subject *subject)
{
    const struct dbt_node *node = subject->node;
    const char *parts[] = {subject->workspace->task, node->description,
                           spec_section(subject->workspace->spec, node->name)};
    struct buf text = buf_new(subject->arena);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_printf(&text, "%s\n", parts[i] ? parts[i] : "");
    return text.text;
}

const char *stated_intent(const struct subject *subject)
{
    struct buf text = buf_new(subject->arena);
    buf_add(&text, stated_of_model(subject));
    vec_each (column, &subject->node->columns)
        buf_printf(&text, "%s\n", column.description ? column.description : "");
    return text.text;
}

/* dbt would run it with the user's rights, so it first meets the rules for the LLM's queries. */
int guard_runs(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    draft->first_row = db_query_untrusted(err, draft->arena, subject->db, draft->code, 1);
    if (!draft->first_row || !(draft->sql = subject_read_sql(err, subject, draft->code)))
        return error_context(err, CANNOT_RUN);
    struct error ignored;
    const char *old = subject->code ? subject->code : subject->source;
    draft->old_sql = subject_sql(&ignored, subject);
    draft->old_text = arena_printf(draft->arena, " %s ",
                                   tokens_canonical(draft->arena, tokens_read(draft->arena, old),
                                                    (struct span){0, strlen(old)}));
    draft->intent = stated_intent(subject);
    draft->has_old_rows = subject->from && !draft_mends(draft, "build") &&
                          subject_freshness(subject)->state == TABLE_CURRENT;
    return 0;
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
        error_context(err, CANNOT_RUN);
    return rows;
}

int draft_number(int64_t *number, struct error *err, struct draft *draft, const char *sql)
{
    const struct rows *rows = draft_query(err, draft, sql);
    *number = rows ? rows_int(rows, 0, 0) : 0;
    return rows ? 0 : -1;
}
