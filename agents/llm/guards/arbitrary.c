/* The draft does not reach its grain by keeping one of several rows that differ, unless people
 * asked for the first, the latest or the like. */
#include "agents/llm/guards/draft.h"
#include "agents/llm/judge/written.h"
#include "lib/base/text.h"

#define ADVICE "; aggregate the rows instead"

static bool speaks_of_choice(struct arena *arena, const char *text, const char *separators)
{
    strings words = text_split(arena, text ? text : "", separators);
    vec_each (word, &words) {
        const char *next = word_index + 1 < words.count ? words.items[word_index + 1] : "";
        if (TEXT_IS_ANY(word, "first", "last", "latest", "earliest", "newest", "oldest", "recent",
                        "largest", "smallest", "highest", "lowest", "max", "min", "maximum",
                        "minimum") &&
            !TEXT_IS_ANY(next, "name", "names"))
            return true;
    }
    return false;
}

/* What is said of another column does not count. With a NULL `column`, whole rows are chosen. */
static bool choice_is_stated(const struct draft *draft, const char *column)
{
    static const char punctuation[] = " \t\r\n.,;:-*\"";
    struct arena *arena = draft->arena;
    const struct dbt_node *node = draft->subject->node;
    const struct dbt_column *declared = column ? dbt_node_column(node, column) : NULL;
    return speaks_of_choice(arena, written_of_model(draft->subject), punctuation) ||
           speaks_of_choice(arena, declared ? declared->description : NULL, punctuation) ||
           speaks_of_choice(arena, node->bare_name, "_") || speaks_of_choice(arena, column, "_");
}

static bool picks_by_order(const struct expr *expr)
{
    return TEXT_IS_ANY(expr->name, "min", "max", "arg_min", "arg_max", "argmin", "argmax", "min_by",
                       "max_by") ||
           expr->orders.count;
}

static bool picks_a_value(const struct expr *expr)
{
    if ((expr_is(expr, "array_agg") || expr_is(expr, "list")) && expr->args.count)
        return expr->parent && expr->parent->name &&
               TEXT_IS_ANY(expr->parent->name, "array_extract", "list_extract", "list_element");
    return (expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW) && expr->args.count &&
           TEXT_IS_ANY(expr->name, "min", "max", "arg_min", "arg_max", "argmin", "argmax", "min_by",
                       "max_by", "any_value", "arbitrary", "first", "last", "first_value",
                       "last_value", "nth_value", "mode");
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

static int check_calls(struct error *err, struct draft *draft, const struct lineage *lineage,
                       const char *column)
{
    bool is_new_column = column && draft->old_sql && !query_output(draft->old_sql->root, column);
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
        if (!(picks_by_order(expr) && (is_new_column || choice_is_stated(draft, column))) &&
            has_a_choice(draft, expr))
            return error_set(err, "it keeps one of several differing values, by %s()" ADVICE,
                             expr->name);
    }
    return 0;
}

static bool is_ranking(const struct expr *expr)
{
    return expr->kind == EXPR_WINDOW && TEXT_IS_ANY(expr->name, "row_number", "rank", "dense_rank",
                                                    "ntile", "percent_rank", "cume_dist");
}

static bool has_ties(struct draft *draft, struct expr *window)
{
    const struct speller *speller = draft->subject->speller;
    strings keys = {0};
    exprs parts = expr_children(draft->arena, window);
    vec_each (part, &parts)
        vec_push(draft->arena, &keys, expr_sql(draft->arena, part));
    return !spell_list(speller, &keys) || (expr_volatility(window) & VOLATILE_ORDER) ||
           window->query->aggregates || window->query->is_correlated ||
           probe_has_rows(
               draft->subject->prober,
               point_repeats(speller, point_input(speller, window->query, NULL), &keys)) != NO;
}

static size_t count_rankings(const struct lineage *lineage)
{
    size_t count = 0;
    vec_each (expr, &lineage->exprs)
        count += is_ranking(expr);
    return count;
}

static int check_rankings(struct error *err, struct draft *draft, const struct lineage *rows)
{
    struct lineage before =
        draft->old_sql ? lineage_of_rows(draft->arena, draft->old_sql) : (struct lineage){0};
    /* An order given to a window that had none is a repair, and no new choice. */
    bool is_new = count_rankings(rows) > count_rankings(&before);
    vec_each (expr, &rows->exprs) {
        if (!is_ranking(expr) || expr->query->in_ephemeral ||
            !((is_new && draft->old_sql) || draft_adds(draft, expr)))
            continue;
        if ((is_new && !choice_is_stated(draft, NULL)) || has_ties(draft, expr))
            return error_set(err, "it keeps an arbitrary row, by %s()" ADVICE, expr->name);
    }
    return 0;
}

/* As in `not exists (… where other.id < this.id)`, which keeps the first row of each group. */
static bool ranks_by_comparison(const struct expr *expr)
{
    if (expr->kind != EXPR_OPERATOR || !TEXT_IS_ANY(expr->name, "<", ">", "<=", ">=") ||
        expr->args.count != 2 || !expr->args.items[0]->field || !expr->args.items[1]->field)
        return false;
    const struct field *left = field_origin(expr->args.items[0]->field);
    const struct field *right = field_origin(expr->args.items[1]->field);
    return left->source->relation && left->source->relation == right->source->relation &&
           text_equal(left->name, right->name);
}

static int check_comparisons(struct error *err, struct draft *draft, const struct lineage *rows)
{
    vec_each (expr, &rows->exprs)
        if (ranks_by_comparison(expr) && draft_adds(draft, expr) && !choice_is_stated(draft, NULL))
            return error_set(err, "it keeps an arbitrary row, by comparing %s" ADVICE,
                             expr->args.items[0]->field->name);
    return 0;
}

static bool cuts_rows(const struct tokens *tokens, int i)
{
    return TOKEN_IS_ANY(tokens, i, "limit", "fetch", "offset", "tablesample") ||
           (token_is(tokens, i, "using") && token_is(tokens, i + 1, "sample")) ||
           (token_is(tokens, i, "distinct") && token_is(tokens, i + 1, "on"));
}

int guard_arbitrary_row(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    if (draft_adds_tokens(draft, cuts_rows))
        return error_set(err, "it keeps arbitrary rows, by LIMIT, DISTINCT ON or a sample" ADVICE);
    struct lineage rows = lineage_of_rows(arena, draft->sql);
    if (check_rankings(err, draft, &rows) < 0 || check_comparisons(err, draft, &rows) < 0 ||
        check_calls(err, draft, &rows, NULL) < 0)
        return -1;
    vec_each (output, &draft->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        if (check_calls(err, draft, &lineage, output->name) < 0)
            return -1;
    }
    return 0;
}
