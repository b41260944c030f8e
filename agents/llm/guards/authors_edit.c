/* The author's edit is taken as meant, and so is a suggestion's being left unmade. */
#include <string.h>

#include "agents/facts/base_version.h"
#include "agents/llm/guards/draft.h"
#include "agents/privacy/marks.h"
#include "agents/privacy/taint.h"
#include "lib/base/text.h"

#define NO_QUOTE "quotes no words of the task, the spec or the YML that ask for it"

enum version { AT_BASE, NOW, IN_DRAFT, VERSIONS };
enum { PHRASE_TOKENS = 3 };

/* How often each version has one token, or one run of them. */
struct tally {
    const char *text;
    bool is_phrase;
    int counts[VERSIONS];
};

struct census {
    struct map by_text;
    VEC(struct tally *) tallies;
};

static void count_runs(struct arena *arena, struct census *census, enum version version,
                       const char *source, size_t length)
{
    const struct tokens *tokens = tokens_read(arena, source);
    for (size_t first = 0; first + length <= tokens->list.count; first++) {
        struct range run = {(int)first, (int)(first + length)};
        const char *text = tokens_canonical(arena, tokens, range_span(tokens, run));
        struct tally *tally = map_get(&census->by_text, text);
        if (length == 1 && tokens->list.items[first].kind > TOKEN_NUMBER)
            continue;
        if (!tally) {
            *(tally = NEW(arena, struct tally)) = (struct tally){text, length > 1, {0}};
            map_put(arena, &census->by_text, text, tally);
            vec_push(arena, &census->tallies, tally);
        }
        tally->counts[version]++;
    }
}

/* SQL that the author took out and the draft brings back, or put in and the draft takes out. In
 * SQL that does not build, some of the author's words must go. */
static const char *part_taken_back(const struct draft *draft)
{
    const char *texts[] = {json_text(draft->subject->brief, "base_text"), draft->subject->source,
                           draft->source};
    struct census census = {0};
    for (enum version version = AT_BASE; texts[AT_BASE] && version < VERSIONS; version++) {
        count_runs(draft->arena, &census, version, texts[version], 1);
        count_runs(draft->arena, &census, version, texts[version], PHRASE_TOKENS);
    }
    vec_each (tally, &census.tallies) {
        int base = tally->counts[AT_BASE], now = tally->counts[NOW], next = tally->counts[IN_DRAFT];
        if ((now < base && now < next && (tally->is_phrase || !now)) ||
            (now > base && now > next && !tally->is_phrase && !draft_mends(draft, "build")))
            return tally->text;
    }
    return NULL;
}

int guard_what_was_asked(struct error *err, struct draft *draft)
{
    const char *part = json_true(draft->subject->brief, "is_meant") ? part_taken_back(draft) : NULL;
    return part ? error_set(err, "it takes back part of an edit that the task asks for, at `%s`",
                            part)
                : 0;
}

int guard_authors_edit(struct error *err, struct draft *draft)
{
    const char *part = draft->backed_by ? NULL : part_taken_back(draft);
    return part ? error_set(err, "it takes back part of the author's edit, at `%s`, and " NO_QUOTE,
                            part)
                : 0;
}

/* Rows that the LLM calls wrong may be just what the author meant. So may SQL that a check only
 * suggests changing, unless the rows that come out are themselves at fault. */
static bool rests_on_intent(const struct draft *draft)
{
    bool is_opinion = true;
    json_each (fail, draft->fails) {
        if (json_first(json_get(fail, "repair")) && !json_true(fail, "symptom") &&
            !json_true(fail, "repeats"))
            return true;
        is_opinion &= json_is(fail, "by", "llm");
    }
    return is_opinion;
}

int guard_unbacked(struct error *err, struct draft *draft)
{
    json_each (plan, json_get(draft->subject->workspace->job, "unbacked")) {
        json_each (edit, json_get(plan, "edits")) {
            size_t start = (size_t)json_int(edit, "start", 0);
            size_t end = start + strlen(json_text_or(edit, "old", ""));
            vec_each (patch, &draft->edits)
                if (patch.span.start <= end && start <= patch.span.end)
                    return error_set(err, "it edits the SQL of a suggestion that nothing backs: %s",
                                     json_text_or(plan, "summary", ""));
        }
    }
    return draft->backed_by || !rests_on_intent(draft)
               ? 0
               : error_set(err, "it rests on a guess at what was meant, and " NO_QUOTE);
}

static bool is_passed_on(const struct output *output)
{
    return output->field && !field_origin(output->field)->output;
}

/* A mark on a column that the edit lost spreads no more, so the base says what it was made from. */
static bool is_personal(const struct draft *draft, struct taint *taint, struct output *output)
{
    struct error ignored; /* then only today's marks are known */
    struct subject *subject = draft->subject;
    struct sql *base = subject->change == DBT_MODIFIED ? subject_base_sql(&ignored, subject) : NULL;
    struct lineage lineage = lineage_of_output(draft->arena, output);
    vec_each (marked, base ? &base->root->outputs : &(outputs){0}) {
        if (!pii_column_is_marked(subject->node, marked->name))
            continue;
        struct lineage origins = lineage_of_output(draft->arena, marked);
        vec_each (origin, &origins.fields)
            vec_each (field, &lineage.fields)
                if (origin->source->relation &&
                    origin->source->relation == field->source->relation &&
                    text_equal_nocase(origin->name, field->name))
                    return true;
    }
    return taint_in_output(taint, output);
}

/* The author may have dropped the column, blanked it, or hashed it. */
int guard_personal(struct error *err, struct draft *draft)
{
    struct subject *subject = draft->subject;
    struct taint *taint = taint_open(draft->arena, subject->workspace);
    vec_each (output, taint ? &draft->sql->root->outputs : &(outputs){0}) {
        bool has_data = is_personal(draft, taint, output);
        if (!has_data && !pii_column_is_marked(subject->node, output->name))
            continue;
        struct output *old = output_counterpart(draft->old_sql, output);
        bool was_as_open =
            old ? (!has_data || is_personal(draft, taint, old)) &&
                      (is_passed_on(old) || !is_passed_on(output))
                : !draft->old_sql && (text_mentions(subject->source, output->name) ||
                                      (output->item && !draft_adds(draft, output->item)));
        if (!was_as_open)
            return error_set(err, "it puts personal data into %s", output->name);
    }
    return 0;
}
