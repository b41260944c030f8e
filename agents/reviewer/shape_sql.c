/* The shape of a model, snapshot or test, from its compiled SQL and the shapes of its parents. */
#include "agents/reviewer/term.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct relation *find_parent(void *context, const strings *path)
{
    struct shape_reader *reader = context;
    struct review *review = reader->review;
    const struct dbt_node *node = manifest_by_path(review->manifest[reader->side], path);
    /* A source may name a seed's or a model's table; its columns are then still the source's. */
    vec_each (parent, &reader->pair->node[reader->side]->parents)
        if (node && parent != node && text_equal(parent->relation_name, node->relation_name))
            return NULL;
    const struct shape *shape =
        node ? pair_of(review, reader->side, node)->shape[reader->side] : NULL;
    if (!shape || shape->is_open || node->kind == DBT_SNAPSHOT)
        return NULL;
    struct relation *relation = NEW(reader->scratch, struct relation);
    vec_each (column, &shape->columns)
        vec_push(reader->scratch, &relation->columns, (struct column){.name = column.name});
    return relation;
}

static void add_column(struct shape_reader *reader, struct shape *shape, const char *name,
                       struct term term, const struct expr *expr)
{
    const char *text = expr ? span_excerpt(reader, expr->query->sql, expr->span) : NULL;
    name = arena_strdup(reader->arena, name);
    vec_push(reader->arena, &shape->columns,
             (struct shape_column){.name = name, .text = text ? text : name, .term = term});
}

/* The expression that computes it, however many CTEs then pass it on. */
static const struct expr *defining_expr(const struct output *output)
{
    while (output->field && output->field->output && !output->field->source->query->in_ephemeral)
        output = output->field->output;
    return output->expr;
}

/* A `*` over a table of unknown columns lists those that happen to be named elsewhere. */
static bool is_incidental(struct shape_reader *reader, const struct output *output)
{
    while (!output->expr && output->field) {
        const struct source *source = output->field->source;
        if (!output->field->output || source_parent(reader, source))
            return source->is_open && source->kind != SOURCE_OTHER;
        output = output->field->output;
    }
    return false;
}

static void add_outputs(struct shape_reader *reader, struct shape *shape, struct query *root)
{
    vec_each (output, &root->outputs) {
        if (is_incidental(reader, output))
            continue;
        const struct expr *item = output->item;
        bool is_nameless = item && !item->alias && !item->star && item->kind != EXPR_COLUMN;
        add_column(reader, shape,
                   is_nameless ? tokens_canonical(reader->scratch, root->sql->tokens, item->span)
                               : output->name,
                   term_of_output(reader, output), defining_expr(output));
    }
}

static void follow_stars(struct shape_reader *reader, struct shape *shape, queries *waiting,
                         const struct expr *star)
{
    struct query *query = star->query;
    vec_each (name, &star->star->excluded)
        vec_push(reader->arena, &shape->excluded, arena_strdup(reader->arena, name));
    vec_each (replacement, &star->star->replaced)
        if (!shape_column(shape, replacement->alias))
            add_column(reader, shape, replacement->alias, term_of_expr(reader, replacement),
                       replacement);
    vec_each (name, &star->star->renamed_from) {
        const char *new_name = star->star->renamed_to.items[name_index];
        struct field *field = query->from ? source_field(query->from, name) : NULL;
        vec_push(reader->arena, &shape->excluded, arena_strdup(reader->arena, name));
        if (field && !shape_column(shape, new_name))
            add_column(reader, shape, new_name, term_of_field(reader, field), NULL);
    }
    vec_each (table, &query->tables) {
        if (!table->is_open ||
            (star->path.count && !text_equal_nocase(table->name, star->path.items[0])))
            continue;
        struct pair *parent = source_parent(reader, table);
        if (parent && !vec_has(&shape->passes, parent))
            vec_push(reader->arena, &shape->passes, parent);
        else if (!parent && table->query)
            vec_push(reader->scratch, waiting, table->query);
    }
}

/* Finds the parents whose unknown columns come out through `*`. */
static void add_passes(struct shape_reader *reader, struct shape *shape, struct query *root)
{
    queries waiting = {0};
    struct map seen = {0};
    vec_push(reader->scratch, &waiting, root);
    vec_each (query, &waiting) {
        if (!map_add_once(reader->scratch, &seen, map_key_of(reader->scratch, query)))
            continue;
        vec_push_all(reader->scratch, &waiting, &query->branches);
        vec_each (item, &query->items)
            if (item->star)
                follow_stars(reader, shape, &waiting, item);
    }
}

static key_list keys_of_parent(void *context, const struct source *table)
{
    const struct shape_reader *reader = context;
    const struct pair *parent = source_parent(reader, table);
    return parent ? parent_keys(reader->scratch, parent) : (key_list){0};
}

static void add_name(struct shape_reader *reader, struct term *named, struct field *field,
                     const char *name)
{
    struct expr column = {.kind = EXPR_COLUMN, .name = name, .field = field};
    struct term term = term_of_expr(reader, &column);
    if (term.is_copy || (field && field->output && field->output->branches.count))
        term_absorb(reader->arena, named, &(struct term){.reads = term.reads}, false);
}

static void add_names(struct shape_reader *reader, struct term *named, struct query *query)
{
    vec_each (expr, &query->exprs) {
        if (expr->kind == EXPR_COLUMN && !expr->output && !expr->is_parameter)
            add_name(reader, named, expr->field, expr->name);
        if (expr->is_last_resort) /* it may as well be a column that its table has lost */
            add_name(reader, named, NULL, expr->path.items[0]);
        if (expr->star && query->from)
            vec_each (name, &expr->star->excluded)
                add_name(reader, named, source_field(query->from, name), name);
    }
    vec_each (join, &query->joins) {
        vec_each (name, &join->using_columns) {
            add_name(reader, named, source_field(join->left, name), name);
            add_name(reader, named, source_field(join->right, name), name);
        }
    }
}

static bool is_ambiguous(const struct expr *column)
{
    size_t holders = 0;
    vec_each (field, &column->query->from->fields)
        holders += !field->source->is_open && text_equal_nocase(field->name, column->name);
    return holders > 1 && column->field->source->owner == column->query;
}

static const char *column_defect(struct arena *arena, const struct expr *column)
{
    const struct query *query = column->query;
    if (column->kind != EXPR_COLUMN || column->output || !query->from)
        return NULL;
    if (!column->field && column->path.count == 2)
        vec_each (table, &query->tables)
            if (text_equal_nocase(table->name, column->path.items[0]))
                return arena_printf(arena, "%s has no column %s", table->name, column->name);
    if (column->field && column->path.count == 1 && query->joins.count &&
        column->clause != CLAUSE_FROM && is_ambiguous(column))
        return arena_printf(arena, "the column name %s is ambiguous", column->name);
    return NULL;
}

static const char *query_defect(struct arena *arena, const struct query *query)
{
    vec_each (branch, &query->branches) {
        const struct query *first = query->branches.items[0];
        if (!query->set_by_name && !first->is_open && !branch->is_open &&
            first->outputs.count != branch->outputs.count)
            return arena_printf(arena, "the branches of its %s have %zu and %zu columns",
                                query->set_operator, first->outputs.count, branch->outputs.count);
    }
    vec_each (expr, &query->exprs) {
        const char *defect = column_defect(arena, expr);
        if (defect)
            return defect;
    }
    return NULL;
}

static void add_needs(struct shape_reader *reader, struct shape *shape, const struct sql *sql)
{
    struct term named = {0};
    vec_each (query, &sql->queries) {
        if (!query->is_live || query->in_ephemeral)
            continue;
        add_names(reader, &named, query);
        shape->defect = shape->defect ? shape->defect : query_defect(reader->arena, query);
        vec_each (table, &query->tables) {
            struct pair *parent = source_parent(reader, table);
            if (parent && !vec_has(&shape->inputs, parent))
                vec_push(reader->arena, &shape->inputs, parent);
        }
    }
    shape->named = named.reads;
}

static bool selects_by_pattern(const struct sql *sql)
{
    vec_each (query, &sql->queries)
        vec_each (expr, &query->exprs)
            if (expr->star && expr->star->by_pattern && query->is_live && !query->in_ephemeral)
                return true;
    return false;
}

static void fill_shape(struct shape_reader *reader, struct shape *shape, const struct sql *sql)
{
    /* Inner queries come first, so no chain of CTEs is followed by recursion. */
    vec_each (query, &sql->queries)
        if (query->is_live && !query->in_ephemeral && !query->in_expression &&
            !query->is_correlated && query->cte)
            rows_of_query(reader, query);
    const struct row_set *rows = rows_of_query(reader, sql->root);
    shape->is_open = sql->root->is_open;
    shape->facts = rows->facts;
    shape->tables = rows->tables;
    add_outputs(reader, shape, sql->root);
    if (shape->is_open)
        add_passes(reader, shape, sql->root);
    shape->keys = keys_of_table_from(reader->arena, &reader->keys, sql->root, CERTAINTY_DECLARED);
    add_needs(reader, shape, sql);
}

struct shape *shape_read_sql(struct review *review, struct pair *pair, enum side side,
                             const char *code)
{
    struct shape_reader reader = {review->arena, arena_new(), review, pair, .side = side};
    reader.keys = (struct key_finder){reader.scratch, keys_of_parent, .context = &reader};
    struct shape *shape = NEW(review->arena, struct shape);
    struct error err;
    struct sql *sql = db_read_sql(&err, reader.scratch, review->db, code,
                                  &(struct sql_resolver){.find = find_parent, .context = &reader});
    shape->is_open = true;
    if (!sql)
        shape->unreadable = arena_strdup(review->arena, err.message);
    else if (selects_by_pattern(sql))
        shape->unreadable = "it picks columns by a pattern";
    else
        fill_shape(&reader, shape, sql);
    arena_free(reader.scratch);
    return shape;
}
