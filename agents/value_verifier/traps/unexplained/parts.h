/* The parts of trap.unexplained. Those about the result learn a rule from its first rows, at no
 * cost, and send a probe only where some of them break it. */
#pragma once

#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"

/* Fewer rows show no rule that some could break. */
enum { FEWEST_ROWS = 12 };

/* A column of the model. */
struct shown {
    const char *name, *sql;
    enum type_family family;
    struct output *output;
    const char **values; /* of the first rows */
};

struct result_rows {
    VEC(struct shown) columns;
    size_t count;
    bool is_whole; /* the model has no more */
    struct point all;
};

/* Some columns that stand side by side. */
struct run {
    const struct shown *columns;
    size_t count;
};

struct repeats_seen {
    size_t keys, repeated;
};

/* Each says whether it has made a finding. */
bool find_broken_grain(struct subject *subject, const struct result_rows *rows);
bool find_missing_id(struct subject *subject, const struct result_rows *rows);
bool find_repeated_amount(struct subject *subject, const struct result_rows *rows);
bool find_filtered_lookup(struct subject *subject, const struct result_rows *rows);
bool find_stranded_rows(struct subject *subject, const struct result_rows *rows);
bool find_repeated_input(struct subject *subject, const struct result_rows *rows);
bool find_hidden_values(struct subject *subject, const struct result_rows *rows);
bool find_two_spellings(struct subject *subject, const struct result_rows *rows);
bool find_few_blanks(struct subject *subject, const struct result_rows *rows);
bool find_stand_in(struct subject *subject, const struct result_rows *rows);
bool find_value_passed_over(struct subject *subject, const struct result_rows *rows);
bool find_negative_difference(struct subject *subject, const struct result_rows *rows);
bool find_unlisted_value(struct subject *subject, const struct result_rows *rows);

/* check.c */
struct repeats_seen repeats_in(const struct result_rows *rows, struct run run);
size_t shown_nulls(const struct result_rows *rows, struct shown column);
bool shown_is_moment(struct shown column);
/* Where the model writes it. */
struct span shown_place(struct shown column);
