/* A column that keeps its name and is computed in another way. */
#include "agents/reviewer/rules.h"

void rule_column_value(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    const struct shape *shapes[2];
    if (!pair_has_query(pair) || !shapes_to_compare(shapes, review, pair) ||
        is_broken_by_parent(pair))
        return;
    bool same_rows = rows_are_equal(shapes);
    bool same_tables = digests_sum(&shapes[BASE]->tables) == digests_sum(&shapes[HEAD]->tables);
    strings names = {0};
    const char *example = NULL;
    kept_columns kept = columns_kept(review, shapes);
    vec_each (column, &kept) {
        const struct term *old = &column.term[BASE], *new = &column.term[HEAD];
        bool same_text = text_equal_nocase(column.text[BASE], column.text[HEAD]);
        /* rule_rows has already said why these differ. */
        bool is_explained =
            !same_tables || facts_digest(&old->lookups) != facts_digest(&new->lookups);
        if (old->value == new->value ? old->context == new->context || !same_rows || is_explained
                                     : is_explained && (same_text || old->is_copy))
            continue;
        vec_push(arena, &names, column.name);
        if (!example && !same_text)
            example = arena_printf(arena, ": `%s` → `%s`", column.text[BASE], column.text[HEAD]);
    }
    if (names.count)
        verdict_give(
            review, pair,
            (struct verdict){RULE_COLUMN_CHANGED, SEVERITY_MEDIUM,
                             arena_printf(arena, "%s %s computed differently%s",
                                          columns_in_brief(arena, &names),
                                          names.count == 1 ? "is" : "are", example ? example : ""),
                             .hint = "Compare the values with --data.", .columns = names,
                             .damage.values = names});
}
