#include "agents/llm/judge/backer.h"

#include <string.h>

#include "agents/facts/base_version.h"
#include "agents/llm/judge/dossier.h"
#include "agents/llm/judge/written.h"
#include "agents/privacy/marks.h"
#include "agents/privacy/taint.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

enum { PART_LIMIT = 8000 };

struct backer {
    struct agent *agent;
    struct subject *subject;
    const cJSON *questions;
    statements written;
    bool asks_task, was_corrected;
};

/* A string that a rule writes, and that is neither the author's nor a model's name, is data. */
static const char *without_values(struct backer *backer, const char *text)
{
    struct subject *subject = backer->subject;
    struct arena *arena = subject->arena;
    const struct tokens *tokens = tokens_read(arena, text);
    patches masks = {0};
    vec_each (token, &tokens->list) {
        const char *literal = span_text(arena, text, token.span);
        if (token.kind == TOKEN_STRING && !strstr(subject->source, literal) &&
            !strstr(json_text_or(subject->brief, "base_text", ""), literal))
            patch_replace(arena, &masks, token.span,
                          privacy_mask_message(backer->agent->privacy, arena, literal));
    }
    return patches_apply(arena, text, (struct span){0, strlen(text)}, &masks);
}

static const char *diff_of(struct backer *backer, const cJSON *option)
{
    struct subject *subject = backer->subject;
    struct span whole = {0, strlen(subject->source)};
    patches edits = {0};
    json_each (edit, json_get(option, "edits")) {
        size_t start = (size_t)json_int(edit, "start", 0);
        patch_replace(subject->arena, &edits,
                      (struct span){start, start + strlen(json_text_or(edit, "old", ""))},
                      without_values(backer, json_text_or(edit, "new", "")));
    }
    return dossier_diff(subject->arena, subject->source,
                        patches_apply(subject->arena, subject->source, whole, &edits));
}

/* The totals become a sample of two rows, so that they are withheld as any other values are. */
static const char *effect_of(struct backer *backer, const cJSON *option)
{
    struct arena *arena = backer->subject->arena;
    cJSON *effect = json_put_copy(json_array(arena), NULL, json_get(option, "effect"));
    if (!effect)
        return "not measured";
    cJSON *sample = json_put_object(effect, "sample"), *rows = json_put_array(sample, "rows");
    cJSON *before = json_put_array(rows, NULL), *after = json_put_array(rows, NULL);
    json_each (total, json_get(effect, "totals")) {
        json_put_text(json_list(sample, "columns"), NULL, json_text_or(total, "column", ""));
        json_put_text(before, NULL, json_text_or(total, "before", "NULL"));
        json_put_text(after, NULL, json_text_or(total, "after", "NULL"));
    }
    privacy_mask_about(backer->agent->privacy, backer->subject, effect);
    struct buf text = buf_new(arena);
    buf_printf(&text, "%lld rows become %lld", (long long)json_int(effect, "rows_before", 0),
               (long long)json_int(effect, "rows_after", 0));
    sample = json_get(effect, "sample");
    strings names = json_strings(arena, json_get(sample, "columns"));
    strings was = json_strings(arena, json_first(json_get(sample, "rows")));
    strings is = json_strings(arena, cJSON_GetArrayItem(json_get(sample, "rows"), 1));
    vec_each (name, &names)
        buf_printf(&text, "; the total of %s goes from %s to %s", name, was.items[name_index],
                   is.items[name_index]);
    return text.text;
}

static void add_options(struct buf *out, struct backer *backer, const cJSON *question)
{
    int number = 0;
    if (backer->asks_task)
        buf_add(out, "Choice 1: the task asks for this change\n");
    json_each (option, json_get(question, "options")) {
        buf_printf(out, "Choice %d: %s\nEffect: %s\n", ++number,
                   privacy_mask_message(backer->agent->privacy, out->arena,
                                        json_text_or(option, "summary", "")),
                   effect_of(backer, option));
        dossier_add_part(out, "diff", diff_of(backer, option), PART_LIMIT);
    }
    buf_add(out, "Choice 0: none of these\n");
}

/* A small model cannot be trusted to copy words, so it names them by number. */
static const char *write_opening(struct backer *backer)
{
    struct subject *subject = backer->subject;
    struct buf text = buf_new(subject->arena);
    buf_printf(&text, "# Model %s\n", subject->node->name);
    if (subject->change == DBT_MODIFIED)
        dossier_add_part(
            &text, "authors_edit",
            dossier_diff(subject->arena, json_text(subject->brief, "base_text"), subject->source),
            PART_LIMIT);
    int number = 0;
    json_each (question, backer->questions) {
        buf_printf(&text, "\n## Question %d\n", ++number);
        dossier_add_finding(&text, backer->agent, subject, json_get(question, "finding"), false);
        add_options(&text, backer, question);
    }
    buf_add(&text, "\n## What the author wrote\n");
    vec_each (statement, &backer->written)
        buf_printf(&text, "Sentence %zu (%s): %s\n", statement_index + 1, statement.place,
                   text_shorten(text.arena, statement.words, PART_LIMIT));
    buf_add(&text, backer->written.count ? "" : "Nothing.\n");
    return text.text;
}

static const cJSON *question_of(const struct backer *backer, const cJSON *answer)
{
    return cJSON_GetArrayItem(backer->questions, (int)json_int(answer, "question", 0) - 1);
}

/* Whether it names one of its question's choices, of which 0 is one. */
static bool is_a_choice(const struct backer *backer, const cJSON *answer)
{
    const cJSON *question = question_of(backer, answer);
    int64_t choices = backer->asks_task ? 1 : (int64_t)json_count(json_get(question, "options"));
    return question && json_int(answer, "choice", 0) <= choices;
}

/* The words that back this answer's choice, if it makes one and names any. */
static const char *backing_of(struct backer *backer, const cJSON *answer)
{
    size_t sentence = (size_t)json_int(answer, "sentence", 0);
    if (!is_a_choice(backer, answer) || json_int(answer, "choice", 0) < 1 || sentence < 1 ||
        sentence > backer->written.count)
        return NULL;
    const char *quote = backer->written.items[sentence - 1].words;
    return backer->asks_task ? quote_in_task(backer->subject, quote)
                             : quote_in_writing(backer->subject, quote,
                                                json_get(question_of(backer, answer), "finding"));
}

/* A wrong number gets one correction. After that it merely backs nothing. */
static int check_submission(struct error *err, struct arena *arena, void *agent,
                            const cJSON *submission)
{
    (void)arena;
    struct backer *backer = ((struct agent *)agent)->owner;
    json_each (answer, backer->was_corrected ? NULL : json_get(submission, "answers")) {
        if (is_a_choice(backer, answer) &&
            (size_t)json_int(answer, "sentence", 0) <= backer->written.count)
            continue;
        backer->was_corrected = true;
        error_set(err, "there is no such question, choice or sentence");
        return error_hint(err, "Give only numbers that are listed.");
    }
    return 0;
}

static const cJSON *consult(struct error *err, struct backer *backer)
{
    struct subject *subject = backer->subject;
    struct arena *arena = subject->arena;
    const char *prompt = backer->asks_task ? "asked" : "backer";
    struct conversation conversation = agent_conversation(
        arena, backer->agent, (const char *const[]){prompt, NULL}, "submit_choices");
    conversation.tools.count = 0;
    conversation.purpose = arena_printf(arena, "intent of %s", subject->node->name);
    conversation.opening = write_opening(backer);
    conversation.check_submission = check_submission;
    const char *sent = arena_printf(arena, "%s%s", conversation.system, conversation.opening);
    struct agent_memo memo = {arena_printf(arena, "%s %s", prompt, subject->node->id),
                              digest_hex(arena, sent, strlen(sent))};
    const cJSON *submission = agent_recall(arena, backer->agent, memo);
    if (!submission && (submission = conversation_run(err, arena, &conversation)))
        agent_remember(arena, backer->agent, memo, submission);
    return submission;
}

/* Two answers to one question are doubt. */
static const cJSON *sole_answer(const cJSON *submission, int64_t number)
{
    const cJSON *found = NULL;
    json_each (answer, json_get(submission, "answers")) {
        if (json_int(answer, "question", 0) != number)
            continue;
        if (found)
            return NULL;
        found = answer;
    }
    return found;
}

/* Whether it is about the lack of a column that is personal here, at the base or upstream. */
static bool lacks_personal_column(struct subject *subject, const cJSON *finding)
{
    struct error ignored; /* a model with no base has lost no column */
    const char *name = json_text_or(finding, "about", "");
    struct taint *taint =
        TEXT_IS_ANY(json_text_or(finding, "kind", ""), "lost-column", "missing-column")
            ? taint_open(subject->arena, subject->workspace)
            : NULL;
    if (!taint)
        return false;
    vec_each (parent, &subject->node->parents)
        if (taint_in_column(taint, parent, name))
            return true;
    struct sql *base = subject->change == DBT_MODIFIED ? subject_base_sql(&ignored, subject) : NULL;
    struct output *old = base ? query_output(base->root, name) : NULL;
    return pii_column_is_marked(subject->node, name) || (old && taint_in_output(taint, old));
}

int backer_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    struct backer backer = {.agent = agent_open(err, arena, workspace),
                            .questions = json_get(workspace->job, "questions"),
                            .asks_task = json_true(workspace->job, "asks_task")};
    if (!backer.agent || !(backer.subject = agent_subject(err, workspace)))
        return -1;
    backer.agent->owner = &backer;
    backer.written = (backer.asks_task ? statements_of_task : statements_written)(backer.subject);
    json_each (question, backer.asks_task ? NULL : backer.questions)
        statements_add_names(&backer.written, backer.subject, json_get(question, "finding"));
    struct error reason = {0};
    const cJSON *submission = consult(&reason, &backer);
    if (!submission && agent_degrade(err, backer.agent, &reason) < 0)
        return -1;
    cJSON *verdicts = json_array(arena);
    json_each (question, backer.questions) {
        cJSON *verdict = json_put_object(verdicts, NULL);
        const cJSON *answer = sole_answer(submission, (int64_t)json_count(verdicts));
        if (!is_a_choice(&backer, answer) ||
            (!backer.asks_task &&
             lacks_personal_column(backer.subject, json_get(question, "finding"))))
            continue;
        json_put_int(verdict, "choice", json_int(answer, "choice", 0));
        json_put_text(verdict, "backed_by", backing_of(&backer, answer));
    }
    return workspace_emit(err, workspace, verdicts);
}
