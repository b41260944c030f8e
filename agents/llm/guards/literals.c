/* The draft's columns still come from data: not from literals, nor from some other column. */
#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"

static strings columns_read(struct arena *arena, const struct lineage *lineage)
{
    strings names = {0};
    vec_each (field, &lineage->fields)
        if (field->source->kind == SOURCE_RELATION)
            vec_push(arena, &names, field->name);
    return names;
}

static bool reads_data(struct arena *arena, const struct lineage *lineage)
{
    vec_each (expr, &lineage->exprs)
        if (expr->kind == EXPR_WINDOW || expr_is(expr, "count"))
            return true;
    return columns_read(arena, lineage).count > 0;
}

/* In SQL that does not build, a name may be bound to nothing. */
static bool names_a_column(const struct lineage *lineage)
{
    vec_each (expr, &lineage->exprs)
        if (expr->kind == EXPR_COLUMN && !expr->field && !expr->output && !expr_is_volatile(expr))
            return true;
    return false;
}

/* Whether the constant itself can come out as the value, as against steering a calculation. */
static bool is_result(const struct expr *expr)
{
    const struct expr *parent = expr->parent;
    if (!parent)
        return expr->clause == CLAUSE_SELECT || expr->clause == CLAUSE_FROM;
    if (parent->kind == EXPR_CASE) {
        for (size_t i = 0; i + 1 < parent->args.count; i += 2)
            if (parent->args.items[i] == expr)
                return false;
        return true;
    }
    if (parent->kind == EXPR_CAST)
        return is_result(parent);
    return expr_is(parent, "coalesce");
}

static bool has_constant(const struct lineage *lineage, const char *value)
{
    vec_each (expr, &lineage->exprs)
        if (expr_is_literal(expr, value))
            return true;
    return false;
}

/* Those that neither the old column nor the intent has. */
static exprs invented_constants(const struct draft *draft, struct output *output)
{
    struct output *old = output_counterpart(draft->old_sql, output);
    struct lineage before = old ? lineage_of_output(draft->arena, old) : (struct lineage){0};
    struct lineage after = lineage_of_output(draft->arena, output);
    exprs invented = {0};
    vec_each (expr, &after.exprs)
        if (expr->kind == EXPR_CONSTANT && !expr->query->in_ephemeral &&
            !has_constant(&before, expr->name) && !text_mentions(draft->intent, expr->name) &&
            (draft->old_sql || draft_adds(draft, expr)))
            vec_push(draft->arena, &invented, expr);
    return invented;
}

static bool may_be_literal(const struct draft *draft, struct output *output,
                           const struct lineage *lineage)
{
    struct output *old = output_counterpart(draft->old_sql, output);
    if (old) {
        struct lineage before = lineage_of_output(draft->arena, old);
        return !reads_data(draft->arena, &before) && !names_a_column(&before);
    }
    vec_each (expr, &lineage->exprs)
        if (expr->kind == EXPR_CONSTANT
                ? text_mentions(draft->intent, expr->name) ||
                      (!draft->old_sql && !draft_adds(draft, expr))
                : !draft->old_sql && expr->alias && !draft_adds(draft, expr))
            return true;
    return false;
}

/* A fault in the rows or the joins is no reason to fill a column from somewhere else. */
static int keeps_its_origin(struct error *err, const struct draft *draft, struct output *output,
                            const struct lineage *lineage)
{
    struct output *old = output_counterpart(draft->old_sql, output);
    if (!old || draft_mends(draft, "judgement") || draft_mends(draft, "structure.5") ||
        !(draft_mends(draft, "structure.3") || draft_mends(draft, "trap")))
        return 0;
    struct lineage old_lineage = lineage_of_output(draft->arena, old);
    strings before = columns_read(draft->arena, &old_lineage);
    strings after = columns_read(draft->arena, lineage);
    vec_each (name, &after)
        if (strings_has_nocase(&before, name) || text_equal_nocase(name, output->name))
            return 0;
    if (!before.count)
        return 0;
    return error_set(err, "it no longer makes %s from %s", output->name, before.items[0]);
}

int guard_literals(struct error *err, struct draft *draft)
{
    vec_each (output, &draft->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(draft->arena, output);
        if (!reads_data(draft->arena, &lineage) && !may_be_literal(draft, output, &lineage))
            return error_set(err, "it makes %s a literal, in place of data", output->name);
        exprs invented = invented_constants(draft, output);
        vec_each (constant, &invented)
            if (is_result(constant) &&
                !TEXT_IS_ANY(constant->name, "0", "1", "t", "f", "true", "false"))
                return error_set(err, "it fills %s with a literal that nobody asked for",
                                 output->name);
        if (keeps_its_origin(err, draft, output, &lineage) < 0)
            return -1;
    }
    return 0;
}

enum spread { SPREAD_NONE, SPREAD_ONE_VALUE, SPREAD_MANY };

/* The count of rows, then whether each column varies, which is NULL where it has no value. */
static struct reading measure_spread(struct draft *draft, const columns *list, struct point point)
{
    const struct speller *speller = draft->subject->speller;
    measures asked = {0};
    vec_push(draft->arena, &asked, (struct measure){NULL, SPELL(speller, ROWS)});
    vec_each (column, list) {
        const char *text = spell_as_text(speller, spell_name(speller, column.name), column.type);
        vec_push(draft->arena, &asked, (struct measure){NULL, SPELL(speller, VARIES, text)});
    }
    return probe(draft->subject->prober, point, &asked);
}

static enum spread spread_of(struct reading reading, size_t column)
{
    const char *varies = reading.rows ? rows_text(reading.rows, 0, column + 1) : NULL;
    return !varies ? SPREAD_NONE : text_equal(varies, "true") ? SPREAD_MANY : SPREAD_ONE_VALUE;
}

static bool adds_a_lenient_cast(const struct draft *draft)
{
    vec_each (query, &draft->sql->queries)
        vec_each (expr, &query->exprs)
            if ((expr->is_try || expr_is(expr, "try") || expr_is(expr, "try_strptime")) &&
                draft_adds(draft, expr) && !draft->backed_by)
                return true;
    return false;
}

/* What the text does not show: `amount * 0`, or `coalesce(x, 0)` over a join that never matches. */
int guard_values(struct error *err, struct draft *draft)
{
    if (adds_a_lenient_cast(draft))
        return error_set(err, "it turns the values that cannot be converted into NULL");
    const columns *list = draft->old_columns;
    /* With nothing to compare, every row must still be able to be computed. */
    struct reading after =
        measure_spread(draft, list ? list : &draft->first_row->columns, draft->rows);
    if (!list)
        return 0;
    struct reading before = measure_spread(draft, list, point_table(draft->subject->from));
    vec_each (column, list) {
        enum spread was = spread_of(before, column_index), is = spread_of(after, column_index);
        struct output *output = query_output(draft->sql->root, column.name);
        if (is == SPREAD_NONE && was != SPREAD_NONE)
            return error_set(err, "it leaves %s with nothing but NULL", column.name);
        if (is == SPREAD_ONE_VALUE && was != is && reading_int(after, 0) > 1 && output &&
            invented_constants(draft, output).count)
            return error_set(err, "it gives %s one literal value in every row", column.name);
    }
    return 0;
}
