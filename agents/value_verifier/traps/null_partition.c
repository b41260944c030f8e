/* A dedupe takes the rows whose key is NULL for one thing. */
#include "agents/facts/compare.h"
#include "agents/facts/join_use.h"
#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { FEWEST_IDS = 6 };

static const struct kind of_null = {
    "null-partition", STATUS_WARN,
    "the dedupe takes the rows whose {} is NULL for one, and drops {} of them",
    .hint = "Keep them all, or leave them all out."};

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

void check_null_partition(struct subject *subject, struct pick pick)
{
    const exprs *parts = &pick.rank->partitions;
    if (!parts->count)
        return;
    check_null_part(subject, pick);
    if (parts->count == 1 && expr_definition(parts->items[0])->args.count &&
        !findings_have(subject->findings, STATUS_WARN))
        check_stand_in(subject, expr_definition(parts->items[0]));
}
