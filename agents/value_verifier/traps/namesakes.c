/* A query that takes a name for an identity, and so merges the few things that share one. */
#include <string.h>

#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

static const struct kind merged = {"namesakes", STATUS_WARN,
                                   "going by {} merges rows that differ in {}, in {} of {} groups",
                                   .hint = "Different things share a name. Go by the id as well."};

/* `guide` for `guide_name`, and "" for `name`. */
static const char *stem_of(struct arena *arena, const char *name)
{
    const char *end = strrchr(name, '_');
    return arena_strndup(arena, name, end ? (size_t)(end - name) : 0);
}

/* The columns beside a name that identify what it names. */
static fields ids_of(struct subject *subject, const struct field *name)
{
    struct arena *arena = subject->arena;
    const struct vocabulary *words = subject->workspace->words;
    const char *thing = stem_of(arena, name->name);
    fields ids = {0};
    vec_each (field, &name->source->fields)
        if (field->name && *thing && text_equal_nocase(stem_of(arena, field->name), thing) &&
            (name_is_id(words, field->name) || NAME_ENDS_IN(subject, field->name, references)))
            vec_push(arena, &ids, field);
    struct field *first = name->source->fields.items[0];
    if (!ids.count && first->name && name_is_id(words, first->name) &&
        (!*thing || NAME_ENDS_IN(subject, thing, name_parts) ||
         (!name_identified(arena, words, first->name) &&
          name_ends_in(arena, source_label(name->source), thing))))
        vec_push(arena, &ids, first);
    return ids;
}

/* One that counts, picks or lists the ids knows that there may be several. */
static bool minds(const struct query *query, const struct field *id, bool is_dedupe)
{
    vec_each (expr, &query->exprs)
        if (expr->field == id && expr->clause != CLAUSE_FROM && expr->clause != CLAUSE_WHERE &&
            !is_dedupe)
            return true;
    return false;
}

/* The groups, as `keys`, and as `repeated` those that have several ids, each with but one name. */
static struct key_counts count_merged(struct subject *subject, struct query *query,
                                      const strings *keys, const struct field *name,
                                      const struct field *id)
{
    const struct speller *speller = subject->speller;
    const char *value = field_sql(subject->arena, id), *label = field_sql(subject->arena, name);
    struct point rows = point_where(speller, point_tentative(point_input(speller, query, NULL)),
                                    SPELL(speller, NOT_NULL, label));
    struct point groups = point_select(
        speller, rows, SPELL(speller, NAMED, SPELL(speller, DISTINCT_VALUES, value), "ids"),
        SPELL(speller, GROUP_BY, spell_list(speller, keys)));
    struct reading reading = PROBE(
        subject->prober, groups, {"groups", SPELL(speller, ROWS)},
        {"with several ids", SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "ids", "1"))});
    struct key_counts counts = {reading, reading_int(reading, 0), reading_int(reading, 1)};
    if (!counts.repeated || counts.keys < 4 || counts.repeated * 3 > counts.keys)
        return (struct key_counts){0};
    struct key_counts names =
        count_keys(subject, rows, &(strings){&value, 1, 1}, SPELL(speller, DISTINCT_VALUES, label));
    return reading_int(names.reading, 2) == 1 ? counts : (struct key_counts){0};
}

/* A key that is made of the name is then made of the id. */
static void suspect_id(struct subject *subject, cJSON *finding, struct expr *use,
                       const struct field *id, bool is_dedupe)
{
    struct arena *arena = subject->arena;
    const char *name = edit_field_name(arena, id);
    patches changes = {0};
    if (is_dedupe && (!use->parent || use->parent->kind == EXPR_WINDOW))
        patch_replace(arena, &changes, use->span, name);
    if (!is_dedupe && use->query->groups.count &&
        edit_add_group_key(arena, &changes, use->query, name))
        vec_each (read, &use->query->exprs)
            if (read->field == use->field && read->parent && expr_item_name(read) &&
                name_is_id(subject->workspace->words, expr_item_name(read)))
                patch_replace(arena, &changes, read->span, name);
    finding_suspect(subject, finding,
                    suspect_rewritten(arena, use, arena_printf(arena, "go by %s", name), changes));
}

static bool report(struct subject *subject, struct query *query, const strings *keys,
                   struct expr *use, bool is_dedupe)
{
    fields ids = ids_of(subject, use->field);
    vec_each (id, &ids)
        if (minds(query, id, is_dedupe) || strings_has_nocase(keys, field_sql(subject->arena, id)))
            return false;
    if (!ids.count || inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return false;
    /* Where one id agrees with the name, the others number versions of one thing. */
    struct key_counts counts = {0};
    bool all_differ = true;
    vec_each (id, &ids) {
        counts = count_merged(subject, query, keys, use->field, id);
        all_differ &= counts.repeated > 0;
    }
    if (!all_differ)
        return false;
    const char *name = use->field->name;
    cJSON *finding = finding_of(subject, &merged, name, use->span,
                                (const char *[]){name, ids.items[ids.count - 1]->name,
                                                 spell_number(subject->speller, counts.repeated),
                                                 spell_number(subject->speller, counts.keys)});
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    suspect_id(subject, finding, use, ids.items[ids.count - 1], is_dedupe);
    return true;
}

/* What it makes one row for each of. A DISTINCT of one column is a list of names. */
static exprs merged_by(struct arena *arena, struct query *query)
{
    exprs parts = query->keys.count ? query->keys : query->distinct_on;
    if (parts.count || !query->distinct || query->outputs.count < 2)
        return parts;
    vec_each (output, &query->outputs) {
        if (!output->expr)
            return (exprs){0};
        if (!output->reads_many_rows)
            vec_push(arena, &parts, output->expr);
    }
    return parts;
}

void check_namesakes(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    exprs parts = merged_by(arena, query);
    struct expr *rank = parts.count ? NULL : query_picks_by(arena, query);
    if (rank) {
        parts = rank->partitions;
        query = rank->query;
    }
    strings keys = {0};
    vec_each (part, &parts)
        if (expr_fields(arena, part).count)
            vec_push(arena, &keys, expr_sql(arena, part));
    if (!keys.count || !spell_list(subject->speller, &keys) || query->has_grouping_sets ||
        !query_is_measurable(query))
        return;
    vec_each (part, &parts) {
        exprs nodes = expr_nodes(arena, part);
        vec_each (node, &nodes)
            if (node->field && NAME_ENDS_IN(subject, node->field->name, proper_names) &&
                report(subject, query, &keys, node, rank || query->distinct_on.count))
                return;
    }
}
