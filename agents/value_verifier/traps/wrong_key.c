/* A key is read from the wrong column, though the right one is at hand: from the side of an outer
 * join that may be missing, or from a table's own id. */
#include "agents/facts/join_links.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/naming.h"
#include "agents/facts/tally.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct kind
    shown = {"padded-key", STATUS_WARN,
             "{} is NULL in the rows with no match, which {} has a key for",
             .hint = "Take the key from the side that is kept, or from both by COALESCE."},
    chained =
        {"padded-key", STATUS_WARN,
         "{} is NULL in rows that an earlier join did not match, which would match here by {}",
         .hint = "Join on the key of the side that is kept, or on both by COALESCE."},
    own_id = {"other-key", STATUS_WARN,
              "{} is its own table's id, and is compared with another's, though that table has {}",
              .hint =
                  "Ids that count from 1 match by chance. Join on the column that refers to it."};

/* A key that an outer join pads, and the key that it equals where there is a match. */
struct padding {
    struct source *join;
    struct field *padded, *kept;
};

static const char *filled(struct subject *subject, struct padding key)
{
    struct arena *arena = subject->arena;
    const char *kept = field_sql(arena, key.kept);
    return key.join->join_type == JOIN_LEFT
               ? kept
               : SPELL(speller_for(subject, key.join->owner), COALESCE,
                       arena_printf(arena, "%s, %s", field_sql(arena, key.padded), kept));
}

static const char *is_lost(struct subject *subject, struct padding key)
{
    const struct speller *speller = subject->speller;
    return SPELL(speller, BOTH, SPELL(speller, IS_NULL, field_sql(subject->arena, key.padded)),
                 SPELL(speller, NOT_NULL, field_sql(subject->arena, key.kept)));
}

static void report(struct subject *subject, const struct kind *kind, struct expr *use,
                   struct reading rows, const char *instead, patches changes)
{
    const char *summary = arena_printf(subject->arena, "take %s in the place of %s", instead,
                                       subject_excerpt(subject, use->span));
    finding_at_suspect(subject, kind, rows,
                       suspect_rewritten(subject->arena, use, summary, changes), instead);
}

static bool is_selected(const struct field *field)
{
    const struct query *query = field->source->owner;
    vec_each (expr, &query->exprs)
        if (expr->field == field && expr->clause == CLAUSE_SELECT)
            return true;
    vec_each (output, &query->outputs)
        if (output->field == field)
            return true;
    return false;
}

/* Under another name it may be meant to show whether there was a match. */
static bool check_shown(struct subject *subject, struct padding key)
{
    const struct speller *speller = subject->speller;
    struct query *query = key.join->owner;
    struct output *output = query_output(query, key.padded->name);
    struct expr *item = output && output->field == key.padded ? output->expr : NULL;
    if (!item || is_selected(key.kept) || !text_equal_nocase(key.kept->name, key.padded->name))
        return false;
    struct reading rows =
        PROBE(subject->prober, point_tentative(point_input(speller, query, NULL)),
              {"rows with no key", SPELL(speller, ROWS_WHERE, is_lost(subject, key))},
              {"rows", SPELL(speller, ROWS)});
    if (!reading_int(rows, 0))
        return false;
    const char *instead = filled(subject, key);
    patches changes = {0};
    vec_each (expr, &query->exprs)
        if (expr->field == key.padded && (expr == item || expr->clause == CLAUSE_GROUP))
            patch_replace(subject->arena, &changes, expr->span,
                          expr == item && !item->alias && key.join->join_type != JOIN_LEFT
                              ? SPELL(speller_for(subject, query), NAMED, instead,
                                      spell_name(speller, output->name))
                              : instead);
    report(subject, &shown, item, rows, instead, changes);
    return true;
}

static bool check_chained(struct subject *subject, struct padding key, struct source *later)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings conditions = {0};
    key_pairs pairs = key_pairs_of(&conditions, arena, later);
    struct expr *use = NULL;
    vec_each (pair, &pairs) {
        bool is_it = pair.equality && pair.fields[0] == key.padded;
        use = is_it ? pair.operands[0] : use;
        vec_push(
            arena, &conditions,
            SPELL(speller, EQUAL, is_it ? field_sql(arena, key.kept) : pair.sql[0], pair.sql[1]));
    }
    if (!use)
        return false;
    struct point all = point_filtered(subject, later->left, NULL),
                 lost = point_where(speller, point_where(speller, all, is_lost(subject, key)),
                                    join_finds(subject, later, &conditions, NULL));
    struct reading rows = probe_rows(subject->prober, lost, "rows that would match");
    if (!reading_int(rows, 0))
        return false;
    patches changes = {0};
    patch_replace(arena, &changes, use->span, filled(subject, key));
    report(subject, &chained, use, rows, filled(subject, key), changes);
    finding_weight(cJSON_GetArrayItem(subject->findings, (int)json_count(subject->findings) - 1),
                   reading_int(rows, 0), reading_int(probe_rows(subject->prober, all, NULL), 0));
    return true;
}

static bool check_padding(struct subject *subject, struct padding key)
{
    if (check_shown(subject, key))
        return true;
    vec_each (later, &key.join->owner->joins)
        if (later != key.join && source_within(key.join, later->left) &&
            later->join_type != JOIN_INNER && check_chained(subject, key, later))
            return true;
    return false;
}

static bool is_first_column(struct field *field)
{
    const struct field *origin = field_origin(field);
    return origin->source->relation && origin == origin->source->fields.items[0];
}

/* `own` is the first column of its table, which also has a column of the other key's name. */
static bool check_own_id(struct subject *subject, struct source *join, struct expr *own,
                         struct field *theirs)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct source *table = own->field->source;
    const char *thing = name_identified(arena, subject->workspace->words, theirs->name);
    struct field *reference = thing && !table->is_open ? source_field(table, theirs->name) : NULL;
    if (!reference || reference == own->field || join_reads(arena, join, reference) ||
        !is_first_column(own->field) || !is_first_column(theirs) ||
        !name_is_id(subject->workspace->words, own->field->name) ||
        name_has(arena, own->field->name, thing) ||
        field_origin(theirs)->source->relation == field_origin(reference)->source->relation)
        return false;
    const char *instead = field_sql(arena, reference);
    struct reading rows = PROBE(
        subject->prober, point_filtered(subject, join, NULL),
        {"rows matched to another",
         SPELL(speller, ROWS_WHERE, SPELL(speller, UNEQUAL, instead, field_sql(arena, theirs)))},
        {"rows", SPELL(speller, ROWS)});
    if (!reading_int(rows, 0))
        return false;
    patches changes = {0};
    patch_replace(arena, &changes, own->span, instead);
    report(subject, &own_id, own, rows, instead, changes);
    return true;
}

bool check_wrong_keys(struct subject *subject, struct source *join)
{
    key_pairs pairs = key_pairs_of(NULL, subject->arena, join);
    vec_each (pair, &pairs) {
        struct field *left = pair.fields[0], *right = pair.fields[1];
        if (!pair.equality || !left || !right)
            continue;
        if ((join->join_type != JOIN_INNER &&
             check_padding(subject, (struct padding){join, right, left})) ||
            (join->join_type == JOIN_FULL &&
             check_padding(subject, (struct padding){join, left, right})) ||
            check_own_id(subject, join, pair.operands[0], right) ||
            check_own_id(subject, join, pair.operands[1], left))
            return true;
    }
    return false;
}
