/* The SQL for a step's rows, cut from the query's own text, and their count. */
#include "agents/trace/step.h"
#include "lib/base/buf.h"

#define NO_MARK "null"

/* How a filter's condition came out for a row. */
static const struct verdict {
    const char *test, *mark;
} kept = {"", NO_MARK},
  rejected[] = {{" is false", "'dropped'"}, {" is null", "'dropped: the condition is NULL'"}};

static const char *text_of(struct arena *arena, const struct query *query, struct span span)
{
    return span_known(span) ? sql_text(arena, query->sql, span) : "";
}

static const char *select_clause(struct arena *arena, const struct step *step)
{
    const struct query *query = step->query;
    const exprs *items = &query->items;
    if (!span_known(query->clauses[CLAUSE_SELECT]))
        return "select *";
    if (step->kind >= STEP_SELECT || !items->count)
        return text_of(arena, query, query->clauses[CLAUSE_SELECT]);
    struct span list = {items->items[0]->item_span.start, query->clauses[CLAUSE_SELECT].end};
    return arena_printf(arena, "select %s", text_of(arena, query, list));
}

static const char *without_limit(struct arena *arena, const struct query *query)
{
    struct span span = query->body_span;
    if (span_known(query->clauses[CLAUSE_LIMIT]))
        span.end = query->clauses[CLAUSE_LIMIT].start;
    return arena_printf(arena, "%s\n", text_of(arena, query, span));
}

/* The query without the clauses that come after this step. */
static const char *query_so_far(struct arena *arena, const struct step *step, const char *test)
{
    const struct query *query = step->query;
    if (step->kind == STEP_RECURSION)
        return arena_printf(arena, "select * from %s", sql_plain_name(arena, query->cte->name));
    if (step->ends_query && !*test)
        return text_of(arena, query, query->body_span);
    if (step->kind >= STEP_SELECT)
        return without_limit(arena, query);

    struct buf out = buf_new(arena);
    buf_add(&out, select_clause(arena, step));
    for (enum clause clause = CLAUSE_FROM; clause <= CLAUSE_QUALIFY; clause++) {
        enum step_kind needs = clause == CLAUSE_HAVING ? STEP_HAVING : STEP_QUALIFY;
        if (clause != CLAUSE_HAVING && clause != CLAUSE_QUALIFY)
            buf_printf(&out, " %s", text_of(arena, query, query->clauses[clause]));
        else if (step->kind >= needs && span_known(query->clauses[clause]))
            buf_printf(&out, " %s (%s)%s", clause == CLAUSE_HAVING ? "having" : "qualify",
                       text_of(arena, query, query->clause_bodies[clause]),
                       step->kind == needs ? test : "");
    }
    return out.text;
}

static const char *probe_rows(struct arena *arena, const struct step *step, const char *items,
                              const char *test, const char *tail)
{
    struct query *query = step->query;
    struct buf body = buf_new(arena);
    if (step->kind < STEP_GROUP)
        buf_printf(&body, "select %s from %s", items, text_of(arena, query, step->source->span));
    else
        buf_printf(&body, "select %s from (%s) as _step", items, query_so_far(arena, step, test));
    if (step->kind == STEP_WHERE) {
        const char *condition = expr_sql(arena, query->where);
        buf_printf(&body, " where (%s)%s",
                   condition ? condition
                             : text_of(arena, query, query->clause_bodies[CLAUSE_WHERE]),
                   test);
    }
    if (step->filter)
        buf_printf(&body, " %s (%s)", step->kind == STEP_WHERE ? "and" : "where", step->filter);
    buf_add(&body, tail);
    return cut_at(arena, query, NULL, body.text);
}

const char *step_probe(struct arena *arena, const struct step *step, const char *items,
                       const char *tail)
{
    return probe_rows(arena, step, items, kept.test, tail);
}

static int count_rows(int64_t *count, struct error *err, const struct tracer *tracer,
                      const char *sql)
{
    const struct rows *rows = db_query(err, tracer->arena, tracer->db, sql, 1);
    if (rows)
        *count = rows_int(rows, 0, 0);
    return rows ? 0 : -1;
}

/* `from a, b` leaves its condition to WHERE, and may have more pairs than could be counted. */
static bool is_product(const struct step *step)
{
    const struct source *join = step->source;
    if (step->kind != STEP_JOIN || join->condition || join->using_columns.count || join->pairs_rows)
        return false;
    const struct source *right = join->right;
    return right->kind != SOURCE_OTHER && !(right->query && right->query->is_correlated);
}

static int count_step(struct error *err, const struct tracer *tracer, struct step *step)
{
    struct arena *arena = tracer->arena;
    int64_t before = step_rows_before(step), right = 0, pairs;
    if (!is_product(step) || before < 0)
        return count_rows(&step->rows, err, tracer, step_probe(arena, step, "count(*)", ""));
    if (count_rows(&right, err, tracer, cut_source(arena, step->source->right, "count(*)", "")) < 0)
        return -1;
    if (__builtin_mul_overflow(before, right, &pairs))
        return error_set(err, "there are too many pairs of rows to count");
    step->rows = pairs;
    return 0;
}

static bool is_filter(const struct step *step)
{
    return step->kind == STEP_WHERE || step->kind == STEP_HAVING || step->kind == STEP_QUALIFY;
}

static void add_part(struct arena *arena, struct step *step, const strings *shown,
                     const struct verdict *verdict)
{
    const char *list = shown->count ? strings_join(arena, shown, ", ") : "*";
    const char *items = arena_printf(arena, "%s, %s as _mark", list, verdict->mark);
    vec_push(arena, &step->parts, probe_rows(arena, step, items, verdict->test, ""));
}

/* Looking for a NULL condition among every pair of two large tables would never end. */
#define MOST_ROWS_SEARCHED 100000000

int step_measure(struct error *err, const struct tracer *tracer, struct step *step, bool in_detail)
{
    struct arena *arena = tracer->arena;
    strings shown = {0};
    if (in_detail && step->kind < STEP_GROUP)
        shown = step_choose_columns(tracer, step);
    if (in_detail && step->kind == STEP_JOIN && !is_product(step)) {
        if (step_examine_join(err, tracer, step, &shown) == 0)
            return 0;
        step->note = arena_printf(arena, "its rows cannot be marked: %s", err->message);
    }
    if (count_step(err, tracer, step) < 0)
        return -1;

    int64_t before = step_rows_before(step);
    if (before > step->rows &&
        (is_filter(step) || step->kind == STEP_DISTINCT || step->kind == STEP_LIMIT))
        step->dropped = before - step->rows;
    if (!in_detail)
        return 0;
    if (step->rows)
        add_part(arena, step, &shown, &kept);
    size_t searches = before > MOST_ROWS_SEARCHED ? 1 : COUNT_OF(rejected);
    for (size_t i = 0; is_filter(step) && (step->dropped || before < 0) && i < searches; i++)
        add_part(arena, step, &shown, &rejected[i]);
    return 0;
}
