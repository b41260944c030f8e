#include "agents/reviewer/review.h"

#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/text.h"

struct pair *pair_of(const struct review *review, enum side side, const struct dbt_node *node)
{
    return review->of[side][node->index];
}

const struct dbt_node *pair_node(const struct pair *pair)
{
    return pair->node[HEAD] ? pair->node[HEAD] : pair->node[BASE];
}

bool pair_is_whole(const struct pair *pair)
{
    return pair->node[BASE] && pair->node[HEAD];
}

bool pair_was_edited(const struct pair *pair)
{
    return !pair_is_whole(pair) ||
           !text_equal(pair->node[BASE]->raw_code, pair->node[HEAD]->raw_code);
}

bool node_is_disabled(const struct review *review, const struct dbt_node *node)
{
    if (review->manifest[HEAD])
        vec_each (disabled, &review->manifest[HEAD]->disabled)
            if (text_equal(disabled->id, node->id))
                return true;
    return false;
}

bool node_is_broken(const struct dbt_node *node)
{
    return node->compile_error && !node->compile_withheld;
}

bool pair_has_query(const struct pair *pair)
{
    return pair_node(pair)->kind == DBT_MODEL || pair_node(pair)->kind == DBT_SNAPSHOT;
}

bool pair_is_incremental(const struct pair *pair)
{
    return pair_is_whole(pair) && dbt_node_is(pair->node[BASE], "incremental") &&
           dbt_node_is(pair->node[HEAD], "incremental");
}

strings pair_changed_macros(const struct review *review, const struct pair *pair)
{
    strings names = {0};
    if (!pair_is_whole(pair))
        return names;
    strings ids = manifest_macros_of(review->arena, review->manifest[HEAD], pair->node[HEAD]);
    vec_each (id, &ids) {
        const struct dbt_macro *old = map_get(&review->manifest[BASE]->macros_by_id, id);
        const struct dbt_macro *new = map_get(&review->manifest[HEAD]->macros_by_id, id);
        if (old && new && old->digest != new->digest)
            vec_push(review->arena, &names, new->name);
    }
    return names;
}

const char *node_setting(struct arena *arena, const struct dbt_node *node, const char *key)
{
    const cJSON *value = json_get(dbt_node_config(arena, node), key);
    if (cJSON_IsString(value))
        return value->valuestring;
    if (!cJSON_IsArray(value))
        return !value || (cJSON_IsObject(value) && !value->child) ? "" : json_print(arena, value);
    strings items = {0};
    json_each (item, value)
        vec_push(arena, &items, cJSON_IsString(item) ? item->valuestring : json_print(arena, item));
    strings_sort(&items);
    return strings_join(arena, &items, ", ");
}

const char *node_schema_policy(struct arena *arena, const struct dbt_node *node)
{
    const char *policy = node_setting(arena, node, "on_schema_change");
    return *policy ? policy : "ignore";
}

bool pair_setting_changed(const char *values[2], struct arena *arena, const struct pair *pair,
                          const char *key)
{
    if (!pair_is_whole(pair) ||
        text_equal(pair->node[BASE]->config_text, pair->node[HEAD]->config_text))
        return false;
    for (enum side side = BASE; side <= HEAD; side++)
        values[side] = node_setting(arena, pair->node[side], key);
    return !text_equal_nocase(values[BASE], values[HEAD]);
}

static struct pair *add_pair(struct review *review, const struct dbt_node *base,
                             const struct dbt_node *head)
{
    struct pair *pair = NEW(review->arena, struct pair);
    const char *id = base ? base->id : head->id;
    *pair = (struct pair){.node = {base, head}, .identity = digest_64(id, strlen(id))};
    for (enum side side = BASE; side <= HEAD; side++)
        if (pair->node[side])
            review->of[side][pair->node[side]->index] = pair;
    vec_push(review->arena, &review->pairs, pair);
    return pair;
}

/* A renamed model keeps its code; one that gains or loses versions keeps its name. */
static strings rename_clues(struct arena *arena, const struct dbt_node *node)
{
    strings clues = {0};
    if (node->kind != DBT_MODEL)
        return clues;
    if (node->raw_code)
        vec_push(arena, &clues, text_one_line(arena, node->raw_code));
    if (node->is_latest_version)
        vec_push(arena, &clues, arena_printf(arena, "\n%s.%s", node->package, node->bare_name));
    return clues;
}

static const struct dbt_node *former_self(const struct review *review, const struct map *gone,
                                          const struct dbt_node *node)
{
    strings clues = rename_clues(review->arena, node);
    vec_each (clue, &clues) {
        const struct dbt_node *old = map_get(gone, clue);
        if (old && !pair_of(review, BASE, old))
            return old;
    }
    return NULL;
}

static void pair_head_nodes(struct review *review)
{
    const struct manifest *base = review->manifest[BASE], *head = review->manifest[HEAD];
    struct map gone = {0};
    vec_each (node, &base->nodes) {
        if (manifest_by_id(head, node->id))
            continue;
        strings clues = rename_clues(review->arena, node);
        vec_each (clue, &clues)
            map_put(review->arena, &gone, clue, node);
    }
    review->of[HEAD] = NEW_ARRAY(review->arena, struct pair *, head->nodes.count + 1);
    vec_each (node, &head->nodes) {
        const struct dbt_node *old = manifest_by_id(base, node->id);
        add_pair(review, old ? old : former_self(review, &gone, node), node);
    }
}

void review_pair_nodes(struct review *review)
{
    const struct manifest *base = review->manifest[BASE];
    review->of[BASE] = NEW_ARRAY(review->arena, struct pair *, base->nodes.count + 1);
    if (review->manifest[HEAD])
        pair_head_nodes(review);
    vec_each (node, &base->nodes)
        if (!pair_of(review, BASE, node))
            add_pair(review, node, NULL);
}
