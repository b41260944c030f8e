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
    struct source *join, *side;
    struct field *padded, *kept;
};
typedef VEC(struct padding) paddings;

static const char *filled(struct subject *subject, struct padding key)
{
    struct arena *arena = subject->arena;
    const char *kept = field_sql(arena, key.kept);
    return key.join->join_type == JOIN_LEFT
               ? kept
               : SPELL(speller_for(subject, key.join->owner), COALESCE,
                       arena_printf(arena, "%s, %s", field_sql(arena, key.padded), kept));
}

static const char *is_lost(struct subject *subject, struct padding key, const char *value)
{
    const struct speller *speller = subject->speller;
    return SPELL(speller, BOTH, SPELL(speller, IS_NULL, value),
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

/* The select item that gives the key from the padded side alone, or NULL. Under another name it may
 * be meant to show whether there was a match. */
static struct expr *item_giving(struct padding key)
{
    struct output *output = query_output(key.join->owner, key.padded->name);
    struct expr *item = output ? output->expr : NULL;
    if (!item || is_selected(key.kept) || !text_equal_nocase(key.kept->name, key.padded->name))
        return NULL;
    exprs choices = expr_is(item, "coalesce") ? item->args : (exprs){&item, 1, 1};
    vec_each (choice, &choices)
        if (!choice->field || choice->field->twin ||
            !text_equal_nocase(choice->field->name, key.padded->name) ||
            !source_within(choice->field->source, key.side))
            return NULL;
    return item;
}

/* Also where it is a group's key. */
static void fill_item(patches *changes, struct subject *subject, struct padding key,
                      struct expr *item)
{
    struct arena *arena = subject->arena;
    const char *instead = filled(subject, key);
    vec_each (expr, &item->query->exprs) {
        if (expr != item && (expr->clause != CLAUSE_GROUP || !exprs_alike(arena, expr, item)))
            continue;
        if (!item->field)
            patch_around(arena, changes, expr->args.items[expr->args.count - 1]->span,
                         arena_printf(arena, PATCH_HOLE ", %s", field_sql(arena, key.kept)));
        else if (expr == item && !item->alias && key.join->join_type != JOIN_LEFT)
            patch_replace(arena, changes, expr->span,
                          SPELL(speller_for(subject, item->query), NAMED, instead,
                                spell_name(subject->speller, key.padded->name)));
        else
            patch_replace(arena, changes, expr->span, instead);
    }
}

static bool check_shown(struct subject *subject, const paddings *keys)
{
    const struct speller *speller = subject->speller;
    struct expr *first = NULL;
    struct reading shown_rows = {0};
    const char *instead = NULL;
    patches changes = {0};
    vec_each (key, keys) {
        struct expr *item = item_giving(key);
        if (!item)
            continue;
        const char *lost = is_lost(subject, key, expr_sql(subject->arena, item));
        struct reading rows = PROBE(
            subject->prober, point_tentative(point_input(speller, item->query, NULL)),
            {"rows with no key", SPELL(speller, ROWS_WHERE, lost)}, {"rows", SPELL(speller, ROWS)});
        if (!reading_int(rows, 0))
            continue;
        fill_item(&changes, subject, key, item);
        if (first)
            continue;
        first = item;
        shown_rows = rows;
        instead = item->field ? filled(subject, key) : field_sql(subject->arena, key.kept);
    }
    if (first)
        report(subject, &shown, first, shown_rows, instead, changes);
    return first;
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
                 lost = point_where(
                     speller,
                     point_where(speller, all, is_lost(subject, key, field_sql(arena, key.padded))),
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

static bool check_padding(struct subject *subject, struct source *side, const key_pairs *pairs)
{
    struct source *join = side->parent;
    size_t own = side == join->right;
    paddings keys = {0};
    vec_each (pair, pairs)
        if (pair.fields[0] && pair.fields[1])
            vec_push(subject->arena, &keys,
                     (struct padding){join, side, pair.fields[own], pair.fields[!own]});
    if (check_shown(subject, &keys))
        return true;
    vec_each (key, &keys)
        vec_each (later, &join->owner->joins)
            if (later != join && source_within(join, later->left) &&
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
    if ((join->join_type != JOIN_INNER && check_padding(subject, join->right, &pairs)) ||
        (join->join_type == JOIN_FULL && check_padding(subject, join->left, &pairs)))
        return true;
    vec_each (pair, &pairs)
        if (pair.equality && pair.fields[0] && pair.fields[1] &&
            (check_own_id(subject, join, pair.operands[0], pair.fields[1]) ||
             check_own_id(subject, join, pair.operands[1], pair.fields[0])))
            return true;
    return false;
}
