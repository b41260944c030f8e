/* What a join does to the rows on its left. Each table's rows are numbered, so a row is told from
 * its copies even where the table has no key, or holds the same row twice. */
#include <string.h>

#include "agents/trace/step.h"
#include "lib/sql/inspect.h"
#include "lib/sql/trail.h"

struct numbered_join {
    const struct speller *speller;
    struct step *step;
    patches changes;
    const char *left;      /* the columns that tell one left row from another */
    const char *has_left;  /* NULL in a row that only the right side gave */
    const char *has_right; /* NULL in a row that only the left side gave */
};

static const char *number_tables(struct numbered_join *join, const struct source *side)
{
    struct arena *arena = join->speller->arena;
    strings numbers = {0};
    vec_each (table, &join->step->query->tables)
        if (source_within(table, side) && source_is_visible(table, join->step->source)) {
            /* Without its table, so that it holds outside the join too. */
            const char *number = trail_number_rows(arena, &join->changes, table, NULL);
            vec_push(arena, &numbers, strrchr(number, '.') ? strrchr(number, '.') + 1 : number);
        }
    return spell_list(join->speller, &numbers);
}

static struct point rows_of(const struct numbered_join *join)
{
    struct point point = point_source(join->speller, join->step->source, &join->changes);
    return join->step->filter ? point_where(join->speller, point, join->step->filter) : point;
}

static bool count_effects(struct prober *prober, const struct numbered_join *join)
{
    const struct speller *s = join->speller;
    const char *named[] = {SPELL(s, NAMED, join->has_left, "_left"),
                           SPELL(s, NAMED, SPELL(s, ROWS), "_copies"),
                           SPELL(s, NAMED, SPELL(s, VALUES, join->has_right), "_matches")};
    strings items = {named, COUNT_OF(named), 0};
    const char *is_alone =
        SPELL(s, EITHER, SPELL(s, IS_NULL, "_left"), SPELL(s, EQUAL, "_matches", "0"));
    struct reading counts = PROBE(
        prober,
        point_select(s, rows_of(join), spell_list(s, &items), SPELL(s, GROUP_BY, join->left)),
        {NULL, SPELL(s, SUM, "_copies")}, {NULL, SPELL(s, VALUES, "_left")},
        {NULL, SPELL(s, VALUES, SPELL(s, ONLY_WHEN, SPELL(s, GREATER, "_copies", "1"), "_left"))},
        {NULL, SPELL(s, SUM, SPELL(s, ONLY_WHEN, is_alone, "_copies"))});
    if (!counts.rows)
        return false;
    struct step *step = join->step;
    int64_t before = step_rows_before(step), survivors = reading_int(counts, 1);
    step->rows = reading_int(counts, 0);
    step->dropped = before > survivors ? before - survivors : 0;
    step->multiplied = reading_int(counts, 2);
    step->unmatched = reading_int(counts, 3);
    return true;
}

/* Makes the join keep the left rows that it would drop, so that they can be shown. */
static void keep_dropped_rows(struct numbered_join *join)
{
    const struct source *source = join->step->source;
    const struct tokens *tokens = source->owner->sql->tokens;
    int keyword = range_find(tokens, span_range(tokens, source->name_span), "join");
    if (keyword < 0 || (!source->condition && !source->using_columns.count))
        return;
    int first = keyword;
    while (TOKEN_IS_ANY(tokens, first - 1, "inner", "right", "outer"))
        first--;
    patch_replace(join->speller->arena, &join->changes,
                  range_span(tokens, (struct range){first, keyword + 1}),
                  source->join_type == JOIN_RIGHT ? SPELL(join->speller, FULL_JOIN)
                                                  : SPELL(join->speller, LEFT_JOIN));
}

/* The rows that came from both sides, with their copies last. */
static void add_matches(const struct numbered_join *join, const strings *shown)
{
    const struct speller *s = join->speller;
    struct step *step = join->step;
    strings inner = {0}, names = {0};
    vec_each (column, shown) {
        vec_push(s->arena, &names, arena_printf(s->arena, "_c%zu", column_index));
        vec_push(s->arena, &inner, SPELL(s, NAMED, column, names.items[column_index]));
    }
    const char *copies = step->multiplied ? SPELL(s, PEERS, join->left) : "1";
    vec_push(s->arena, &inner, SPELL(s, NAMED, copies, "_copies"));
    vec_push(s->arena, &inner, join->left);
    struct point matched = point_where(
        s, rows_of(join),
        SPELL(s, BOTH, SPELL(s, NOT_NULL, join->has_left), SPELL(s, NOT_NULL, join->has_right)));
    matched = point_select(s, matched, spell_list(s, &inner), "");
    const char *list = spell_list(s, &names);
    struct point once = point_where(s, matched, SPELL(s, EQUAL, "_copies", "1"));
    if (step->rows > step->unmatched)
        vec_push(s->arena, &step->parts, (struct part){point_sql(s, once, list, ""), NULL});
    struct point often = point_where(s, matched, SPELL(s, GREATER, "_copies", "1"));
    vec_push(s->arena, &names, "_copies");
    if (step->multiplied)
        vec_push(s->arena, &step->parts,
                 (struct part){
                     point_sql(s, often, spell_list(s, &names), SPELL(s, ORDER_BY, join->left)),
                     MARK_COPIES});
}

static void add_lone_rows(const struct numbered_join *join, const strings *shown,
                          const char *condition, const char *mark)
{
    const struct speller *s = join->speller;
    struct point lone = point_where(s, rows_of(join), condition);
    vec_push(s->arena, &join->step->parts,
             (struct part){point_sql(s, lone, spell_list(s, shown), ""), mark});
}

int step_examine_join(struct error *err, struct prober *prober, struct step *step,
                      const strings *shown)
{
    if (!shown->count)
        return error_set(err, "the columns of its tables are not known");
    const struct speller *s = &prober->speller;
    const struct source *source = step->source;
    struct numbered_join join = {.speller = s, .step = step};
    join.left = number_tables(&join, source->left);
    join.has_left = SPELL(s, OR_ELSE, join.left, "null");
    /* A function's arguments may read the left side, which a subquery could not. */
    const char *right = source->right->args.count ? "" : number_tables(&join, source->right);
    join.has_right = *right ? SPELL(s, OR_ELSE, right, "null") : "1";
    if (!count_effects(prober, &join))
        return prober_fail(err, prober);

    add_matches(&join, shown);
    const char *no_left = SPELL(s, IS_NULL, join.has_left),
               *no_right = SPELL(s, IS_NULL, join.has_right);
    if (step->unmatched)
        add_lone_rows(&join, shown, SPELL(s, EITHER, no_left, no_right), "unmatched");
    if (step->dropped && *right &&
        (source->join_type == JOIN_INNER || source->join_type == JOIN_RIGHT)) {
        keep_dropped_rows(&join);
        add_lone_rows(&join, shown, no_right, "dropped");
    }
    return 0;
}
