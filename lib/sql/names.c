/* What a name means at a place in a query. */
#include "lib/base/text.h"
#include "lib/sql/inspect.h"
#include "lib/sql/stages.h"

struct field *source_add_field(struct source *source, const char *name, struct output *output)
{
    struct arena *arena = source->owner->sql->arena;
    struct field *field = NEW(arena, struct field);
    *field = (struct field){.name = name, .source = source, .output = output};
    vec_push(arena, &source->fields, field);
    return field;
}

/* Exact case first: where quoted names keep their case, "id" and "ID" are two columns. */
static struct field *known_field(const struct source *source, const char *name)
{
    struct field *folded = NULL;
    vec_each (field, &source->fields) {
        if (!text_equal_nocase(field->name, name))
            continue;
        if (text_equal(field->name, name))
            return field;
        folded = folded ? folded : field;
    }
    return folded;
}

static struct field *guess_joined_field(struct source *join, const char *name)
{
    struct field *left = source_field(join->left, name), *right = source_field(join->right, name);
    if (!left || !right)
        return left ? left : right;
    struct field *either = NEW(join->owner->sql->arena, struct field);
    *either = *left;
    struct field **last = &either->twin;
    for (; *last; last = &(*last)->twin) {
        struct field *copy = NEW(join->owner->sql->arena, struct field);
        *copy = **last;
        *last = copy;
    }
    *last = right;
    return either;
}

struct field *source_field(struct source *source, const char *name)
{
    struct field *field = known_field(source, name);
    if (field || !source->is_open)
        return field;
    if (source->kind == SOURCE_JOIN)
        return guess_joined_field(source, name);
    struct output *output = source->query ? query_output(source->query, name) : NULL;
    return output || !source->query ? source_add_field(source, name, output) : NULL;
}

static struct output *find_output(const outputs *list, const char *name)
{
    struct output *folded = NULL;
    vec_each (output, list) {
        if (!text_equal_nocase(output->name, name))
            continue;
        if (text_equal(output->name, name))
            return output;
        folded = folded ? folded : output;
    }
    return folded;
}

struct source *query_table(const struct query *query, const char *name)
{
    vec_each (table, &query->tables)
        if (text_equal_nocase(table->name, name))
            return table;
    return NULL;
}

static void imply_from_stars(struct output *output)
{
    vec_each (item, &output->query->items) {
        if (!item->star || strings_has_nocase(&item->star->excluded, output->name))
            continue;
        struct source *source = item->path.count ? query_table(output->query, item->path.items[0])
                                                 : output->query->from;
        if (source && (output->field = source_field(source, output->name))) {
            output->item = item;
            return;
        }
    }
}

struct output *query_output(struct query *query, const char *name)
{
    struct output *output = find_output(&query->outputs, name);
    if (output || !query->is_open || (output = find_output(&query->implied, name)))
        return output;
    struct arena *arena = query->sql->arena;
    output = NEW(arena, struct output);
    *output = (struct output){.name = arena_strdup(arena, name), .query = query};
    vec_push(arena, &query->implied, output);
    imply_from_stars(output);
    vec_each (branch, &query->branches) {
        struct output *part = query_output(branch, name);
        if (part)
            vec_push(arena, &output->branches, part);
    }
    return output;
}

static struct field *qualified_field(const struct query *query, const strings *path, bool guess)
{
    for (size_t i = 0; i + 1 < path->count; i++) {
        struct source *table = query_table(query, path->items[i]);
        if (table)
            return guess ? source_field(table, path->items[i + 1])
                         : known_field(table, path->items[i + 1]);
    }
    return NULL;
}

/* While the FROM clause is being bound, only its tables so far have fields. */
static struct field *unqualified_field(const struct query *query, const char *name, bool guess)
{
    if (query->from && (query->from->fields.count || query->from->is_open))
        return guess ? source_field(query->from, name) : known_field(query->from, name);
    vec_each (table, &query->tables) {
        struct field *field = guess ? source_field(table, name) : known_field(table, name);
        if (field)
            return field;
    }
    return NULL;
}

static bool is_lambda_parameter(const struct expr *column)
{
    for (const struct expr *lambda = column->parent; lambda; lambda = lambda->parent) {
        if (lambda->kind != EXPR_OTHER || !text_equal(lambda->name, "lambda") ||
            !lambda->args.count)
            continue;
        /* `payload -> 'key'` parses as a lambda too, and its left side is a real column. */
        if (!lambda->parent || lambda->args.items[lambda->args.count - 1]->kind == EXPR_CONSTANT)
            continue;
        const struct expr *parameters = lambda->args.items[0];
        if (text_equal_nocase(parameters->name, column->path.items[0]))
            return true;
        vec_each (parameter, &parameters->args)
            if (text_equal_nocase(parameter->name, column->path.items[0]))
                return true;
    }
    return false;
}

static bool resolve_in_scopes(struct expr *column, bool guess)
{
    const char *first = column->path.items[0];
    for (struct query *scope = column->query; scope; scope = scope->parent) {
        column->field = qualified_field(scope, &column->path, true);
        if (!column->field)
            column->field = unqualified_field(scope, first, guess);
        if (column->field) {
            for (struct query *inner = column->query; inner != scope; inner = inner->parent)
                inner->is_correlated = true;
            return true;
        }
        /* Select items are bound in turn, so one sees only the aliases before it. */
        if (scope == column->query && (column->output = find_output(&scope->outputs, first)))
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
        if (expr_is_aggregate(outer))
            return NULL;
    struct output *output = find_output(&column->query->outputs, column->name);
    return output && output->reads_many_rows ? output : NULL;
}

void resolve_column(struct expr *column)
{
    if ((column->output = aggregate_named(column)))
        return;
    bool is_bare_order_key =
        column->clause == CLAUSE_ORDER && !column->parent && column->path.count == 1;
    if (is_bare_order_key && (column->output = find_output(&column->query->outputs, column->name)))
        return;
    bool is_keyword = column->path.count == 1 &&
                      TEXT_IS_ANY(column->name, "current_date", "current_time", "current_timestamp",
                                  "localtime", "localtimestamp", "current_user");
    if (!is_lambda_parameter(column) && !resolve_in_scopes(column, false) && !is_keyword)
        resolve_in_scopes(column, true);
}

void resolve_receiver(struct expr *call)
{
    const struct sql *sql = call->query->sql;
    int first = tokens_at(sql->tokens, call->location);
    if (!token_is(sql->tokens, first + 1, ".")) /* the parser qualifies some calls by itself */
        return;
    struct expr *column = NEW(sql->arena, struct expr);
    *column = (struct expr){
        .kind = EXPR_COLUMN,
        .name = call->path.items[call->path.count - 1],
        .path = call->path,
        .span =
            range_span(sql->tokens, (struct range){first, first + 2 * (int)call->path.count - 1}),
        .parent = call,
        .query = call->query,
        .clause = call->clause};
    if (!resolve_in_scopes(column, false))
        return;
    exprs args = {0};
    vec_push(sql->arena, &args, column);
    vec_each (arg, &call->args)
        vec_push(sql->arena, &args, arg);
    call->args = args;
    vec_push(sql->arena, &call->query->exprs, column);
}
