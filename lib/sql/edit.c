#include "lib/sql/edit.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

bool edit_shouts(const struct query *query)
{
    const char *first = query->sql->text + query->body_span.start;
    return isupper((unsigned char)first[0]) && isupper((unsigned char)first[1]);
}

const char *edit_keywords(struct arena *arena, const struct query *query, const char *keywords)
{
    return edit_shouts(query) ? text_upper(arena, keywords) : keywords;
}

const char *edit_field_name(struct arena *arena, const struct field *field)
{
    const struct source *table = field->source;
    size_t namesakes = 0;
    vec_each (other, &table->owner->tables)
        vec_each (other_field, &other->fields)
            namesakes += text_equal_nocase(other_field->name, field->name);
    /* A relation's own name can differ between targets. */
    bool name_is_stable = table->has_alias || (table->cte && !table->cte->ephemeral);
    if (namesakes > 1 || (table->owner->tables.count > 1 && name_is_stable))
        return field_sql(arena, field);
    return sql_plain_name(arena, table->owner->sql->syntax, field->name);
}

/* The white space before `offset` if nothing else precedes it on its line; else NULL. */
static const char *indent_before(struct arena *arena, const struct sql *sql, size_t offset)
{
    size_t start = text_line_start(sql->text, offset);
    if (start + strspn(sql->text + start, " \t") < offset)
        return NULL;
    return sql_text(arena, sql, (struct span){start, offset});
}

static bool comment_follows(const struct sql *sql, size_t offset)
{
    const char *rest = sql->text + offset;
    return text_starts_with(rest + strspn(rest, " \t"), "--");
}

/* What goes between the items of a list, judged by how this one is set off. */
static const char *separator_like(struct arena *arena, const struct sql *sql, struct span item)
{
    const char *indent = indent_before(arena, sql, item.start);
    if (indent)
        return arena_printf(arena, ",\n%s", indent);
    int comma = tokens_at(sql->tokens, item.start) - 1;
    if (token_is(sql->tokens, comma, ",") &&
        (indent = indent_before(arena, sql, sql->tokens->list.items[comma].span.start)))
        return arena_printf(arena, "\n%s, ", indent);
    return ", ";
}

static void insert(struct arena *arena, patches *list, struct patch patch, const char *before,
                   const char *after)
{
    patch.text = arena_printf(arena, "%s%s%s", before, patch.text, after);
    if (patch.jinja)
        patch.jinja = arena_printf(arena, "%s%s%s", before, patch.jinja, after);
    vec_push(arena, list, patch);
}

bool edit_add_item(struct arena *arena, patches *list, const struct query *query,
                   const struct expr *previous, const char *text, const char *jinja)
{
    const struct sql *sql = query->sql;
    if (!query->items.count)
        return false;
    struct span item =
        (previous ? previous : query->items.items[query->items.count - 1])->item_span;
    if (!span_known(item))
        return false;
    struct patch patch = {{item.end, item.end}, text, jinja, false};
    int next = tokens_at(sql->tokens, item.end);
    bool has_comma = token_is(sql->tokens, next, ",");
    size_t line_end = has_comma ? sql->tokens->list.items[next].span.end : item.end;
    if (!comment_follows(sql, line_end) || next + has_comma >= (int)sql->tokens->list.count) {
        insert(arena, list, patch, separator_like(arena, sql, item), "");
        return true;
    }
    /* The comment is about the item before it, so the new one starts below. */
    size_t below = sql->tokens->list.items[next + has_comma].span.start;
    const char *indent = indent_before(arena, sql, below);
    patch = (struct patch){{below, below}, text, jinja, true};
    insert(arena, list, patch, has_comma ? "" : "    , ",
           arena_printf(arena, "%s\n%s", has_comma ? "," : "", indent ? indent : ""));
    return true;
}

bool edit_add_group_key(struct arena *arena, patches *list, const struct query *query,
                        const char *text)
{
    if (query->group_by_all)
        return true;
    struct span last = query->groups.count ? query->groups.items[query->groups.count - 1]->item_span
                                           : (struct span){0};
    if (span_known(last))
        patch_after(arena, list, last,
                    arena_printf(arena, "%s%s", separator_like(arena, query->sql, last), text));
    return span_known(last);
}

void edit_add_conjunct(struct arena *arena, patches *list, const struct expr *existing,
                       struct span written, const char *condition)
{
    const struct query *query = existing->query;
    const struct tokens *tokens = query->sql->tokens;
    bool needs_brackets = expr_is(existing, "or") && written.start == existing->span.start;
    int keyword = tokens_at(tokens, written.start) - 1;
    const char *indent = indent_before(arena, query->sql, tokens->list.items[keyword].span.start);
    if (needs_brackets)
        patch_before(arena, list, written, "(");
    patch_after(arena, list, written,
                arena_printf(arena, "%s%s%s %s", needs_brackets ? ")" : "",
                             indent ? arena_printf(arena, "\n%s    ", indent) : " ",
                             edit_keywords(arena, query, "and"), condition));
}

bool edit_add_filter(struct arena *arena, patches *list, const struct query *query,
                     const char *condition)
{
    struct span from = query->clauses[CLAUSE_FROM];
    if (query->where) {
        edit_add_conjunct(arena, list, query->where, query->clause_bodies[CLAUSE_WHERE], condition);
        return true;
    }
    if (!span_known(from))
        return false;
    const char *clause =
        arena_printf(arena, "%s %s", edit_keywords(arena, query, "where"), condition);
    for (enum clause next = CLAUSE_GROUP; next < CLAUSE_COUNT; next++) {
        const char *indent = span_known(query->clauses[next])
                                 ? indent_before(arena, query->sql, query->clauses[next].start)
                                 : NULL;
        if (indent) {
            patch_before(arena, list, query->clauses[next],
                         arena_printf(arena, "%s\n%s", clause, indent));
            return true;
        }
        if (span_known(query->clauses[next]))
            break;
    }
    struct span select = query->clauses[CLAUSE_SELECT];
    const char *indent = indent_before(arena, query->sql, from.start);
    patch_after(arena, list, select.start > from.start ? select : from,
                indent ? arena_printf(arena, "\n%s%s", indent, clause)
                       : arena_printf(arena, " %s", clause));
    return true;
}

bool edit_star_covers(const struct query *query, const struct source *table)
{
    vec_each (item, &query->items)
        if (item->star && !item->star->by_pattern &&
            (!item->path.count || text_equal_nocase(item->path.items[0], table->name)))
            return true;
    return false;
}
