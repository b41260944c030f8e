#include "orchestrator/dbt/same_answers.h"

#include "lib/base/diff.h"
#include "lib/base/text.h"
#include "lib/sql/ephemeral.h"
#include "orchestrator/dbt/plain.h"

/* dbt joins the SQL of ephemeral models to a line of the model's own. */
static const char *with_injected_apart(struct arena *arena, const char *code)
{
    const struct tokens *tokens = tokens_read(arena, code);
    struct span injected = ephemeral_injected_span(tokens);
    if (!span_known(injected))
        return code;
    struct range ctes = span_range(tokens, injected);
    ctes.first += token_is(tokens, ctes.first, "with");
    ctes.end -= token_is(tokens, ctes.end - 1, ",");
    return arena_printf(arena, "%s\n%.*s %s", span_text(arena, code, range_span(tokens, ctes)),
                        (int)injected.start, code, code + injected.end);
}

bool had_same_answers(const struct units *units, struct compiled_version old,
                      struct compiled_version new)
{
    if (!old.code || !new.code)
        return false;
    struct arena *arena = arena_new();
    strings edited = diff_changed_lines(arena, json_text_or(old.node, "raw_code", ""),
                                        json_text_or(new.node, "raw_code", ""));
    strings changed = diff_changed_lines(arena, with_injected_apart(arena, old.code),
                                         with_injected_apart(arena, new.code));
    bool is_same = edited.count == changed.count;
    for (size_t i = 0; is_same && i < edited.count; i++) {
        const char *line = edited.items[i];
        is_same = text_equal(changed.items[i],
                             plain_text(arena, units, *line == '-' ? old.node : new.node, line));
    }
    arena_free(arena);
    return is_same;
}
