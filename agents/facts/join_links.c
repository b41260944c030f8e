#include "agents/facts/join_links.h"

#include "agents/facts/joins.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/range.h"

enum { MOST_NAMESAKES = 4, MOST_GUESSES = 120, MOST_COMPLETIONS = 3 };

fields side_fields(struct arena *arena, const struct source *side)
{
    fields list = {0};
    vec_each (table, &side->owner->tables)
        vec_each (field, &table->fields)
            if (field->name && source_is_visible(table, side))
                vec_push(arena, &list, field);
    return list;
}

bool field_is_used(const struct field *field)
{
    const struct query *query = field->source->owner;
    vec_each (expr, &query->exprs)
        if (expr->field == field)
            return true;
    vec_each (output, &query->outputs)
        if (output->field == field)
            return true;
    return false;
}

bool join_reads(struct arena *arena, const struct source *join, const struct field *field)
{
    exprs terms = join_terms(arena, join);
    vec_each (term, &terms) {
        fields named = expr_fields(arena, term);
        vec_each (one, &named)
            if (one == field)
                return true;
    }
    return strings_has_nocase(&join->using_columns, field->name);
}

static bool may_be_key(struct field *field)
{
    const struct output *made = field_origin(field)->output;
    enum type_family family = family_of_field(field);
    return family == TYPE_TEXT || family == TYPE_INTEGER || family == TYPE_DATE ||
           family == TYPE_OTHER || (family == TYPE_UNKNOWN && !(made && made->reads_many_rows));
}

static bool are_comparable(struct field *own, struct field *theirs)
{
    enum type_family one = family_of_field(own), other = family_of_field(theirs);
    return one == other || one == TYPE_UNKNOWN || other == TYPE_UNKNOWN;
}

/* The columns that a side's query reads and leaves out, if another could be added to it. */
static fields fields_left_out(struct arena *arena, const struct source *side)
{
    const struct query *query = side->query;
    fields list = {0};
    if (!query || !query->from || !query_is_own(query) || !side->name || side->is_open ||
        side->column_aliases.count || (query->aggregates && !query->keys.count))
        return list;
    fields below = side_fields(arena, source_leading(query->from));
    vec_each (field, &below) {
        bool is_passed = false;
        vec_each (output, &query->outputs)
            is_passed |= output->field == field || text_equal_nocase(output->name, field->name);
        if (!is_passed)
            vec_push(arena, &list, field);
    }
    return list;
}

/* A table that is joined to itself agrees with itself in every column. */
static bool is_same_column(struct field *own, struct field *theirs)
{
    const struct relation *relation = field_origin(own)->source->relation;
    bool is_group_key = own->output && own->output->query->aggregates;
    return relation && relation == field_origin(theirs)->source->relation && !is_group_key;
}

static struct link namesake_link(struct subject *subject, const struct source *side,
                                 struct field *own, struct field *theirs)
{
    struct arena *arena = subject->arena;
    struct link link = {.own = own, .theirs = theirs};
    if (own->source->owner != side->owner) {
        const char *name = edit_field_name(arena, own);
        edit_add_item(arena, &link.exposes, side->query, NULL, name, NULL);
        if (side->query->aggregates)
            edit_add_group_key(arena, &link.exposes, side->query, name);
        *(link.own = NEW(arena, struct field)) = (struct field){
            .name = own->name, .type = field_origin(own)->type, .source = (struct source *)side};
    }
    struct speller styled = {arena, subject->speller->dialect, edit_shouts(side->owner)};
    link.condition = SPELL(&styled, EQUAL, field_sql(arena, link.own), field_sql(arena, theirs));
    return link;
}

links side_namesakes(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    fields owns = side_fields(arena, side), hidden = fields_left_out(arena, side),
           others = side_fields(arena, side_opposite(side));
    vec_each (field, &hidden)
        vec_push(arena, &owns, field);
    links found = {0};
    strings names = {0};
    vec_each (own, &owns)
        vec_each (theirs, &others) {
            if (found.count == MOST_NAMESAKES || !text_equal_nocase(own->name, theirs->name) ||
                strings_has_nocase(&names, own->name))
                continue;
            vec_push(arena, &names, own->name);
            /* An author who uses both knows that they differ. */
            bool is_known_apart =
                own->source->owner == side->owner && field_is_used(own) && field_is_used(theirs);
            if (!is_known_apart && may_be_key(own) && may_be_key(theirs) &&
                are_comparable(own, theirs) && !join_reads(arena, side->parent, own) &&
                !join_reads(arena, side->parent, theirs) && !is_same_column(own, theirs))
                vec_push(arena, &found, namesake_link(subject, side, own, theirs));
        }
    return found;
}

links side_namesakes_at_odds(struct subject *subject, struct source *side)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    links all = side_namesakes(subject, side), at_odds = {0};
    patches exposes = {0};
    vec_each (link, &all)
        vec_push_all(arena, &exposes, &link.exposes);
    struct point pairs = point_pairs(subject, side->parent, &exposes);
    vec_each (link, &all) {
        struct reading counts =
            PROBE(subject->prober, pairs, {NULL, SPELL(speller, ROWS_WHERE, link.condition)},
                  {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, NEGATED, link.condition))});
        if (counts.refusal || (reading_int(counts, 0) && reading_int(counts, 1)))
            vec_push(arena, &at_odds, link);
    }
    return at_odds;
}

static int64_t met(struct meetings meetings)
{
    return meetings.once + meetings.several;
}

static bool is_nearly_all(int64_t part, int64_t whole)
{
    return part > 1 && part * 10 >= whole * 9;
}

static bool is_in_declared_key(struct subject *subject, const struct field *field)
{
    key_list keys = keys_of_source(&subject->keys, field->source);
    vec_each (key, &keys)
        vec_each (part, &key.fields)
            if (part == field && key.fields.count > 1 && key.certainty == CERTAINTY_DECLARED)
                return true;
    return false;
}

/* `repeats` says whether the side repeats the join's keys. Small inputs are tallied both ways. */
static bool belongs_to_key(struct link *link, struct subject *subject, struct source *side,
                           bool repeats, bool is_small)
{
    const struct speller *speller = subject->speller;
    const char *own = field_sql(subject->arena, link->own),
               *theirs = field_sql(subject->arena, link->theirs);
    const char *is_foreign =
        SPELL(speller, NEGATED,
              SPELL(speller, AMONG, theirs,
                    point_subquery(speller,
                                   point_where(speller, point_source(speller, side, &link->exposes),
                                               SPELL(speller, NOT_NULL, own)),
                                   own)));
    const char *tests[] = {link->condition, SPELL(speller, UNEQUAL, own, theirs), is_foreign};
    struct tally forth = side_tally(subject, side, &(strings){tests, repeats ? 2 : 3, 3},
                                    &link->exposes),
                 back = is_small ? side_tally(subject, side_opposite(side), &(strings){tests, 1, 3},
                                              &link->exposes)
                                 : (struct tally){0};
    if (!back.all.several)
        back = (struct tally){.where = NEW(subject->arena, struct meetings)};
    link->evidence = forth.reading;
    link->rows = forth.rows;
    link->astray = met(forth.where[1]);
    if (!link->astray)
        return false;
    if (repeats)
        return (!forth.where[0].several && is_nearly_all(forth.where[0].once, forth.rows)) ||
               (!back.where[0].several && is_nearly_all(back.where[0].once, back.rows));
    /* With no row multiplied, it could be an attribute that has changed since, unless it is part of
     * a key or the rows astray belong to a scope of which the side knows nothing. */
    bool is_beside_key = false;
    vec_each (field, &link->theirs->source->fields)
        is_beside_key |= join_reads(subject->arena, side->parent, field);
    return is_beside_key && !forth.all.several && link->astray * 2 <= forth.rows && back.rows > 1 &&
           met(back.where[0]) == back.rows &&
           (is_in_declared_key(subject, link->theirs) || is_in_declared_key(subject, link->own) ||
            (link->astray > 1 && met(forth.where[2]) == link->astray));
}

links side_missing_namesakes(struct subject *subject, struct source *side)
{
    links found = {0}, possible = side_namesakes(subject, side);
    if (!possible.count || join_range(subject->arena, side->parent).compares ||
        side_meets_once(&subject->keys, side) == CERTAINTY_DECLARED ||
        side_joins_a_key(subject, side))
        return found;
    enum answer repeats = side_repeats_keys(subject, side),
                is_small = inputs_are_below(subject, LARGE_TABLE_ROWS);
    if (repeats == UNKNOWN || is_small == UNKNOWN || (repeats == NO && is_small == NO))
        return found;
    if (is_small == YES)
        possible = side_namesakes_at_odds(subject, side);
    vec_each (link, &possible)
        if (belongs_to_key(&link, subject, side, repeats == YES, is_small == YES))
            vec_push(subject->arena, &found, link);
    return found;
}

/* Two tables' own ids may well run alike, with no tie between them. */
static bool is_first_column(struct field *field)
{
    const struct field *origin = field_origin(field);
    return origin == origin->source->fields.items[0];
}

static void guess(links *list, struct arena *arena, const char *condition, struct field *own,
                  struct field *theirs)
{
    if (list->count < MOST_GUESSES)
        vec_push(arena, list, (struct link){condition, own, .theirs = theirs});
}

static links guesses(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    const struct speller *speller =
        &(struct speller){arena, subject->speller->dialect, edit_shouts(side->owner)};
    fields all = side_fields(arena, side), others = side_fields(arena, side_opposite(side)),
           owns = {0};
    vec_each (own, &all)
        if (!join_reads(arena, side->parent, own))
            vec_push(arena, &owns, own);
    links list = {0};
    vec_each (from, &owns) {
        struct field *to = from_index + 1 < owns.count ? owns.items[from_index + 1] : NULL;
        vec_each (theirs, &others)
            if (to && field_is_moment(from) && field_is_moment(to) && field_is_moment(theirs))
                guess(&list, arena,
                      SPELL(speller, IN_PERIOD, field_sql(arena, theirs), field_sql(arena, from),
                            field_sql(arena, to)),
                      from, theirs);
    }
    vec_each (own, &owns) {
        const char *name = field_sql(arena, own);
        if (family_of_field(own) == TYPE_BOOLEAN) {
            guess(&list, arena, name, own, NULL);
            guess(&list, arena, SPELL(speller, NEGATED, name), own, NULL);
        }
        if (field_is_moment(own))
            guess(&list, arena, SPELL(speller, IS_NULL, name), own, NULL);
    }
    vec_each (own, &owns)
        vec_each (theirs, &others) {
            enum type_family family = family_of_field(own);
            if ((family == TYPE_TEXT || family == TYPE_DATE ||
                 (family == TYPE_INTEGER && !field_is_used(own) && !is_first_column(own))) &&
                family == family_of_field(theirs) && !is_same_column(own, theirs))
                guess(&list, arena,
                      SPELL(speller, EQUAL, field_sql(arena, own), field_sql(arena, theirs)), own,
                      theirs);
        }
    return list;
}

links side_completions(struct subject *subject, struct source *side)
{
    links found = side_missing_namesakes(subject, side), possible = guesses(subject, side);
    if (found.count || !possible.count)
        return found;
    strings conditions = {0};
    vec_each (link, &possible)
        vec_push(subject->arena, &conditions, link.condition);
    struct tally tally = side_tally(subject, side, &conditions, NULL);
    vec_each (link, &possible)
        if (tally.all.several && tally.rows > 1 && tally.where[link_index].once == tally.rows &&
            found.count < MOST_COMPLETIONS)
            vec_push(subject->arena, &found, link);
    return found;
}
