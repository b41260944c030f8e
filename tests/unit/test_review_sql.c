/* Pairs of queries for one model, and the rules that the reviewer raises between them. */
#include "agents/reviewer/reviewer.h"
#include "agents/reviewer/types.h"
#include "agents/reviewer/verdict.h"
#include "lib/base/buf.h"
#include "tests/unit/small_manifest.h"
#include "tests/unit/unit.h"

#define ORDERS                                                                                     \
    "select id, buyer, seller, total, kind, day from (values (1, 1, 2, 10.5, 'a', 3), (2, 1, 1, "  \
    "4.0, null, 1), (3, 9, 1, 7.0, 'b', "                                                          \
    "2)"                                                                                           \
    ") v(id, buyer, seller, total, kind, day)"
#define PEOPLE "select n as id, 'p' || n as name from range(4) r(n) group by n"

static struct db *db;
static const struct vocabulary *words;

/* The rules raised, each with what it reaches: "rule>a,b!". A `!` marks a node that will fail. */
static const char *verdicts_between(struct arena *arena, const char *before, const char *after,
                                    const char *child, const char *grandchild)
{
    struct review review = {.arena = arena, .db = db, .project_dir = ".", .words = words};
    for (enum side side = BASE; side <= HEAD; side++) {
        struct model models[] = {{"raw", NULL},
                                 {"extra", NULL},
                                 {"orders", ORDERS},
                                 {"people", PEOPLE},
                                 {"m", side == BASE ? before : after},
                                 {"child", child},
                                 {"grandchild", grandchild}};
        review.manifest[side] = manifest_of(arena, models, COUNT_OF(models) - !child - !grandchild);
    }
    review_pair_nodes(&review);
    vec_each (pair, &review.pairs)
        review_apply_rules(&review, pair);
    struct buf text = buf_new(arena);
    vec_each (verdict, &review.verdicts) {
        buf_separate(&text, " ");
        buf_add(&text, rule_names[verdict->rule]);
        vec_each (reached, &verdict->reach.nodes)
            buf_printf(&text, "%s%s%s", reached_index ? "," : ">", reached.node->name,
                       reached.failure ? "!" : "");
    }
    return text.text;
}

static bool give_the_same_rows(struct arena *arena, const char *left, const char *right)
{
    struct error err;
    const struct rows *rows =
        db_query(&err, arena, db,
                 arena_printf(arena, "((%s) except all (%s)) union all ((%s) except all (%s))",
                              left, right, right, left),
                 1);
    return rows && !rows->count;
}

/* DuckDB confirms each pair on the data, so that no wrong pair is held up as right. */
static void rewrites_are_no_change(struct arena *arena)
{
    static const char *const same[][2] = {
        {"select count(*) over () n from orders", "select count(1) over () n from orders"},
        {"select count(*) n from orders", "SELECT COUNT(1) AS n FROM memory.main.orders o"},
        {"select id from orders where day between 1 and 2",
         "select id from orders where 2 >= day and day >= 1"},
        {"select id from orders where kind in ('a', 'b')",
         "select id from orders where 1 = 1 and kind in ('b', 'a')"},
        {"select id from orders where total > 4.50",
         "select id from orders where true and total > 4.5"},
        {"select ifnull(kind, 'x') k from orders",
         "select coalesce(orders.kind, 'x') as k from orders order by 1"},
        {"select distinct buyer from orders", "select buyer from orders group by all"},
        {"select id from orders where kind is not null",
         "select id from orders where not kind is null"},
        {"select date_trunc('month', date '2024-01-31' + interval 1 day) d",
         "select DATE_TRUNC('MONTH', '2024-01-31'::date + INTERVAL '1' DAY) d"},
        {"select buyer from orders group by 1 having sum(total) > 9",
         "with t as (select buyer, sum(total) s from orders group by buyer) select buyer from t "
         "where s > 9"},
        {"select id from orders qualify row_number() over (partition by buyer order by day) = 1",
         "select id from (select *, row_number() over w n from orders window w as (partition by "
         "buyer order by day asc)) where n = 1"},
        {"select o.id, name from orders o join people p on o.buyer = p.id where day > 1",
         "select o.id, p.name from people p, (select * from orders where day > 1) o where p.id = "
         "o.buyer"},
        {"select o.id, name from orders o left join people p on o.buyer = p.id",
         "select o.id, name from people p right join orders o on o.buyer = p.id"},
        {"select id from orders union all select id from people",
         "select id from people union all select id from orders"},
        {"select id from orders", "with unused as (select name from people) select id from orders"},
        {"select sum(total) from orders", "select SUM( total ) from orders"},
        {"select total * 2 as a, total * 2 + 1 as b from orders",
         "select 2 * total as a, a + 1 as b from orders"},
        {"select * from raw where x > 0",
         "with r as (select * from raw) select r.* from r where r.x > 0"},
        {"with recursive r(n) as (select 1 union all select n + 1 from r where n < 3) select n "
         "from r",
         "with recursive up(k) as (select 1 union all select k + 1 from up where k < 3) select k "
         "as n from up"},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        unit_expect(give_the_same_rows(arena, same[i][0], same[i][1]), same[i][1], __FILE__,
                    __LINE__);
        const char *raised = verdicts_between(arena, same[i][0], same[i][1], NULL, NULL);
        unit_expect_text(*raised ? arena_printf(arena, "%s: %s", raised, same[i][1]) : "", "",
                         __FILE__, __LINE__);
    }
}

#define WINDOW(over) "select id, sum(total) over (" over ") s from orders"
#define FIRST(order)                                                                               \
    "select id from orders qualify row_number() over (partition by buyer order by " order ") = 1"
#define LOOKUP(rest) "select o.id, p.name from orders o left join people p on o.buyer = p.id" rest
#define TWICE(item)                                                                                \
    "select " item                                                                                 \
    " as name from orders o join people b on o.buyer = b.id join people s on o.seller = s.id"

static void small_changes_of_meaning_are_found(struct arena *arena)
{
    static const char *const cases[][3] = {
        {FIRST("day"), FIRST("day desc"), "distinct-changed"},
        {FIRST("kind"), FIRST("kind nulls first"), "distinct-changed"},
        {WINDOW("order by day rows 1 preceding"), WINDOW("order by day rows 2 preceding"),
         "column-changed"},
        {WINDOW("order by day rows unbounded preceding"), WINDOW("order by day"), "column-changed"},
        {WINDOW("partition by day"), WINDOW("order by day"), "column-changed"},
        {WINDOW("") " where day > 1",
         "select id, s from (select *, sum(total) over () s from orders) where day > 1",
         "column-changed"},
        {"select total * 1.5 t from orders", "select total * 15 t from orders", "column-changed"},
        {"select total * 1.5 t from orders", "select total * 0.15 t from orders", "column-changed"},
        {"select total - day t from orders", "select day - total t from orders", "column-changed"},
        {"select 'a' t from orders", "select 'A' t from orders", "column-changed"},
        {"select count(buyer) n from orders", "select count(distinct buyer) n from orders",
         "column-changed"},
        {"select count(*) n from orders", "select count(kind) n from orders", "column-changed"},
        {"select buyer a, seller b from orders", "select seller a, buyer b from orders",
         "column-changed"},
        {"select {'a': id} s from orders", "select {'b': id} s from orders", "column-changed"},
        {TWICE("b.name"), TWICE("s.name"), "column-changed"},
        {"select id from orders where day > 1", "select id from orders where day >= 1",
         "filter-changed"},
        {"select id from orders where day > 1", "select id from orders where day < 1",
         "filter-changed"},
        {"select id from orders where day > any (select id from people)",
         "select id from orders where day < any (select id from people)", "filter-changed"},
        {"select id from orders order by day limit 1", "select id from orders order by day limit 2",
         "filter-changed"},
        {"select id from orders order by day limit 1",
         "select id from orders order by day desc limit 1", "filter-changed"},
        {LOOKUP(""), LOOKUP(" where p.name > 'a'"), "filter-changed"},
        {LOOKUP(" and p.name > 'a'"), LOOKUP(" where p.name > 'a'"), "filter-changed"},
        {LOOKUP(""), "select o.id, p.name from orders o full join people p on o.buyer = p.id",
         "join-changed"},
        {"select id from orders union all select id from people",
         "select id from orders union select id from people", "distinct-changed"},
        {"select id from orders except select id from people",
         "select id from people except select id from orders", "input-changed"},
        {"select id from orders", "select id from people", "input-changed"},
        {"select distinct buyer from orders", "select distinct buyer, day from orders",
         "distinct-changed column-added"},
        {"select day from orders group by day, kind",
         "select day from orders group by rollup (day, kind)", "grain-changed"},
        {"select id::int id from orders", "select id::smallint id from orders", "type-narrowed"},
        {"select id::int id from orders", "select id::text id from orders", "type-changed"},
        {"select sum(total::decimal(9,2)) t from orders",
         "select sum(total::decimal(18,2)) t from orders", "type-widened"},
        {"select id from orders", "select id from orders where", "sql-invalid"},
        {"select id from orders o", "select id, o.nothing from orders o",
         "sql-invalid column-added"},
        {"select * from raw", "select * replace (x + 1 as x) from raw", "column-changed"},
        {"select * from raw", "select *, x + 1 as z from raw", "column-added"},
        {"select p.id, count(*) n from people p group by 1",
         "select p.id, count(*) n, name from people p group by 1, 3", "column-added"},
        {"select o.id from orders o", LOOKUP(""), "column-added"},
        {"select count(*) c from range(3) r(n)", "select count(distinct n) c from range(3) r(n)",
         "column-changed"},
        {"select id from orders where kind < '" TODAY " 09:00'",
         "select id from orders where kind < '" TODAY " 17:00'", "filter-changed"},
        {"select id from orders using sample 10%", "select id from orders using sample 20%",
         "filter-changed"},
        {"select id from orders union select id from people order by 1 limit 1",
         "select id from orders union select id from people order by 1 limit 2", "filter-changed"},
        {WINDOW("order by kind range interval 7 days preceding"),
         WINDOW("order by kind range interval 30 days preceding"), "column-changed"},
        {WINDOW("") " qualify row_number() over (partition by buyer order by day) = 1",
         "select id, sum(total) over () s from (from orders qualify row_number() over (partition "
         "by buyer order by day) = 1)",
         "column-changed"},
        {"select distinct on (buyer) id from orders where kind = 'a' order by buyer, day",
         "select id from (select distinct on (buyer) * from orders order by buyer, day) where kind "
         "= 'a'",
         "distinct-changed"},
        {"select o.id, sum(total) s from orders o left join raw on x = o.id group by 1",
         "select o.id, s from (select id, sum(total) s from orders group by 1) o left join raw on "
         "x = o.id",
         "column-changed"},
        {"select id from orders", "select id, unnest([1, 2]) n from orders",
         "grain-changed column-added"},
        {"select x::date d from raw", "select x::timestamp d from raw", "type-changed"},
        {"select x::decimal(9,2) d from raw", "select x::decimal(18,4) d from raw", "type-changed"},
        {"select count(*) n from raw group by x::date",
         "select count(*) n from raw group by x::timestamp", "type-changed"},
        {"select count(*)::int n from raw", "select count(*)::decimal(20,2) n from raw",
         "type-widened"},
        {"select * from raw", "select * rename (x as z) from raw", "column-removed column-added"},
        {"select columns('^x') from raw", "select columns('^y') from raw", "unreadable-change"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *raised = verdicts_between(arena, cases[i][0], cases[i][1], NULL, NULL);
        EXPECT_TEXT(arena_printf(arena, "%s: %s", raised, cases[i][1]),
                    arena_printf(arena, "%s: %s", cases[i][2], cases[i][1]));
    }
}

static void the_warehouse_decides_what_a_spelling_means(struct arena *arena)
{
    static const char *const cases[][4] = {
        /* before, after, on DuckDB, on PostgreSQL */
        {FIRST("kind desc"), FIRST("kind desc nulls last"), "", "distinct-changed"},
        {FIRST("kind desc"), FIRST("kind desc nulls first"), "distinct-changed", ""},
        {FIRST("kind"), FIRST("kind asc nulls last"), "", ""},
        {"select count(*) / 2 n from orders", "select count(*)::decimal(30,4) / 2 n from orders",
         "type-widened", "column-changed"},
    };
    const struct dialect *const dialects[] = {db->dialect, dialect_find("postgres")};
    for (size_t i = 0; i < COUNT_OF(cases) * 2; i++) {
        const char *const *at = cases[i / 2];
        db->dialect = dialects[i % 2];
        EXPECT_TEXT(verdicts_between(arena, at[0], at[1], NULL, NULL), at[2 + i % 2]);
    }
    db->dialect = dialects[0];
}

#define BOTH "select id, total, kind from orders"
#define LOST "select id, total from orders"
#define OTHER "select id, total, upper(kind) kind from orders"

static void only_real_readers_are_reached(struct arena *arena)
{
    static const char *const cases[][5] = {
        {BOTH, LOST, "with i as (select * from m) select id from i", "select * from child",
         "column-removed"},
        {BOTH, LOST, "with i as (select id, kind from m) select id from i", "select * from child",
         "column-removed>child!"},
        {BOTH, LOST, "select * from m", "select id from child", "column-removed>child"},
        {BOTH, LOST, "select * from m", "select id from child order by kind",
         "column-removed>child,grandchild!"},
        {BOTH, LOST, "select * exclude (kind) from m", NULL, "column-removed>child!"},
        {BOTH, LOST, "select id from m where kind = 'a'", "select id from child",
         "column-removed>child!,grandchild"},
        {BOTH, LOST, "select m.id from m join orders using (kind)", NULL, "column-removed>child!"},
        {BOTH, LOST, "select o.kind from m join orders o on o.id = m.id", NULL, "column-removed"},
        {BOTH, LOST, "select kind from m, raw", NULL, "column-removed>child!"},
        {BOTH, OTHER, "select id, kind k from m", "select id from child", "column-changed>child"},
        {BOTH, OTHER, "select id, kind k from m", "select count(*) from child group by k",
         "column-changed>child,grandchild"},
        {BOTH, OTHER, "with i as (select id, kind from m) select id from i", NULL,
         "column-changed"},
        {BOTH, OTHER, "select id from people p where exists (from m where kind = p.name)", NULL,
         "column-changed>child"},
        {LOST, BOTH, "select kind from m join orders o on o.id = m.id", NULL,
         "column-added>child!"},
        {LOOKUP(""), LOOKUP(" and p.name > 'a'"), "select id from m", NULL, "filter-changed"},
        {LOOKUP(""), LOOKUP(" and p.name > 'a'"), "select name from m", NULL,
         "filter-changed>child"},
        {"select * from raw", "select x from raw", "select * from m", "select y from child",
         "column-removed>child,grandchild!"},
        {"select * from raw", "select * exclude (y) from raw", "select y from m", NULL,
         "column-removed>child!"},
        {"select *, 1 z from raw", "select * from raw", "select z from m", NULL,
         "column-removed>child!"},
        {"select x from raw", "select * from raw", "select x from m", NULL, ""},
        {"select * from raw join extra using (x)", "select raw.* from raw join extra using (x)",
         "select y from m", NULL, "column-removed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *at = cases[i];
        EXPECT_TEXT(arena_printf(arena, "%s: %s",
                                 verdicts_between(arena, at[0], at[1], at[2], at[3]), at[2]),
                    arena_printf(arena, "%s: %s", at[4], at[2]));
    }
}

static void a_repair_reaches_the_readers_of_its_column(struct arena *arena)
{
    struct model models[] = {{"orders", ORDERS},
                             {"m", OTHER},
                             {"ids", "select id from m"},
                             {"kinds", "select kind from m"}};
    const struct manifest *manifest = manifest_of(arena, models, COUNT_OF(models));
    const char *const befores[] = {BOTH, LOST, OTHER " where id > 1", NULL};
    const char *const reached[] = {"kinds", "kinds", "ids kinds", "ids kinds"};
    for (size_t i = 0; i < COUNT_OF(befores); i++) {
        strings names = review_impact(arena, db, ".", manifest, manifest_by_name(manifest, "m"),
                                      befores[i], OTHER);
        EXPECT_TEXT(strings_join(arena, &names, " "), reached[i]);
    }
}

static void what_was_not_compiled_is_unreadable_and_not_broken(struct arena *arena)
{
    const char *const edits[] = {BOTH, LOST};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct review review = {.arena = arena, .db = db, .project_dir = ".", .words = words};
        review.manifest[BASE] = manifest_of(arena, &(struct model){"m", BOTH}, 1);
        review.manifest[HEAD] = manifest_of(arena, &(struct model){"m", edits[i]}, 1);
        struct dbt_node *head = manifest_by_name(review.manifest[HEAD], "m");
        head->compiled_code = NULL;
        head->compile_error = "compiling it would write";
        head->compile_withheld = true;
        review_pair_nodes(&review);
        review_apply_rules(&review, review.pairs.items[0]);
        EXPECT(review.verdicts.count == i);
        vec_each (verdict, &review.verdicts)
            EXPECT(verdict->rule == RULE_UNREADABLE_CHANGE);
    }
}

static void a_diamond_of_ctes_does_not_explode(struct arena *arena)
{
    struct buf sql = buf_new(arena);
    buf_add(&sql, "with c0 as (select id from orders)");
    for (int i = 1; i <= 60; i++)
        buf_printf(&sql, ", c%d as (select a.id + b.id id from c%d a, c%d b)", i, i - 1, i - 1);
    buf_add(&sql, " select id from c60");
    EXPECT_TEXT(verdicts_between(arena, sql.text, arena_printf(arena, "%s where id > 1", sql.text),
                                 NULL, NULL),
                "filter-changed");
}

static void types_are_ordered_by_what_they_hold(struct arena *arena)
{
    (void)arena;
    EXPECT(type_compare("INT4", "integer").kind == RETYPED_NOT);
    EXPECT(type_compare("string", "varchar").kind == RETYPED_NOT);
    EXPECT(type_compare("integer", "numeric(12, 2)").kind == RETYPED_WIDER);
    EXPECT(type_compare("decimal(12,2)", "decimal(12,4)").kind == RETYPED_NARROWER);
    EXPECT(type_compare("varchar", "varchar(20)").kind == RETYPED_NARROWER);
    EXPECT(type_compare("double", "bigint").kind == RETYPED_NARROWER);
    EXPECT(type_compare("timestamp", "date").kind == RETYPED_NARROWER);
    EXPECT(type_compare("timestamp", "timestamptz").kind == RETYPED_OTHERWISE);
    EXPECT(type_compare(NULL, "bigint").kind == RETYPED_OTHERWISE);
}

int main(void)
{
    struct arena *arena = arena_new();
    db = memory_db(arena, "create table orders as " ORDERS "; create table people as " PEOPLE
                          "; create table raw as select 1 x, 2 y");
    words = vocabulary_parse(&(struct error){0}, arena, "", NULL);
    RUN(rewrites_are_no_change);
    RUN(small_changes_of_meaning_are_found);
    RUN(the_warehouse_decides_what_a_spelling_means);
    RUN(only_real_readers_are_reached);
    RUN(a_repair_reaches_the_readers_of_its_column);
    RUN(what_was_not_compiled_is_unreadable_and_not_broken);
    RUN(a_diamond_of_ctes_does_not_explode);
    RUN(types_are_ordered_by_what_they_hold);
    arena_free(arena);
    return unit_finish();
}
