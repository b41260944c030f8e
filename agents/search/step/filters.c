/* Edits that have an incremental model's step select more rows. */
#include <string.h>

#include "agents/facts/table.h"
#include "agents/findings/remedy.h"
#include "agents/search/step/edit.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { DAY_SECONDS = 24 * 60 * 60 };

/* `>` becomes `>=`. False if there is none. */
static bool include_bound(struct arena *arena, patches *list, const struct gate *gate)
{
    const struct expr *comparison = gate->comparison;
    const struct tokens *tokens = comparison->query->sql->tokens;
    int at = TEXT_IS_ANY(comparison->name, ">", "<") && !expr_is(comparison->parent, "not")
                 ? range_find(tokens, span_range(tokens, comparison->span), comparison->name)
                 : -1;
    if (at >= 0)
        patch_replace(arena, list, tokens->list.items[at].span,
                      arena_printf(arena, "%s=", comparison->name));
    return at >= 0;
}

/* What the step's groups and partitions are made by. */
static exprs grouping_keys(const struct increment *increment)
{
    struct arena *arena = increment->model->arena;
    exprs keys = {0};
    vec_each (query, &increment->step->sql->queries) {
        vec_push_all(arena, &keys, &query->keys);
        vec_each (expr, &query->exprs)
            vec_each (key, &expr->partitions)
                vec_push(arena, &keys, key);
    }
    return keys;
}

/* The longest period that rows are grouped by; or NULL. */
static const char *grouped_period(const struct increment *increment)
{
    static const char *const periods[] = {"year", "quarter", "month", "week", "day", "hour"};
    exprs keys = grouping_keys(increment);
    strings seen = {0};
    vec_each (key, &keys) {
        struct lineage lineage = lineage_of_expr(increment->model->arena, key);
        bool is_day = false;
        const char *unit = NULL;
        vec_each (expr, &lineage.exprs) {
            if (expr_is(expr, "date_trunc") && expr->args.count)
                unit = expr->args.items[0]->name;
            is_day |= expr_is(expr, "date") ||
                      (expr->kind == EXPR_CAST && text_equal(expr->name, "date"));
        }
        vec_each (field, &lineage.fields)
            is_day |= field->type && type_family_of(field->type) == TYPE_DATE;
        if (unit || is_day)
            vec_push(increment->model->arena, &seen, unit ? unit : "day");
    }
    for (size_t i = 0; i < COUNT_OF(periods); i++)
        if (strings_has_nocase(&seen, periods[i]))
            return periods[i];
    return NULL;
}

/* Each gate starts `days` earlier, at the start of its `period`; either may be absent. */
static void propose_earlier(step_edits *found, const struct step_evidence *evidence, int days,
                            const char *period)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    const char *back = days ? arena_printf(arena, "look back %d more days", days) : "";
    struct step_edit edit =
        step_edit_new(evidence, period ? arena_printf(arena, "%s%sreload from the start of the %s",
                                                      back, days ? ", and " : "", period)
                                : days ? back
                                       : "also load the rows that tie with the watermark");
    vec_each (gate, &increment->gates) {
        const struct speller *speller = speller_for(increment->step, gate.comparison->query);
        const char *bound = PATCH_HOLE;
        if (days)
            bound = SPELL(speller, DAYS_EARLIER, bound, spell_periods(speller, days, "day"),
                          spell_number(speller, days));
        if (period)
            bound = spell_start_of(speller, bound, period);
        if (period || !days)
            include_bound(arena, &edit.changes, &gate);
        if (period || days)
            patch_around(arena, &edit.changes, gate.bound->span, bound);
    }
    if (edit.changes.count)
        propose_with_key(found, evidence, edit);
}

static int look_back_days(double seconds)
{
    static const int usual[] = {3, 7, 14, 30, 60, 90};
    for (size_t i = 0; seconds > 0 && i < COUNT_OF(usual); i++)
        if (seconds < (double)usual[i] * DAY_SECONDS)
            return usual[i];
    return 0;
}

static const char *jinja_of(const struct increment *increment, struct span span)
{
    struct error ignored;
    const struct source_map *map = subject_map(&ignored, increment->step);
    return map ? source_map_text(increment->model->arena, map, span) : NULL;
}

static void propose_whole_groups(step_edits *found, const struct step_evidence *evidence,
                                 const struct gate *gate, struct source *table)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    const struct speller *speller = speller_for(increment->step, table->owner);
    const char *from = sql_text(arena, increment->step->sql, table->span),
               *jinja = jinja_of(increment, table->span);
    exprs keys = grouping_keys(increment);
    strings tried = {0};
    vec_each (key, &keys)
        vec_each (field, &table->fields) {
            struct field *grouped = key->output ? key->output->field : key->field;
            if (!jinja || !grouped || field_origin(grouped) != field_origin(field) ||
                strings_has(&tried, field->name))
                continue;
            vec_push(arena, &tried, field->name);
            const char *name = edit_field_name(arena, field);
            struct step_edit edit = step_edit_new(
                evidence,
                arena_printf(arena, "reload every row of each %s that has a new one", field->name));
            patch_before(arena, &edit.changes, gate->comparison->span,
                         SPELL(speller, OPEN_AMONG_THOSE, name, from));
            edit.changes.items[0].jinja = SPELL(speller, OPEN_AMONG_THOSE, name, jinja);
            patch_after(arena, &edit.changes, gate->comparison->span, ")");
            propose_with_key(found, evidence, edit);
        }
}

/* The one place where the bound names the table's own column; or NULL. */
static struct expr *mark_of(const struct increment *increment, const struct gate *gate)
{
    struct lineage lineage = lineage_of_expr(increment->model->arena, gate->bound);
    struct expr *mark = NULL;
    vec_each (expr, &lineage.exprs)
        if (expr->field && source_is_this(increment, expr->field->source)) {
            if (mark)
                return NULL;
            mark = expr;
        }
    return mark;
}

static bool is_same_column(struct field *one, struct field *other)
{
    one = field_origin(one);
    other = field_origin(other);
    return one->source->relation && one->source->relation == other->source->relation &&
           text_equal(field_column_name(one), field_column_name(other));
}

/* Compares a time of the input with the latest of the same time in the table. */
static void propose_watermark(step_edits *found, const struct step_evidence *evidence,
                              const struct gate *gate, struct field *time)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    struct expr *mark = mark_of(increment, gate);
    vec_each (output, &increment->step->sql->root->outputs) {
        struct expr *made = output->expr ? expr_definition(output->expr) : NULL;
        struct field *shown = made && expr_is(made, "max") && made->args.count
                                  ? made->args.items[0]->field
                                  : output->field;
        if (!mark || !shown || !is_same_column(shown, time))
            continue;
        struct step_edit edit =
            step_edit_new(evidence, arena_printf(arena, "compare %s with the table's latest %s",
                                                 time->name, output->name));
        if (gate->operand->field != time)
            patch_replace(arena, &edit.changes, gate->operand->span, edit_field_name(arena, time));
        if (!text_equal_nocase(mark->name, output->name))
            patch_replace(arena, &edit.changes, mark->span,
                          spell_name(increment->step->speller, output->name));
        if (edit.changes.count && gate->operand->field == time)
            vec_push(arena, found, edit);
        else if (edit.changes.count)
            propose_with_key(found, evidence, edit);
        return;
    }
}

static void propose_other_time(step_edits *found, const struct step_evidence *evidence,
                               const struct gate *gate, struct field *time)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    const struct speller *speller = speller_for(increment->step, gate->comparison->query);
    const char *name = edit_field_name(arena, time),
               *jinja = jinja_of(increment, gate->bound->span);
    struct step_edit edit =
        step_edit_new(evidence, arena_printf(arena, "also reload the rows whose %s is new", name));
    if (!jinja)
        return;
    patch_before(arena, &edit.changes, gate->comparison->span, "(");
    patch_after(arena, &edit.changes, gate->comparison->span,
                SPELL(speller, CLOSE_OR_LATER, name,
                      sql_text(arena, increment->step->sql, gate->bound->span)));
    edit.changes.items[1].jinja = SPELL(speller, CLOSE_OR_LATER, name, jinja);
    propose_with_key(found, evidence, edit);
}

static void propose_for_gate(step_edits *found, const struct step_evidence *evidence,
                             const struct gate *gate)
{
    fields read = expr_fields(evidence->increment->model->arena, gate->operand);
    if (!read.count)
        return;
    struct source *watched = read.items[0]->source;
    vec_each (table, &gate->comparison->query->tables)
        vec_each (field, &table->fields) {
            if (!type_is_moment(field_origin(field)->type) ||
                source_is_this(evidence->increment, field_origin(field)->source))
                continue;
            if (table == watched)
                propose_watermark(found, evidence, gate, field);
            else
                propose_other_time(found, evidence, gate, field);
        }
    propose_whole_groups(found, evidence, gate, watched);
}

/* Inputs that are joined must be read from the same time on. */
static void propose_one_bound(step_edits *found, const struct step_evidence *evidence,
                              const struct gate *model)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    const char *bound = sql_text(arena, increment->step->sql, model->bound->span),
               *jinja = jinja_of(increment, model->bound->span);
    struct step_edit edit =
        step_edit_new(evidence, arena_printf(arena, "filter each input from the same time as %s",
                                             model->times.items[0]->name));
    vec_each (gate, &increment->gates)
        if (jinja && !text_equal(bound, sql_text(arena, increment->step->sql, gate.bound->span)))
            vec_push(arena, &edit.changes, (struct patch){gate.bound->span, bound, .jinja = jinja});
    if (edit.changes.count)
        vec_push(arena, found, edit);
}

/* Deletes each `{% if is_incremental() %}` block that has no other branch. */
static void propose_no_filter(step_edits *found, const struct step_evidence *evidence)
{
    struct arena *arena = evidence->increment->model->arena;
    const char *source = evidence->source;
    struct step_edit edit = step_edit_new(evidence, "reload every row in each run");
    pieces list = template_read(arena, source);
    const struct piece *opening = NULL;
    vec_each (piece, &list) {
        if (piece.kind != PIECE_STATEMENT)
            continue;
        if (opening && !text_equal(piece.name, "endif"))
            return;
        if (opening) {
            struct span block = {opening->span.start, piece.span.end};
            while (block.start && strchr(" \t\r\n", source[block.start - 1]))
                block.start--;
            patch_replace(arena, &edit.settings, block,
                          strchr(" \t\r\n", source[block.end]) ? "" : "\n");
        }
        opening = text_equal(piece.code, "if is_incremental()") ? &list.items[piece_index] : NULL;
    }
    const char *rest =
        patches_apply(arena, source, (struct span){0, strlen(source)}, &edit.settings);
    edit.drops_filter = true;
    if (edit.settings.count && !text_mentions(rest, "is_incremental"))
        propose_with_key(found, evidence, edit);
}

void propose_filters(step_edits *found, const struct step_evidence *evidence)
{
    const struct increment *increment = evidence->increment;
    const char *period = grouped_period(increment);
    int days = look_back_days(evidence->seconds_late);
    propose_earlier(found, evidence, 0, NULL);
    vec_each (gate, &increment->gates)
        propose_one_bound(found, evidence, &gate);
    if (period)
        propose_earlier(found, evidence, 0, period);
    if (increment->gates.count == 1)
        propose_for_gate(found, evidence, &increment->gates.items[0]);
    if (days)
        propose_earlier(found, evidence, days, period);
    propose_no_filter(found, evidence);
}
