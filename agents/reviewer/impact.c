/* The blast radius of one of step8's repairs: a review in which a single model differs. */
#include "agents/reviewer/reviewer.h"
#include "agents/reviewer/verdict.h"

static const struct dbt_node *with_code(struct arena *arena, const struct dbt_node *model,
                                        const char *code)
{
    struct dbt_node *copy = NEW(arena, struct dbt_node);
    *copy = *model;
    copy->raw_code = copy->compiled_code = code;
    copy->full_refresh_code = copy->compile_error = NULL;
    copy->compile_withheld = false;
    return copy;
}

static struct damage damage_of_edit(struct review *review, struct pair *pair)
{
    struct damage damage = {0};
    review->words = vocabulary_parse(&(struct error){0}, review->arena, "", NULL);
    review_apply_rules(review, pair);
    vec_each (verdict, &review->verdicts) {
        damage.rows |= verdict->damage.rows;
        damage.layout |= verdict->damage.layout;
        /* A column that comes back reaches those that were asking for it. */
        vec_each (column, &verdict->columns)
            strings_add_once(review->arena, &damage.values, column);
        vec_each (column, &verdict->damage.lost)
            strings_add_once(review->arena, &damage.lost, column);
    }
    return damage;
}

strings review_impact(struct arena *arena, struct db *db, const char *project_dir,
                      const struct manifest *manifest, const struct dbt_node *model,
                      const char *sql_before, const char *sql_after)
{
    struct review review = {.arena = arena_new(),
                            .db = db,
                            .project_dir = project_dir,
                            .manifest = {manifest, manifest}};
    struct damage damage = {.rows = true};
    review_pair_nodes(&review);
    struct pair *pair = pair_of(&review, HEAD, model);
    if (sql_before && sql_after) {
        pair->node[BASE] = with_code(review.arena, model, sql_before);
        pair->node[HEAD] = with_code(review.arena, model, sql_after);
        damage = damage_of_edit(&review, pair);
    }
    strings names = {0};
    struct reach reach = reach_of_damage(&review, pair, &damage);
    vec_each (reached, &reach.nodes)
        if (node_is_impactable(reached.node))
            vec_push(arena, &names, arena_strdup(arena, reached.node->name));
    arena_free(review.arena);
    return names;
}
