/* The parts of trap.odd-value. */
#pragma once

#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"

/* Fewer values show no pattern that some could break. */
enum { FEWEST_VALUES = 12 };

/* The values of a column of the model, or those that go into an aggregate. */
struct series {
    const char *name;
    struct output *output; /* of the model; NULL for an aggregate's argument */
    struct expr *expr;     /* where the model writes it; may be NULL */
    enum type_family family;
    struct point rows; /* all of them */
    const char *sql;   /* at `rows` */
    strings values;    /* the first that are not NULL, as text */
};

void find_odd_numbers(struct subject *subject, const struct series *series);
void find_odd_dates(struct subject *subject, const struct series *series);
void find_odd_texts(struct subject *subject, const struct series *series);
void find_merged_scales(struct subject *subject);
void find_scaled_twice(struct subject *subject);

/* check.c */
/* Reports the rows that meet `condition`, unless the model has a finding of the kind: its other
 * columns mostly have the same cause. `repaired` wraps PATCH_HOLE, and may be NULL. */
struct oddity {
    const struct kind *kind;
    const char *condition, *detail;
    const char *summary, *repaired;
};
void series_report(struct subject *subject, const struct series *series, struct oddity oddity);
/* Whether the SQL behind it, here or in a model above, spells out a value that starts so. */
bool series_is_given(struct subject *subject, const struct series *series, const char *start);

/* scales.c. The usual factor between two units that is near this ratio, as a decimal; or NULL. */
const char *scale_factor(double ratio);
