/* A query is grouped by its key: a pivot, rows of amounts, or one that groups by too much. */
#include "agents/findings/repeat_hint.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/repeated_rows.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

/* Keeps the column's name. */
static bool aggregate_output(patches *list, struct subject *subject, const struct output *output,
                             enum form form)
{
    const struct speller *speller = speller_for(subject, output->query);
    const char *hole = PATCH_HOLE, *call = spell(speller, form, &hole);
    if (!output->expr || !output->name || !span_known(output->expr->span))
        return false;
    patch_around(subject->arena, list, output->expr->span,
                 output->expr->alias
                     ? call
                     : SPELL(speller, NAMED, call, spell_name(speller, output->name)));
    return true;
}

static bool add_group_by(patches *list, struct subject *subject, const struct query *query,
                         const outputs *keys)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, query);
    strings texts = {0};
    vec_each (output, &query->outputs)
        vec_each (key, keys)
            if (key == output && expr_fields(arena, key->expr).count)
                vec_push(arena, &texts,
                         key->field ? expr_sql(arena, key->expr)
                                    : spell_number(speller, (int64_t)output_index + 1));
    struct span last = query->clauses[query->where ? CLAUSE_WHERE : CLAUSE_FROM];
    const char *text = query->sql->text,
               *clause = SPELL(speller, GROUP_BY, spell_list(speller, &texts));
    size_t line = text_line_start(text, last.start);
    const char *indent = sql_text(arena, query->sql, (struct span){line, last.start});
    patch_after(arena, list, last,
                *text_trim(arena, indent) ? arena_printf(arena, " %s", clause)
                                          : arena_printf(arena, "\n%s%s", indent, clause));
    return texts.count && clause;
}

static bool group_pivot(struct remedy *remedy, struct subject *subject, struct query *query)
{
    struct pivot pivot = query_pivot(subject->arena, query);
    remedy->summary = "group the pivot by its other columns";
    vec_each (output, &pivot.cases)
        if (!aggregate_output(&remedy->patches, subject, output,
                              output->expr->args.items[2]->kind == EXPR_NULL ? FORM_GREATEST
                                                                             : FORM_SUM))
            return false;
    return add_group_by(&remedy->patches, subject, query, &pivot.keys);
}

/* Where the rows of a key differ in nothing but amounts. */
static bool add_amounts_up(struct remedy *remedy, struct subject *subject,
                           const struct repeat_cause *cause)
{
    outputs keys = {0};
    vec_each (output, &cause->query->outputs) {
        if (!output->field || !output->expr)
            return false;
        if (strings_has_nocase(&cause->names, output->field->name))
            vec_push(subject->arena, &keys, output);
        else if (!field_is_amount(subject, output->field) ||
                 !aggregate_output(&remedy->patches, subject, output, FORM_SUM))
            return false;
    }
    remedy->summary = arena_printf(subject->arena, "add up the rows of each %s",
                                   strings_join(subject->arena, &cause->names, ", "));
    return remedy->patches.count && table_repeats_are_copies(subject, cause) == NO &&
           !table_latest_order(subject, cause, true) &&
           add_group_by(&remedy->patches, subject, cause->query, &keys);
}

static bool drop_extra_keys(struct remedy *remedy, struct subject *subject,
                            const struct repeat_cause *cause)
{
    struct arena *arena = subject->arena;
    const struct query *query = cause->query;
    strings dropped = {0};
    size_t shown = 0;
    vec_each (extra, &cause->extras) {
        const char *text = expr_sql(arena, extra);
        vec_push(arena, &dropped, text);
        vec_each (output, &query->outputs)
            if (output == extra->output || (output->field && output->field == extra->field) ||
                text_equal_nocase(output_sql(arena, output), text))
                shown += aggregate_output(&remedy->patches, subject, output, FORM_GREATEST);
    }
    bool has_kept = false;
    vec_each (group, &query->groups) {
        struct span span = group->item_span;
        if (!exprs_has(&cause->extras, group)) {
            has_kept = true;
            continue;
        }
        if (has_kept)
            span.start = query->groups.items[group_index - 1]->item_span.end;
        else if (group_index + 1 < query->groups.count)
            span.end = query->groups.items[group_index + 1]->item_span.start;
        patch_replace(arena, &remedy->patches, span, "");
    }
    remedy->summary =
        arena_printf(arena, "take %s out of the GROUP BY%s", strings_join(arena, &dropped, ", "),
                     shown ? ", and keep the greatest" : "");
    return has_kept || query->group_by_all;
}

static bool group_in_place_of_distinct(struct remedy *remedy, struct subject *subject,
                                       const struct repeat_cause *cause)
{
    const struct query *query = cause->query;
    const struct tokens *tokens = query->sql->tokens;
    const struct token *select =
        tokens->list.items + tokens_at(tokens, query->clauses[CLAUSE_SELECT].start);
    outputs keys = {0};
    patch_replace(subject->arena, &remedy->patches,
                  (struct span){select[0].span.start, select[1].span.end},
                  sql_text(subject->arena, query->sql, select->span));
    vec_each (output, &query->outputs)
        if (exprs_has(&cause->extras, output->expr))
            aggregate_output(&remedy->patches, subject, output, FORM_GREATEST);
        else if (output->expr)
            vec_push(subject->arena, &keys, output);
    remedy->summary = arena_printf(subject->arena, "keep the latest time of each %s",
                                   strings_join(subject->arena, &cause->names, ", "));
    return add_group_by(&remedy->patches, subject, query, &keys);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct repeat_cause cause = repeat_cause_to_mend(subject, suspect);
    struct remedy remedy = {.query = cause.query};
    if ((cause.step == REPEAT_PIVOT && group_pivot(&remedy, subject, cause.query)) ||
        (cause.step == REPEAT_GROUP &&
         (cause.query->aggregates ? drop_extra_keys : group_in_place_of_distinct)(&remedy, subject,
                                                                                  &cause)) ||
        (cause.step == REPEAT_SOURCE && !cause.side && cause.query->from == cause.table &&
         add_amounts_up(&remedy, subject, &cause)))
        vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_regroup = {REPEAT_KINDS, propose};
