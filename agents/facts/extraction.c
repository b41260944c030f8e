#include "agents/facts/extraction.h"

#include <string.h>

#include "lib/base/text.h"

bool step_may_mean_null(const struct expr *step)
{
    return step->kind == EXPR_NULL || step->kind == EXPR_CASE || step->kind == EXPR_WINDOW ||
           step->subquery || expr_is(step, "nullif") || expr_is_aggregate(step);
}

static bool tries_to_convert(const struct expr *expr)
{
    return expr->args.count &&
           (expr->is_try || (expr->kind == EXPR_CALL && text_starts_with(expr->name, "try_")));
}

/* A value that is tried as a number and as a date is not meant to be both. */
static bool is_one_of_several_tries(const struct expr *conversion)
{
    const struct field *input = conversion->args.items[0]->field;
    vec_each (other, &conversion->query->exprs)
        if (input && tries_to_convert(other) && other->args.items[0]->field == input &&
            !text_equal(other->name, conversion->name))
            return true;
    return false;
}

bool step_is_sole_try(const struct expr *step)
{
    return tries_to_convert(step) && !is_one_of_several_tries(step);
}

static bool reads_json(const struct expr *step)
{
    if ((step->kind != EXPR_OPERATOR && step->kind != EXPR_CALL) || step->args.count < 2)
        return false;
    return TEXT_IS_ANY(step->name, "->", "->>", "#>", "#>>", "json_value", "json_query",
                       "get_json_object") ||
           text_starts_with(step->name, "json_extract") ||
           text_starts_with(step->name, "jsonb_extract");
}

bool json_read_of(struct json_read *out, struct arena *arena, struct expr *step)
{
    if (!reads_json(step) ||
        (step->parent && reads_json(step->parent) && step->parent->args.items[0] == step))
        return false;
    *out = (struct json_read){.document = step};
    for (; reads_json(out->document); out->document = out->document->args.items[0])
        vec_each (path, &out->document->args)
            if (path_index && path->kind == EXPR_CONSTANT && path->is_string)
                vec_push(arena, &out->paths, path);
    strings keys = out->paths.count ? json_path_keys(arena, out->paths.items[0]) : (strings){0};
    out->key = keys.count ? keys.items[keys.count - 1] : NULL;
    return out->key;
}

strings json_path_keys(struct arena *arena, const struct expr *path)
{
    strings steps = text_split(arena, path->name, "$./{},[]*\""), keys = {0};
    vec_each (step, &steps)
        if (step[strspn(step, "0123456789")])
            vec_push(arena, &keys, step);
    return keys;
}

const char *bare_letters(struct arena *arena, const char *text)
{
    strings words = text_split(arena, text_lower(arena, text), " _-");
    return strings_join(arena, &words, "");
}

const char *json_has_key(const struct speller *speller, struct json_read read)
{
    struct arena *arena = speller->arena;
    const char *text = SPELL(speller, BARE_LETTERS, expr_sql(arena, read.document));
    const char *key = arena_printf(arena, "\"%s\":", bare_letters(arena, read.key));
    const char *null = arena_printf(arena, "%snull", key);
    return SPELL(
        speller, BOTH, SPELL(speller, HAS_TEXT, text, spell_text(speller, key)),
        SPELL(speller, NOT_TRUE, SPELL(speller, HAS_TEXT, text, spell_text(speller, null))));
}
