/* A number in text loses the marks that keep it from being converted. */
#include "agents/facts/look.h"
#include "agents/search/proposal.h"

static void add_edit(remedies *found, struct subject *subject, const struct suspect *suspect,
                     const char *summary, const char *wrapping)
{
    patches list = {0};
    vec_each (cast, &suspect->parts)
        patch_around(subject->arena, &list, cast->args.items[0]->span, wrapping);
    remedies_add(found, subject, suspect->query, summary, list);
    found->items[found->count - 1].is_ranked = true;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const struct speller *speller = speller_for(subject, suspect->query);
    if (suspect->expr->kind != EXPR_CAST || !type_family_is_number(expr_family(suspect->expr)))
        return;
    const char *text = expr_sql(subject->arena, suspect->operand);
    /* A comma that parts thousands has three digits after it, and the last no more. */
    const char *is_decimal = SPELL(speller, EITHER, SPELL(speller, MATCHES, text, "'%,_'"),
                                   SPELL(speller, MATCHES, text, "'%,__'"));
    struct reading commas =
        PROBE(subject->prober, point_tentative(look_at_input(subject, suspect->query).first),
              {NULL, SPELL(speller, ROWS_WHERE, is_decimal)});
    const char *no_commas = SPELL(speller, REPLACED, PATCH_HOLE, "','", "''");
    if (reading_int(commas, 0)) {
        add_edit(found, subject, suspect, "read the comma as a decimal point",
                 SPELL(speller, REPLACED, PATCH_HOLE, "','", "'.'"));
        add_edit(found, subject, suspect,
                 "read points as thousands and the comma as a decimal point",
                 SPELL(speller, REPLACED, SPELL(speller, REPLACED, PATCH_HOLE, "'.'", "''"), "','",
                       "'.'"));
        return;
    }
    add_edit(found, subject, suspect, "take out the commas", no_commas);
    add_edit(found, subject, suspect, "take out commas, spaces and signs of currency",
             SPELL(speller, WITHOUT_CHARACTERS, PATCH_HOLE, "', $€£'"));
}

const struct candidate candidate_plain_number = {"lost-cast", propose};
