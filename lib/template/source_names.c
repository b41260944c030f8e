/* Checks the names in new SQL against the branches that Jinja did not take. The edit was tried on
 * one choice of them; under another, a column may be missing, or be in two tables. */
#include "lib/base/text.h"
#include "lib/template/source_map_parts.h"

struct site {
    struct arena *arena;
    const struct source_map *map;
    const struct block *target;
    const struct query *query; /* one that holds the patch */
};

/* Whether Jinja prints this byte whenever it prints the new SQL. */
static bool is_certain(const struct site *site, size_t offset)
{
    return block_holds(map_block_at(site->map, offset), site->target);
}

/* If so, the author's own SQL depends on the name in the same way. */
static bool is_read_anyway(const struct site *site, const struct field *field, bool unqualified)
{
    vec_each (expr, &field->source->owner->exprs)
        if (expr->field == field && (!unqualified || expr->path.count == 1) &&
            is_certain(site, expr->span.start))
            return true;
    return false;
}

static bool field_is_certain(const struct site *site, const struct field *field);

static bool output_is_certain(const struct site *site, const struct output *output)
{
    if (output->branches.count)
        return output_is_certain(site, output->branches.items[0]);
    return (!output->item || is_certain(site, output->item->item_span.end - 1)) &&
           (output->expr || !output->field || field_is_certain(site, output->field));
}

static bool field_is_certain(const struct site *site, const struct field *field)
{
    return is_read_anyway(site, field, false) ||
           (is_certain(site, field->source->span.start) &&
            (!field->output || output_is_certain(site, field->output)));
}

/* Whether the query's one table gains a join in some branch. */
static bool has_hidden_join(const struct site *site)
{
    const struct source_map *map = site->map;
    struct span from = site->query->clauses[CLAUSE_FROM];
    if (site->query->tables.count != 1 || !span_known(from))
        return false;
    const struct tokens *tokens = map->sql->tokens;
    size_t next = (size_t)tokens_at(tokens, from.end);
    const struct aligned_byte *last = map_byte_at(map, from.end - 1);
    const struct aligned_byte *after =
        next < tokens->list.count ? map_byte_at(map, tokens->list.items[next].span.start) : NULL;
    int end = after ? after->piece : (int)map->alignment.pieces.count;
    for (int index = last ? last->piece + 1 : end; index < end; index++) {
        const struct piece *piece = &map->alignment.pieces.items[index];
        if (piece->kind == PIECE_TEXT && map->blocks[index] != site->target &&
            block_holds(site->target, map->blocks[index]) &&
            text_mentions(span_text(site->arena, map->source, piece->span), "join"))
            return true;
    }
    return false;
}

/* Whether the name lies in a subquery that the edit makes, where no join can reach it. */
static bool is_in_new_subquery(const struct tokens *tokens, int name)
{
    vec_each (token, &tokens->list) {
        int at = (int)token_index;
        if (at < name ? token_is(tokens, at, "select")
                      : token.kind == TOKEN_CLOSE && token.partner == at)
            return true;
    }
    return false;
}

static bool name_holds(const struct site *site, const struct tokens *tokens, int at)
{
    const char *name = token_name(site->arena, tokens, at);
    const char *qualifier =
        at > 1 && token_is(tokens, at - 1, ".") ? token_name(site->arena, tokens, at - 2) : NULL;
    bool is_conditional = false;
    vec_each (table, &site->query->tables) {
        if (qualifier && !text_equal_nocase(table->name, qualifier))
            continue;
        is_conditional |= qualifier && table != site->query->tables.items[0] &&
                          !is_certain(site, table->span.start);
        vec_each (field, &table->fields) {
            if (!text_equal_nocase(field->name, name))
                continue;
            if (field_is_certain(site, field))
                return qualifier || is_read_anyway(site, field, true) ||
                       is_in_new_subquery(tokens, at) || !has_hidden_join(site);
            is_conditional = true;
        }
    }
    vec_each (output, &site->query->outputs)
        if (!qualifier && text_equal_nocase(output->name, name) && !output_is_certain(site, output))
            return false;
    return !is_conditional;
}

bool names_hold_in_every_branch(struct arena *arena, const struct source_map *map,
                                const struct patch *patch, const struct block *target)
{
    const struct tokens *tokens = tokens_read(arena, patch->text);
    vec_each (query, &map->sql->queries) {
        struct site site = {arena, map, target, query};
        for (int at = 0; span_holds(query->body_span, patch->span) && at < (int)tokens->list.count;
             at++)
            if (tokens->list.items[at].kind <= TOKEN_QUOTED_NAME &&
                !token_is(tokens, at - 1, "as") && !TOKEN_IS_ANY(tokens, at + 1, ".", "(") &&
                !name_holds(&site, tokens, at))
                return false;
    }
    return true;
}
