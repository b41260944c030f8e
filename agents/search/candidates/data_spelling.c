/* A literal, a pattern or a JSON key is spelt as the data spells it. */
#include <string.h>

#include "agents/facts/extraction.h"
#include "agents/facts/look.h"
#include "agents/search/candidate.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

enum { LONGEST_DOCUMENT = 8000 };

/* The data may have the literal as it is written too, so then it joins a list. */
static void add_to_list(patches *list, struct subject *subject, struct expr *literal,
                        const char *spellings)
{
    struct arena *arena = subject->arena;
    struct expr *test = literal->parent;
    bool is_listed = expr_is(test, "in");
    if (!is_listed && (test->args.items[1] != literal || !span_known(test->span) ||
                       (!expr_is(test, "=") && !expr_is(test, "<>"))))
        return;
    if (test->is_turned) {
        const char *sign = edit_keywords(arena, test->query, expr_is(test, "=") ? "in" : "not in");
        patch_replace(arena, list, test->span,
                      arena_printf(arena, "%s %s (%s, %s)",
                                   span_text(arena, subject->sql->text, test->args.items[0]->span),
                                   sign, span_text(arena, subject->sql->text, literal->span),
                                   spellings));
        return;
    }
    if (!is_listed) {
        operator_respell(arena, list, test, expr_is(test, "=") ? "in" : "not in");
        patch_before(arena, list, literal->span, "(");
    }
    patch_after(arena, list, literal->span,
                arena_printf(arena, ", %s%s", spellings, is_listed ? "" : ")"));
}

/* Few warehouses compare a number with a text. */
static const char *written_like(struct subject *subject, const struct expr *literal,
                                const char *value)
{
    bool is_whole_number = *value && !value[strspn(value, DIGITS)];
    return !literal->is_string && is_whole_number ? value : spell_text(subject->speller, value);
}

static void propose_literal(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    if (suspect->expr) {
        struct remedy remedy = {"match the pattern in any case", .query = suspect->query};
        operator_respell(arena, &remedy.patches, suspect->expr,
                         expr_is(suspect->expr, "~~") ? "ilike" : "not ilike");
        vec_push(arena, found, remedy);
        return;
    }
    const char *name = subject_excerpt(subject, suspect->operand->span);
    struct remedy replaced = {arena_printf(arena, "spell the values of %s as the data does", name),
                              .query = suspect->query},
                  added = {arena_printf(arena, "accept each spelling that %s has", name),
                           .query = suspect->query};
    exprs done = {0};
    vec_each (literal, &suspect->parts) {
        if (exprs_has(&done, literal))
            continue;
        vec_push(arena, &done, literal);
        strings spellings = {0};
        vec_each (other, &suspect->parts)
            if (other == literal)
                vec_push(arena, &spellings,
                         written_like(subject, literal, suspect->names.items[other_index]));
        patch_replace(arena, &replaced.patches, literal->span, spellings.items[0]);
        add_to_list(&added.patches, subject, literal, strings_join(arena, &spellings, ", "));
    }
    vec_push(arena, found, replaced);
    vec_push(arena, found, added);
}

/* The key of the document that has the same letters; else `key` itself. */
static const char *key_in(struct arena *arena, const char *document, const char *key)
{
    strings quoted = text_split(arena, document, "\"");
    const char *bare = bare_letters(arena, key), *spelling = key;
    vec_each (text, &quoted) {
        bool is_key =
            text_index + 1 < quoted.count && *text_trim(arena, quoted.items[text_index + 1]) == ':';
        if (is_key && text_equal(text, key))
            return key;
        if (is_key && text_equal(bare_letters(arena, text), bare))
            spelling = text;
    }
    return spelling;
}

static const char *respelt_path(struct arena *arena, const struct expr *path, const char *document)
{
    strings keys = json_path_keys(arena, path);
    struct buf text = buf_new(arena);
    const char *rest = path->name;
    vec_each (key, &keys) {
        const char *start = strstr(rest, key);
        buf_printf(&text, "%.*s%s", (int)(start - rest), rest, key_in(arena, document, key));
        rest = start + strlen(key);
    }
    buf_add(&text, rest);
    return text.text;
}

static void respell_read(struct remedy *remedy, struct subject *subject, struct expr *step,
                         struct json_read read)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *is_lost = SPELL(speller, BOTH, SPELL(speller, IS_NULL, expr_sql(arena, step)),
                                json_has_key(speller, read));
    const char *start = SPELL(speller, TEXT_START, expr_sql(arena, read.document),
                              spell_number(speller, LONGEST_DOCUMENT));
    struct reading lost =
        PROBE(subject->prober, point_tentative(look_at_input(subject, step->query).first),
              {NULL, SPELL(speller, LEAST, SPELL(speller, ONLY_WHEN, is_lost, start))},
              {NULL, SPELL(speller, VALUES, expr_sql(arena, step))});
    const char *document = lost.rows ? rows_text(lost.rows, 0, 0) : NULL;
    patches respelling = {0};
    vec_each (path, &read.paths) {
        const char *text = document ? respelt_path(arena, path, document) : path->name;
        if (!text_equal(text, path->name))
            patch_replace(arena, &respelling, path->span, spell_text(subject->speller, text));
    }
    if (respelling.count && reading_int(lost, 1)) {
        const char *other = patches_apply(arena, subject->sql->text, step->span, &respelling);
        patch_around(arena, &remedy->patches, step->span,
                     SPELL(speller_for(subject, step->query), COALESCE,
                           arena_printf(arena, "%s, %s", PATCH_HOLE, other)));
        return;
    }
    vec_each (patch, &respelling)
        vec_push(arena, &remedy->patches, patch);
}

/* Every read of the query is mended at once, as they were misspelt together. */
static void propose_key(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct remedy remedy = {"spell the JSON keys as the data does", .query = suspect->query};
    struct json_read read;
    vec_each (step, &suspect->query->exprs)
        if (suspect->parts.count && json_read_of(&read, subject->arena, step))
            respell_read(&remedy, subject, step, read);
    vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_literal_of_data = {"other-spelling", propose_literal},
                       candidate_key_of_data = {"lost-json all-null", propose_key};
