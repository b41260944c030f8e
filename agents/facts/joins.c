#include "agents/facts/joins.h"

#include "agents/facts/keys.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "lib/sql/inspect.h"

enum { FIRST_LOOK_ROWS = 2048 };

bool join_is_measurable(struct arena *arena, const struct source *join)
{
    return !join->owner->is_correlated && !join->pairs_rows && join->join_type != JOIN_SEMI &&
           join->join_type != JOIN_ANTI && !source_is_lateral(arena, join);
}

struct source *side_opposite(const struct source *side)
{
    return side == side->parent->left ? side->parent->right : side->parent->left;
}

strings side_keys(struct arena *arena, const struct source *side)
{
    struct join_keys keys = join_keys_of(arena, side->parent);
    return side == side->parent->left ? keys.left : keys.right;
}

static struct point keyed_rows(struct subject *subject, struct source *side, const strings *keys)
{
    const struct speller *speller = subject->speller;
    strings present = spell_each(speller, FORM_NOT_NULL, keys);
    return point_where(speller, point_source(speller, side, NULL),
                       keys->count ? spell_any(speller, &present) : NULL);
}

struct point side_repeats(struct subject *subject, struct source *side)
{
    strings keys = side_keys(subject->arena, side);
    return point_repeats(subject->speller, keyed_rows(subject, side, &keys), &keys);
}

/* Whether a join above this table, up to `top`, may give one of its rows twice. */
static enum answer joins_may_repeat(struct subject *subject, struct source *table,
                                    const struct source *top)
{
    enum answer may = NO;
    for (struct source *side = table; side != top && side->parent && may != YES;
         side = side->parent) {
        struct source *join = side->parent;
        if (join->kind != SOURCE_JOIN || source_is_lateral(subject->arena, join))
            may = YES;
        else if (join_is_measurable(subject->arena, join))
            may = answer_or(may, side_repeats_keys(subject, side_opposite(side)));
    }
    return may;
}

/* Whether the fields are unique in `source` because they are in the relation that they come from,
 * which is cheaper to ask, and is asked once for every model that joins it. NO proves nothing. */
static enum answer is_unique_below(struct subject *subject, const struct source *source,
                                   const fields *key)
{
    if (!key->count)
        return NO;
    struct source *table = key->items[0]->source;
    fields below = {0};
    strings names = {0};
    vec_each (field, key) {
        if (field->source != table || field->twin)
            continue;
        vec_push(subject->arena, &names, field->name);
        if (field->output && field->output->field)
            vec_push(subject->arena, &below, field->output->field);
    }
    const struct query *query = table->query;
    enum answer is_unique = NO;
    if (names.count && table->relation && !table->column_aliases.count)
        is_unique = answer_not(
            table_repeats_key(subject, table_of_relation(subject, table->relation),
                              (struct table_key){.names = names, .nulls_repeat = names.count > 1}));
    else if (below.count && query && !query->has_grouping_sets && !query->aggregates &&
             !query_expands_rows(query) && !query->is_correlated)
        is_unique = is_unique_below(subject, query->from, &below);
    return is_unique == NO
               ? NO
               : answer_and(is_unique, answer_not(joins_may_repeat(subject, table, source)));
}

static enum answer measure_repeats(struct subject *subject, struct source *side)
{
    const struct speller *speller = subject->speller;
    struct join_keys joined = join_keys_of(subject->arena, side->parent);
    enum certainty certainty = side_meets_once(&subject->keys, side);
    if (certainty == CERTAINTY_PROVEN || !joined.left.count)
        return answer_of(certainty != CERTAINTY_PROVEN);
    /* A large table that repeats its keys mostly does so in its first rows. */
    strings keys = side_keys(subject->arena, side);
    enum answer at_first = NO;
    sources driving =
        side->query ? query_driving_sources(subject->arena, side->query, false) : (sources){0};
    const struct relation *relation = driving.count ? driving.items[0]->relation : side->relation;
    if (relation && certainty < CERTAINTY_DECLARED) {
        int64_t rows = table_rows(subject, table_of_relation(subject, relation));
        if (rows < 0)
            return UNKNOWN;
        if (rows >= LARGE_TABLE_ROWS)
            at_first = probe_has_rows(subject->prober,
                                      point_repeats_early(speller, keyed_rows(subject, side, &keys),
                                                          &keys, FIRST_LOOK_ROWS));
    }
    if (at_first != NO)
        return at_first;
    bool is_left = side == side->parent->left;
    const fields *plain = is_left ? &joined.left_fields : &joined.right_fields;
    enum answer is_unique = is_unique_below(subject, side, plain);
    if (is_unique != NO ||
        (side->relation && plain->count == 1 && keys.count == 1 && !side->column_aliases.count))
        return answer_not(is_unique);
    return probe_has_rows(subject->prober, side_repeats(subject, side));
}

enum answer side_repeats_keys(struct subject *subject, struct source *side)
{
    const char *key = map_key_of(subject->arena, side);
    enum answer *known = map_get(&subject->prober->worked_out, key);
    if (!known) {
        map_put(subject->arena, &subject->prober->worked_out, key,
                known = NEW(subject->arena, enum answer));
        *known = YES; /* for a recursive CTE, which comes back here */
        *known = measure_repeats(subject, side);
    }
    return *known;
}

bool side_joins_a_key(struct subject *subject, const struct source *side)
{
    struct join_keys joined = join_keys_of(subject->arena, side->parent);
    vec_each (field, side == side->parent->right ? &joined.left_fields : &joined.right_fields) {
        key_list keys = keys_of_source(&subject->keys, field->source);
        vec_each (key, &keys)
            if (key.fields.count == 1 && key.fields.items[0] == field)
                return true;
    }
    return false;
}

enum answer side_holds_children(struct subject *subject, struct source *side)
{
    if (side_joins_a_key(subject, side))
        return YES;
    struct source *other = side_opposite(side);
    struct join_keys joined = join_keys_of(subject->arena, side->parent);
    const fields *key = other == side->parent->left ? &joined.left_fields : &joined.right_fields;
    enum answer is_unique = answer_not(side_repeats_keys(subject, other));
    return is_unique == NO && other->kind == SOURCE_JOIN && key->count
               ? is_unique_below(subject, key->items[0]->source, key)
               : is_unique;
}

static bool reads_side(struct arena *arena, struct expr *condition, const struct source *side)
{
    exprs nodes = expr_nodes(arena, condition);
    vec_each (node, &nodes)
        if (node->subquery || node->output ||
            (node->kind == EXPR_COLUMN && (!node->field || node->field->twin)) ||
            (node->field && source_within(node->field->source, side)))
            return true;
    return false;
}

/* Whether the rows of `side` that share a key all reach the result with the same rows, once. */
static enum answer peers_fare_alike(struct subject *subject, const struct source *side)
{
    struct arena *arena = subject->arena;
    struct source *join = side->parent;
    struct join_keys keys = join_keys_of(arena, join);
    const fields *own = side == join->left ? &keys.left_fields : &keys.right_fields;
    if (side->kind == SOURCE_JOIN || !keys.complete || !own->count ||
        own->count != keys.left.count || reads_side(arena, join->owner->where, side) ||
        !(join->join_type == JOIN_INNER || (join->join_type == JOIN_LEFT && side == join->right)))
        return NO;
    vec_each (field, own)
        if (family_of_field(field) == TYPE_FLOAT) /* which BigQuery cannot partition by */
            return NO;
    vec_each (other, &join->owner->joins) {
        bool is_later = other != join && source_within(join, other);
        bool may_choose = other->using_columns.count || reads_side(arena, other->condition, side);
        if (other->join_type == JOIN_RIGHT || other->join_type == JOIN_FULL ||
            (is_later && (may_choose || join->owner->sql != subject->sql)))
            return NO;
    }
    return answer_not(joins_may_repeat(subject, join, NULL));
}

/* Each row opposite meets just one first row, so no distinct rows need be counted. */
static struct reading growth_by_peers(struct subject *subject, const struct source *side,
                                      const patches *changes)
{
    const struct speller *speller = subject->speller;
    struct query *query = side->owner;
    strings keys = side_keys(subject->arena, side);
    patches numbering = {0};
    const char *nth = trail_number_peers(subject->arena, &numbering, side, &keys, changes);
    struct point rows = point_input(speller, query, &numbering);
    rows.ctes = cut_surround(subject->arena, query, changes);
    rows.may_be_refused = query->sql != subject->sql;
    const char *is_first = SPELL(speller, EQUAL, SPELL(speller, OR_ELSE, nth, "1"), "1");
    return PROBE(subject->prober, rows,
                 {"rows before the join", SPELL(speller, ROWS_WHERE, is_first)},
                 {"rows after it", SPELL(speller, ROWS)});
}

struct reading side_growth(struct subject *subject, const struct source *side,
                           const patches *changes)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct source *join = side->parent, *other = side_opposite(side);
    enum answer fare_alike = peers_fare_alike(subject, side);
    if (fare_alike != NO)
        return fare_alike == YES ? growth_by_peers(subject, side, changes) : (struct reading){0};
    patches numbering = {0};
    strings others = {0}, all = {0};
    const char *present = NULL;
    vec_each (table, &join->owner->tables) {
        if (!table->parent || table->parent->kind != SOURCE_JOIN || !source_within(table, join))
            continue;
        const char *number = trail_number_rows(arena, &numbering, table, changes);
        vec_push(arena, &all, number);
        if (source_within(table, other))
            vec_push(arena, &others, number);
        if (table == source_leading(other) || !present)
            present = number;
    }
    struct point rows = point_input(speller, join->owner, &numbering);
    rows.ctes = cut_surround(arena, join->owner, changes);
    rows.may_be_refused = join->owner->sql != subject->sql;
    return PROBE(
        subject->prober, point_where(speller, rows, SPELL(speller, NOT_NULL, present)),
        {"rows before the join", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &others))},
        {"rows after it", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &all))});
}

static const char *is_among(struct subject *subject, const struct source *join, const strings *left,
                            const strings *right)
{
    const struct speller *speller = subject->speller;
    return SPELL(speller, AMONG_ROWS, spell_list(speller, left),
                 point_subquery(speller, point_source(speller, join->right, NULL),
                                spell_list(speller, right)));
}

/* The rows of the left side that meet none, without a correlated subquery. */
static struct point unmet_rows(struct subject *subject, const struct source *join,
                               struct point left)
{
    const struct speller *speller = subject->speller;
    patches mark = {0};
    patch_wrap_source(subject->arena, &mark, join->right,
                      SPELL(speller, SELECT, SPELL(speller, ALL_AND, "1", "_met"), PATCH_HOLE));
    const char *joined =
        SPELL(speller, LEFT_JOIN_ON, point_source(speller, join->right, &mark).from,
              expr_sql(subject->arena, join->condition));
    left.from =
        left.from && joined ? arena_printf(subject->arena, "%s %s", left.from, joined) : NULL;
    return point_where(speller, left, SPELL(speller, IS_NULL, "_met"));
}

struct matches join_matches(struct subject *subject, struct source *join, bool may_be_refused)
{
    const struct speller *speller = subject->speller;
    struct join_keys keys = join_keys_of(subject->arena, join);
    struct point left = point_source(speller, join->left, NULL),
                 right = point_source(speller, join->right, NULL);
    left.may_be_refused = may_be_refused;
    const char *has_match =
        join->condition
            ? SPELL(speller, EXISTS,
                    point_subquery(
                        speller,
                        point_where(speller, right, expr_sql(subject->arena, join->condition)),
                        "1"))
            : is_among(subject, join, &keys.left, &keys.right);
    bool counts_unmet = speller->dialect->correlates_by_equality && join->condition &&
                        !keys.left.count && join->right->kind != SOURCE_JOIN;
    struct reading all = probe_rows(subject->prober, left, "rows_before");
    struct reading kept =
        counts_unmet
            ? probe_rows(subject->prober, unmet_rows(subject, join, left), "rows_lost")
            : probe_rows(subject->prober, point_where(speller, left, has_match), "rows_kept");
    struct matches matches = {all.rows && kept.rows, reading_int(all, 0), reading_int(kept, 0),
                              NULL};
    if (counts_unmet)
        matches.matched = reading_int(all, 0) - matches.matched;
    const char *both[] = {reading_sql(speller, all), reading_sql(speller, kept)};
    if (matches.is_known)
        matches.sql = point_merge(subject->arena, &(strings){both, 2, 2});
    return matches;
}

enum answer join_sides_meet(struct subject *subject, const struct source *join, const strings *left,
                            const strings *right)
{
    const struct speller *speller = subject->speller;
    return probe_has_rows(subject->prober,
                          point_where(speller, point_source(speller, join->left, NULL),
                                      is_among(subject, join, left, right)));
}

static struct point groups_of_call(struct subject *subject, const struct expr *call,
                                   const strings *items, const patches *numbering)
{
    const struct speller *speller = subject->speller;
    if (call->kind != EXPR_WINDOW)
        return point_output(speller, call->query, items, numbering);
    strings keys = exprs_sql(subject->arena, &call->partitions);
    return point_select(speller, point_input(speller, call->query, numbering),
                        spell_list(speller, items),
                        keys.count ? SPELL(speller, GROUP_BY, spell_list(speller, &keys)) : "");
}

struct repeats trail_repeats(struct subject *subject, const struct expr *call, const sources *trail,
                             const char *condition, bool may_be_refused)
{
    const struct speller *speller = subject->speller;
    struct repeats repeats = {.any = NO};
    vec_each (table, trail)
        repeats.any = repeats.any == YES
                          ? YES
                          : answer_or(repeats.any, joins_may_repeat(subject, table, NULL));
    if (repeats.any != YES)
        return repeats;
    patches numbering = {0};
    const char *row =
        SPELL(speller, ONLY_WHEN, condition, trail_carry_number(subject->arena, &numbering, trail));
    const char *items[] = {SPELL(speller, NAMED, SPELL(speller, VALUES, row), "_taken"),
                           SPELL(speller, NAMED, SPELL(speller, DISTINCT_VALUES, row), "_rows")};
    struct point groups = groups_of_call(subject, call, &(strings){items, 2, 2}, &numbering);
    groups.may_be_refused = may_be_refused;
    const char *is_among_others = SPELL(speller, BOTH, SPELL(speller, GREATER, "_taken", "_rows"),
                                        SPELL(speller, GREATER, "_rows", "1"));
    repeats.counts = PROBE(subject->prober, groups, {"rows", SPELL(speller, SUM, "_rows")},
                           {"times taken", SPELL(speller, SUM, "_taken")},
                           {NULL, SPELL(speller, ROWS_WHERE, is_among_others)});
    repeats.any = repeats.counts.rows
                      ? answer_of(reading_int(repeats.counts, 1) > reading_int(repeats.counts, 0))
                      : UNKNOWN;
    repeats.among_others = reading_int(repeats.counts, 2) > 0;
    return repeats;
}

bool side_has_children(struct subject *subject, struct source *side)
{
    return join_is_measurable(subject->arena, side->parent) &&
           side_repeats_keys(subject, side) == YES && side_holds_children(subject, side) == YES;
}

struct source *table_behind(struct source *side)
{
    while (side->query && side->query->from && query_is_own(side->query) &&
           query_keeps_rows(side->query) && !query_filters(side->query))
        side = side->query->from;
    return side->relation ? side : NULL;
}
