/* UNION pairs columns by position, whatever they are called. */
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

#define MESSAGE "a UNION branch has its columns in another order: {}"
static const struct kind
    misplaced = {"union-order", STATUS_FAIL, .message = MESSAGE},
    mirrored = {"union-order", STATUS_WARN, MESSAGE,
                .hint = "That is right if each pair is meant to be listed both ways round."},
    harmless = {"union-order", STATUS_INFO, .message = MESSAGE};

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

static bool are_one_column(struct field *left, struct field *right)
{
    left = field_origin(left);
    right = field_origin(right);
    return text_equal_nocase(left->name, right->name) && left->output == right->output &&
           left->source->relation == right->source->relation;
}

/* `select a, b from t union all select b, a from t` lists each pair both ways, perhaps on purpose.
 */
static bool is_mirror_image(const struct query *first, const struct query *branch,
                            const size_t *places)
{
    vec_each (wanted, &first->outputs) {
        const struct output *output = branch->outputs.items[places[wanted_index]];
        if (places[wanted_index] != wanted_index &&
            (!output->field || !wanted->field || !are_one_column(wanted->field, output->field)))
            return false;
    }
    return true;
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
        vec_push(arena, &names,
                 spell_name(subject->speller, branch->outputs.items[places[i]]->name));
    const char *list = strings_join(arena, &names, ", ");
    const struct expr *only = branch->items.count == 1 ? branch->items.items[0] : NULL;
    if (only && only->star && !only->star->replaced.count && !only->star->renamed_to.count &&
        branch->tables.count == 1 && span_known(only->item_span)) {
        patch_replace(arena, &remedy.patches, only->item_span, list);
    } else if (!swap_items(&remedy.patches, subject, branch, places)) {
        remedy.patches.count = 0;
        const struct speller *speller = speller_for(subject, branch);
        patch_around(
            arena, &remedy.patches, branch->span,
            SPELL(speller, SELECT, list, SPELL(speller, SUBQUERY, PATCH_HOLE, "reordered")));
    }
    finding_offer(subject, finding, &remedy);
}

static void check_branch(struct subject *subject, const struct query *first, struct query *branch)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const size_t *places = misplacement(arena, first, branch);
    if (!places || !query_is_measurable(branch))
        return;
    strings differences = {0}, moved = {0};
    vec_each (output, &first->outputs) {
        if (places[output_index] == output_index)
            continue;
        const char *lands = branch->outputs.items[output_index]->name;
        vec_push(arena, &moved, arena_printf(arena, "%s lands in %s", lands, output->name));
        vec_push(arena, &differences,
                 SPELL(speller, DIFFERENT, SPELL(speller, ROW_TEXT, spell_quoted(speller, lands)),
                       SPELL(speller, ROW_TEXT, spell_quoted(speller, output->name))));
    }
    struct reading wrong = PROBE(subject->prober, point_of(speller, cut_query(arena, branch)),
                                 {"rows with values in the wrong column",
                                  SPELL(speller, ROWS_WHERE, spell_any(speller, &differences))});
    if (!wrong.rows)
        return;
    const struct kind *kind = !reading_int(wrong, 0)                   ? &harmless
                              : is_mirror_image(first, branch, places) ? &mirrored
                                                                       : &misplaced;
    cJSON *finding = FINDING(subject, kind, subject_fingerprint(subject, branch->span),
                             branch->set_operator ? branch->span : branch->clauses[CLAUSE_SELECT],
                             strings_join(arena, &moved, ", "));
    finding_show(subject, finding, wrong);
    if (kind != &harmless)
        offer_order(subject, finding, branch, places);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries) {
        if (!query_is_own(query) || !text_equal(query->set_operator, "union") ||
            query->set_by_name || (query->cte && query->cte->owner->has_recursive_ctes))
            continue;
        vec_each (branch, &query->branches)
            if (branch_index)
                check_branch(subject, query->branches.items[0], branch);
    }
    return 0;
}

const struct check check_union_order = {
    .id = "trap.union-order",
    .title = "UNION order",
    .purpose = "The branches of a UNION give their columns in the same order.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
