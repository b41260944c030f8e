/* The model asks whether a column is NULL. It never is: one text stands in the place of NULL. */
#include "agents/facts/compare.h"
#include "agents/facts/table.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/unexplained/parts.h"
#include "lib/base/text.h"

enum { FEWEST_OTHERS = 3, TIMES_AS_COMMON = 3, ROWS_FOR_A_RARE_VALUE = 2, MOST_ASKED = 3 };

static const struct kind stand_in = {
    "stand-in", STATUS_WARN, "{} is tested for NULL and never is, but it is {} in many rows",
    .hint = "If that stands for a missing value, test for it too."};

/* The value that is far more common than each of the others, in a column with no NULL. */
static const char *dominant_value(struct subject *subject, const struct field *origin,
                                  bool is_guard)
{
    const struct relation *table = origin->source->relation;
    const struct rows *rows = glance_rows(subject, table->sql);
    int column = columns_find(&table->columns, field_column_name(origin));
    struct map counts = {0};
    strings values = {0};
    const char *first = NULL;
    size_t most = 0, next = 0;
    for (size_t row = 0; rows && column >= 0 && row < rows->count; row++) {
        const char *value = rows_text(rows, row, (size_t)column);
        if (!value)
            return NULL;
        if (++*MAP_ENTRY(subject->arena, &counts, value, size_t) == 1)
            vec_push(subject->arena, &values, value);
    }
    vec_each (value, &values) {
        size_t count = *MAP_ENTRY(subject->arena, &counts, value, size_t);
        next = count > most ? most : count > next ? count : next;
        first = count > most ? value : first;
        most = count > most ? count : most;
    }
    bool is_catch_all = !is_guard && prose_has_any(first, &subject->workspace->words->catch_alls);
    /* Among a few categories, one is usually the commonest by far. */
    bool stands_out = values.count > FEWEST_OTHERS && most >= next * TIMES_AS_COMMON &&
                      rows->count - most <= (values.count - 1) * ROWS_FOR_A_RARE_VALUE;
    return most > 2 && (stands_out || is_catch_all) ? first : NULL;
}

static bool is_written(struct subject *subject, const char *value)
{
    vec_each (expr, subject_exprs(subject))
        if (expr->is_string && text_equal_nocase(expr->name, value))
            return true;
    return false;
}

static bool check_test(struct subject *subject, struct expr *read, const struct field *origin)
{
    const struct speller *speller = subject->speller;
    /* A filter on NULL is often there in case one comes, so a word does not tell against it. */
    const char *value = dominant_value(
        subject, origin, read->clause == CLAUSE_WHERE && expr_is(read->parent, "is not null"));
    if (!value || !*value || is_written(subject, value))
        return false;
    const char *name = spell_name(speller, field_column_name(origin)),
               *text = spell_text(speller, value);
    struct reading counts =
        PROBE(subject->prober, point_tentative(point_table(origin->source->relation->sql)),
              {"rows with it", SPELL(speller, ROWS_WHERE, SPELL(speller, EQUAL, name, text))},
              {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, VALUES, name)});
    if (!reading_int(counts, 0) || reading_int(counts, 2) < reading_int(counts, 1))
        return false;
    patches changes = {0};
    patch_around(subject->arena, &changes, read->span,
                 SPELL(speller_for(subject, read->query), NULL_IF, PATCH_HOLE, text));
    if (same_rows(subject, point_tentative(point_changed(subject, NULL)),
                  point_tentative(point_changed(subject, &changes))) != NO)
        return false;
    finding_at_suspect(subject, &stand_in, counts,
                       suspect_rewritten(subject->arena, read, "take that text as NULL", changes),
                       text);
    return true;
}

bool find_stand_in(struct subject *subject, const struct result_rows *rows)
{
    (void)rows;
    size_t asked = 0;
    vec_each (test, subject_exprs(subject)) {
        bool asks = expr_is(test, "is null") || expr_is(test, "is not null") ||
                    (expr_is(test, "coalesce") && test->args.count > 1 &&
                     !operand_is_fixed(subject->arena, test->args.items[1]));
        struct expr *read = asks ? test->args.items[0] : NULL;
        struct field *origin = read && read->field ? field_origin(read->field) : NULL;
        if (origin && origin->source->relation && family_of_field(origin) == TYPE_TEXT &&
            span_known(read->span) && test->clause != CLAUSE_FROM && asked++ < MOST_ASKED &&
            check_test(subject, read, origin))
            return true;
    }
    return false;
}
