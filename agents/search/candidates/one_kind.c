/* A join takes only one kind of the side's rows, of which each key has one. */
#include "agents/facts/join_links.h"
#include "agents/facts/operands.h"
#include "agents/facts/tally.h"
#include "agents/findings/repeat_hint.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/complete_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum { MOST_KINDS = 5, MOST_COLUMNS = 6 };

static strings kinds_of(struct subject *subject, struct source *side, struct field *field)
{
    const struct speller *speller = subject->speller;
    const char *item = SPELL(speller, NAMED, field_sql(subject->arena, field), "_value");
    struct reading listed = PROBE(subject->prober,
                                  point_first(speller, point_filtered(subject, side, NULL),
                                              SPELL(speller, DISTINCT, item), MOST_KINDS + 1),
                                  {NULL, SPELL(speller, VALUES_LISTED, "_value")});
    const char *text = listed.rows ? rows_text(listed.rows, 0, 0) : NULL;
    strings kinds = text_split(subject->arena, text ? text : "", "\x1f");
    strings_sort(&kinds);
    return kinds.count > MOST_KINDS ? (strings){0} : kinds;
}

/* Then its author set out to pick one row, and may lose those that have only another kind. */
static bool picks_already(struct arena *arena, const struct source *side)
{
    exprs terms = expr_conjuncts(arena, side->parent->condition);
    vec_each (term, &terms)
        if (expr_reads_only(arena, term, side))
            return true;
    return false;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct source *side = repeat_cause_to_mend(subject, suspect).side;
    if (!side || !side->parent->condition)
        return;
    const struct speller *speller = speller_for(subject, side->owner);
    fields all = side_fields(arena, side);
    strings conditions = {0};
    size_t tried = 0;
    vec_each (field, &all) {
        if (family_of_field(field) != TYPE_TEXT || field_is_used(field) || ++tried > MOST_COLUMNS)
            continue;
        strings kinds = kinds_of(subject, side, field);
        vec_each (kind, &kinds)
            vec_push(arena, &conditions,
                     SPELL(speller, EQUAL, field_sql(arena, field), spell_text(speller, kind)));
    }
    if (!conditions.count || subject->prober->is_waiting)
        return;
    struct tally tally = side_tally(subject, side, &conditions, NULL);
    int64_t most = picks_already(arena, side) ? tally.rows / 2 : tally.rows - 1;
    struct link best = {0};
    vec_each (condition, &conditions)
        if (!tally.where[condition_index].several && tally.where[condition_index].once > most) {
            most = tally.where[condition_index].once;
            best.condition = condition;
        }
    if (!best.condition || !tally.all.several)
        return;
    struct remedy remedy = remedy_of_link(subject, side->parent, &best);
    remedy.is_ranked = true;
    vec_push(arena, found, remedy);
}

const struct candidate candidate_one_kind = {REPEAT_KINDS, propose};
