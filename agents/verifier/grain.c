/* Each key that the project declares for the model is unique. */
#include "agents/facts/table.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"

#define MESSAGE "{} should be unique, by its {}, and {} of its values repeat"
#define HINT "Aggregate the many side to this key before joining it."
static const struct kind repeats = {"grain",
                                    STATUS_FAIL,
                                    MESSAGE,
                                    HINT,
                                    .fails_anywhere = true,
                                    .is_symptom = true,
                                    .is_repeat = true},
                         may_repeat = {"grain", STATUS_WARN,        MESSAGE,
                                       HINT,    .is_symptom = true, .is_repeat = true};

static const char *incremental_strategy(struct subject *subject)
{
    return json_text(dbt_node_config(subject->arena, subject->node), "incremental_strategy");
}

/* With no strategy dbt deletes and inserts, so unique_key may name a day or a parent whose rows are
 * replaced together. A date, or another key of the model's, points to that. */
static bool may_name_a_group(struct subject *subject, const struct dbt_key *key,
                             const columns *list)
{
    int index = key->columns.count == 1 ? columns_find(list, key->columns.items[0]) : -1;
    return key->origin == DBT_KEY_CONFIG && !incremental_strategy(subject) &&
           (subject->node->keys.count > 1 ||
            (index >= 0 && type_is_moment(list->items[index].type)));
}

static void check_key(struct subject *subject, const struct dbt_key *key, int64_t rows)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    if (!table_has_key(table, key)) /* structure.2 reports the missing column */
        return;
    if (table_repeats_key(subject, table, table_key_declared(key)) != YES)
        return;
    struct point repeated = table_key_repeats(subject, table, table_key_declared(key));
    struct reading totals = PROBE(subject->prober, repeated, {NULL, SPELL(speller, ROWS)},
                                  {NULL, SPELL(speller, SUM, "copies")});
    const char *names = strings_join(subject->arena, &key->columns, ", ");
    if (!totals.rows)
        return;
    cJSON *finding = FINDING(
        subject,
        key->lenient || may_name_a_group(subject, key, table.columns) ? &may_repeat : &repeats,
        names, NOWHERE, names, dbt_key_origin_name(key->origin),
        spell_number(speller, reading_int(totals, 0)));
    finding_columns(finding, &key->columns);
    finding_number(finding, "rows", rows);
    finding_number(finding, "rows with a repeated key", reading_int(totals, 1));
    finding_show_rows(subject, finding, repeated);
}

void check_grain(struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    strings checked = {0};
    vec_each (key, &subject->node->keys) {
        /* With delete+insert, unique_key names a partition to replace, which has many rows. */
        if (key.origin == DBT_KEY_CONFIG &&
            text_equal(incremental_strategy(subject), "delete+insert"))
            continue;
        const char *identity = arena_printf(arena, "%s %s", strings_join(arena, &key.columns, ","),
                                            key.where ? key.where : "");
        if (!strings_has_nocase(&checked, identity))
            check_key(subject, &key, rows);
        vec_push(arena, &checked, identity);
    }
}
