/* Each key that the project declares for the model is unique. */
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/repeat_hint.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/dbt/strategy.h"

#define MESSAGE "{} should be unique, by its {}, and {} of its values repeat{}"
#define HINT "`dbt-workflow trace` shows the rows after each step."
static const struct kind repeats = {"grain",
                                    STATUS_FAIL,
                                    MESSAGE,
                                    HINT,
                                    .fails_anywhere = true,
                                    .is_symptom = true,
                                    .is_repeat = true},
                         may_repeat = {"grain", STATUS_WARN,        MESSAGE,
                                       HINT,    .is_symptom = true, .is_repeat = true};

/* With no strategy dbt deletes and inserts, so unique_key may name a day or a parent whose rows are
 * replaced together. A date, or another key of the model's, points to that. */
static bool may_name_a_group(struct subject *subject, const struct dbt_key *key,
                             const columns *list)
{
    int index = key->columns.count == 1 ? columns_find(list, key->columns.items[0]) : -1;
    return key->origin == DBT_KEY_CONFIG && !dbt_node_strategy(subject->arena, subject->node) &&
           (subject->node->keys.count > 1 ||
            (index >= 0 && type_is_moment(list->items[index].type)));
}

bool key_names_a_partition(struct subject *subject, const struct dbt_key *key)
{
    return key->origin == DBT_KEY_CONFIG &&
           text_equal(dbt_node_strategy(subject->arena, subject->node), "delete+insert");
}

static enum answer key_repeats(struct subject *subject, const struct dbt_key *key)
{
    struct table table = table_of_model(subject);
    /* structure.2 reports a missing column. */
    return table_has_key(table, key) && !key_names_a_partition(subject, key)
               ? table_repeats_key(subject, table, table_key_declared(key))
               : NO;
}

enum answer grain_is_broken(struct subject *subject)
{
    enum answer is_broken = NO;
    vec_each (key, &subject->node->keys)
        is_broken = answer_or(is_broken, key_repeats(subject, &key));
    return is_broken;
}

/* An incremental table may hold repeats that its query no longer gives. */
static struct repeat_cause cause_of(struct subject *subject, const struct dbt_key *key)
{
    if (!subject->sql || subject->is_trial || key->is_expression || steps_are_cheap(subject) != YES)
        return (struct repeat_cause){0};
    struct table now = table_of_model(subject);
    now.from = point_of(subject->speller, subject->code).from;
    if (dbt_node_is(subject->node, "incremental") &&
        probe_has_rows(subject->prober, point_tentative(table_key_repeats(
                                            subject, now, table_key_declared(key)))) != YES)
        return (struct repeat_cause){0};
    return repeat_cause_in_query(subject, subject->sql->root, &key->columns);
}

/* A parent that is being checked, and declares the same key, reports the repeat and has its repair.
 */
static bool is_inherited(struct subject *subject, const struct repeat_cause *cause)
{
    const struct dbt_node *parent = cause->step == REPEAT_SOURCE && !cause->side
                                        ? workspace_node_of(subject->workspace, cause->table)
                                        : NULL;
    if (!parent || !node_is_own_model(parent) || !map_get(&subject->workspace->briefs, parent->id))
        return false;
    const char *names = strings_join(subject->arena, &cause->names, ",");
    vec_each (key, &parent->keys)
        if (!key.where && key.origin != DBT_KEY_CONFIG &&
            text_equal_nocase(strings_join(subject->arena, &key.columns, ","), names))
            return true;
    return false;
}

static void report(struct subject *subject, const struct dbt_key *key, int64_t rows)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    struct point repeated = table_key_repeats(subject, table, table_key_declared(key));
    struct reading totals = PROBE(subject->prober, repeated, {NULL, SPELL(speller, ROWS)},
                                  {NULL, SPELL(speller, SUM, "copies")});
    struct repeat_cause cause = cause_of(subject, key);
    const char *names = strings_join(subject->arena, &key->columns, ", "),
               *step = repeat_step_name(subject, &cause);
    if (!totals.rows)
        return;
    bool is_own = step && !is_inherited(subject, &cause);
    cJSON *finding = finding_of(
        subject,
        key->lenient || may_name_a_group(subject, key, table.columns) ? &may_repeat : &repeats,
        names, is_own ? cause.place : NOWHERE,
        (const char *[]){names, dbt_key_origin_name(key->origin),
                         spell_number(speller, reading_int(totals, 0)),
                         step ? arena_printf(subject->arena, ", from %s", step) : ""});
    finding_columns(finding, &key->columns);
    finding_number(finding, "rows", rows);
    finding_number(finding, "rows with a repeated key", reading_int(totals, 1));
    finding_weight(finding, reading_int(totals, 1), rows);
    finding_show_rows(subject, finding, repeated);
    if (is_own)
        finding_blame(subject, finding, &cause,
                      (struct suspect){subject->sql->root, .names = key->columns});
}

void check_grain(struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    strings reported = {0};
    vec_each (key, &subject->node->keys) {
        const char *identity = arena_printf(arena, "%s %s", strings_join(arena, &key.columns, ","),
                                            key.where ? key.where : "");
        if (strings_has_nocase(&reported, identity) || key_repeats(subject, &key) != YES)
            continue;
        report(subject, &key, rows);
        vec_push(arena, &reported, identity);
    }
}
