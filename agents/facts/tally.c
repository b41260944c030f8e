#include "agents/facts/tally.h"

#include "agents/facts/joins.h"
#include "agents/facts/table.h"

enum { FIRST_ROWS = 10 * 1000 };

enum answer inputs_are_below(struct subject *subject, int64_t rows)
{
    enum answer are_below = YES;
    vec_each (query, &subject->sql->queries)
        vec_each (table, &query->tables) {
            if (!table->relation || !query->is_live)
                continue;
            int64_t has = table_rows(subject, table_of_relation(subject, table->relation));
            are_below = answer_and(are_below, has < 0 ? UNKNOWN : answer_of(has < rows));
        }
    return are_below;
}

struct point point_filtered(struct subject *subject, struct source *source, const patches *changes)
{
    struct point point = point_tentative(point_source(subject->speller, source, changes));
    exprs terms = expr_conjuncts(subject->arena, source->owner->where);
    vec_each (term, &terms)
        if (expr_reads_only(subject->arena, term, source))
            point = point_where(subject->speller, point, expr_sql(subject->arena, term));
    return point;
}

static void make_inner(struct arena *arena, patches *list, const struct source *join)
{
    const struct tokens *tokens = join->owner->sql->tokens;
    int at = span_range(tokens, join->name_span).first;
    for (; TOKEN_IS_ANY(tokens, at, "left", "right", "full", "outer"); at++)
        patch_replace(arena, list, tokens->list.items[at].span, "");
}

struct point point_pairs(struct subject *subject, struct source *join, const patches *changes)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    patches all = changes ? patches_sorted(arena, changes) : (patches){0};
    bool hides_keys = join->using_columns.count && speller->dialect->syntax->using_hides_sides;
    if (hides_keys)
        make_inner(arena, &all, join);
    struct point pairs = point_filtered(subject, join, &all);
    struct join_keys keys = join_keys_of(arena, join);
    if (join->join_type == JOIN_INNER || hides_keys)
        return pairs;
    return point_where(speller, pairs,
                       join->condition ? expr_sql(arena, join->condition)
                       : keys.left.count
                           ? SPELL(speller, EQUAL, keys.left.items[0], keys.right.items[0])
                           : NULL);
}

/* `numbers` tell apart the rows opposite `side`. */
static struct point numbered_pairs(strings *numbers, struct subject *subject, struct source *side,
                                   const patches *changes, bool is_whole)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct source *join = side->parent, *other = side_opposite(side);
    patches all = changes ? patches_sorted(arena, changes) : (patches){0};
    vec_each (table, &join->owner->tables) {
        if (!source_is_visible(table, other))
            continue;
        patches within = changes ? patches_sorted(arena, changes) : (patches){0};
        if (!is_whole && table == source_leading(other))
            patch_wrap_source(arena, &within, table,
                              SPELL(speller, LIMIT, SPELL(speller, SELECT, "*", PATCH_HOLE),
                                    spell_number(speller, FIRST_ROWS)));
        vec_push(arena, numbers, trail_number_rows(arena, &all, table, &within));
    }
    return point_pairs(subject, join, &all);
}

static struct meetings meetings_at(struct reading reading, size_t index)
{
    return (struct meetings){reading_int(reading, 2 * index + 1),
                             reading_int(reading, 2 * index + 2)};
}

struct tally side_tally(struct subject *subject, struct source *side, const strings *conditions,
                        const patches *changes)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    size_t count = conditions ? conditions->count : 0;
    struct meetings *where = NEW_ARRAY(arena, struct meetings, count + 1);
    enum answer is_small = inputs_are_below(subject, LARGE_TABLE_ROWS);
    if (is_small == UNKNOWN)
        return (struct tally){.where = where};
    strings numbers = {0}, items = {0};
    struct point pairs = numbered_pairs(&numbers, subject, side, changes, is_small == YES);
    measures list = {0};
    vec_push(arena, &list, (struct measure){"rows with a match", SPELL(speller, ROWS)});
    for (size_t i = 0; i <= count; i++) {
        const char *name = arena_printf(arena, "_met_%zu", i);
        vec_push(
            arena, &items,
            SPELL(speller, NAMED,
                  i ? SPELL(speller, ROWS_WHERE, conditions->items[i - 1]) : SPELL(speller, ROWS),
                  name));
        vec_push(arena, &list,
                 (struct measure){i ? NULL : "with one",
                                  SPELL(speller, ROWS_WHERE, SPELL(speller, EQUAL, name, "1"))});
        vec_push(arena, &list,
                 (struct measure){i ? NULL : "with several",
                                  SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, name, "1"))});
    }
    struct reading reading =
        probe(subject->prober,
              point_select(speller, pairs, spell_list(speller, &items),
                           SPELL(speller, GROUP_BY, spell_list(speller, &numbers))),
              &list);
    for (size_t i = 0; i < count; i++)
        where[i] = meetings_at(reading, i + 1);
    return (struct tally){reading, reading_int(reading, 0), meetings_at(reading, 0), where};
}
