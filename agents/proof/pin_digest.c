/* A large result, reduced in one scan to a digest for each column.
 *
 * An exact column is a count and a sum of hashes. Floats cannot be hashed, since the order in which
 * threads add changes their last digits, and any rounding has values on its edge. They are summed
 * instead, plainly and with a weight drawn from the rest of their row, and the sums are compared
 * with a tolerance. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/proof/pin.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

#define FLOAT_MARK "~"
/* Of the sum of magnitudes. Adding 50 million doubles in another order errs by about a tenth. */
#define TOLERANCE 1e-11

static bool is_float(const struct column *column)
{
    return type_family_of(column->type) == TYPE_FLOAT;
}

/* Never NULL, and the same in every time zone. */
static const char *exact_text(struct arena *arena, const struct column *column)
{
    const char *value = sql_quote_name(arena, column->name);
    if (type_family_of(column->type) == TYPE_TIMESTAMP)
        value = arena_printf(arena, "extract(epoch from %s)", value);
    return arena_printf(arena, "coalesce('=' || cast(%s as varchar), '')", value);
}

const char *pin_source(struct subject *subject, const cJSON *pin, columns *list)
{
    struct arena *arena = subject->arena;
    const char *slice = pin_slice(subject, json_text(pin, "where"));
    strings digested = json_strings(arena, json_get(pin, "digested")), items = {0};
    vec_each (column, list) {
        const char *name = sql_quote_name(arena, column.name), *item = name;
        if (strings_has_nocase(&digested, column.name)) {
            const char *salt = arena_printf(arena, "%s %s ", json_text_or(pin, "salt", ""),
                                            text_lower(arena, column.name));
            const char *text = is_float(&column) ? arena_printf(arena, "cast(%s as varchar)",
                                                                sql_rounded_float(arena, name))
                                                 : exact_text(arena, &column);
            text = arena_printf(arena, "%s || %s", sql_quote_text(arena, salt), text);
            item =
                arena_printf(arena, "case when %s is not null then cast(%s as varchar) end as %s",
                             name, subject->db->dialect->stable_hash(arena, text), name);
            list->items[column_index].type = "varchar";
        }
        vec_push(arena, &items, item);
    }
    return digested.count ? arena_printf(arena, "(select %s from %s) as _pinned",
                                         strings_join(arena, &items, ", "), slice)
                          : slice;
}

static const char *float_digest(struct arena *arena, const char *value)
{
    const char *finite =
        arena_printf(arena, "case when %s between -1e150 and 1e150 then %s end", value, value);
    return arena_printf(arena,
                        "concat_ws(' ', '" FLOAT_MARK "', count(%s), count(%s), "
                        "coalesce(sum(abs(%s)), 0), coalesce(sum(%s), 0), "
                        "coalesce(sum(%s * _weight), 0), coalesce(sqrt(sum(%s * %s)), 0))",
                        value, finite, finite, finite, finite, finite, value);
}

static const char *digests_query(struct subject *subject, const columns *list, const char *from)
{
    struct arena *arena = subject->arena;
    const struct dialect *dialect = subject->db->dialect;
    struct buf values = buf_new(arena), digests = buf_new(arena), mixed = buf_new(arena);
    vec_each (column, list) {
        const char *alias = arena_printf(arena, "_%zu", column_index);
        const char *name = sql_quote_name(arena, column.name);
        buf_separate(&values, ", ");
        if (is_float(&column)) {
            buf_printf(&values, "cast(%s as double precision) as %s", name, alias);
            buf_printf(&digests, ", %s", float_digest(arena, alias));
            continue;
        }
        buf_printf(&values, "%s as %s", dialect->stable_hash(arena, exact_text(arena, &column)),
                   alias);
        buf_printf(&digests, ", coalesce(sum(%s), 0)", alias);
        /* A factor for each column, so that two values of a row cannot trade places unseen. */
        buf_printf(&mixed, "%s + %s %% 1000000007 * %zu", column_index % 32 ? "" : ") + (0", alias,
                   2 * column_index + 1);
    }
    /* OFFSET 0 keeps PostgreSQL from working each hash out again wherever it is named. */
    return arena_printf(
        arena,
        "select count(*), coalesce(sum(_row), 0)%s from (select *, "
        "cast(_row %% 1000003 as double precision) / 1000003 as _weight from (select *, %s as _row "
        "from (select %s from %s offset 0) as _values offset 0) as _hashed) as _weighted",
        digests.text,
        dialect->stable_hash(arena, arena_printf(arena, "cast((0%s) as varchar)", mixed.text)),
        values.text, from);
}

cJSON *pin_digests(struct error *err, struct subject *subject, const columns *list,
                   const char *from)
{
    const struct rows *row = subject_query(err, subject, digests_query(subject, list, from), 1);
    if (!row)
        return NULL;
    cJSON *result = json_object(subject->arena);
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
