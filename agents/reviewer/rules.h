/* A rule looks at one pair of nodes and gives any number of verdicts. A new one is a file in
 * rules/, a line here and in rules.c, and the names of its verdicts in rule_id.h. */
#pragma once

#include "agents/reviewer/shape.h"
#include "agents/reviewer/verdict.h"

typedef void review_rule(struct review *review, struct pair *pair);

review_rule rule_access;
review_rule rule_column_added;
review_rule rule_column_order;
review_rule rule_column_removed;
review_rule rule_column_type;
review_rule rule_column_value;
review_rule rule_contract;
review_rule rule_existence;
review_rule rule_incremental;
review_rule rule_invalid;
review_rule rule_key_tests;
review_rule rule_latest_version;
review_rule rule_materialization;
review_rule rule_opaque;
review_rule rule_other_tests;
review_rule rule_owner;
review_rule rule_pii;
review_rule rule_relation;
review_rule rule_rows;
review_rule rule_seed_rows;
review_rule rule_settings;
review_rule rule_snapshot;
review_rule rule_source_columns;

/* A column that both sides have, under either name, listed or through a `*`. */
struct kept_column {
    const char *name; /* in the working tree */
    const char *text[2];
    struct term term[2];
};
typedef VEC(struct kept_column) kept_columns;

kept_columns columns_kept(struct review *review, const struct shape *const shapes[2]);
/* The columns that only this side has. A renamed one is in neither list. */
strings columns_only_in(struct review *review, const struct shape *const shapes[2], enum side side);
/* What a column of the base is now called; NULL if it is gone. */
const char *column_now(struct review *review, struct pair *pair, const char *name);
/* Whether a node that nobody edited names a column that its parent has lost. Its shapes then
 * differ, but the parent's verdict is the one to give. Both must have been read. */
bool is_broken_by_parent(const struct pair *pair);
/* Whether the rows of two shapes are decided by the same facts. */
bool rows_are_equal(const struct shape *const shapes[2]);
/* "a → b", with "none" for an empty side. */
const char *change_text(struct arena *arena, const char *const values[2]);
