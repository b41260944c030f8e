/* The grammar and each dialect's table, with no database. */
#include <string.h>

#include "lib/base/buf.h"
#include "lib/sql/lineage.h"
#include "tests/unit/unit.h"

static struct error err;

static struct sql *read_as(struct arena *arena, const char *adapter, const char *text)
{
    return sql_read(&err, arena, text, &(struct sql_reading){.syntax = syntax_of_adapter(adapter)});
}

static void print_expr(struct buf *out, const struct expr *expr)
{
    const char *name = expr->kind == EXPR_NULL   ? "null"
                       : expr->kind == EXPR_CASE ? "case"
                                                 : expr->name;
    buf_printf(out, expr->is_string ? "'%s'" : "%s", name);
    exprs children = expr_children(out->arena, expr);
    vec_each (child, &children) {
        buf_add(out, child_index ? " " : "(");
        print_expr(out, child);
    }
    buf_add(out, children.count ? ")" : "");
}

static void the_last_step_lies_behind_plain_stars(struct arena *arena)
{
    const struct sql *sql = read_as(arena, "duckdb",
                                    "with a as (select * from t where x), b as (select * from a) "
                                    "select * from b order by 1");
    EXPECT_TEXT(sql_last_step(sql)->cte->name, "a");
    sql = read_as(arena, "duckdb", "with recursive a as (select * from a) select * from a");
    EXPECT_TEXT(sql_last_step(sql)->cte->name, "a");
}

static void expressions_take_their_dialects_meaning(struct arena *arena)
{
    static const char *const cases[][3] = {
        {"duckdb", "a or b and not c = d + e * -f", "or(a and(b not(=(c +(d *(e -(f)))))))"},
        {"duckdb", "a and (b and c) and d between 1 and -2", "and(a b c between(d 1 -2))"},
        {"duckdb", "a not in (1, 2) or a <> all (select 1)", "or(not(in(a 1 2)) not(in(a)))"},
        {"duckdb", "case a when 1 then 2 end", "case(=(a 1) 2 null)"},
        {"duckdb", "not a is null and not (b is not null)", "and(is not null(a) is null(b))"},
        {"duckdb", "5 < a or '1'::int >= b or 1 < 2", "or(>(a 5) <=(b integer('1')) <(1 2))"},
        {"snowflake", "iff(a, nvl(b, 0), 2)", "case(A coalesce(B 0) 2)"},
        {"bigquery", "safe_divide(countif(a), b + 1)", "/(count_if(a) +(b 1))"},
        {"bigquery", "timestamp_diff(b, timestamp_trunc(a, day, 'UTC'), hour)",
         "date_diff('hour' date_trunc('day' a 'UTC') b)"},
        {"bigquery", "logical_or(date_trunc(a, month) = date_trunc())",
         "bool_or(=(date_trunc('month' a) date_trunc))"},
        {"snowflake", "timestampdiff(day, a, b) + len(listagg(c))",
         "+(date_diff('day' A B) length(string_agg(C)))"},
        {"postgres", "date_trunc('MONTH', a) < upper('MONTH')",
         "<(date_trunc('month' a) upper('MONTH'))"},
        {"duckdb", "arbitrary(a) + argmax(a, mean)", "+(first(a) max_by(a mean))"},
        {"trino", "arbitrary(a) + mean(a)", "+(any_value(a) mean(a))"},

        {"trino", "if(a, 1) + s.if(a, 1)", "+(case(a 1 null) if(a 1))"},
        {"duckdb", "j->'a'->>'b' != 'x'", "<>(->>(->(j 'a') 'b') 'x')"},
        {"duckdb", "count(*) - ifnull(a::numeric(9, 2), 0)",
         "-(count coalesce(decimal(9,2)(a) 0))"},
        {"duckdb", "extract(YEAR from d + interval '1' day)", "date_part('year' +(d to_days(1)))"},
        {"duckdb", "trim(leading 'x' from a) not like $$'$$", "!~~(ltrim(a 'x') ''')"},
        {"postgres", "K.\"Id\" #>> E'\\'' || Name", "||(#>>(Id ''') name)"},
        {"postgres", "a*-1 is null::int", "integer(is null(*(a -1)))"},
        {"postgres", "a::timestamp(3) with time zone", "timestamp(3) with time zone(a)"},
        {"redshift", "convert(int, \"Id\")", "integer(id)"},
        {"snowflake", "v:Id[0]::number // 2", "decimal(array_extract(struct_extract(V 'Id') 0))"},
        {"snowflake", "dateadd(day, day, 'it\\'s')", "date_add('day' DAY 'it's')"},
        {"bigquery", "\"paid\" || r'\\d' || '''a'b''' # c", "||(||('paid' '\\d') 'a'b')"},
        {"bigquery", "safe_cast(0x1F as array<struct<a int64>>)", "array<struct<a int64>>(0x1f)"},
        {"spark", "10L <=> t.7d_total", "is not distinct from(10l 7d_total)"},
        {"spark", "datediff(day, b) div interval", "//(date_diff(day b) interval)"},
        {"trino", "json_query(j, 'p' omit quotes)", "json_query(j 'p' opaque('omit' 'quotes'))"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sql *sql =
            read_as(arena, cases[i][0], arena_printf(arena, "select %s", cases[i][1]));
        struct buf out = buf_new(arena);
        if (sql)
            print_expr(&out, sql->root->items.items[0]);
        EXPECT_TEXT(sql ? out.text : err.message, cases[i][2]);
    }
}

/* The relations' columns that the first output is computed from. */
static const char *origins(struct arena *arena, const struct sql *sql)
{
    strings names = {0};
    struct lineage lineage = lineage_of_output(arena, sql->root->outputs.items[0]);
    vec_each (field, &lineage.fields)
        if (field->source->kind == SOURCE_RELATION)
            strings_add_once(
                arena, &names,
                arena_printf(arena, "%s.%s", source_label(field->source), field->name));
    strings_sort(&names);
    return strings_join(arena, &names, " ");
}

static void names_bind_by_their_dialects_rules(struct arena *arena)
{
    static const char *const cases[][3] = {
        {"duckdb", "select list_transform(l, x -> x + k) from t", "t.k t.l"},
        {"duckdb", "select (select max(id) from b) from (select 1 as id) a", "b.id"},
        {"duckdb", "select b from (select x + 1 as a, a * 2 as b from t)", "t.x"},
        {"postgres", "select b from (select x + 1 as a, a * 2 as b from t) s", "t.a"},
        {"postgres", "with \"T\" as (select a as x from u) select x from t", "t.x"},
        {"postgres", "select c.x from a join b join c on b.i = c.i on a.i = b.i", "c.x"},
        {"postgres", "select x from a join b on a.x = b.y", "a.x"},
        {"postgres", "select x from a, b", "a.x b.x"},
        {"postgres", "select n from (select r.* from (select (p).* from t) r) s", "t.p"},
        {"postgres", "select a, b from t union all select * from u", "t.a u.a"},
        {"postgres", "select z from (select a, *, z from t union select b, * from u) s", "t.z u.z"},
        {"redshift", "select i.sku from t, t.items i at n", "t.items"},
        {"snowflake", "select value from t, table(flatten(t.items))", "T.ITEMS"},
        {"snowflake", "with r as (select a from r union all select a from r) select a from r",
         "R.A"},
        {"snowflake", "select b from (select * rename a as b from t)", "T.A"},
        {"snowflake", "select m from (select a, z from t) match_recognize (measures a as m)",
         "T.A T.Z"},
        {"bigquery", "select n from my-project.d.t, unnest(l) as e with offset n", "t.l"},
        {"bigquery", "select t.s.city from `p.d.t` t", "t.s"},
        {"bigquery", "select v from d.t unpivot (v for k in (a, b))", "t.a t.b"},
        {"spark", "select e from t lateral view outer posexplode(l) x as p, e", "t.l"},
        {"spark", "select v from (select posexplode(l) as (i, v) from t)", "t.l"},
        {"postgres", "select a + sum from (select a::int, sum(b) from t group by 1) s", "t.a t.b"},
        {"trino", "select k from t cross join unnest(l) as u (e)", "t.k"},
        {"trino", "select reduce(l, 0, (s, x) -> s + x.n, s -> s) from t", "t.l"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sql *sql = read_as(arena, cases[i][0], cases[i][1]);
        EXPECT_TEXT(sql ? origins(arena, sql) : err.message, cases[i][2]);
    }
}

static void functions_have_their_dialects_classes(struct arena *arena)
{
    EXPECT(read_as(arena, "databricks", "select collect_list(a) from t")->root->aggregates);
    EXPECT(!read_as(arena, "trino", "select collect_list(a) from t")->root->aggregates);
    EXPECT(
        !read_as(arena, "spark", "select * from t pivot (sum(a) for b in (1))")->root->aggregates);
    EXPECT(expr_is_volatile(
        read_as(arena, "redshift", "select sysdate from t")->root->items.items[0]));
    EXPECT(
        !expr_is_volatile(read_as(arena, "duckdb", "select sysdate from t")->root->items.items[0]));
}

static void broken_sql_is_an_error_with_its_line(struct arena *arena)
{
    static const char *const second_lines[] = {"from t where",
                                               "from t group by a where b",
                                               "from t join u",
                                               ", , b from t",
                                               ", from t",
                                               "+ from t",
                                               ", case when a then b from t",
                                               ", f(a from t",
                                               ", (a] from t",
                                               ", 'b from t",
                                               "/* from t",
                                               ", sum(a) over nowhere from t",
                                               "into t",
                                               "form t u",
                                               "from t union",
                                               "from rows from"};
    for (size_t i = 0; i < COUNT_OF(second_lines); i++) {
        bool is_named =
            !read_as(arena, "postgres", arena_printf(arena, "select a\n%s", second_lines[i])) &&
            strstr(err.message, "line 2") && err.is_refusal;
        EXPECT_TEXT(is_named ? "" : second_lines[i], "");
    }
}

static void strict_mode_refuses_what_could_be_read_two_ways(struct arena *arena)
{
    static const char *const items[] = {
        "E'\\''",
        "$$a$$",
        "U&'a'",
        "1 /* /* */ */",
        "1\xC2\xA0+ 1",
        "1 -- a\r+ 1",
        "1x",
        "1 +-- a\n1",
        "f(a passing b)",
        "$1",
        "a::t(f(1))",
        "a::t((select 1))",
        "1 from t for update",
    };
    struct sql_reading strictly = {.syntax = &duckdb_syntax, .is_strict = true};
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        const char *text = arena_printf(arena, "select %s", items[i]);
        EXPECT_TEXT(sql_read(&err, arena, text, &strictly) ? text : "refused", "refused");
    }
    EXPECT(sql_read(&err, arena, "select '\\d\xC2\xA0', a::decimal(9, 2) -- it's\r\nfrom t",
                    &strictly));
}

/* In `link`, # stands for its position and < for the one before. */
static struct sql *read_chain(struct arena *arena, const char *start, const char *link, int count,
                              const char *end)
{
    struct buf text = buf_new(arena);
    buf_add(&text, start);
    for (int i = 1; i <= count; i++)
        for (const char *at = link; *at; at++) {
            if (*at == '#' || *at == '<')
                buf_printf(&text, "%d", i - (*at == '<'));
            else
                buf_add_char(&text, *at);
        }
    buf_add(&text, end);
    return read_as(arena, "duckdb", text.text);
}

static int depth_of(const struct expr *expr)
{
    int depth = 0;
    for (; expr->args.count; expr = expr->args.items[0])
        depth++;
    return depth;
}

static void long_chains_stay_flat(struct arena *arena)
{
    enum { LONG = 20000 };
    struct sql *sql = read_chain(arena, "select 0", " union all select #", LONG, "");
    EXPECT(sql && sql->root->branches.count == LONG + 1);
    sql = read_chain(arena, "select 1 from t where a", " or c#", LONG, "");
    EXPECT(sql && sql->root->where->args.count == LONG + 1);
    sql = read_chain(arena, "select a", " + c# - 1", LONG, " from t");
    EXPECT(sql && depth_of(sql->root->items.items[0]) == 65 &&
           sql->root->from->fields.count == LONG + 1);
    sql = read_chain(arena, "select * from t0", " join t# on t#.a = t<.a", SQL_CHAIN_LIMIT, "");
    EXPECT(sql && sql->root->joins.count == SQL_CHAIN_LIMIT);
    sql =
        read_chain(arena, "with c0 as (from t)", ", c# as (from c<)", 2000, "select a from c2000");
    EXPECT(sql && text_equal(origins(arena, sql), "t.a"));
}

static void what_would_go_deep_or_multiply_is_refused(struct arena *arena)
{
    enum { LONG = SQL_CHAIN_LIMIT + 1 };
    EXPECT(!read_chain(arena, "select", " not", LONG, " a") && strstr(err.message, "too deeply"));
    EXPECT(!read_chain(arena, "select a", "::int", LONG, "") && strstr(err.message, "too deeply"));
    EXPECT(!read_chain(arena, "from t", ", t#", LONG, "") && strstr(err.message, "joins"));
    EXPECT(!read_chain(arena, "with c0 as (from t)", ", c# as (from c<)", LONG, "from c0") &&
           strstr(err.message, "chain"));
    EXPECT(!read_chain(arena, "with c0 as (select 1)", ", c# as (select *, * from c<)", 40,
                       "from c0") &&
           strstr(err.message, "columns"));
    EXPECT(!read_as(arena, "duckdb", "select sum(a) over w window w as (w)"));
}

int main(void)
{
    RUN(expressions_take_their_dialects_meaning);
    RUN(the_last_step_lies_behind_plain_stars);
    RUN(names_bind_by_their_dialects_rules);
    RUN(functions_have_their_dialects_classes);
    RUN(broken_sql_is_an_error_with_its_line);
    RUN(strict_mode_refuses_what_could_be_read_two_ways);
    RUN(long_chains_stay_flat);
    RUN(what_would_go_deep_or_multiply_is_refused);
    return unit_finish();
}
