/* A column that both sides have becomes the key, or is taken from the side that it describes. */
#include "agents/facts/join_links.h"
#include "agents/search/candidate.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    links namesakes = side_namesakes(subject, suspect->side);
    vec_each (link, &namesakes) {
        if (!text_equal(link.own->name, suspect->names.items[0]))
            continue;
        struct remedy remedy = {.query = suspect->query};
        if (suspect->expr) {
            remedy.summary = arena_printf(arena, "join on %s in the place of %s", link.condition,
                                          subject_excerpt(subject, suspect->expr->span));
            patch_replace(arena, &remedy.patches, suspect->expr->span, link.condition);
        } else if (suspect->operand) {
            remedy.summary = arena_printf(arena, "take %s from %s", link.own->name,
                                          source_label(link.theirs->source));
            vec_each (expr, &suspect->query->exprs)
                if (expr->field == link.own && expr->clause != CLAUSE_FROM)
                    patch_replace(arena, &remedy.patches, expr->span,
                                  field_sql(arena, link.theirs));
        } else {
            remedy.summary = arena_printf(arena, "take %s from %s too", link.own->name,
                                          source_label(suspect->side));
            vec_each (expr, &suspect->query->exprs)
                if (expr->field == link.theirs && expr->clause != CLAUSE_FROM)
                    patch_replace(arena, &remedy.patches, expr->span, field_sql(arena, link.own));
        }
        vec_push(arena, found, remedy);
    }
}

const struct candidate candidate_agreeing_column = {"contradiction", propose};
