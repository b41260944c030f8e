#include "agents/reviewer/verdict.h"

#include "lib/base/buf.h"

enum { NAMES_SHOWN = 4, WIDE_REACH = 10 };

#define RULE_NAME(id, name) name,
const char *const rule_names[RULE_COUNT] = {RULE_IDS(RULE_NAME)};

const char *names_in_brief(struct arena *arena, const strings *names)
{
    struct buf text = buf_new(arena);
    size_t shown = names->count > NAMES_SHOWN ? NAMES_SHOWN - 1 : names->count;
    for (size_t i = 0; i < shown; i++) {
        buf_separate(&text, i + 1 == names->count ? " and " : ", ");
        buf_add(&text, names->items[i]);
    }
    if (shown < names->count)
        buf_printf(&text, " and %zu more", names->count - shown);
    return text.text;
}

const char *columns_in_brief(struct arena *arena, const strings *names)
{
    return arena_printf(arena, "column%s %s", names->count == 1 ? "" : "s",
                        names_in_brief(arena, names));
}

struct extent {
    const struct reached *failing;
    const struct dbt_node *exposure, *public_model;
    size_t models;
};

static struct extent extent_of(const struct verdict *verdict)
{
    const struct dbt_node *origin = verdict->pair->node[BASE];
    struct extent extent = {0};
    if (origin && text_equal(origin->access, "public") && !damage_is_empty(&verdict->damage))
        extent.public_model = origin;
    for (size_t i = verdict->reach.nodes.count; i-- > 0;) {
        const struct reached *reached = &verdict->reach.nodes.items[i];
        if (reached->failure && (!extent.failing || reached->node->kind != DBT_TEST))
            extent.failing = reached;
        if (reached->node->kind == DBT_EXPOSURE)
            extent.exposure = reached->node;
        if (text_equal(reached->node->access, "public"))
            extent.public_model = reached->node;
        extent.models += reached->node->kind == DBT_MODEL;
    }
    return extent;
}

static const char *reason_to_raise(struct arena *arena, const struct verdict *verdict,
                                   const struct extent *extent)
{
    if (extent->failing)
        return arena_printf(arena, "%s will fail: %s", extent->failing->node->name,
                            extent->failing->failure);
    if (verdict->severity < SEVERITY_MEDIUM && !verdict->damage.lost.count)
        return NULL;
    if (extent->exposure)
        return arena_printf(arena, "it reaches the exposure %s", extent->exposure->name);
    if (extent->public_model)
        return arena_printf(arena, "it reaches the public model %s", extent->public_model->name);
    if (verdict->severity == SEVERITY_MEDIUM && extent->models >= WIDE_REACH)
        return arena_printf(arena, "it reaches %zu models", extent->models);
    return NULL;
}

static bool either_side_is(const struct pair *pair, const char *materialized)
{
    return (pair->node[BASE] && dbt_node_is(pair->node[BASE], materialized)) ||
           (pair->node[HEAD] && dbt_node_is(pair->node[HEAD], materialized));
}

static void add_traits(struct arena *arena, struct verdict *verdict, const struct extent *extent)
{
    const struct pair *pair = verdict->pair;
    const struct {
        const char *name;
        bool holds;
    } traits[] = {
        {"contract", pair->node[BASE] && pair->node[BASE]->contract_enforced},
        {"exposure", extent->exposure != NULL},
        {"incremental", either_side_is(pair, "incremental")},
        {"macro", verdict->macros.count > 0},
        {"positional", verdict->damage.layout && verdict->reach.nodes.count},
        {"public", extent->public_model != NULL},
        {"snapshot", pair_node(pair)->kind == DBT_SNAPSHOT},
    };
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (traits[i].holds)
            vec_push(arena, &verdict->traits, traits[i].name);
}

void verdict_give(struct review *review, struct pair *pair, struct verdict given)
{
    struct arena *arena = review->arena;
    struct verdict *verdict = NEW(arena, struct verdict);
    *verdict = given;
    verdict->pair = pair;
    if (!damage_is_empty(&verdict->damage)) {
        verdict->reach = reach_of_damage(review, pair, &verdict->damage);
        verdict->macros = pair_changed_macros(review, pair);
    }
    struct extent extent = extent_of(verdict);
    if (verdict->damage.layout && extent.models && verdict->severity < SEVERITY_MEDIUM) {
        verdict->severity = SEVERITY_MEDIUM;
        verdict->raised_by = arena_printf(arena, "%s takes its columns by position",
                                          verdict->reach.nodes.items[0].node->name);
    }
    const char *reason = reason_to_raise(arena, verdict, &extent);
    if (reason && (verdict->severity < SEVERITY_HIGH || extent.failing) && !verdict->by_llm) {
        verdict->severity = SEVERITY_HIGH;
        verdict->raised_by = reason;
    }
    add_traits(arena, verdict, &extent);
    vec_push(arena, &review->verdicts, verdict);
}

verdicts verdicts_worst_first(const struct review *review)
{
    verdicts sorted = {0};
    for (int severity = SEVERITY_HIGH; severity >= SEVERITY_NONE; severity--)
        vec_each (verdict, &review->verdicts)
            if ((int)verdict->severity == severity)
                vec_push(review->arena, &sorted, verdict);
    return sorted;
}
