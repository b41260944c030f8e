/* structure.4: rows numbered in no order get other numbers on the next run. */
#include "agents/facts/compare.h"
#include "agents/findings/check.h"
#include "agents/verifier/window_order.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static bool own_macro_mentions(struct subject *subject, const char *function)
{
    const struct workspace *workspace = subject->workspace;
    strings ids = manifest_macros_of(subject->arena, workspace->manifest, subject->node);
    vec_each (id, &ids) {
        struct error ignored;
        const struct dbt_macro *macro = map_get(&workspace->manifest->macros_by_id, id);
        const char *path =
            macro && macro->is_root ? path_join(subject->arena, workspace->dir, macro->file) : NULL;
        if (path &&
            text_mentions(file_read(NULL, &ignored, subject->arena, path, FILE_LIMIT_SOURCE),
                          function))
            return true;
    }
    return false;
}

/* A package may be called through a macro or a variable of the project's, which then never spells
 * the function's name. */
static bool comes_from_package(struct subject *subject, const struct expr *window)
{
    struct error ignored;
    const struct source_map *map = subject_map(&ignored, subject);
    const struct piece *tag = map ? source_map_tag(map, window->location) : NULL;
    const struct dbt_macro *macro =
        tag ? manifest_macro(subject->workspace->manifest, tag->name) : NULL;
    if (tag && text_mentions(tag->code, window->name))
        return false;
    if (macro)
        return !macro->is_root || !own_macro_mentions(subject, window->name);
    return !text_mentions(subject->node->raw_code, window->name) &&
           !own_macro_mentions(subject, window->name);
}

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
static bool numbers_copies(struct subject *subject, const struct expr *window)
{
    struct arena *arena = subject->arena;
    struct query *query = window->query;
    if (!window->partitions.count || query->aggregates || query->is_correlated || !query->from)
        return false;
    strings partitions = {0}, values = {0};
    vec_each (partition, &window->partitions)
        vec_push(arena, &partitions,
                 expr_sql(arena, partition) ? expr_sql(arena, partition) : "null");
    vec_each (output, &query->outputs) {
        fields read = expr_fields(arena, output->expr);
        if (output->field)
            vec_push(arena, &read, output->field);
        vec_each (field, &read)
            strings_add_once(arena, &values, field_sql(arena, field));
    }
    struct error ignored; /* then it is not known to be harmless */
    struct group_spread spread;
    const char *groups =
        cut_input(arena, query, group_spread_items(arena, &values),
                  arena_printf(arena, "group by %s", strings_join(arena, &partitions, ", ")));
    return !query->is_open && group_spread_of(&spread, &ignored, subject, groups) == 0 &&
           spread.most_rows > 1 && spread.most_values == 1;
}

static void report(struct subject *subject, struct expr *window, size_t position)
{
    const struct expr *old = window_ordered_at_base(subject, window);
    const char *excuse = NULL;
    if (subject->change == DBT_UNTOUCHED)
        excuse = "It is left alone, because other tables may hold these numbers.";
    else if (!old && numbers_a_list(window))
        excuse = "It relies on the order of a list or a function's rows.";
    else if (!old && numbers_copies(subject, window))
        excuse =
            "That does no harm while the rows of each partition are identical, as they are now.";
    cJSON *finding = finding_add(subject, excuse ? STATUS_WARN : STATUS_FAIL, "unordered-window",
                                 arena_printf(subject->arena, "%zu", position),
                                 "%s() has no order, so a rebuild can number the rows differently",
                                 window->name);
    finding_locate(subject, finding, window->span);
    if (excuse)
        finding_hint(finding, excuse);
    else
        offer_window_order(subject, finding, window, old);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    size_t position = 0;
    vec_each (query, &subject->sql->queries) {
        vec_each (expr, &query->exprs) {
            position += expr->kind == EXPR_WINDOW;
            if (query_is_own(query) && window_is_unordered(expr) &&
                !only_counts(subject->arena, expr) && !comes_from_package(subject, expr))
                report(subject, expr, position);
        }
    }
    return 0;
}

const struct check check_determinism = {
    .id = "structure.4",
    .title = "determinism",
    .purpose = "Rows are numbered in an order that is the same on every run.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
