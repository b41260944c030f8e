/* A text is trimmed, and given one case, wherever the query selects it, counts it or groups by it.
 */
#include "agents/facts/row_values.h"
#include "agents/search/proposal.h"

static void add_edit(remedies *found, struct subject *subject, const struct expr *value,
                     const char *summary, const char *wrapping)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, value->query);
    patches list = {0};
    vec_each (expr, &value->query->exprs) {
        bool is_place = expr == value || (!expr->parent && expr->clause == CLAUSE_GROUP);
        if (!is_place || expr->output || !exprs_alike(arena, expr, value))
            continue;
        patch_around(arena, &list, expr->span, wrapping);
        if (!expr->parent && expr->clause == CLAUSE_SELECT && !expr->alias && expr->field)
            patch_after(arena, &list, expr->span,
                        SPELL(speller, NAMED, "", spell_name(speller, expr->field->name)));
    }
    remedies_add(found, subject, value->query,
                 arena_printf(arena, summary ? "trim %s, and put it in %s case" : "trim %s%s",
                              subject_excerpt(subject, value->span), summary ? summary : ""),
                 list);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *trimmed = SPELL(speller, TRIM, PATCH_HOLE);
    add_edit(found, subject, suspect->expr, NULL, trimmed);
    add_edit(found, subject, suspect->expr, "lower", SPELL(speller, LOWER, trimmed));
    add_edit(found, subject, suspect->expr, "upper", SPELL(speller, UPPER, trimmed));
}

const struct candidate candidate_one_spelling = {"stray-spelling", propose};
