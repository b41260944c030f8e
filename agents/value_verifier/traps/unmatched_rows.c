/* Rows that go into a join and find no partner, so that they, or a total, never come out. */
#include "agents/facts/columns.h"
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/facts/key_glance.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/naming.h"
#include "agents/facts/null_tests.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/base/text.h"
#include "lib/sql/range.h"

/* The keys of a few fixture rows often do not match at all. */
enum { FEWEST_ROWS = 6, FIXTURE_ROWS = 20 };

extern const struct check check_rows;

static const struct kind
    no_match = {"no-match", STATUS_WARN, "the join to {} finds nothing for {} of {} rows",
                .hint = "Both sides have rows. Compare the form of their keys."},
    affixed = {"affixed-keys", STATUS_WARN,
               "the join to {} misses {} of {} rows, whose key it has with more or less at one end",
               .hint = "Spell the keys alike on both sides."},
    no_factor = {"missing-factor", STATUS_WARN,
                 "the join to {} finds no {} for {} of {} rows, so their amounts are lost",
                 .hint = "Complete the lookup, or fall back on another of its rows."},
    no_version =
        {"missing-version", STATUS_WARN,
         "the join to {} misses {} of {} rows whose key it has, as no period covers their time",
         .hint = "Start the first period earlier, or close the gaps between periods."},
    unmapped = {"unmapped", STATUS_WARN, "{} lacks the codes of {} of {} rows, which get no label",
                .hint = "Add them to it, or give the label a default."},
    orphans = {"lost-rows", STATUS_WARN,
               "the inner join to {} looks up a value, and drops the {} of {} rows that have none",
               .hint = "Use a LEFT JOIN, or complete the lookup."},
    stranded = {"stranded-totals", STATUS_WARN,
                "{} has totals that never come out: {} of its {} rows match none on the other side",
                .hint = "Keep them by an outer join, or start from a list of all the keys."};

/* The rows of one side that have a key, and those of them with no partner. */
struct reach {
    struct source view; /* the join, with that side on its left */
    struct reading missed;
    int64_t rows, lost;
};

/* With no `pairs`, rows that have no key count too. With no `conditions`, they are only counted. */
static struct reach reach_of(struct subject *subject, struct source *side, const key_pairs *pairs,
                             const strings *conditions)
{
    const struct speller *speller = subject->speller;
    struct reach reach = {.view = *side->parent};
    reach.view.left = side;
    reach.view.right = side_opposite(side);
    struct point rows = point_filtered(subject, side, NULL);
    vec_each (pair, pairs)
        rows = point_where(speller, rows,
                           SPELL(speller, NOT_NULL, pair.sql[side == side->parent->right]));
    reach.rows = reading_int(probe_rows(subject->prober, rows, NULL), 0);
    if (!conditions)
        return reach;
    reach.missed =
        probe_rows(subject->prober,
                   point_where(speller, rows, join_misses(subject, &reach.view, conditions, NULL)),
                   "rows without a match");
    reach.lost = reading_int(reach.missed, 0);
    return reach;
}

/* A join that most rows fail is there to pick the others. */
static bool loses_a_few(struct reach reach)
{
    return reach.lost && reach.rows >= FEWEST_ROWS && reach.lost * 5 <= reach.rows * 2;
}

static bool is_total(struct subject *subject, struct field *field)
{
    enum additivity adds =
        definition_additivity(subject->workspace, field_definition(subject->workspace, field));
    return adds == ADDS_UP || adds == ADDS_NOT_DISTINCT;
}

/* Whether the model goes on with a sum or a count that this side has made. */
static bool brings_totals(struct subject *subject, struct source *side)
{
    fields all = side_fields(subject->arena, side);
    vec_each (field, &all)
        if (field_is_used(field) && !join_reads(subject->arena, side->parent, field) &&
            is_total(subject, field))
            return true;
    return false;
}

bool misses_are_told(struct subject *subject, const struct source *join)
{
    json_each (finding, check_aside(subject, &check_rows))
        if (status_of(finding) >= STATUS_WARN &&
            (json_is(finding, "about", source_label(join->right)) ||
             json_is(finding, "kind", "empty")))
            return true;
    return false;
}

static bool report(struct subject *subject, const struct kind *kind, struct source *named,
                   struct reach reach, const char *factor)
{
    const struct speller *speller = subject->speller;
    struct source *join = named->parent;
    if (misses_are_told(subject, join))
        return true;
    const char *label = source_label(named), *lost = spell_number(speller, reach.lost),
               *rows = spell_number(speller, reach.rows);
    cJSON *finding = finding_of(subject, kind, label, join->name_span,
                                factor ? (const char *[]){label, factor, lost, rows}
                                       : (const char *[]){label, lost, rows});
    strings keys = side_keys(subject->arena, reach.view.left);
    finding_show(subject, finding, reach.missed);
    finding_show_rows(subject, finding,
                      point_select(speller, reach.missed.point,
                                   SPELL(speller, DISTINCT, spell_list(speller, &keys)), ""));
    finding_weight(finding, reach.lost, reach.rows);
    /* Rows that are yet to be added up may lack a day of the spine, which an outer join would not
     * give. */
    if (kind != &stranded || brings_totals(subject, named))
        finding_suspect(subject, finding, (struct suspect){join->owner, .side = named});
    return true;
}

static bool is_tested_later(struct arena *arena, const struct source *side)
{
    fields tested = side->owner->where ? expr_fields(arena, side->owner->where) : (fields){0};
    vec_each (field, &tested)
        if (source_within(field->source, side))
            return true;
    return false;
}

static bool is_read_with_fallback(const struct source *side)
{
    vec_each (expr, &side->owner->exprs)
        if (expr->field && source_within(expr->field->source, side) &&
            expr_is(expr->parent, "coalesce") &&
            expr->parent->args.items[expr->parent->args.count - 1]->field)
            return true;
    return false;
}

/* A7 is the start of A71 by chance, as in any run of serial numbers. */
static const char *are_not_serials(const struct speller *speller, const struct key_pair *pair)
{
    const char *digits = spell_text(speller, DIGITS),
               *one = SPELL(speller, WITHOUT_CHARACTERS, pair->sql[0], digits),
               *other = SPELL(speller, WITHOUT_CHARACTERS, pair->sql[1], digits);
    return SPELL(speller, EITHER, SPELL(speller, UNEQUAL, one, other),
                 SPELL(speller, EQUAL, one, spell_text(speller, "")));
}

/* Of the rows that miss, those that would not if one text key could have more at either end. */
static struct reach narrowed_to_affixes(struct subject *subject, struct reach reach,
                                        const key_pairs *pairs, const strings *others)
{
    const struct speller *speller = subject->speller;
    strings loose = {0};
    vec_each (other, others)
        vec_push(subject->arena, &loose, other);
    vec_each (pair, pairs) {
        const char *same = SPELL(speller, EQUAL, pair.sql[0], pair.sql[1]),
                   *longer = SPELL(speller, HAS_AFFIX, pair.sql[0], pair.sql[1]),
                   *shorter = SPELL(speller, HAS_AFFIX, pair.sql[1], pair.sql[0]);
        bool is_text = key_family(&pair, 0) == TYPE_TEXT && key_family(&pair, 1) == TYPE_TEXT;
        const char *near = SPELL(speller, BOTH, SPELL(speller, EITHER, longer, shorter),
                                 are_not_serials(speller, &pair));
        vec_push(subject->arena, &loose, is_text ? SPELL(speller, EITHER, same, near) : same);
    }
    reach.missed = probe_rows(
        subject->prober,
        point_where(speller, reach.missed.point, join_finds(subject, &reach.view, &loose, NULL)),
        "rows without a match");
    reach.lost = reading_int(reach.missed, 0);
    return reach;
}

/* Of the rows that miss, those of a thing that has a history, which should have no gap. */
static bool check_history(struct subject *subject, struct source *join, const key_pairs *pairs,
                          struct reach reach)
{
    const struct speller *speller = subject->speller;
    struct bounds range = join_range(subject->arena, join);
    if (join->join_type != JOIN_LEFT || !pairs->count || range.side != join->right || !range.to ||
        !range.from->field || !NAME_SAYS(subject, range.from->field->name, versions))
        return false;
    strings equalities = {0};
    vec_each (pair, pairs)
        vec_push(subject->arena, &equalities, SPELL(speller, EQUAL, pair.sql[0], pair.sql[1]));
    reach.missed = probe_rows(
        subject->prober,
        point_where(speller, reach.missed.point, join_finds(subject, join, &equalities, NULL)),
        "rows without a match");
    reach.lost = reading_int(reach.missed, 0);
    return reach.lost > 1 && report(subject, &no_version, join->right, reach, NULL);
}

/* A short list that gives each code a label or two, and is read with no default. A draft that keeps
 * rows by a LEFT JOIN does not make it shorter. */
static bool is_mapping(struct subject *subject, struct source *join, const key_pairs *pairs,
                       struct reach listed)
{
    enum { MOST_COLUMNS = 3, MOST_ROWS = 100 };
    struct source *side = join->right;
    bool is_bare = false;
    vec_each (output, &join->owner->outputs)
        is_bare |= output->field && output->field->source == side &&
                   !join_reads(subject->arena, join, output->field);
    return is_bare && !subject->is_trial && side->relation && side->fields.count <= MOST_COLUMNS &&
           listed.rows <= MOST_ROWS && pairs->count == 1 &&
           key_family(pairs->items, 1) == TYPE_TEXT &&
           side_repeats_keys(subject, join->left) == YES;
}

static bool keys_never_meet(struct subject *subject, struct source *join)
{
    struct join_keys keys = join_keys_of(subject->arena, join);
    return join_sides_meet(subject, join, &keys.left, &keys.right) == NO;
}

static bool check_left(struct subject *subject, struct source *join, const key_pairs *pairs,
                       const strings *others, struct reach left, struct reach right)
{
    enum { MOST_PAIRS = 10 * 1000 * 1000 };
    struct arena *arena = subject->arena;
    struct source *side = join->right;
    bool is_inner = join->join_type == JOIN_INNER, has_totals = brings_totals(subject, side);
    if (!left.lost || left.rows < FEWEST_ROWS || is_read_with_fallback(side))
        return false;
    if (left.lost * right.rows <= MOST_PAIRS) {
        struct reach near = narrowed_to_affixes(subject, left, pairs, others);
        if (near.lost * 2 > left.lost)
            return report(subject, &affixed, side, near, NULL);
    }
    if (left.lost == left.rows)
        return left.rows >= FIXTURE_ROWS && right.rows >= FEWEST_ROWS &&
               (!others->count || keys_never_meet(subject, join)) &&
               report(subject, &no_match, side, left, NULL);
    if (!loses_a_few(left))
        return false;
    if (check_history(subject, join, pairs, left))
        return true;
    if (has_totals)
        return is_inner && !is_tested_later(arena, side) && brings_totals(subject, join->left) &&
               report(subject, &stranded, join->left, left, NULL);
    if (side_repeats_keys(subject, side) != NO && !join_range(arena, join).compares)
        return false;
    struct field *factor = side_factor(arena, side);
    if (!is_inner && !factor && left.lost > 1 && !others->count &&
        is_mapping(subject, join, pairs, right))
        return report(subject, &unmapped, side, left, NULL);
    return !is_inner && factor && left.lost > 1 &&
           report(subject, &no_factor, side, left, factor->name);
}

/* An inner join that is there for a value, and drops a few rows for want of one. */
static bool check_lookup(struct subject *subject, struct source *join, const strings *conditions)
{
    struct source *side = join->right;
    if (join->join_type != JOIN_INNER || source_chooses(subject->arena, side) ||
        is_tested_later(subject->arena, side) || !side_use(subject, side).carried.count)
        return false;
    struct reach all = reach_of(subject, join->left, &(key_pairs){0}, conditions);
    /* A list of children has no row for a parent with none, and two tables of the same things may
     * be joined to keep what both have. */
    return all.lost > 1 && loses_a_few(all) &&
           (side_holds_children(subject, side) == NO || brings_totals(subject, side)) &&
           report(subject, &orphans, side, all, NULL);
}

/* Whether rows of the right side that meet none would be missing from a total. */
static bool has_totals_to_lose(struct subject *subject, struct source *join)
{
    /* They would fail the WHERE as well. */
    if (join->join_type == JOIN_INNER && is_tested_later(subject->arena, join->left))
        return false;
    /* A side that was filtered, and has no totals of its own, chooses the rows to report on. */
    bool chooses = false;
    vec_each (table, &join->owner->tables)
        chooses |= source_within(table, join->left) &&
                   (source_is_filtered(table) || is_tested_later(subject->arena, table));
    return (brings_totals(subject, join->right) || side_is_summed(subject->arena, join->right)) &&
           (!chooses || brings_totals(subject, join->left));
}

void check_unmatched_rows(struct subject *subject, struct source *join)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings others = {0}, conditions = {0};
    key_pairs pairs = key_pairs_of(&others, arena, join);
    if (join->join_type == JOIN_LEFT && is_tested_later(arena, join->right))
        return;
    if (join->condition) {
        /* An open range is trap.null-dropped's. */
        null_tests tests = null_tests_of(subject, join->condition);
        vec_push(arena, &conditions, null_tests_relaxed(speller, join->condition, &tests));
    } else {
        vec_each (pair, &pairs)
            vec_push(arena, &conditions, SPELL(speller, EQUAL, pair.sql[0], pair.sql[1]));
    }
    enum answer left_meets = others.count ? NO : side_is_seen_to_meet(subject, join->left),
                right_meets = others.count ? NO : side_is_seen_to_meet(subject, join->right);
    if (left_meets == UNKNOWN || right_meets == UNKNOWN)
        return;
    bool may_strand = right_meets == NO && !others.count && has_totals_to_lose(subject, join);
    struct reach left = {0}, right = {0};
    if (left_meets == NO)
        left = reach_of(subject, join->left, &pairs, &conditions);
    if (may_strand || left_meets == NO)
        right = reach_of(subject, join->right, &pairs, may_strand ? &conditions : NULL);
    if (check_left(subject, join, &pairs, &others, left, right) || others.count ||
        check_lookup(subject, join, &conditions))
        return;
    if (loses_a_few(right) && misses_are_expected(subject, join, &pairs, right.missed) == NO)
        report(subject, &stranded, join->right, right, NULL);
}
