#include "lib/warehouse/point.h"

#include "lib/base/buf.h"

struct point point_table(const char *from)
{
    return (struct point){.ctes = {"", ""}, .from = from};
}

/* No column may have the alias's name, which on BigQuery would then mean the whole row. */
struct point point_of(const struct speller *speller, const char *sql)
{
    return point_table(sql ? arena_printf(speller->arena, "(%s\n) as _point", sql) : NULL);
}

static struct point point_at(struct arena *arena, struct query *query, struct span from,
                             const patches *changes)
{
    return (struct point){
        .ctes = cut_surround(arena, query, changes),
        .from = span_known(from) ? patches_apply(arena, query->sql->text, from, changes) : NULL};
}

struct point point_source(const struct speller *speller, const struct source *source,
                          const patches *changes)
{
    return point_at(speller->arena, source->owner, source->span, changes);
}

struct point point_input(const struct speller *speller, struct query *query, const patches *changes)
{
    struct point point =
        point_at(speller->arena, query, query->clause_bodies[CLAUSE_FROM], changes);
    return query->where ? point_where(speller, point, expr_sql(speller->arena, query->where))
                        : point;
}

struct point point_windowed(const struct speller *speller, struct query *query, const char *items)
{
    strings keys = {0};
    if (query->aggregates && !query_group_keys(&keys, speller->arena, query))
        return point_table(NULL);
    const char *tail = keys.count ? SPELL(speller, GROUP_BY, spell_list(speller, &keys)) : "";
    if (query->having)
        tail = SPELL(speller, HAVING, tail, expr_sql(speller->arena, query->having));
    return point_select(speller, point_input(speller, query, NULL), items, tail);
}

struct point point_output(const struct speller *speller, struct query *query, const strings *items,
                          const patches *changes)
{
    const char *list = spell_list(speller, items);
    return point_of(speller, list ? cut_with_items(speller->arena, query, list, changes) : NULL);
}

struct point point_where(const struct speller *speller, struct point point, const char *condition)
{
    point.where = point.where ? SPELL(speller, BOTH, point.where, condition) : condition;
    point.from = point.where ? point.from : NULL;
    return point;
}

struct point point_select(const struct speller *speller, struct point point, const char *items,
                          const char *tail)
{
    struct point result = point_of(speller, point_sql(speller, point, items, tail));
    result.may_be_refused = point.may_be_refused;
    return result;
}

struct point point_first(const struct speller *speller, struct point point, const char *items,
                         int64_t rows)
{
    return point_select(speller, point, items,
                        SPELL(speller, LIMIT, "", spell_number(speller, rows)));
}

struct point point_groups_of_several(const struct speller *speller, struct point point,
                                     const char *keys)
{
    return point_select(speller, point, SPELL(speller, WITH_COPIES, keys),
                        SPELL(speller, GROUPS_OF_SEVERAL, keys));
}

struct point point_repeats_early(const struct speller *speller, struct point point,
                                 const strings *keys, int64_t rows)
{
    strings items = {0}, names = {0};
    vec_each (key, keys) {
        const char *name = arena_printf(speller->arena, "key_%zu", key_index + 1);
        vec_push(speller->arena, &names, name);
        vec_push(speller->arena, &items, SPELL(speller, NAMED, key, name));
    }
    const char *list = spell_list(speller, &items);
    return point_groups_of_several(speller,
                                   rows ? point_first(speller, point, list, rows)
                                        : point_select(speller, point, list, ""),
                                   spell_list(speller, &names));
}

struct point point_repeats(const struct speller *speller, struct point point, const strings *keys)
{
    return point_repeats_early(speller, point, keys, 0);
}

struct point point_tentative(struct point point)
{
    point.may_be_refused = true;
    return point;
}

const char *point_subquery(const struct speller *speller, struct point point, const char *items)
{
    if (!point.from || !items)
        return NULL;
    return arena_printf(speller->arena, "select %s from %s%s%s", items, point.from,
                        point.where ? " where " : "", point.where ? point.where : "");
}

const char *point_sql(const struct speller *speller, struct point point, const char *items,
                      const char *tail)
{
    const char *body = tail ? point_subquery(speller, point, items) : NULL;
    return body ? arena_printf(speller->arena, "%s%s%s%s%s", point.ctes.before, body,
                               *tail ? " " : "", tail, point.ctes.after)
                : NULL;
}

const char *point_merge(struct arena *arena, const strings *statements)
{
    if (statements->count == 1)
        return statements->items[0];
    struct buf sql = buf_new(arena);
    vec_each (statement, statements)
        buf_printf(&sql, "%s (%s\n) as _part_%zu",
                   statement_index ? "\ncross join" : "select * from", statement, statement_index);
    return sql.text;
}
