#include "agents/diff/parts.h"

#include <stdint.h>
#include <string.h>

#include "agents/diff/outline.h"
#include "lib/base/text.h"
#include "lib/template/source_map.h"

/* Of the mixes that are bound, to learn which parts need each other. */
enum { MOST_READINGS = 200, EXCERPT_BYTES = 100 };

struct trial {
    size_t part;
    bool *is_flipped;          /* this part, and those that must go with it */
    struct reading figures[2]; /* without it, and with it */
    bool is_hidden;            /* it only serves another part, which is named */
};

struct study {
    struct arena *arena;
    const struct diff *diff;
    const struct edit *edit;
    struct mix mix;
    size_t usual_faults, readings;
    VEC(struct trial) trials;
};

typedef VEC(size_t) offsets;

/* Where it names what is not there. */
static offsets faults_of(struct arena *arena, const struct sql *sql)
{
    offsets faults = {0};
    vec_each (query, &sql->queries) {
        vec_each (expr, &query->exprs)
            if (expr->kind == EXPR_COLUMN && !expr->field && !expr->output && !expr->classes &&
                !expr->is_parameter)
                vec_push(arena, &faults, expr->location);
        vec_each (table, &query->tables)
            if (table->kind == SOURCE_RELATION && !table->relation && table->path.count == 1)
                vec_push(arena, &faults, table->name_span.start);
    }
    return faults;
}

/* The version `start`, with the other's text for the parts that are flipped. */
static struct mixed_text write_from(const struct study *study, int start, const bool *is_flipped)
{
    bool *is_undone = NEW_ARRAY(study->arena, bool, study->mix.parts.count);
    for (size_t i = 0; i < study->mix.parts.count; i++)
        is_undone[i] = is_flipped[i] == (start == AFTER);
    return mix_write(&study->mix, is_undone);
}

/* SIZE_MAX if it cannot be read. `at_fault`, unless NULL, is set for the parts that have one. */
static size_t count_faults(struct study *study, int start, const bool *is_flipped, bool *at_fault)
{
    if (study->readings++ >= MOST_READINGS)
        return SIZE_MAX;
    struct mixed_text mixed = write_from(study, start, is_flipped);
    struct arena *arena = arena_new();
    const struct sql *sql = study->edit->read(study->edit->context, arena, mixed.text);
    offsets faults = sql ? faults_of(arena, sql) : (offsets){0};
    vec_each (fault, &faults)
        vec_each (written, &mixed.written)
            if (at_fault && written.span.start <= fault && fault < written.span.end)
                at_fault[written.part] = true;
    arena_free(arena);
    return sql ? faults.count : SIZE_MAX;
}

/* Flips the parts that read what has gone; or else the one that brings most of what is missing. */
static bool flip_more(struct study *study, int start, bool *is_flipped)
{
    size_t count = study->mix.parts.count, best = SIZE_MAX;
    bool *at_fault = NEW_ARRAY(study->arena, bool, count), has_flipped = false;
    size_t fewest = count_faults(study, start, is_flipped, at_fault);
    if (fewest <= study->usual_faults)
        return false;
    for (size_t i = 0; i < count; i++)
        if (at_fault[i] && !is_flipped[i])
            has_flipped = is_flipped[i] = true;
    for (size_t i = 0; i < count && !has_flipped && study->readings < MOST_READINGS; i++) {
        if (is_flipped[i])
            continue;
        is_flipped[i] = true;
        size_t faults = count_faults(study, start, is_flipped, NULL);
        is_flipped[i] = false;
        best = faults < fewest ? i : best;
        fewest = faults < fewest ? faults : fewest;
    }
    if (best != SIZE_MAX)
        is_flipped[best] = true;
    return has_flipped || best != SIZE_MAX;
}

static struct reading measure(const struct study *study, int start, const bool *is_flipped)
{
    const struct edit *edit = study->edit;
    return diff_figures(
        study->diff,
        point_tentative(edit->rows_of(edit->context, write_from(study, start, is_flipped).text)));
}

static const struct outline *piece_of(const struct edit_part *part)
{
    return part->sides[part->sides[AFTER] != NULL];
}

static struct trial try_part(struct study *study, size_t part, int start)
{
    struct trial trial = {part,
                          .is_flipped = NEW_ARRAY(study->arena, bool, study->mix.parts.count)};
    trial.is_flipped[part] = true;
    while (flip_more(study, start, trial.is_flipped))
        continue;
    trial.figures[start] = study->edit->figures[start];
    trial.figures[!start] = measure(study, start, trial.is_flipped);
    return trial;
}

static bool is_measured(const struct trial *trial)
{
    return trial->figures[BEFORE].rows && trial->figures[AFTER].rows;
}

static bool moves(const struct trial *trial)
{
    return is_measured(trial) && !figures_agree(trial->figures[BEFORE], trial->figures[AFTER]);
}

static bool takes_a_mover_along(const struct study *study, const struct trial *trial)
{
    vec_each (other, &study->trials)
        if (other.part != trial->part && trial->is_flipped[other.part] &&
            !other.is_flipped[trial->part] && moves(&other))
            return true;
    return false;
}

/* A new join is not blamed for a filter on its table, nor a column for the join that uses it. */
static void part_from_readers(struct study *study, struct trial *trial)
{
    const struct edit_part *part = &study->mix.parts.items[trial->part];
    enum outline_kind kind = piece_of(part)->kind;
    if (!moves(trial) || !takes_a_mover_along(study, trial))
        return;
    if (kind == OUTLINE_JOIN && !part->sides[BEFORE]) {
        trial->is_flipped[trial->part] = false;
        trial->figures[AFTER] = measure(study, AFTER, trial->is_flipped);
        trial->is_flipped[trial->part] = true;
    } else if (kind == OUTLINE_ITEM || kind == OUTLINE_GROUP) {
        trial->is_hidden = true;
    }
}

/* One part may hide another, as a filter hides what happens to the rows that it drops. Unless one
 * explains all, those that seem to do nothing are also made alone, on the old version. */
static void uncover(struct study *study)
{
    struct reading old = study->edit->figures[BEFORE];
    vec_each (trial, &study->trials)
        if (!old.rows || figures_agree(old, trial.figures[BEFORE]))
            return;
    vec_each (trial, &study->trials) {
        if (moves(&trial))
            continue;
        struct trial alone = try_part(study, trial.part, BEFORE);
        if (is_measured(&alone) && !takes_a_mover_along(study, &alone))
            study->trials.items[trial_index] = alone;
    }
}

static const char *kind_name(const struct edit_part *part)
{
    static const char *const names[] = {
        [OUTLINE_CTE] = "CTE",           [OUTLINE_BRANCH] = "branch", [OUTLINE_SELECT] = "distinct",
        [OUTLINE_ITEM] = "expression",   [OUTLINE_JOIN] = "join",     [OUTLINE_TABLE] = "table",
        [OUTLINE_ON] = "join condition", [OUTLINE_WHERE] = "filter",  [OUTLINE_GROUP] = "grouping",
        [OUTLINE_HAVING] = "filter",     [OUTLINE_WINDOW] = "window", [OUTLINE_QUALIFY] = "filter",
        [OUTLINE_ORDER] = "order",       [OUTLINE_LIMIT] = "limit"};
    const struct outline *piece = piece_of(part);
    return piece->kind == OUTLINE_TABLE && !text_starts_with(piece->words, "from ")
               ? "join"
               : names[piece->kind];
}

static void put_part(cJSON *entry, const struct study *study, const struct source_map *map,
                     const struct trial *trial)
{
    struct arena *arena = study->arena;
    const struct edit *edit = study->edit;
    const struct edit_part *part = &study->mix.parts.items[trial->part];
    const struct outline *piece = piece_of(part);
    cJSON *json = json_put_object(json_list(entry, "parts"), NULL);
    json_put_text(json, "kind", kind_name(part));
    json_put_text(json, "edit",
                  !part->sides[BEFORE] ? "added"
                  : part->sides[AFTER] ? "changed"
                                       : "removed");
    json_put_text(json, "file", edit->file);
    struct span place = map ? source_map_span(map, part->place) : (struct span){0};
    if (span_known(place))
        json_put_int(json, "line", text_line_of(edit->source, place.start));
    const char *text = map && part->sides[AFTER] ? source_map_text(arena, map, piece->span) : NULL;
    text = text ? text : sql_text(arena, piece->sql, piece->span);
    json_put_text(json, "sql", text_shorten(arena, text_one_line(arena, text), EXCERPT_BYTES));
    figures_put(json, study->diff, trial->figures);
}

/* What decides the rows comes before what decides their values. */
static offsets parts_in_doubt(const struct study *study)
{
    offsets chosen = {0};
    for (int wants_item = 0; wants_item <= 1; wants_item++)
        vec_each (part, &study->mix.parts)
            if (!part.is_inert && !part.is_tied &&
                (piece_of(&part)->kind == OUTLINE_ITEM) == wants_item)
                vec_push(study->arena, &chosen, part_index);
    return chosen;
}

static void run_trials(struct study *study, const offsets *chosen)
{
    const struct edit *edit = study->edit;
    if (chosen->count == 1 && edit->figures[BEFORE].rows) {
        vec_push(study->arena, &study->trials,
                 (struct trial){chosen->items[0],
                                .figures = {edit->figures[BEFORE], edit->figures[AFTER]}});
        return;
    }
    study->usual_faults = faults_of(study->arena, edit->versions[AFTER]).count;
    vec_each (part, chosen)
        if (part_index < PARTS_MEASURED)
            vec_push(study->arena, &study->trials, try_part(study, part, AFTER));
    vec_each (trial, &study->trials)
        if (!trial.figures[BEFORE].rows && !trial.figures[BEFORE].refusal)
            return;
    uncover(study);
    for (size_t i = 0; i < study->trials.count; i++)
        part_from_readers(study, &study->trials.items[i]);
}

void parts_put(cJSON *entry, const struct diff *diff, const struct edit *edit)
{
    struct arena *arena = diff->prober->speller.arena;
    if (figures_agree(edit->figures[BEFORE], edit->figures[AFTER]))
        return;
    struct study study = {arena, diff, edit,
                          .mix = mix_of(arena, edit->versions[BEFORE], edit->versions[AFTER])};
    offsets chosen = parts_in_doubt(&study);
    run_trials(&study, &chosen);
    const struct source_map *map =
        edit->source ? source_map_new(arena, edit->source, edit->versions[AFTER]) : NULL;
    int64_t unmeasured = (int64_t)chosen.count;
    vec_each (trial, &study.trials) {
        unmeasured -= is_measured(&trial);
        if (is_measured(&trial) && !trial.is_hidden)
            put_part(entry, &study, map, &trial);
    }
    if (unmeasured)
        json_put_int(entry, "parts_unmeasured", unmeasured);
}
