#include "agents/plan/renumbering.h"

#include "agents/facts/columns.h"
#include "lib/base/text.h"

struct trial {
    struct planner *planner;
    struct step *step;
    struct prober *prober;
    const struct speller *speller;
    const char *key;
    struct point before;
    struct preview preview;
};

static struct point present_rows(const struct trial *trial)
{
    const struct step *step = trial->step;
    if (step->relation)
        return point_table(step->relation->sql);
    const struct sql *sql = dbt_node_is(step->node, "ephemeral")
                                ? node_sql(trial->planner->workspace, step->node)
                                : NULL;
    return point_of(trial->speller, sql ? cut_changed(trial->planner->arena, sql, NULL) : NULL);
}

/* As text, since a repair may change a type. */
static const char *text_of(const struct trial *trial, const char *name)
{
    const struct relation *relation = trial->step->relation;
    int index = relation ? columns_find(&relation->columns, name) : -1;
    struct column column = index < 0 ? (struct column){name, NULL} : relation->columns.items[index];
    return spell_as_text(trial->speller, spell_quoted(trial->speller, column.name), column.type);
}

static const char *texts_of(const struct trial *trial, const strings *names)
{
    strings values = {0};
    vec_each (name, names)
        vec_push(trial->planner->arena, &values,
                 SPELL(trial->speller, NAMED, text_of(trial, name),
                       arena_printf(trial->planner->arena, "value_%zu", name_index)));
    return spell_list(trial->speller, &values);
}

static const char *distinct_values(const struct trial *trial, const char *name)
{
    return SPELL(trial->speller, DISTINCT_VALUES, text_of(trial, name));
}

/* A number within a group is a key if the project says so, or if it has been made a part of one. */
static enum answer is_key(const struct trial *trial)
{
    vec_each (key, &trial->step->node->keys)
        if (strings_has_nocase(&key.columns, trial->key))
            return YES;
    struct reading reading =
        PROBE(trial->prober, trial->before, {NULL, SPELL(trial->speller, ROWS)},
              {NULL, distinct_values(trial, trial->key)});
    if (!reading.rows)
        return UNKNOWN;
    return answer_of(reading_int(reading, 0) > 1 &&
                     reading_int(reading, 0) == reading_int(reading, 1));
}

/* Rows that tie take their numbers in any order. */
static enum answer has_ties(const struct trial *trial, struct expr *window)
{
    struct arena *arena = trial->planner->arena;
    strings keys = exprs_sql(arena, &window->partitions);
    vec_each (key, &window->orders)
        vec_push(arena, &keys, expr_sql(arena, key));
    const char *item =
        SPELL(trial->speller, NAMED,
              SPELL(trial->speller, PEERS, spell_list(trial->speller, &keys)), "_peers");
    const char *sql =
        item ? cut_with_items(arena, window->query, item, &trial->preview.changes) : NULL;
    struct reading most =
        PROBE(trial->prober, point_of(trial->speller, preview_wrap(arena, &trial->preview, sql)),
              {NULL, SPELL(trial->speller, GREATEST, "_peers")});
    return most.rows ? answer_of(reading_int(most, 0) > 1) : UNKNOWN;
}

static enum renumbering order_of(const struct trial *trial, struct output *output)
{
    struct lineage lineage = lineage_of_output(trial->planner->arena, output);
    vec_each (expr, &lineage.exprs) {
        if (expr->kind != EXPR_WINDOW || !text_equal(expr->name, "row_number"))
            continue;
        enum answer ties_found = has_ties(trial, expr);
        if (ties_found != NO)
            return ties_found == YES ? KEYS_UNORDERED : KEYS_UNKNOWN;
    }
    return KEYS_STAY;
}

/* Whether each key still stands beside the values that it has now in these columns. */
static enum answer stays_beside(const struct trial *trial, const strings *others)
{
    struct arena *arena = trial->planner->arena;
    const struct speller *speller = trial->speller;
    strings names = {0};
    vec_push(arena, &names, trial->key);
    vec_push_all(arena, &names, others);
    const char *items = texts_of(trial, &names);
    const char *lost = SPELL(speller, EXCEPT, point_subquery(speller, trial->before, items),
                             point_subquery(speller, point_of(speller, trial->preview.sql), items));
    return answer_not(probe_has_rows(trial->prober, point_of(speller, lost)));
}

/* The columns that it has before and after, and that are neither made up nor read off the clock. */
static strings steady_columns(const struct trial *trial, const made_columns *made)
{
    struct planner *planner = trial->planner;
    columns before = {0}, after = {0};
    strings steady = {0};
    probe_binds(&before, NULL, trial->prober, point_sql(trial->speller, trial->before, "*", ""));
    probe_binds(&after, NULL, trial->prober, trial->preview.sql);
    vec_each (column, &before) {
        bool is_steady = columns_find(&after, column.name) >= 0;
        vec_each (other, made)
            is_steady &= !text_equal_nocase(other.name, column.name);
        struct output *output =
            is_steady ? query_output(step_sql(planner, trial->step)->root, column.name) : NULL;
        if (output && !output_volatility(planner->workspace, output))
            vec_push(planner->arena, &steady, column.name);
    }
    return steady;
}

/* A repair changes some columns on purpose. So a row is known by its declared key; without one, by
 * all its values, or by any one column that tells as many rows apart as the key does. */
static enum answer keys_stay(const struct trial *trial, const strings *steady)
{
    struct arena *arena = trial->planner->arena;
    vec_each (key, &trial->step->node->keys) {
        bool is_natural = !key.where && key.columns.count;
        vec_each (name, &key.columns)
            is_natural &= strings_has_nocase(steady, name);
        strings names = {0};
        vec_each (name, steady)
            if (strings_has_nocase(&key.columns, name))
                vec_push(arena, &names, name);
        if (is_natural)
            return stays_beside(trial, &names);
    }
    enum answer stay = steady->count ? stays_beside(trial, steady) : UNKNOWN;
    if (stay != NO)
        return stay;
    measures list = {0};
    vec_each (name, steady)
        vec_push(arena, &list, (struct measure){NULL, distinct_values(trial, name)});
    vec_push(arena, &list, (struct measure){NULL, distinct_values(trial, trial->key)});
    struct reading counts = probe(trial->prober, trial->before, &list);
    vec_each (name, steady)
        if (counts.rows && reading_int(counts, name_index) == reading_int(counts, steady->count) &&
            stays_beside(trial, &(strings){&name, 1, 1}) == YES)
            return YES;
    return NO;
}

enum renumbering renumbering_of(struct planner *planner, struct step *step,
                                const made_columns *made, struct made_column column)
{
    struct prober *prober = prober_new(planner->arena, planner->workspace->db);
    struct trial trial = {.planner = planner,
                          .step = step,
                          .prober = prober,
                          .speller = &prober->speller,
                          .key = column.name};
    trial.before = present_rows(&trial);
    int at = step->relation ? columns_find(&step->relation->columns, column.name) : -1;
    if (step->relation &&
        (at < 0 || type_family_of(step->relation->columns.items[at].type) == TYPE_BOOLEAN))
        return KEYS_STAY;
    if (at >= 0)
        trial.key = step->relation->columns.items[at].name;
    if (column.counts_within_groups && (!trial.before.from || is_key(&trial) == NO))
        return KEYS_STAY;
    struct output *output = query_output(step_sql(planner, step)->root, column.name);
    if (!output)
        return KEYS_MOVE;
    unsigned volatility = output_volatility(planner->workspace, output);
    /* A view draws anew whenever it is read, so nothing can be joined to its values. */
    if (volatility & VOLATILE_CHANCE)
        return step_is_virtual(step) ? KEYS_STAY : KEYS_ARE_DRAWN;
    if (volatility & VOLATILE_ORDER)
        return KEYS_UNORDERED;
    if (!preview_open(&trial.preview, planner, step))
        return KEYS_UNKNOWN;
    /* A table that is gone leaves nothing to compare, and a fixed order is the best there is. */
    if (trial.before.from) {
        strings steady = steady_columns(&trial, made);
        enum answer stay = keys_stay(&trial, &steady);
        if (stay != YES)
            return stay == NO ? KEYS_MOVE : KEYS_UNKNOWN;
    }
    return order_of(&trial, output);
}
