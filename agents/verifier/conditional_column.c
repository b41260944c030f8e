/* A column that the model gives only for some variables or targets. A rule that added it would
 * override that choice, and give it twice where the condition holds. */
#include "agents/verifier/columns.h"
#include "lib/base/text.h"

static bool is_compiled(struct subject *subject, const char *name, size_t source_offset)
{
    const struct tokens *tokens = subject->sql->tokens;
    vec_each (token, &tokens->list)
        if (text_equal_nocase(token_name(subject->arena, tokens, (int)token_index), name) &&
            source_map_span(subject->map, token.span).start == source_offset)
            return true;
    return false;
}

/* Whether this text gives the column, as an item before any FROM or filter, and dbt did not print
 * it. */
static bool selects_uncompiled(struct subject *subject, struct span text, const char *name)
{
    const struct tokens *tokens =
        tokens_read(subject->arena, patches_apply(subject->arena, subject->source, text, NULL));
    vec_each (token, &tokens->list) {
        if (token.enclosing < 0 && TOKEN_IS_ANY(tokens, (int)token_index, "from", "join", "where",
                                                "and", "or", "group", "order"))
            break;
        int next = (int)token_index + 1;
        bool ends_item =
            token_index + 1 == tokens->list.count || TOKEN_IS_ANY(tokens, next, ",", "from");
        if (ends_item &&
            text_equal_nocase(token_name(subject->arena, tokens, (int)token_index), name) &&
            !is_compiled(subject, name, text.start + token.span.start))
            return true;
    }
    return false;
}

static bool switches_off(struct subject *subject, const char *name)
{
    struct error ignored;
    if (!text_mentions(subject->node->raw_code, name) || !subject_map(&ignored, subject))
        return false;
    pieces list = template_read(subject->arena, subject->source);
    int depth = 0;
    vec_each (piece, &list) {
        if (piece.kind == PIECE_STATEMENT)
            depth += text_equal(piece.name, "if") - text_equal(piece.name, "endif");
        if (piece.kind == PIECE_TEXT && depth > 0 && selects_uncompiled(subject, piece.span, name))
            return true;
    }
    return false;
}

const struct dbt_node *model_switching_off(struct subject *subject, const char *name)
{
    if (switches_off(subject, name))
        return subject->node;
    struct dbt_node *node = (struct dbt_node *)subject->node;
    dbt_nodes above =
        manifest_ancestors(subject->arena, subject->workspace->manifest, &(dbt_nodes){&node, 1, 1});
    vec_each (ancestor, &above) {
        struct error ignored; /* the catalog has been loaded */
        if (ancestor->kind == DBT_MODEL && text_mentions(ancestor->raw_code, name) &&
            switches_off(subject_open(&ignored, subject->arena, subject->workspace, ancestor),
                         name))
            return ancestor;
    }
    return NULL;
}
