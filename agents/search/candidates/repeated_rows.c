#include "agents/search/candidates/repeated_rows.h"

#include "agents/facts/columns.h"
#include "agents/facts/join_links.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/findings/remedy.h"

static strings key_names(struct subject *subject, const struct repeat_cause *cause)
{
    strings names = {0};
    vec_each (name, &cause->names)
        vec_push(subject->arena, &names, spell_name(subject->speller, name));
    return names;
}

const char *cause_key_sql(struct subject *subject, const struct repeat_cause *cause)
{
    strings names = key_names(subject, cause);
    return names.count ? spell_list(subject->speller, &names) : NULL;
}

/* Whether two rows that agree in the key, and in `more`, differ in anything. */
static enum answer some_differ(struct subject *subject, const struct repeat_cause *cause,
                               const strings *more)
{
    const struct speller *speller = subject->speller;
    strings key = key_names(subject, cause), all = {0};
    vec_each (name, more)
        vec_push(subject->arena, &key, name);
    vec_each (field, &cause->table->fields)
        vec_push(subject->arena, &all, field->name ? spell_name(speller, field->name) : NULL);
    return reading_exceeds(PROBE(
        subject->prober, point_tentative(point_source(speller, cause->table, NULL)),
        {NULL,
         SPELL(speller, DISTINCT_VALUES, SPELL(speller, ROW_TEXT, spell_list(speller, &all)))},
        {NULL,
         SPELL(speller, DISTINCT_VALUES, SPELL(speller, ROW_TEXT, spell_list(speller, &key)))}));
}

enum answer table_repeats_are_copies(struct subject *subject, const struct repeat_cause *cause)
{
    return cause->names.count ? answer_not(some_differ(subject, cause, &(strings){0})) : UNKNOWN;
}

static const char *time_column(struct subject *subject, const struct repeat_cause *cause,
                               bool as_versions)
{
    const char *best = NULL;
    int best_rank = as_versions ? 2 : 0;
    vec_each (field, &cause->table->fields) {
        enum type_family family = family_of_field(field);
        if (!type_family_is_moment(family) || strings_has_nocase(&cause->names, field->name))
            continue;
        int rank = NAME_SAYS(subject, field->name, versions)     ? 4
                   : NAME_SAYS(subject, field->name, load_times) ? 3
                                                                 : 1 + (family == TYPE_TIMESTAMP);
        if (rank > best_rank) {
            best = spell_name(subject->speller, field->name);
            best_rank = rank;
        }
    }
    return best;
}

const char *table_latest_order(struct subject *subject, const struct repeat_cause *cause,
                               bool as_versions)
{
    const struct speller *speller = speller_for(subject, cause->query);
    const char *time = cause->names.count ? time_column(subject, cause, as_versions) : NULL;
    strings order = {0};
    if (!time)
        return NULL;
    vec_push(subject->arena, &order, time);
    enum answer has_ties = some_differ(subject, cause, &order);
    const char *first = cause->table->fields.items[0]->name;
    if (has_ties == YES && first && !strings_has_nocase(&cause->names, first)) {
        vec_push(subject->arena, &order, spell_name(speller, first));
        has_ties = some_differ(subject, cause, &order);
    }
    order = spell_each(speller, FORM_LATEST_FIRST, &order);
    return has_ties == NO ? spell_list(speller, &order) : NULL;
}

bool field_is_amount(struct subject *subject, struct field *field)
{
    enum additivity adds =
        definition_additivity(subject->workspace, field_definition(subject->workspace, field));
    return adds == ADDS_UP ||
           (adds == ADDS_UNKNOWN && type_family_is_number(family_of_field(field)) &&
            !name_is_id(subject->workspace->words, field->name) &&
            !NAME_SAYS(subject, field->name, unit_values) &&
            !NAME_SAYS(subject, field->name, catalogs));
}
