/* A WHERE keeps only the rows that an outer join did not match, and yet that side is read. */
#include "agents/facts/key_pairs.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

/* A query that reads more columns is padding its rows to the shape of others. */
enum { MOST_SLIPS = 2 };

static const struct kind emptied = {
    "emptied-side", STATUS_WARN,
    "WHERE keeps only the rows with no match in {}, so this is NULL: {}",
    .hint = "Drop the test for NULL if the matches were meant, or else write NULL."};

static bool is_key(const key_pairs *pairs, const struct field *field)
{
    vec_each (pair, pairs)
        if (pair.fields[0] == field || pair.fields[1] == field)
            return true;
    return false;
}

static void check_test(struct subject *subject, struct expr *test, struct source *join)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const struct field *tested = test->args.items[0]->field;
    key_pairs pairs = key_pairs_of(NULL, arena, join);
    strings names = {0}, filled = {0};
    vec_each (item, &test->query->items) {
        if (!item->field || item->field->source != tested->source || item->field->twin ||
            item->field == tested || is_key(&pairs, item->field))
            continue;
        vec_push(arena, &names, subject_excerpt(subject, item->span));
        vec_push(arena, &filled, SPELL(speller, NOT_NULL, expr_sql(arena, item)));
    }
    if (!names.count || names.count > MOST_SLIPS || !is_key(&pairs, tested))
        return;
    struct reading counts =
        LOOK_FOR(subject, look_at_input(subject, test->query), {"rows", SPELL(speller, ROWS)},
                 {"with a value", SPELL(speller, ROWS_WHERE, spell_any(speller, &filled))});
    if (!reading_int(counts, 0) || reading_int(counts, 1))
        return;
    const char *label = source_label(tested->source);
    cJSON *finding =
        FINDING(subject, &emptied, label, test->span, label, strings_join(arena, &names, ", "));
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 0));
}

void check_emptied_sides(struct subject *subject, struct query *query)
{
    exprs tests = expr_conjuncts(subject->arena, query->where);
    vec_each (test, &tests) {
        struct field *field = expr_is(test, "is null") ? test->args.items[0]->field : NULL;
        struct source *join = field ? source_padded_by(field->source) : NULL;
        if (join)
            check_test(subject, test, join);
    }
}
