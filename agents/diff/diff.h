/* What differs between two versions of a model's rows. Every comparison that a report shows is made
 * here: an edit against the base, a suggestion against the model, and `review --data`.
 *
 * Each version is scanned once, for its count, totals and digests. Only what those show to differ
 * is asked about again. Probes may be deferred. docs/reports.md describes the JSON. */
#pragma once

#include "agents/facts/probe.h"
#include "agents/facts/vocabulary.h"
#include "lib/sql/types.h"

enum { BEFORE, AFTER };
/* Later columns count for whether rows are the same, and get no figures of their own. */
enum { DIFF_COLUMN_LIMIT = 300 };

struct diff_column {
    const char *name, *quoted;
    const char *value; /* alike in both versions wherever they hold the same */
    enum type_family family;
    bool is_measure;
    const char *type; /* NULL where the two sides differ in its family */
};

struct diff {
    struct prober *prober;
    const struct vocabulary *words;
    struct point sides[2]; /* each has all of `columns`, under those names */
    VEC(struct diff_column) columns;
    strings added, removed, skipped; /* the names of the other columns */
    strings key, key_values;
};

/* `in_any_order` is for a list whose order is left to chance. */
void diff_add_column(struct diff *diff, struct column before, struct column after,
                     bool in_any_order);
/* Takes these names as the key, unless it has one or some are not among its columns. */
void diff_offer_key(struct diff *diff, const strings *names);

/* Either may be NULL. */
bool totals_are_same(const char *before, const char *after, enum type_family family);
void total_put(cJSON *total, const char *column, const char *before, const char *after);

/* The rows, their digest and the totals of any version. */
struct reading diff_figures(const struct diff *diff, struct point rows);
bool figures_agree(struct reading one, struct reading other);
/* Puts "same", "rows_before", "rows_after" and the "totals" that move. Both must be known. */
void figures_put(cJSON *entry, const struct diff *diff, const struct reading figures[2]);
/* The columns that only one side has, and those that vary by themselves. */
void diff_put_uncompared(cJSON *entry, const struct diff *diff);

/* The same figures of both sides, with more on each column. False unless both are known. */
bool diff_scan(struct reading scans[2], const struct diff *diff);
/* The same, for diff_put alone. It may leave the columns out where that has no use for them. */
bool diff_scan_sparingly(struct reading scans[2], const struct diff *diff);
/* Puts the figures, the columns that differ, and the keys gained and lost. */
void diff_put(cJSON *entry, const struct diff *diff, const struct reading scans[2]);
/* Of what that put, in a few words with no figure; NULL if nothing differs. */
const char *diff_difference(const cJSON *entry);
bool scans_differ_in(const struct diff *diff, const struct reading scans[2], size_t column);
int64_t scan_nulls(const struct diff *diff, struct reading scan, size_t column);

/* `items` of both sides in one point, with a column __side: 0 before and 1 after. */
struct point diff_both_sides(const struct diff *diff, const char *items);
/* A row for each distinct list of `values`: its __hash, and how often it is there __before and
 * __after. */
struct point diff_tally(const struct diff *diff, const strings *values);
strings diff_values(const struct diff *diff);

/* detail.c: adds the rows that only one side has, with a sample; the rows that change in each
 * column; NULLs; and the categories that move most. It follows diff_put, and cannot be deferred. */
void diff_put_detail(cJSON *entry, const struct diff *diff, const struct reading scans[2]);
