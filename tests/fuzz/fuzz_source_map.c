/* A Jinja source, then its compiled SQL. Every token is mapped back and edited. */
#include "lib/template/source_map.h"
#include "tests/fuzz/fuzz.h"

static void edit(struct error *err, struct arena *arena, const struct source_map *map,
                 const char *source, struct span span)
{
    struct span whole = {0, strlen(source)};
    assert(span_holds(whole, source_map_span(map, span)));
    patches wrapping = {0}, replacing = {0}, filtering = {0};
    patch_before(arena, &wrapping, span, "f(");
    patch_after(arena, &wrapping, span, ")");
    patch_replace(arena, &replacing, span, "x");
    patch_after(arena, &filtering, span, " where x");
    const patches *edits[] = {&wrapping, &replacing, &filtering};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        patches mapped = {0};
        if (source_map_patches(&mapped, err, arena, map, edits[i], NULL) < 0)
            continue;
        vec_each (patch, &mapped)
            assert(patch.span.start <= patch.span.end && patch.span.end <= whole.end);
        patches_apply(arena, source, whole, &mapped);
    }
}

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    (void)length;
    const struct tokens *tokens = tokens_read(arena, fuzz_second_part(text));
    struct query root = {0};
    struct sql sql = {.arena = arena, .text = tokens->text, .tokens = tokens, .root = &root};
    const struct source_map *map = source_map_new(arena, text, &sql);
    vec_each (token, &tokens->list)
        edit(err, arena, map, text, token.span);
}
