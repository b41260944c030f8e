#include "agents/facts/edit_match.h"

#include "agents/facts/subject.h"
#include "lib/base/text.h"
#include "lib/sql/inspect.h"

struct query *query_counterpart(const struct sql *other, const struct query *query)
{
    if (!other || !query->parent)
        return other ? other->root : NULL;
    if (query->cte) {
        vec_each (candidate, &other->queries)
            if (candidate->cte && query_is_own(candidate) &&
                text_equal_nocase(candidate->cte->name, query->cte->name))
                return candidate;
        return NULL;
    }
    const struct query *own = query->parent, *parent = query_counterpart(other, own);
    if (!parent)
        return NULL;
    vec_each (branch, &own->branches)
        if (branch == query && parent->branches.count == own->branches.count)
            return parent->branches.items[branch_index];
    vec_each (table, &own->tables) {
        if (table->query != query)
            continue;
        const struct source *match = table->has_alias ? table_counterpart(parent, table) : NULL;
        if (!match && parent->tables.count == own->tables.count)
            match = parent->tables.items[table_index];
        return match ? match->query : NULL;
    }
    return NULL;
}

struct output *output_counterpart(const struct sql *other, const struct output *output)
{
    struct query *query = query_counterpart(other, output->query);
    return query ? query_output(query, output->name) : NULL;
}

bool tables_are_same(const struct source *left, const struct source *right)
{
    if (left->relation || right->relation)
        return left->relation == right->relation;
    return text_equal_nocase(source_label(left), source_label(right));
}

struct source *table_not_among(const sources *list, const sources *others)
{
    vec_each (table, list) {
        bool found = false;
        vec_each (other, others)
            found |= tables_are_same(table, other);
        if (!found)
            return table;
    }
    return NULL;
}

size_t table_times_read(const struct sql *sql, const struct source *table)
{
    size_t count = 0;
    vec_each (query, &sql->queries)
        vec_each (read, &query->tables)
            count += query_is_own(query) && read->path.count && tables_are_same(table, read);
    return count;
}

struct source *table_counterpart(const struct query *other, const struct source *table)
{
    struct source *match = NULL;
    if (other)
        vec_each (candidate, &other->tables)
            if (tables_are_same(candidate, table) &&
                (!match || text_equal_nocase(candidate->name, table->name)))
                match = candidate;
    return match;
}

static const struct relation *relation_behind(struct arena *arena, struct source *side)
{
    struct source *table = source_leading(side);
    sources driving =
        table->query ? query_driving_sources(arena, table->query, false) : (sources){0};
    return driving.count ? driving.items[0]->relation : table->relation;
}

static bool only_filters(const struct source *join)
{
    return join->join_type == JOIN_SEMI || join->join_type == JOIN_ANTI;
}

static sources joins_like(struct arena *arena, const struct sql *sql, const struct source *wanted)
{
    const struct relation *left = relation_behind(arena, wanted->left),
                          *right = relation_behind(arena, wanted->right);
    sources found = {0};
    vec_each (query, &sql->queries)
        vec_each (join, &query->joins)
            if (right && query_is_measurable(query) && only_filters(join) == only_filters(wanted) &&
                (join->join_type == JOIN_RIGHT) == (wanted->join_type == JOIN_RIGHT) &&
                relation_behind(arena, join->right) == right &&
                relation_behind(arena, join->left) == left)
                vec_push(arena, &found, join);
    return found;
}

static const char *cte_name(const struct source *join)
{
    return join->owner->cte ? join->owner->cte->name : "";
}

struct source *join_counterpart(struct arena *arena, const struct sql *other,
                                const struct source *join)
{
    sources alike = other ? joins_like(arena, other, join) : (sources){0}, namesakes = {0};
    if (alike.count == 1 && joins_like(arena, join->owner->sql, join).count == 1)
        return alike.items[0];
    vec_each (candidate, &alike)
        if (text_equal_nocase(candidate->right->name, join->right->name) &&
            text_equal_nocase(cte_name(candidate), cte_name(join)))
            vec_push(arena, &namesakes, candidate);
    return namesakes.count == 1 ? namesakes.items[0] : NULL;
}

static exprs exprs_like(struct arena *arena, const struct sql *sql, const struct expr *wanted)
{
    exprs found = {0};
    if (sql)
        vec_each (query, &sql->queries)
            vec_each (expr, &query->exprs)
                if (query_is_own(query) && expr->kind == wanted->kind &&
                    text_equal_nocase(expr->name, wanted->name))
                    vec_push(arena, &found, expr);
    return found;
}

struct expr *window_counterpart(struct arena *arena, const struct sql *other,
                                const struct expr *window)
{
    exprs theirs = exprs_like(arena, other, window),
          ours = exprs_like(arena, window->query->sql, window);
    vec_each (candidate, &theirs)
        if (theirs.count == ours.count ? ours.items[candidate_index] == window
                                       : text_equal_nocase(candidate->alias, window->alias))
            return candidate;
    return NULL;
}

struct expr *expr_counterpart(struct arena *arena, const struct sql *other, const struct expr *expr)
{
    if (!span_known(expr->span))
        return NULL;
    const char *words = tokens_canonical(arena, expr->query->sql->tokens, expr->span);
    exprs alike = exprs_like(arena, other, expr);
    vec_each (candidate, &alike)
        if (text_equal(words, tokens_canonical(arena, other->tokens, candidate->span)))
            return candidate;
    return NULL;
}
