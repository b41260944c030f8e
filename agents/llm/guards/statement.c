/* The draft is one SELECT that gives rows, reads through dbt's graph and keeps its columns, and
 * the checks find nothing new in it. */
#include <string.h>

#include "agents/facts/freshness.h"
#include "agents/llm/guards/draft.h"
#include "agents/search/trial.h"
#include "lib/base/text.h"

int guard_one_select(struct error *err, struct draft *draft)
{
    const struct tokens *tokens = tokens_read(draft->arena, draft->code);
    for (int i = 0; i < (int)tokens->list.count; i++)
        if (token_is(tokens, i, ";"))
            return error_set(err, "it has a semicolon; a model is one SELECT");
    if (!TOKEN_IS_ANY(tokens, 0, "select", "with", "from", "("))
        return error_set(err, "it is not a SELECT");
    return 0;
}

/* dbt would run it with the user's rights, so it first meets the rules for the LLM's queries. Only
 * a model that does not build is excused from the comparison with its old rows. */
int guard_runs(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    if (!(draft->first_row = db_query_untrusted(err, draft->arena, subject->db, draft->code, 1)) ||
        !(draft->sql = subject_read_sql(err, subject, draft->code)))
        return error_context(err, "its SQL cannot be run");
    draft->rows = point_of(subject->speller, draft->code);
    draft->old_sql = subject_sql(err, subject);
    if (draft_mends(draft, "build"))
        return 0;
    if (subject_freshness(subject)->state != TABLE_CURRENT)
        *err = subject_freshness(subject)->why;
    else if (draft->old_sql && (draft->old_columns = subject_columns(err, subject)))
        return 0;
    return error_context(err, "it cannot be compared with the model as it is");
}

int guard_not_empty(struct error *err, struct draft *draft)
{
    return draft->first_row->count ? 0 : error_set(err, "it leaves the model empty");
}

static bool names_table(const struct draft *draft, const struct sql *sql, const char *name)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (table->kind == SOURCE_RELATION &&
                text_equal(sql_text(draft->arena, sql, table->name_span), name))
                return true;
    return false;
}

/* A name that is spelled out works on this target alone, and hides the dependency from dbt. */
int guard_references(struct error *err, struct draft *draft)
{
    vec_each (query, &draft->sql->queries) {
        vec_each (table, &query->tables) {
            if (table->kind != SOURCE_RELATION || query->in_ephemeral)
                continue;
            const char *name = sql_text(draft->arena, draft->sql, table->name_span);
            const struct dbt_node *node = workspace_node_of(draft->subject->workspace, table);
            bool is_rendered = node && table->path.count > 1 && !strstr(draft->source, name);
            bool was_there = strstr(draft->subject->source, name) &&
                             (!draft->old_sql || names_table(draft, draft->old_sql, name));
            if (!is_rendered && !was_there)
                return error_set(err, "it names the table %s without ref() or source()", name);
        }
    }
    return 0;
}

static size_t count_words(struct arena *arena, const char *source)
{
    size_t count = 0;
    const struct tokens *tokens = tokens_read(arena, source);
    vec_each (token, &tokens->list)
        count += token.kind <= TOKEN_NUMBER;
    return count;
}

static int require_column(struct error *err, const struct draft *draft, const char *name)
{
    if (columns_find(&draft->first_row->columns, name) >= 0)
        return 0;
    return error_set(err, "it drops the column %s", name);
}

/* With no table to compare, the text must do: any error goes away if enough is deleted. */
static int keeps_what_was_written(struct error *err, const struct draft *draft)
{
    const struct subject *subject = draft->subject;
    if (draft->old_sql)
        vec_each (output, &draft->old_sql->root->outputs)
            if (output->item && output->item->alias && require_column(err, draft, output->name) < 0)
                return -1;
    vec_each (column, &subject->node->columns)
        if (text_mentions(subject->source, column.name) &&
            (!draft->old_sql || query_output(draft->old_sql->root, column.name)) &&
            require_column(err, draft, column.name) < 0)
            return -1;
    if (count_words(draft->arena, draft->source) < count_words(draft->arena, subject->source))
        return error_set(err, "it deletes SQL in place of correcting it");
    return 0;
}

int guard_columns(struct error *err, struct draft *draft)
{
    const columns *old = draft->old_columns;
    if (!old)
        return keeps_what_was_written(err, draft);
    vec_each (column, old)
        if (require_column(err, draft, column.name) < 0)
            return -1;
    return 0;
}

int guard_findings(struct error *err, struct draft *draft)
{
    if (!draft->old_columns)
        return 0;
    patches change = draft_as_change(draft);
    return trial_adds_findings(trial_of(draft->subject, &change), trial_of(draft->subject, NULL)) ==
                   YES
               ? error_set(err, "the checks find a fault in it that the model did not have")
               : 0;
}
