#include "agents/replay/replay.h"

#include <inttypes.h>
#include <math.h>

#include "agents/facts/compare.h"
#include "agents/facts/table.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

enum { COLUMNS_NAMED = 3, COLUMNS_TOLD_APART = 100 };

struct replay replay_of(const struct increment *increment, struct arrivals arrivals)
{
    return (struct replay){increment, arrivals, .strategy = increment->strategy};
}

struct replay replay_of_stored(const struct increment *increment, unsigned splits)
{
    return replay_of(increment, (struct arrivals){.splits = splits});
}

static const char *stand_in(const struct replay *replay, const struct source *table,
                            const strings *tables, const char *loaded)
{
    if (source_is_this(replay->increment, table))
        return loaded;
    vec_each (relation, &replay->arrivals.relations)
        if (relation == table->relation && tables->items[relation_index] != relation->sql)
            return tables->items[relation_index];
    return NULL;
}

static const char *write_query(const void *context, const strings *tables, const char *loaded)
{
    const struct replay *replay = context;
    const struct increment *increment = replay->increment;
    const struct speller *speller = increment->model->speller;
    const struct sql *sql = loaded ? increment->step->sql : increment->model->sql;
    patches changes = {0};
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables) {
            const char *other = stand_in(replay, table, tables, loaded);
            if (other && !table->has_alias)
                other = SPELL(speller, NAMED, other, spell_name(speller, table->name));
            if (other)
                patch_replace(speller->arena, &changes, table->name_span, other);
        }
    if (loaded && replay->changes.count) {
        /* The edit may read tables too, so they are found in the edited query. */
        struct error ignored;
        struct subject edited = *increment->step;
        struct increment changed = *increment;
        struct replay again = *replay;
        const char *code = cut_changed(speller->arena, sql, &replay->changes);
        edited.sql = subject_read_sql(&ignored, increment->step, code);
        changed.step = &edited;
        again.increment = &changed;
        again.changes = (patches){0};
        return edited.sql ? write_query(&again, tables, loaded) : code;
    }
    const char *code = cut_changed(speller->arena, sql, &changes);
    const char *begin = json_text(increment->config, "begin");
    if (!increment->strategy.is_microbatch || !begin || replay->arrivals.inputs.count)
        return code;
    return SPELL(speller, FILTERED, point_of(speller, code).from,
                 SPELL(speller, NOT_BEFORE, json_text_or(increment->config, "event_time", "null"),
                       spell_text(speller, begin)));
}

const struct column *replay_mark(const struct increment *increment)
{
    const columns *list = &increment->compared;
    const char *mark = increment->gates.count ? increment->gates.items[0].mark : NULL;
    int index = mark ? columns_find(list, mark) : -1;
    vec_each (column, list)
        if (index < 0 && type_is_moment(column.type))
            index = (int)column_index;
    return index < 0 ? NULL : &list->items[index];
}

/* The unique_key or else the declared one, if all its columns are compared. */
static strings identity_of(const struct increment *increment)
{
    const struct dbt_key *grain = dbt_node_grain(increment->model->node);
    strings names = increment_key_names(increment), quoted = {0};
    if (!names.count && grain)
        names = grain->columns;
    vec_each (name, &names) {
        int index = columns_find(&increment->compared, name);
        if (index < 0)
            return (strings){0};
        strings_add_once(
            increment->model->arena, &quoted,
            spell_quoted(increment->model->speller, increment->compared.items[index].name));
    }
    return quoted;
}

static const char *compared_value(const struct increment *increment, struct column column)
{
    struct subject *model = increment->model;
    const char *name = spell_quoted(model->speller, column.name);
    /* A contract converts each value as it is stored. */
    if (model->node->contract_enforced && type_family_of(column.type) != TYPE_FLOAT)
        name = SPELL(model->speller, CAST, name, column.type);
    else
        name = steady_value(model, column, query_output(model->sql->root, column.name));
    /* Values are told apart by their text, which no cast gives of a boolean on Redshift. */
    return type_family_of(column.type) == TYPE_BOOLEAN
               ? spell_as_text(model->speller, name, column.type)
               : sql_comparable(model->arena, model->db->dialect, name, column.type);
}

static struct loads loads_of(const struct replay *replay, strings *compared)
{
    const struct increment *increment = replay->increment;
    struct subject *model = increment->model;
    struct arena *arena = model->arena;
    const struct column *mark = replay_mark(increment);
    struct loads loads = {model->speller,
                          replay->strategy,
                          replay->arrivals.inputs,
                          replay->arrivals.event_time,
                          replay->arrivals.tie_order,
                          .slice = replay->arrivals.rows > SLICE_ROWS ? SLICE_ROWS : 0,
                          .slices_latest = increment->is_dated,
                          .stored = model->from,
                          .identity = identity_of(increment),
                          .mark = mark ? spell_quoted(increment->model->speller, mark->name) : NULL,
                          .write = write_query,
                          .context = replay};
    vec_each (column, &increment->columns)
        vec_push(arena, &loads.columns, spell_quoted(increment->model->speller, column.name));
    vec_each (column, &increment->compared) {
        const char *name = spell_quoted(increment->model->speller, column.name);
        enum type_family family = type_family_of(column.type);
        if (replay->compares_keys && loads.identity.count && !strings_has(&loads.identity, name) &&
            !text_equal(name, loads.mark))
            continue;
        if (!loads.anchor && (family == TYPE_INTEGER || family == TYPE_TEXT) &&
            query_output(model->sql->root, column.name)->field)
            loads.anchor = name;
        vec_push(arena, compared, column.name);
        vec_push(arena, &loads.names, name);
        vec_push(arena, &loads.values, compared_value(increment, column));
    }
    return loads;
}

/* Adds what one statement shows of these splits. */
static void run_splits(struct outcome *outcome, const struct replay *replay, unsigned splits,
                       const char *cut)
{
    struct subject *model = replay->increment->model;
    strings compared = {0};
    struct loads loads = loads_of(replay, &compared);
    loads.known_cut = cut;
    compared.count = compared.count < COLUMNS_TOLD_APART ? compared.count : COLUMNS_TOLD_APART;
    measures list = {0};
    for (enum split split = 0; split < SPLIT_COUNT; split++)
        for (size_t i = 0; (splits & 1U << split) && i < TALLY_COUNT + compared.count; i++)
            vec_push(model->arena, &list,
                     (struct measure){
                         NULL, i < TALLY_COUNT ? loads_tally(&loads, split, (enum load_tally)i)
                                               : loads_changes_in(&loads, split, i - TALLY_COUNT)});
    bool has_age = splits >> SPLIT_STORED && loads.mark &&
                   type_is_moment(replay_mark(replay->increment)->type);
    if (has_age)
        vec_push(model->arena, &list, (struct measure){NULL, loads_seconds_behind(&loads)});
    struct reading reading = probe(model->prober, loads_differences(&loads, splits), &list);
    outcome->is_known &= reading.rows != NULL;
    outcome->refusal = outcome->refusal ? outcome->refusal : reading.refusal;
    if (has_age)
        outcome->seconds_behind =
            fmax(outcome->seconds_behind, reading_number(reading, list.count - 1));
    size_t next = 0;
    for (enum split split = 0; split < SPLIT_COUNT; split++) {
        struct difference *difference = &outcome->splits[split];
        if (!(splits & 1U << split))
            continue;
        difference->split = split;
        for (size_t i = 0; i < TALLY_COUNT; i++)
            difference->rows[i] = reading_int(reading, next++);
        vec_each (name, &compared)
            if (reading_int(reading, next++))
                vec_push(model->arena, &difference->columns, name);
        if (difference_size(difference) > difference_size(&outcome->worst))
            outcome->worst = *difference;
    }
}

/* The time that parts the inputs is read in many places, so it is measured first. */
static void run_alone(struct outcome *outcome, const struct replay *replay, enum split split)
{
    struct subject *model = replay->increment->model;
    const struct speller *speller = model->speller;
    struct loads loads = loads_of(replay, &(strings){0});
    struct point cut = loads_cut(&loads, split);
    if (!cut.from) {
        run_splits(outcome, replay, 1U << split, NULL);
        return;
    }
    struct load_input lead = loads.inputs.items[0];
    struct reading time = PROBE(model->prober, cut, {NULL, SPELL(speller, GREATEST, "_time")});
    columns typed;
    enum answer has_type =
        probe_binds(&typed, NULL, model->prober, SPELL(speller, SELECT, lead.time, lead.from));
    if (!time.rows || has_type != YES) {
        outcome->is_known = false;
        outcome->refusal = outcome->refusal ? outcome->refusal : time.refusal;
    } else if (rows_text(time.rows, 0, 0)) {
        run_splits(outcome, replay, 1U << split,
                   spell_typed(speller, rows_text(time.rows, 0, 0), typed.items[0].type));
    }
}

struct outcome replay_run(const struct replay *replay)
{
    unsigned splits = replay->arrivals.splits;
    struct outcome outcome = {.is_known = true, .seconds_behind = NAN};
    /* Where each use of a CTE runs it again, all the splits together are too large a plan. */
    bool is_one_statement = replay->increment->model->db->dialect->keeps_cte_rows;
    if (is_one_statement && splits)
        run_splits(&outcome, replay, splits, NULL);
    for (enum split split = 0; !is_one_statement && split < SPLIT_COUNT; split++)
        if (splits & 1U << split)
            run_alone(&outcome, replay, split);
    return outcome;
}

enum answer replay_is_right(const struct replay *replay)
{
    struct outcome outcome = replay_run(replay);
    if (!outcome.is_known)
        return outcome.refusal ? NO : UNKNOWN;
    return answer_of(!difference_size(&outcome.worst));
}

struct point replay_differing_rows(const struct replay *replay, enum split split)
{
    struct loads loads = loads_of(replay, &(strings){0});
    return loads_differing_rows(&loads, 1U << split);
}

enum answer replay_stored_is_whole(const struct replay *replay)
{
    struct subject *model = replay->increment->model;
    const struct speller *speller = model->speller;
    struct loads loads = loads_of(replay, &(strings){0});
    struct measure digest = {NULL, SPELL(speller, ROWS_DIGEST, spell_list(speller, &loads.values))};
    struct reading stored = PROBE(model->prober, point_table(model->from), digest),
                   whole = PROBE(model->prober, point_of(speller, model->code), digest);
    if (!stored.rows || !whole.rows)
        return UNKNOWN;
    return answer_of(text_equal(rows_text(stored.rows, 0, 0), rows_text(whole.rows, 0, 0)));
}

const char *difference_text(struct arena *arena, const struct difference *difference)
{
    static const char *const words[] = {
        [TALLY_MISSING] = "missing", [TALLY_EXTRA] = "too many", [TALLY_CHANGED] = "changed"};
    struct buf text = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        int64_t rows = difference->rows[i];
        if (!rows)
            continue;
        const char *noun = text.length ? "" : rows == 1 ? "row " : "rows ";
        buf_separate(&text, ", ");
        buf_printf(&text, "%" PRId64 " %s%s", rows, noun, words[i]);
    }
    strings named = difference->columns;
    named.count = named.count < COLUMNS_NAMED ? named.count : COLUMNS_NAMED;
    if (difference->rows[TALLY_CHANGED] && named.count)
        buf_printf(&text, " in %s%s", strings_join(arena, &named, ", "),
                   difference->columns.count > named.count ? " and more" : "");
    return text.text;
}

enum answer increment_replays_rightly(struct subject *subject)
{
    const struct increment *increment = increment_of(subject);
    struct arrivals arrivals;
    if (increment->obstacle || !increment->compared.count || !arrivals_find(&arrivals, increment))
        return UNKNOWN;
    struct replay replay = replay_of(increment, arrivals);
    return replay_is_right(&replay);
}
