/* A dedupe's partition is not its rows' identity: it is wider, another thing's, or NULL. */
#include <stdlib.h>

#include "agents/facts/compare.h"
#include "agents/facts/join_use.h"
#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { FEWEST_IDS = 6 };

static const struct kind
    too_wide = {"dedupe-key", STATUS_WARN,
                "the dedupe keeps {} rows that repeat a value of {}, as it also partitions by {}",
                .hint = "Partition by the id alone, since the rest may change."},
    of_parent = {"dedupe-key", STATUS_WARN,
                 "the dedupe drops {} rows that have their own {}, as it partitions by {}",
                 .hint = "Partition by the rows' own id, which is what comes twice."},
    of_null = {"null-partition", STATUS_WARN,
               "the dedupe takes the rows whose {} is NULL for one, and drops {} of them",
               .hint = "Keep them all, or leave them all out."};

struct field *pick_own_id(struct subject *subject, const struct expr *rank)
{
    struct source *table = rank->query->from ? source_leading(rank->query->from) : NULL;
    struct field *first = table && table->fields.count ? table->fields.items[0] : NULL;
    return first && first->name && name_is_id(subject->workspace->words, first->name) ? first
                                                                                      : NULL;
}

/* What is part of a finer grain, and no attribute that changes. */
static bool tells_things_apart(struct subject *subject, struct field *field)
{
    enum type_family family = family_of_field(field);
    if (type_family_is_moment(family))
        return !NAME_SAYS(subject, field->name, change_times) &&
               !NAME_SAYS(subject, field->name, load_times) &&
               !NAME_SAYS(subject, field->name, arrival_times);
    return family == TYPE_INTEGER || name_is_id(subject->workspace->words, field->name) ||
           NAME_SAYS(subject, field->name, lines) || NAME_SAYS(subject, field->name, origins) ||
           NAME_SAYS(subject, field->name, scopes) ||
           NAME_ENDS_IN(subject, field->name, references);
}

static void report_id(struct subject *subject, const struct kind *kind, struct expr *rank,
                      struct field *id, const strings *others, struct reading counts)
{
    struct arena *arena = subject->arena;
    const exprs *parts = &rank->partitions;
    struct span place = {parts->items[0]->span.start, parts->items[parts->count - 1]->span.end};
    int64_t rows = llabs(reading_int(counts, 0) - reading_int(counts, 1));
    const char *name = edit_field_name(arena, id);
    patches changes = {0};
    patch_replace(arena, &changes, place, name);
    cJSON *finding = FINDING(subject, kind, id->name, place, spell_number(subject->speller, rows),
                             id->name, strings_join(arena, others, ", "));
    finding_show(subject, finding, counts);
    finding_weight(finding, rows, reading_int(counts, 2));
    finding_suspect(
        subject, finding,
        suspect_rewritten(arena, rank, arena_printf(arena, "deduplicate by %s", name), changes));
}

static void check_own_id(struct subject *subject, struct query *query, struct expr *rank)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct field *id = pick_own_id(subject, rank);
    strings others = {0}, parts = exprs_sql(arena, &rank->partitions);
    bool has_id = false, is_finer = false;
    vec_each (part, &rank->partitions) {
        if (!id || !part->field)
            return;
        has_id |= part->field == id;
        is_finer |= part->field != id && tells_things_apart(subject, part->field);
        if (part->field != id)
            vec_push(arena, &others, part->field->name);
    }
    if (!others.count || (has_id && is_finer) ||
        (!has_id && (others.count > 1 || pick_claim(subject, query, rank) ||
                     field_within(subject->sql->root->outputs.items[0]->field, rank->query) != id)))
        return;
    const char *value = field_sql(arena, id);
    struct reading counts =
        PROBE(subject->prober,
              point_where(speller, point_tentative(look_at_input(subject, rank->query).first),
                          SPELL(speller, NOT_NULL, value)),
              {"rows kept", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &parts))},
              {"ids", SPELL(speller, DISTINCT_VALUES, value)}, {"rows", SPELL(speller, ROWS)});
    int64_t kept = reading_int(counts, 0), ids = reading_int(counts, 1),
            rows = reading_int(counts, 2);
    if (ids < FEWEST_IDS)
        return;
    if (has_id && kept > ids && (kept - ids) * 3 <= ids)
        report_id(subject, &too_wide, rank, id, &others, counts);
    /* Ids that never repeat need no dedupe, and it is there to pick one of them. */
    if (!has_id && kept < ids && rows > ids && (rows - ids) * 3 <= ids)
        report_id(subject, &of_parent, rank, id, &others, counts);
}

/* NULL is a value of a label. It is no value of an id, nor of the only key. */
static void check_null_part(struct subject *subject, struct pick pick)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = pick.query;
    struct expr *test = pick.test, *rank = pick.rank, *part = rank->partitions.items[0];
    if (!test || rank->partitions.count > 1 || operand_may_be_null(subject, part) != YES)
        return;
    const char *value = expr_sql(arena, part);
    struct reading counts =
        LOOK_FOR(subject, look_at_input(subject, rank->query),
                 {"rows with none", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, value))},
                 {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, DISTINCT_VALUES, value)});
    vec_each (read, &query->tables)
        vec_each (field, &read->fields)
            if (part->field && field_within(field, rank->query) == part->field)
                value = edit_field_name(arena, field);
    patches kept = {0};
    const struct speller *styled = speller_for(subject, query);
    patch_around(arena, &kept, test->span,
                 SPELL(styled, BRACKETED, SPELL(styled, OR_NULL, PATCH_HOLE, value)));
    /* A join on it would not match those rows anyway. */
    if (reading_int(counts, 0) < 2 || reading_int(counts, 2) < FEWEST_IDS ||
        same_rows(subject, point_changed(subject, NULL),
                  point_tentative(point_changed(subject, &kept))) != NO)
        return;
    const char *name = subject_excerpt(subject, part->span);
    struct suspect suspect = suspect_rewritten(
        arena, test, arena_printf(arena, "keep every row with no %s", name), kept);
    struct rewrite dropped = {.summary =
                                  arena_printf(arena, "leave out the rows with no %s", name)};
    edit_add_filter(arena, &dropped.patches, rank->query,
                    SPELL(styled, NOT_NULL, expr_sql(arena, part)));
    vec_push(arena, &suspect.rewrites, dropped);
    finding_measured(subject,
                     FINDING(subject, &of_null, name, part->span, name,
                             spell_number(speller, reading_int(counts, 0) - 1)),
                     counts, suspect);
}

/* A key is made with a stand-in for a NULL, and only the rows that get it come twice. */
static void check_stand_in(struct subject *subject, struct expr *made)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs nodes = expr_nodes(arena, made);
    if (!query_is_measurable(made->query) || !operand_is_of_row(arena, made))
        return;
    vec_each (node, &nodes) {
        if (!node->field || !name_is_id(subject->workspace->words, node->field->name) ||
            operand_may_be_null(subject, node) != YES)
            continue;
        const char *key = expr_sql(arena, made), *value = expr_sql(arena, node), *copies[2];
        for (size_t i = 0; i < 2; i++) {
            const char *own =
                SPELL(speller, ONLY_WHEN,
                      i ? SPELL(speller, NOT_NULL, value) : SPELL(speller, IS_NULL, value), key);
            copies[i] = SPELL(speller, MINUS, SPELL(speller, VALUES, own),
                              SPELL(speller, DISTINCT_VALUES, own));
        }
        struct reading counts =
            LOOK_FOR(subject, look_at_input(subject, made->query), {"rows dropped", copies[0]},
                     {"rows", SPELL(speller, ROWS)}, {NULL, copies[1]},
                     {NULL, SPELL(speller, VALUES, value)});
        if (reading_int(counts, 0) < 2 || reading_int(counts, 2) ||
            reading_int(counts, 3) < FEWEST_IDS)
            continue;
        finding_measured(subject,
                         FINDING(subject, &of_null, node->field->name, node->span,
                                 node->field->name, spell_number(speller, reading_int(counts, 0))),
                         counts, (struct suspect){0});
        return;
    }
}

void check_pick_partition(struct subject *subject, struct pick pick)
{
    const exprs *parts = &pick.rank->partitions;
    if (!parts->count || !subject->sql->root->outputs.count)
        return;
    check_own_id(subject, pick.query, pick.rank);
    check_null_part(subject, pick);
    if (parts->count == 1 && expr_definition(parts->items[0])->args.count &&
        !findings_have(subject->findings, STATUS_WARN))
        check_stand_in(subject, expr_definition(parts->items[0]));
}
