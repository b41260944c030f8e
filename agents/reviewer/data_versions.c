#include "agents/reviewer/data.h"
#include "agents/reviewer/shape.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/warehouse/point.h"

enum { CHAIN_LIMIT = 100 };

static bool is_built(const struct versions *versions, const struct dbt_node *node)
{
    return !node || !dbt_node_has_relation(node) ||
           catalog_find(versions->catalog, node->database, node->schema, node->alias);
}

/* The SQL model that this table is, or NULL. */
static struct pair *model_of(const struct review *review, const struct source *table,
                             enum side side)
{
    if (table->kind != SOURCE_RELATION || table->path.count < 2)
        return NULL;
    const struct dbt_node *node = manifest_by_path(review->manifest[side], &table->path);
    return node && node->kind == DBT_MODEL && !node->is_python ? pair_of(review, side, node) : NULL;
}

/* Whether its rows must be computed and not read. */
static bool needs_inlining(const struct versions *versions, const struct pair *pair, enum side side)
{
    return map_get(versions->disturbed, pair->node[side]->id) ||
           !is_built(versions, pair->node[BASE]) || !is_built(versions, pair->node[HEAD]);
}

static const char *cte_name(struct arena *arena, const struct pair *pair, enum side side)
{
    return arena_printf(arena, "__%s_%zu", side == BASE ? "base" : "head", pair->node[side]->index);
}

static const char *add_ancestor(struct error *err, struct versions *versions, struct pair *pair,
                                enum side side, int depth);

/* The SQL, reading a CTE for each ancestor that must be computed. */
static const char *redirected(struct error *err, struct versions *versions, const struct sql *sql,
                              struct pair *owner, enum side side, int depth)
{
    patches changes = {0};
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables) {
            struct pair *parent = model_of(versions->review, table, side);
            if (!parent || parent == owner || !needs_inlining(versions, parent, side))
                continue;
            const char *name = add_ancestor(err, versions, parent, side, depth + 1);
            if (!name)
                return NULL;
            patch_redirect_source(versions->arena, &changes, table, name);
        }
    return cut_changed(versions->arena, sql, &changes);
}

struct sql *versions_read(struct error *err, struct versions *versions, const struct pair *pair,
                          enum side side)
{
    const struct dbt_node *node = pair->node[side];
    const char *name = cte_name(versions->arena, pair, side);
    struct sql *sql = map_get(&versions->parsed, name);
    if (sql)
        return sql;
    if (node->is_python || !dbt_node_query(node))
        error_set(err, "%s has no compiled SQL", node->name);
    else if (!(sql = db_read_sql(err, versions->arena, versions->review->db, dbt_node_query(node),
                                 NULL)))
        error_context(err, "%s", node->name);
    else
        map_put(versions->arena, &versions->parsed, name, sql);
    return sql;
}

/* The name of its CTE. `depth` counts the models that wait for it. */
static const char *add_ancestor(struct error *err, struct versions *versions, struct pair *pair,
                                enum side side, int depth)
{
    struct arena *arena = versions->arena;
    const char *name = cte_name(arena, pair, side);
    if (map_get(&versions->defined, name))
        return name;
    if (depth > CHAIN_LIMIT) {
        error_set(err, "more than %d changed or unbuilt models lie in one chain", CHAIN_LIMIT);
        return NULL;
    }
    struct sql *sql = versions_read(err, versions, pair, side);
    const char *text = sql ? redirected(err, versions, sql, pair, side, depth) : NULL;
    if (!text)
        return NULL;
    buf_separate(&versions->ctes, ",\n");
    buf_printf(&versions->ctes, "%s as (\n%s\n)", name, text);
    map_put(arena, &versions->defined, name, pair);
    return name;
}

const char *versions_statement(struct error *err, struct versions *versions, struct pair *pair,
                               enum side side, const struct sql *sql)
{
    const struct speller speller = {versions->arena, versions->review->db->dialect, false};
    versions->ctes = buf_new(versions->arena);
    versions->defined = (struct map){0};
    const char *text = redirected(err, versions, sql, pair, side, 0);
    if (!text || !versions->ctes.length)
        return text;
    struct point rows = point_of(&speller, text);
    rows.ctes.before = SPELL(&speller, WITH, versions->ctes.text);
    return point_sql(&speller, rows, "*", "");
}

static const struct relation *find_relation(void *context, const strings *path)
{
    struct versions *versions = context;
    struct review *review = versions->review;
    const struct dbt_node *node = manifest_by_path(review->manifest[HEAD], path);
    struct pair *pair = node && node->kind == DBT_MODEL ? pair_of(review, HEAD, node) : NULL;
    struct sql_resolver built = sql_catalog_resolver(versions->catalog);
    if (!pair || !needs_inlining(versions, pair, HEAD))
        return built.find(built.context, path);
    const struct shape *shape = shape_of(review, pair, HEAD);
    struct relation *relation = NEW(versions->arena, struct relation);
    for (size_t i = 0; !shape->is_open && i < shape->columns.count; i++)
        vec_push(versions->arena, &relation->columns,
                 (struct column){.name = shape->columns.items[i].name});
    return relation;
}

struct sql *versions_bind(struct versions *versions, struct arena *arena, const char *text)
{
    return db_read_sql(&(struct error){0}, arena, versions->review->db, text,
                       &(struct sql_resolver){.find = find_relation, .context = versions});
}

bool versions_column_is_volatile(struct versions *versions, struct pair *pair, enum side side,
                                 const char *column)
{
    struct arena *arena = versions->arena;
    struct error ignored;
    column_reads reads = {0};
    vec_push(arena, &reads, (struct column_read){.from = pair, .column = column});
    vec_each (read, &reads) {
        const struct sql *sql = versions_read(&ignored, versions, read.from, side);
        struct output *output = sql ? query_output(sql->root, read.column) : NULL;
        if (!output)
            continue;
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (expr, &lineage.exprs)
            if (expr_volatility(expr) ||
                (expr->is_string &&
                 text_is_of_this_run(arena, versions->review, read.from->node[side], expr->name)))
                return true;
        vec_each (field, &lineage.fields) {
            struct pair *parent = model_of(versions->review, field->source, side);
            /* A view is computed anew for each side that reads it. */
            if (parent && !reads_column(&reads, parent, field->name) &&
                (needs_inlining(versions, parent, side) || dbt_node_is(parent->node[side], "view")))
                vec_push(arena, &reads,
                         (struct column_read){.from = parent, .column = field->name});
        }
    }
    return false;
}
