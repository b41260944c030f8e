#include "agents/facts/compare.h"

#include <stdlib.h>

#include "agents/facts/columns.h"
#include "agents/facts/table.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

bool output_lists_in_any_order(struct arena *arena, struct output *output)
{
    struct lineage lineage = lineage_of_output(arena, output);
    vec_each (expr, &lineage.exprs)
        if (expr->kind == EXPR_CALL && !expr->orders.count &&
            TEXT_IS_ANY(expr->name, "string_agg", "array_agg"))
            return true;
    return false;
}

const char *steady_value(struct subject *subject, struct column column, struct output *output)
{
    struct arena *arena = subject->arena;
    const char *name = spell_quoted(subject->speller, column.name);
    enum type_family family = type_family_of(column.type);
    if (family == TYPE_FLOAT) /* the order in which threads add floats changes their last digits */
        return SPELL(subject->speller, ROUNDED_FLOAT, name);
    if ((family == TYPE_TEXT || family == TYPE_NESTED) && output &&
        output_lists_in_any_order(arena, output))
        return SPELL(subject->speller, SORTED_CHARACTERS,
                     spell_as_text(subject->speller, name, column.type));
    return name;
}

static strings steady_values(struct subject *subject)
{
    strings values = {0};
    vec_each (column, table_of_model(subject).columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (!output || !output_volatility(subject->workspace, output))
            vec_push(subject->arena, &values, steady_value(subject, column, output));
    }
    return values;
}

enum answer same_rows(struct subject *subject, struct point left, struct point right)
{
    const struct speller *speller = subject->speller;
    strings values = steady_values(subject);
    const char *digest = values.count ? SPELL(speller, ROWS_DIGEST, spell_list(speller, &values))
                                      : SPELL(speller, ROWS);
    struct reading one = PROBE(subject->prober, left, {NULL, digest}),
                   other = PROBE(subject->prober, right, {NULL, digest});
    if (one.refusal || other.refusal)
        return NO;
    return one.rows && other.rows
               ? answer_of(text_equal(rows_text(one.rows, 0, 0), rows_text(other.rows, 0, 0)))
               : UNKNOWN;
}

struct point point_changed(struct subject *subject, const patches *changes)
{
    return point_of(subject->speller, cut_changed(subject->arena, subject->sql, changes));
}

int64_t rows_changed_by(struct subject *subject, const patches *changes)
{
    const struct speller *speller = subject->speller;
    strings values = steady_values(subject);
    const char *row = values.count ? SPELL(speller, ROW_TEXT, spell_list(speller, &values)) : "0";
    struct point sides[] = {point_changed(subject, NULL), point_changed(subject, changes)};
    int64_t changed = llabs(reading_int(probe_rows(subject->prober, sides[0], NULL), 0) -
                            reading_int(probe_rows(subject->prober, sides[1], NULL), 0));
    for (size_t i = 0; i < 2; i++) {
        const char *gone = SPELL(speller, EXCEPT, point_sql(speller, sides[i], row, ""),
                                 point_sql(speller, sides[1 - i], row, ""));
        changed += reading_int(
            probe_rows(subject->prober, point_tentative(point_of(speller, gone)), NULL), 0);
    }
    return changed;
}

enum answer same_rows_with(struct subject *subject, const patches *changes)
{
    return same_rows(subject, point_changed(subject, NULL), point_changed(subject, changes));
}

struct spread spread_of(struct subject *subject, struct point point, const strings *keys,
                        const strings *values)
{
    const struct speller *speller = subject->speller;
    const char *items[] = {SPELL(speller, NAMED, SPELL(speller, ROWS), "_rows"),
                           SPELL(speller, NAMED,
                                 SPELL(speller, DISTINCT_VALUES,
                                       SPELL(speller, ROW_TEXT, spell_list(speller, values))),
                                 "_values")};
    struct point groups = point_select(speller, point, spell_list(speller, &(strings){items, 2, 2}),
                                       SPELL(speller, GROUP_BY, spell_list(speller, keys)));
    struct reading most = PROBE(subject->prober, groups, {NULL, SPELL(speller, GREATEST, "_rows")},
                                {NULL, SPELL(speller, GREATEST, "_values")});
    if (!most.rows)
        return (struct spread){UNKNOWN, UNKNOWN};
    return (struct spread){answer_of(reading_int(most, 1) > 1),
                           answer_of(reading_int(most, 0) > 1 && reading_int(most, 1) == 1)};
}
