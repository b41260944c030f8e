/* A column has one value throughout, because the groups or partitions behind it were cut down to
 * one row each before they were counted. */
#include "agents/facts/glance.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

enum { FEWEST_ROWS = 8 };

static const struct kind lone_rows = {
    "lone-rows", STATUS_WARN,
    "{} is the same in every row: by {}, there is only ever one to count or compare",
    .hint = "Work it out before the rows are cut down to one, or by a wider key."};

static exprs keys_behind(struct expr *call)
{
    if (call->kind == EXPR_WINDOW &&
        TEXT_IS_ANY(call->name, "count", "sum", "avg", "min", "max", "lag", "lead"))
        return call->partitions;
    return expr_is_aggregate(call) && expr_is(call, "count") && !call->query->has_grouping_sets
               ? call->query->keys
               : (exprs){0};
}

static bool groups_by_a_key(struct subject *subject, struct query *query, const exprs *keys)
{
    key_list known = keys_of_source(&subject->keys, query->from);
    vec_each (key, &known) {
        size_t grouped = 0;
        vec_each (field, &key.fields)
            vec_each (expr, keys)
                grouped += expr->field == field;
        if (key.certainty >= CERTAINTY_DECLARED && grouped && grouped == key.fields.count)
            return true;
    }
    return false;
}

/* Whether the keys can only come once, or had more rows in their table. Else it is today's data. */
static bool is_by_design(struct subject *subject, struct expr *call, const exprs *keys)
{
    const struct speller *speller = subject->speller;
    if (call->kind == EXPR_WINDOW
            ? exprs_are_unique(&subject->keys, call->query, keys) >= CERTAINTY_DECLARED
            : groups_by_a_key(subject, call->query, keys))
        return true;
    struct source *table = NULL;
    strings names = {0};
    vec_each (key, keys) {
        struct field *origin = key->field ? field_origin(key->field) : NULL;
        if (!origin || !origin->source->relation || (table && table != origin->source))
            return false;
        table = origin->source;
        vec_push(subject->arena, &names, field_sql(subject->arena, origin));
    }
    struct reading counts =
        PROBE(subject->prober, point_tentative(look_at_source(subject, table).first),
              {NULL, SPELL(speller, ROWS)},
              {NULL, SPELL(speller, DISTINCT_VALUES, spell_tuple(speller, &names))});
    return table && table->owner != call->query && reading_exceeds(counts) == YES;
}

static bool check_call(struct subject *subject, const struct output *output, struct expr *call)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs keys = keys_behind(call);
    if (!keys.count || !call->query->from || !query_is_measurable(call->query))
        return false;
    strings sql = exprs_sql(arena, &keys);
    const char *item = ITEMS(speller, {"_key", spell_tuple(speller, &sql)});
    struct point rows =
        call->kind == EXPR_WINDOW
            ? point_evaluating(speller, call, item)
            : point_select(speller, point_input(speller, call->query, NULL), item, "");
    bool counts_its_key = call->distinct && call->args.count == 1 &&
                          exprs_have_alike(arena, &keys, call->args.items[0]);
    if (!counts_its_key && !is_by_design(subject, call, &keys))
        return false;
    struct reading counts =
        PROBE(subject->prober, point_tentative(rows), {"rows", SPELL(speller, ROWS)},
              {"groups", SPELL(speller, DISTINCT_VALUES, "_key")});
    int64_t groups = reading_int(counts, 1);
    if (!groups || (!counts_its_key && (groups < FEWEST_ROWS || reading_int(counts, 0) != groups)))
        return false;
    cJSON *finding = FINDING(subject, &lone_rows, output->name, call->span, output->name,
                             text_one_line(arena, strings_join(arena, &sql, ", ")));
    finding_show(subject, finding, counts);
    finding_weight(finding, groups, groups);
    return true;
}

void check_lone_rows(struct subject *subject)
{
    const struct glance *glance = glance_model(subject);
    vec_each (output, &subject->sql->root->outputs) {
        if (!glance || glance->rows < 2 ||
            glance_column(glance, output->name).variety == SEVERAL_VALUES)
            continue;
        struct lineage lineage = lineage_of_output(subject->arena, output);
        vec_each (call, &lineage.exprs)
            if (check_call(subject, output, call))
                return;
    }
}
