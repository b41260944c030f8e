/* An incremental run compiles a draft to other SQL than a full build does. That SQL is held to the
 * same rules, and an edit of it is judged by replaying the model's loads. */
#include "agents/llm/guards/draft.h"
#include "agents/replay/replay.h"
#include "lib/base/text.h"

int guard_step(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    struct draft step = *draft;
    step.code = json_text(subject->workspace->job, "step_code");
    if (!step.code || text_equal(step.code, draft->code))
        return 0;
    if (guard_one_select(err, &step) < 0 ||
        !db_query_untrusted(err, draft->arena, subject->db, step.code, 1) ||
        !(step.sql = subject_read_sql(err, subject, step.code)) ||
        guard_references(err, &step) < 0 || guard_personal(err, &step) < 0)
        return error_context(err, "in an incremental run");
    draft->step = step.sql;
    return 0;
}

int guard_replay(struct error *err, struct draft *draft)
{
    if (!draft->edits_step)
        return 0;
    struct dbt_node *node = NEW(draft->arena, struct dbt_node);
    *node = *draft->subject->node;
    node->compiled_code = json_text(draft->subject->workspace->job, "step_code");
    node->full_refresh_code = draft->code;
    node->raw_code = draft->source;
    struct subject *edited = subject_open(err, draft->arena, draft->subject->workspace, node);
    if (!edited || !subject_sql(err, edited))
        return -1;
    enum answer is_right = increment_replays_rightly(edited);
    return is_right == YES ? 0
           : is_right == NO
               ? error_set(err, "on replay, its incremental runs give other rows than a full build")
               : error_set(err, "its incremental runs could not be replayed");
}
