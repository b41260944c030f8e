/* A large result, reduced in one scan to a digest for each column.
 *
 * An exact column is a count and a sum of hashes. Floats cannot be hashed, since the order in which
 * threads add changes their last digits, and any rounding has values on its edge. They are summed
 * instead, plainly and with a weight drawn from the rest of their row, and the sums are compared
 * with a tolerance. */
#include <math.h>
#include <stdlib.h>

#include "agents/proof/pin.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

#define FLOAT_MARK "~" /* the start of the form FLOAT_SUMS */
/* Of the sum of magnitudes. Adding 50 million doubles in another order errs by about a tenth. */
#define TOLERANCE 1e-11

static bool is_float(const struct column *column)
{
    return type_family_of(column->type) == TYPE_FLOAT;
}

/* Never NULL, and the same in every time zone. */
static const char *exact_text(const struct speller *speller, const struct column *column)
{
    const char *value = spell_name(speller, column->name);
    bool is_moment = type_family_of(column->type) == TYPE_TIMESTAMP;
    return SPELL(speller, MARKED_TEXT,
                 is_moment ? SPELL(speller, EPOCH, value)
                           : spell_as_text(speller, value, column->type));
}

struct point pin_slice(struct subject *subject, const cJSON *pin)
{
    const char *where = json_text(pin, "where");
    struct point table = point_table(subject->from);
    if (where) /* it may end in a comment */
        table.where =
            SPELL(subject->speller, BRACKETED, arena_printf(subject->arena, "%s\n", where));
    return table;
}

static const char *salted_digest(const struct speller *speller, const struct column *column,
                                 const char *salt)
{
    struct arena *arena = speller->arena;
    const char *name = spell_name(speller, column->name);
    const char *text = is_float(column) ? SPELL(speller, TEXT, SPELL(speller, ROUNDED_FLOAT, name))
                                        : exact_text(speller, column);
    salt =
        spell_text(speller, arena_printf(arena, "%s %s ", salt, text_lower(arena, column->name)));
    const char *hash = SPELL(speller, STABLE_HASH, SPELL(speller, CONCAT, salt, text));
    return SPELL(speller, ONLY_WHEN, SPELL(speller, NOT_NULL, name), SPELL(speller, TEXT, hash));
}

struct point pin_source(struct subject *subject, const cJSON *pin, columns *list)
{
    const struct speller *speller = subject->speller;
    strings digested = json_strings(subject->arena, json_get(pin, "digested")), items = {0};
    vec_each (column, list) {
        const char *item = spell_name(speller, column.name);
        if (strings_has_nocase(&digested, column.name)) {
            item = SPELL(speller, NAMED,
                         salted_digest(speller, &column, json_text_or(pin, "salt", "")), item);
            list->items[column_index].type = "varchar";
        }
        vec_push(subject->arena, &items, item);
    }
    struct point slice = pin_slice(subject, pin);
    return digested.count ? point_select(speller, slice, spell_list(speller, &items), "") : slice;
}

cJSON *pin_digests(struct error *err, struct subject *subject, const columns *list,
                   struct point point)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = subject->speller;
    strings values = {0};
    measures sums = {0};
    struct buf mixed = buf_new(arena);
    vec_push(arena, &sums, (struct measure){NULL, SPELL(speller, ROWS)});
    vec_push(arena, &sums, (struct measure){NULL, SPELL(speller, SUM_OF_HASHES, "_row")});
    vec_each (column, list) {
        const char *alias = arena_printf(arena, "_%zu", column_index);
        const char *value = SPELL(speller, STABLE_HASH, exact_text(speller, &column));
        const char *sum = SPELL(speller, SUM_OF_HASHES, alias);
        if (is_float(&column)) {
            value = SPELL(speller, DOUBLE, spell_name(speller, column.name));
            sum = SPELL(speller, FLOAT_SUMS, alias, SPELL(speller, FINITE, alias), "_weight");
        } else {
            /* A factor for each column, so that two values of a row cannot trade places unseen. */
            buf_printf(&mixed, "%s + %s", column_index % 32 ? "" : ") + (0",
                       SPELL(speller, HASH_TIMES, alias,
                             spell_number(speller, 2 * (int64_t)column_index + 1)));
        }
        vec_push(arena, &values, SPELL(speller, NAMED, value, alias));
        vec_push(arena, &sums, (struct measure){NULL, sum});
    }
    const char *once = SPELL(speller, WORKED_OUT_ONCE);
    const char *mix = SPELL(speller, TEXT, arena_printf(arena, "(0%s)", mixed.text));
    point = point_select(speller, point, spell_list(speller, &values), once);
    point = point_select(speller, point,
                         SPELL(speller, ALL_AND, SPELL(speller, STABLE_HASH, mix), "_row"), once);
    point =
        point_select(speller, point,
                     SPELL(speller, ALL_AND, SPELL(speller, HASH_FRACTION, "_row"), "_weight"), "");
    const struct rows *row = probe(subject->prober, point, &sums).rows;
    if (!row) {
        prober_fail(err, subject->prober);
        return NULL;
    }
    cJSON *result = json_object(arena);
    json_put_int(result, "row_count", rows_int(row, 0, 0));
    json_put_text(result, "all_columns", rows_text(row, 0, 1));
    cJSON *digests = json_put_object(result, "digests");
    vec_each (column, list)
        json_put_text(digests, column.name, rows_text(row, 0, column_index + 2));
    return result;
}

bool pin_digests_agree(const char *pinned, const char *now, bool same_rows)
{
    if (!pinned || !now || *pinned != *FLOAT_MARK || *now != *FLOAT_MARK)
        return text_equal(pinned, now);
    enum { VALUES, FINITE, MAGNITUDE, SUM, WEIGHTED, NORM, FIELD_COUNT };
    char *left = (char *)pinned + 1, *right = (char *)now + 1;
    double slack = 0;
    for (int field = VALUES; field < FIELD_COUNT; field++) {
        double a = strtod(left, &left), b = strtod(right, &right);
        if (field == MAGNITUDE || field == NORM)
            slack = fmax(a * TOLERANCE, 1e-12);
        if (!(fabs(a - b) <= slack) && (field != WEIGHTED || same_rows))
            return false;
    }
    return true;
}
