/* A draft that keeps one of several differing rows, or values, has grounds for its pick. However a
 * pick is spelled, the same is measured of it: whether there is anything to choose from, whether
 * its order leaves ties, and what is lost. */
#include "agents/facts/compare.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"

#define ADVICE ", and no quoted words ask for that"

static bool is_time(struct arena *arena, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(arena, expr);
    vec_each (part, &lineage.exprs)
        if (part->kind == EXPR_CAST)
            return type_is_moment(part->name);
    bool has_time = false;
    vec_each (field, &lineage.fields) {
        if (field->type && !type_is_moment(field->type))
            return false;
        has_time |= field->type != NULL;
    }
    return has_time;
}

static bool is_of_driving_table(const struct draft *draft, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(draft->arena, expr);
    sources driving = query_driving_sources(draft->arena, draft->sql->root, false);
    vec_each (field, &lineage.fields)
        vec_each (source, &driving)
            if (field->source->relation && field->source->relation == source->relation)
                return true;
    return false;
}

/* Whether the rows of one key differ in a number, so that to keep one of them changes a total. */
static bool loses_an_amount(const struct draft *draft, const strings *grain)
{
    struct subject *subject = draft->subject;
    strings amounts = {0};
    vec_each (column, draft->old_columns)
        if (type_family_is_number(type_family_of(column.type)) &&
            !name_is_id(subject->workspace->words, column.name))
            vec_push(draft->arena, &amounts, spell_name(subject->speller, column.name));
    return amounts.count &&
           spread_of(subject, point_table(subject->from), grain, &amounts).some_differ != NO;
}

/* The project wants one row for each key, and the table has several. They are versions of one
 * thing, and not its parts, if two of three signs say so. */
static bool picks_a_version(const struct draft *draft, struct expr *order)
{
    strings grain = draft_grain(draft), names = {0};
    vec_each (name, &grain)
        vec_push(draft->arena, &names, draft_column(draft, name));
    if (!order || !names.count ||
        table_has_copies(draft->subject, draft->subject->from, &names) != YES)
        return false;
    return is_time(draft->arena, order) + is_of_driving_table(draft, order) +
               !loses_an_amount(draft, &names) >=
           2;
}

static bool loses_only_copies(const struct draft *draft)
{
    const struct speller *speller = draft->subject->speller;
    strings names = {0};
    vec_each (column, draft->old_columns ? draft->old_columns : &(columns){0})
        vec_push(draft->arena, &names, spell_name(speller, column.name));
    if (!names.count)
        return false;
    const char *row = SPELL(speller, ROW_TEXT, spell_list(speller, &names));
    const char *lost =
        SPELL(speller, EXCEPT, point_sql(speller, point_table(draft->subject->from), row, ""),
              point_sql(speller, draft->rows, row, ""));
    return probe_has_rows(draft->subject->prober, point_of(speller, lost)) == NO;
}

struct pick {
    const char *by;
    struct expr *order; /* what it goes by first; may be NULL */
    bool has_ties;
    bool was_there; /* the author picked too, and only the manner is new */
};

static int check_pick(struct error *err, struct draft *draft, struct pick pick)
{
    if (loses_only_copies(draft))
        return 0;
    if (pick.has_ties)
        return error_set(err, "it keeps an arbitrary row, since the order of %s leaves ties",
                         pick.by);
    draft->picks_as_asked |= draft->backed_by != NULL;
    if (draft->backed_by || pick.was_there || picks_a_version(draft, pick.order))
        return 0;
    return error_set(err, "it keeps one of several differing rows, by %s" ADVICE, pick.by);
}

static bool has_ties(struct draft *draft, struct query *query, const exprs *groups,
                     const exprs *orders)
{
    const struct speller *speller = draft->subject->speller;
    strings keys = {0};
    const exprs *lists[] = {groups, orders};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_each (part, lists[i])
            vec_push(draft->arena, &keys,
                     expr_sql(draft->arena,
                              part->output && part->output->expr ? part->output->expr : part));
    return !orders->count || !spell_list(speller, &keys) || query->aggregates ||
           query->is_correlated ||
           probe_has_rows(draft->subject->prober,
                          point_tentative(point_repeats(speller, point_input(speller, query, NULL),
                                                        &keys))) != NO;
}

static bool is_ranking(const struct expr *expr)
{
    return expr->kind == EXPR_WINDOW && TEXT_IS_ANY(expr->name, "row_number", "rank", "dense_rank",
                                                    "ntile", "percent_rank", "cume_dist");
}

struct census {
    size_t rankings, distinct_ons, cuts;
};

static struct census census_of(struct arena *arena, struct sql *sql)
{
    struct census census = {0};
    struct lineage rows = sql ? lineage_of_rows(arena, sql) : (struct lineage){0};
    vec_each (expr, &rows.exprs)
        census.rankings += is_ranking(expr);
    vec_each (query, sql ? &sql->queries : &(queries){0}) {
        census.distinct_ons += query->distinct_on.count > 0;
        census.cuts += query->limited;
        vec_each (table, &query->tables)
            census.cuts += table->is_sampled;
    }
    return census;
}

/* As in `not exists (… where other.id < this.id)`, through however many CTEs and functions. */
static bool compares_rows_of_one_table(struct arena *arena, struct expr *expr)
{
    if (expr->kind != EXPR_OPERATOR || !TEXT_IS_ANY(expr->name, "<", ">", "<=", ">=") ||
        expr->args.count != 2)
        return false;
    struct lineage left = lineage_of_expr(arena, expr->args.items[0]);
    struct lineage right = lineage_of_expr(arena, expr->args.items[1]);
    vec_each (one, &left.fields)
        vec_each (other, &right.fields)
            if (one->source->relation && one->source->relation == other->source->relation &&
                text_equal(one->name, other->name))
                return true;
    return false;
}

static struct expr *first_of(const exprs *list)
{
    return list->count ? list->items[0] : NULL;
}

static int check_row_picks(struct error *err, struct draft *draft, const struct lineage *rows)
{
    struct arena *arena = draft->arena;
    struct census was = census_of(arena, draft->old_sql), is = census_of(arena, draft->sql);
    if (!draft->old_sql) { /* SQL that does not parse has only its words */
        was.cuts = text_mentions(draft->subject->source, "limit") ? is.cuts : 0;
        was.distinct_ons =
            text_mentions(draft->subject->source, "distinct on") ? is.distinct_ons : 0;
    }
    if (is.cuts > was.cuts)
        return error_set(err, "it keeps arbitrary rows, by LIMIT or a sample");
    bool ranks_anew = is.rankings > was.rankings;
    vec_each (expr, &rows->exprs) {
        struct pick pick = {0};
        if (expr->query->in_ephemeral)
            continue;
        if (is_ranking(expr) && ((ranks_anew && draft->old_sql) || draft_adds(draft, expr)))
            pick = (struct pick){
                arena_printf(arena, "%s()", expr->spelling), first_of(&expr->orders),
                has_ties(draft, expr->query, &expr->partitions, &expr->orders), !ranks_anew};
        else if (compares_rows_of_one_table(arena, expr) && draft_adds(draft, expr))
            pick = (struct pick){.by = "comparing them", .order = expr->args.items[0]};
        if (pick.by && check_pick(err, draft, pick) < 0)
            return -1;
    }
    vec_each (query, is.distinct_ons > was.distinct_ons ? &draft->sql->queries : &(queries){0}) {
        size_t keys = query->distinct_on.count;
        if (keys && query_is_own(query) &&
            check_pick(err, draft,
                       (struct pick){
                           .by = "DISTINCT ON",
                           .order = keys < query->orders.count ? query->orders.items[keys] : NULL,
                           .has_ties = has_ties(draft, query, &query->distinct_on, &query->orders),
                       }) < 0)
            return -1;
    }
    return 0;
}

/* What an aggregate or a window picks its value by; NULL if by nothing. */
static struct expr *order_of(const struct expr *call)
{
    if (TEXT_IS_ANY(call->name, "min", "max"))
        return call->args.items[0];
    bool by_argument = TEXT_IS_ANY(call->name, "min_by", "max_by");
    return by_argument && call->args.count > 1 ? call->args.items[1] : first_of(&call->orders);
}

static bool picks_a_value(const struct expr *expr)
{
    if (expr_is(expr, "array_agg") && expr->args.count)
        return expr->parent && expr->parent->name &&
               TEXT_IS_ANY(expr->parent->name, "array_extract", "list_extract", "list_element");
    return (expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW) && expr->args.count &&
           TEXT_IS_ANY(expr->name, "min", "max", "min_by", "max_by", "any_value", "first", "last",
                       "first_value", "last_value", "nth_value", "mode");
}

/* Picking is harmless where every group has one value to pick. */
static bool has_a_choice(struct draft *draft, struct expr *call)
{
    const struct speller *speller = draft->subject->speller;
    const char *values =
        SPELL(speller, DISTINCT_VALUES, expr_sql(draft->arena, call->args.items[0]));
    if (!values || call->kind != EXPR_CALL || call->query->is_correlated)
        return true;
    strings items = {(const char *[]){SPELL(speller, NAMED, values, "_choices")}, 1, 1};
    struct point groups = point_output(speller, call->query, &items, NULL);
    return probe_has_rows(draft->subject->prober,
                          point_where(speller, groups, SPELL(speller, GREATER, "_choices", "1"))) !=
           NO;
}

/* The first or last of some times loses no amount, and is how a group's time is commonly told. With
 * a NULL `column`, the value decides which rows are kept. */
static bool has_grounds(struct draft *draft, const struct expr *call, const char *column)
{
    struct expr *order = order_of(call);
    if (!order || draft->backed_by)
        return order != NULL;
    if (!column)
        return picks_a_version(draft, order);
    return (order == call->args.items[0] && is_time(draft->arena, order)) ||
           (draft->old_sql && !query_output(draft->old_sql->root, column));
}

static int check_calls(struct error *err, struct draft *draft, const struct lineage *lineage,
                       const char *column)
{
    vec_each (expr, &lineage->exprs) {
        bool sums_distinct = expr->distinct && (expr_is(expr, "sum") || expr_is(expr, "avg"));
        bool is_chance = expr_volatility(expr) & VOLATILE_CHANCE;
        if (!(sums_distinct || is_chance || picks_a_value(expr)) || expr->query->in_ephemeral ||
            !draft_adds(draft, expr))
            continue;
        if (sums_distinct || is_chance)
            return error_set(err,
                             is_chance ? "it adds %s(), so its rows are left to chance"
                                       : "it adds %s(distinct …), which drops equal values",
                             expr->name);
        if (!has_grounds(draft, expr, column) && has_a_choice(draft, expr))
            return error_set(err, "it keeps one of several differing values, by %s()" ADVICE,
                             expr->spelling);
    }
    return 0;
}

int guard_arbitrary_row(struct error *err, struct draft *draft)
{
    struct lineage rows = lineage_of_rows(draft->arena, draft->sql);
    if (check_row_picks(err, draft, &rows) < 0 || check_calls(err, draft, &rows, NULL) < 0)
        return -1;
    vec_each (output, &draft->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(draft->arena, output);
        if (check_calls(err, draft, &lineage, output->name) < 0)
            return -1;
    }
    return 0;
}
