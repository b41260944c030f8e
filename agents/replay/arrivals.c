#include "agents/replay/arrivals.h"

#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum {
    DAY_SECONDS = 24 * 60 * 60,
    /* The longest wait of a load time is at least this many times the mean. */
    STRAGGLER_FACTOR = 4,
};

/* The time that the gates watch in one table. */
struct watched {
    strings names, times;
    bool is_moment, is_date;
};

/* Text orders as the time that the model makes of it. */
static const char *time_in_text(struct subject *model, const struct gate *gate, struct field *field,
                                const char *name)
{
    struct lineage lineage = lineage_of_expr(model->arena, gate->operand);
    vec_each (column, &lineage.exprs) {
        if (!column->field || field_origin(column->field) != field)
            continue;
        struct expr *made = column;
        while (made->parent && made->parent != gate->comparison && span_known(made->parent->span) &&
               !expr_reads_many_rows(made->parent) &&
               expr_fields(model->arena, made->parent).count == 1)
            made = made->parent;
        patches renamed = {0};
        patch_replace(model->arena, &renamed, column->span, name);
        if (made != column)
            return patches_apply(model->arena, column->query->sql->text, made->span, &renamed);
    }
    return name;
}

static struct watched watched_in(const struct increment *increment, const struct relation *relation)
{
    struct subject *model = increment->model;
    struct watched watched = {.is_moment = true, .is_date = true};
    vec_each (gate, &increment->gates)
        vec_each (field, &gate.times) {
            enum type_family family = field->type ? type_family_of(field->type) : TYPE_UNKNOWN;
            bool is_moment = type_is_moment(field->type);
            if (field->source->relation != relation ||
                strings_has(&watched.names, field_column_name(field)) ||
                (watched.names.count && !(watched.is_moment && is_moment)))
                continue;
            const char *name = spell_quoted(model->speller, field_column_name(field));
            vec_push(model->arena, &watched.names, field_column_name(field));
            vec_push(model->arena, &watched.times,
                     is_moment || type_family_is_number(family)
                         ? name
                         : time_in_text(model, &gate, field, name));
            watched.is_moment &= is_moment;
            watched.is_date &= family == TYPE_DATE;
        }
    return watched;
}

static const char *one_time(const struct speller *speller, enum form form, const strings *times)
{
    const char *list = spell_list(speller, times);
    return times->count > 1 ? spell(speller, form, &list) : times->count ? list : NULL;
}

/* No row is there before the earliest time that it holds. */
static const char *earliest_time(const struct speller *speller, const struct relation *relation)
{
    strings times = {0};
    vec_each (column, &relation->columns)
        if (type_is_moment(column.type))
            vec_push(speller->arena, &times, spell_quoted(speller, column.name));
    return one_time(speller, FORM_EARLIEST_OF, &times);
}

static const char *batch_of(const struct increment *increment, const struct source *table)
{
    struct subject *model = increment->model;
    const struct dbt_node *node = workspace_node_of(model->workspace, table);
    const char *size = json_text_or(increment->config, "batch_size", "");
    if (!node || !TEXT_IS_ANY(size, "hour", "day", "month", "year"))
        return NULL;
    return spell_start_of(model->speller,
                          json_text(dbt_node_config(model->arena, node), "event_time"), size);
}

static void add_input(struct arrivals *arrivals, const struct increment *increment,
                      const struct source *table)
{
    const struct speller *speller = increment->model->speller;
    const struct relation *relation = table->relation;
    vec_each (known, &arrivals->relations)
        if (known == relation)
            return;
    if (!relation || source_is_this(increment, table))
        return;
    struct watched own = watched_in(increment, relation),
                   lead = watched_in(increment, arrivals->relations.count
                                                    ? arrivals->relations.items[0]
                                                    : relation);
    struct load_input input = {relation->sql, .is_watched = own.names.count > 0};
    if (increment->strategy.is_microbatch)
        input = (struct load_input){relation->sql, batch_of(increment, table), true};
    else if (input.is_watched && own.is_moment == lead.is_moment)
        input.time = one_time(speller, FORM_LATEST_OF, &own.times);
    else if (!input.is_watched && lead.is_moment)
        input.time = earliest_time(speller, relation);
    vec_push(speller->arena, &arrivals->relations, relation);
    vec_push(speller->arena, &arrivals->inputs, input);
}

static void list_inputs(struct arrivals *arrivals, const struct increment *increment)
{
    struct subject *model = increment->model;
    vec_each (gate, &increment->gates)
        vec_each (field, &gate.times)
            add_input(arrivals, increment, field->source);
    sources driving = query_driving_sources(model->arena, model->sql->root, false);
    vec_each (table, &driving)
        add_input(arrivals, increment, table);
    vec_each (query, &model->sql->queries)
        vec_each (table, &query->tables)
            if (query->is_live)
                add_input(arrivals, increment, table);
}

static bool is_shown(const struct increment *increment, const struct relation *relation,
                     const char *name)
{
    vec_each (output, &increment->model->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(increment->model->arena, output);
        vec_each (field, &lineage.fields)
            if (field->source->relation == relation && text_equal(field_column_name(field), name))
                return true;
    }
    return false;
}

/* Whether rows arrive at this other time. Without a name that says so, it must look like a time of
 * loading: always there and never earlier, mostly prompt, and either finer than the watched date or
 * now and then far behind. A planned or a later event's time is not like that. */
static void try_late_column(struct arrivals *arrivals, const struct increment *increment,
                            const struct watched *watched, struct point rows, struct column column)
{
    struct subject *model = increment->model;
    const struct speller *speller = model->speller;
    const char *time = one_time(speller, FORM_LATEST_OF, &watched->times),
               *name = spell_quoted(model->speller, column.name);
    const char *wait = SPELL(speller, SECONDS_BETWEEN, time, name);
    struct reading waits =
        PROBE(model->prober, rows,
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, NOT_BEFORE, name, time))},
              {NULL, SPELL(speller, ROWS_WHERE,
                           SPELL(speller, GREATER, spell_number(speller, DAY_SECONDS), wait))},
              {NULL, SPELL(speller, DISTINCT_VALUES, name)}, {NULL, SPELL(speller, GREATEST, wait)},
              {NULL, SPELL(speller, MEAN_SECONDS, wait)});
    double longest = reading_number(waits, 3);
    bool is_claimed = NAME_SAYS(model, column.name, load_times) ||
                      NAME_SAYS(model, column.name, arrival_times) ||
                      (NAME_SAYS(model, column.name, change_times) &&
                       is_shown(increment, arrivals->relations.items[0], column.name));
    bool looks_so = type_family_of(column.type) == TYPE_TIMESTAMP &&
                    reading_int(waits, 0) == arrivals->rows &&
                    reading_int(waits, 1) * 2 > arrivals->rows &&
                    (watched->is_date || longest > STRAGGLER_FACTOR * reading_number(waits, 4));
    if (!(is_claimed || looks_so) || reading_int(waits, 2) < 2 ||
        !(longest > arrivals->seconds_late))
        return;
    arrivals->late_column = column.name;
    arrivals->event_time = time;
    arrivals->seconds_late = longest;
    const char *both[] = {time, name};
    arrivals->inputs.items[0].time = one_time(speller, FORM_LATEST_OF, &(strings){both, 2, 2});
}

/* Rows with an id of their own happen all through a day. Those of a day's batch come at once. */
static bool arrives_through_day(const struct increment *increment, const struct watched *watched,
                                const struct relation *relation, struct point rows)
{
    struct subject *model = increment->model;
    const char *name = watched->names.items[0];
    struct column first = relation->columns.items[0];
    enum type_family family = type_family_of(first.type);
    if (!watched->is_date || NAME_SAYS(model, name, load_times) ||
        NAME_SAYS(model, name, versions) || (family != TYPE_INTEGER && family != TYPE_TEXT))
        return false;
    return reading_exceeds(PROBE(model->prober, rows, {NULL, SPELL(model->speller, ROWS)},
                                 {NULL, SPELL(model->speller, DISTINCT_VALUES,
                                              spell_quoted(model->speller, first.name))})) == NO;
}

static unsigned measure_splits(struct arrivals *arrivals, const struct increment *increment,
                               struct point rows)
{
    const struct relation *lead = arrivals->relations.items[0];
    struct watched watched = watched_in(increment, lead);
    unsigned splits = 1U << SPLIT_RERUN | 1U << SPLIT_HALF;
    if (arrivals->rows <= SLICE_ROWS)
        splits |= 1U << SPLIT_MOST | 1U << SPLIT_LAST;
    if (!watched.is_moment || !watched.names.count)
        return splits;
    vec_each (column, &lead->columns)
        if (type_is_moment(column.type) && !strings_has(&watched.names, column.name))
            try_late_column(arrivals, increment, &watched, rows, column);
    if (arrives_through_day(increment, &watched, lead, rows) && !arrivals->late_column) {
        arrivals->tie_order = spell_quoted(increment->model->speller, lead->columns.items[0].name);
        splits |= 1U << SPLIT_IN_TIE;
    }
    if (arrivals->late_column)
        splits |= 1U << SPLIT_LATE;
    return arrivals->late_column || !watched.is_date ? splits | 1U << SPLIT_IN_DAY : splits;
}

bool arrivals_find(struct arrivals *out, const struct increment *increment)
{
    struct subject *model = increment->model;
    bool is_microbatch = increment->strategy.is_microbatch;
    *out = (struct arrivals){.splits = is_microbatch ? 0 : 1U << SPLIT_RERUN};
    list_inputs(out, increment);
    if (!out->inputs.count)
        return true;
    struct point rows = point_tentative(
        point_first(model->speller, point_table(out->inputs.items[0].from), "*", SLICE_ROWS + 1));
    struct reading count = probe_rows(model->prober, rows, NULL);
    out->rows = reading_int(count, 0);
    if (is_microbatch && out->inputs.items[0].time)
        out->splits = 1U << SPLIT_HALF | 1U << SPLIT_LAST;
    else if (increment->gates.count && !increment->is_dated && !is_microbatch)
        out->splits = measure_splits(out, increment, rows);
    return count.rows && !model->prober->is_waiting;
}

static struct arrivals with_time(struct arena *arena, struct arrivals arrivals, size_t index,
                                 const char *time)
{
    load_inputs inputs = {0};
    vec_each (input, &arrivals.inputs) {
        input.time = input_index == index ? time : input.time;
        vec_push(arena, &inputs, input);
    }
    arrivals.inputs = inputs;
    return arrivals;
}

struct arrivals arrivals_in_time(struct arena *arena, struct arrivals arrivals)
{
    arrivals.splits &= ~(1U << SPLIT_LATE);
    return with_time(arena, arrivals, 0, arrivals.event_time);
}

struct arrivals arrivals_without(struct arena *arena, struct arrivals arrivals, size_t input)
{
    return with_time(arena, arrivals, input, NULL);
}
