/* A table of attributes keeps each value in one of several columns, by its type. An attribute that
 * comes in two of them is read from only one. */
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

enum { MOST_SLOTS = 16 };

static const struct kind other_slot = {"lost-slot", STATUS_WARN,
                                       "where {}, some values are in {} and only {} is read",
                                       .hint = "Read both, with COALESCE."};

/* A column that is read where another column of its table names the attribute. */
struct slot_read {
    struct expr *value, *test;
};
typedef VEC(struct slot_read) slot_reads;

static void add_read(slot_reads *list, struct arena *arena, struct expr *value, struct expr *where)
{
    while (value->kind == EXPR_CAST || (expr_is_aggregate(value) && value->args.count == 1))
        value = value->args.items[0];
    exprs tests = expr_conjuncts(arena, where);
    vec_each (test, &tests) {
        struct field *name = expr_is(test, "=") ? test->args.items[0]->field : NULL;
        if (name && value->field && name != value->field && name->source == value->field->source &&
            test->args.items[1]->is_string && field_origin(name)->source->relation &&
            field_origin(name)->source == field_origin(value->field)->source)
            vec_push(arena, list, (struct slot_read){value, test});
    }
}

static slot_reads reads_of(struct subject *subject)
{
    struct arena *arena = subject->arena;
    slot_reads list = {0};
    vec_each (expr, subject_exprs(subject)) {
        if (expr_is(expr, "scalar") && expr->subquery->items.count == 1)
            add_read(&list, arena, expr->subquery->items.items[0], expr->subquery->where);
        if (expr->filter && expr->args.count == 1 && !expr_is(expr, "count"))
            add_read(&list, arena, expr->args.items[0], expr->filter);
        if (expr->kind == EXPR_CASE && expr->args.count == 3 && operand_aggregate(expr))
            add_read(&list, arena, expr->args.items[1], expr->args.items[0]);
    }
    return list;
}

static bool is_read(const slot_reads *list, struct slot_read read, const char *column)
{
    vec_each (other, list)
        if (text_equal(other.test->args.items[1]->name, read.test->args.items[1]->name) &&
            text_equal(field_origin(other.value->field)->name, column))
            return true;
    return false;
}

static bool is_slot(const slot_reads *list, const struct field *column, const struct field *like)
{
    vec_each (other, list)
        if (text_equal(field_origin(other.value->field)->name, column->name))
            return true;
    return text_equal_nocase(name_last_word(column->name), name_last_word(like->name));
}

static void check_read(struct subject *subject, const slot_reads *list, struct slot_read read)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct field *slot = field_origin(read.value->field);
    struct look table = look_at_source(subject, slot->source);
    const char *value = field_sql(arena, slot);
    const char *is_meant =
        SPELL(speller, EQUAL, field_sql(arena, field_origin(read.test->args.items[0]->field)),
              expr_sql(arena, read.test->args.items[1]));
    const char *is_empty = SPELL(speller, BOTH, is_meant, SPELL(speller, IS_NULL, value));
    if (slot->source->fields.count > MOST_SLOTS || slot->source->column_aliases.count ||
        !reading_int(PROBE(subject->prober, point_tentative(table.first),
                           {NULL, SPELL(speller, ROWS_WHERE, is_empty)}),
                     0))
        return;
    vec_each (field, &read.value->field->source->fields) {
        struct field *other = field_origin(field);
        if (other->source != slot->source || is_read(list, read, other->name))
            continue;
        const char *is_filled = SPELL(speller, NOT_NULL, field_sql(arena, other));
        struct reading counts = PROBE(
            subject->prober, point_tentative(table.whole),
            {"values lost", SPELL(speller, ROWS_WHERE, SPELL(speller, BOTH, is_empty, is_filled))},
            {"rows", SPELL(speller, ROWS_WHERE, is_meant)},
            {NULL, SPELL(speller, VALUES, SPELL(speller, ONLY_WHEN, is_filled, value))},
            {NULL, SPELL(speller, VALUES, value)});
        /* Slots exclude each other, which a column with no value at all does not show. */
        if (!reading_int(counts, 0) || reading_int(counts, 2) ||
            !(reading_int(counts, 3) || is_slot(list, other, slot)))
            continue;
        const char *test = text_one_line(arena, condition_sql(speller, read.test));
        cJSON *finding =
            FINDING(subject, &other_slot, test, read.value->span, test, other->name, slot->name);
        finding_show(subject, finding, counts);
        finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
        struct suspect suspect = {read.value->query, .operand = read.value};
        vec_push(arena, &suspect.names, field->name);
        finding_suspect(subject, finding, suspect);
        return;
    }
}

void check_value_slots(struct subject *subject)
{
    slot_reads list = reads_of(subject);
    vec_each (read, &list)
        check_read(subject, &list, read);
}
