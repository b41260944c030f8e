/* A join that multiplies rows. It is a fault only where the lookup holds the very same row twice.
 */
#include "agents/compare.h"
#include "agents/joins.h"
#include "agents/remedy.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

enum { LARGE_TABLE_ROWS = 100 * 1000 };

struct lookup {
    struct subject *subject;
    struct source *join, *side, *other;
    sources chain; /* from the side down to its relation; empty if it has none */
};

struct join_counts {
    int64_t before, after; /* rows of the other side in the result, and pairs */
    const char *sql;
};

static sources chain_to_relation(struct arena *arena, struct source *side)
{
    sources chain = {0};
    for (struct source *table = side; table->kind != SOURCE_JOIN && table->kind != SOURCE_OTHER;) {
        vec_push(arena, &chain, table);
        if (table->kind == SOURCE_RELATION)
            return chain;
        if (!query_keeps_rows(table->query))
            break;
        table = source_leading(table->query->from);
    }
    return (sources){0};
}

/* DISTINCT, or DISTINCT ON every column where one has a type that cannot be compared as it is. */
static const char *distinct_rows_of(const struct lookup *lookup, const struct source *table)
{
    struct arena *arena = lookup->subject->arena;
    const struct relation *relation = lookup->chain.items[lookup->chain.count - 1]->relation;
    strings values = {0};
    bool plain = true;
    vec_each (field, &table->fields) {
        int index = relation ? columns_find(&relation->columns, field->name) : -1;
        const char *name = sql_plain_name(arena, field->name);
        const char *value = sql_comparable(arena, lookup->subject->db->dialect, name,
                                           index < 0 ? NULL : relation->columns.items[index].type);
        plain &= value == name;
        vec_push(arena, &values, value);
    }
    return plain ? edit_keywords(arena, table->owner, "distinct")
                 : arena_printf(arena, "%s (%s)", edit_keywords(arena, table->owner, "distinct on"),
                                strings_join(arena, &values, ", "));
}

static patches deduplicate(const struct lookup *lookup, const struct source *table)
{
    struct arena *arena = lookup->subject->arena;
    const char *distinct = distinct_rows_of(lookup, table);
    patches list = {0};
    const struct query *query = table->owner;
    bool is_import = query->parent && query->from == table && query->items.count == 1 &&
                     query->items.items[0]->star && query_keeps_rows(query) && !query->limited &&
                     !query->qualify && query->outputs.count == table->fields.count &&
                     span_known(query->clause_bodies[CLAUSE_SELECT]);
    if (is_import)
        patch_before(arena, &list, query->clause_bodies[CLAUSE_SELECT],
                     arena_printf(arena, "%s ", distinct));
    else
        patch_wrap_source(arena, &list, table,
                          arena_printf(arena, "%s %s * %s", edit_keywords(arena, query, "select"),
                                       distinct, edit_keywords(arena, query, "from")),
                          "");
    return list;
}

static int count_join(struct join_counts *counts, struct error *err, const struct lookup *lookup,
                      const patches *changes)
{
    struct arena *arena = lookup->subject->arena;
    patches numbering = {0};
    strings others = {0}, all = {0};
    const char *present = NULL;
    vec_each (table, &lookup->join->owner->tables) {
        if (table->parent && table->parent->kind == SOURCE_JOIN &&
            source_within(table, lookup->join)) {
            const char *number = trail_number_rows(arena, &numbering, table, changes);
            vec_push(arena, &all, number);
            if (source_within(table, lookup->other))
                vec_push(arena, &others, number);
            if (table == source_leading(lookup->other) || !present)
                present = number;
        }
    }
    const char *items = arena_printf(
        arena, "count(distinct (%s)) as rows_before, count(distinct (%s)) as rows_after",
        strings_join(arena, &others, ", "), strings_join(arena, &all, ", "));
    counts->sql = trail_probe(arena, lookup->join->owner, changes, &numbering, items,
                              arena_printf(arena, "%s is not null", present));
    const struct rows *rows = subject_query(err, lookup->subject, counts->sql, 1);
    counts->before = rows ? rows_int(rows, 0, 0) : 0;
    counts->after = rows ? rows_int(rows, 0, 1) : 0;
    return rows ? 0 : -1;
}

static cJSON *report(const struct lookup *lookup, enum status status,
                     const struct join_counts *counts, const char *verdict)
{
    struct subject *subject = lookup->subject;
    const char *label = source_label(
        lookup->chain.count ? lookup->chain.items[lookup->chain.count - 1] : lookup->side);
    const char *about = arena_printf(subject->arena, "%s as %s", label,
                                     lookup->side->name ? lookup->side->name : "");
    cJSON *finding =
        finding_add(subject, status, "fan-out", about, "the join to %s %s", label, verdict);
    finding_locate(subject, finding,
                   lookup->side == lookup->join->right ? lookup->join->name_span
                                                       : lookup->side->span);
    if (!counts)
        return finding;
    finding_number(finding, "rows before the join", counts->before);
    finding_number(finding, "rows after it", counts->after);
    struct error ignored; /* the counts are the evidence; the sample only illustrates it */
    const char *repeats = side_repeats_query(subject->arena, lookup->side);
    const char *sample =
        repeats ? arena_printf(subject->arena, "%s order by 1 limit %d", repeats, SAMPLE_ROWS)
                : NULL;
    finding_evidence(finding, counts->sql,
                     sample ? subject_query(&ignored, subject, sample, SAMPLE_ROWS) : NULL);
    return finding;
}

static bool reads_only_side(struct arena *arena, struct expr *call, const struct lookup *lookup)
{
    bool reads_side = false;
    vec_each (arg, &call->args) {
        struct lineage lineage = lineage_of_expr(arena, arg);
        vec_each (field, &lineage.fields) {
            if (field->source->owner == lookup->join->owner &&
                !source_within(field->source, lookup->side))
                return false;
            reads_side |= source_within(field->source, lookup->side);
        }
    }
    return reads_side;
}

/* Then the copies may be real events. COUNT(*) counts this side where the other has each key once.
 */
static int side_is_added_up(bool *added, struct error *err, const struct lookup *lookup)
{
    struct subject *subject = lookup->subject;
    bool counts_rows = false, other_repeats = true;
    vec_each (query, &subject->sql->queries) {
        vec_each (expr, &query->exprs) {
            if (!query->is_live || (expr->kind != EXPR_CALL && expr->kind != EXPR_WINDOW) ||
                expr->distinct || !TEXT_IS_ANY(expr->name, "sum", "count", "avg", "count_if"))
                continue;
            counts_rows |= !expr_fields(subject->arena, expr).count;
            if ((*added = reads_only_side(subject->arena, expr, lookup)))
                return 0;
        }
    }
    if (counts_rows && side_repeats_keys(&other_repeats, err, subject, lookup->other) < 0)
        return -1;
    *added = !other_repeats;
    return 0;
}

/* The lowest table of the chain that this model wrote and that only this join reads. */
static const struct source *repair_site(const struct lookup *lookup)
{
    vec_each (table, &lookup->chain)
        if (table->cte && (table->cte->ephemeral || table->cte->uses > 1))
            return table;
    return lookup->chain.items[lookup->chain.count - 1];
}

static int judge_identical(struct error *err, const struct lookup *lookup,
                           const struct join_counts *counts)
{
    struct subject *subject = lookup->subject;
    struct arena *arena = subject->arena;
    const char *label = source_label(lookup->chain.items[lookup->chain.count - 1]);
    struct remedy remedy = {.summary = arena_printf(arena, "deduplicate %s before the join", label),
                            .patches = deduplicate(lookup, repair_site(lookup)),
                            .bullet = SPEC_JOINS,
                            .bullet_text = arena_printf(arena, "%s is deduplicated first", label)};
    bool same, added_up = false;
    if (compare_changed(&same, err, subject, &remedy.patches) < 0 ||
        (!same && side_is_added_up(&added_up, err, lookup) < 0))
        return -1;
    if (same)
        report(lookup, STATUS_PASS, counts, "meets identical rows, which do not change the result");
    else if (added_up)
        finding_hint(
            report(lookup, STATUS_WARN, counts, "meets identical rows, and the model adds them up"),
            "If they are copies, and not separate events, deduplicate them.");
    else
        finding_offer(subject,
                      report(lookup, STATUS_FAIL, counts,
                             "multiplies rows, because it holds the same row more than once"),
                      &remedy);
    return 0;
}

static int has_identical_rows(bool *has, struct error *err, const struct lookup *lookup)
{
    struct subject *subject = lookup->subject;
    const struct source *table = lookup->chain.items[lookup->chain.count - 1];
    const char *name = sql_text(subject->arena, subject->sql, table->name_span);
    int64_t copies;
    int rc = subject_number(&copies, err, subject,
                            arena_printf(subject->arena,
                                         "select (select count(*) from %s) - (select count(*) from "
                                         "(select %s * from %s) as _rows)",
                                         name, distinct_rows_of(lookup, table), name));
    *has = copies > 0;
    return rc;
}

/* A large table with a key of its own is the many side of its join, and is costly to compare. */
static int is_large_and_keyed(bool *is, struct error *err, const struct lookup *lookup)
{
    struct source *table = lookup->chain.items[lookup->chain.count - 1];
    int64_t rows = 0;
    if (table->relation && table_keys_of(lookup->subject, table).count &&
        workspace_row_count(&rows, err, lookup->subject->workspace, table->relation) < 0)
        return -1;
    *is = rows >= LARGE_TABLE_ROWS;
    return 0;
}

static int check_lookup(struct error *err, const struct lookup *lookup, bool notes_differing)
{

    bool skip_counts = false, has_identical = false;
    if (lookup->chain.count &&
        (is_large_and_keyed(&skip_counts, err, lookup) < 0 ||
         (!skip_counts && has_identical_rows(&has_identical, err, lookup) < 0)))
        return -1;
    if (skip_counts && notes_differing)
        report(lookup, STATUS_PASS, NULL, "can give several rows for one, each with its own key");
    if (skip_counts || (!has_identical && !notes_differing))
        return 0;
    struct join_counts counts, deduplicated;
    if (count_join(&counts, err, lookup, NULL) < 0)
        return -1;
    if (counts.after <= counts.before)
        return 0;
    deduplicated = counts;
    if (has_identical) {
        patches changes = deduplicate(lookup, lookup->chain.items[lookup->chain.count - 1]);
        if (count_join(&deduplicated, err, lookup, &changes) < 0)
            return -1;
    }
    if (deduplicated.after == deduplicated.before)
        return judge_identical(err, lookup, &counts);
    if (deduplicated.after - deduplicated.before < counts.after - counts.before)
        report(lookup, STATUS_WARN, &counts,
               "gives several rows for one: some differ, and some are identical");
    else if (notes_differing)
        report(lookup, STATUS_PASS, &counts, "gives several rows for one, and they differ");
    return 0;
}

int check_fan_out(struct error *err, struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    bool mirrored = join->join_type == JOIN_RIGHT, repeats;
    struct source *side = mirrored ? join->left : join->right,
                  *other = mirrored ? join->right : join->left;
    if (side_repeats_keys(&repeats, err, subject, side) < 0)
        return -1;
    if (!repeats)
        return 0;
    if (check_lookup(err,
                     &(struct lookup){subject, join, side, other, chain_to_relation(arena, side)},
                     true) < 0)
        return -1;
    /* Written the other way round, the lookup comes first and the many side second. */
    struct lookup first = {subject, join, other, side, chain_to_relation(arena, other)};
    if (!first.chain.count || !join_keys_of(arena, join).left.count ||
        findings_status(subject->findings) == STATUS_FAIL)
        return 0;
    if (side_repeats_keys(&repeats, err, subject, other) < 0)
        return -1;
    return repeats ? check_lookup(err, &first, false) : 0;
}
