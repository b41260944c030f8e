/* A repair that a rule knows, attached to a FAIL or a WARN in a list, best first, of
 *   "repair": {"summary", "grade", "alone", "adds_column", "source", "spec": [changes],
 *              "edits": [{"start", "old", "new"}],
 *              "effect": {"same", "rows_before", "rows_after",
 *                         "totals": [{"column", "before", "after"}]}}
 * Edits are byte offsets into the model's file, whose digest is "source". The supervisor checks and
 * applies them. "grade" is "proven" or "suggested". Only a suggestion has an effect, in which the
 * totals are those that move, as text. */
#pragma once

#include "agents/findings/kind.h"

struct remedy {
    const char *summary;       /* imperative: "deduplicate stg_countries before the join" */
    patches patches;           /* to the compiled SQL */
    const struct query *query; /* the one being changed, if there is one */
    /* What the spec gets besides a decision line: a key expression, or words for a bullet. */
    const char *column, *expression;
    const char *bullet, *bullet_text;
    bool adds_column;
    bool is_ranked; /* today's rows are chance, so how few it changes is no merit */
    bool alone;     /* it changes what the model's other repairs were measured on */
};

/* Spells SQL in the case of this query's keywords. */
const struct speller *speller_for(struct subject *subject, const struct query *query);
/* Whether the change maps to the source. It may not beside a clause that only some runs have. */
bool remedy_fits(struct subject *subject, const struct remedy *remedy);
/* Attaches it if the model is in scope or the finding is a FAIL, the changed SQL binds, and the
 * change maps to the source. Otherwise the finding's hint says what a person could do, and why we
 * did not. */
void finding_offer(struct subject *subject, cJSON *finding, const struct remedy *remedy);

/* The same for an edit that the search has found, which is only ever suggested. */
void finding_suggest(struct subject *subject, cJSON *finding, const struct remedy *remedy);
/* The same for `edits` of the model's file that leave its whole query as it is. */
void finding_suggest_edits(struct subject *subject, cJSON *finding, const char *summary,
                           const patches *edits);
/* take_back.c. Whether half or more of the words that it adds are ones that the edit removed. */
bool remedy_takes_back_edit(struct subject *subject, const struct remedy *remedy);
/* effect.c. What the model's rows and totals would be with these changes; NULL when unknown. */
cJSON *effect_measure(struct subject *subject, const patches *changes, const columns *after);
/* Puts patches to `subject->source` as a repair's "edits". */
void repair_put_edits(cJSON *repair, struct subject *subject, const patches *edits);
/* Fills {"file", "line", "old", "new"} with the first stretch of `source` that `edits` change. */
void patches_put_change(cJSON *change, struct arena *arena, const char *file, const char *source,
                        const patches *edits);

/* Appends the change that writes the model's section of the spec, from measurements. */
void spec_describe_model(cJSON *changes, struct subject *subject);
/* `ref('orders')` or `source('shop', 'orders')`. */
const char *jinja_reference(struct arena *arena, const struct dbt_node *node);
