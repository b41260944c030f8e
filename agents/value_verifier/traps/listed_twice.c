/* A list of things that has some of them twice, under a label that tells the rows apart. */
#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct kind
    twice = {"listed-twice", STATUS_WARN,
             "{} of the {} values of {} come more than once, with the same {}, from {}",
             .hint = "Keep one row for each or, if several are meant, declare the whole key."},
    collide = {"listed-twice", STATUS_WARN,
               "{} is unique in each branch of the UNION, but {} of its {} values are in several, "
               "and no column tells the branches apart",
               .hint = "Keep each in one branch or, if they are different things, add their origin "
                       "to the key."},
    taken_again = {"listed-twice", STATUS_WARN,
                   "this branch leaves out rows of the first, which has one for each {}, and yet "
                   "gives {} of those {} again",
                   .hint = "Exclude by that column alone or, if several rows are meant, declare "
                           "the whole key."};

static bool only_lists(const struct query *query)
{
    vec_each (output, &query->outputs)
        if (output->reads_many_rows)
            return false;
    return query->distinct || query->aggregates;
}

/* The UNION or the DISTINCT that an output last came through; or NULL. */
static struct query *listing_step(struct output *output)
{
    for (; output && query_is_measurable(output->query);
         output = output->field ? output->field->output : NULL) {
        if (text_equal(output->query->set_operator, "union") || only_lists(output->query))
            return output->query;
        if (output->query->aggregates)
            break;
    }
    return NULL;
}

/* Branches over one table, with a time, give the events of its rows. */
static bool has_one_input(struct arena *arena, struct query *query)
{
    sources inputs = query_driving_sources(arena, query, false);
    vec_each (input, &inputs)
        if (input->relation != inputs.items[0]->relation)
            return false;
    return true;
}

/* A text that nearly tells the things apart, and is the same in all the rows of each. NULL if there
 * is none, or the rows differ in what makes a finer grain. */
static const char *shared_name(struct subject *subject, struct table table, struct query *step,
                               const strings *key, int64_t keys)
{
    const struct speller *speller = subject->speller;
    struct point rows = point_table(table.from);
    bool is_one_input = has_one_input(subject->arena, step), is_finer = false;
    const char *found = NULL;
    vec_each (column, table.columns) {
        enum type_family family = column.type ? type_family_of(column.type) : TYPE_UNKNOWN;
        bool is_name = family == TYPE_TEXT && !name_is_id(subject->workspace->words, column.name);
        if (text_equal(spell_name(speller, column.name), key->items[0]) ||
            (!is_name && !is_one_input))
            continue;
        const char *values =
            SPELL(speller, DISTINCT_VALUES,
                  spell_as_text(speller, spell_name(speller, column.name), column.type));
        struct reading most = count_keys(subject, rows, key, values).reading,
                       all = PROBE(subject->prober, point_tentative(rows), {NULL, values});
        is_finer |= !most.rows || (!is_name && family != TYPE_BOOLEAN && reading_int(most, 2) > 1);
        if (is_name && !found && reading_int(most, 2) == 1 && reading_int(all, 0) * 4 >= keys * 3)
            found = column.name;
    }
    return is_finer ? NULL : found;
}

/* Whether some column has so few values that it may say which branch a row is from. */
static enum answer has_label(struct subject *subject, struct table table, size_t branches)
{
    const struct speller *speller = subject->speller;
    enum answer has = NO;
    vec_each (column, table.columns) {
        const char *value =
            SPELL(speller, MARKED_TEXT,
                  spell_as_text(speller, spell_name(speller, column.name), column.type));
        struct reading values = PROBE(subject->prober, point_tentative(point_table(table.from)),
                                      {NULL, SPELL(speller, DISTINCT_VALUES, value)});
        size_t count = (size_t)reading_int(values, 0);
        has = answer_or(has, values.rows ? answer_of(count > 1 && count <= branches) : UNKNOWN);
    }
    return has;
}

static void suspect_union(struct subject *subject, cJSON *finding, struct query *step,
                          const char *name)
{
    struct suspect suspect = {.query = step};
    vec_push(subject->arena, &suspect.names, name);
    finding_suspect(subject, finding, suspect);
}

static void check_repeats(struct subject *subject, struct query *step, size_t branches,
                          const char *name)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    const char *value = spell_name(speller, name);
    strings key = {&value, 1, 1};
    struct key_counts counts = count_keys(subject, point_table(table.from), &key, NULL);
    if (!counts.repeated || counts.keys < 5 ||

        has_other_grain(subject, table) != NO)
        return;
    bool is_one_input = has_one_input(subject->arena, step),
         is_unlabelled = branches > 1 && !is_one_input &&
                         name_is_id(subject->workspace->words, name) &&
                         has_label(subject, table, branches) == NO;
    const char *shared = counts.repeated * (is_one_input ? 4 : 2) > counts.keys
                             ? NULL
                             : shared_name(subject, table, step, &key, counts.keys);
    if (!shared && !is_unlabelled)
        return;
    struct repeat_cause cause =
        repeat_cause_in_query(subject, subject->sql->root, &(strings){&name, 1, 1});
    if (!cause.step || cause.side || (step->set_operator && cause.step != REPEAT_UNION))
        return;
    cJSON *finding =
        !shared
            ? FINDING(subject, &collide, name, cause.place, name,
                      spell_number(speller, counts.repeated), spell_number(speller, counts.keys))
            : finding_of(subject, &twice, name,
                         step->set_operator ? cause.place : step->clauses[CLAUSE_SELECT],
                         (const char *[]){spell_number(speller, counts.repeated),
                                          spell_number(speller, counts.keys), name, shared,
                                          cause.step == REPEAT_SOURCE
                                              ? "a DISTINCT that also has other columns"
                                              : repeat_step_name(subject, &cause)});
    finding_show(subject, finding, counts.reading);
    finding_show_rows(
        subject, finding,
        table_key_repeats(subject, table, (struct table_key){.names = {&name, 1, 1}}));
    finding_weight(finding, counts.repeated, counts.keys);
    if (step->set_operator && !is_one_input)
        suspect_union(subject, finding, step, name);
}

static void gather_branches(queries *branches, struct arena *arena, struct query *query)
{
    if (!text_equal(query->set_operator, "union"))
        vec_push(arena, branches, query);
    else
        vec_each (branch, &query->branches)
            gather_branches(branches, arena, branch);
}

/* The CTE that a branch merely passes on, or else the branch. */
static struct query *body_of(struct query *query)
{
    while (query->from && query->from->query && query_keeps_rows(query) && !query_filters(query))
        query = query->from->query;
    return query;
}

/* By an anti-join or a negated subquery. */
static bool excludes_rows_of(struct query *query, struct query *other)
{
    vec_each (expr, &query->exprs) {
        struct expr *operand = expr->args.count == 1 ? expr->args.items[0] : NULL;
        if (!operand || expr->clause != CLAUSE_WHERE)
            continue;
        struct source *source = operand->subquery ? operand->subquery->from
                                : operand->field  ? operand->field->source
                                                  : NULL;
        if (source && source->query && body_of(source->query) == other &&
            (operand->subquery ? expr_is(expr, "not")
                               : expr_is(expr, "is null") && source_padded_by(source)))
            return true;
    }
    return false;
}

/* A fallback for the things that the first branch did not settle, which takes some that it did. */
static void check_fallback(struct subject *subject, struct query *first, struct query *later,
                           const char *name)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *later_name = NULL;
    vec_each (output, &first->outputs)
        if (output->name && text_equal_nocase(output->name, name) &&
            output_index < later->outputs.count)
            later_name = later->outputs.items[output_index]->name;
    if (!later_name || !excludes_rows_of(body_of(later), body_of(first)))
        return;
    const char *value = spell_name(speller, name), *again = spell_name(speller, later_name);
    struct point settled = point_of(speller, cut_query(arena, first));
    struct key_counts counts = count_keys(subject, settled, &(strings){&value, 1, 1}, NULL);
    struct reading both =
        PROBE(subject->prober,
              point_where(speller, point_tentative(point_of(speller, cut_query(arena, later))),
                          SPELL(speller, AMONG, again, point_sql(speller, settled, value, ""))),
              {"in both branches", SPELL(speller, DISTINCT_VALUES, again)});
    int64_t taken = reading_int(both, 0);
    if (!taken || counts.repeated || counts.keys < 5 || taken * 3 > counts.keys)
        return;
    cJSON *finding =
        FINDING(subject, &taken_again, name, body_of(later)->clauses[CLAUSE_WHERE], name,
                spell_number(speller, taken), spell_number(speller, counts.keys));
    finding_show(subject, finding, both);
    finding_weight(finding, taken, counts.keys);
    suspect_union(subject, finding, later->parent, name);
}

/* The first column that is no branch's label, if it may be an id. */
static struct output *leading_id(struct subject *subject)
{
    const columns *list = table_of_model(subject).columns;
    vec_each (output, &subject->sql->root->outputs) {
        struct output *origin = output->field ? field_origin(output->field)->output : output;
        while (origin && origin->branches.count)
            origin = origin->branches.items[0];
        if (origin && origin->expr && origin->expr->kind == EXPR_CONSTANT)
            continue;
        int index = output->name ? columns_find(list, output->name) : -1;
        return index >= 0 && may_be_id(list->items[index]) ? output : NULL;
    }
    return NULL;
}

void check_listed_twice(struct subject *subject)
{
    struct output *id = leading_id(subject);
    struct query *step = listing_step(id);
    if (!step || glance_column(glance_model(subject), id->name).is_unique ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    queries branches = {0};
    gather_branches(&branches, subject->arena, step);
    vec_each (branch, &branches)
        if (branch_index && !step->set_by_name && !findings_have(subject->findings, STATUS_WARN))
            check_fallback(subject, branches.items[0], branch, id->name);
    if (!findings_have(subject->findings, STATUS_WARN))
        check_repeats(subject, step, branches.count, id->name);
}
