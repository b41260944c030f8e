#include "agents/facts/joins.h"

#include "agents/facts/glance.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

enum { KEY_LIMIT = 8, KEY_DEPTH_LIMIT = 30, FIRST_LOOK_ROWS = 2048 };

/* `select id, unnest(tags)` gives a row for each tag. */
static bool expands_rows(const struct query *query)
{
    vec_each (expr, &query->exprs)
        if (expr_gives_rows(expr))
            return true;
    return false;
}

static bool gives_key(struct arena *arena, const struct output *output, const struct expr *key)
{
    if (key->output || key->field)
        return key->output == output || (key->field && key->field == output->field);
    const struct tokens *tokens = key->query->sql->tokens;
    return output->expr && span_known(key->span) &&
           text_equal(tokens_canonical(arena, tokens, key->span),
                      tokens_canonical(arena, tokens, output->expr->span));
}

struct field *table_field_giving(struct arena *arena, const struct source *table,
                                 const struct expr *key)
{
    vec_each (field, &table->fields)
        if (field->output && gives_key(arena, field->output, key))
            return field;
    return NULL;
}

static void add_grouping_key(table_keys *keys, struct arena *arena, const struct source *table)
{
    const struct query *query = table->query;
    struct table_key key = {.proven = true};
    vec_each (group, &query->groups) {
        struct field *field = table_field_giving(arena, table, group);
        if (field)
            vec_push(arena, &key.fields, field);
    }
    if (key.fields.count < query->groups.count || query->has_grouping_sets || table->is_open)
        return;
    vec_each (field, &table->fields)
        if (!query->aggregates ||
            (query->group_by_all && field->output && !field->output->reads_many_rows))
            vec_push(arena, &key.fields, field);
    vec_push(arena, keys, key);
}

static void add_declared_keys(table_keys *keys, struct subject *subject, struct source *table)
{
    const struct dbt_node *node = workspace_node_of(subject->workspace, table);
    if (!node)
        return;
    vec_each (declared, &node->keys) {
        struct table_key key = {0};
        vec_each (name, &declared.columns) {
            struct field *field = declared.is_expression ? NULL : source_field(table, name);
            if (field)
                vec_push(subject->arena, &key.fields, field);
        }
        if (key.fields.count == declared.columns.count && !declared.where)
            vec_push(subject->arena, keys, key);
    }
}

static table_keys keys_within(struct subject *subject, struct source *table, int depth)
{
    struct arena *arena = subject->arena;
    table_keys keys = {0};
    add_declared_keys(&keys, subject, table);
    const struct query *query = table->query;
    if (!query || query->set_operator || expands_rows(query) || depth > KEY_DEPTH_LIMIT)
        return keys;
    if (query->aggregates || query->distinct)
        add_grouping_key(&keys, arena, table);
    if (query->aggregates || !query->from)
        return keys;
    table_keys below = keys_within(subject, source_leading(query->from), depth + 1);
    vec_each (inner, &below) {
        struct table_key key = {.proven = inner.proven && !query->joins.count};
        vec_each (inner_field, &inner.fields) {
            vec_each (field, &table->fields) {
                if (field->output && field->output->field == inner_field) {
                    vec_push(arena, &key.fields, field);
                    break;
                }
            }
        }
        if (key.fields.count == inner.fields.count && keys.count < KEY_LIMIT)
            vec_push(arena, &keys, key);
    }
    return keys;
}

table_keys table_keys_of(struct subject *subject, struct source *table)
{
    return keys_within(subject, table, 0);
}

bool join_is_measurable(struct arena *arena, const struct source *join)
{
    return !join->owner->is_correlated && !join->pairs_rows && join->join_type != JOIN_SEMI &&
           join->join_type != JOIN_ANTI && !source_is_lateral(arena, join);
}

static bool is_proven_unique(struct subject *subject, struct source *side, const fields *joined)
{
    table_keys keys = side->kind == SOURCE_JOIN ? (table_keys){0} : table_keys_of(subject, side);
    vec_each (key, &keys) {
        size_t covered = 0;
        vec_each (field, &key.fields) {
            bool is_joined = false;
            vec_each (joined_field, joined)
                is_joined |= joined_field == field;
            covered += is_joined;
        }
        if (key.proven && covered == key.fields.count)
            return true;
    }
    return false;
}

/* Whether a key is a column that a glance showed unique, with no join above it to repeat it. */
static bool is_seen_unique(struct subject *subject, const struct source *side, const fields *joined)
{
    vec_each (key, joined) {
        const struct field *field = key;
        while (field->output && field->output->field && !field->output->query->joins.count &&
               !field->output->query->has_grouping_sets && !expands_rows(field->output->query))
            field = field->output->field;
        const struct relation *relation = key->source == side ? field->source->relation : NULL;
        struct error ignored;
        const struct glance *glance =
            relation ? glance_relation(&ignored, subject->workspace, relation) : NULL;
        int index = glance && !field->source->column_aliases.count
                        ? columns_find(&relation->columns, field->name)
                        : -1;
        if (index >= 0 && glance->columns[index].is_unique)
            return true;
    }
    return false;
}

static const char *repeats_query(struct arena *arena, struct source *side, const char *limit)
{
    struct join_keys keys = join_keys_of(arena, side->parent);
    const strings *own = side == side->parent->left ? &keys.left : &keys.right;
    strings items = {0}, names = {0}, present = {0};
    vec_each (key, own) {
        vec_push(arena, &names, arena_printf(arena, "key_%zu", key_index + 1));
        vec_push(arena, &items, arena_printf(arena, "%s as key_%zu", key, key_index + 1));
        vec_push(arena, &present, arena_printf(arena, "(%s) is not null", key));
    }
    if (!own->count)
        return NULL;
    const char *list = strings_join(arena, &names, ", ");
    return cut_at(arena, side->owner, NULL,
                  arena_printf(arena,
                               "select %s, count(*) as copies from (select %s from %s where %s%s) "
                               "as _keys group by %s having count(*) > 1",
                               list, strings_join(arena, &items, ", "),
                               sql_text(arena, side->owner->sql, side->span),
                               strings_join(arena, &present, " or "), limit, list));
}

const char *side_repeats_query(struct arena *arena, struct source *side)
{
    return repeats_query(arena, side, "");
}

static int measure_repeats(bool *repeats, struct error *err, struct subject *subject,
                           struct source *side)
{
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, side->parent);
    const fields *joined = side == side->parent->left ? &keys.left_fields : &keys.right_fields;
    *repeats = !is_proven_unique(subject, side, joined) && !is_seen_unique(subject, side, joined);
    if (!*repeats || !keys.left.count)
        return 0;
    /* A large table that repeats its keys mostly does so in its first rows. */
    sources driving = side->query ? query_driving_sources(arena, side->query, false) : (sources){0};
    const struct relation *relation = driving.count ? driving.items[0]->relation : side->relation;
    const int64_t *known_rows =
        relation ? map_get(&subject->workspace->row_counts, relation->sql) : NULL;
    const char *limits[] = {arena_printf(arena, " limit %d", FIRST_LOOK_ROWS), ""};
    for (size_t i = known_rows && *known_rows <= FIRST_LOOK_ROWS; i < COUNT_OF(limits); i++) {
        const struct rows *rows = subject_query(
            err, subject, arena_printf(arena, "%s limit 1", repeats_query(arena, side, limits[i])),
            1);
        if (!rows)
            return -1;
        if ((*repeats = rows->count > 0))
            break;
    }
    return 0;
}

int side_repeats_keys(bool *repeats, struct error *err, struct subject *subject,
                      struct source *side)
{
    const char *key = map_key_of(subject->arena, side);
    bool *known = map_get(&subject->repeated_keys, key);
    if (!known) {
        known = NEW(subject->arena, bool);
        if (measure_repeats(known, err, subject, side) < 0)
            return -1;
        map_put(subject->arena, &subject->repeated_keys, key, known);
    }
    *repeats = *known;
    return 0;
}

int trail_may_repeat(bool *may, struct error *err, struct subject *subject, const sources *trail)
{
    *may = false;
    vec_each (table, trail) {
        for (struct source *side = table; side->parent && !*may; side = side->parent) {
            struct source *join = side->parent;
            if (join->kind != SOURCE_JOIN || source_is_lateral(subject->arena, join))
                *may = true;
            else if (join_is_measurable(subject->arena, join) &&
                     side_repeats_keys(may, err, subject,
                                       side == join->left ? join->right : join->left) < 0)
                return -1;
        }
    }
    return 0;
}
