/* Two branches of a UNION ALL share out one kind of row, and some rows are in both. */
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum { MOST_BRANCHES = 5, FEWEST_ROWS = 6 };

static const struct kind overlap = {
    "branch-overlap", STATUS_WARN,
    "this branch of the UNION ALL repeats {} of its {} rows from an earlier one, by {}",
    .hint = "Let each branch leave out what the other gives."};

static struct expr *made_by(struct output *output)
{
    struct output *origin = output->field ? field_origin(output->field)->output : output;
    return origin ? origin->expr : NULL;
}

static bool is_label(struct output *output)
{
    struct expr *made = made_by(output);
    return made && (made->kind == EXPR_NULL || expr_core(made)->kind == EXPR_CONSTANT);
}

static bool is_figure(struct subject *subject, struct output *output, const char *name)
{
    enum type_family family = output->field  ? family_of_field(output->field)
                              : output->expr ? operand_family(output->expr)
                                             : TYPE_UNKNOWN;
    struct expr *made = made_by(output);
    return (type_family_is_number(family) || (made && expr_reads_many_rows(made))) &&
           !name_is_id(subject->workspace->words, name);
}

/* The legs of one table's rows, such as their two ends, are other columns of it. */
static bool are_legs(struct arena *arena, struct query *one, struct query *other)
{
    vec_each (output, &one->outputs) {
        struct lineage ours = lineage_of_output(arena, output),
                       theirs = lineage_of_output(arena, other->outputs.items[output_index]);
        if (!ours.fields.count || !theirs.fields.count)
            continue;
        const struct field *a = ours.fields.items[ours.fields.count - 1],
                           *b = theirs.fields.items[theirs.fields.count - 1];
        if (a->source->relation == b->source->relation && !text_equal(a->name, b->name))
            return true;
    }
    return false;
}

/* The different values of these outputs, by their places. */
static const char *distinct_rows(struct subject *subject, struct query *branch, const outputs *key,
                                 const struct query *like)
{
    const struct speller *speller = subject->speller;
    strings items = {0}, names = {0};
    vec_each (output, &like->outputs)
        vec_each (part, key)
            if (part == output) {
                const char *name = arena_printf(subject->arena, "_key_%zu", part_index);
                vec_push(subject->arena, &names, name);
                vec_push(subject->arena, &items,
                         SPELL(speller, NAMED,
                               output_sql(subject->arena, branch->outputs.items[output_index]),
                               name));
            }
    return point_sql(speller, point_output(speller, branch, &items, NULL),
                     SPELL(speller, DISTINCT, spell_list(speller, &names)), "");
}

static struct reading count_of(struct subject *subject, const char *sql, const char *name)
{
    return probe_rows(subject->prober, point_tentative(point_of(subject->speller, sql)), name);
}

static bool check_pair(struct subject *subject, struct query *whole, struct query *one,
                       struct query *other, bool is_added_up)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    if (one->outputs.count != whole->outputs.count || other->outputs.count != one->outputs.count ||
        are_legs(arena, one, other))
        return false;
    /* Where a label tells kinds of row apart, or they are added up, only equal figures show that
     * two rows are one. */
    bool needs_figures = is_added_up, is_telling = false, has_figure = false;
    vec_each (output, &one->outputs) {
        const char *name = whole->outputs.items[output_index]->name;
        if (!name)
            return false;
        if (is_label(output) && !NAME_SAYS(subject, name, origins))
            return false;
        has_figure |= !is_label(output) && is_figure(subject, output, name);
    }
    outputs key = {0};
    strings names = {0};
    vec_each (output, &one->outputs) {
        const char *name = whole->outputs.items[output_index]->name;
        if (is_label(output) || is_label(other->outputs.items[output_index]) ||
            (!needs_figures && is_figure(subject, output, name)))
            continue;
        is_telling |= name_is_id(subject->workspace->words, name) ||
                      (made_by(output) && expr_is(made_by(output), "date_trunc")) ||
                      (output->field && type_is_moment(field_origin(output->field)->type));
        vec_push(arena, &key, output);
        vec_push(arena, &names, name);
    }
    if (!is_telling || !has_figure || key.count < (needs_figures ? 3 : 1))
        return false;
    const char *ours = distinct_rows(subject, one, &key, one),
               *theirs = distinct_rows(subject, other, &key, one);
    struct reading own = count_of(subject, SPELL(speller, EXCEPT, theirs, ours), "rows of its own");
    int64_t first = reading_int(count_of(subject, ours, NULL), 0),
            second = reading_int(count_of(subject, theirs, NULL), 0),
            shared = own.rows ? second - reading_int(own, 0) : 0,
            all = reading_int(count_of(subject, cut_query(arena, one), NULL), 0) +
                  reading_int(count_of(subject, cut_query(arena, other), NULL), 0);
    if (shared < 2 || (first + second) / 2 < FEWEST_ROWS || shared * 3 > first + second - shared ||
        (!needs_figures && all != first + second))
        return false;
    cJSON *finding = FINDING(subject, &overlap, subject_fingerprint(subject, other->body_span),
                             other->body_span, spell_number(speller, shared),
                             spell_number(speller, second), strings_join(arena, &names, ", "));
    finding_show(subject, finding, own);
    finding_weight(finding, shared, first + second);
    return true;
}

void check_union_overlap(struct subject *subject, struct query *query)
{
    if (!text_equal(query->set_operator, "union") || !query->set_all || query->set_by_name ||
        query->branches.count > MOST_BRANCHES || query->in_expression ||
        (query->cte && query->cte->owner->has_recursive_ctes))
        return;
    bool is_added_up = false;
    queries readers = queries_from(subject->arena, query);
    vec_each (reader, &readers) {
        if (reader->distinct || reader->qualify || query_picks_by(subject->arena, reader) ||
            (reader->set_operator && !reader->set_all))
            return;
        vec_each (expr, &reader->exprs)
            is_added_up |= expr_is(expr, "sum") || (expr_is(expr, "count") && !expr->distinct);
        if (reader->aggregates && !is_added_up)
            return;
    }
    if (inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    vec_each (later, &query->branches)
        for (size_t i = 0; i < later_index; i++)
            if (!later->set_operator && !query->branches.items[i]->set_operator &&
                check_pair(subject, query, query->branches.items[i], later, is_added_up))
                return;
}
