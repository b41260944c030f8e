#include "agents/facts/subject.h"
#include "agents/trace/step.h"

struct plan {
    struct arena *arena;
    steps steps;
};

static struct step *add_step(struct plan *plan, enum step_kind kind, struct query *query,
                             struct span span, const struct step *input)
{
    struct step *step = NEW(plan->arena, struct step);
    *step = (struct step){.kind = kind,
                          .query = query,
                          .source = query->from,
                          .span = span,
                          .input = input,
                          .rows = -1};
    vec_push(plan->arena, &plan->steps, step);
    step->number = plan->steps.count;
    return step;
}

static struct step *plan_source(struct plan *plan, struct source *source)
{
    struct step *step;
    if (source->kind == SOURCE_JOIN) {
        const struct step *left = plan_source(plan, source->left);
        if (source->right->kind == SOURCE_JOIN)
            plan_source(plan, source->right);
        step = add_step(plan, STEP_JOIN, source->owner, source->name_span, left);
    } else {
        step = add_step(plan, STEP_FROM, source->owner, source->span, NULL);
    }
    step->source = source;
    return step;
}

static bool passes_rows_on(const struct query *query)
{
    const struct expr *item = query->items.count == 1 ? query->items.items[0] : NULL;
    return item && item->kind == EXPR_STAR && !(item->star && item->star->replaced.count) &&
           !query->orders.count;
}

static struct step *plan_select(struct plan *plan, struct query *query)
{
    const struct span *clauses = query->clauses;
    if (query->from && !span_known(clauses[CLAUSE_FROM])) /* VALUES, or a PIVOT statement */
        return add_step(plan, STEP_SELECT, query, query->body_span, NULL);

    struct step *last = query->from ? plan_source(plan, query->from) : NULL;
    if (query->where && last)
        last = add_step(plan, STEP_WHERE, query, clauses[CLAUSE_WHERE], last);
    if (query->aggregates) {
        enum clause clause = span_known(clauses[CLAUSE_GROUP]) ? CLAUSE_GROUP : CLAUSE_SELECT;
        last = add_step(plan, STEP_GROUP, query, clauses[clause], last);
    }
    if (query->having)
        last = add_step(plan, STEP_HAVING, query, clauses[CLAUSE_HAVING], last);
    if (query->qualify)
        last = add_step(plan, STEP_QUALIFY, query, clauses[CLAUSE_QUALIFY], last);
    if (query->distinct)
        return add_step(plan, STEP_DISTINCT, query, clauses[CLAUSE_SELECT], last);
    if (!last || (last->kind < STEP_GROUP && !passes_rows_on(query)))
        return add_step(plan, STEP_SELECT, query, clauses[CLAUSE_SELECT], last);
    return last;
}

static bool lies_in(const struct query *part, const struct query *whole)
{
    while (part && part != whole)
        part = part->parent;
    return part != NULL;
}

static bool is_recursive(const struct query *query)
{
    if (!query->cte || !query->cte->owner->has_recursive_ctes)
        return false;
    vec_each (inner, &query->sql->queries)
        vec_each (table, &inner->tables)
            if (table->cte == query->cte && lies_in(inner, query))
                return true;
    return false;
}

static bool can_run_alone(const struct query *query)
{
    for (const struct query *outer = query->parent; outer; outer = outer->parent)
        if (is_recursive(outer))
            return false;
    return query_is_measurable(query);
}

static void plan_query(struct plan *plan, struct query *query)
{
    struct step *last;
    if (is_recursive(query)) {
        add_step(plan, STEP_RECURSION, query, query->span, NULL)->ends_query = true;
        return;
    }
    if (query->branches.count)
        last = add_step(plan, STEP_COMBINE, query, query->body_span, NULL);
    else
        last = plan_select(plan, query);
    if (span_known(query->clauses[CLAUSE_LIMIT]))
        last = add_step(plan, STEP_LIMIT, query, query->clauses[CLAUSE_LIMIT], last);
    last->ends_query = true;
}

steps steps_plan(struct arena *arena, struct sql *sql)
{
    struct plan plan = {.arena = arena};
    vec_each (query, &sql->queries)
        if (can_run_alone(query))
            plan_query(&plan, query);
    return plan.steps;
}

const char *step_clause_name(const struct step *step)
{
    static const char *const names[] = {
        [STEP_FROM] = "from",          [STEP_JOIN] = "join",         [STEP_WHERE] = "where",
        [STEP_GROUP] = "group by",     [STEP_HAVING] = "having",     [STEP_QUALIFY] = "qualify",
        [STEP_SELECT] = "select",      [STEP_DISTINCT] = "distinct", [STEP_LIMIT] = "limit",
        [STEP_RECURSION] = "recursive"};
    return step->kind == STEP_COMBINE ? step->query->set_operator : names[step->kind];
}

const char *query_label(struct arena *arena, const struct query *query)
{
    const struct query *parent = query->parent;
    if (query->cte)
        return query->cte->name;
    if (!parent)
        return "the result";
    for (size_t i = 0; i < parent->branches.count; i++)
        if (parent->branches.items[i] == query)
            return arena_printf(arena, "branch %zu of %s", i + 1, query_label(arena, parent));
    vec_each (table, &parent->tables)
        if (table->query == query && table->has_alias)
            return arena_printf(arena, "subquery %s in %s", table->name,
                                query_label(arena, parent));
    return arena_printf(arena, "a subquery in %s", query_label(arena, parent));
}

int64_t step_rows_before(const struct step *step)
{
    return step->input && !step->input->filter == !step->filter ? step->input->rows : -1;
}
