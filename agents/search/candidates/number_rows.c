/* A rank that gives tied rows one number becomes ROW_NUMBER. */
#include <string.h>

#include "agents/findings/repeat_hint.h"
#include "agents/search/proposal.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

static void add_remedy(remedies *found, struct subject *subject, const struct expr *rank)
{
    struct arena *arena = subject->arena;
    if (!expr_is_rank(rank) || text_equal(rank->spelling, "row_number") ||
        !query_is_own(rank->query))
        return;
    struct remedy remedy = {
        arena_printf(arena, "number the rows by row_number in the place of %s", rank->spelling),
        .query = rank->query, .is_ranked = true};
    patch_replace(arena, &remedy.patches,
                  (struct span){rank->span.start, rank->span.start + strlen(rank->spelling)},
                  edit_keywords(arena, rank->query, "row_number"));
    vec_push(arena, found, remedy);
    /* Where the tied rows differ, the order must also choose. */
    if (!rank->orders.count)
        return;
    struct field *id = source_leading(rank->query->from)->fields.items[0];
    remedy.patches = patches_sorted(arena, &remedy.patches);
    remedy.summary = arena_printf(arena, "%s, and break the ties by %s", remedy.summary, id->name);
    patch_after(arena, &remedy.patches, rank->orders.items[rank->orders.count - 1]->item_span,
                arena_printf(arena, ", %s", edit_field_name(arena, id)));
    vec_push(arena, found, remedy);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    exprs ranks = {0};
    vec_each (expr, subject_exprs(subject)) {
        struct expr *rank = expr_is(expr, "=") && expr->args.items[1]->kind == EXPR_CONSTANT
                                ? expr_definition(expr->args.items[0])
                                : NULL;
        if (rank && rank->query->from && source_leading(rank->query->from)->fields.count &&
            !exprs_has(&ranks, rank) && (!expr_is_rank(suspect->expr) || rank == suspect->expr)) {
            vec_push(subject->arena, &ranks, rank);
            add_remedy(found, subject, rank);
        }
    }
}

const struct candidate candidate_number_rows = {"shared-first " REPEAT_KINDS, propose};
