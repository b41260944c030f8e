#include "agents/trace/follow.h"

#include "lib/base/text.h"
#include "lib/sql/lineage.h"

struct followed_column {
    const struct expr *expr;
    const char *table, *name; /* `table` is NULL unless it is qualified */
    fields origins;           /* of every column so named */
};

struct follow {
    struct sql *condition;
    VEC(struct followed_column) columns;
};

static bool has_name(const struct followed_column *column, const struct field *field)
{
    return text_equal_nocase(field->name, column->name) &&
           (!column->table || text_equal_nocase(field->source->name, column->table));
}

static bool has_origin(const struct followed_column *column, struct field *field)
{
    return vec_has(&column->origins, field_origin(field));
}

static void find_origins(struct arena *arena, struct followed_column *column, const struct sql *sql)
{
    vec_each (query, &sql->queries) {
        vec_each (table, &query->tables)
            vec_each (field, &table->fields)
                if (has_name(column, field))
                    vec_push(arena, &column->origins, field_origin(field));
        vec_each (output, &query->outputs)
            if (!column->table && output->field && text_equal_nocase(output->name, column->name))
                vec_push(arena, &column->origins, field_origin(output->field));
    }
}

static bool is_one_condition(const struct sql *sql)
{
    const struct query *query = sql->root;
    for (enum clause clause = CLAUSE_GROUP; clause < CLAUSE_COUNT; clause++)
        if (span_known(query->clauses[clause]))
            return false;
    vec_each (expr, &query->exprs)
        if (expr->kind == EXPR_STAR || (expr->kind == EXPR_COLUMN && !span_known(expr->span)))
            return false;
    return sql->queries.count == 1 && query->where;
}

struct follow *follow_read(struct error *err, struct arena *arena, struct db *db, struct sql *sql,
                           const char *condition)
{
    struct follow *follow = NEW(arena, struct follow);
    struct point rows = point_table("_rows");
    rows.where = condition;
    const char *text = point_sql(&(struct speller){arena, db->dialect, false}, rows, "1", "");
    follow->condition = db_read_sql(err, arena, db, text, NULL);
    if (!follow->condition || !is_one_condition(follow->condition)) {
        if (follow->condition)
            error_set(err, "it must be one condition on columns, with no subquery");
        error_context(err, "cannot use --where");
        error_hint(err, "Write it like --where 'user_id = 4'.");
        return NULL;
    }
    vec_each (expr, &follow->condition->root->exprs) {
        if (expr->kind != EXPR_COLUMN)
            continue;
        const strings *path = &expr->path;
        struct followed_column column = {.expr = expr, .name = path->items[path->count - 1]};
        column.table = path->count > 1 ? path->items[path->count - 2] : NULL;
        find_origins(arena, &column, sql);
        vec_push(arena, &follow->columns, column);
    }
    return follow;
}

bool follow_reads(const struct follow *follow, struct field *field)
{
    vec_each (column, &follow->columns)
        if (has_name(&column, field) || has_origin(&column, field))
            return true;
    return false;
}

static fields matching_fields(struct arena *arena, const struct followed_column *column,
                              const struct step *step, bool by_name)
{
    fields found = {0};
    vec_each (table, &step->query->tables)
        vec_each (field, &table->fields)
            if (source_is_visible(table, step->source) &&
                (by_name ? has_name(column, field) : has_origin(column, field)))
                vec_push(arena, &found, field);
    return found;
}

static const char *among_fields(struct arena *arena, const struct followed_column *column,
                                const struct step *step)
{
    fields found = matching_fields(arena, column, step, true);
    if (!found.count)
        found = matching_fields(arena, column, step, false);
    /* Where an outer join pads the first, the entity's key is on the other side. */
    strings choices = {0};
    vec_each (field, &found) {
        const struct source *padding = source_padded_by(field->source);
        vec_push(arena, &choices, field_sql(arena, field));
        if (!padding || !source_within(padding, step->source))
            break;
    }
    if (choices.count > 1)
        return arena_printf(arena, "coalesce(%s)", strings_join(arena, &choices, ", "));
    return choices.count ? choices.items[0] : NULL;
}

static bool carries(const struct followed_column *column, const struct output *output)
{
    if (output->branches.count)
        return carries(column, output->branches.items[0]);
    return output->field && has_origin(column, output->field);
}

static const char *among_outputs(struct arena *arena, const struct followed_column *column,
                                 const struct query *query)
{
    vec_each (output, &query->outputs)
        if (column->table ? output->field && has_name(column, output->field)
                          : text_equal_nocase(output->name, column->name))
            return output->name ? sql_plain_name(arena, query->sql->syntax, output->name) : NULL;
    vec_each (output, &query->outputs)
        if (output->name && carries(column, output))
            return sql_plain_name(arena, query->sql->syntax, output->name);
    return NULL;
}

/* The condition on this step's rows, or NULL if the step lacks one of its columns. With a NULL
 * step, every column becomes NULL. */
static const char *follow_filter(struct arena *arena, const struct follow *follow,
                                 const struct step *step)
{
    patches changes = {0};
    vec_each (column, &follow->columns) {
        const char *text = "null";
        if (step)
            text = step->kind < STEP_GROUP ? among_fields(arena, &column, step)
                                           : among_outputs(arena, &column, step->query);
        if (!text)
            return NULL;
        patch_replace(arena, &changes, column.expr->span, text);
    }
    const struct sql *condition = follow->condition;
    return patches_apply(arena, condition->text, condition->root->clause_bodies[CLAUSE_WHERE],
                         &changes);
}

/* The condition alone is enough for the guard, which would refuse a model that reads files. Where
 * NULLs leave a function's type unclear, it is judged on the step's real rows. */
static int pass_guard(struct error *err, const struct tracer *tracer, const struct step *step)
{
    struct arena *arena = tracer->arena;
    const struct speller *speller = &(struct speller){arena, tracer->db->dialect, false};
    const char *alone = SPELL(speller, NO_ROWS_WHERE, follow_filter(arena, tracer->follow, NULL));
    const char *in_place =
        point_sql(speller, step_rows(speller, step), "1", SPELL(speller, LIMIT, "", "0"));
    if (db_query_untrusted(err, arena, tracer->db, alone, 1) ||
        (in_place && db_query_untrusted(err, arena, tracer->db, in_place, 1)))
        return 0;
    return error_context(err, "cannot use --where");
}

int follow_steps(struct error *err, const struct tracer *tracer, const steps *plan)
{
    const struct step *first = NULL;
    vec_each (step, plan) {
        step->filter = follow_filter(tracer->arena, tracer->follow, step);
        first = !first && step->filter ? step : first;
    }
    if (first)
        return pass_guard(err, tracer, first);

    strings names = {0};
    vec_each (column, &tracer->follow->columns)
        strings_add_once(tracer->arena, &names,
                         strings_join(tracer->arena, &column.expr->path, "."));
    error_set(err, "cannot use --where: no step of the query has %s",
              strings_join(tracer->arena, &names, " together with "));
    return error_hint(err, "Run trace without --where to see each step's columns.");
}
