#include "agents/facts/authorship.h"

#include "lib/base/file.h"
#include "lib/base/text.h"

static strings words_in(struct subject *subject, struct span compiled)
{
    const struct tokens *tokens = subject->sql->tokens;
    strings words = {0};
    for (size_t i = (size_t)tokens_at(tokens, compiled.start);
         i < tokens->list.count && tokens->list.items[i].span.start < compiled.end; i++)
        if (tokens->list.items[i].kind == TOKEN_WORD)
            vec_push(subject->arena, &words, token_name(subject->arena, tokens, (int)i));
    return words;
}

static bool macro_spells(struct subject *subject, const struct dbt_macro *macro, const char *word)
{
    struct arena *arena = subject->arena;
    struct error ignored;
    const char *text =
        file_read(NULL, &ignored, arena, path_join(arena, subject->workspace->dir, macro->file),
                  FILE_LIMIT_SOURCE);
    pieces blocks = template_read(arena, text ? text : "");
    vec_each (block, &blocks)
        if (text_mentions(block.code, macro->name) &&
            text_mentions(span_text(arena, text, block.span), word))
            return true;
    return false;
}

/* A package may be called through a macro or a variable of the project's, which then never spells
 * the word. */
static bool only_a_package_can_spell(struct subject *subject, const char *word)
{
    const struct workspace *workspace = subject->workspace;
    if (text_mentions(subject->node->raw_code, word))
        return false;
    strings ids = manifest_macros_of(subject->arena, workspace->manifest, subject->node);
    bool calls_a_package = false;
    vec_each (id, &ids) {
        const struct dbt_macro *macro = map_get(&workspace->manifest->macros_by_id, id);
        if (macro && macro->is_root && macro_spells(subject, macro, word))
            return false;
        calls_a_package |= macro && !macro->is_root;
    }
    return calls_a_package;
}

/* The author chose `dbt.safe_cast(…)` as they would a function; its insides are dbt's. */
static bool is_whole_call(const struct source_map *map, const struct tokens *tokens,
                          const struct piece *tag, struct span compiled)
{
    size_t first = (size_t)tokens_at(tokens, compiled.start),
           next = (size_t)tokens_at(tokens, compiled.end);
    return (!first || source_map_tag(map, tokens->list.items[first - 1].span.start) != tag) &&
           (next >= tokens->list.count ||
            source_map_tag(map, tokens->list.items[next].span.start) != tag);
}

bool comes_from_package(struct subject *subject, struct span compiled)
{
    struct error ignored;
    const struct source_map *map = subject_map(&ignored, subject);
    if (!map || !span_known(compiled))
        return false;
    const struct piece *tag = source_map_tag(map, compiled.start);
    strings words = words_in(subject, compiled);
    if (!words.count || tag != source_map_tag(map, compiled.end - 1))
        return false;
    const struct dbt_macro *macro =
        tag ? manifest_macro(subject->workspace->manifest, tag->name) : NULL;
    if (!macro || macro->is_root)
        return only_a_package_can_spell(subject, words.items[0]);
    if (macro->is_builtin && is_whole_call(map, subject->sql->tokens, tag, compiled))
        return false;
    vec_each (word, &words)
        if (!text_mentions(tag->code, word))
            return true;
    return false;
}
