/* A step as JSON. docs/reports.md lists the fields. */
#include <string.h>

#include "agents/trace/step.h"
#include "lib/base/text.h"

#define LONGEST_SQL 400

struct span step_written_at(const struct tracer *tracer, struct span compiled)
{
    return tracer->map ? source_map_span(tracer->map, compiled) : compiled;
}

static const char *without_comments(struct arena *arena, const char *text)
{
    const struct tokens *tokens = tokens_read(arena, text);
    patches changes = {0};
    vec_each (comment, &tokens->comments)
        patch_replace(arena, &changes, comment, " ");
    return text_one_line(arena,
                         patches_apply(arena, text, (struct span){0, strlen(text)}, &changes));
}

/* As it was written, with its ref(); but a clause that a macro printed, as it was printed. */
static const char *clause_text(const struct tracer *tracer, struct span span)
{
    struct arena *arena = tracer->arena;
    struct span written = tracer->map ? step_written_at(tracer, span) : (struct span){0};
    const struct piece *tag = span_known(written) ? source_map_tag(tracer->map, span.start) : NULL;
    if (!span_known(written) || (tag && !TEXT_IS_ANY(tag->name, "ref", "source")))
        return span_known(span) ? without_comments(arena, sql_text(arena, tracer->sql, span)) : "";
    return without_comments(
        arena, arena_strndup(arena, tracer->source + written.start, written.end - written.start));
}

static const char *step_text(const struct tracer *tracer, const struct step *step)
{
    struct arena *arena = tracer->arena;
    const struct query *query = step->query;
    if (step->kind == STEP_COMBINE)
        return arena_printf(arena, "%s%s%s of %zu branches", query->set_operator,
                            query->set_all ? " all" : "", query->set_by_name ? " by name" : "",
                            query->branches.count);
    const char *text = clause_text(tracer, step->span);
    if (step->kind == STEP_FROM || step->kind == STEP_RECURSION)
        return arena_printf(arena, "%s %s", step_clause_name(step), text);
    if (step->kind == STEP_GROUP && span_known(query->clauses[CLAUSE_GROUP]))
        return arena_printf(arena, "%s → %s", text,
                            clause_text(tracer, query->clauses[CLAUSE_SELECT]));
    return text;
}

static void put_counts(cJSON *object, const struct step *step)
{
    json_put_int(object, "rows", step->rows);
    if (step_rows_before(step) >= 0)
        json_put_int(object, "rows_before", step_rows_before(step));
    if (step->dropped)
        json_put_int(object, "dropped", step->dropped);
    if (step->multiplied)
        json_put_int(object, "multiplied", step->multiplied);
    if (step->unmatched)
        json_put_int(object, "unmatched", step->unmatched);
}

cJSON *step_put(cJSON *list, const struct tracer *tracer, struct step *step, bool in_detail)
{
    struct arena *arena = tracer->arena;
    cJSON *object = json_put_object(list, NULL);
    json_put_int(object, "step", (int64_t)step->number);
    json_put_text(object, "block", query_label(arena, step->query));
    json_put_text(object, "clause", step_clause_name(step));
    json_put_text(object, "sql", text_shorten(arena, step_text(tracer, step), LONGEST_SQL));
    struct span written = step_written_at(tracer, step->span);
    if (span_known(written) && tracer->source)
        json_put_int(object, "line", text_line_of(tracer->source, written.start));
    json_put_text(object, "where", step->filter);

    struct error err;
    if (step_measure(&err, tracer, step, in_detail) < 0) {
        json_put_text(object, "error", err.message);
        return object;
    }
    put_counts(object, step);
    json_put_text(object, "note", step->note);
    if (step_put_sample(object, &err, tracer, step) < 0)
        json_put_text(object, "error", err.message);
    return object;
}
