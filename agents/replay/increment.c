#include "agents/replay/increment.h"

#include <string.h>

#include "agents/facts/columns.h"
#include "agents/facts/operands.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "lib/base/text.h"
#include "lib/dbt/strategy.h"

bool source_is_this(const struct increment *increment, const struct source *source)
{
    return source->relation && source->relation == increment->model->relation;
}

/* What one side of a comparison is made from. */
struct side {
    fields moments, others;
    const char *mark;
    bool reads_clock, has_subquery;
};

static struct side read_side(const struct increment *increment, struct expr *expr)
{
    struct arena *arena = increment->model->arena;
    struct lineage lineage = lineage_of_expr(arena, expr);
    struct side side = {0};
    const struct field *mark = NULL;
    vec_each (field, &lineage.fields) {
        if (!field->source->relation)
            continue;
        if (!source_is_this(increment, field->source))
            vec_push(arena, type_is_moment(field->type) ? &side.moments : &side.others, field);
        else if (!mark || (type_is_moment(field->type) && !type_is_moment(mark->type)))
            mark = field;
    }
    side.mark = mark ? field_column_name(mark) : NULL;
    vec_each (part, &lineage.exprs) {
        side.reads_clock |= (expr_volatility(part) & VOLATILE_CLOCK) != 0;
        side.has_subquery |= part->subquery != NULL;
    }
    return side;
}

static bool whole_query_has(const struct increment *increment, const struct expr *comparison)
{
    struct arena *arena = increment->model->arena;
    const struct sql *whole = increment->model->sql;
    const char *text = tokens_canonical(arena, comparison->query->sql->tokens, comparison->span);
    vec_each (query, &whole->queries)
        vec_each (expr, &query->exprs)
            if (expr_is(expr, comparison->name) &&
                text_equal(text, tokens_canonical(arena, whole->tokens, expr->span)))
                return true;
    return false;
}

enum limit { LOWER_LIMIT, UPPER_LIMIT, ONE_VALUE_ONLY };

static void read_limit(struct increment *increment, gates *dated, struct gate gate,
                       enum limit limit)
{
    struct arena *arena = increment->model->arena;
    struct side operand = read_side(increment, gate.operand),
                bound = read_side(increment, gate.bound);
    gate.times = operand.moments.count ? operand.moments : operand.others;
    gate.mark = bound.mark;
    if (operand.mark || !gate.times.count || (operand.has_subquery && !bound.has_subquery))
        return;
    if (bound.mark) {
        if (limit == LOWER_LIMIT)
            vec_push(arena, &increment->gates, gate);
        increment->is_dated |= limit == UPPER_LIMIT && bound.has_subquery;
        increment->has_end |= limit == UPPER_LIMIT && bound.has_subquery;
        return;
    }
    bool reads_rows = bound.moments.count || bound.others.count;
    if ((reads_rows && !bound.has_subquery) || (limit == ONE_VALUE_ONLY && !operand.moments.count))
        return;
    if (whole_query_has(increment, gate.comparison)) {
        /* "Only days that are over" would have meant other days at an earlier load. */
        increment->is_dated |= bound.reads_clock || operand.reads_clock ||
                               (limit == UPPER_LIMIT && operand.moments.count && !reads_rows &&
                                gate.comparison->clause == CLAUSE_WHERE);
        return;
    }
    increment->is_dated = true;
    increment->has_end |= limit != LOWER_LIMIT;
    if (limit == LOWER_LIMIT)
        vec_push(arena, dated, gate);
}

static void read_comparison(struct increment *increment, gates *dated, struct expr *expr)
{
    struct expr **args = expr->args.items;
    bool is_negated = expr_is(expr->parent, "not");
    if (expr_is(expr, "between") && expr->args.count == 3) {
        read_limit(increment, dated, (struct gate){expr, args[0], .bound = args[1]}, LOWER_LIMIT);
        read_limit(increment, dated, (struct gate){expr, args[0], .bound = args[2]}, UPPER_LIMIT);
    }
    if (expr->args.count != 2 || !TEXT_IS_ANY(expr->name, ">", ">=", "<", "<=", "="))
        return;
    for (size_t i = 0; i < 2; i++) {
        bool is_above = (expr->name[0] == (i ? '<' : '>')) != is_negated;
        read_limit(increment, dated, (struct gate){expr, args[i], .bound = args[1 - i]},
                   expr->name[0] == '=' ? ONE_VALUE_ONLY
                   : is_above           ? LOWER_LIMIT
                                        : UPPER_LIMIT);
    }
}

static void find_gates(struct increment *increment)
{
    gates dated = {0};
    vec_each (query, &increment->step->sql->queries)
        vec_each (expr, &query->exprs)
            if (query->is_live && expr->kind == EXPR_OPERATOR && expr->clause != CLAUSE_SELECT &&
                span_known(expr->span))
                read_comparison(increment, &dated, expr);
    vec_each (gate, &dated)
        vec_push(increment->model->arena, &increment->gates, gate);
}

/* A column that is named in the config, with or without quotes; or -1. */
static int find_configured(const struct increment *increment, const char *name)
{
    strings bare = text_split(increment->model->arena, name, "\" ");
    int index = columns_find(&increment->columns, name);
    return index >= 0 ? index
                      : columns_find(&increment->columns,
                                     strings_join(increment->model->arena, &bare, " "));
}

static strings configured_names(const struct increment *increment, const char *setting)
{
    struct arena *arena = increment->model->arena;
    strings given = json_strings(arena, json_get(increment->config, setting)), names = {0};
    vec_each (name, &given) {
        int index = find_configured(increment, name);
        if (index < 0)
            return (strings){0};
        vec_push(arena, &names, increment->columns.items[index].name);
    }
    return names;
}

strings increment_key_names(const struct increment *increment)
{
    return increment->strategy.key.count ? configured_names(increment, "unique_key") : (strings){0};
}

static bool hooks_may_write(const struct increment *increment, const char *setting)
{
    json_each (hook, json_get(increment->config, setting)) {
        strings words =
            text_split(increment->model->arena, json_text_or(hook, "sql", ""), " \t\r\n");
        if (words.count && !TEXT_IS_ANY(words.items[0], "grant", "revoke", "analyze", "vacuum",
                                        "create", "comment", "alter", "set", "checkpoint"))
            return true;
    }
    return false;
}

static const char *find_obstacle(const struct increment *increment, const char *strategy)
{
    static const char *const custom[] = {"merge_clauses", "merge_update_condition",
                                         "merge_insert_condition", "merge_on_using_columns",
                                         "merge_update_set_expressions"};
    struct arena *arena = increment->model->arena;
    if (!TEXT_IS_ANY(strategy, "default", "append", "delete+insert", "merge", "microbatch"))
        return arena_printf(arena, "its strategy, %s, is the project's own", strategy);
    for (size_t i = 0; i < COUNT_OF(custom); i++)
        if (json_get(increment->config, custom[i]))
            return arena_printf(arena, "it has %s", custom[i]);
    if (hooks_may_write(increment, "pre-hook") || hooks_may_write(increment, "post-hook"))
        return "a hook may change its rows";
    if (text_equal(strategy, "microbatch") &&
        text_mentions(increment->model->node->raw_code, "render"))
        return "it exempts an input from its batches";
    return NULL;
}

static void read_merge_columns(struct increment *increment)
{
    strings updated = configured_names(increment, "merge_update_columns");
    strings excluded = configured_names(increment, "merge_exclude_columns");
    vec_each (column, &increment->columns)
        if (updated.count ? !strings_has(&updated, column.name)
                          : strings_has(&excluded, column.name))
            vec_push(increment->model->arena, &increment->strategy.kept,
                     spell_quoted(increment->model->speller, column.name));
}

static void read_strategy(struct increment *increment)
{
    struct subject *model = increment->model;
    struct arena *arena = model->arena;
    const cJSON *config = increment->config, *predicates = json_get(config, "predicates");
    const char *name = dbt_node_strategy(arena, model->node);
    name = name ? name : "default";
    struct strategy *strategy = &increment->strategy;
    increment->obstacle = find_obstacle(increment, name);
    strategy->is_microbatch = text_equal(name, "microbatch");
    if (!text_equal(name, "append"))
        strategy->key = json_strings(arena, json_get(config, "unique_key"));
    strategy->key_is_expression = strategy->key.count && !increment_key_names(increment).count;
    strategy->merges = !strategy->key_is_expression && TEXT_IS_ANY(name, "merge", "microbatch");
    if (strategy->is_microbatch && !strategy->key.count)
        strategy->batch_time = json_text(config, "event_time");
    if (strategy->key.count)
        strategy->predicates = json_strings(
            arena, predicates ? predicates : json_get(config, "incremental_predicates"));
    const char *all = strings_join(arena, &strategy->predicates, " ");
    strategy->table = model->node->relation_name;
    strategy->alias = text_mentions(all, "dbt_incremental_target") ? "dbt_incremental_target"
                      : text_mentions(all, "dbt_internal_dest") || !*all
                          ? "dbt_internal_dest"
                          : spell_quoted(increment->model->speller, model->node->alias);
    increment->is_dated |= strategy->predicates.count > 0;
    if (strategy->merges)
        read_merge_columns(increment);
}

/* Whether it tells of the run and not of the row: a time of loading, a run's id, a serial number.
 */
static bool is_stamp(const struct increment *increment, struct output *output)
{
    struct subject *model = increment->model;
    if (output_volatility(model->workspace, output))
        return true;
    struct expr *made = output_written(output);
    if (expr_is(made, "scalar") && !made->subquery->is_correlated &&
        made->subquery->outputs.count && expr_is(made->subquery->outputs.items[0]->expr, "max") &&
        type_family_is_moment(operand_family(made->subquery->outputs.items[0]->expr)))
        return true;
    struct lineage lineage = lineage_of_output(model->arena, output);
    bool reads_rows = false, reads_this = false, numbers_rows = false;
    vec_each (field, &lineage.fields) {
        reads_rows |= field->source->kind != SOURCE_QUERY;
        reads_this |= source_is_this(increment, field->source);
    }
    vec_each (expr, &lineage.exprs) {
        reads_rows |= expr->kind == EXPR_WINDOW || expr_is_aggregate(expr);
        numbers_rows |= expr_is_rank(expr) && !expr->partitions.count;
    }
    return (!reads_rows && !output->branches.count) || (reads_this && numbers_rows);
}

static void choose_compared(struct increment *increment)
{
    struct subject *model = increment->model;
    strings excluded = configured_names(increment, "merge_exclude_columns");
    strings key = increment_key_names(increment);
    const char *mark = increment->gates.count ? increment->gates.items[0].mark : NULL;
    vec_each (column, &increment->columns) {
        struct output *whole = query_output(model->sql->root, column.name),
                      *step = query_output(increment->step->sql->root, column.name);
        bool is_key = strings_has(&key, column.name);
        bool varies = is_stamp(increment, whole) || is_stamp(increment, step);
        if (!varies && !strings_has(&excluded, column.name))
            vec_push(model->arena, &increment->compared, column);
        /* A watermark that is the time of the run says nothing of an earlier load. */
        if (varies && text_equal_nocase(column.name, mark))
            increment->is_dated = true;
        /* A day in each row makes a daily picture, and a row's own time in the key its history. */
        bool is_picture = varies && type_is_moment(column.type) &&
                          (is_key || (!key.count && type_family_of(column.type) == TYPE_DATE));
        bool is_version = is_key && key.count > 1 && text_equal_nocase(column.name, mark) &&
                          whole->field && !field_origin(whole->field)->output &&
                          !model->sql->root->aggregates;
        increment->keeps_versions |= is_picture || is_version;
        increment->takes_pictures |= is_picture;
        if (is_picture)
            increment->obstacle = "each run adds its own picture of the rows";
    }
    increment->keeps_versions |= cJSON_IsFalse(json_get(increment->config, "full_refresh"));
}

static bool has_watermark(const struct increment *increment)
{
    vec_each (gate, &increment->gates) {
        struct lineage lineage = lineage_of_expr(increment->model->arena, gate.bound);
        vec_each (expr, &lineage.exprs)
            if (!gate.mark || expr->subquery || expr_is_aggregate(expr))
                return true;
    }
    return false;
}

static void read_carried_rows(struct increment *increment)
{
    struct query *root = increment->step->sql->root;
    sources driving = query_driving_sources(increment->model->arena, root, false);
    vec_each (table, &driving)
        if (source_is_this(increment, table)) {
            increment->keeps_versions = true;
            increment->records_changes = !has_watermark(increment);
        }
    if (increment->records_changes)
        increment->gates.count = 0;
}

static struct subject *open_step(struct increment *increment)
{
    struct subject *model = increment->model;
    struct error err;
    if (text_equal(model->node->compiled_code, model->code))
        return model;
    struct subject *step = subject_open(&err, model->arena, model->workspace, model->node);
    step->code = model->node->compiled_code;
    step->source = model->source;
    step->prober = model->prober;
    return subject_sql(&err, step) ? step : NULL;
}

const struct increment *increment_of(struct subject *subject)
{
    if (subject->increment)
        return subject->increment;
    struct increment *increment = subject->increment = NEW(subject->arena, struct increment);
    increment->model = subject;
    increment->config = dbt_node_config(subject->arena, subject->node);
    struct subject *step = open_step(increment);
    increment->step = step ? step : subject;
    vec_each (column, table_of_model(subject).columns)
        if (query_output(subject->sql->root, column.name) &&
            query_output(increment->step->sql->root, column.name))
            vec_push(subject->arena, &increment->columns, column);
    read_strategy(increment);
    find_gates(increment);
    choose_compared(increment);
    read_carried_rows(increment);
    if (!step)
        increment->obstacle = "its incremental query cannot be read";
    else if (step == subject && !increment->strategy.is_microbatch &&
             text_mentions(subject->node->raw_code, "is_incremental"))
        increment->obstacle = "its incremental query has not been compiled";
    else if (increment->has_end && !increment->strategy.key.count &&
             !(increment->gates.count && increment->gates.items[0].mark))
        increment->obstacle = "each run appends the period that it is given";
    return increment;
}
