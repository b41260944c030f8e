/* What a suggestion would do to the model's rows and totals. */
#include "agents/diff/subject_diff.h"
#include "agents/facts/compare.h"
#include "agents/facts/freshness.h"
#include "agents/findings/remedy.h"

cJSON *effect_measure(struct subject *subject, const patches *changes, const columns *after)
{
    if (subject_freshness(subject)->state == TABLE_BROKEN) /* it has no rows before */
        return NULL;
    const columns *before = subject_columns(&(struct error){0}, subject);
    if (!before)
        return NULL;
    struct diff diff = diff_of_versions(
        subject, (struct version){point_changed(subject, NULL), before, subject->sql},
        (struct version){point_changed(subject, changes), after, subject->sql});
    key_list keys = keys_of_query(&subject->keys, subject->sql->root);
    vec_each (key, &keys) /* a year that it groups by is no total */
        diff_offer_key(&diff, &key.names);
    struct reading figures[] = {diff_figures(&diff, diff.sides[BEFORE]),
                                diff_figures(&diff, diff.sides[AFTER])};
    if (!figures[BEFORE].rows || !figures[AFTER].rows)
        return NULL;
    cJSON *effect = json_object(subject->arena);
    figures_put(effect, &diff, figures);
    diff_put_uncompared(effect, &diff);
    if (diff.added.count || diff.removed.count)
        json_put_bool(effect, "same", false);
    return effect;
}
