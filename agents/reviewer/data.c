#include "agents/reviewer/data.h"

#include "agents/facts/probe.h"
#include "agents/reviewer/rules.h"

enum { MODELS_COMPARED = 25, SAMPLE_ROWS = 6 };

struct comparison {
    struct prober *prober;
    const struct speller *speller;
    struct surround ctes;
    const char *sides[2];  /* each version's rows, with a column __side: 0 before and 1 after */
    strings names, quoted; /* the columns of both, by their names in the working tree */
};

/* A UNION settles two numeric types; others that differ, or that cannot be grouped, go as text. */
static const char *comparable(const struct speller *s, const struct column *column,
                              const struct column *other)
{
    enum type_family own = type_family_of(column->type), theirs = type_family_of(other->type);
    bool are_numbers = type_family_is_number(own) && type_family_is_number(theirs);
    const char *name = sql_quote_name(s->arena, column->name);
    /* Two runs may add up floats in another order. */
    if (are_numbers && (own == TYPE_FLOAT || theirs == TYPE_FLOAT))
        return SPELL(s, ROUNDED_FLOAT, name);
    if (are_numbers || (own == theirs && own != TYPE_UNKNOWN && own < TYPE_NESTED))
        return name;
    return SPELL(s, TEXT, name);
}

static void match_columns(struct comparison *comparison, cJSON *entry, struct versions *versions,
                          struct pair *pair, const columns described[2], const char *const names[2])
{
    const struct speller *s = comparison->speller;
    struct arena *arena = s->arena;
    strings items[2] = {0}, matched = {0};
    vec_each (old, &described[BASE]) {
        const char *name = column_now(versions->review, pair, old.name);
        int at = name ? columns_find(&described[HEAD], name) : -1;
        if (at < 0) {
            json_put_text(json_list(entry, "columns_removed"), NULL, old.name);
            continue;
        }
        const struct column *new = &described[HEAD].items[at];
        vec_push(arena, &matched, new->name);
        if (versions_column_is_volatile(versions, pair, BASE, old.name) ||
            versions_column_is_volatile(versions, pair, HEAD, new->name)) {
            json_put_text(json_list(entry, "columns_skipped"), NULL, new->name);
            continue;
        }
        const char *quoted = sql_quote_name(arena, new->name);
        vec_push(arena, &items[BASE], SPELL(s, NAMED, comparable(s, &old, new), quoted));
        vec_push(arena, &items[HEAD], SPELL(s, NAMED, comparable(s, new, &old), quoted));
        vec_push(arena, &comparison->names, new->name);
        vec_push(arena, &comparison->quoted, quoted);
    }
    vec_each (new, &described[HEAD])
        if (!strings_has(&matched, new.name))
            json_put_text(json_list(entry, "columns_added"), NULL, new.name);
    for (enum side side = BASE; side <= HEAD; side++) {
        vec_push(arena, &items[side], SPELL(s, NAMED, spell_number(s, side), "__side"));
        comparison->sides[side] = SPELL(s, SELECT, spell_list(s, &items[side]), names[side]);
    }
}

static int prepare(struct comparison *comparison, cJSON *entry, struct error *err,
                   struct versions *versions, struct pair *pair)
{
    const struct speller *s = comparison->speller;
    const char *names[2];
    columns described[2] = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        names[side] = versions_add(err, versions, pair, side, 0);
        comparison->ctes = (struct surround){SPELL(s, WITH, versions->ctes.text), ""};
        struct point rows = {comparison->ctes, .from = names[side]};
        if (!names[side] || db_describe(&described[side], err, s->arena, comparison->prober->db,
                                        point_sql(s, rows, "*", "")) < 0)
            return error_context(err, "%s",
                                 side == BASE ? "before the change" : "after the change");
    }
    match_columns(comparison, entry, versions, pair, described, names);
    return 0;
}

static struct point both_sides(const struct comparison *comparison)
{
    const struct speller *s = comparison->speller;
    struct point both =
        point_of(s, SPELL(s, UNION_ALL, comparison->sides[BASE], comparison->sides[HEAD]));
    both.ctes = comparison->ctes;
    return both;
}

/* Each distinct row, with how often it is there __before and __after. */
static struct point tally(const struct comparison *comparison)
{
    const struct speller *s = comparison->speller;
    const char *list = spell_list(s, &comparison->quoted);
    const char *items[] = {
        SPELL(s, NAMED, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__side", "0")), "__before"),
        SPELL(s, NAMED, SPELL(s, ROWS_WHERE, SPELL(s, EQUAL, "__side", "1")), "__after"), list};
    return point_select(s, both_sides(comparison),
                        spell_list(s, &(strings){items, *list ? 3 : 2, 0}),
                        *list ? SPELL(s, GROUP_BY, list) : "");
}

static const char *surplus(const struct speller *s, const char *more, const char *fewer)
{
    return SPELL(s, SUM,
                 SPELL(s, ONLY_WHEN, SPELL(s, GREATER, more, fewer), SPELL(s, MINUS, more, fewer)));
}

static void count_rows(cJSON *entry, const struct comparison *comparison)
{
    const struct speller *s = comparison->speller;
    struct reading counts =
        PROBE(comparison->prober, tally(comparison), {"rows_before", SPELL(s, SUM, "__before")},
              {"rows_after", SPELL(s, SUM, "__after")},
              {"only_before", surplus(s, "__before", "__after")},
              {"only_after", surplus(s, "__after", "__before")});
    vec_each (measure, &counts.measures)
        if (counts.rows)
            json_put_int(entry, measure.name, reading_int(counts, measure_index));
}

static void take_sample(cJSON *entry, const struct comparison *comparison)
{
    const struct speller *s = comparison->speller;
    const char *list = spell_list(s, &comparison->quoted);
    const char *sign = SPELL(s, CHOICE, SPELL(s, GREATER, "__before", "__after"), "'-'", "'+'");
    const char *items[] = {SPELL(s, NAMED, sign, sql_quote_name(s->arena, "±")), list};
    const char *sql =
        point_sql(s, point_where(s, tally(comparison), SPELL(s, UNEQUAL, "__before", "__after")),
                  spell_list(s, &(strings){items, 2, 0}),
                  SPELL(s, LIMIT, SPELL(s, ORDER_BY, list), spell_number(s, SAMPLE_ROWS)));
    const struct rows *sample = probe_sample(comparison->prober, sql, SAMPLE_ROWS);
    if (sample)
        rows_put_json(entry, "sample", sample);
}

static const char *across(const struct speller *s, enum form form, const char *column)
{
    const char *sides[] = {arena_printf(s->arena, "o.%s", column),
                           arena_printf(s->arena, "n.%s", column)};
    return spell(s, form, sides);
}

static const char *key_condition(const struct comparison *comparison, struct pair *pair)
{
    const struct speller *s = comparison->speller;
    const struct dbt_key *grain = dbt_node_grain(pair->node[HEAD]);
    const struct shape *shape = pair->shape[HEAD];
    strings key = grain                        ? grain->columns
                  : shape && shape->keys.count ? shape->keys.items->names
                                               : (strings){0};
    strings equalities = {0};
    vec_each (name, &comparison->names)
        if (strings_has_nocase(&key, name))
            vec_push(s->arena, &equalities,
                     across(s, FORM_EQUAL, comparison->quoted.items[name_index]));
    return key.count && equalities.count == key.count ? spell_all(s, &equalities) : NULL;
}

static cJSON *put_changed(cJSON *entry, const char *name)
{
    cJSON *column = json_put_object(json_list(entry, "columns_changed"), NULL);
    json_put_text(column, "name", name);
    return column;
}

/* With a key, counts each column's changes among the rows of both. */
static void compare_by_key(cJSON *entry, const struct comparison *comparison, const char *condition)
{
    const struct speller *s = comparison->speller;
    measures changes = {0};
    vec_each (name, &comparison->quoted)
        vec_push(s->arena, &changes,
                 (struct measure){NULL, SPELL(s, ROWS_WHERE, across(s, FORM_DIFFERENT, name))});
    struct point pairs_of_rows = {
        comparison->ctes,
        .from =
            SPELL(s, JOIN_ON, SPELL(s, NAMED, SPELL(s, BRACKETED, comparison->sides[BASE]), "o"),
                  SPELL(s, NAMED, SPELL(s, BRACKETED, comparison->sides[HEAD]), "n"), condition)};
    struct reading counts = probe(comparison->prober, pairs_of_rows, &changes);
    vec_each (name, &comparison->names)
        if (reading_int(counts, name_index))
            json_put_int(put_changed(entry, name), "rows", reading_int(counts, name_index));
}

/* Without one, names the columns whose values differ as a whole. */
static void compare_by_digest(cJSON *entry, const struct comparison *comparison)
{
    const struct speller *s = comparison->speller;
    strings items = spell_each(s, FORM_ROWS_DIGEST, &comparison->quoted);
    const struct rows *sums = probe_sample(
        comparison->prober,
        point_sql(s, both_sides(comparison), spell_list(s, &items), SPELL(s, GROUP_BY, "__side")),
        2);
    vec_each (name, &comparison->names)
        if (sums && sums->count == 2 &&
            !text_equal(rows_text(sums, 0, name_index), rows_text(sums, 1, name_index)))
            put_changed(entry, name);
}

static int compare_model(cJSON *entry, struct error *err, struct versions *versions,
                         struct pair *pair)
{
    struct prober *prober = prober_new(versions->arena, versions->review->db);
    struct comparison comparison = {prober, .speller = &prober->speller};
    if (prepare(&comparison, entry, err, versions, pair) < 0)
        return -1;
    count_rows(entry, &comparison);
    int64_t went = json_int(entry, "only_before", 0), came = json_int(entry, "only_after", 0);
    if (comparison.names.count && (went || came)) {
        const char *condition = key_condition(&comparison, pair);
        take_sample(entry, &comparison);
        if (condition)
            compare_by_key(entry, &comparison, condition);
        else if (went == came)
            compare_by_digest(entry, &comparison);
    }
    return prober->failure ? prober_fail(err, prober) : 0;
}

static void choose(pairs *chosen, struct map *seen, struct arena *arena, struct pair *pair)
{
    const struct dbt_node *node = pair_node(pair);
    if (pair_is_whole(pair) && node->kind == DBT_MODEL && map_add_once(arena, seen, node->id))
        vec_push(arena, chosen, pair);
}

/* The changed models first, harmless ones too, since the data may know better. */
static pairs models_to_compare(struct review *review)
{
    pairs chosen = {0};
    struct map seen = {0};
    vec_each (pair, &review->pairs)
        if (pair_code_changed(review, pair))
            choose(&chosen, &seen, review->arena, pair);
    vec_each (verdict, &review->verdicts) {
        vec_each (reached, &verdict->reach.nodes) {
            const struct dbt_node *node = manifest_by_id(review->manifest[HEAD], reached.node->id);
            if (node)
                choose(&chosen, &seen, review->arena, pair_of(review, HEAD, node));
        }
    }
    return chosen;
}

static struct map disturbed_nodes(struct review *review)
{
    struct map ids = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        vec_each (node, &review->manifest[side]->nodes) {
            bool is_changed = pair_code_changed(review, pair_of(review, side, node));
            bool is_disturbed = is_changed && node->kind == DBT_MODEL;
            vec_each (parent, &node->parents)
                is_disturbed |= map_get(&ids, parent->id) != NULL;
            if (is_disturbed)
                map_put(review->arena, &ids, node->id, node);
            if (is_changed && node->kind == DBT_SEED)
                strings_add_once(review->arena, &review->notes,
                                 "--data reads each seed as it is loaded now, on both sides");
        }
    }
    return ids;
}

int data_compare(cJSON *list, struct error *err, struct review *review)
{
    const struct catalog *catalog = db_catalog(err, review->arena, review->db);
    if (!catalog)
        return -1;
    struct map disturbed = disturbed_nodes(review);
    pairs chosen = models_to_compare(review);
    if (chosen.count > MODELS_COMPARED) {
        vec_push(review->arena, &review->notes,
                 arena_printf(review->arena, "--data compares the nearest %d of %zu models",
                              MODELS_COMPARED, chosen.count));
        chosen.count = MODELS_COMPARED;
    }
    vec_each (pair, &chosen) {
        struct arena *arena = arena_new();
        struct versions versions = {review, arena, catalog, &disturbed, .ctes = buf_new(arena)};
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "model", pair->node[HEAD]->name);
        if (compare_model(entry, err, &versions, pair) < 0)
            json_put_text(entry, "error", err->message);
        arena_free(arena);
    }
    return 0;
}
