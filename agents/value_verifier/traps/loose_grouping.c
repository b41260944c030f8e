/* A query that leaves several rows for one thing: it groups by too much, or not at all. */
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/sql/lineage.h"

static const struct kind
    split = {"near-key", STATUS_WARN,
             .message = "{} is nearly a key, but {} of its {} values are split by {}"},
    ungrouped = {"ungrouped-pivot", STATUS_WARN,
                 .message = "these CASEs spread values over columns, but with no GROUP BY {} of {} "
                            "values of {} keep a row for each"};

static void check_pivot(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct pivot pivot = query_pivot(arena, query);
    queries readers = pivot.cases.count ? queries_from(arena, query) : (queries){0};
    vec_each (reader, &readers)
        if (reader->aggregates || (reader != query && query_picks_by(arena, reader)))
            return;
    strings key = {0}, names = {0}, clashes = {0};
    vec_each (output, &pivot.keys) {
        if (!expr_fields(arena, output->expr).count)
            continue;
        vec_push(arena, &key, output_sql(arena, output));
        vec_push(arena, &names, output->name);
    }
    vec_each (condition, &pivot.conditions)
        vec_push(arena, &clashes,
                 SPELL(speller, GREATER, SPELL(speller, ROWS_WHERE, condition), "1"));
    if (!key.count || !spell_list(speller, &key) || !spell_list(speller, &names) ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    /* Rows that would merge with no value lost were meant to be one. */
    struct key_counts counts =
        count_keys(subject, point_input(speller, query, NULL), &key,
                   SPELL(speller, CHOICE, spell_any(speller, &clashes), "1", "0"));
    if (!counts.repeated || reading_int(counts.reading, 2))
        return;
    struct repeat_cause cause = {REPEAT_PIVOT, .place = pivot.cases.items[0]->expr->span};
    const char *text = strings_join(arena, &names, ", ");
    cJSON *finding =
        FINDING(subject, &ungrouped, text, cause.place, spell_number(speller, counts.repeated),
                spell_number(speller, counts.keys), text);
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    finding_blame(subject, finding, &cause, (struct suspect){query, .names = names});
}

/* What a query keeps rows apart by: its outputs, and a rest that nobody may have meant to count.
 * That is a GROUP BY key that it does not show, or a timestamp under DISTINCT. */
static bool has_rest(strings *shown, struct subject *subject, struct query *query)
{
    size_t rest = 0;
    vec_each (output, &query->outputs) {
        if (!output->name || !output->expr)
            return false;
        if (query_lists_distinct(query) && output->field &&
            family_of_field(output->field) == TYPE_TIMESTAMP)
            rest++;
        else if (!output->reads_many_rows && expr_fields(subject->arena, output->expr).count)
            vec_push(subject->arena, shown, output->name);
    }
    vec_each (group, &query->groups) {
        fields read = expr_fields(subject->arena, group);
        bool is_meant = group->output != NULL;
        vec_each (field, &read) {
            is_meant |= name_is_id(subject->workspace->words, field->name);
            vec_each (expr, &query->exprs)
                is_meant |= expr->field == field && expr->clause == CLAUSE_SELECT;
        }
        rest += !is_meant;
    }
    return rest == 1 && shown->count;
}

/* Then trap.near-lookup tells of it, at the join. */
static bool is_looked_up(const queries *readers, const struct query *query)
{
    vec_each (reader, readers)
        vec_each (join, &reader->joins)
            if (join->right->query == query)
                return true;
    return false;
}

static void check_split(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings names = {0}, key = {0};
    if ((!query->distinct && !query->keys.count) || query->distinct_on.count ||
        !has_rest(&names, subject, query))
        return;
    queries readers = queries_from(arena, query);
    vec_each (reader, &readers)
        if (reader != query && (reader->aggregates || query_picks_by(arena, reader)))
            return;
    if (is_looked_up(&readers, query) || inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    vec_each (name, &names)
        vec_push(arena, &key, spell_name(speller, name));
    struct key_counts counts =
        count_keys(subject, point_of(speller, cut_query(arena, query)), &key, NULL);
    struct repeat_cause cause = repeats_are_few(counts)
                                    ? repeat_cause_in_query(subject, query, &names)
                                    : (struct repeat_cause){0};
    if (cause.step != REPEAT_GROUP)
        return;
    const char *text = strings_join(arena, &names, ", ");
    cJSON *finding = finding_of(subject, &split, text, cause.place,
                                (const char *[]){text, spell_number(speller, counts.repeated),
                                                 spell_number(speller, counts.keys),
                                                 repeat_step_name(subject, &cause)});
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    finding_blame(subject, finding, &cause, (struct suspect){query, .names = names});
}

/* Two keys of a GROUP BY name one thing, but for a few things that have two of the second. */
static void check_second_name(struct subject *subject, struct query *query)
{
    enum { FEWEST_KEYS = 12 };
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs keys = query->keys, named = {0};
    vec_each (key, &keys)
        if (key->field && expr_definition(key)->field &&
            !type_is_moment(field_origin(key->field)->type))
            vec_push(arena, &named, key);
    if (query != sql_last_step(subject->sql) || subject->node->keys.count || named.count != 2 ||
        field_origin(named.items[0]->field)->source !=
            field_origin(named.items[1]->field)->source ||
        !query_output(query, named.items[0]->field->name) || query->has_grouping_sets ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    strings values = exprs_sql(arena, &named);
    struct reading counts =
        PROBE(subject->prober, point_tentative(point_input(speller, query, NULL)),
              {"pairs", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &values))},
              {"of the first", SPELL(speller, DISTINCT_VALUES, values.items[0])},
              {"of the second", SPELL(speller, DISTINCT_VALUES, values.items[1])});
    int64_t things = reading_int(counts, 1), extra = reading_int(counts, 0) - things;
    if (things < FEWEST_KEYS || extra <= 0 || extra * 5 > things ||
        reading_int(counts, 2) != reading_int(counts, 0))
        return;
    strings names = {0};
    vec_each (output, &query->outputs)
        if (output->expr && output->field != named.items[1]->field &&
            exprs_have_alike(arena, &keys, output->expr))
            vec_push(arena, &names, output->name);
    struct repeat_cause cause = repeat_cause_in_query(subject, query, &names);
    if (cause.step != REPEAT_GROUP)
        return;
    const char *name = named.items[0]->field->name;
    cJSON *finding = finding_of(subject, &split, name, cause.place,
                                (const char *[]){name, spell_number(speller, extra),
                                                 spell_number(speller, things),
                                                 repeat_step_name(subject, &cause)});
    finding_show(subject, finding, counts);
    finding_weight(finding, extra, things);
    finding_blame(subject, finding, &cause, (struct suspect){query, .names = names});
}

void check_grouping(struct subject *subject, struct query *query)
{
    check_pivot(subject, query);
    check_split(subject, query);
    if (!findings_have(subject->findings, STATUS_WARN))
        check_second_name(subject, query);
}
