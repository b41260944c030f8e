/* Calls: their arguments, the functions that have a grammar of their own, and what follows. */
#include "lib/base/text.h"
#include "lib/sql/parser.h"

struct expr *new_call(struct parser *p, const char *name)
{
    return new_expr(p, EXPR_CALL, name);
}

static struct expr *parse_lambda(struct parser *p, const char *arrow, int first)
{
    int names = p->at;
    struct expr *parameters = new_call(p, "row");
    bool is_bracketed = take(p, "(");
    do {
        int name = p->at;
        struct expr *parameter = new_expr(p, EXPR_COLUMN, parse_name(p));
        vec_push(p->arena, &parameter->path, parameter->name);
        vec_push(p->arena, &parameters->args, finish_expr(p, parameter, name));
        if (sees_name(p, 0))
            parse_type(p);
    } while (take(p, ","));
    if (is_bracketed)
        parser_need(p, ")");
    finish_expr(p, parameters, names);
    parser_need(p, arrow);
    struct expr *body = parse_expr(p);
    return new_over(p, EXPR_OTHER, "lambda", first,
                    parameters->args.count == 1 ? parameters->args.items[0] : parameters, body);
}

static struct expr *parse_bare_subquery(struct parser *p)
{
    int first = p->at;
    struct expr *expr = new_expr(p, EXPR_SUBQUERY, "scalar");
    expr->subquery = parse_query(p);
    return finish_expr(p, expr, first);
}

struct expr *parse_argument(struct parser *p, bool may_be_lambda)
{
    int first = p->at;
    const char *alias = NULL;
    if (sees_any(p, 1, ":= =>") && kind_at(p, 0) != TOKEN_OPEN) {
        alias = parse_name(p);
        p->at++;
    }
    struct expr *argument;
    if (sees_name(p, 1) && sees_any(p, 2, ": ,") && take(p, "lambda"))
        argument = parse_lambda(p, ":", first);
    else if (may_be_lambda && (sees_name(p, 0) || sees(p, "(")) &&
             (sees_at(p, ahead_after(p, 0), "->") ||
              (sees_name(p, 1) && sees_name(p, 0) && sees_at(p, 2, "->"))))
        argument = parse_lambda(p, "->", p->at);
    else if (alias && sees(p, "select"))
        argument = parse_bare_subquery(p);
    else
        argument = parse_expr(p);
    if (sees_any(p, 2, ", )") && take(p, "as"))
        alias = parse_name(p);
    argument->alias = alias;
    return argument;
}

static void add_operand(struct parser *p, struct expr *call)
{
    vec_push(p->arena, &call->args, parse_expr(p));
}

static void parse_cast(struct parser *p, struct expr *cast)
{
    cast->kind = EXPR_CAST;
    cast->is_try = !text_equal(cast->name, "cast");
    add_operand(p, cast);
    parser_need(p, "as");
    cast->name = parse_type(p);
    int format = p->at;
    if (take(p, "format")) {
        keep_extra(p, parse_expr(p));
        cast->detail = parser_canonical(p, format);
    }
}

static void parse_extract(struct parser *p, struct expr *call)
{
    int first = p->at;
    const char *part = parse_name(p);
    if (take(p, "(")) { /* week(monday) */
        part = arena_printf(p->arena, "%s(%s)", part, parse_name(p));
        parser_need(p, ")");
    }
    call->name = "date_part";
    vec_push(p->arena, &call->args, new_string(p, text_lower(p->arena, part), first));
    if (!take(p, ","))
        parser_need(p, "from");
    add_operand(p, call);
}

static void swap_arguments(struct expr *call, size_t other)
{
    struct expr *first = call->args.items[0];
    call->args.items[0] = call->args.items[other];
    call->args.items[other] = first;
}

static void parse_trim(struct parser *p, struct expr *call)
{
    call->name = sees(p, "leading") ? "ltrim" : sees(p, "trailing") ? "rtrim" : "trim";
    take_any(p, "leading trailing both");
    take(p, "from");
    add_operand(p, call);
    bool is_reversed = take(p, "from");
    if (is_reversed || take_comma(p))
        add_operand(p, call);
    if (is_reversed)
        swap_arguments(call, 1);
}

static bool has_at_own_level(const struct parser *p, const char *word)
{
    for (int ahead = 0; kind_at(p, ahead) != TOKEN_CLOSE; ahead = ahead_after(p, ahead))
        if (sees_at(p, ahead, word))
            return true;
    return false;
}

/* Gives false, with the cursor unmoved, for a function whose arguments are a plain list. */
static bool parse_own_grammar(struct parser *p, struct expr *call)
{
    if (words_find("cast try_cast safe_cast", call->name)) {
        parse_cast(p, call);
    } else if (text_equal(call->name, "extract") && !call->path.count) {
        parse_extract(p, call);
    } else if (text_equal(call->name, "trim") && !sees(p, ")")) {
        parse_trim(p, call);
    } else if (text_equal(call->name, "position") && has_at_own_level(p, "in")) {
        vec_push(p->arena, &call->args, parse_operand(p, BINDS_OPERATOR));
        parser_need(p, "in");
        add_operand(p, call);
        swap_arguments(call, 1);
    } else if (text_equal(call->name, "convert") && p->syntax->converts_type_first) {
        call->kind = EXPR_CAST;
        call->name = parse_type(p);
        parser_need(p, ",");
        add_operand(p, call);
    } else {
        return false;
    }
    return true;
}

static bool take_null_treatment(bool *ignores_nulls, struct parser *p)
{
    if (take_pair(p, "ignore", "nulls"))
        return *ignores_nulls = true;
    return take_pair(p, "respect", "nulls");
}

static void parse_aggregate_options(bool *ignores_nulls, struct parser *p, struct expr *call)
{
    take_null_treatment(ignores_nulls, p);
    if (sees(p, "having") && sees_any(p, 1, "max min")) {
        const char *direction = sees_at(p, 1, "max") ? "desc" : NULL;
        p->at += 2;
        vec_push(p->arena, &call->orders, parse_expr(p));
        call->orders.items[0]->direction = direction;
    }
    if (take_pair(p, "order", "by"))
        parse_order_keys(p, &call->orders);
    take_null_treatment(ignores_nulls, p);
    int limit = p->at;
    if (take(p, "limit")) {
        keep_extra(p, parse_expr(p));
        call->detail = parser_canonical(p, limit);
    }
}

/* The words that some functions have in place of commas. */
static bool take_separator(struct parser *p, const struct expr *call)
{
    if (words_find("substring overlay", call->name) && take_any(p, "from for placing"))
        return true;
    if (words_find("json_object json_objectagg", call->name) && take_any(p, "value :"))
        return true;
    return take_comma(p);
}

static void parse_arguments(struct parser *p, struct expr *call, bool has_receiver)
{
    bool takes_lambda = words_find(p->syntax->lambda_takers, call->name);
    call->distinct = take(p, "distinct");
    if (sees_operand(p, 1) || sees_at(p, 1, "*"))
        take(p, "all");
    if (text_equal(call->name, "count") && sees_pair(p, "*", ")"))
        p->at++;
    if (sees(p, ")") || sees_pair(p, "order", "by"))
        return;
    do {
        take(p, "variadic");
        if (text_starts_with(call->name, "json_object") && sees_any(p, 2, "value :"))
            take(p, "key");
        if (sees_any(p, 0, "table model") && sees_name(p, 1))
            return;
        bool may_be_lambda =
            p->syntax->arrow_lambdas || (takes_lambda && (call->args.count || has_receiver));
        vec_push(p->arena, &call->args, parse_argument(p, may_be_lambda));
    } while (take_separator(p, call));
}

/* In `datediff(day, a, b)` the word `day` is no column. Spark's datediff(a, b) has no such word. */
static void mark_date_part(struct parser *p, struct expr *call)
{
    bool needs_three = strstr(call->name, "add") || strstr(call->name, "diff");
    for (size_t i = 0; i < COUNT_OF(p->syntax->date_part_takers) && i < call->args.count; i++) {
        struct expr *part = call->args.items[i];
        if (!words_find(p->syntax->date_part_takers[i], call->name) ||
            (needs_three && call->args.count < 3))
            continue;
        if (part->kind == EXPR_CALL && text_equal(part->name, "week") && part->args.count == 1)
            part->name = arena_printf(p->arena, "week(%s)", part->args.items[0]->name);
        else if (part->kind != EXPR_COLUMN || part->path.count != 1)
            continue;
        *part = (struct expr){.kind = EXPR_CONSTANT,
                              .name = text_lower(p->arena, part->name),
                              .is_string = true,
                              .span = part->span,
                              .location = part->location};
    }
}

/* The unit comes first, and in lower case. BigQuery's date_diff(end, start, day) and
 * date_trunc(moment, day) are the others' turned round. */
static void settle_date_part(struct parser *p, struct expr *call)
{
    if (!call->args.count || !words_find("date_diff date_trunc date_part date_sub", call->name))
        return;
    size_t place = text_equal(call->name, "date_diff") ? 2 : 1;
    if (place < call->args.count && words_find(p->syntax->date_part_takers[place], call->name))
        swap_arguments(call, place);
    struct expr *unit = call->args.items[0];
    if (unit->is_string)
        unit->name = text_lower(p->arena, unit->name);
}

static void parse_inside(bool *ignores_nulls, struct parser *p, struct expr *call,
                         bool has_receiver)
{
    if (sees_query_group(p, 0) && !sees_at(p, 1, "(") && !text_equal(call->name, "trim") &&
        !sees_at(p, 1, "table")) {
        vec_push(p->arena, &call->args, parse_subquery(p, "scalar"));
        return;
    }
    int close = p->at + ahead_after(p, 0) - 1;
    p->at++;
    if (call->args.count || !parse_own_grammar(p, call)) {
        parse_arguments(p, call, has_receiver);
        mark_date_part(p, call);
        settle_date_part(p, call);
        parse_aggregate_options(ignores_nulls, p, call);
        if (kind_at(p, 0) == TOKEN_WORD)
            vec_push(p->arena, &call->args, parse_opaque(p, close));
    }
    parser_need(p, ")");
}

static void parse_aggregate_suffixes(bool *ignores_nulls, struct parser *p, struct expr *call)
{
    if (take_pair(p, "within", "group")) {
        parser_need(p, "(");
        parser_need(p, "order");
        parser_need(p, "by");
        parse_order_keys(p, &call->orders);
        parser_need(p, ")");
    }
    if (take_pair(p, "filter", "(")) {
        take(p, "where");
        call->filter = parse_expr(p);
        parser_need(p, ")");
    }
    if (sees(p, "from") && sees_any(p, 1, "first last") && sees_any(p, 2, "over ignore respect")) {
        call->name = sees_at(p, 1, "last") ? "nth_value_from_last" : call->name;
        p->at += 2;
    }
    take_null_treatment(ignores_nulls, p);
}

/* Whether the function is another way to write CASE or `/`, which the call then becomes. */
static bool stands_for_syntax(struct parser *p, struct expr *call)
{
    size_t count = call->args.count;
    if (count == 2 && words_find("safe_divide try_divide div0 div0null", call->name)) {
        call->kind = EXPR_OPERATOR;
        call->detail = call->name;
        call->name = "/";
    } else if ((count == 2 || count == 3) && words_find("if iff iif", call->name)) {
        call->kind = EXPR_CASE;
        call->name = "";
        if (count == 2)
            vec_push(p->arena, &call->args, new_expr(p, EXPR_NULL, ""));
    }
    return call->kind != EXPR_CALL;
}

struct expr *parse_call(struct parser *p, strings path, struct expr *receiver, int first)
{
    const char *name = text_lower(p->arena, path.items[--path.count]);
    struct expr *call = new_call(p, function_usual_name(p->arena, p->syntax, name));
    bool ignores_nulls = false;
    call->path = path;
    call->spelling = name;
    if (receiver)
        vec_push(p->arena, &call->args, receiver);
    parse_inside(&ignores_nulls, p, call, receiver || path.count);
    if (call->kind == EXPR_CAST || (!receiver && !path.count && stands_for_syntax(p, call)))
        return finish_expr(p, call, first);
    parse_aggregate_suffixes(&ignores_nulls, p, call);
    if (sees(p, "over") && sees_operand(p, 1) && !sees_clause(p, 1)) {
        if (words_find("first last", call->name))
            call->name = arena_printf(p->arena, "%s_value", call->name);
        parse_over(p, call, ignores_nulls);
    } else if (ignores_nulls) {
        call->detail = arena_printf(p->arena, "ignore nulls %s", call->detail ? call->detail : "");
    }
    call->classes = function_classes(p->syntax, call->name);
    return finish_expr(p, call, first);
}
