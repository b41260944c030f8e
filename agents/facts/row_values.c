#include "agents/facts/row_values.h"

#include "agents/facts/table.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

static bool is_interval(const struct expr *expr)
{
    return (expr->kind == EXPR_CAST && text_starts_with(expr->name, "interval")) ||
           (expr->kind == EXPR_CALL && text_starts_with(expr->name, "to_") &&
            text_ends_with(expr->name, "s"));
}

enum type_family operand_family(struct expr *expr)
{
    enum type_family family = expr_family(expr);
    if (family != TYPE_UNKNOWN)
        return family;
    expr = expr_definition(expr);
    if (expr->kind == EXPR_CONSTANT)
        return expr->is_string ? TYPE_TEXT : TYPE_UNKNOWN;
    if (expr->kind == EXPR_CASE)
        return operand_family(expr->args.items[1]);
    if (expr->kind != EXPR_CALL && expr->kind != EXPR_OPERATOR)
        return TYPE_UNKNOWN;
    if (TEXT_IS_ANY(expr->name, "count", "sum", "avg", "*", "/"))
        return TYPE_DECIMAL;
    if (TEXT_IS_ANY(expr->name, "concat", "||", "->>"))
        return TYPE_TEXT;
    if (TEXT_IS_ANY(expr->name, "+", "-") && expr->args.count == 2 &&
        is_interval(expr->args.items[1]))
        return TYPE_TIMESTAMP;
    bool keeps_type =
        TEXT_IS_ANY(expr->name, "coalesce", "round", "abs", "min_by", "max_by", "+", "-");
    return keeps_type && expr->args.count ? operand_family(expr->args.items[0]) : TYPE_UNKNOWN;
}

bool operand_is_fixed(struct arena *arena, struct expr *expr)
{
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes)
        if (node->kind == EXPR_COLUMN || node->subquery)
            return false;
    return true;
}

bool operand_is_of_row(struct arena *arena, struct expr *expr)
{
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes)
        if (node->is_parameter || expr_gives_rows(node) || node->kind == EXPR_STAR)
            return false;
    return query_is_measurable(expr->query) && expr->query->from && !expr_reads_many_rows(expr);
}

bool operand_is_from_window(struct arena *arena, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(arena, expr);
    vec_each (step, &lineage.exprs)
        if (step->kind == EXPR_WINDOW)
            return true;
    return false;
}

bool operand_is_padded(struct arena *arena, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(arena, expr);
    vec_each (field, &lineage.fields)
        if (source_padded_by(field->source))
            return true;
    return false;
}

static const char *origins_of(struct arena *arena, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(arena, expr);
    strings names = {0};
    vec_each (field, &lineage.fields)
        if (field->source->relation)
            strings_add_once(
                arena, &names,
                arena_printf(arena, "%s.%s", field->source->relation->sql, field->name));
    strings_sort(&names);
    return strings_join(arena, &names, " ");
}

bool operands_share_origin(struct arena *arena, struct expr *one, struct expr *other)
{
    const char *origins = origins_of(arena, one);
    return *origins && text_equal(origins, origins_of(arena, other));
}

static bool makes_null(const struct expr *step)
{
    if (step->kind == EXPR_CALL)
        return !TEXT_IS_ANY(step->name, "coalesce", "lower", "upper", "trim", "date_trunc", "round",
                            "count", "md5", "concat");
    if (step->kind == EXPR_OPERATOR)
        return text_starts_with(step->name, "->") || text_starts_with(step->name, "#>");
    return step->is_try || step->query->has_grouping_sets ||
           (step->kind != EXPR_COLUMN && step->kind != EXPR_CONSTANT && step->kind != EXPR_CAST &&
            step->kind != EXPR_CASE);
}

static enum answer column_has_null(struct subject *subject, const struct field *field)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_relation(subject, field->source->relation);
    const char *name = field_column_name(field);
    const struct glance *glance =
        table.is_glanced ? glance_table(subject, table.from, table.columns) : NULL;
    if (table.is_glanced && (!glance || glance->is_whole))
        return glance ? answer_of(!glance_column(glance, name).has_no_null) : UNKNOWN;
    return reading_exceeds(PROBE(subject->prober, point_tentative(point_table(table.from)),
                                 {NULL, SPELL(speller, ROWS)},
                                 {NULL, SPELL(speller, VALUES, spell_name(speller, name))}));
}

static enum answer lineage_may_be_null(struct subject *subject, struct lineage lineage)
{
    vec_each (step, &lineage.exprs)
        if (makes_null(step))
            return YES;
    vec_each (field, &lineage.fields)
        if (source_padded_by(field->source) || (!field->source->relation && !field->output))
            return YES;
    enum answer may = NO;
    vec_each (field, &lineage.fields)
        if (field->source->relation)
            may = answer_or(may, column_has_null(subject, field));
    return may;
}

enum answer operand_may_be_null(struct subject *subject, struct expr *expr)
{
    return lineage_may_be_null(subject, lineage_of_expr(subject->arena, expr));
}

enum answer field_may_be_null(struct subject *subject, struct field *field)
{
    struct lineage lineage =
        field->output ? lineage_of_output(subject->arena, field->output) : (struct lineage){0};
    vec_push(subject->arena, &lineage.fields, field);
    return lineage_may_be_null(subject, lineage);
}

const char *condition_sql(const struct speller *speller, const struct expr *condition)
{
    if (span_known(condition->span) || !expr_is(condition, "="))
        return expr_sql(speller->arena, condition);
    return SPELL(speller, EQUAL, expr_sql(speller->arena, condition->args.items[0]),
                 expr_sql(speller->arena, condition->args.items[1]));
}

const char *case_passes(const struct speller *speller, const struct expr *choice, size_t end)
{
    strings whens = {0};
    for (size_t i = 0; i < end && i + 1 < choice->args.count; i += 2)
        vec_push(speller->arena, &whens, condition_sql(speller, choice->args.items[i]));
    return SPELL(speller, NOT_TRUE, spell_any(speller, &whens));
}

static void add_guards(strings *guards, const struct speller *speller, const struct expr *part)
{
    struct arena *arena = speller->arena;
    const struct expr *whole = part->parent;
    size_t place = 0;
    while (place < whole->args.count && whole->args.items[place] != part)
        place++;
    if (place == whole->args.count)
        return;
    if (whole->filter)
        vec_push(arena, guards, expr_sql(arena, whole->filter));
    if (whole->kind == EXPR_CASE && place > 1)
        vec_push(arena, guards, case_passes(speller, whole, place - place % 2));
    if (whole->kind == EXPR_CASE && place % 2)
        vec_push(arena, guards, condition_sql(speller, whole->args.items[place - 1]));
    for (size_t i = 0; expr_is(whole, "coalesce") && i < place; i++)
        vec_push(arena, guards, SPELL(speller, IS_NULL, expr_sql(arena, whole->args.items[i])));
}

const char *where_reached(const struct speller *speller, const struct expr *expr,
                          const char *condition)
{
    strings guards = {0};
    for (; expr->parent; expr = expr->parent)
        add_guards(&guards, speller, expr);
    return guards.count ? SPELL(speller, ONLY_WHEN, spell_all(speller, &guards), condition)
                        : condition;
}

const struct expr *operand_aggregate(const struct expr *expr)
{
    while ((expr = expr->parent))
        if (expr_is_aggregate(expr) || expr->kind == EXPR_WINDOW)
            break;
    return expr;
}

bool ordering_of(struct ordering *out, const struct expr *condition)
{
    if (condition->kind != EXPR_OPERATOR || !TEXT_IS_ANY(condition->name, "<", "<=", ">", ">="))
        return false;
    bool rises = *condition->name == '<';
    *out = (struct ordering){condition->args.items[!rises], condition->args.items[rises],
                             !condition->name[1]};
    return true;
}

void operator_respell(struct arena *arena, patches *list, const struct expr *expr, const char *text)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    struct expr *const *args = expr->args.items;
    if (expr->is_turned && !comparison_turned(text)) {
        patch_replace(arena, list, expr->span,
                      arena_printf(arena, "%s %s %s", span_text(arena, tokens->text, args[0]->span),
                                   edit_keywords(arena, expr->query, text),
                                   span_text(arena, tokens->text, args[1]->span)));
        return;
    }
    text = expr->is_turned ? comparison_turned(text) : text;
    struct span gap = {args[expr->is_turned]->span.end, args[!expr->is_turned]->span.start},
                sign = {0};
    struct range between = span_known(gap) ? span_range(tokens, gap) : (struct range){0};
    for (int i = between.first; i < between.end; i++)
        if (tokens->list.items[i].kind != TOKEN_OPEN && tokens->list.items[i].kind != TOKEN_CLOSE)
            span_widen(&sign, tokens->list.items[i].span);
    if (!span_known(sign) || !span_known(expr->span))
        return;
    bool is_word = text_is_word_byte(*text);
    patch_replace(arena, list, sign,
                  arena_printf(arena, "%s%s%s", is_word && sign.start == gap.start ? " " : "",
                               edit_keywords(arena, expr->query, text),
                               is_word && sign.end == gap.end ? " " : ""));
}
