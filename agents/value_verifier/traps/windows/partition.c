/* A window whose partition lacks the entity's key reads one entity's rows for another's. */
#include <string.h>

#include "agents/facts/naming.h"
#include "agents/facts/windows.h"
#include "agents/value_verifier/traps/windows/parts.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

static const struct kind crosses = {"partition-lacks-key", STATUS_WARN,
                                    "{} runs across rows with different values of {}",
                                    .hint = "Add that column to the window's PARTITION BY."};

enum { MOST_ENTITIES = 3 };

static bool lists_field(const exprs *list, const struct field *field)
{
    vec_each (expr, list)
        if ((expr->output ? expr->output->field : expr->field) == field)
            return true;
    return false;
}

/* A column that the query shifts is compared across rows on purpose. */
static void add_entity(struct subject *subject, fields *found, const struct expr *window,
                       struct field *field)
{
    field = field_within(field, window->query);
    if (!field || found->count == MOST_ENTITIES || lists_field(&window->partitions, field))
        return;
    enum type_family family = expr_family(&(struct expr){.field = field});
    if (type_family_is_moment(family) || family == TYPE_BOOLEAN ||
        lists_field(&window->orders, field) ||
        (field_origin(field)->output && field_origin(field)->output->reads_many_rows))
        return;
    vec_each (other, &window->query->exprs)
        if (window_is_shift(other) && lists_field(&other->args, field))
            return;
    vec_each (known, found)
        if (known == field)
            return;
    vec_push(subject->arena, found, field);
}

/* Another window runs along the same order for each entity, and reads this one's result or stands
 * beside it. */
static void add_from_windows(struct subject *subject, fields *found, struct expr *window)
{
    struct field *order = window->orders.items[0]->field;
    vec_each (other, subject_exprs(subject)) {
        if (other->kind != EXPR_WINDOW || !other->orders.count || !order ||
            other->partitions.count <= window->partitions.count ||
            field_within(other->orders.items[0]->field, window->query) != order)
            continue;
        struct lineage lineage = lineage_of_expr(subject->arena, other);
        bool is_beside =
            other->query == window->query && !window->partitions.count &&
            !(window_is_shift(other) &&
              exprs_alike(subject->arena, other->args.items[0], window->args.items[0]));
        if (is_beside || exprs_has(&lineage.exprs, window))
            vec_each (key, &other->partitions)
                add_entity(subject, found, window, key->field);
    }
}

/* The rows are one for each entity and period, and the window names only the period. */
static void add_from_grain(struct subject *subject, fields *found, const struct expr *window)
{
    struct query *query = window->query;
    if (query->aggregates) {
        if (exprs_have_alike(subject->arena, &query->keys, window->orders.items[0]))
            vec_each (key, &query->keys)
                add_entity(subject, found, window, key->field);
        return;
    }
    key_list keys = keys_of_source(&subject->keys, query->from);
    vec_each (key, &keys) {
        bool has_order = false;
        vec_each (field, &key.fields)
            has_order |= lists_field(&(exprs){window->orders.items, 1, 1}, field);
        vec_each (field, &key.fields)
            if (has_order && key.certainty >= CERTAINTY_DECLARED)
                add_entity(subject, found, window, field);
    }
}

bool window_has_finer_twin(struct subject *subject, const struct expr *window)
{
    vec_each (other, &window->query->exprs)
        if (other->kind == EXPR_WINDOW && text_equal(other->name, window->name) &&
            other->partitions.count > window->partitions.count &&
            other->args.count == window->args.count &&
            (!window->args.count ||
             exprs_alike(subject->arena, other->args.items[0], window->args.items[0])))
            return true;
    return false;
}

/* A dedupe by part of the model's declared key drops whole keys. */
static void add_from_declared_key(struct subject *subject, fields *found, struct expr *window)
{
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    if (!grain || !window->partitions.count || grain->columns.count <= window->partitions.count)
        return;
    bool keeps_first = false;
    vec_each (expr, subject_exprs(subject))
        keeps_first |= expr_is(expr, "=") && expr_definition(expr->args.items[0]) == window &&
                       (expr->clause == CLAUSE_WHERE || expr->clause == CLAUSE_QUALIFY) &&
                       text_equal(expr->args.items[1]->name, "1");
    fields key = {0};
    size_t partitioned = 0;
    vec_each (name, &grain->columns) {
        struct output *output = query_output(subject->sql->root, name);
        struct field *field = output ? field_within(output->field, window->query) : NULL;
        partitioned += field && lists_field(&window->partitions, field);
        vec_push(subject->arena, &key, field);
    }
    if (keeps_first && partitioned == window->partitions.count)
        vec_each (field, &key)
            add_entity(subject, found, window, field);
}

/* `customer_order_number` counts within each customer. */
static void add_from_name(struct subject *subject, fields *found, struct expr *window)
{
    const char *name = expr_item_name(window);
    if (!name || window->partitions.count || window->query->aggregates)
        return;
    vec_each (table, &window->query->tables)
        vec_each (field, &table->fields) {
            const char *thing =
                field->name
                    ? name_identified(subject->arena, subject->workspace->words, field->name)
                    : NULL;
            if (thing && name_has(subject->arena, name, thing) &&
                !name_ends_in(subject->arena, subject->node->name, thing) &&
                !name_is_id(subject->workspace->words, name))
                add_entity(subject, found, window, field);
        }
}

/* A running total stands beside the id that each row starts with. */
static void add_from_first_column(struct subject *subject, fields *found, struct expr *window)
{
    struct field *first = window->query->outputs.items[0]->field;
    if (first && !window->partitions.count && !window->query->aggregates &&
        name_is_id(subject->workspace->words, first->name))
        add_entity(subject, found, window, first);
}

static fields entities_of(struct subject *subject, struct expr *window)
{
    fields found = {0};
    add_from_name(subject, &found, window);
    if (expr_is_rank(window))
        add_from_declared_key(subject, &found, window);
    if (!window->args.count || window_has_finer_twin(subject, window) ||
        !(window_is_shift(window) || TEXT_IS_ANY(window->name, "sum", "avg")) ||
        strstr(window->detail, "UNBOUNDED_FOLLOWING"))
        return found;
    if (window_is_shift(window))
        add_from_windows(subject, &found, window);
    add_from_grain(subject, &found, window);
    add_from_first_column(subject, &found, window);
    if (window_is_shift(window) && !window->partitions.count && !window->query->aggregates)
        vec_each (output, &window->query->outputs)
            if (output->field && name_is_id(subject->workspace->words, output->field->name))
                add_entity(subject, &found, window, output->field);
    return found;
}

bool window_crosses_entities(struct subject *subject, struct expr *window)
{
    const struct speller *speller = subject->speller;
    fields entities = entities_of(subject, window);
    struct suspect suspect = {.expr = window};
    struct reading first = {0};
    vec_each (entity, &entities) {
        const char *own = field_sql(subject->arena, entity);
        const char *items = ITEMS(
            speller, {"_own", own},
            {"_before", window_respelled(speller, window, SPELL(speller, PREVIOUS, own), NULL)});
        struct reading steps =
            PROBE(subject->prober, point_evaluating(speller, window, items),
                  {"rows that follow another's",
                   SPELL(speller, ROWS_WHERE, SPELL(speller, UNEQUAL, "_own", "_before"))},
                  {"rows", SPELL(speller, VALUES, "_own")},
                  {NULL, SPELL(speller, DISTINCT_VALUES, "_own")});
        /* Entities take turns. What comes once, or in one run each, as a year does, is none. */
        int64_t turns = reading_int(steps, 0);
        if (!turns ||
            ((!expr_is_rank(window) || !window->partitions.count) && turns < reading_int(steps, 2)))
            continue;
        first = first.rows ? first : steps;
        vec_push(subject->arena, &suspect.names, edit_field_name(subject->arena, entity));
    }
    if (first.rows)
        finding_at_suspect(subject, &crosses, first, suspect, suspect.names.items[0]);
    return first.rows != NULL;
}
