#include "agents/facts/edit_match.h"
#include "tests/unit/memory_db.h"
#include "tests/unit/unit.h"

static struct db *db;
static const struct catalog *catalog;

static struct sql *parse(struct arena *arena, const char *text)
{
    struct error err;
    struct sql_resolver resolver = sql_catalog_resolver(catalog);
    struct sql *sql = db_read_sql(&err, arena, db, text, &resolver);
    if (!sql)
        memory_db_die(err.message);
    return sql;
}

static void parts_of_an_edit(struct arena *arena)
{
    struct sql *old = parse(arena, "with x as (select id, v + 1 as w from a) "
                                   "select rank() over (order by w) as r from x "
                                   "join b p on p.id = x.id join b q on q.id = x.w "
                                   "join (select id from c) s on s.id = x.id");
    struct sql *now =
        parse(arena, "with y as (select 1), x as (select id, V+1 as w, v + 2 from a) "
                     "select rank() over () as extra, rank() over () as r from x "
                     "join (select id from c) s on s.id = x.w "
                     "left join b q on q.id = x.id join y on true join b r using (v)");
    struct query *then = old->root, *root = now->root, *x = root->ctes.items[1]->query;
    EXPECT(query_counterpart(old, root) == then);
    EXPECT(query_counterpart(now, then->ctes.items[0]->query) == x);
    EXPECT(!query_counterpart(old, root->ctes.items[0]->query));
    EXPECT(query_counterpart(old, root->tables.items[1]->query) == then->tables.items[3]->query);
    EXPECT(output_counterpart(old, query_output(root, "r")) == then->outputs.items[0]);
    EXPECT(!output_counterpart(old, query_output(root, "extra")));

    EXPECT(table_counterpart(then, root->tables.items[2]) == then->tables.items[2]);
    EXPECT(table_not_among(&root->tables, &then->tables) == root->tables.items[3]);
    EXPECT(table_times_read(old, root->tables.items[2]) == 2);

    EXPECT(join_counterpart(arena, old, root->joins.items[0]) == then->joins.items[2]);
    EXPECT(join_counterpart(arena, old, root->joins.items[1]) == then->joins.items[1]);
    EXPECT(!join_counterpart(arena, old, root->joins.items[3]));

    EXPECT(!window_counterpart(arena, old, root->items.items[0]));
    EXPECT(window_counterpart(arena, old, root->items.items[1]) == then->items.items[0]);
    EXPECT(expr_counterpart(arena, old, x->items.items[1]));
    EXPECT(!expr_counterpart(arena, old, x->items.items[2]));
    EXPECT(!join_counterpart(arena, NULL, root->joins.items[0]));
}

int main(void)
{
    struct arena *arena = arena_new();
    db = memory_db(arena, "create table a (id int, v int); create table b (id int, v int);"
                          "create table c (id int)");
    struct error err;
    catalog = db_catalog(&err, arena, db);
    RUN(parts_of_an_edit);
    arena_free(arena);
    return unit_finish();
}
