/* An id that is unique in nearly all rows, in whichever column, where something says that it should
 * be in all: the model's name or description, its input's key, a dedupe, or a time of change. */
#include <string.h>

#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum { FEWEST_KEYS = 8, MOST_IDS = 4 };

static const struct kind expected = {"near-key", STATUS_WARN,
                                     .message = "{} is nearly a key, and {}, but {} of its {} "
                                                "values repeat"};

/* The one reason that has to be measured. It holds though each row has an id of its own. */
static const char same_amounts[] = "the rows that share one have the same amount";

static bool is_in_declared_key(const struct subject *subject, const char *name)
{
    vec_each (key, &subject->node->keys)
        if (strings_has_nocase(&key.columns, name))
            return true;
    return false;
}

static bool is_key_of_input(struct subject *subject, struct field *origin)
{
    sources driving = query_driving_sources(subject->arena, subject->sql->root, false);
    key_list keys = keys_of_source(&subject->keys, origin->source);
    vec_each (key, &keys)
        if (driving.count == 1 && driving.items[0] == origin->source && key.fields.count == 1 &&
            key.fields.items[0] == origin)
            return true;
    return false;
}

static bool has_change_time(struct subject *subject, const struct source *table)
{
    vec_each (field, &table->fields)
        if (type_is_moment(field->type) && NAME_SAYS(subject, field->name, change_times))
            return true;
    return false;
}

/* The rank by which the rows of this field were deduplicated; or NULL. */
static struct expr *dedupe_of(struct arena *arena, const struct field *origin)
{
    queries readers = queries_from(arena, origin->source->owner);
    vec_each (reader, &readers)
        if (query_picks_by(arena, reader))
            return query_picks_by(arena, reader);
    return NULL;
}

static bool is_described(struct subject *subject, const char *thing)
{
    static const char *const leads[] = {"each", "per", "every"};
    const char *prose = subject->node->description ? subject->node->description : "";
    if (strchr(prose, ',') || text_mentions(prose, "and"))
        return false;
    for (size_t i = 0; i < COUNT_OF(leads); i++)
        if (name_ends_in(subject->arena, prose,
                         arena_printf(subject->arena, "%s %s", leads[i], thing)))
            return true;
    return false;
}

/* NULL where nothing says so. */
static const char *reason_for(struct subject *subject, const char *name, struct field *origin)
{
    const char *thing = name_identified(subject->arena, subject->workspace->words, name);
    bool has_key = subject->node->keys.count;
    if (!has_key && is_key_of_input(subject, origin))
        return "is the key of its input";
    if (!thing)
        return NULL;
    if (!has_key && name_ends_in(subject->arena, subject->node->name, thing))
        return "the model is named for it";
    if (!has_change_time(subject, origin->source))
        return dedupe_of(subject->arena, origin) ? same_amounts : NULL;
    return is_described(subject, thing)                    ? "the description has one for each"
           : !has_key && dedupe_of(subject->arena, origin) ? "the rows are deduplicated"
                                                           : NULL;
}

/* Whether some number is the same in all the rows of an id, and nearly never in two ids. */
static bool share_an_amount(struct subject *subject, const char *id, int64_t keys)
{
    const struct speller *speller = subject->speller;
    struct point rows = point_where(speller, point_tentative(point_table(subject->from)),
                                    SPELL(speller, NOT_NULL, id));
    bool share = false;
    vec_each (column, table_of_model(subject).columns) {
        enum type_family family = column.type ? type_family_of(column.type) : TYPE_UNKNOWN;
        if (!type_family_is_number(family) || family == TYPE_INTEGER)
            continue;
        const char *amount = spell_name(speller, column.name);
        struct reading counts =
            PROBE(subject->prober, rows,
                  {NULL, SPELL(speller, DISTINCT_TUPLES,
                               arena_printf(subject->arena, "%s, %s", id, amount))},
                  {NULL, SPELL(speller, DISTINCT_VALUES, amount)});
        share |= reading_int(counts, 0) == keys && reading_int(counts, 1) * 4 >= keys * 3;
    }
    return share;
}

static bool check_id(struct subject *subject, const char *name, struct field *origin,
                     const char *reason)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    const char *value = spell_name(speller, name);
    struct table_key key = {.names = {&name, 1, 1}};
    int64_t rows = table_rows(subject, table);
    if (rows < 0 || rows >= LARGE_TABLE_ROWS)
        return false;
    struct key_counts counts =
        count_keys(subject, point_table(table.from), &(strings){&value, 1, 1}, NULL);
    if (!counts.repeated || counts.keys < FEWEST_KEYS || counts.repeated * 4 > counts.keys ||
        (reason == same_amounts
             ? !share_an_amount(subject, value, counts.keys)
             : !subject->node->keys.count && has_other_grain(subject, table) != NO))
        return false;
    struct suspect suspect = {.query = subject->sql->root};
    vec_push(subject->arena, &suspect.names, name);
    struct repeat_cause cause = repeat_cause_in_query(subject, suspect.query, &suspect.names);
    /* Joins are trap.near-lookup's, and a UNION or a grouping may be meant to give a finer grain.
     */
    if (cause.step != REPEAT_UNNEST && (cause.step != REPEAT_SOURCE || cause.side))
        return false;
    suspect.operand = cause.step == REPEAT_SOURCE && reason != same_amounts
                          ? dedupe_of(subject->arena, origin)
                          : NULL;
    cJSON *finding =
        finding_of(subject, &expected, name, suspect.operand ? suspect.operand->span : cause.place,
                   (const char *[]){name, reason, spell_number(speller, counts.repeated),
                                    spell_number(speller, counts.keys)});
    finding_show(subject, finding, counts.reading);
    finding_show_rows(subject, finding, table_key_repeats(subject, table, key));
    finding_weight(finding, counts.repeated, counts.keys);
    /* Rows that have no such id would be merged by an edit that keeps one for each. */
    if (reason != same_amounts || glance_column(glance_model(subject), name).has_no_null)
        finding_blame(subject, finding, &cause, suspect);
    return true;
}

void check_expected_ids(struct subject *subject)
{
    size_t tried = 0;
    vec_each (output, &subject->sql->root->outputs) {
        struct field *origin = output->field ? field_origin(output->field) : NULL;
        if (!origin || !origin->source->relation || is_in_declared_key(subject, output->name))
            continue;
        const char *reason = reason_for(subject, output->name, origin);
        if (reason && !glance_column(glance_model(subject), output->name).is_unique &&
            (++tried > MOST_IDS || check_id(subject, output->name, origin, reason)))
            return;
    }
}
