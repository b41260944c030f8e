/* Several MAX or MIN that are shown as one row, and come from different rows. */
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/totals/parts.h"

static const struct kind mixed = {
    "mixed-rows", STATUS_WARN, "{} comes from another row than {}, beside which it is shown",
    .hint = "Take every value from the one row: with MAX_BY, or by ranking the rows."};

static bool is_plain_extreme(const struct expr *call)
{
    return (expr_is(call, "max") || expr_is(call, "min")) && call->args.count == 1 &&
           call->args.items[0]->field && !call->filter && !call->parent && call->alias;
}

/* Whether the query keeps only rows that a window ranked first by that moment. */
static bool reads_latest_rows(struct subject *subject, struct expr *anchor)
{
    struct field *moment = field_origin(anchor->args.items[0]->field);
    exprs conditions = expr_conjuncts(subject->arena, anchor->query->where);
    vec_each (condition, &conditions) {
        struct expr *rank =
            expr_is(condition, "=") ? expr_definition(condition->args.items[0]) : NULL;
        if (rank && expr_is_rank(rank) && rank->orders.count && rank->orders.items[0]->field &&
            field_origin(rank->orders.items[0]->field) == moment)
            return true;
    }
    return false;
}

/* The largest order beside the last one is ordinary. The greatest text means nothing by itself,
 * unless the group has its least too. */
static bool stands_for_a_row(struct subject *subject, struct expr *call, struct expr *anchor)
{
    bool is_claimed = NAME_SAYS(subject, call->alias, one_of_several);
    if (is_claimed || reads_latest_rows(subject, anchor))
        return is_claimed || !NAME_SAYS(subject, call->alias, extremes);
    vec_each (other, &call->query->items)
        if (other != call && is_plain_extreme(other) &&
            other->args.items[0]->field == call->args.items[0]->field)
            return false;
    return expr_family(call) == TYPE_TEXT && !NAME_SAYS(subject, call->alias, extremes);
}

static struct reading groups_mixed(struct subject *subject, struct expr *call, struct expr *anchor)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    enum form extreme = expr_is(call, "max") ? FORM_GREATEST : FORM_LEAST;
    const char *group = spell_group(speller, call->query);
    const char *top =
        SPELL(speller, WINDOWED, expr_sql(arena, anchor), SPELL(speller, PARTITION_BY, group));
    struct point rows = point_evaluating(
        speller, call->args.items[0],
        ITEMS(speller, {"_group", group}, {"_value", expr_sql(arena, call->args.items[0])},
              {"_is_top", SPELL(speller, EQUAL, expr_sql(arena, anchor->args.items[0]), top)}));
    const char *value = "_value", *at_top = SPELL(speller, ONLY_WHEN, "_is_top", "_value");
    struct point groups = point_select(speller, rows,
                                       ITEMS(speller, {"_shown", spell(speller, extreme, &value)},
                                             {"_meant", spell(speller, extreme, &at_top)}),
                                       SPELL(speller, GROUP_BY, "_group"));
    return PROBE(subject->prober, groups,
                 {"groups that mix rows",
                  SPELL(speller, ROWS_WHERE, SPELL(speller, UNEQUAL, "_shown", "_meant"))},
                 {"groups", SPELL(speller, ROWS)});
}

/* The extreme of a moment that shares most of the call's name or, failing that, its function. */
static struct expr *anchor_of(struct subject *subject, const struct expr *call)
{
    struct expr *found = NULL;
    const strings *words = &subject->workspace->words->one_of_several;
    vec_each (item, &call->query->items) {
        if (!is_plain_extreme(item) || !type_family_is_moment(expr_family(item)))
            continue;
        vec_each (word, words)
            if (name_has(subject->arena, call->alias, word) &&
                name_has(subject->arena, item->alias, word))
                return item;
        if (!found && expr_is(item, call->name))
            found = item;
    }
    return found;
}

static void check_query(struct subject *subject, struct query *query)
{
    struct suspect suspect = {0};
    struct reading first = {0};
    vec_each (call, &query->items) {
        struct expr *anchor = is_plain_extreme(call) && !type_family_is_moment(expr_family(call))
                                  ? anchor_of(subject, call)
                                  : NULL;
        if (!anchor || !stands_for_a_row(subject, call, anchor))
            continue;
        struct reading groups = groups_mixed(subject, call, anchor);
        if (!reading_int(groups, 0) || (suspect.expr && suspect.operand != anchor))
            continue;
        if (!suspect.expr) {
            suspect = (struct suspect){.expr = call, .operand = anchor};
            first = groups;
        }
        vec_push(subject->arena, &suspect.names, call->alias);
    }
    if (suspect.expr)
        finding_at_suspect(subject, &mixed, first, suspect,
                           subject_excerpt(subject, suspect.operand->span));
}

void find_mixed_rows(struct subject *subject)
{
    vec_each (query, &subject->sql->queries)
        if (subject->in_scope && query_is_measurable(query) && query->from)
            check_query(subject, query);
}
