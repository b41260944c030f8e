/* An incremental model keeps the rows that older logic wrote, and its key and filter decide which
 * of them the next run replaces. */
#include <string.h>

#include "agents/reviewer/rules.h"
#include "lib/dbt/strategy.h"

#define REFRESH_HINT "Run it once with --full-refresh."

static void check_settings(struct review *review, struct pair *pair)
{
    static const char *const keys[] = {"unique_key",
                                       "incremental_strategy",
                                       "incremental_predicates",
                                       "merge_update_columns",
                                       "merge_exclude_columns",
                                       "event_time",
                                       "batch_size",
                                       "lookback",
                                       "begin"};
    const char *values[2];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!pair_setting_changed(values, review->arena, pair, keys[i]) ||
            (i == 0 && text_equal_nocase(column_now(review, pair, values[BASE]), values[HEAD])))
            continue;
        verdict_give(
            review, pair,
            (struct verdict){i ? RULE_INCREMENTAL_STRATEGY_CHANGED : RULE_INCREMENTAL_KEY_CHANGED,
                             i ? SEVERITY_MEDIUM : SEVERITY_HIGH,
                             arena_printf(review->arena, "its %s changed: %s", keys[i],
                                          change_text(review->arena, values)),
                             "The next run replaces other rows than before. " REFRESH_HINT,
                             .damage.rows = true});
    }
}

/* What an incremental run adds to the whole query. */
struct branch {
    uint64_t digest;
    const char *text;
};

static struct branch compiled_branch(struct arena *arena, const struct shape *shape)
{
    struct branch branch = {0};
    strings texts = {0};
    if (!shape->incremental)
        return branch;
    vec_each (fact, &shape->incremental->facts) {
        bool is_shared = false;
        vec_each (whole, &shape->facts)
            is_shared |= whole->value == fact->value;
        if (!is_shared) {
            branch.digest += fact->value;
            strings_add_once(arena, &texts, arena_printf(arena, "`%s`", fact->text));
        }
    }
    vec_each (column, &shape->incremental->columns) {
        const struct shape_column *whole = shape_column(shape, column.name);
        if (!whole || whole->term.value != column.term.value ||
            facts_digest(&whole->term.lookups) != facts_digest(&column.term.lookups))
            branch.digest += column.term.value + facts_digest(&column.term.lookups);
    }
    branch.text = names_in_brief(arena, &texts);
    return branch;
}

/* For a manifest that holds one branch only: the Jinja from is_incremental() to the next endif. */
static const char *written_branch(struct arena *arena, const struct dbt_node *node)
{
    const char *start = node->raw_code ? strstr(node->raw_code, "is_incremental()") : NULL;
    const char *end = start ? strstr(start, "endif") : NULL;
    return end ? text_one_line(arena, arena_strndup(arena, start, (size_t)(end - start))) : "";
}

static bool filter_changed(const char *texts[2], struct arena *arena, const struct pair *pair,
                           const struct shape *const shapes[2])
{
    struct branch branches[2];
    bool is_compiled = true;
    for (enum side side = BASE; side <= HEAD; side++) {
        texts[side] = written_branch(arena, pair->node[side]);
        branches[side] = compiled_branch(arena, shapes[side]);
        const struct shape *incremental = shapes[side]->incremental;
        is_compiled &= incremental ? !incremental->unreadable : !*texts[side];
    }
    if (!is_compiled)
        return !text_equal_nocase(texts[BASE], texts[HEAD]);
    texts[BASE] = branches[BASE].text;
    texts[HEAD] = branches[HEAD].text;
    return branches[BASE].digest != branches[HEAD].digest;
}

static void check_filter(struct review *review, struct pair *pair,
                         const struct shape *const shapes[2])
{
    struct arena *arena = review->arena;
    const char *texts[2];
    if (!filter_changed(texts, arena, pair, shapes))
        return;
    const char *strategy = dbt_node_strategy(arena, pair->node[HEAD]);
    bool appends =
        !*node_setting(arena, pair->node[HEAD], "unique_key") || text_equal(strategy, "append");
    bool repeats_all =
        appends && !text_equal(strategy, "microbatch") && (!texts[HEAD] || !*texts[HEAD]);
    verdict_give(
        review, pair,
        (struct verdict){
            RULE_INCREMENTAL_FILTER_CHANGED, repeats_all ? SEVERITY_HIGH : SEVERITY_MEDIUM,
            arena_printf(arena, "its incremental filter changed: %s", change_text(arena, texts)),
            repeats_all ? "With no filter and no key, each run appends every row again."
                        : "Runs may now skip rows, or load them twice.",
            .damage.rows = true});
}

static void needs_refresh(struct review *review, struct pair *pair, enum severity severity,
                          const char *why)
{
    verdict_give(
        review, pair,
        (struct verdict){RULE_INCREMENTAL_NEEDS_REFRESH, severity, why, .hint = REFRESH_HINT});
}

static void check_stored_rows(struct review *review, struct pair *pair)
{
    bool gains = false, loses = false, recomputes = false;
    for (size_t i = review->verdicts.count; i-- > 0 && review->verdicts.items[i]->pair == pair;) {
        const struct verdict *verdict = review->verdicts.items[i];
        gains |= verdict->rule == RULE_COLUMN_ADDED || verdict->rule == RULE_COLUMN_RENAMED;
        loses |= verdict->damage.lost.count > 0;
        recomputes |= verdict->damage.rows || verdict->damage.values.count;
    }
    const char *policy = node_schema_policy(review->arena, pair->node[HEAD]);
    bool ignores = text_equal(policy, "ignore");
    if ((loses && ignores) || ((loses || gains) && text_equal(policy, "fail")))
        needs_refresh(review, pair, SEVERITY_HIGH,
                      arena_printf(review->arena,
                                   "its next run fails, since its columns change and "
                                   "on_schema_change is %s",
                                   policy));
    else if (recomputes)
        needs_refresh(review, pair, SEVERITY_MEDIUM, "its stored rows keep the old logic");
    else if (gains && ignores)
        needs_refresh(review, pair, SEVERITY_MEDIUM,
                      "its table will not gain the new column, since on_schema_change is ignore");
    else if (gains)
        needs_refresh(review, pair, SEVERITY_LOW,
                      "its stored rows will have NULL in the new column");
}

void rule_incremental(struct review *review, struct pair *pair)
{
    const struct shape *shapes[2];
    if (!pair_is_incremental(pair) || node_is_broken(pair->node[HEAD]))
        return;
    check_stored_rows(review, pair);
    check_settings(review, pair);
    if (shapes_to_compare(shapes, review, pair) && !is_broken_by_parent(pair))
        check_filter(review, pair, shapes);
}
