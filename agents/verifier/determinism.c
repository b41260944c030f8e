/* structure.4: rows numbered in no order get other numbers on the next run. */
#include "agents/facts/authorship.h"
#include "agents/facts/base_version.h"
#include "agents/facts/columns.h"
#include "agents/facts/compare.h"
#include "agents/facts/edit_match.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/verifier/window_order.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

#define MESSAGE "{}() has no order, so a rebuild can number the rows differently"
static const struct kind
    new_window = {"unordered-window", STATUS_FAIL, MESSAGE, .grade = GRADE_PROVEN,
                  .fails_anywhere = true},
    old_window = {"unordered-window", STATUS_FAIL, MESSAGE, .fails_anywhere = true},
    untouched = {"unordered-window", STATUS_WARN, MESSAGE,
                 .hint = "It is left alone, because other tables may hold these numbers."},
    of_a_list = {"unordered-window", STATUS_WARN, MESSAGE,
                 .hint = "It relies on the order of a list or a function's rows."},
    of_copies = {
        "unordered-window", STATUS_WARN, MESSAGE,
        .hint =
            "That does no harm while the rows of each partition are identical, as they are now."};

/* With nothing else of a row in the result, any numbering gives the same series. */
static bool only_counts(struct arena *arena, const struct expr *window)
{
    vec_each (output, &window->query->outputs)
        if (!output->expr || expr_fields(arena, output->expr).count)
            return false;
    return !window->query->is_open;
}

static bool numbers_a_list(const struct expr *window)
{
    const struct source *from = window->query->from;
    return from && from->kind == SOURCE_OTHER && !from->left && !window->query->aggregates &&
           !window->partitions.count &&
           !(from->args.count && from->args.items[0]->kind == EXPR_CALL &&
             text_starts_with(from->args.items[0]->name, "read_"));
}

/* The usual way to drop copies: with the same rows in a partition, any order gives one result. */
static enum answer numbers_copies(struct subject *subject, const struct expr *window)
{
    struct arena *arena = subject->arena;
    struct query *query = window->query;
    if (!window->partitions.count || query->aggregates || query->is_correlated || !query->from ||
        query->is_open)
        return NO;
    strings partitions = exprs_sql(arena, &window->partitions), values = {0};
    vec_each (output, &query->outputs) {
        fields read = expr_fields(arena, output->expr);
        if (output->field)
            vec_push(arena, &read, output->field);
        vec_each (field, &read)
            strings_add_once(arena, &values, field_sql(arena, field));
    }
    return spread_of(subject, point_input(subject->speller, query, NULL), &partitions, &values)
        .are_copies;
}

/* Whether a table that keeps its rows from run to run, the model's own or one below, has been built
 * from numbers of this window. */
static bool is_stored(struct subject *subject, struct expr *window)
{
    struct workspace *workspace = subject->workspace;
    vec_each (output, &subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(subject->arena, output);
        if (!exprs_has(&lineage.exprs, window))
            continue;
        node_columns holders =
            columns_made_from(subject->arena, workspace, subject->node, output->name);
        vec_push(subject->arena, &holders, (struct node_column){subject->node, output->name});
        vec_each (holder, &holders)
            if (dbt_node_keeps_history(holder.node) && workspace_relation(workspace, holder.node))
                return true;
    }
    return false;
}

static void report(struct subject *subject, struct expr *window)
{
    const struct sql *base = subject_base_or_none(subject);
    const struct expr *old = window_counterpart(subject->arena, base, window);
    bool had_order = old && !(expr_volatility(old) & VOLATILE_ORDER);
    bool is_new = subject_is_new(subject) ||
                  (base && !old && !expr_counterpart(subject->arena, base, window));
    const struct kind *kind = subject->change == DBT_UNTOUCHED       ? &untouched
                              : !had_order && numbers_a_list(window) ? &of_a_list
                                                                     : NULL;
    enum answer are_copies = kind || had_order ? NO : numbers_copies(subject, window);
    if (are_copies == UNKNOWN)
        return;
    if (!kind)
        kind = are_copies == YES                       ? &of_copies
               : is_new && !is_stored(subject, window) ? &new_window
                                                       : &old_window;
    cJSON *finding = FINDING(
        subject, kind,
        arena_printf(subject->arena, "%s %s", window->query->cte ? window->query->cte->name : "",
                     window->alias ? window->alias : subject_fingerprint(subject, window->span)),
        window->span, window->spelling);
    if (kind->status == STATUS_FAIL)
        offer_window_order(subject, finding, window, had_order ? old : NULL);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (expr, subject_exprs(subject))
        if ((expr_volatility(expr) & VOLATILE_ORDER) && !only_counts(subject->arena, expr) &&
            !comes_from_package(subject, expr->span))
            report(subject, expr);
    return 0;
}

const struct check check_determinism = {
    .id = "structure.4",
    .title = "determinism",
    .purpose = "Rows are numbered in an order that is the same on every run.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
