#include "agents/reviewer/reach.h"

#include <string.h>

#include "agents/reviewer/effect.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

struct visit {
    const struct dbt_node *node;
    struct damage damage;
    size_t listed_at; /* in the reach, from 1 */
    bool is_waiting;
};

struct walk {
    struct review *review;
    struct arena *scratch;
    struct map visits; /* by id */
    VEC(struct visit *) queue;
    struct reach reach;
};

static bool changes_data(const struct damage *damage)
{
    return damage->rows || damage->values.count || damage->lost.count;
}

bool damage_is_empty(const struct damage *damage)
{
    return !changes_data(damage) && !damage->layout && !damage->relation;
}

bool node_is_impactable(const struct dbt_node *node)
{
    return node->kind == DBT_MODEL || node->kind == DBT_SNAPSHOT || node->kind == DBT_EXPOSURE;
}

static bool add_names(struct arena *arena, strings *list, const strings *more)
{
    size_t before = list->count;
    vec_each (name, more)
        if (!strings_has_nocase(list, name))
            vec_push(arena, list, name);
    return list->count > before;
}

static bool worsen(struct arena *arena, struct damage *damage, const struct damage *more)
{
    bool grew = (more->rows && !damage->rows) || (more->layout && !damage->layout) ||
                (more->relation && !damage->relation);
    damage->rows |= more->rows;
    damage->layout |= more->layout;
    damage->relation |= more->relation;
    grew |= add_names(arena, &damage->values, &more->values);
    grew |= add_names(arena, &damage->lost, &more->lost);
    return grew;
}

/* A node is queued again when a second path brings it more damage. */
static void arrive(struct walk *walk, const struct dbt_node *node, const struct dbt_node *from,
                   const struct effect *effect)
{
    if (!effect->is_reached && damage_is_empty(&effect->damage))
        return;
    struct visit *visit = MAP_ENTRY(walk->scratch, &walk->visits, node->id, struct visit);
    visit->node = visit->node ? visit->node : node;
    if (effect->is_reached && !visit->listed_at) {
        vec_push(walk->review->arena, &walk->reach.nodes, (struct reached){node, from, NULL});
        visit->listed_at = walk->reach.nodes.count;
    }
    if (effect->failure && visit->listed_at && walk->reach.nodes.count)
        walk->reach.nodes.items[visit->listed_at - 1].failure = effect->failure;
    if (worsen(walk->scratch, &visit->damage, &effect->damage) && !visit->is_waiting) {
        visit->is_waiting = true;
        vec_push(walk->scratch, &walk->queue, visit);
    }
}

static struct effect effect_of_visit(struct walk *walk, const struct visit *parent,
                                     const struct dbt_node *child)
{
    const struct damage *damage = &parent->damage;
    struct review *review = walk->review;
    if (child->kind == DBT_EXPOSURE)
        return (struct effect){.is_reached = changes_data(damage) || damage->relation};
    struct effect effect = {0};
    if (damage->lost.count || (!damage->rows && (damage->values.count || damage->layout)))
        effect = effect_on_reader(review, walk->scratch, pair_of(review, HEAD, parent->node),
                                  damage, pair_of(review, HEAD, child));
    effect.damage.rows |= damage->rows;
    effect.is_reached |= damage->rows;
    return effect;
}

static struct reach finish(struct walk *walk)
{
    vec_each (visit, &walk->queue) {
        visit->is_waiting = false;
        const dbt_nodes *readers[] = {&visit->node->children, &visit->node->tests};
        for (size_t i = 0; i < COUNT_OF(readers); i++) {
            vec_each (child, readers[i]) {
                struct effect effect = effect_of_visit(walk, visit, child);
                arrive(walk, child, visit->node, &effect);
            }
        }
    }
    arena_free(walk->scratch);
    return walk->reach;
}

struct reach reach_of_damage(struct review *review, struct pair *origin,
                             const struct damage *damage)
{
    struct walk walk = {.review = review, .scratch = arena_new()};
    arrive(&walk, pair_node(origin), NULL, &(struct effect){.damage = *damage});
    return finish(&walk);
}

static bool quotes(struct arena *arena, const char *text, const char *name)
{
    return text && (strstr(text, arena_printf(arena, "'%s'", name)) ||
                    strstr(text, arena_printf(arena, "\"%s\"", name)));
}

/* dbt gives no manifest, or none of this node, while a ref dangles; so its file is asked. */
static bool still_asks_for(struct walk *walk, const struct dbt_node *child,
                           const struct dbt_node *gone)
{
    struct review *review = walk->review;
    const struct dbt_node *now = pair_of(review, BASE, child)->node[HEAD];
    if (now)
        return node_is_broken(now) && (quotes(walk->scratch, now->raw_code, gone->bare_name) ||
                                       text_mentions(now->compile_error, gone->bare_name));
    struct error ignored; /* a file that is gone asks for nothing */
    const char *path = path_join(walk->scratch, review->project_dir, child->file);
    return child->is_root && !node_is_disabled(review, child) &&
           quotes(walk->scratch, file_read(NULL, &ignored, walk->scratch, path, FILE_LIMIT_SOURCE),
                  gone->bare_name);
}

struct reach reach_of_removal(struct review *review, struct pair *gone)
{
    struct walk walk = {.review = review, .scratch = arena_new()};
    const struct dbt_node *parent = gone->node[BASE];
    struct effect dangling = {
        .is_reached = true,
        .damage.rows = true,
        .failure = arena_printf(review->arena, "it still refers to %s", parent->name),
    };
    vec_each (child, &parent->children)
        if (still_asks_for(&walk, child, parent))
            arrive(&walk, child, parent, &dangling);
    return finish(&walk);
}
