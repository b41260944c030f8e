#include "agents/reviewer/data.h"

#include "agents/reviewer/rules.h"

enum { MODELS_COMPARED = 25, SAMPLE_ROWS = 6 };

/* Both versions of one model as the CTE __both, with a __side column: -1 before and 1 after. */
struct comparison {
    struct arena *arena;
    struct db *db;
    const char *with;
    strings names, quoted; /* the columns of both, by their names in the working tree */
};

static struct rows *ask(struct error *err, const struct comparison *comparison, size_t max_rows,
                        const char *select)
{
    return db_query(err, comparison->arena, comparison->db,
                    arena_printf(comparison->arena, "%s\n%s", comparison->with, select), max_rows);
}

/* A UNION settles two numeric types; others that differ, or that cannot be grouped, go as text. */
static const char *comparable(struct arena *arena, const struct column *column,
                              const struct column *other)
{
    enum type_family own = type_family_of(column->type), theirs = type_family_of(other->type);
    bool are_numbers = type_family_is_number(own) && type_family_is_number(theirs);
    const char *name = sql_quote_name(arena, column->name);
    /* Two runs may add up floats in another order. */
    if (are_numbers && (own == TYPE_FLOAT || theirs == TYPE_FLOAT))
        return sql_rounded_float(arena, name);
    if (are_numbers || (own == theirs && own != TYPE_UNKNOWN && own < TYPE_NESTED))
        return name;
    return arena_printf(arena, "cast(%s as text)", name);
}

static void match_columns(struct comparison *comparison, cJSON *entry, struct versions *versions,
                          struct pair *pair, const columns described[2], const char *const names[2])
{
    struct arena *arena = comparison->arena;
    struct buf items[2] = {buf_new(arena), buf_new(arena)};
    strings matched = {0};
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
        buf_printf(&items[BASE], ", %s as %s", comparable(arena, &old, new), quoted);
        buf_printf(&items[HEAD], ", %s", comparable(arena, new, &old));
        vec_push(arena, &comparison->names, new->name);
        vec_push(arena, &comparison->quoted, quoted);
    }
    vec_each (new, &described[HEAD])
        if (!strings_has(&matched, new.name))
            json_put_text(json_list(entry, "columns_added"), NULL, new.name);
    comparison->with = arena_printf(
        arena, "with %s,\n__both as (select -1 as __side%s from %s union all select 1%s from %s)",
        versions->ctes.text, items[BASE].text, names[BASE], items[HEAD].text, names[HEAD]);
}

static int prepare(struct comparison *comparison, cJSON *entry, struct error *err,
                   struct versions *versions, struct pair *pair)
{
    struct arena *arena = comparison->arena;
    const char *names[2];
    columns described[2] = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        if (!(names[side] = versions_add(err, versions, pair, side)) ||
            db_describe(&described[side], err, arena, comparison->db,
                        arena_printf(arena, "with %s select * from %s", versions->ctes.text,
                                     names[side])) < 0)
            return error_context(err, "%s",
                                 side == BASE ? "before the change" : "after the change");
    }
    match_columns(comparison, entry, versions, pair, described, names);
    return 0;
}

static const char *group_by(const struct comparison *comparison)
{
    const char *list = strings_join(comparison->arena, &comparison->quoted, ", ");
    return *list ? arena_printf(comparison->arena, " group by %s", list) : "";
}

static int count_rows(cJSON *entry, struct error *err, const struct comparison *comparison)
{
    static const char *const keys[] = {"rows_before", "rows_after", "only_before", "only_after"};
    const struct rows *counts =
        ask(err, comparison, 1,
            arena_printf(comparison->arena,
                         "select sum((n - d) / 2)::bigint, sum((n + d) / 2)::bigint, "
                         "sum(greatest(-d, 0)), sum(greatest(d, 0)) "
                         "from (select count(*) as n, sum(__side) as d from __both%s) as alike",
                         group_by(comparison)));
    for (size_t i = 0; counts && i < COUNT_OF(keys); i++)
        json_put_int(entry, keys[i], rows_int(counts, 0, i));
    return counts ? 0 : -1;
}

static int take_sample(cJSON *entry, struct error *err, const struct comparison *comparison)
{
    const char *list = strings_join(comparison->arena, &comparison->quoted, ", ");
    const struct rows *sample =
        ask(err, comparison, SAMPLE_ROWS,
            arena_printf(comparison->arena,
                         "select case when sum(__side) < 0 then '-' else '+' end as \"±\", %s "
                         "from __both%s having sum(__side) <> 0 order by %s, sum(__side) limit %d",
                         list, group_by(comparison), list, SAMPLE_ROWS));
    if (sample)
        rows_put_json(entry, "sample", sample);
    return sample ? 0 : -1;
}

static const char *key_condition(const struct comparison *comparison, struct pair *pair)
{
    const struct dbt_key *grain = dbt_node_grain(pair->node[HEAD]);
    const struct shape *shape = pair->shape[HEAD];
    const strings *key = grain                        ? &grain->columns
                         : shape && shape->keys.count ? &shape->keys.items->names
                                                      : NULL;
    struct buf condition = buf_new(comparison->arena);
    for (size_t i = 0; key && i < key->count; i++) {
        vec_each (name, &comparison->names)
            if (text_equal_nocase(name, key->items[i]))
                buf_printf(&condition, " and o.%s = n.%s", comparison->quoted.items[name_index],
                           comparison->quoted.items[name_index]);
        if (!strings_has_nocase(&comparison->names, key->items[i]))
            return NULL;
    }
    return condition.length ? condition.text : NULL;
}

/* With a key, counts each column's changes among the rows of both. */
static int compare_by_key(cJSON *entry, struct error *err, const struct comparison *comparison,
                          const char *condition)
{
    struct buf items = buf_new(comparison->arena);
    vec_each (name, &comparison->quoted) {
        buf_separate(&items, ", ");
        buf_printf(&items, "count(*) filter (where o.%s is distinct from n.%s)", name, name);
    }
    const struct rows *counts =
        ask(err, comparison, 1,
            arena_printf(comparison->arena,
                         "select %s from __both o join __both n on o.__side < 0 and n.__side > 0%s",
                         items.text, condition));
    for (size_t i = 0; counts && i < comparison->names.count; i++) {
        if (!rows_int(counts, 0, i))
            continue;
        cJSON *column = json_put_object(json_list(entry, "columns_changed"), NULL);
        json_put_text(column, "name", comparison->names.items[i]);
        json_put_int(column, "rows", rows_int(counts, 0, i));
    }
    return counts ? 0 : -1;
}

/* Without one, names the columns whose values differ as a whole. */
static int compare_by_digest(cJSON *entry, struct error *err, const struct comparison *comparison)
{
    struct buf items = buf_new(comparison->arena);
    vec_each (name, &comparison->quoted) {
        buf_separate(&items, ", ");
        buf_add(&items,
                comparison->db->dialect->rows_digest(comparison->arena, &(strings){&name, 1, 1}));
    }
    const struct rows *sums =
        ask(err, comparison, 2,
            arena_printf(comparison->arena, "select %s from __both group by __side", items.text));
    for (size_t i = 0; sums && sums->count == 2 && i < comparison->names.count; i++)
        if (!text_equal(rows_text(sums, 0, i), rows_text(sums, 1, i)))
            json_put_text(json_put_object(json_list(entry, "columns_changed"), NULL), "name",
                          comparison->names.items[i]);
    return sums ? 0 : -1;
}

static int compare_model(cJSON *entry, struct error *err, struct versions *versions,
                         struct pair *pair)
{
    struct comparison comparison = {.arena = versions->arena, .db = versions->review->db};
    if (prepare(&comparison, entry, err, versions, pair) < 0 ||
        count_rows(entry, err, &comparison) < 0)
        return -1;
    int64_t went = json_int(entry, "only_before", 0), came = json_int(entry, "only_after", 0);
    if (!comparison.names.count || (!went && !came))
        return 0;
    const char *condition = key_condition(&comparison, pair);
    if (take_sample(entry, err, &comparison) < 0)
        return -1;
    if (condition)
        return compare_by_key(entry, err, &comparison, condition);
    return went == came ? compare_by_digest(entry, err, &comparison) : 0;
}

static void choose(pairs *chosen, struct map *seen, struct arena *arena, struct pair *pair)
{
    const struct dbt_node *node = pair_node(pair);
    if (pair_is_whole(pair) && node->kind == DBT_MODEL && !map_get(seen, node->id)) {
        map_put(arena, seen, node->id, pair);
        vec_push(arena, chosen, pair);
    }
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
