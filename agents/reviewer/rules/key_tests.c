/* A key that is no longer held unique, or no longer held present. */
#include "agents/reviewer/rules.h"

static bool is_strict(const struct dbt_key *key)
{
    return !key->lenient && !key->where && key->origin != DBT_KEY_CONFIG;
}

/* The strictest key of the working tree that makes these columns unique. */
static const struct dbt_key *guard_of(const struct dbt_node *node, const strings *names)
{
    const struct dbt_key *found = NULL;
    for (size_t i = 0; i < node->keys.count; i++) {
        const struct dbt_key *key = &node->keys.items[i];
        bool is_within = key->origin != DBT_KEY_CONFIG;
        vec_each (column, &key->columns)
            is_within &= strings_has_nocase(names, column);
        if (is_within && (!found || is_strict(key)))
            found = key;
    }
    return found;
}

static void report(struct review *review, struct pair *pair, enum rule_id rule, const char *what,
                   strings names)
{
    verdict_give(review, pair,
                 (struct verdict){rule, SEVERITY_MEDIUM,
                                  arena_printf(review->arena, "%s %s", what,
                                               columns_in_brief(review->arena, &names)),
                                  "Joins to this model rely on its key.", .columns = names});
}

static void check_key(struct review *review, struct pair *pair, const struct dbt_key *key)
{
    strings names = {0}, nullable = {0};
    vec_each (old_name, &key->columns) {
        const char *name = key->is_expression ? old_name : column_now(review, pair, old_name);
        if (!name)
            return; /* the column's own verdict says more */
        const struct dbt_column *old = dbt_node_column(pair->node[BASE], old_name);
        const struct dbt_column *new = dbt_node_column(pair->node[HEAD], name);
        /* YML that still tests the old name fails by itself. */
        const struct dbt_column *stale = dbt_node_column(pair->node[HEAD], old_name);
        vec_push(review->arena, &names, !new &&stale ? old_name : name);
        new = new ? new : stale;
        if (old && old->not_null && !(new &&new->not_null))
            vec_push(review->arena, &nullable, name);
    }
    const struct dbt_key *guard = guard_of(pair->node[HEAD], &names);
    if (!guard)
        report(review, pair, RULE_KEY_TEST_REMOVED, "nothing tests the uniqueness of", names);
    else if (!is_strict(guard))
        report(review, pair, RULE_KEY_TEST_WEAKENED, "the build no longer stops for duplicates of",
               names);
    else if (nullable.count)
        report(review, pair, RULE_KEY_TEST_REMOVED, "the build no longer stops for NULL in key",
               nullable);
}

void rule_key_tests(struct review *review, struct pair *pair)
{
    strings seen = {0};
    if (!pair_is_whole(pair) || node_is_broken(pair->node[HEAD]))
        return;
    vec_each (key, &pair->node[BASE]->keys) {
        const char *spelling = strings_join(review->arena, &key.columns, ",");
        if (is_strict(&key) && !strings_has_nocase(&seen, spelling)) {
            vec_push(review->arena, &seen, spelling);
            check_key(review, pair, &key);
        }
    }
}
