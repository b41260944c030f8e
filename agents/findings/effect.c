/* What a suggestion would do to the model's rows and totals. */
#include <math.h>
#include <stdlib.h>

#include "agents/facts/columns.h"
#include "agents/facts/compare.h"
#include "agents/facts/freshness.h"
#include "agents/facts/naming.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"

enum { TOTALS_LIMIT = 200 };

static bool is_same_total(const char *before, const char *after)
{
    if (!before || !after)
        return before == after;
    double old = strtod(before, NULL), now = strtod(after, NULL);
    return fabs(old - now) <= 1e-12 * fabs(old);
}

cJSON *effect_measure(struct subject *subject, const patches *changes, const columns *after)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct error ignored;
    if (subject_freshness(subject)->state == TABLE_BROKEN) /* it has no rows before */
        return NULL;
    const columns *before = subject_columns(&ignored, subject);
    measures list = {0};
    vec_push(arena, &list, (struct measure){NULL, SPELL(speller, ROWS)});
    vec_each (column, after) {
        int index = before ? columns_find(before, column.name) : -1;
        struct output *output = query_output(subject->sql->root, column.name);
        if (index >= 0 && type_family_is_number(type_family_of(column.type)) &&
            type_family_is_number(type_family_of(before->items[index].type)) &&
            !name_is_id(subject->workspace->words, column.name) &&
            !(output && output_volatility(subject->workspace, output)) &&
            list.count <= TOTALS_LIMIT)
            vec_push(arena, &list,
                     (struct measure){column.name,
                                      SPELL(speller, SUM, sql_quote_name(arena, column.name))});
    }
    const char *changed = cut_changed(arena, subject->sql, changes);
    struct reading old = probe(subject->prober, point_of(speller, subject->code), &list),
                   now = probe(subject->prober, point_of(speller, changed), &list);
    enum answer same =
        before && before->count == after->count ? same_rows_with(subject, changes) : NO;
    if (!old.rows || !now.rows || same == UNKNOWN)
        return NULL;
    cJSON *effect = json_object(arena);
    json_put_bool(effect, "same", same == YES);
    json_put_int(effect, "rows_before", reading_int(old, 0));
    json_put_int(effect, "rows_after", reading_int(now, 0));
    json_put_array(effect, "totals");
    for (size_t i = 1; i < list.count; i++) {
        if (is_same_total(rows_text(old.rows, 0, i), rows_text(now.rows, 0, i)))
            continue;
        cJSON *total = json_put_object(json_list(effect, "totals"), NULL);
        json_put_text(total, "column", list.items[i].name);
        json_put_text(total, "before", rows_text(old.rows, 0, i));
        json_put_text(total, "after", rows_text(now.rows, 0, i));
    }
    return effect;
}
