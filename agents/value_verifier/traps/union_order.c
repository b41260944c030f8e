/* UNION pairs columns by position, whatever they are called. */
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

/* For each column of `first`, where `branch` has the one of that name; a name that it lacks stays
 * in its place. NULL unless that takes each column once, and moves some. */
static const size_t *misplacement(struct arena *arena, const struct query *first,
                                  const struct query *branch)
{
    size_t count = first->outputs.count, *places = NEW_ARRAY(arena, size_t, count);
    bool *taken = NEW_ARRAY(arena, bool, count), moved = false;
    if (branch->outputs.count != count || first->is_open || branch->is_open)
        return NULL;
    vec_each (wanted, &first->outputs) {
        size_t place = wanted_index;
        for (size_t tried = 0; tried < count && output_has_name(wanted) &&
                               !text_equal_nocase(branch->outputs.items[place]->name, wanted->name);
             tried++)
            if (text_equal_nocase(branch->outputs.items[tried]->name, wanted->name))
                place = tried;
        if (taken[place])
            return NULL;
        taken[place] = true;
        places[wanted_index] = place;
        moved |= place != wanted_index;
    }
    return moved ? places : NULL;
}

static bool take_same_rows(struct arena *arena, const struct query *first,
                           const struct query *branch)
{
    const struct tokens *tokens = first->sql->tokens;
    bool same = first->tables.count == branch->tables.count &&
                text_equal(tokens_canonical(arena, tokens, first->clauses[CLAUSE_WHERE]),
                           tokens_canonical(arena, tokens, branch->clauses[CLAUSE_WHERE]));
    vec_each (table, &first->tables)
        same = same && text_equal_nocase(source_label(table),
                                         source_label(branch->tables.items[table_index]));
    return same;
}

static bool takes_every_row(const struct query *query)
{
    return query->from && !query_filters(query) && !source_is_filtered(source_leading(query->from));
}

static bool are_one_column(struct field *left, struct field *right)
{
    left = field_origin(left);
    right = field_origin(right);
    return text_equal_nocase(left->name, right->name) && left->output == right->output &&
           left->source->relation == right->source->relation;
}

/* An id and a column that is none, with no value in common, are not the two ends of a pair. */
static bool swaps_unlike_columns(struct subject *subject, const struct query *first,
                                 struct query *branch)
{
    struct arena *arena = subject->arena;
    vec_each (wanted, &first->outputs) {
        const char *lands = branch->outputs.items[wanted_index]->name;
        if (name_is_id(wanted->name) == name_is_id(lands))
            continue;
        const char *rows = cut_query(arena, branch);
        const char *sql = arena_printf(
            arena,
            "select count(*) from (%s) as _one where cast(%s as varchar) "
            "in (select cast(%s as varchar) from (%s) as _other)",
            rows, sql_quote_name(arena, lands), sql_quote_name(arena, wanted->name), rows);
        struct error ignored; /* then they may be alike */
        int64_t shared;
        if (subject_number(&shared, &ignored, subject, sql) == 0 && !shared)
            return true;
    }
    return false;
}

/* `select a, b from t union all select b, a from t` lists each pair both ways, on purpose. With
 * other filters, only names such as `home` and `away` tell that from a slip, or two ids of which
 * one branch has every pair already. */
static bool is_mirror_image(struct subject *subject, const struct query *first,
                            struct query *branch, const size_t *places)
{
    struct arena *arena = subject->arena;
    bool are_counterparts = true, are_ids = true;
    vec_each (wanted, &first->outputs) {
        const struct output *output = branch->outputs.items[places[wanted_index]];
        if (places[wanted_index] == wanted_index)
            continue;
        if (!output->field || !wanted->field || !are_one_column(wanted->field, output->field))
            return false;
        are_ids &= name_is_id(output->name);
        are_counterparts &=
            name_says(arena, output->name,
                      "from to source target src dst origin destination home away debit credit "
                      "sender receiver recipient buyer seller payer payee winner loser parent "
                      "child left right base quote a b 1 2");
    }
    return are_counterparts ||
           (take_same_rows(arena, first, branch) &&
            !swaps_unlike_columns(subject, first, branch)) ||
           (are_ids && (takes_every_row(first) || takes_every_row(branch)));
}

static bool swap_items(patches *list, struct subject *subject, const struct query *branch,
                       const size_t *places)
{
    struct arena *arena = subject->arena;
    struct error ignored;
    const struct source_map *map = subject_map(&ignored, subject);
    if (!map || branch->items.count != branch->outputs.count)
        return false;
    vec_each (expr, &branch->exprs) {
        if (expr->star ||
            (expr->output && expr->kind == EXPR_COLUMN && expr->clause == CLAUSE_SELECT))
            return false;
        vec_each (output, &branch->outputs)
            if (expr->kind == EXPR_CONSTANT &&
                expr->output == branch->outputs.items[places[output_index]] &&
                output != expr->output)
                patch_replace(arena, list, expr->span,
                              arena_printf(arena, "%zu", output_index + 1));
    }
    vec_each (item, &branch->items) {
        struct span moved = branch->items.items[places[item_index]]->item_span;
        if (places[item_index] == item_index)
            continue;
        struct patch patch = {item->item_span, sql_text(arena, subject->sql, moved),
                              source_map_text(arena, map, moved), false};
        if (!patch.jinja)
            return false;
        vec_push(arena, list, patch);
    }
    return true;
}

static void offer_order(struct subject *subject, cJSON *finding, const struct query *branch,
                        const size_t *places)
{
    struct arena *arena = subject->arena;
    struct remedy remedy = {.summary =
                                "put the UNION branch's columns in the first branch's order"};
    strings names = {0};
    for (size_t i = 0; i < branch->outputs.count; i++)
        vec_push(arena, &names, sql_plain_name(arena, branch->outputs.items[places[i]]->name));
    const char *list = strings_join(arena, &names, ", ");
    const struct expr *only = branch->items.count == 1 ? branch->items.items[0] : NULL;
    if (only && only->star && !only->star->replaced.count && !only->star->renamed_to.count &&
        branch->tables.count == 1 && span_known(only->item_span)) {
        patch_replace(arena, &remedy.patches, only->item_span, list);
    } else if (!swap_items(&remedy.patches, subject, branch, places)) {
        remedy.patches.count = 0;
        patch_before(arena, &remedy.patches, branch->span,
                     arena_printf(arena, "select %s from (", list));
        patch_after(arena, &remedy.patches, branch->span, ") as reordered");
    }
    finding_offer(subject, finding, &remedy);
}

static int check_branch(struct error *err, struct subject *subject, const struct query *first,
                        struct query *branch, size_t position)
{
    struct arena *arena = subject->arena;
    const size_t *places = misplacement(arena, first, branch);
    if (!places || !query_is_measurable(branch))
        return 0;
    strings differences = {0}, moved = {0};
    vec_each (output, &first->outputs) {
        if (places[output_index] == output_index)
            continue;
        const char *lands = branch->outputs.items[output_index]->name;
        vec_push(arena, &moved, arena_printf(arena, "%s lands in %s", lands, output->name));
        vec_push(arena, &differences,
                 arena_printf(arena, "cast(%s as varchar) is distinct from cast(%s as varchar)",
                              sql_quote_name(arena, lands), sql_quote_name(arena, output->name)));
    }
    const char *sql =
        arena_printf(arena, "select count(*) from (%s) as _branch where %s",
                     cut_query(arena, branch), strings_join(arena, &differences, " or "));
    int64_t wrong;
    if (subject_number(&wrong, err, subject, sql) < 0)
        return -1;
    enum status status = !wrong                                            ? STATUS_INFO
                         : is_mirror_image(subject, first, branch, places) ? STATUS_WARN
                                                                           : fail_in_scope(subject);
    cJSON *finding = finding_add(
        subject, status, "union-order", arena_printf(arena, "%zu", position),
        "a UNION branch has its columns in another order: %s", strings_join(arena, &moved, ", "));
    finding_number(finding, "rows with values in the wrong column", wrong);
    finding_evidence(finding, sql, NULL);
    finding_locate(subject, finding,
                   branch->set_operator ? branch->span : branch->clauses[CLAUSE_SELECT]);
    if (wrong)
        offer_order(subject, finding, branch, places);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    size_t position = 0;
    vec_each (query, &subject->sql->queries) {
        if (!query_is_own(query) || !text_equal(query->set_operator, "union") ||
            query->set_by_name || (query->cte && query->cte->owner->has_recursive_ctes))
            continue;
        vec_each (branch, &query->branches)
            if (branch_index &&
                check_branch(err, subject, query->branches.items[0], branch, ++position) < 0)
                return -1;
    }
    return 0;
}

const struct check check_union_order = {
    .id = "trap.union-order",
    .title = "UNION order",
    .purpose = "The branches of a UNION give their columns in the same order.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
