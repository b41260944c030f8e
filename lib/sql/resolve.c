/* What a column's name means at its place in a query. */
#include "lib/base/text.h"
#include "lib/sql/stages.h"

static const char common_keywords[] =
    "current_date current_time current_timestamp localtime localtimestamp current_user "
    "current_role current_catalog current_schema session_user";

/* How far a lookup may go beyond the columns that are known. */
enum guessing {
    GUESS_NEVER,
    GUESS_TABLES, /* in a query that reads a table whose columns are not known */
    GUESS_ALWAYS, /* in table functions too */
};

static bool resolve_qualified(struct expr *column, struct query *scope)
{
    enum { MOST_QUALIFIERS = 3 };
    const strings *path = &column->path;
    for (size_t i = 0; i + 1 < path->count && i < MOST_QUALIFIERS; i++) {
        struct source *table = query_table(scope, path->items[i]);
        /* Only a relation's name can follow a schema's. */
        if (!table || !table->is_bound || (i && (table->has_alias || table->cte)))
            continue;
        column->field = source_field(table, path->items[i + 1]);
        column->members = column->field ? path->count - i - 2 : 0;
        return column->field != NULL;
    }
    return false;
}

static struct field *field_of(struct source *source, const char *name, bool guess)
{
    if (!source || !source->is_bound)
        return NULL;
    return guess ? source_field(source, name) : source_known_field(source, name);
}

/* While the FROM clause is being bound, only what stands to the left is in scope. */
static struct field *unqualified_field(const struct query *scope, const char *name, bool guess)
{
    const struct source *at = scope->binding;
    if (!at)
        return field_of(scope->from, name, guess);
    struct field *field = field_of(at->left, name, guess);
    if (!field)
        field = field_of(at->right, name, guess);
    for (; !field && at->parent; at = at->parent)
        if (at->parent->right == at)
            field = field_of(at->parent->left, name, guess);
    return field;
}

static bool reads_unknown_table(const struct query *scope)
{
    vec_each (table, &scope->tables)
        if (table->is_open && (table->kind != SOURCE_OTHER || table->left))
            return true;
    return false;
}

/* Select items are bound in turn, so one sees only the aliases before it. */
static struct output *alias_named(const struct expr *column)
{
    bool is_lateral = column->clause == CLAUSE_SELECT || column->clause == CLAUSE_WHERE;
    if (is_lateral && !column->query->sql->syntax->lateral_aliases)
        return NULL;
    return query_known_output(column->query, column->path.items[0]);
}

static bool resolve_in_scope(struct expr *column, struct query *scope, enum guessing guessing)
{
    const char *first = column->path.items[0];
    if (resolve_qualified(column, scope))
        return true;
    column->field = unqualified_field(scope, first, false);
    if (!column->field && scope == column->query)
        column->output = alias_named(column);
    /* A longer path may yet start with the name of an enclosing query's table. */
    if (!column->field && !column->output &&
        (guessing == GUESS_ALWAYS ||
         (guessing == GUESS_TABLES && column->path.count == 1 && reads_unknown_table(scope))))
        column->field = unqualified_field(scope, first, true);
    if (!column->field && !column->output)
        return false;
    column->members = column->path.count - 1;
    return true;
}

static bool resolve_in_scopes(struct expr *column, enum guessing guessing)
{
    for (struct query *scope = column->query; scope; scope = scope->parent) {
        if (!resolve_in_scope(column, scope, guessing))
            continue;
        for (struct query *inner = column->query; inner != scope; inner = inner->parent)
            inner->is_correlated = true;
        return true;
    }
    return false;
}

static bool is_lambda_parameter(const struct expr *column)
{
    for (const struct expr *lambda = column->parent; lambda; lambda = lambda->parent) {
        if (lambda->kind != EXPR_OTHER || !text_equal(lambda->name, "lambda"))
            continue;
        const struct expr *parameters = lambda->args.items[0];
        if (!parameters->args.count && text_equal_nocase(parameters->name, column->path.items[0]))
            return true;
        vec_each (parameter, &parameters->args)
            if (text_equal_nocase(parameter->name, column->path.items[0]))
                return true;
    }
    return false;
}

/* In HAVING, outside an aggregate, `total` means the item `sum(total) as total`. */
static struct output *aggregate_named(const struct expr *column)
{
    if (column->clause != CLAUSE_HAVING || column->path.count != 1)
        return NULL;
    for (const struct expr *outer = column->parent; outer; outer = outer->parent)
        if (outer->kind == EXPR_CALL && (outer->classes & FUNCTION_AGGREGATE))
            return NULL;
    struct output *output = query_known_output(column->query, column->name);
    return output && output->reads_many_rows ? output : NULL;
}

/* current_date and the like, unless a column is known to have that name. */
static bool resolve_keyword(struct expr *column)
{
    const struct sql *sql = column->query->sql;
    if (column->path.count != 1 || sql->text[column->location] == sql->syntax->name_quote)
        return false;
    const char *word = text_lower(sql->arena, column->name);
    if (!words_find(common_keywords, word) && !words_find(sql->syntax->keywords, word))
        return false;
    if (!resolve_in_scopes(column, GUESS_NEVER))
        column->classes = function_classes(sql->syntax, word);
    return true;
}

/* `to_json(t)`: a table's name as a value is its whole row. */
static bool names_whole_row(const struct expr *column)
{
    const struct source *table =
        column->path.count == 1 ? query_table(column->query, column->name) : NULL;
    return table && table->is_bound && table->has_alias && table->kind != SOURCE_OTHER &&
           column->parent && column->parent->kind == EXPR_CALL &&
           words_find("to_json to_jsonb to_json_string row_to_json json_agg jsonb_agg array_agg",
                      column->parent->name);
}

static bool has_table_qualifier(const struct expr *column)
{
    for (struct query *scope = column->query; scope && column->path.count > 1;
         scope = scope->parent) {
        const struct source *table = query_table(scope, column->path.items[0]);
        if (table && table->is_bound && !table->is_open)
            return true;
    }
    return false;
}

void resolve_column(struct expr *column)
{
    if ((column->is_parameter = is_lambda_parameter(column)) ||
        (column->output = aggregate_named(column)))
        return;
    bool is_bare_order_key =
        column->clause == CLAUSE_ORDER && !column->parent && column->path.count == 1;
    if (is_bare_order_key && (column->output = query_known_output(column->query, column->name)))
        return;
    if (resolve_keyword(column))
        return;
    if (names_whole_row(column)) {
        resolve_in_scopes(column, GUESS_NEVER);
        return;
    }
    if (resolve_in_scopes(column, GUESS_TABLES))
        return;
    if (!has_table_qualifier(column) && resolve_in_scopes(column, GUESS_ALWAYS)) {
        column->is_last_resort = column->field && column->field->source->kind == SOURCE_OTHER;
        return;
    }
    /* Among syntax that we do not know, a word that names nothing is a keyword. */
    if (column->parent && column->parent->kind == EXPR_OTHER &&
        text_equal(column->parent->name, "opaque") && !query_table(column->query, column->name)) {
        column->kind = EXPR_CONSTANT;
        column->is_string = true;
    }
}

struct expr *column_from_path(struct query *query, enum clause clause, struct expr *parent,
                              strings path, size_t start)
{
    const struct tokens *tokens = query->sql->tokens;
    int first = tokens_at(tokens, start);
    struct expr *column = NEW(query->sql->arena, struct expr);
    *column = (struct expr){
        .kind = EXPR_COLUMN,
        .name = path.items[path.count - 1],
        .path = path,
        .span = range_span(tokens, (struct range){first, first + 2 * (int)path.count - 1}),
        .location = start,
        .parent = parent,
        .query = query,
        .clause = clause};
    return column;
}

void resolve_receiver(struct expr *call)
{
    struct arena *arena = call->query->sql->arena;
    struct expr *column =
        column_from_path(call->query, call->clause, call, call->path, call->location);
    if (!(column->is_parameter = is_lambda_parameter(column)) &&
        !resolve_in_scopes(column, GUESS_NEVER))
        return;
    exprs args = {0};
    vec_push(arena, &args, column);
    vec_each (arg, &call->args)
        vec_push(arena, &args, arg);
    call->args = args;
    vec_push(arena, &call->query->exprs, column);
}
