#include "agents/facts/look.h"

#include "agents/facts/table.h"

patches look_limits(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    const char *first = SPELL(speller, LIMIT, SPELL(speller, SELECT, "*", PATCH_HOLE),
                              spell_number(speller, LARGE_TABLE_ROWS));
    patches limits = {0};
    if (speller->dialect->bills_whole_columns)
        return limits;
    /* A correlated subquery would lose its index. */
    vec_each (query, &subject->sql->queries)
        vec_each (table, &query->tables)
            if (table->relation && !query->is_correlated)
                patch_wrap_source(subject->arena, &limits, table, first);
    return limits;
}

struct look look_at_source(struct subject *subject, const struct source *source)
{
    patches limits = look_limits(subject);
    return (struct look){point_source(subject->speller, source, &limits),
                         point_source(subject->speller, source, NULL)};
}

struct look look_at_input(struct subject *subject, struct query *query)
{
    patches limits = look_limits(subject);
    return (struct look){point_input(subject->speller, query, &limits),
                         point_input(subject->speller, query, NULL)};
}

struct look look_at_output(struct subject *subject, struct query *query, const strings *items)
{
    patches limits = look_limits(subject);
    return (struct look){point_output(subject->speller, query, items, &limits),
                         point_output(subject->speller, query, items, NULL)};
}

struct look look_where(struct subject *subject, struct look look, const char *condition)
{
    return (struct look){point_where(subject->speller, look.first, condition),
                         point_where(subject->speller, look.whole, condition)};
}

struct reading look_for(struct subject *subject, struct look look, const measures *list)
{
    struct reading first = probe(subject->prober, point_tentative(look.first), list);
    return reading_int(first, 0) ? probe(subject->prober, point_tentative(look.whole), list)
                                 : first;
}
