#include "agents/privacy/taint.h"

#include <string.h>

#include "agents/facts/columns.h"
#include "agents/facts/subject.h"
#include "agents/privacy/marks.h"
#include "lib/base/text.h"

typedef VEC(const struct dbt_node *) nodes;

struct personal {
    bool all;
    enum { UNSEEN, INHERITING, INHERITED } state; /* of what its inputs pass down */
    bool queued, has_inputs;
    strings columns;
    nodes inputs;
};

struct taint {
    struct arena *arena;
    struct workspace *workspace;
    struct personal *by_node;
    nodes queue;                 /* nodes whose new columns are yet to be traced upward */
    const struct dbt_node *heir; /* the one that is inheriting now */
};

/* A source may name a seed's or a model's table. They share one entry. */
static const struct dbt_node *owner_of(const struct taint *taint, const struct dbt_node *node)
{
    const struct dbt_node *owner =
        dbt_node_has_relation(node)
            ? manifest_by_relation(taint->workspace->manifest, node->database, node->schema,
                                   node->alias)
            : NULL;
    return owner ? owner : node;
}

/* The name alone, as in `from customers`, means the table that the catalog resolves it to. */
static const struct dbt_node *node_of(const struct taint *taint, const struct source *source)
{
    const struct relation *relation = source->relation;
    return relation ? manifest_by_relation(taint->workspace->manifest, relation->database,
                                           relation->schema, relation->name)
                    : workspace_node_of(taint->workspace, source);
}

/* A NULL column stands for all. False if it was marked already. */
static bool mark(struct taint *taint, const struct dbt_node *node, const char *column)
{
    struct personal *personal = &taint->by_node[node->index];
    if (personal->all || (column && strings_has_nocase(&personal->columns, column)))
        return false;
    if (column)
        vec_push(taint->arena, &personal->columns, arena_strdup(taint->arena, column));
    personal->all = !column;
    return true;
}

static void mark_and_queue(struct taint *taint, const struct dbt_node *node, const char *column)
{
    node = owner_of(taint, node);
    if (!mark(taint, node, column) || taint->by_node[node->index].queued)
        return;
    taint->by_node[node->index].queued = true;
    vec_push(taint->arena, &taint->queue, node);
}

static bool reads_node(const struct taint *taint, const struct sql *sql,
                       const struct dbt_node *wanted)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (node_of(taint, table) == owner_of(taint, wanted))
                return true;
    return false;
}

static void add_input(struct taint *taint, const struct dbt_node *node,
                      const struct dbt_node *input)
{
    if (input && input != node)
        vec_push(taint->arena, &taint->by_node[node->index].inputs, input);
}

/* In SQL that the parser cannot read, any name may be a table's. */
static void add_mentioned_inputs(struct taint *taint, struct arena *arena,
                                 const struct dbt_node *node)
{
    const struct tokens *tokens = tokens_read(arena, dbt_node_query(node));
    for (int at = 0; at < (int)tokens->list.count; at++) {
        const char *schema =
            at > 1 && token_is(tokens, at - 1, ".") ? token_name(arena, tokens, at - 2) : NULL;
        if (tokens->list.items[at].kind <= TOKEN_QUOTED_NAME)
            add_input(taint, node,
                      manifest_by_relation(taint->workspace->manifest, NULL, schema,
                                           token_name(arena, tokens, at)));
    }
}

/* Its parents, and the nodes whose tables its SQL names without ref() or source(). */
static const nodes *inputs_of(struct taint *taint, const struct dbt_node *node)
{
    struct personal *personal = &taint->by_node[node->index];
    if (personal->has_inputs)
        return &personal->inputs;
    personal->has_inputs = true;
    vec_each (parent, &node->parents)
        add_input(taint, node, parent);
    struct arena *arena = arena_new();
    const struct sql *sql = node_sql(taint->workspace, node);
    if (sql) {
        vec_each (query, &sql->queries)
            vec_each (table, &query->tables)
                add_input(taint, node, table->cte ? NULL : node_of(taint, table));
    } else if (!node->is_python && dbt_node_query(node)) {
        add_mentioned_inputs(taint, arena, node);
    }
    arena_free(arena);
    return &personal->inputs;
}

/* NULL unless every parent can be followed through it. A source that is a file cannot. */
static struct sql *traceable_sql(const struct taint *taint, const struct dbt_node *node)
{
    struct sql *sql = node_sql(taint->workspace, node);
    if (!sql || sql_is_opaque(sql))
        return NULL;
    vec_each (parent, &node->parents)
        if (parent->kind == DBT_SOURCE && !reads_node(taint, sql, parent))
            return NULL;
    return sql;
}

static void mark_parents_blindly(struct taint *taint, const struct dbt_node *node)
{
    const struct personal *personal = &taint->by_node[node->index];
    const nodes *inputs = inputs_of(taint, node);
    vec_each (parent, inputs) {
        const struct relation *relation = workspace_relation(taint->workspace, parent);
        if (personal->all)
            mark_and_queue(taint, parent, NULL);
        vec_each (column, &personal->columns) {
            bool has_namesake = relation && columns_find(&relation->columns, column) >= 0;
            mark_and_queue(taint, parent, has_namesake ? column : NULL);
        }
    }
}

static void mark_origins(struct taint *taint, struct arena *arena, struct output *output)
{
    struct lineage lineage = lineage_of_output(arena, output);
    vec_each (field, &lineage.fields) {
        const struct dbt_node *origin = node_of(taint, field->source);
        if (origin)
            mark_and_queue(taint, origin, field_column_name(field));
    }
}

static void trace_upward(struct taint *taint, const struct dbt_node *node)
{
    struct personal *personal = &taint->by_node[node->index];
    personal->queued = false;
    if (!inputs_of(taint, node)->count)
        return;
    struct arena *arena = arena_new();
    const struct sql *sql = traceable_sql(taint, node);
    if (!sql)
        mark_parents_blindly(taint, node);
    else
        vec_each (output, &sql->root->outputs)
            if (personal->all || strings_has_nocase(&personal->columns, output->name))
                mark_origins(taint, arena, output);
    arena_free(arena);
}

static void add_declared(struct taint *taint, const struct dbt_node *node)
{
    vec_each (column, &node->columns) {
        if (!pii_column_is_marked(node, column.name))
            continue;
        mark_and_queue(taint, node, column.name);
        /* `address.street` is a field of the column `address` */
        mark_and_queue(taint, node,
                       arena_strndup(taint->arena, column.name, strcspn(column.name, ".")));
    }
    if (!pii_column_is_marked(node, NULL))
        return;
    const struct relation *relation = workspace_relation(taint->workspace, node);
    if (!relation)
        mark_and_queue(taint, node, NULL);
    else
        vec_each (column, &relation->columns)
            if (pii_column_is_marked(node, column.name))
                mark_and_queue(taint, node, column.name);
}

struct taint *taint_open(struct arena *arena, struct workspace *workspace)
{
    const dbt_nodes *all = &workspace->manifest->nodes;
    struct taint *taint = NEW(arena, struct taint);
    *taint = (struct taint){.arena = arena,
                            .workspace = workspace,
                            .by_node = NEW_ARRAY(arena, struct personal, all->count)};
    for (size_t i = all->count; i > 0; i--) /* children first, so that most are traced once */
        if (all->items[i - 1]->kind <= DBT_SOURCE)
            add_declared(taint, all->items[i - 1]);
    vec_each (node, &taint->queue)
        trace_upward(taint, node);
    return taint->queue.count ? taint : NULL;
}

static const struct personal *personal_of(struct taint *taint, const struct dbt_node *node);

static bool holds_any(struct taint *taint, const struct dbt_node *node)
{
    const struct personal *personal = personal_of(taint, node);
    return personal->all || personal->columns.count;
}

static bool has_personal_parent(struct taint *taint, const struct dbt_node *node)
{
    const nodes *inputs = inputs_of(taint, node);
    vec_each (parent, inputs) /* an ephemeral parent's tables are read directly */
        if (dbt_node_is(parent, "ephemeral") ? taint_near_node(taint, parent)
                                             : holds_any(taint, parent))
            return true;
    return false;
}

static void inherit(struct taint *taint, const struct dbt_node *node)
{
    const struct sql *sql = traceable_sql(taint, node);
    const struct relation *relation = workspace_relation(taint->workspace, node);
    if (!sql)
        mark(taint, node, NULL);
    else
        vec_each (output, &sql->root->outputs)
            if (taint_in_output(taint, output))
                mark(taint, node, output->name);
    if (sql && relation) /* the table may be older than its SQL */
        vec_each (column, &relation->columns)
            if (!query_output(sql->root, column.name))
                mark(taint, node, column.name);
}

static const struct personal *personal_of(struct taint *taint, const struct dbt_node *node)
{
    node = owner_of(taint, node);
    struct personal *personal = &taint->by_node[node->index];
    const struct dbt_node *asker = taint->heir;
    /* A table named without ref() can close a circle, in which lineage cannot be followed. */
    static const struct personal unknown = {.all = true};
    if (personal->state != UNSEEN)
        return personal->state == INHERITING && node != asker ? &unknown : personal;
    personal->state = INHERITING;
    taint->heir = node;
    if (has_personal_parent(taint, node))
        inherit(taint, node);
    personal->state = INHERITED;
    taint->heir = asker;
    return personal;
}

bool taint_in_column(struct taint *taint, const struct dbt_node *node, const char *column)
{
    const struct personal *personal = personal_of(taint, node);
    return personal->all || strings_has_nocase(&personal->columns, column);
}

bool taint_near_node(struct taint *taint, const struct dbt_node *node)
{
    return holds_any(taint, node) || has_personal_parent(taint, node);
}

static bool hides_its_input(const struct source *table)
{
    return table->kind == SOURCE_OTHER && (table->left || !table->args.count);
}

bool taint_near_sql(struct taint *taint, const struct sql *sql)
{
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables) {
            const struct dbt_node *node = node_of(taint, table);
            if (node ? holds_any(taint, node)
                     : table->kind == SOURCE_RELATION || hides_its_input(table))
                return true;
        }
    }
    return false;
}

static bool is_personal_column(struct taint *taint, const struct field *field)
{
    const struct dbt_node *node = node_of(taint, field->source);
    return node && taint_in_column(taint, node, field_column_name(field));
}

/* Frees the arena that holds the lineage. */
static bool in_lineage(struct taint *taint, struct arena *arena, struct lineage lineage)
{
    bool found = false;
    vec_each (field, &lineage.fields)
        found = found || is_personal_column(taint, field);
    arena_free(arena);
    return found;
}

bool taint_in_field(struct taint *taint, struct field *field)
{
    return is_personal_column(taint, field) ||
           (field->twin && taint_in_field(taint, field->twin)) ||
           (field->output && taint_in_output(taint, field->output)) ||
           field->source->kind == SOURCE_OTHER;
}

bool taint_in_expr(struct taint *taint, struct expr *expr)
{
    struct arena *arena = arena_new();
    return in_lineage(taint, arena, lineage_of_expr(arena, expr));
}

bool taint_in_output(struct taint *taint, struct output *output)
{
    const struct expr *count = output_as_count(output);
    if (count && !count->filter && (!count->args.count || count->args.items[0]->field))
        return false;
    struct arena *arena = arena_new();
    return in_lineage(taint, arena, lineage_of_output(arena, output));
}

enum naming taint_of_name(struct taint *taint, const struct dbt_node *node, const struct sql *sql,
                          const char *name)
{
    if (node && taint_in_column(taint, node, name))
        return NAMES_PERSONAL_VALUES;
    if (node && (node->kind == DBT_SEED || node->kind == DBT_SOURCE)) {
        const struct relation *relation = workspace_relation(taint->workspace, node);
        bool has_it = relation && columns_find(&relation->columns, name) >= 0;
        return has_it ? NAMES_SAFE_VALUES : NAMES_NOTHING;
    }
    if (!sql || sql_is_opaque(sql))
        return NAMES_PERSONAL_VALUES;
    bool known = false;
    vec_each (query, &sql->queries) {
        vec_each (output, &query->outputs) {
            if (text_equal_nocase(output->name, name) && taint_in_output(taint, output))
                return NAMES_PERSONAL_VALUES;
            known |= text_equal_nocase(output->name, name);
        }
        vec_each (table, &query->tables) {
            vec_each (field, &table->fields) {
                if (text_equal_nocase(field->name, name) && taint_in_field(taint, field))
                    return NAMES_PERSONAL_VALUES;
                known |= text_equal_nocase(field->name, name);
            }
        }
    }
    const char *dot = strchr(name, '.'); /* a trace writes `table.column` */
    return known ? NAMES_SAFE_VALUES
           : dot ? taint_of_name(taint, node, sql, dot + 1)
                 : NAMES_NOTHING;
}

bool sql_is_opaque(const struct sql *sql)
{
    vec_each (query, &sql->queries) {
        if (query->is_open)
            return true;
        vec_each (table, &query->tables)
            if (hides_its_input(table))
                return true;
        vec_each (expr, &query->exprs)
            if ((expr->star && expr->star->by_pattern) ||
                (expr->kind == EXPR_OTHER && !expr->args.count))
                return true;
    }
    return false;
}

struct expr *output_as_count(const struct output *output)
{
    if (output->field)
        output = field_origin(output->field)->output;
    return output && expr_is(output->expr, "count") ? output->expr : NULL;
}
