/* A dedupe whose partition tells apart rows that are one thing. */
#include <string.h>

#include "agents/facts/columns.h"
#include "agents/facts/glance.h"
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"

static const struct kind
    list_order = {"list-order", STATUS_WARN,
                  "the dedupe keeps {} rows that differ from another only in the order of the "
                  "items in {}",
                  .hint = "Sort the items before comparing them."},
    by_its_order =
        {"idle-dedupe", STATUS_WARN,
         "the dedupe removes nothing, as it also partitions by {}, the time that it orders by",
         .hint = "Take it out of the partition."},
    drifted = {"dedupe-key", STATUS_WARN,
               "the dedupe removes nothing, and {} rows repeat a value of {}: {} is made of more "
               "than that",
               .hint = "Partition by the id itself."};

/* How many more groups there are by the partition as it is than with `instead` for `part`. */
static int64_t rows_spared(struct reading *evidence, struct subject *subject, struct expr *rank,
                           const struct expr *part, const char *instead)
{
    const struct speller *speller = subject->speller;
    strings now = exprs_sql(subject->arena, &rank->partitions), then = {0};
    vec_each (partition, &rank->partitions)
        vec_push(subject->arena, &then, partition == part ? instead : now.items[partition_index]);
    *evidence = PROBE(subject->prober, point_tentative(point_input(speller, rank->query, NULL)),
                      {"rows", SPELL(speller, ROWS)},
                      {"kept", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &now))},
                      {"different", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &then))});
    return reading_int(*evidence, 1) - reading_int(*evidence, 2);
}

static bool holds_lists(struct subject *subject, struct expr *part)
{
    const struct glance *glance = glance_model(subject);
    if (part->kind == EXPR_CAST)
        part = part->args.items[0];
    if (!part->field || family_of_field(part->field) == TYPE_NESTED)
        return part->field != NULL;
    int index = glance ? columns_find(&glance->sample->columns, part->field->name) : -1;
    for (size_t row = 0; index >= 0 && row < glance->sample->count; row++) {
        const char *value = rows_text(glance->sample, row, (size_t)index);
        if (value && *value)
            return strchr("[{", *value) != NULL;
    }
    return false;
}

/* The id beside a surrogate key of the same thing, which is computed from it and from more. */
static struct field *id_behind(struct subject *subject, const struct expr *part)
{
    struct arena *arena = subject->arena;
    const struct vocabulary *words = subject->workspace->words;
    const char *thing = part->field ? name_identified(arena, words, part->field->name) : NULL;
    vec_each (field, thing ? &part->field->source->fields : &(fields){0}) {
        if (field == part->field || !text_equal(name_identified(arena, words, field->name), thing))
            continue;
        struct expr *made = field_definition(subject->workspace, part->field);
        fields inputs = made ? expr_fields(arena, made) : (fields){0};
        vec_each (input, &inputs)
            if (inputs.count > 1 && text_equal_nocase(input->name, field->name))
                return field;
    }
    return NULL;
}

/* The time by which the latest row is chosen is part of what it is chosen for. */
static void check_own_order(struct subject *subject, struct expr *rank, struct expr *part)
{
    struct arena *arena = subject->arena;
    const struct expr *order = rank->orders.count ? rank->orders.items[0] : NULL;
    if (!order || !order->direction || !text_starts_with(order->direction, "desc") ||
        rank->partitions.count < 2 || part != rank->partitions.items[rank->partitions.count - 1] ||
        !exprs_alike(arena, part, order))
        return;
    struct reading evidence;
    int64_t spared = rows_spared(&evidence, subject, rank, part, "1"),
            rows = reading_int(evidence, 0);
    if (spared <= 0 || reading_int(evidence, 1) < rows)
        return;
    const char *text = subject_excerpt(subject, part->span);
    patches changes = {0};
    patch_replace(
        arena, &changes,
        (struct span){rank->partitions.items[rank->partitions.count - 2]->span.end, part->span.end},
        "");
    cJSON *finding = FINDING(subject, &by_its_order, text, part->span, text);
    finding_show(subject, finding, evidence);
    finding_weight(finding, spared, rows);
    finding_suspect(subject, finding,
                    suspect_rewritten(arena, rank,
                                      arena_printf(arena, "take %s out of the partition", text),
                                      changes));
}

static void report(struct subject *subject, const struct kind *kind, struct expr *rank,
                   struct expr *part, struct field *id)
{
    const char *text = subject_excerpt(subject, part->span),
               *instead =
                   id ? field_sql(subject->arena, id)
                      : SPELL(subject->speller, SORTED_ITEMS, expr_sql(subject->arena, part));
    struct reading evidence;
    int64_t spared = rows_spared(&evidence, subject, rank, part, instead),
            rows = reading_int(evidence, 0);
    if (spared <= 0 || (id && (reading_int(evidence, 1) < rows || spared * 3 > rows)))
        return;
    cJSON *finding = FINDING(subject, kind, text, part->span,
                             spell_number(subject->speller, spared), id ? id->name : text, text);
    struct suspect suspect = {rank->query, .expr = rank, .operand = part};
    if (id)
        vec_push(subject->arena, &suspect.names, id->name);
    finding_show(subject, finding, evidence);
    finding_weight(finding, spared, rows);
    finding_suspect(subject, finding, suspect);
}

static void check_pick(struct subject *subject, struct pick pick)
{
    struct expr *rank = pick.rank;
    if (!query_is_measurable(rank->query) || rank->query->aggregates)
        return;
    if (subject->in_scope)
        check_stale_pick(subject, pick);
    vec_each (part, &rank->partitions) {
        struct field *id = id_behind(subject, part);
        if (subject->in_scope)
            check_own_order(subject, rank, part);
        if (id)
            report(subject, &drifted, rank, part, id);
        else if (subject->in_scope && holds_lists(subject, part))
            report(subject, &list_order, rank, part, NULL);
    }
    if (subject->in_scope && !findings_have(subject->findings, STATUS_WARN)) {
        check_pick_identity(subject, pick);
        check_null_partition(subject, pick);
    }
}

void check_dedupe(struct subject *subject, struct query *query)
{
    picks all = query_picks(subject->arena, query);
    vec_each (pick, &all)
        if (subject->in_scope || (pick.test && pick.test->clause != CLAUSE_FROM))
            check_pick(subject, pick);
    vec_each (window, &query->exprs)
        if (subject->in_scope && window->kind == EXPR_WINDOW &&
            TEXT_IS_ANY(window->name, "first_value", "last_value") &&
            !findings_have(subject->findings, STATUS_WARN))
            check_serial_order(subject, window);
}
