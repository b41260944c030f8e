/* A join that the base had too, and that an edit has made multiply rows or lose matches. */
#include <inttypes.h>
#include <string.h>

#include "agents/facts/base_version.h"
#include "agents/facts/edit_match.h"
#include "agents/facts/join_links.h"
#include "agents/facts/joins.h"
#include "agents/findings/remedy.h"
#include "agents/search/candidates/complete_key.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

static const struct kind loses_matches = {"edited-join", STATUS_WARN,
                                          "since the edit, the join to {} {}",
                                          .hint = "Compare its kind and its keys with the base's."};

static struct source *join_at_base(struct subject *subject, const struct source *join)
{
    struct source *old = join_counterpart(subject->arena, subject_base_or_none(subject), join);
    return old && join_is_measurable(subject->arena, old) ? old : NULL;
}

static bool is_same_sql(struct arena *arena, const char *left, const char *right)
{
    return text_equal(
        tokens_canonical(arena, tokens_read(arena, left), (struct span){0, strlen(left)}),
        tokens_canonical(arena, tokens_read(arena, right), (struct span){0, strlen(right)}));
}

static const char *keys_text(struct arena *arena, struct source *join)
{
    struct join_keys keys = join_keys_of(arena, join);
    return arena_printf(arena, "%s = %s", strings_join(arena, &keys.left, ", "),
                        strings_join(arena, &keys.right, ", "));
}

/* Its keys, its condition and its lookup with the CTEs behind that. */
static const char *whole_text(struct arena *arena, struct source *join, struct source *side)
{
    const char *condition = join->condition ? expr_sql(arena, join->condition) : NULL;
    return arena_printf(
        arena, "%s\n%s\n%s", keys_text(arena, join), condition ? condition : "",
        cut_at(arena, side->owner, NULL, sql_text(arena, side->owner->sql, side->span)));
}

/* This side of the same join at the base, if the edit changed it or the condition. */
static struct source *edited_lookup_at_base(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    struct source *join = side->parent, *old = join_at_base(subject, join);
    if (!old)
        return NULL;
    struct source *old_side = side == join->left ? old->left : old->right;
    return is_same_sql(arena, whole_text(arena, join, side), whole_text(arena, old, old_side))
               ? NULL
               : old_side;
}

enum answer side_multiplies_since_edit(struct subject *subject, struct source *side)
{
    struct source *old = edited_lookup_at_base(subject, side);
    struct reading then = old ? side_growth(subject, old, NULL) : (struct reading){0};
    if (!then.rows || reading_int(then, 1) > reading_int(then, 0))
        return old && !then.rows && !then.refusal ? UNKNOWN : NO;
    struct reading now = side_growth(subject, side, NULL);
    return now.rows ? answer_of(reading_int(now, 1) > reading_int(now, 0)) : UNKNOWN;
}

/* From its first keyword to the table. */
static struct span join_words(const struct source *join)
{
    const struct tokens *tokens = join->owner->sql->tokens;
    return (struct span){
        join->name_span.start,
        tokens->list.items[tokens_at(tokens, join->right->span.start) - 1].span.end};
}

static void put_back(patches *list, struct subject *subject, struct span now,
                     const struct source *old, struct span then)
{
    struct arena *arena = subject->arena;
    const char *text = sql_text(arena, old->owner->sql, then),
               *source = subject_base_source(subject, then);
    if (source && !is_same_sql(arena, text, sql_text(arena, subject->sql, now)))
        vec_push(arena, list, (struct patch){now, text, source, false});
}

/* A trial has no base to differ from, so this is offered without the search. */
static void offer_old_join(struct subject *subject, cJSON *finding, const struct source *join,
                           const struct source *old)
{
    struct remedy remedy = {.summary = arena_printf(subject->arena, "join %s as the base did",
                                                    source_label(join->right)),
                            .query = join->owner};
    if (join->join_type != old->join_type)
        put_back(&remedy.patches, subject, join_words(join), old, join_words(old));
    if (join->condition && old->condition)
        put_back(&remedy.patches, subject, join->condition->span, old, old->condition->span);
    if (remedy.patches.count && subject->in_scope)
        finding_suggest(subject, finding, &remedy);
}

void finding_compare_join(struct subject *subject, cJSON *finding, struct source *side)
{
    struct source *old = edited_lookup_at_base(subject, side);
    finding_number(finding, "rows after it at the base",
                   reading_int(side_growth(subject, old, NULL), 1));
    links missing = side_completions(subject, side);
    if (!missing.count) {
        offer_old_join(subject, finding, side->parent, old->parent);
        return;
    }
    struct remedy remedy = remedy_of_link(subject, side->parent, &missing.items[0]);
    if (remedy.patches.count)
        finding_offer(subject, finding, &remedy);
}

void check_lost_matches(struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    struct source *old = join_at_base(subject, join);
    if (!old || join->join_type == JOIN_RIGHT || !join_keys_of(arena, join).left.count ||
        !join_keys_of(arena, old).left.count)
        return;
    bool is_made_inner = join->join_type == JOIN_INNER && old->join_type != JOIN_INNER;
    if (!is_made_inner && is_same_sql(arena, keys_text(arena, join), keys_text(arena, old)))
        return;
    struct matches now = join_matches(subject, join, false);
    if (now.matched == now.rows)
        return;
    struct matches then = join_matches(subject, old, true); /* it may read columns that are gone */
    int64_t old_kept = is_made_inner ? then.rows : then.matched;
    if (!now.is_known || !then.is_known || now.rows - now.matched <= then.rows - old_kept)
        return;
    const char *label = source_label(join->right);
    cJSON *finding = FINDING(
        subject, &loses_matches, label, join->name_span, label,
        arena_printf(
            arena, "%s %" PRId64 " of %" PRId64 " rows; at the base, %" PRId64 " of %" PRId64,
            is_made_inner ? "keeps" : "matches", now.matched, now.rows, old_kept, then.rows));
    finding_number(finding, "rows at the base", old_kept);
    finding_number(finding, "rows now", now.matched);
    finding_evidence(finding, now.sql, NULL);
    finding_weight(finding, now.rows - now.matched, now.rows);
    offer_old_join(subject, finding, join, old);
}
