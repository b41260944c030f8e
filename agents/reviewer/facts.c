/* Collecting the facts of a row set. */
#include "agents/reviewer/term.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

/* CTEs that each join the one before twice double the facts at every step. */
enum { FACT_LIMIT = 1024 };

uint64_t facts_digest(const facts *list)
{
    uint64_t sum = 0;
    vec_each (fact, list)
        sum += digest_mix(fact->value, fact->place);
    return sum;
}

static void fold(struct arena *arena, facts *list)
{
    struct term all = {0};
    vec_each (fact, list)
        term_absorb(arena, &all, &(struct term){.reads = fact->reads}, false);
    struct fact *fact = NEW(arena, struct fact);
    *fact = (struct fact){FACT_JOIN, facts_digest(list), .text = "its joins", .reads = all.reads};
    *list = (facts){0};
    vec_push(arena, list, fact);
}

static void add_once(struct arena *arena, facts *list, const struct fact *fact)
{
    if (vec_has(list, fact))
        return;
    vec_push(arena, list, fact);
    if (list->count > FACT_LIMIT)
        fold(arena, list);
}

void facts_add_all(struct arena *arena, facts *list, const facts *more, uint64_t place)
{
    vec_each (fact, more) {
        struct fact *moved = place ? NEW(arena, struct fact) : NULL;
        if (moved) {
            *moved = *fact;
            moved->place = digest_mix(fact->place, place);
        }
        add_once(arena, list, moved ? moved : fact);
    }
}

void rows_add_fact(struct arena *arena, struct row_set *rows, enum fact_kind kind,
                   const struct term *term, const char *text)
{
    struct fact *fact = NEW(arena, struct fact);
    *fact = (struct fact){kind, term->value, term->context, text, term->casts, term->reads};
    add_once(arena, &rows->facts, fact);
    facts_add_all(arena, &rows->facts, &term->lookups, 0);
}

static bool compares_tables(struct arena *arena, struct expr *condition)
{
    fields named = expr_fields(arena, condition);
    vec_each (field, &named)
        if (field->source != named.items[0]->source && field->source->owner == condition->query)
            return !expr_is(condition, "or") || condition->clause == CLAUSE_FROM;
    return false;
}

static void add_condition(struct shape_reader *reader, struct row_set *rows, struct expr *condition,
                          const char *text)
{
    struct term term = term_of_expr(reader, condition);
    bool picks_by_rank = condition->clause == CLAUSE_QUALIFY;
    if (condition->args.count == 2)
        vec_each (operand, &condition->args)
            picks_by_rank |= operand->kind == EXPR_COLUMN && term_of_expr(reader, operand).is_rank;
    enum fact_kind kind = picks_by_rank                                 ? FACT_DISTINCT
                          : compares_tables(reader->scratch, condition) ? FACT_JOIN
                                                                        : FACT_FILTER;
    rows_add_fact(reader->arena, rows, kind, &term, text);
}

static void add_bounds(struct shape_reader *reader, struct row_set *rows,
                       const struct expr *between, const char *text)
{
    for (size_t bound = 1; bound <= 2; bound++) {
        struct expr half = *between,
                    *operands[] = {between->args.items[0], between->args.items[bound]};
        half.name = bound == 1 ? ">=" : "<=";
        half.args = (exprs){operands, 2, 2};
        add_condition(reader, rows, &half, text);
    }
}

/* `where true` and `where 1 = 1` are there to start a list of ANDs. */
static bool always_holds(struct shape_reader *reader, struct expr *condition)
{
    const struct expr *constant =
        condition->kind == EXPR_CAST ? condition->args.items[0] : condition;
    if (constant->kind == EXPR_CONSTANT)
        return TEXT_IS_ANY(constant->name, "t", "true");
    return expr_is(condition, "=") && condition->args.items[0]->kind == EXPR_CONSTANT &&
           term_of_expr(reader, condition->args.items[0]).value ==
               term_of_expr(reader, condition->args.items[1]).value;
}

void rows_add_conditions(struct shape_reader *reader, struct row_set *rows, struct expr *condition)
{
    exprs conjuncts = expr_conjuncts(reader->scratch, condition);
    vec_each (conjunct, &conjuncts) {
        const char *text = span_excerpt(reader, conjunct->query->sql, conjunct->span);
        if (expr_is(conjunct, "between") && conjunct->args.count == 3)
            add_bounds(reader, rows, conjunct, text);
        else if (!always_holds(reader, conjunct))
            add_condition(reader, rows, conjunct, text);
    }
}
