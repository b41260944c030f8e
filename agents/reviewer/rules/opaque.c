/* A change to code that cannot be read, such as a Python model. Doubt counts as a change of rows.
 */
#include <string.h>

#include "agents/reviewer/rules.h"
#include "lib/base/buf.h"
#include "lib/sql/tokens.h"

static const char *python_essence(struct arena *arena, const char *code)
{
    struct buf essence = buf_new(arena);
    strings lines = text_split(arena, code, "\r\n");
    vec_each (line, &lines) {
        size_t indent = strspn(line, " \t");
        if (line[indent] && line[indent] != '#')
            buf_printf(&essence, "%zu %s\n", indent, text_trim(arena, line));
    }
    return essence.text;
}

static const char *essence_of(struct arena *arena, const struct dbt_node *node)
{
    const char *code =
        dbt_node_query(node) && !node->is_python ? dbt_node_query(node) : node->raw_code;
    if (node->kind == DBT_SEED || !code)
        return node->checksum;
    if (node->is_python)
        return python_essence(arena, code);
    return tokens_canonical(arena, tokens_read(arena, code), (struct span){0, strlen(code)});
}

static bool is_only_respaced(struct arena *arena, const struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    return !base->compile_withheld && !head->compile_withheld &&
           text_equal(essence_of(arena, base), essence_of(arena, head));
}

static bool is_reported(const struct review *review, const struct pair *pair)
{
    size_t count = review->verdicts.count;
    const struct verdict *last = count ? review->verdicts.items[count - 1] : NULL;
    return last && last->pair == pair && last->damage.rows;
}

void rule_opaque(struct review *review, struct pair *pair)
{
    const struct shape *shapes[2] = {0};
    if (shapes_to_compare(shapes, review, pair) || !shapes[HEAD] ||
        node_is_broken(pair->node[HEAD]) || is_reported(review, pair) ||
        is_only_respaced(review->arena, pair))
        return;
    const char *why =
        shapes[HEAD]->unreadable ? shapes[HEAD]->unreadable : shapes[BASE]->unreadable;
    verdict_give(
        review, pair,
        (struct verdict){
            .rule = RULE_UNREADABLE_CHANGE,
            .severity = SEVERITY_MEDIUM,
            .message = arena_printf(review->arena, "it changed, and cannot be compared: %s", why),
            .hint = "Read this change yourself; every reader is counted as reached.",
            .damage.rows = true});
}
