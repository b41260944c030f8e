/* A thing has a value in the model's input, and none in its result. */
#include "agents/facts/join_use.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/unexplained/parts.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

enum { MOST_ASKED = 3 };

static const struct kind
    picked = {"passed-over", STATUS_WARN, "{} gives NULL, though other rows of the group have {}",
              .hint = "It takes a row whose value or order is NULL. Skip such rows, unless a NULL "
                      "is meant to clear the value."},
    blanked = {"passed-over", STATUS_WARN,
               "{} comes out NULL in rows where {} has a value under that name",
               .hint = "Read that column too, unless it must not be shown."},
    unshown = {"passed-over", STATUS_WARN, "{} is NULL for some {} that has one in {}",
               .hint = "The row that has it is not joined, or another row is kept in its place."};

static bool is_pick(const struct expr *call)
{
    return call->args.count && !call->filter &&
           (call->kind == EXPR_WINDOW
                ? TEXT_IS_ANY(call->name, "first_value", "last_value") && call->partitions.count &&
                      call->args.items[0]->field
                : expr_is_aggregate(call) &&
                      TEXT_IS_ANY(call->name, "max_by", "min_by", "first", "last"));
}

static struct suspect skipping_nulls(struct subject *subject, struct expr *call)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    const struct expr *value = call->args.items[0];
    int end = tokens_at(tokens, value->span.end);
    patches changes = {0};
    if (call->kind == EXPR_WINDOW && token_is(tokens, end, ")"))
        patch_replace(
            arena, &changes, (struct span){call->span.start, tokens->list.items[end].span.end},
            SPELL(speller_for(subject, call->query), SKIPPING_NULLS,
                  edit_keywords(arena, call->query, call->spelling), expr_sql(arena, value)));
    return suspect_rewritten(arena, call, "skip the rows where it is NULL", changes);
}

static bool check_pick(struct subject *subject, struct expr *call)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *value = call->args.items[0];
    const char *offered = SPELL(speller, VALUES, expr_sql(arena, value));
    if (call->kind == EXPR_WINDOW) {
        strings keys = exprs_sql(arena, &call->partitions);
        offered = SPELL(speller, WINDOWED, offered,
                        SPELL(speller, PARTITION_BY, spell_list(speller, &keys)));
    }
    struct evaluation at = EVALUATE(subject, call, expr_sql(arena, call), offered);
    struct reading counts =
        evaluation_count(subject, at, "such rows",
                         SPELL(speller, BOTH, SPELL(speller, IS_NULL, at.values[0]),
                               SPELL(speller, GREATER, at.values[1], "0")));
    if (!reading_int(counts, 0) || reading_int(counts, 0) * 2 > reading_int(counts, 1))
        return false;
    finding_at_suspect(subject, &picked, counts, skipping_nulls(subject, call),
                       subject_excerpt(subject, value->span));
    return true;
}

/* The rows that have the value may be left out by a test of another of their columns. */
static bool is_narrowed(struct subject *subject, const struct source *table)
{
    struct lineage rows = lineage_of_rows(subject->arena, subject->sql);
    vec_each (step, &rows.exprs) {
        struct expr *test = step->parent;
        if (!step->field || field_origin(step->field)->source != table ||
            (step->clause != CLAUSE_WHERE && step->clause != CLAUSE_FROM))
            continue;
        if (step->clause == CLAUSE_WHERE || !expr_is(test, "=") ||
            operand_is_fixed(subject->arena, test->args.items[test->args.items[0] == step]))
            return true;
    }
    return false;
}

/* The model's first id, if the table has that column too. */
static const struct shown *id_in(struct subject *subject, const struct result_rows *rows,
                                 const struct source *table)
{
    vec_each (column, &rows->columns)
        if (name_identified(subject->arena, subject->workspace->words, column.name))
            return columns_find(&table->relation->columns, column.name) >= 0
                       ? rows->columns.items + column_index
                       : NULL;
    return NULL;
}

static bool check_thing(struct subject *subject, const struct result_rows *rows,
                        struct shown column, struct shown id, const struct field *origin)
{
    const struct speller *speller = subject->speller;
    const char *has = SPELL(speller, NOT_NULL, spell_name(speller, field_column_name(origin)));
    struct point input = point_where(speller, point_table(origin->source->relation->sql), has);
    struct point things = point_select(
        speller,
        point_where(speller, rows->all,
                    SPELL(speller, AMONG, id.sql, point_subquery(speller, input, id.sql))),
        SPELL(speller, NAMED, SPELL(speller, VALUES, column.sql), "_shown"),
        SPELL(speller, GROUP_BY, id.sql));
    struct reading counts =
        PROBE(subject->prober, things,
              {"with none here", SPELL(speller, ROWS_WHERE, SPELL(speller, EQUAL, "_shown", "0"))},
              {"that have one there", SPELL(speller, ROWS)});
    if (!reading_int(counts, 0))
        return false;
    finding_measured(subject,
                     FINDING(subject, &unshown, column.name, shown_place(column), column.name,
                             id.name, source_label(origin->source)),
                     counts, (struct suspect){0});
    return true;
}

static bool is_picked_among(struct arena *arena, const struct field *origin)
{
    queries readers = queries_from(arena, origin->source->owner);
    vec_each (reader, &readers)
        if (query_picks_by(arena, reader))
            return true;
    return false;
}

/* Branches of a UNION over one table share its columns out among them. */
static bool is_shared_out(struct subject *subject, const struct query *branch)
{
    size_t readers = 0;
    vec_each (other, &subject->sql->queries)
        readers += other->from && other->parent && other->parent->set_operator &&
                   text_equal(source_label(other->from), source_label(branch->from));
    return readers > 1;
}

/* A select item takes the name of a column of its table, and does not read that. */
static bool check_namesake(patches *changes, struct reading *counts, struct subject *subject,
                           struct output *output)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = output->query;
    struct expr *item = output->expr;
    struct field *field = item && item->alias ? source_field(query->from, output->name) : NULL;
    if (!field || item->field)
        return false;
    bool is_null = expr_core(item)->kind == EXPR_NULL;
    struct lineage lineage = lineage_of_expr(arena, item);
    if (vec_has(&lineage.fields, field) || vec_has(&lineage.fields, field_origin(field)) ||
        (is_null ? !query->parent || !query->parent->set_operator || is_shared_out(subject, query)
                 : operand_is_fixed(arena, item) || !operand_is_of_row(arena, item)))
        return false;
    const char *name = edit_field_name(arena, field),
               *lost = SPELL(speller, BOTH, SPELL(speller, IS_NULL, expr_sql(arena, item)),
                             SPELL(speller, NOT_NULL, field_sql(arena, field)));
    *counts = LOOK_FOR(subject, look_at_input(subject, query),
                       {"values passed over", SPELL(speller, ROWS_WHERE, lost)},
                       {"rows", SPELL(speller, ROWS)});
    if (!reading_int(*counts, 0))
        return false;
    if (is_null)
        patch_replace(arena, changes, item->span, name);
    else
        patch_around(arena, changes, item->span,
                     SPELL(speller_for(subject, query), OR_ELSE, name, PATCH_HOLE));
    return true;
}

static bool check_namesakes(struct subject *subject, struct query *query)
{
    if (!query_is_measurable(query) || !query->from || query->from->is_open || query->joins.count ||
        query->aggregates)
        return false;
    patches changes = {0};
    struct output *first = NULL;
    struct reading counts, shown = {0};
    vec_each (output, &query->outputs)
        if (check_namesake(&changes, &counts, subject, output) && !first) {
            first = output;
            shown = counts;
        }
    if (first)
        finding_measured(subject,
                         FINDING(subject, &blanked, first->name, first->expr->item_span,
                                 first->name, source_label(query->from)),
                         shown,
                         suspect_rewritten(subject->arena, first->expr,
                                           "take the table's own column first", changes));
    return first;
}

/* A time is NULL while a thing is open, and again when it is opened anew. */
bool find_value_passed_over(struct subject *subject, const struct result_rows *rows)
{
    struct arena *arena = subject->arena;
    vec_each (query, &subject->sql->queries)
        if (check_namesakes(subject, query))
            return true;
    sources asked = {0};
    size_t picks_asked = 0;
    vec_each (column, &rows->columns) {
        size_t nulls = shown_nulls(rows, column);
        if (!nulls || rows->count < FEWEST_ROWS || shown_is_moment(column))
            continue;
        struct lineage lineage = lineage_of_output(arena, column.output);
        vec_each (step, &lineage.exprs)
            if (is_pick(step) && expr_can_be_evaluated(arena, step) && picks_asked++ < MOST_ASKED &&
                check_pick(subject, step))
                return true;
        struct field *origin = column.output->field ? field_origin(column.output->field) : NULL;
        const struct shown *id =
            origin && origin->source->relation ? id_in(subject, rows, origin->source) : NULL;
        struct expr *written = output_written(column.output);
        if (!id || id->output == column.output || asked.count == MOST_ASKED ||
            vec_has(&asked, origin->source) || is_narrowed(subject, origin->source) ||
            !((written && operand_is_padded(arena, written)) ||
              (is_picked_among(arena, origin) && nulls * 2 <= rows->count)) ||
            inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
            continue;
        vec_push(arena, &asked, origin->source);
        if (check_thing(subject, rows, column, *id, origin))
            return true;
    }
    return false;
}
