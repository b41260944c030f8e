#include "agents/diff/outline.h"

#include "lib/base/text.h"
#include "lib/sql/inspect.h"

static struct outline *add(struct arena *arena, outlines *list, const struct sql *sql,
                           enum outline_kind kind, struct span span)
{
    struct outline *piece = NEW(arena, struct outline);
    *piece = (struct outline){kind, sql, span, .words = tokens_canonical(arena, sql->tokens, span)};
    vec_push(arena, list, piece);
    return piece;
}

static void add_conditions(struct arena *arena, outlines *list, const struct sql *sql,
                           enum outline_kind kind, struct span span)
{
    if (!span_known(span))
        return;
    struct range whole = span_range(sql->tokens, span);
    if (range_split(arena, sql->tokens, whole, "or").count > 1) {
        add(arena, list, sql, kind, span);
        return;
    }
    ranges conditions = range_split(arena, sql->tokens, whole, "and");
    vec_each (condition, &conditions)
        add(arena, list, sql, kind, range_span(sql->tokens, condition));
}

static void nest(struct arena *arena, struct outline *piece, struct query *query)
{
    piece->inner = query->span;
    piece->children = outline_of(arena, query);
    piece->is_inert &= piece->children.count > 0;
}

static void add_table(struct arena *arena, outlines *list, const struct source *table,
                      struct span span)
{
    const struct sql *sql = table->owner->sql;
    const struct tokens *tokens = sql->tokens;
    struct range range = span_range(tokens, span), after = range;
    after.first = span_range(tokens, table->span).end;
    int on = range_find(tokens, after, "on");
    struct outline *join = add(arena, list, sql, OUTLINE_JOIN, range_span(tokens, range));
    join->name = table->name;
    join->inner = join->span;
    struct outline *own =
        add(arena, &join->children, sql, OUTLINE_TABLE,
            range_span(tokens, (struct range){range.first, on < 0 ? range.end : on}));
    if (table->query && !table->cte && span_holds(own->span, table->query->span))
        nest(arena, own, table->query);
    if (on >= 0)
        add_conditions(arena, &join->children, sql, OUTLINE_ON,
                       range_span(tokens, (struct range){on + 1, range.end}));
}

static void add_from(struct arena *arena, outlines *list, const struct query *query)
{
    sources joins = {0};
    struct source *first = query->from;
    for (; first->kind == SOURCE_JOIN; first = first->left)
        vec_push(arena, &joins, first);
    add_table(arena, list, first,
              (struct span){query->clauses[CLAUSE_FROM].start, first->span.end});
    for (size_t i = joins.count; i-- > 0;) {
        const struct source *join = joins.items[i];
        add_table(arena, list, join->right, (struct span){join->left->span.end, join->span.end});
    }
}

static void add_item(struct arena *arena, outlines *list, const struct query *query,
                     struct expr *item)
{
    struct outline *piece = add(arena, list, query->sql, OUTLINE_ITEM, item->item_span);
    bool is_aggregate = expr_reads_many_rows(item);
    piece->name = item->alias                 ? item->alias
                  : item->kind == EXPR_COLUMN ? item->path.items[item->path.count - 1]
                                              : NULL;
    piece->is_group_key = query->aggregates && !is_aggregate;
    piece->is_inert = is_aggregate || (!query->distinct && !query->aggregates);
    exprs nodes = expr_nodes(arena, item);
    vec_each (node, &nodes)
        piece->is_inert &= !expr_gives_rows(node);
}

static void add_clause(struct arena *arena, outlines *list, const struct query *query,
                       enum outline_kind kind, enum clause clause)
{
    if (span_known(query->clauses[clause]))
        add(arena, list, query->sql, kind, query->clauses[clause])->is_inert =
            kind == OUTLINE_ORDER && !query->limited && !query->distinct_on.count;
}

static void add_select(struct arena *arena, outlines *branches, const struct query *query)
{
    const struct sql *sql = query->sql;
    struct span whole = query->clauses[CLAUSE_SELECT];
    if (!span_known(whole) || !query->items.count)
        return;
    for (enum clause clause = CLAUSE_FROM; clause <= CLAUSE_QUALIFY; clause++)
        span_widen(&whole, query->clauses[clause]);
    struct outline *branch = add(arena, branches, sql, OUTLINE_BRANCH, whole);
    outlines *list = &branch->children;
    branch->inner = whole;
    add(arena, list, sql, OUTLINE_SELECT,
        range_span(sql->tokens,
                   span_range(sql->tokens, (struct span){query->clauses[CLAUSE_SELECT].start,
                                                         query->items.items[0]->item_span.start})));
    vec_each (item, &query->items)
        add_item(arena, list, query, item);
    if (query->from)
        add_from(arena, list, query);
    add_conditions(arena, list, sql, OUTLINE_WHERE, query->clause_bodies[CLAUSE_WHERE]);
    add_clause(arena, list, query, OUTLINE_GROUP, CLAUSE_GROUP);
    add_conditions(arena, list, sql, OUTLINE_HAVING, query->clause_bodies[CLAUSE_HAVING]);
    add_clause(arena, list, query, OUTLINE_WINDOW, CLAUSE_WINDOW);
    add_conditions(arena, list, sql, OUTLINE_QUALIFY, query->clause_bodies[CLAUSE_QUALIFY]);
}

static void add_branches(struct arena *arena, outlines *list, const struct query *query)
{
    if (!query->branches.count)
        add_select(arena, list, query);
    vec_each (branch, &query->branches) {
        size_t first = list->count;
        add_branches(arena, list, branch);
        if (first < list->count && !list->items[first]->set_operator)
            list->items[first]->set_operator =
                arena_printf(arena, "%s%s%s", query->set_operator, query->set_all ? " all" : "",
                             query->set_by_name ? " by name" : "");
    }
}

void outline_write_lead(struct outline_writer *writer, const struct outline *piece)
{
    static const char *const leads[OUTLINE_LIMIT + 1][2] = {
        [OUTLINE_CTE] = {"with", ","},        [OUTLINE_ITEM] = {"", ","},
        [OUTLINE_ON] = {"on", "and"},         [OUTLINE_WHERE] = {"where", "and"},
        [OUTLINE_HAVING] = {"having", "and"}, [OUTLINE_QUALIFY] = {"qualify", "and"}};
    bool follows = writer->last && writer->last->kind == piece->kind;
    const char *lead = leads[piece->kind][follows];
    if (piece->kind == OUTLINE_BRANCH && follows)
        lead = piece->set_operator ? piece->set_operator : writer->last->set_operator;
    buf_printf(writer->out, "\n%s ", lead ? lead : "");
    writer->last = piece;
}

static const char *words_written(struct arena *arena, const outlines *list, const struct sql *sql)
{
    struct buf out = buf_new(arena);
    struct outline_writer writer = {&out, NULL};
    vec_each (piece, list) {
        outline_write_lead(&writer, piece);
        buf_add(&out, span_known(piece->inner) && piece->kind != OUTLINE_CTE &&
                              piece->kind != OUTLINE_TABLE
                          ? words_written(arena, &piece->children, sql)
                          : sql_text(arena, sql, piece->span));
    }
    return out.text;
}

outlines outline_of(struct arena *arena, struct query *query)
{
    const struct sql *sql = query->sql;
    outlines list = {0};
    vec_each (cte, &query->ctes) {
        struct outline *piece = add(arena, &list, sql, OUTLINE_CTE, cte->span);
        piece->name = cte->name;
        piece->is_inert = true;
        nest(arena, piece, cte->query);
    }
    add_branches(arena, &list, query);
    add_clause(arena, &list, query, OUTLINE_ORDER, CLAUSE_ORDER);
    add_clause(arena, &list, query, OUTLINE_LIMIT, CLAUSE_LIMIT);
    /* Only pieces that give the query back, word for word, are trusted. */
    struct buf written = buf_new(arena);
    buf_add(&written, words_written(arena, &list, sql));
    const struct tokens *tokens = tokens_read_as(arena, sql->syntax, written.text);
    if (!text_equal(tokens_canonical(arena, tokens, (struct span){0, written.length}),
                    tokens_canonical(arena, sql->tokens, query->span)))
        list.count = 0;
    return list;
}
