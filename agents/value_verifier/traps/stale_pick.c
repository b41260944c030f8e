/* A dedupe keeps another row than the latest, or than the one that it claims to. */
#include <string.h>

#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/near_key.h"
#include "agents/value_verifier/traps/stray_rows.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

static const struct kind stale = {"wrong-end", STATUS_WARN,
                                  "the dedupe keeps the {} row by {}, in {} of {} groups, {}",
                                  .hint = "Turn the order round."};

static const struct kind
    null_wins = {"wrong-end", STATUS_WARN, "the dedupe keeps a row with no {} over those with one",
                 .hint = "Order with NULLS LAST."},
    open_loses = {"wrong-end", STATUS_WARN,
                  "the dedupe keeps a row that has ended over the one whose {} is NULL",
                  .hint = "Order with NULLS FIRST, if NULL means that it is open."},
    outdated = {"wrong-end", STATUS_WARN, "the dedupe keeps a row though another has a later {}",
                .hint = "Order by the time of the change."},
    revived = {"filter-before-pick", STATUS_WARN,
               "{} comes before the dedupe, so an old version is kept where the latest fails it",
               .hint = "Keep the latest version first, and then filter."};

static bool falls(const struct expr *key)
{
    return key->direction && text_starts_with(key->direction, "desc");
}

static void add_claim(int *claim, struct subject *subject, const char *name)
{
    if (name && !*claim)
        *claim = NAME_SAYS(subject, name, newest) - NAME_SAYS(subject, name, oldest);
}

int pick_claim(struct subject *subject, const struct query *query, const struct expr *rank)
{
    int claim = 0;
    add_claim(&claim, subject, rank->alias);
    add_claim(&claim, subject, query->cte ? query->cte->name : NULL);
    add_claim(&claim, subject, rank->query->cte ? rank->query->cte->name : NULL);
    sources driving = query_driving_sources(subject->arena, subject->sql->root, false),
            own = query_driving_sources(subject->arena, rank->query, false);
    if (driving.count && own.count && driving.items[0] == own.items[0])
        add_claim(&claim, subject, subject->node->name);
    return claim;
}

static void check_direction(struct subject *subject, struct query *query, struct expr *rank)
{
    const struct speller *speller = subject->speller;
    struct expr *key = rank->orders.items[0];
    if (!field_is_moment(key->field))
        return;
    bool keeps_newest = falls(key);
    int claim = pick_claim(subject, query, rank);
    bool is_version = NAME_SAYS(subject, key->field->name, change_times);
    if (claim ? (claim > 0) == keeps_newest : keeps_newest || !is_version)
        return;
    strings keys = exprs_sql(subject->arena, &rank->partitions);
    struct key_counts counts =
        count_keys(subject, point_input(speller, rank->query, NULL), &keys,
                   SPELL(speller, DISTINCT_VALUES, expr_sql(subject->arena, key)));
    if (reading_int(counts.reading, 2) < 2)
        return;
    cJSON *finding = finding_of(
        subject, &stale, key->field->name, key->span,
        (const char *[]){keeps_newest ? "latest" : "earliest", key->field->name,
                         spell_number(speller, counts.repeated), spell_number(speller, counts.keys),
                         claim ? "and is named for the other end" : "and so loses their changes"});
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    finding_suspect(subject, finding, (struct suspect){rank->query, .expr = rank, .operand = key});
}

/* The rows that are kept, with their `_value`, and the `_extreme` of their partition. */
static struct point kept_rows(struct subject *subject, const struct expr *rank, const char *value,
                              const char *extreme)
{
    const struct speller *speller = subject->speller;
    strings keys = exprs_sql(subject->arena, &rank->partitions), order = {0};
    vec_each (key, &rank->orders)
        vec_push(subject->arena, &order, order_key_sql(subject->arena, key));
    const char *partition = SPELL(speller, PARTITION_BY, spell_list(speller, &keys));
    const char *items = ITEMS(
        speller, {"_value", value}, {"_extreme", SPELL(speller, WINDOWED, extreme, partition)},
        {"_rows", SPELL(speller, PEERS, spell_list(speller, &keys))},
        {"_place",
         SPELL(speller, RANK, partition, SPELL(speller, ORDER_BY, spell_list(speller, &order)))});
    return point_where(speller, point_evaluating(speller, rank, items),
                       SPELL(speller, EQUAL, "_place", "1"));
}

static struct reading count_kept(struct subject *subject, struct point kept, const char *is_wrong)
{
    const struct speller *speller = subject->speller;
    return PROBE(subject->prober, kept, {"groups", SPELL(speller, ROWS_WHERE, is_wrong)},
                 {"of all", SPELL(speller, ROWS)});
}

static void report_order(struct subject *subject, const struct kind *kind, struct expr *key,
                         const char *name, struct reading counts, const char *order)
{
    patches changes = {0};
    patch_replace(subject->arena, &changes, key->item_span, order);
    finding_measured(subject, FINDING(subject, kind, name, key->span, name), counts,
                     suspect_rewritten(subject->arena, key,
                                       arena_printf(subject->arena, "go by the order %s", order),
                                       changes));
}

static void check_null_place(struct subject *subject, struct expr *rank)
{
    const struct speller *speller = subject->speller, *styled = speller_for(subject, rank->query);
    struct expr *key = rank->orders.items[0];
    if (operand_may_be_null(subject, key) != YES)
        return;
    const char *value = expr_sql(subject->arena, key), *is_null = SPELL(speller, IS_NULL, value),
               *order = falls(key) ? SPELL(styled, DESCENDING, value) : value;
    bool is_end = field_is_moment(key->field) && NAME_SAYS(subject, key->field->name, ends);
    if (is_end && !falls(key))
        return;
    struct reading counts = count_kept(
        subject,
        kept_rows(subject, rank, value,
                  is_end ? SPELL(speller, ROWS_WHERE, is_null) : SPELL(speller, VALUES, value)),
        SPELL(speller, BOTH, SPELL(speller, GREATER, "_extreme", "0"),
              is_end ? SPELL(speller, NOT_NULL, "_value") : SPELL(speller, IS_NULL, "_value")));
    if (reading_int(counts, 0) && !(is_end && key->direction && strstr(key->direction, "last")))
        report_order(subject, is_end ? &open_loses : &null_wins, key, key->field->name, counts,
                     is_end ? SPELL(styled, NULLS_FIRST, order) : SPELL(styled, NULLS_LAST, order));
}

/* The versions of one row are ordered by another time than that of their change. */
static void check_change_time(struct subject *subject, struct expr *rank, struct field *id)
{
    const struct speller *speller = subject->speller;
    struct expr *key = rank->orders.items[0];
    if (NAME_SAYS(subject, key->field->name, change_times))
        return;
    vec_each (field, &id->source->fields) {
        if (!field_is_moment(field) || !NAME_SAYS(subject, field->name, change_times))
            continue;
        const char *time = edit_field_name(subject->arena, field);
        struct point kept = kept_rows(subject, rank, time, SPELL(speller, GREATEST, time));
        struct reading counts =
            count_kept(subject, kept, SPELL(speller, BELOW, "_value", "_extreme"));
        /* Where rows tie for first place, trap.tied-order has the cause. */
        int64_t groups =
            count_keys(subject, point_input(speller, rank->query, NULL),
                       &(strings){&(const char *){field_sql(subject->arena, id)}, 1, 1}, NULL)
                .keys;
        if (reading_int(counts, 0) && groups == reading_int(counts, 1))
            report_order(subject, &outdated, key, field->name, counts,
                         SPELL(speller_for(subject, rank->query), DESCENDING, time));
        return;
    }
}

/* The highest number is taken for the latest, and in most groups it is. */
void check_serial_order(struct subject *subject, struct expr *window)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *key = window->orders.count ? window->orders.items[0] : NULL;
    if (!key || !key->field || !window->partitions.count || window->query->aggregates ||
        falls(key) == text_equal(window->name, "last_value") || !span_known(key->item_span) ||
        family_of_field(key->field) != TYPE_INTEGER ||
        !(name_is_id(subject->workspace->words, key->field->name) ||
          NAME_SAYS(subject, key->field->name, serials)))
        return;
    struct expr highest = *key, rank = *window, *order = &highest;
    highest.direction = "desc";
    rank.orders = (exprs){&order, 1, 1};
    vec_each (field, &key->field->source->fields) {
        if (!field_is_moment(field) || !NAME_SAYS(subject, field->name, effects) ||
            field_is_read(subject, field) || inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
            continue;
        const char *time = edit_field_name(arena, field);
        struct reading counts = count_kept(
            subject,
            point_where(speller, kept_rows(subject, &rank, time, SPELL(speller, GREATEST, time)),
                        SPELL(speller, GREATER, "_rows", "1")),
            SPELL(speller, BELOW, "_value", "_extreme"));
        if (!reading_int(counts, 0) || reading_int(counts, 0) * 2 > reading_int(counts, 1))
            continue;
        const char *first =
            falls(key) ? SPELL(speller_for(subject, key->query), DESCENDING, time) : time;
        report_order(subject, &outdated, key, field->name, counts,
                     arena_printf(arena, "%s, %s", first, order_key_sql(arena, key)));
        return;
    }
}

static const char *latest_times(struct subject *subject, struct expr *rank, const patches *changes)
{
    const struct speller *speller = subject->speller;
    const char *id = expr_sql(subject->arena, rank->partitions.items[0]),
               *time = SPELL(speller, GREATEST, expr_sql(subject->arena, rank->orders.items[0]));
    struct point rows = point_source(speller, rank->query->from, changes);
    if (rank->query->where)
        rows = point_where(speller, rows,
                           patches_apply(subject->arena, subject->sql->text,
                                         rank->query->clause_bodies[CLAUSE_WHERE], changes));
    return SPELL(speller, BRACKETED,
                 point_sql(speller, rows, ITEMS(speller, {"_id", id}, {"_time", time}),
                           SPELL(speller, GROUP_BY, id)));
}

/* A bound of time asks for the state as of then, and NOT NULL for the last value that was known. */
static bool check_early_filter(struct subject *subject, struct pick pick, struct expr *term)
{
    struct expr *rank = pick.rank;
    const struct speller *speller = subject->speller;
    fields read = expr_fields(subject->arena, term);
    if (read.count != 1 || expr_is(term, "is not null") || !span_known(term->span) ||
        (field_is_moment(read.items[0]) && !expr_is(term, "is null")))
        return false;
    patches lifted = {0};
    patch_replace(subject->arena, &lifted, term->span, "true");
    const char *kept = latest_times(subject, rank, NULL);
    struct reading old =
        probe_rows(subject->prober,
                   point_tentative(point_of(speller, SPELL(speller, EXCEPT, kept,
                                                           latest_times(subject, rank, &lifted)))),
                   "old versions kept");
    int64_t all =
        reading_int(probe_rows(subject->prober, point_tentative(point_of(speller, kept)), NULL), 0);
    /* Where most have a later row, the filter names a step on their way. */
    if (!reading_int(old, 0) || reading_int(old, 0) * 2 > all)
        return false;
    cJSON *finding = FINDING(subject, &revived, subject_fingerprint(subject, term->span),
                             term->span, subject_excerpt(subject, term->span));
    finding_measured(subject, finding, old,
                     (struct suspect){pick.query, .expr = term, .operand = pick.test});
    finding_weight(finding, reading_int(old, 0), all);
    return true;
}

static void check_early_filters(struct subject *subject, struct pick pick)
{
    struct expr *rank = pick.rank;
    const char *time = rank->orders.items[0]->field->name;
    if (!NAME_SAYS(subject, time, change_times) && !NAME_SAYS(subject, time, load_times) &&
        !NAME_SAYS(subject, time, versions) && !NAME_SAYS(subject, time, arrival_times))
        return;
    for (struct query *step = rank->query; step && step->from && query_is_own(step);
         step = source_leading(step->from)->query) {
        exprs terms = expr_conjuncts(subject->arena, step->where);
        vec_each (term, &terms)
            if (check_early_filter(subject, pick, term))
                return;
    }
}

void check_stale_pick(struct subject *subject, struct pick pick)
{
    struct expr *rank = pick.rank, *key = rank->orders.count ? rank->orders.items[0] : NULL;
    if (!key || !key->field || !rank->partitions.count ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    check_direction(subject, pick.query, rank);
    check_serial_order(subject, rank);
    check_null_place(subject, rank);
    struct field *id = pick_own_id(subject, rank);
    if (id && rank->partitions.count == 1 && rank->partitions.items[0]->field == id && falls(key)) {
        if (field_is_moment(key->field))
            check_change_time(subject, rank, id);
        check_early_filters(subject, pick);
    }
}
