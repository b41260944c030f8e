/* A join keeps the totals that have no partner. What it then pads is 0, and keys come from either
 * side. */
#include "agents/facts/columns.h"
#include "agents/facts/key_pairs.h"
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"

static void wrap(patches *list, const struct speller *speller, const struct expr *column,
                 const char *text)
{
    bool is_item = !column->parent && column->clause == CLAUSE_SELECT && !column->alias;
    patch_around(speller->arena, list, column->span,
                 is_item ? SPELL(speller, NAMED, text, spell_name(speller, column->field->name))
                         : text);
}

static void fill_padding(patches *list, struct subject *subject, struct source *join, bool is_full)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, join->owner);
    key_pairs pairs = key_pairs_of(NULL, arena, join);
    vec_each (expr, &join->owner->exprs) {
        if (!expr->field || expr->clause == CLAUSE_FROM || expr_is(expr->parent, "coalesce") ||
            !span_known(expr->span))
            continue;
        bool is_padded = source_within(expr->field->source, join->right)
                             ? join->join_type == JOIN_INNER
                             : is_full && source_within(expr->field->source, join->left);
        enum additivity adds = definition_additivity(
            subject->workspace, field_definition(subject->workspace, expr->field));
        if (is_padded && (adds == ADDS_UP || adds == ADDS_NOT_DISTINCT))
            wrap(list, speller, expr, SPELL(speller, ZERO_IF_NULL, PATCH_HOLE));
        vec_each (pair, &pairs)
            if (is_full && expr->field == pair.fields[0] && (pair.equality || expr->path.count > 1))
                wrap(list, speller, expr,
                     SPELL(speller, COALESCE, arena_printf(arena, PATCH_HOLE ", %s", pair.sql[1])));
    }
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct source *join = suspect->side->parent;
    const struct speller *speller = speller_for(subject, join->owner);
    const struct tokens *tokens = subject->sql->tokens;
    int first = tokens_at(tokens, join->name_span.start), last = first;
    while (!token_is(tokens, last, "join") && last < first + 2)
        last++;
    if (!token_is(tokens, last, "join"))
        return;
    for (int is_full = suspect->side == join->right; is_full < 2; is_full++) {
        const char *words = is_full ? SPELL(speller, FULL_JOIN, ) : SPELL(speller, LEFT_JOIN, );
        struct remedy remedy = {arena_printf(arena, "keep all the rows of %s, by a %s",
                                             source_label(suspect->side), words),
                                .query = join->owner};
        patch_replace(arena, &remedy.patches,
                      (struct span){join->name_span.start, tokens->list.items[last].span.end},
                      words);
        fill_padding(&remedy.patches, subject, join, is_full);
        vec_push(arena, found, remedy);
    }
}

const struct candidate candidate_keep_totals = {"stranded-totals", propose};
