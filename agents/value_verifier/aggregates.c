/* value.2: a count counts what its name says. */
#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/counts.h"
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/entity_rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

#define SHORT_TOTAL "{} counts distinct values of {}, and so leaves out rows of {}"
#define REPEATS "{} counts the same {} more than once"
static const struct kind short_total = {"count", STATUS_FAIL, .message = SHORT_TOTAL},
                         against_spec = {"count", STATUS_FAIL, SHORT_TOTAL, .grade = GRADE_PROVEN},
                         total_of_others = {"count", STATUS_WARN,
                                            .message = "{} counts distinct values of {}, over {}"},
                         total_after_join = {"count", STATUS_WARN,
                                             .message =
                                                 "{} counts distinct values after a join that "
                                                 "repeats rows, where COUNT(*) would be too high"},
                         counted_twice = {"count", STATUS_FAIL, REPEATS, .grade = GRADE_PROVEN},
                         may_count_twice = {"count", STATUS_WARN, .message = REPEATS};

static cJSON *report(struct subject *subject, const struct kind *kind, const struct count *count,
                     const struct recount *counted, const char *key, const char *rows)
{
    cJSON *finding =
        FINDING(subject, kind, count->column, count->call->span, count->column, key, rows);
    finding_columns(finding, &(strings){(const char *[]){count->column}, 1, 1});
    finding_weight(finding, counted->rows - counted->distinct, counted->rows);
    finding_number(finding, "model", counted->value);
    finding_number(finding, "COUNT(*)", counted->rows);
    finding_number(finding, "COUNT(DISTINCT)", counted->distinct);
    finding_evidence(finding, point_sql(subject->speller, counted->point, "*", ""),
                     recount_groups(subject, count, counted, SAMPLE_ROWS));
    return finding;
}

/* What stands between the call's brackets. For `count()` it is the empty place there. */
static struct span inside_of(const struct expr *call)
{
    const struct tokens *tokens = call->query->sql->tokens;
    int open = range_find(tokens, span_range(tokens, call->span), "(");
    struct span inside = range_span(tokens, range_inside(tokens, open));
    size_t start = tokens->list.items[open].span.end;
    return span_known(inside) ? inside : (struct span){start, start};
}

static void offer(struct subject *subject, cJSON *finding, const struct count *count, patches list)
{
    struct arena *arena = subject->arena;
    struct remedy remedy = {.column = count->call->alias ? count->call->alias : count->column,
                            .patches = list};
    remedy.expression = patches_apply(arena, subject->sql->text, count->call->span, &list);
    remedy.summary = arena_printf(arena, "count %s with %s", count->column, remedy.expression);
    finding_offer(subject, finding, &remedy);
}

static bool says_distinct(struct subject *subject, const char *column)
{
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    return NAME_SAYS(subject, column, distinct) ||
           (declared && prose_has_any(declared->description, &subject->workspace->words->distinct));
}

static bool spec_counts_rows(struct subject *subject, const char *column)
{
    struct arena *arena = subject->arena;
    const char *listed =
        spec_bullet(subject->workspace->spec, subject->node->name, SPEC_KEY_EXPRESSIONS);
    strings lines = text_split(arena, text_lower(arena, listed ? listed : ""), "\n;");
    const char *wanted = arena_printf(arena, "%s=%s", column, SPELL(subject->speller, ROWS));
    vec_each (line, &lines) {
        strings words = text_split(arena, line, " `-\t\r");
        if (text_equal_nocase(strings_join(arena, &words, ""), wanted))
            return true;
    }
    return false;
}

/* Cuts the trail at the table that is named for Xs and declares no finer key, and gives the counted
 * column as that table has it. NULL if there is no such table. */
static struct field *key_in_entity_table(struct subject *subject, const struct count *count,
                                         sources *trail)
{
    struct field *field = count->key->field;
    vec_each (table, trail) {
        if (!field || field->source != table)
            return NULL;
        const struct dbt_node *node = workspace_node_of(subject->workspace, table);
        const struct dbt_key *grain = node ? dbt_node_grain(node) : NULL;
        if (grain &&
            (grain->columns.count > 1 || !text_equal_nocase(grain->columns.items[0], field->name)))
            return NULL;
        if ((node || table->kind == SOURCE_RELATION) &&
            name_ends_in(subject->arena, node ? node->bare_name : source_label(table),
                         count->entity)) {
            trail->count = table_index + 1;
            return field;
        }
        field = field->output ? field->output->field : NULL;
    }
    return NULL;
}

static void judge_total(struct subject *subject, const struct count *count)
{
    struct arena *arena = subject->arena;
    struct recount counted = recount(subject, count, expr_sql(arena, count->key));
    sources trail = trail_of_value(arena, count->key);
    bool is_padded = false, is_specified = spec_counts_rows(subject, count->column);
    vec_each (table, &trail)
        is_padded |= source_padded_by(table) != NULL;
    if (!(is_padded ? counted.groups_with_repeats : counted.groups_with_more_rows))
        return;
    struct field *key = key_in_entity_table(subject, count, &trail);
    const char *rows = "rows of another kind";
    enum answer are_others = is_specified && trail.count ? NO
                             : key ? entity_rows_are_others(&rows, subject, key, count->entity)
                                   : YES;
    if (are_others == YES)
        report(subject, &total_of_others, count, &counted, count->key->name, rows);
    enum answer is_repeated =
        are_others == NO ? trail_repeats(subject, count->call, &trail, "true", false).any : UNKNOWN;
    if (is_repeated == YES)
        report(subject, &total_after_join, count, &counted, NULL, NULL);
    if (is_repeated != NO)
        return;
    struct patch patch = {.span = inside_of(count->call), .text = "*"};
    struct error ignored; /* without a map there is no repair */
    if (is_padded && subject_map(&ignored, subject)) {
        patch.text = expr_sql(arena, count->key);
        patch.jinja = source_map_text(arena, subject->map, count->key->span);
    }
    cJSON *finding = report(subject, is_specified ? &against_spec : &short_total, count, &counted,
                            count->key->name, source_label(trail.items[trail.count - 1]));
    offer(subject, finding, count, (patches){&patch, 1, 1});
}

/* `replacement` takes the place of the counted value; NULL keeps that. */
static patches make_distinct(const struct speller *speller, const struct count *count,
                             const char *replacement)
{
    struct arena *arena = speller->arena;
    const char *distinct = SPELL(speller, DISTINCT, "");
    struct span inside = inside_of(count->call);
    patches list = {0};
    if (replacement && (!count->value || count->value == count->call->args.items[0])) {
        patch_replace(arena, &list, inside, arena_printf(arena, "%s%s", distinct, replacement));
        return list;
    }
    patch_before(arena, &list, inside, distinct);
    if (replacement)
        patch_replace(arena, &list, count->value->span, replacement);
    return list;
}

/* COUNT(another column) leaves out the rows where that is NULL, and the repair must too. */
static patches count_each_once(struct subject *subject, const struct count *count,
                               const struct field *key)
{
    const struct speller *speller = speller_for(subject, count->call->query);
    const char *name = edit_field_name(subject->arena, key);
    if (!count->key || count->key->field == key)
        return make_distinct(speller, count, count->key ? NULL : name);
    patches plain = make_distinct(speller, count, name);
    patches guarded =
        make_distinct(speller, count,
                      SPELL(speller, ONLY_WHEN,
                            SPELL(speller, NOT_NULL, expr_sql(subject->arena, count->key)), name));
    bool is_enough =
        !source_padded_by(count->key->field->source) &&
        same_rows(subject, point_changed(subject, &plain), point_changed(subject, &guarded)) == YES;
    return is_enough ? plain : guarded;
}

/* Whether the counted column names an X. Two first visits at one time are two visitors, and rows
 * that were made distinct already are Xs of a wider key, such as a customer's visits. A customer's
 * id names a buyer, and no order. */
static bool may_identify(struct subject *subject, const struct field *key, const char *entity)
{
    struct arena *arena = subject->arena;
    const char *last_word = name_last_word(entity);
    bool is_id = name_is_id(subject->workspace->words, key->name);
    if ((is_id && name_has(arena, key->name, last_word)) ||
        text_equal_nocase(key->name, name_singular(arena, last_word)))
        return true;
    bool counts_people = NAME_SAYS(subject, last_word, people);
    if (is_id && strchr(key->name, '_') && (counts_people || NAME_SAYS(subject, key->name, people)))
        return counts_people && NAME_SAYS(subject, key->name, people);
    for (const struct field *field = key; field && field->output; field = field->output->field)
        if (field->output->query->distinct || field->output->query->aggregates)
            return false;
    return is_id || NAME_SAYS(subject, key->name, labels) ||
           (NAME_SAYS(subject, entity, days) && NAME_SAYS(subject, key->name, days));
}

/* A count that takes every row, under a name that asks for each X once, or that may. */
static void judge_repeating(struct subject *subject, const struct count *count)
{
    bool must_be_distinct = count->intent == COUNTS_DISTINCT;
    struct field *key = count->entity_id;
    if (!key && must_be_distinct && count->key)
        key = count->key->field;
    /* Each group has one value of its own key, so the name says how often that value came. */
    vec_each (group, &count->call->query->keys)
        if (!must_be_distinct && key == group->field)
            return;
    struct recount counted =
        key ? recount(subject, count, field_sql(subject->arena, key)) : (struct recount){0};
    if (!key || !counted.groups_with_repeats || counted.value <= counted.distinct)
        return;
    bool is_certain =
        must_be_distinct && (count->entity_id || may_identify(subject, key, count->entity));
    cJSON *finding = report(subject, is_certain ? &counted_twice : &may_count_twice, count,
                            &counted, key->name, NULL);
    if (status_of(finding) == STATUS_FAIL || subject->in_scope)
        offer(subject, finding, count, count_each_once(subject, count, key));
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    counts found = counts_of(subject);
    vec_each (count, &found) {
        if (!count.entity || !span_known(count.call->span))
            continue;
        if (!count.call->distinct && count.intent != COUNTS_ROWS)
            judge_repeating(subject, &count);
        else if (count.call->distinct && count.key && count.intent == COUNTS_ROWS &&
                 !says_distinct(subject, count.column))
            judge_total(subject, &count);
    }
    return 0;
}

const struct check check_aggregates = {
    .id = "value.2",
    .title = "aggregates",
    .purpose =
        "A count counts what its name says: every row for total_X, each X once for unique_X.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
