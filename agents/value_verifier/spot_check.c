/* value.1: look at the rows themselves. */
#include <inttypes.h>

#include "agents/facts/base_version.h"
#include "agents/facts/kin.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

#define NULL_KEY "{} is in the declared key, and is NULL in {}"
static const struct kind null_key = {"null-key",
                                     STATUS_FAIL,
                                     NULL_KEY,
                                     .fails_anywhere = true,
                                     .is_about_column = true,
                                     .is_symptom = true},
                         optional_key = {"null-key", STATUS_WARN, NULL_KEY, .is_about_column = true,
                                         .is_symptom = true},
                         odd_date = {"implausible-date", STATUS_WARN,
                                     "{} is before 1900 or after 2099 in {}",
                                     .is_about_column = true, .is_symptom = true},
                         negative = {"negative-metric", STATUS_INFO, "{} is negative in {}",
                                     .is_symptom = true},
                         contradiction = {"contradicts-sibling", STATUS_WARN,
                                          .message = "for the same {}, {} has other values of {}"},
                         unreadable_sibling = {"sibling-unreadable", STATUS_INFO,
                                               .message = "it could not be compared with {}"},
                         first_rows = {"sample", STATUS_PASS, .message = "the first rows"};

enum { SIBLINGS_COMPARED = 3, SIBLINGS_CONSIDERED = 50, ROWS_COMPARED = 2048 };

/* The grain, or another column that must be unique in every row, such as a natural key. */
static bool is_in_a_key(const struct dbt_node *node, const char *column)
{
    const struct dbt_key *grain = dbt_node_grain(node);
    vec_each (key, &node->keys)
        if (key.columns.count == 1 && !key.where && !key.lenient &&
            text_equal_nocase(key.columns.items[0], column))
            return true;
    return grain && strings_has_nocase(&grain->columns, column);
}

static bool has_total_rows(struct subject *subject)
{
    struct error ignored;
    const struct sql *sql = subject->code ? subject_sql(&ignored, subject) : NULL;
    for (size_t i = 0; sql && i < sql->queries.count; i++)
        if (sql->queries.items[i]->is_live && sql->queries.items[i]->has_grouping_sets)
            return true;
    return subject->code && !sql; /* what cannot be read may have them */
}

static enum answer has_other_id(struct subject *subject, const char *column)
{
    struct table table = table_of_model(subject);
    const char *first = table.columns->items[0].name;
    if (text_equal_nocase(first, column))
        return NO;
    return answer_not(table_repeats_key(subject, table,
                                        (struct table_key){{&first, 1, 1}, .nulls_repeat = true}));
}

/* Whether it is the edit that brought the NULLs. */
static enum answer was_always_filled(struct subject *subject, const char *column)
{
    const struct speller *speller = subject->speller;
    const struct sql *base = subject->code ? subject_base_or_none(subject) : NULL;
    if (!base)
        return NO;
    struct reading nulls = PROBE(
        subject->prober,
        point_tentative(point_of(speller, cut_changed(subject->arena, base, NULL))),
        {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, spell_quoted(speller, column)))});
    return nulls.refusal ? NO : answer_not(reading_exceeds(nulls));
}

/* NULL is an ordinary value in one part of a wider key, such as an unknown region, in the total of
 * a ROLLUP, and in a column that is only unique where it is filled in. */
static enum answer null_may_be_meant(struct subject *subject, const char *column)
{
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    if (declared && declared->not_null)
        return NO;
    if (!grain || !strings_has_nocase(&grain->columns, column))
        return answer_not(was_always_filled(subject, column));
    if (grain->not_null || grain->columns.count > 1 || has_total_rows(subject))
        return answer_of(!grain->not_null);
    struct column first = table_of_model(subject).columns->items[0];
    if (!name_is_id(subject->workspace->words, first.name) &&
        type_family_of(first.type) != TYPE_INTEGER)
        return NO;
    return answer_and(has_other_id(subject, column),
                      answer_not(was_always_filled(subject, column)));
}

/* A branch of a UNION says that its rows have no such key. */
static bool is_written_as_null(struct subject *subject, const char *column)
{
    struct error ignored;
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    struct sql *sql = subject->code ? subject_sql(&ignored, subject) : NULL;
    struct output *output = sql ? query_output(sql->root, column) : NULL;
    if (!output || (declared && declared->not_null))
        return false;
    struct lineage lineage = lineage_of_output(subject->arena, output);
    vec_each (step, &lineage.exprs)
        if (step->kind == EXPR_NULL && step->clause == CLAUSE_SELECT &&
            (!step->parent || (step->parent->kind == EXPR_CAST && !step->parent->parent)))
            return true;
    return false;
}

static void check_suspicion(struct subject *subject, const struct kind *kind, const char *column,
                            const char *condition)
{
    const struct speller *speller = subject->speller;
    struct point all = point_table(subject->from), suspect = point_where(speller, all, condition);
    /* A filter of its own lets a table's block statistics answer without a scan. A view is run
     * once. */
    struct reading count =
        subject->relation && !subject->relation->is_view && speller->dialect->skips_blocks
            ? probe_rows(subject->prober, suspect, NULL)
            : PROBE(subject->prober, all, {NULL, SPELL(speller, ROWS_WHERE, condition)});
    int64_t rows = reading_int(count, 0);
    enum answer is_meant = rows && kind == &null_key ? null_may_be_meant(subject, column) : NO;
    if (!rows || is_meant == UNKNOWN || (kind == &null_key && is_written_as_null(subject, column)))
        return;
    cJSON *finding =
        FINDING(subject, is_meant == YES ? &optional_key : kind, column, NOWHERE, column,
                arena_printf(subject->arena, "%" PRId64 " row%s", rows, rows == 1 ? "" : "s"));
    finding_weight(finding, rows, table_rows(subject, table_of_model(subject)));
    finding_show_rows(subject, finding, suspect);
    struct error ignored; /* then there is no repair */
    if (kind == &null_key && (is_meant == NO || rows == 1) && subject->in_scope && subject->code &&
        subject_sql(&ignored, subject)) {
        struct suspect key = {.query = subject->sql->root};
        vec_push(subject->arena, &key.names, column);
        finding_suspect(subject, finding, key);
    }
}

static void check_column(struct subject *subject, struct column column, struct column_glance seen)
{
    const struct speller *speller = subject->speller;
    const struct domain *domain = subject->workspace->domain;
    const char *name = spell_name(speller, column.name);
    enum type_family family = type_family_of(column.type);
    if (!seen.has_no_null && is_in_a_key(subject->node, column.name))
        check_suspicion(subject, &null_key, column.name, SPELL(speller, IS_NULL, name));
    if (!seen.is_ordinary && type_family_is_moment(family))
        check_suspicion(subject, &odd_date, column.name, SPELL(speller, IMPLAUSIBLE_DATE, name));
    if (!seen.is_ordinary && type_family_is_number(family) && domain &&
        name_has_any(subject->arena, column.name, &domain->metrics) &&
        !name_has_any(subject->arena, column.name, &domain->may_be_negative))
        check_suspicion(subject, &negative, column.name, SPELL(speller, GREATER, "0", name));
}

static const struct relation *sibling_table(struct subject *subject, const struct dbt_node *sibling,
                                            const char *key)
{
    const struct dbt_key *grain = dbt_node_grain(sibling);
    if (sibling == subject->node || sibling->kind != DBT_MODEL || !grain ||
        grain->columns.count != 1 || !text_equal_nocase(grain->columns.items[0], key))
        return NULL;
    return workspace_relation(subject->workspace, sibling);
}

static bool is_comparable(const columns *list, const struct column *column)
{
    int index = columns_find(list, column->name);
    enum type_family family = type_family_of(column->type);
    return index >= 0 && family == type_family_of(list->items[index].type) &&
           (family == TYPE_TEXT || family == TYPE_INTEGER || family == TYPE_DECIMAL ||
            family == TYPE_BOOLEAN || family == TYPE_DATE);
}

static void compare_with_sibling(struct subject *subject, const columns *list,
                                 const struct relation *sibling, const struct column *key)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    measures differing = {0};
    vec_each (column, list) {
        const char *name = spell_name(speller, column.name);
        if (!text_equal(column.name, key->name) && is_comparable(&sibling->columns, &column))
            vec_push(arena, &differing,
                     (struct measure){
                         column.name,
                         SPELL(speller, ROWS_WHERE,
                               SPELL(speller, UNEQUAL, arena_printf(arena, "_point.%s", name),
                                     arena_printf(arena, "other.%s", name)))});
    }
    if (!differing.count || !is_comparable(&sibling->columns, key))
        return;
    struct point pairs = point_table(
        SPELL(speller, JOIN_USING,
              point_first(speller, point_table(subject->from), "*", ROWS_COMPARED).from,
              SPELL(speller, NAMED, sibling->sql, "other"), spell_name(speller, key->name)));
    size_t compared = differing.count;
    vec_push(arena, &differing, (struct measure){"rows compared", SPELL(speller, ROWS)});
    /* A sibling that cannot be read is reported as its own fault, not as this model's. */
    struct reading counts = probe(subject->prober, point_tentative(pairs), &differing);
    if (counts.refusal)
        FINDING(subject, &unreadable_sibling, sibling->name, NOWHERE, sibling->name);
    strings names = {0};
    int64_t most = 0;
    for (size_t i = 0; i < compared; i++) {
        if (reading_int(counts, i))
            vec_push(arena, &names, differing.items[i].name);
        most = reading_int(counts, i) > most ? reading_int(counts, i) : most;
    }
    if (!most)
        return;
    cJSON *finding = FINDING(subject, &contradiction, sibling->name, NOWHERE, key->name,
                             sibling->name, strings_join(arena, &names, ", "));
    for (size_t i = 0; i < differing.count; i++)
        if (reading_int(counts, i))
            finding_number(finding, differing.items[i].name, reading_int(counts, i));
    finding_evidence(finding, reading_sql(speller, counts), NULL);
    finding_weight(finding, most, reading_int(counts, compared));
}

/* Of two that disagree, one says so: the one that was changed, and else the later. */
static bool speaks_for_both(struct subject *subject, const struct dbt_node *sibling)
{
    const cJSON *brief = map_get(&subject->workspace->briefs, sibling->id);
    bool is_changed = subject->change != DBT_UNTOUCHED;
    if (!brief)
        return true;
    return is_changed == json_is(brief, "change", dbt_change_name(DBT_UNTOUCHED))
               ? is_changed
               : sibling->index < subject->node->index;
}

/* A model that is built from another, and gives a column other values, has chosen to. */
static bool is_lineal(struct subject *subject, const struct dbt_node *other)
{
    const struct dbt_node *node = subject->node;
    return node_is_built_from(subject->workspace, subject->arena,
                              other->index < node->index ? node : other,
                              other->index < node->index ? other : node);
}

static void check_siblings(struct subject *subject, const columns *list)
{
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    int key = grain && grain->columns.count == 1 ? columns_find(list, grain->columns.items[0]) : -1;
    strings compared = {0};
    vec_each (parent, &subject->node->parents) {
        vec_each (sibling, &parent->children) {
            if (key < 0 || compared.count == SIBLINGS_COMPARED ||
                sibling_index == SIBLINGS_CONSIDERED)
                break;
            const struct relation *table = sibling_table(subject, sibling, list->items[key].name);
            if (!table || strings_has(&compared, sibling->id) ||
                !speaks_for_both(subject, sibling) || is_lineal(subject, sibling) ||
                !nodes_are_siblings(subject->workspace, subject->node, sibling, parent))
                continue;
            vec_push(subject->arena, &compared, sibling->id);
            compare_with_sibling(subject, list, table, &list->items[key]);
        }
    }
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    const struct glance *glance = glance_model(subject);
    if (!glance || !glance->rows)
        return 0;
    finding_evidence(FINDING(subject, &first_rows, NULL, NOWHERE, ), NULL, glance->sample);
    vec_each (column, &glance->sample->columns)
        check_column(subject, column, glance->columns[column_index]);
    if (!subject->is_trial)
        check_siblings(subject, &glance->sample->columns);
    return 0;
}

const struct check check_spot_check = {
    .id = "value.1",
    .title = "spot check",
    .purpose = "Keys are present, dates are plausible, and sibling models agree.",
    .needs = NEEDS_TABLE,
    .judges_drafts = true,
    .run = run,
};
