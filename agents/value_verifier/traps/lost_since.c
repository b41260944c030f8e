/* A column that every row had until some date, and no row has since. */
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

/* A few fixture rows split so by chance, and a model that nobody has touched needs more. */
enum { FEWEST_ROWS = 3, FEWEST_IF_UNTOUCHED = 20, LATEST_ROWS = 16 };

static const struct kind emptied = {
    "gone-empty", STATUS_WARN, "always filled up to some {}, and always NULL after it: {}",
    .hint = "Its source has stopped, or has changed how it spells a key or a field.",
    .is_symptom = true};

/* The latest rows have no next row and no children yet, and a parent model answers for its own. */
static bool may_have_stopped(struct subject *subject, struct output *output)
{
    struct lineage lineage = lineage_of_output(subject->arena, output);
    vec_each (step, &lineage.exprs)
        if (step->kind == EXPR_WINDOW || step->kind == EXPR_NULL || step->subquery ||
            expr_is_aggregate(step))
            return false;
    vec_each (step, &lineage.exprs)
        if (step->kind == EXPR_OPERATOR && text_starts_with(step->name, "->"))
            return true;
    vec_each (field, &lineage.fields) {
        const struct dbt_node *node = field_node_column(subject->workspace, field).node;
        if (source_padded_by(field->source) || (node && node->kind != DBT_MODEL))
            return true;
    }
    return false;
}

static bool is_explained(struct subject *subject, struct output *output)
{
    struct lineage lineage = lineage_of_output(subject->arena, output);
    json_each (finding, subject->findings) {
        const struct suspect *suspect = finding_suspect_of(subject, finding);
        if (suspect && suspect->expr && exprs_has(&lineage.exprs, suspect->expr))
            return true;
    }
    return false;
}

/* Unless the column is NULL in just the rows after some time, the first measure is 0. */
static struct reading split_by(struct subject *subject, const char *time, const char *column)
{
    const struct speller *speller = subject->speller;
    const char *is_null = SPELL(speller, IS_NULL, column);
    const char *empty = SPELL(speller, ONLY_WHEN, is_null, time),
               *filled = SPELL(speller, ONLY_WHEN, SPELL(speller, NOT_NULL, column), time);
    const char *splits = SPELL(
        speller, BOTH,
        SPELL(speller, GREATER, SPELL(speller, LEAST, empty), SPELL(speller, GREATEST, filled)),
        SPELL(speller, VARIES, SPELL(speller, AS_DAY, empty)));
    return PROBE(
        subject->prober, point_tentative(point_table(subject->from)),
        {"rows since", SPELL(speller, ONLY_WHEN, splits, SPELL(speller, ROWS_WHERE, is_null))},
        {"rows before", SPELL(speller, VALUES, column)});
}

/* One value among the latest rows spares a scan of the column. */
static bool is_empty_of_late(struct subject *subject, const char *time, const char *column)
{
    const struct speller *speller = subject->speller;
    struct point all = point_table(subject->from);
    const char *is_latest =
        SPELL(speller, AMONG, time, point_subquery(speller, all, SPELL(speller, GREATEST, time)));
    struct reading filled =
        PROBE(subject->prober,
              point_first(speller, point_where(speller, all, is_latest), "*", LATEST_ROWS),
              {NULL, SPELL(speller, VALUES, column)});
    return filled.rows && !reading_int(filled, 0);
}

void check_gone_empty(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct table table = table_of_model(subject);
    const char *time = NULL;
    vec_each (column, table.columns)
        time = !time && type_is_moment(column.type) ? column.name : time;
    const struct glance *glance = time ? glance_model(subject) : NULL;
    int64_t fewest = subject->change == DBT_UNTOUCHED ? FEWEST_IF_UNTOUCHED : FEWEST_ROWS;
    strings names = {0};
    struct reading first = {0};
    struct span place = NOWHERE;
    vec_each (column, table.columns) {
        struct output *output = glance ? query_output(subject->sql->root, column.name) : NULL;
        if (!output || type_is_moment(column.type) ||
            glance_column(glance, column.name).has_no_null || !may_have_stopped(subject, output) ||
            is_explained(subject, output))
            continue;
        const char *name = spell_name(speller, column.name);
        if (!glance->is_whole && !is_empty_of_late(subject, spell_name(speller, time), name))
            continue;
        struct reading split = split_by(subject, spell_name(speller, time), name);
        if (reading_int(split, 0) < fewest || reading_int(split, 1) < fewest)
            continue;
        if (!names.count) {
            first = split;
            place = output->item ? output->item->span : NOWHERE;
        }
        vec_push(arena, &names, column.name);
    }
    if (!names.count)
        return;
    cJSON *finding =
        FINDING(subject, &emptied, names.items[0], place, time, strings_join(arena, &names, ", "));
    finding_show(subject, finding, first);
    finding_columns(finding, &names);
    finding_weight(finding, reading_int(first, 0), reading_int(first, 0) + reading_int(first, 1));
}
