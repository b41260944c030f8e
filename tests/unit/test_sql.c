/* The bound tree, its spans, its lineage and its probes, on a real DuckDB. */
#include "lib/base/buf.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"
#include "tests/unit/memory_db.h"
#include "tests/unit/unit.h"

static struct db *db;
static struct sql_resolver resolver;

static struct sql *read_sql(struct arena *arena, const char *text)
{
    struct error err;
    struct sql *sql = db_read_sql(&err, arena, db, text, &resolver);
    if (!sql)
        memory_db_die(arena_printf(arena, "%s: %s", text, err.message));
    return sql;
}

static const char *answer(struct arena *arena, const char *query)
{
    struct error err;
    const struct rows *rows = db_query(&err, arena, db, query, 1);
    return rows ? rows_text(rows, 0, 0) : arena_printf(arena, "%s: %s", query, err.message);
}

static const char *row_count(struct arena *arena, const char *query)
{
    return answer(arena, arena_printf(arena, "select count(*) from (%s\n)", query));
}

/* "output:table.column+table.column", for each output. */
static const char *origins(struct arena *arena, const struct sql *sql)
{
    struct buf out = buf_new(arena);
    vec_each (output, &sql->root->outputs) {
        strings names = {0};
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (field, &lineage.fields)
            if (field->source->kind == SOURCE_RELATION)
                strings_add_once(
                    arena, &names,
                    arena_printf(arena, "%s.%s", source_label(field->source), field->name));
        strings_sort(&names);
        buf_separate(&out, " ");
        buf_printf(&out, "%s:%s", output->name, strings_join(arena, &names, "+"));
    }
    return out.text;
}

static const char *const shapes[][2] = {
    {"select id , v as w from a", "id:a.id w:a.v"},
    {"with x as ( select * from a ) , y as ( select id , v + 1 as n from x ) select * from y",
     "id:a.id n:a.v"},
    {"select * from a join b using ( id )", "id:a.id v:a.v k:b.k"},
    {"select * from a right join b using ( id )", "id:b.id v:a.v k:b.k"},
    {"select id from a full join b using ( id )", "id:a.id+b.id"},
    {"select * from a natural join b", "id:a.id v:a.v k:b.k"},
    {"select b . * , a . v from a , b where a . id = b . id", "id:b.id k:b.k v:a.v"},
    {"select * exclude ( id ) replace ( id * 2 as v ) from a", "v:a.id"},
    {"select id from a union all select k from b union select 1 order by 1 limit 5", "id:a.id+b.k"},
    {"( select id from a order by v limit 1 ) union all ( select k from b except select 3 )",
     "id:a.id+b.k"},
    {"select v from a union all by name select k , id as v from b", "v:a.v+b.id k:b.k"},
    {"select v + 1 as n , n * 2 as m from a", "n:a.v m:a.v"},
    {"select p from ( select id , v from a ) as t ( q , p )", "p:a.v"},
    {"with x ( p ) as ( select v from a ) select p from x", "p:a.v"},
    {"with a as ( select k as v from b ) select ( with a as ( select id as v from main . a ) "
     "select max ( v ) from a ) as i , v from a",
     "i:a.id v:b.k"},
    {"with recursive r as ( select id as n from a union all select n + 5 from r where n < 9 ) "
     "select n from r",
     "n:a.id"},
    {"select sum ( v ) over w as s from a window w as ( partition by id order by v desc )",
     "s:a.id+a.v"},
    {"select count ( * ) filter ( where v is distinct from 1 ) as n from a group by all", "n:a.v"},
    {"select case when v between 1 and 2 and id > 0 then 1 end as \"from\" , t . v as \"end\" from "
     "a as t",
     "from:a.id+a.v end:a.v"},
    {"select v . abs ( ) as m , a . id . abs ( ) as n from a", "m:a.v n:a.id"},
    {"with recursive b as ( select k from b ) select k from b", "k:b.k"},
    {"from a select v", "v:a.v"},
    {"from a", "id:a.id v:a.v"},
    {"select n from ( values ( 1 ) , ( 2 ) ) as t ( n )", "n:"},
    {"select range , v from range ( 2 ) cross join a", "range: v:a.v"},
    {"select u from a , unnest ( [ id , v ] ) as t ( u )", "u:a.id+a.v"},
    {"select v from a where not exists ( select 1 from b where b . id = a . id and ( k = 1 or k = "
     "2 ) )",
     "v:a.v"},
    {"select k from ( a join b on a . id = b . id ) left join a as c on c . v = k", "k:b.k"},
    {"select distinct on ( id ) id , v :: varchar as s from a order by id , v desc nulls first",
     "id:a.id s:a.v"},
    {"select extract ( year from date '2024-01-02' + v ) as y , 'a''b--' as s , from a",
     "y:a.v s:"},
    {"select id , sum ( v ) as s from a group by rollup ( id ) having s > 0", "id:a.id s:a.v"},
    {"select id from a semi join b using ( id ) qualify row_number ( ) over ( order by v ) = 1",
     "id:a.id"},
};

static void expect_probes_run(struct arena *arena, struct sql *sql)
{
    EXPECT_TEXT(row_count(arena, cut_query(arena, sql->root)), row_count(arena, sql->text));
    vec_each (query, &sql->queries) {
        if (query->is_correlated ||
            (query->parent && query->parent->cte && query->parent->parent->has_recursive_ctes))
            continue;
        EXPECT_TEXT(answer(arena, arena_printf(arena, "select count(*) >= 0 from (%s)",
                                               cut_query(arena, query))),
                    "true");
        vec_each (join, &query->joins)
            EXPECT_TEXT(answer(arena, cut_source(arena, join, "count(*) >= 0", "")), "true");
    }
}

static void test_lineage_and_probes_of_each_shape(struct arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct sql *sql = read_sql(arena, shapes[i][0]);
        EXPECT_TEXT(origins(arena, sql), shapes[i][1]);
        expect_probes_run(arena, sql);
    }
}

static unsigned next_random(unsigned *state)
{
    *state = *state * 1103515245U + 12345U;
    return *state >> 16;
}

static void test_layout_and_comments_change_nothing(struct arena *arena)
{
    static const char *const gaps[] = {" ",
                                       "\n",
                                       "\r\n\t",
                                       " /* from ( ' */ ",
                                       " -- select ) \"\n",
                                       "\xC2\xA0",
                                       " /* \xC3\xBC\xE3\x80\x80\xE3\x80\x80 /* x */ */ "};
    unsigned seed = 7;
    for (size_t round = 0; round < 3 * COUNT_OF(shapes); round++) {
        const char *const *shape = shapes[round % COUNT_OF(shapes)];
        strings words = text_split(arena, shape[0], " ");
        struct buf text = buf_new(arena);
        vec_each (word, &words)
            buf_printf(&text, "%s%s", gaps[next_random(&seed) % COUNT_OF(gaps)], word);
        struct sql *sql = read_sql(arena, text.text);
        EXPECT_TEXT(origins(arena, sql), shape[1]);
        expect_probes_run(arena, sql);
    }
}

static const char *texts_of(struct arena *arena, const exprs *list)
{
    strings texts = {0};
    vec_each (expr, list)
        vec_push(arena, &texts, sql_text(arena, expr->query->sql, expr->span));
    return strings_join(arena, &texts, " | ");
}

static void test_spans_of_items_and_conjuncts(struct arena *arena)
{
    struct query *query =
        read_sql(arena,
                 "select (v + 1) * 2 n, count(distinct id) filter (where v > 0) as c, v::int "
                 "from a where v between 1 and 9 and (id <> 2 and (v = 1 or v not in (3, 4))) "
                 "group by v")
            ->root;
    EXPECT_TEXT(texts_of(arena, &query->items),
                "(v + 1) * 2 | count(distinct id) filter (where v > 0) | v::int");
    EXPECT_TEXT(texts_of(arena, &query->items.items[0]->args), "v + 1 | 2");
    EXPECT_TEXT(expr_sql(arena, query->items.items[1]->filter), "v > 0");
    EXPECT_TEXT(
        output_sql(arena,
                   read_sql(arena, "select * replace (v + 1 as v) from a")->root->outputs.items[1]),
        "v + 1");
    EXPECT_TEXT(texts_of(arena, &query->where->args),
                "v between 1 and 9 | id <> 2 | v = 1 or v not in (3, 4)");
}

static void test_names_and_brackets_that_mislead(struct arena *arena)
{
    struct query *query = read_sql(arena, "select (id, 1) as pair, sum(v) as v, "
                                          "rank() over (order by id + rows) as r "
                                          "from a group by id having v > 1")
                              ->root;
    EXPECT_TEXT(expr_sql(arena, query->items.items[0]), "(id, 1)");
    EXPECT_TEXT(texts_of(arena, &query->items.items[2]->orders), "id + rows");
    EXPECT_TEXT(expr_sql(arena, query->having), "(sum(v)) > 1");
}

static void test_orders_and_frames_keep_their_meaning(struct arena *arena)
{
    const struct sql *sql =
        read_sql(arena, "select sum(v) over (order by id range interval 7 days preceding) as w, "
                        "sum(v) over (order by id range interval 30 days preceding) as m from a "
                        "union select 1, 2 order by w desc nulls last, m desc limit 5");
    const struct query *root = sql->root, *first = root->branches.items[0];
    EXPECT(!text_equal(first->items.items[0]->detail, first->items.items[1]->detail));
    EXPECT_TEXT(root->orders.items[0]->direction, "desc nulls last");
    EXPECT_TEXT(root->orders.items[1]->direction, "desc");
    EXPECT_TEXT(sql_text(arena, sql, root->clauses[CLAUSE_LIMIT]), "limit 5");
}

static void test_keys_however_they_are_written(struct arena *arena)
{
    static const char *const groupings[] = {"1", "n", "all", "v + 1"};
    for (size_t i = 0; i < COUNT_OF(groupings); i++) {
        strings keys;
        struct sql *sql = read_sql(
            arena, arena_printf(arena, "select v + 1 as n, count(*), 'x' from a group by %s",
                                groupings[i]));
        EXPECT(query_group_keys(&keys, arena, sql->root));
        EXPECT_TEXT(strings_join(arena, &keys, ","), "v + 1");
    }
    struct join_keys keys = join_keys_of(
        arena, read_sql(arena, "select 1 from a, b where b.k = a.v + 1 and k > 0")->root->from);
    EXPECT_TEXT(strings_join(arena, &keys.left, ","), "a.v + 1");
    EXPECT_TEXT(strings_join(arena, &keys.right, ","), "b.k");
    EXPECT(!keys.complete);
}

static void test_unknown_relations_stay_open(struct arena *arena)
{
    struct sql *sql =
        read_sql(arena, "with x as (select * from elsewhere) select upper(name) as name from x");
    EXPECT_TEXT(origins(arena, sql), "name:elsewhere.name");
    EXPECT(read_sql(arena, "select * from elsewhere")->root->is_open);
}

static void test_a_row_number_travels_up_through_ctes(struct arena *arena)
{
    struct query *query =
        read_sql(arena, "with j as (select a.v from a join b using (id)) select sum(v) from j")
            ->root;
    sources trail = trail_of_value(arena, query->items.items[0]->args.items[0]);
    REQUIRE(trail.count == 2);
    patches numbering = {0};
    const char *row = trail_carry_number(arena, &numbering, &trail);
    const char *probe = cut_with_items(
        arena, query, arena_printf(arena, "count(*) || '/' || count(distinct %s) as r", row),
        &numbering);
    EXPECT_TEXT(answer(arena, arena_printf(arena, "select r from (%s)", probe)), "3/2");
}

static void test_edits_follow_the_layout(struct arena *arena)
{
    static const char *const edits[][2] = {
        {"select id from a", "select id, v from a where v > 0"},
        {"SELECT\n  id\nFROM a\nORDER BY 1", "SELECT\n  id,\n  v\nFROM a\nWHERE v > 0\nORDER BY 1"},
        {"select 1\n  , id\nfrom a where id = 1 or id = 2",
         "select 1\n  , id\n  , v\nfrom a where (id = 1 or id = 2) and v > 0"},
        {"select id -- key\nfrom a -- all\n",
         "select id -- key\n    , v\nfrom a\nwhere v > 0 -- all\n"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct sql *sql = read_sql(arena, edits[i][0]);
        patches list = {0};
        EXPECT(edit_add_item(arena, &list, sql->root, NULL, "v", NULL));
        EXPECT(edit_add_filter(arena, &list, sql->root, "v > 0"));
        EXPECT_TEXT(patches_apply(arena, sql->text, (struct span){0, strlen(sql->text)}, &list),
                    edits[i][1]);
    }
}

static void test_an_edit_that_cannot_be_spelled_gives_no_sql(struct arena *arena)
{
    patches list = {0};
    patch_around(arena, &list, (struct span){7, 8}, NULL);
    EXPECT(!patches_apply(arena, "select 1", (struct span){0, 8}, &list));
}

static void test_limits_and_refusals(struct arena *arena)
{
    struct error err;
    struct buf deep = buf_new(arena);
    for (int i = 0; i <= SQL_DEPTH_LIMIT; i++)
        buf_add(&deep, "select (");
    EXPECT(!db_read_sql(&err, arena, db, deep.text, NULL) &&
           strstr(err.message, "the limit is 200"));
    char *large = memset(arena_alloc(arena, SQL_SIZE_LIMIT + 2), ' ', SQL_SIZE_LIMIT + 1);
    EXPECT(!db_read_sql(&err, arena, db, large, NULL) &&
           strstr(err.message, "the limit is 4194304"));
    EXPECT(!db_read_sql(&err, arena, db, "select 1; select 2", NULL) &&
           strstr(err.message, "2 statements"));
    EXPECT(!db_read_sql(&err, arena, db, "select from from", NULL) &&
           strstr(err.message, "syntax error"));
}

int main(void)
{
    struct arena *arena = arena_new();
    struct error err;
    db = memory_db(arena, "create table a as from (values (1, 1), (2, 5)) t(id, v);"
                          "create table b as from (values (1, 1), (1, 2), (2, 3)) t(id, k)");
    const struct catalog *catalog = db_catalog(&err, arena, db);
    if (!catalog)
        memory_db_die(err.message);
    resolver = sql_catalog_resolver(catalog);
    RUN(test_lineage_and_probes_of_each_shape);
    RUN(test_layout_and_comments_change_nothing);
    RUN(test_spans_of_items_and_conjuncts);
    RUN(test_names_and_brackets_that_mislead);
    RUN(test_orders_and_frames_keep_their_meaning);
    RUN(test_keys_however_they_are_written);
    RUN(test_unknown_relations_stay_open);
    RUN(test_a_row_number_travels_up_through_ctes);
    RUN(test_edits_follow_the_layout);
    RUN(test_an_edit_that_cannot_be_spelled_gives_no_sql);
    RUN(test_limits_and_refusals);
    arena_free(arena);
    return unit_finish();
}
