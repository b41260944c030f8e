/* A dedupe's partition is not its rows' identity: it is wider, or another thing's. */
#include <stdlib.h>

#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/facts/windows.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

enum { FEWEST_IDS = 6 };

static const struct kind
    too_wide = {"dedupe-key", STATUS_WARN,
                "the dedupe keeps {} rows that repeat a value of {}, as it also partitions by {}",
                .hint = "Partition by the id alone, since the rest may change."},
    of_parent = {"dedupe-key", STATUS_WARN,
                 "the dedupe drops {} rows that have their own {}, as it partitions by {}",
                 .hint = "Partition by the rows' own id, which is what comes twice."};

struct field *pick_own_id(struct subject *subject, const struct expr *rank)
{
    struct source *table = rank->query->from ? source_leading(rank->query->from) : NULL;
    struct field *first = table && table->fields.count ? table->fields.items[0] : NULL;
    return first && first->name && name_is_id(subject->workspace->words, first->name) ? first
                                                                                      : NULL;
}

/* With the columns that a hash or a concatenation is made of in its place. None if a part is any
 * other expression. */
static fields columns_of_partition(struct subject *subject, const struct expr *rank)
{
    struct arena *arena = subject->arena;
    fields list = {0};
    vec_each (part, &rank->partitions) {
        struct source *table = part->field ? part->field->source : NULL;
        struct expr *made = table ? field_definition(subject->workspace, part->field) : part;
        fields inputs = key_ingredients(arena, made), beside = {0};
        vec_each (input, &inputs) {
            struct field *field = !table           ? input
                                  : table->is_open ? NULL
                                                   : source_field(table, input->name);
            if (field)
                vec_push(arena, &beside, field);
        }
        if (inputs.count > 1 && beside.count == inputs.count)
            vec_push_all(arena, &list, &beside);
        else if (part->field)
            vec_push(arena, &list, part->field);
        else
            return (fields){0};
    }
    return list;
}

static bool is_bare_id(struct subject *subject, const struct field *field)
{
    const struct vocabulary *words = subject->workspace->words;
    return name_is_id(words, field->name) && !name_identified(subject->arena, words, field->name);
}

/* Such as a tenant or a source system, within which an id is counted. */
static bool is_scope(struct subject *subject, const struct field *field)
{
    return NAME_SAYS(subject, field->name, origins) || NAME_SAYS(subject, field->name, scopes);
}

/* What is part of a finer grain, and no attribute that changes. */
static bool tells_things_apart(struct subject *subject, struct field *field)
{
    if (field_is_moment(field))
        return !NAME_SAYS(subject, field->name, change_times) &&
               !NAME_SAYS(subject, field->name, load_times) &&
               !NAME_SAYS(subject, field->name, arrival_times);
    return family_of_field(field) == TYPE_INTEGER ||
           name_is_id(subject->workspace->words, field->name) ||
           NAME_SAYS(subject, field->name, lines) || is_scope(subject, field) ||
           NAME_ENDS_IN(subject, field->name, references);
}

/* As `promo_name` does `promo_id`. */
static bool labels_one_of(struct subject *subject, const struct field *field, const fields *ids)
{
    vec_each (id, ids) {
        const char *thing = name_identified(subject->arena, subject->workspace->words, id->name);
        if (thing && name_has(subject->arena, field->name, thing) &&
            NAME_ENDS_IN(subject, field->name, labels))
            return true;
    }
    return false;
}

/* The parts that say which thing a row is; none where the others may say so too. */
static fields identity_among(struct subject *subject, const fields *parts, struct field *own_id)
{
    bool has_bare_id = false;
    vec_each (part, parts)
        has_bare_id |= is_bare_id(subject, part);
    fields identity = {0};
    vec_each (part, parts)
        if (has_bare_id ? is_bare_id(subject, part) || is_scope(subject, part)
                        : tells_things_apart(subject, part))
            vec_push(subject->arena, &identity, part);
    if (has_bare_id || (identity.count == 1 && identity.items[0] == own_id))
        return identity;
    vec_each (part, parts)
        if (!vec_has(&identity, part) && !labels_one_of(subject, part, &identity))
            return (fields){0};
    return identity;
}

/* A history keeps each version, and ends it where the next one starts. */
static bool makes_periods(struct subject *subject)
{
    vec_each (expr, subject_exprs(subject))
        if (window_is_shift(expr))
            return true;
    return false;
}

struct comparison {
    struct reading reading;
    int64_t kept, things, rows;
};

static struct comparison compare_with(struct subject *subject, struct expr *rank,
                                      const fields *identity)
{
    const struct speller *speller = subject->speller;
    strings now = exprs_sql(subject->arena, &rank->partitions), then = {0};
    vec_each (field, identity)
        vec_push(subject->arena, &then, field_sql(subject->arena, field));
    strings present = spell_each(speller, FORM_NOT_NULL, &then);
    struct reading counts =
        PROBE(subject->prober,
              point_where(speller, point_tentative(look_at_input(subject, rank->query).first),
                          spell_all(speller, &present)),
              {"rows kept", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &now))},
              {"ids", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &then))},
              {"rows", SPELL(speller, ROWS)});
    return (struct comparison){counts, reading_int(counts, 0), reading_int(counts, 1),
                               reading_int(counts, 2)};
}

static void report(struct subject *subject, const struct kind *kind, struct expr *rank,
                   const fields *identity, struct comparison counts)
{
    struct arena *arena = subject->arena;
    const exprs *parts = &rank->partitions;
    struct span place = {parts->items[0]->span.start, parts->items[parts->count - 1]->span.end};
    fields all = columns_of_partition(subject, rank);
    strings names = {0}, written = {0}, others = {0};
    vec_each (field, identity) {
        vec_push(arena, &names, field->name);
        vec_push(arena, &written, edit_field_name(arena, field));
    }
    vec_each (field, &all)
        if (!vec_has(identity, field))
            vec_push(arena, &others, field->name);
    const char *key = strings_join(arena, &names, ", "),
               *instead = strings_join(arena, &written, ", ");
    int64_t rows = llabs(counts.kept - counts.things);
    patches changes = {0};
    patch_replace(arena, &changes, place, instead);
    cJSON *finding = FINDING(subject, kind, key, place, spell_number(subject->speller, rows), key,
                             strings_join(arena, &others, ", "));
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, rows, counts.rows);
    finding_suspect(
        subject, finding,
        suspect_rewritten(arena, rank, arena_printf(arena, "deduplicate by %s", instead), changes));
}

static bool check_too_wide(struct subject *subject, struct expr *rank, const fields *parts)
{
    fields identity = identity_among(subject, parts, pick_own_id(subject, rank));
    if (!identity.count || identity.count == parts->count || makes_periods(subject))
        return false;
    struct comparison counts = compare_with(subject, rank, &identity);
    /* A table's own id is likelier to be meant as the key than one that it refers to. */
    int64_t one_in = is_bare_id(subject, identity.items[0]) ? 2 : 3;
    if (counts.things < FEWEST_IDS || counts.kept <= counts.things ||
        (counts.kept - counts.things) * one_in > counts.things)
        return false;
    report(subject, &too_wide, rank, &identity, counts);
    return true;
}

static bool is_declared_key(const struct subject *subject, const char *name)
{
    vec_each (key, &subject->node->keys)
        if (key.columns.count == 1 && text_equal_nocase(key.columns.items[0], name))
            return true;
    return false;
}

static void check_too_narrow(struct subject *subject, struct pick pick, const fields *parts)
{
    struct field *id = pick_own_id(subject, pick.rank);
    const struct output *first = subject->sql->root->outputs.items[0];
    if (!id || vec_has(parts, id) || field_within(first->field, pick.rank->query) != id ||
        (parts->count > 1 && !is_declared_key(subject, first->name)) ||
        pick_claim(subject, pick.query, pick.rank))
        return;
    fields identity = {&id, 1, 1};
    struct comparison counts = compare_with(subject, pick.rank, &identity);
    /* Ids that never repeat need no dedupe, and it is there to pick one of them. */
    if (counts.things >= FEWEST_IDS && counts.kept < counts.things && counts.rows > counts.things &&
        (counts.rows - counts.things) * 3 <= counts.things)
        report(subject, &of_parent, pick.rank, &identity, counts);
}

void check_pick_identity(struct subject *subject, struct pick pick)
{
    fields parts = columns_of_partition(subject, pick.rank);
    if (parts.count && subject->sql->root->outputs.count &&
        !check_too_wide(subject, pick.rank, &parts))
        check_too_narrow(subject, pick, &parts);
}
