/* A change to what decides the rows: inputs, joins, grouping, deduplication or filters. One inside
 * a lookup changes only the columns that the lookup fetches. */
#include "agents/reviewer/rules.h"
#include "lib/base/buf.h"

enum { KIND_COUNT = FACT_FILTER + 1 };

static const struct {
    enum rule_id rule;
    const char *subject, *hint;
} kinds[KIND_COUNT] = {
    [FACT_UNION] = {RULE_INPUT_CHANGED, "its set operation", "Compare the rows with --data."},
    [FACT_JOIN] = {RULE_JOIN_CHANGED, "its joins",
                   "Rows may be dropped or repeated. Compare them with --data."},
    [FACT_INPUT] = {RULE_INPUT_CHANGED, "what it reads", "Compare the rows with --data."},
    [FACT_DISTINCT] = {RULE_DISTINCT_CHANGED, "its deduplication",
                       "Check that the rows are still unique, and that the same one is kept."},
    [FACT_GRAIN] = {RULE_GRAIN_CHANGED, "its grain", "Check every join to this model."},
    [FACT_FILTER] = {RULE_FILTER_CHANGED, "its filter", "Compare the rows with --data."},
};

/* The texts of the facts that only one side has, by kind. */
struct difference {
    strings texts[KIND_COUNT][2];
};

static bool same_fact(const struct fact *left, const struct fact *right, bool in_place)
{
    return left->value == right->value && (!in_place || left->place == right->place);
}

static struct difference difference_of(struct arena *arena, const facts sides[2], bool in_place)
{
    struct difference difference = {0};
    bool *matched = NEW_ARRAY(arena, bool, sides[HEAD].count + 1);
    vec_each (old, &sides[BASE]) {
        size_t i = 0;
        while (i < sides[HEAD].count &&
               (matched[i] || !same_fact(old, sides[HEAD].items[i], in_place)))
            i++;
        if (i < sides[HEAD].count)
            matched[i] = true;
        else
            strings_add_once(arena, &difference.texts[old->kind][BASE], old->text);
    }
    vec_each (new, &sides[HEAD])
        if (!matched[new_index])
            strings_add_once(arena, &difference.texts[new->kind][HEAD], new->text);
    return difference;
}

static bool has_kind(const struct difference *difference, enum fact_kind kind)
{
    return difference->texts[kind][BASE].count || difference->texts[kind][HEAD].count;
}

/* A fact whose text is on both sides changed only because another did, so it is left out. */
static const char *listing(struct arena *arena, const strings texts[2], enum side side)
{
    strings own = {0};
    vec_each (text, &texts[side])
        if (!strings_has_nocase(&texts[side == BASE ? HEAD : BASE], text))
            vec_push(arena, &own, arena_printf(arena, "`%s`", text));
    return own.count ? names_in_brief(arena, &own) : NULL;
}

static const char *describe(struct arena *arena, enum fact_kind kind, const strings texts[2])
{
    const char *old = listing(arena, texts, BASE), *new = listing(arena, texts, HEAD);
    struct buf message = buf_new(arena);
    buf_printf(&message, "%s changed: ", kinds[kind].subject);
    if (old && new)
        buf_printf(&message, "%s → %s", old, new);
    else if (old || new)
        buf_printf(&message, "%s %s", old ? "dropped" : "added", old ? old : new);
    else
        buf_printf(&message, "`%s` applies to other values or rows", texts[HEAD].items[0]);
    return message.text;
}

static void report(struct review *review, struct pair *pair, const struct damage *damage,
                   const struct difference *difference, enum fact_kind kind)
{
    verdict_give(review, pair,
                 (struct verdict){kinds[kind].rule, SEVERITY_MEDIUM,
                                  describe(review->arena, kind, difference->texts[kind]),
                                  kinds[kind].hint, .columns = damage->values, .damage = *damage});
}

/* A new input changes every fact about it, so it is then the whole story. */
static bool explain(struct review *review, struct pair *pair, const struct damage *damage,
                    const struct difference *difference)
{
    bool found = false;
    for (enum fact_kind kind = 0; kind < (enum fact_kind)KIND_COUNT; kind++) {
        bool is_echo = kind == FACT_JOIN && has_kind(difference, FACT_INPUT) &&
                       !listing(review->arena, difference->texts[kind], BASE) &&
                       !listing(review->arena, difference->texts[kind], HEAD);
        if (!has_kind(difference, kind) || is_echo)
            continue;
        report(review, pair, damage, difference, kind);
        found = true;
        if (has_kind(difference, FACT_INPUT))
            break;
    }
    return found;
}

/* The same facts in other places: a filter that went from ON to WHERE, say. */
static void explain_move(struct review *review, struct pair *pair, const struct damage *damage,
                         const struct difference *difference)
{
    enum fact_kind kind = FACT_FILTER;
    while (kind > 0 && !has_kind(difference, kind))
        kind--;
    struct difference moved = {0};
    strings texts = difference->texts[kind][difference->texts[kind][HEAD].count ? HEAD : BASE];
    moved.texts[kind][BASE] = moved.texts[kind][HEAD] = texts;
    if (texts.count)
        report(review, pair, damage, &moved, kind);
}

void rule_rows(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair) || is_broken_by_parent(pair))
        return;
    struct damage damage = {.rows = !rows_are_equal(shapes)};
    facts own[2] = {shapes[BASE]->facts, shapes[HEAD]->facts}, all[2] = {0};
    kept_columns kept = columns_kept(review, shapes);
    for (enum side side = BASE; side <= HEAD; side++)
        facts_add_all(arena, &all[side], &own[side], 0);
    vec_each (column, &kept) {
        if (!damage.rows &&
            facts_digest(&column.term[BASE].lookups) != facts_digest(&column.term[HEAD].lookups))
            vec_push(arena, &damage.values, column.name);
        for (enum side side = BASE; side <= HEAD; side++)
            facts_add_all(arena, &all[side], &column.term[side].lookups, 0);
    }
    if (damage_is_empty(&damage))
        return;
    struct difference difference = difference_of(arena, all, false);
    if (explain(review, pair, &damage, &difference))
        return;
    difference = difference_of(arena, damage.rows ? own : all, true);
    explain_move(review, pair, &damage, &difference);
}
