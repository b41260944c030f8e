/* The step at which a FAIL goes wrong, as part of its evidence. */
#include <string.h>

#include "agents/facts/joins.h"
#include "agents/facts/table.h"
#include "agents/findings/finding.h"
#include "agents/trace/trace.h"
#include "lib/sql/lineage.h"

#define MOST_EXPLAINED 3
#define STEPS_AROUND 4 /* shown on each side of the culprit */
/* Each step runs the query up to there again, which a verdict on a large table should not wait
 * for. The trace command has no such limit. */
#define MOST_TABLE_ROWS 1000000

static bool is_cheap(struct subject *subject)
{
    vec_each (query, &subject->sql->queries)
        vec_each (table, &query->tables) {
            int64_t rows = table->relation && query->is_live
                               ? table_rows(subject, table_of_relation(subject, table->relation))
                               : 0;
            if (rows < 0 || rows > MOST_TABLE_ROWS)
                return false;
        }
    return true;
}

static bool holds_location(const struct tracer *tracer, struct span compiled, const cJSON *location)
{
    struct span written = step_written_at(tracer, compiled);
    const char *line = tracer->source;
    for (int64_t number = 1; line && number < json_int(location, "line", 1); number++)
        line = (line = strchr(line, '\n')) ? line + 1 : NULL;
    if (!line || !span_known(written) || source_map_tag(tracer->map, compiled.start))
        return false; /* all the clauses that a macro prints stand in one place */
    size_t at = (size_t)(line - tracer->source) + (size_t)json_int(location, "column", 1) - 1;
    return written.start <= at && at < written.end;
}

/* The innermost join, filter or grouping that holds the finding. Inner queries come first. */
static struct step *step_at_location(const struct tracer *tracer, const steps *plan,
                                     const cJSON *finding)
{
    const cJSON *location = json_get(finding, "location");
    vec_each (step, plan) {
        bool is_measured_aggregate = step->kind == STEP_GROUP && json_get(finding, "numbers");
        struct span span = is_measured_aggregate ? step->query->clauses[CLAUSE_SELECT] : step->span;
        if (step->kind == STEP_FROM || step->kind > STEP_DISTINCT ||
            !holds_location(tracer, span, location))
            continue;
        bool changes_rows = step->kind != STEP_GROUP && step->kind < STEP_SELECT;
        return changes_rows || is_measured_aggregate ? step : NULL;
    }
    return NULL;
}

/* Adds the queries in which each copy of a row is still a copy in what `query` reads. */
static void add_feeders(struct arena *arena, struct map *found, const struct query *query)
{
    if (!map_add_once(arena, found, map_key_of(arena, query)))
        return;
    vec_each (table, &query->tables)
        if (table->query && query_keeps_rows(table->query) && !table->query->qualify)
            add_feeders(arena, found, table->query);
}

/* With two joins that multiply rows, either could be meant to. */
static struct step *only_multiplying_join(struct subject *subject, const struct tracer *tracer,
                                          const steps *plan, const struct query *query)
{
    enum { MOST_SUSPECTS = 8 };
    struct arena *arena = subject->arena;
    struct error ignored;
    struct map feeders = {0};
    struct step *found = NULL;
    int suspects = 0;
    add_feeders(arena, &feeders, query);
    vec_each (step, plan) {
        if (step->kind != STEP_JOIN || !map_get(&feeders, map_key_of(arena, step->query)))
            continue;
        /* A table is quickly looked at; a CTE may hold any amount of work. */
        if (!step->source->right->relation && !is_cheap(subject))
            return NULL;
        if (side_repeats_keys(subject, step->source->right) == NO)
            continue;
        struct step trial = *step;
        if (++suspects > MOST_SUSPECTS || !is_cheap(subject) ||
            step_measure(&ignored, tracer, &trial, true) < 0 || trial.note ||
            (found && trial.multiplied))
            return NULL;
        found = trial.multiplied ? step : found;
    }
    return found;
}

static struct step *find_culprit(struct subject *subject, const struct tracer *tracer,
                                 const steps *plan, const cJSON *finding)
{
    const struct query *root = tracer->sql->root;
    if (json_is(finding, "kind", "grain"))
        return query_keeps_rows(root) ? only_multiplying_join(subject, tracer, plan, root) : NULL;
    struct step *step = step_at_location(tracer, plan, finding);
    if (step && json_is(finding, "kind", "inflated-sum"))
        return only_multiplying_join(subject, tracer, plan, step->query);
    return step;
}

static bool explain(struct subject *subject, cJSON *finding)
{
    struct tracer tracer = {subject->arena, subject->db, subject->sql, .source = subject->source,
                            .map = subject->map};
    steps plan = steps_plan(subject->arena, subject->sql);
    const struct step *culprit = find_culprit(subject, &tracer, &plan, finding);
    if (!culprit || !is_cheap(subject))
        return false;
    cJSON *list = json_array(subject->arena);
    vec_each (step, &plan) {
        if (step->query != culprit->query || step->number + STEPS_AROUND < culprit->number ||
            step->number > culprit->number + STEPS_AROUND)
            continue;
        cJSON *object = step_put(list, &tracer, step, step == culprit);
        if (json_get(object, "error"))
            return true;
        if (step == culprit)
            json_put_bool(object, "culprit", true);
    }
    json_put_copy(finding, "trace", list);
    return true;
}

void trace_explain_failures(struct subject *subject)
{
    struct error ignored; /* the finding stands without its trace */
    int explained = 0;
    json_each (finding, subject->findings)
        if (status_of(finding) == STATUS_FAIL && explained < MOST_EXPLAINED &&
            (json_get(finding, "location") || json_is(finding, "kind", "grain")) &&
            subject_map(&ignored, subject))
            explained += explain(subject, finding);
}
