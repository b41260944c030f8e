#include <string.h>

#include "lib/sql/read_only.h"
#include "lib/warehouse/guard.h"
#include "tests/unit/unit.h"

#define ALL "spark databricks trino athena snowflake bigquery redshift"

typedef int judge(struct error *, struct arena *, const struct sql_syntax *, const char *);

struct example {
    const char *adapters, *sql;
    const char *reason; /* part of the refusal; NULL for SQL that is admitted */
};

static void expect_all(struct arena *arena, judge *check, const struct example *examples,
                       size_t count)
{
    for (const struct example *example = examples; example < examples + count; example++) {
        strings adapters = text_split(arena, example->adapters, " ");
        vec_each (adapter, &adapters) {
            struct error err = {0};
            bool is_admitted = check(&err, arena, syntax_of_adapter(adapter), example->sql) == 0;
            bool is_right = example->reason ? !is_admitted && strstr(err.message, example->reason)
                                            : is_admitted;
            if (!is_right)
                fprintf(stderr, "%s: %s\n  gave: %s\n", adapter, example->sql, err.message);
            EXPECT(is_right);
        }
    }
}

static int check_query(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                       const char *text)
{
    const struct sql *sql = read_only_query(err, arena, syntax, text);
    EXPECT(!err->is_refusal);
    return sql ? 0 : -1;
}

static void ordinary_queries_are_admitted(struct arena *arena)
{
    static const struct example examples[] = {
        {ALL, "with a (x, y) as (select 1, 2) select count(*) over (partition by x) from a;", NULL},
        {ALL, "select 'insert; it''s' as merged, t.update from t -- don't\xC2\xA0 drop;\r\n", NULL},
        {ALL, "select cast(a as decimal(9, 2))--c\n from t join u using (k) where b in (1)", NULL},
        {ALL, "select * from (select 1) as pairs (a) where not (a = 1) or exists (select 1)", NULL},
        {"trino snowflake bigquery", "/* see models/*.sql */ select my.cents(a) from t", NULL},
        {"spark", "select /*+ broadcast(`u`), repartition(3, a) */ 10L, \"it\\\"s\", r'\\d' from t",
         NULL},
        {"spark",
         "select transform(a, x -> x + 1), get_json_object(j, '$.a') from `s`.`t` "
         "lateral view outer explode(b) e as c",
         NULL},
        {"spark", "select * from values (1, 2) as v (a, b), range(3) r (n)", NULL},
        {"spark", "select * from t pivot (sum(a) for b in ('x', 'y'))", NULL},
        {"databricks", "select iff(a, 1, 2), j:k::varchar(9), h3_h3tostring(c) from c.json.t",
         NULL},
        {"trino", "select '\\', json_query(j, 'lax $.a' with wrapper) from \"t$snapshots\"", NULL},
        {"trino", "select * from table(sequence(start => 1, stop => 9)), unnest(a) u (b)", NULL},
        {"snowflake",
         "select $1, $$it's$$, metadata$action, system$typeof(a) // it's\nfrom t, "
         "lateral flatten(input => v:a), table(my.rows_of(1))",
         NULL},
        {"snowflake", "select a from t start with b = 1 connect by prior a = b", NULL},
        {"bigquery", "select r'\\d', \"\"\"it's\"\"\", safe.log(a) # it's\nfrom my-1st-p.d.t_*",
         NULL},
        {"redshift", "select '\\\\d', a ->> 'b', pg_typeof(a) from t", NULL},
    };
    expect_all(arena, check_query, examples, COUNT_OF(examples));
}

static void only_one_select_is_admitted(struct arena *arena)
{
    static const struct example examples[] = {
        {ALL, "insert into t select 1", "not a plain SELECT"},
        {ALL, "with a as (select 1) insert into t select * from a", "not a plain SELECT"},
        {ALL, "with a as (delete from t) select 1", "not a plain SELECT"},
        {ALL, "from t insert overwrite table u select a", "syntax error"},
        {ALL, "create table t as select 1", "not a plain SELECT"},
        {ALL, "select 1 into t", "not a plain SELECT"},
        {ALL, "select 1; drop table t", "2 statements"},
        {ALL, "select case; drop table t; end", "not sent"},
        {ALL, "execute immediate 'drop table t'", "not a plain SELECT"},
        {ALL, "begin select 1; end", "statements"},
        {ALL, "show tables", "not a plain SELECT"},
        {ALL, "select a from t for update", "FOR UPDATE"},
        {ALL, "", "0 statements"},
        {"spark", "from t |> select a", "syntax error"},
        {"spark", "select transform(a) using 'cat' from t", "not sent"},
        {"spark", "select * from (map a using 'cat' from t)", "not sent"},
        {"spark", "select * from t with (path = '/etc')", "syntax error"},
        {"trino", "with function f() returns int return 1 select f()", "syntax error"},
        {"snowflake", "with p as procedure () returns int as $$ $$ call p()", "syntax error"},
        {"snowflake", "select 1 ->> delete from t", "another statement"},
        {"bigquery", "export data options (uri = 'gs://b/*') as select 1", "not a plain SELECT"},
        {"redshift", "unload ('select 1') to 's3://b'", "syntax error"},
    };
    expect_all(arena, check_query, examples, COUNT_OF(examples));
}

static void calls_that_reach_out_are_refused(struct arena *arena)
{
    static const struct example examples[] = {
        {"spark databricks", "select REFLECT /**/ ('a', 'b')", "reflect()"},
        {"spark", "select `java_method`('a', 'b')", "java_method()"},
        {"spark", "select 1 limit to_mine(1)", "to_mine()"},
        {"spark", "select 1 from t window w as (order by try_reflect(a, b))", "try_reflect()"},
        {"spark", "select reflect(a, b) from t as reflect (a, b)", "reflect()"},
        {"spark", "select * from mine(a) as mine (a)", "mine()"},
        {"spark", "select s.abs(1)", "s.abs()"},
        {"spark", "select `over`(1)", "over()"},
        {"spark", "select * from \"reflect\"('a')", "a string that is called"},
        {"spark", "select * from identifier('t')", "identifier()"},
        {"spark", "select * from csv.`/etc/passwd`", "files"},
        {"spark", "select (select 1 from TEXT.notes)", "files"},
        {"spark", "table `org.example.Source`.a", "files"},
        {"spark", "select abs(a passing b)", "not known to only read"},
        {"databricks", "select * from read_files('/a')", "read_files()"},
        {"databricks", "select secret('a', 'b')", "secret()"},
        {"trino athena", "select * from table(pg.system.query(query => 'a'))", "pg.system.query()"},
        {"trino", "select * from table((\"query\"('a')))", "query()"},
        {"snowflake", "select system$abort_session(1)", "system$abort_session()"},
        {"snowflake", "select \"SYSTEM$CANCEL_QUERY\"('a')", "system$cancel_query()"},
        {"snowflake", "select identifier('ids.nextval')", "identifier()"},
        {"snowflake", "select s.ids.nextval", "NEXTVAL"},
        {"snowflake", "select * from table(getnextval(ids))", "getnextval()"},
        {"snowflake", "select * from table(to_query('a'))", "to_query()"},
        {"snowflake", "select snowflake.cortex.complete(a, b) from t", "cortex.complete()"},
        {"bigquery", "select * from EXTERNAL_QUERY('c', 'a')", "external_query()"},
        {"bigquery", "select * from ml.generate_text(model m, table t)", "ml.generate_text()"},
        {"bigquery", "select safe.ai.generate(a) from t", "ai.generate()"},
        {"redshift", "select pg_catalog.pg_terminate_backend(1)", "pg_terminate_backend()"},
        {"redshift", "select set_config('a', 'b', false)", "set_config()"},
    };
    expect_all(arena, check_query, examples, COUNT_OF(examples));
}

static void text_that_could_be_cut_two_ways_is_refused(struct arena *arena)
{
    static const struct example examples[] = {
        {ALL, "select 'a", "never ends"},
        {ALL, "select 1 -- a\r, 2", "carriage return"},
        {ALL, "select 1 -- a\xE2\x80\xA8, 2", "line break"},
        {ALL, "select \xE2\x80\xA8system(1)", "read differently"},
        {"spark", "with a as (select 1) \xC4\xB1nsert into t table a", "read differently"},
        {"spark", "select '${env:HOME}'", "${"},
        {"spark", "select 1 /* ${a} */", "${"},
        {"spark", "select r'a''\\', ', reflect(a, b) -- '", "raw string"},
        {"spark", "select 1.0r'\\', ', reflect(a, b) -- '", "runs into"},
        {"spark", "select 1 -- \\\n'\n, reflect(a, b) -- '", "backslash continues"},
        {"spark", "select /*+ repartition(1, reflect(a, b)) */ 1", "hint"},
        {"spark", "select /*+ a('*/ 1, ') */ reflect(a, b) -- '", "hint"},
        {"spark", "select $$'$$, reflect(a, b) -- '", "$"},
        {"spark", "select a://--, reflect(a, b)", "//"},
        {"spark trino bigquery", "select 1 //* ' */ 2 -- '", "//"},
        {"spark redshift", "select 1 /* /* */ */", "within a comment"},
        {"snowflake", "select $a$, system$wait(1), $a$", "tagged"},
        {"bigquery", "select `a\\`, '`; drop table t -- '", "backslash"},
        {"redshift", "select 'a\\'; drop table t -- '", "depends on a setting"},
    };
    expect_all(arena, check_query, examples, COUNT_OF(examples));
}

static void a_script_may_look_and_not_write(struct arena *arena)
{
    static const struct example examples[] = {
        {ALL, "/* {\"app\": \"dbt\"} */ show table extended in s like '*';\n", NULL},
        {ALL, "begin; describe extended s.t; use s; explain analyze select 1; commit; -- done",
         NULL},
        {"snowflake", "alter session set query_tag = 'a'; show tables ->> select 1 from $1", NULL},
        {"bigquery", "declare a int64 default (select 1); set a = 2; select a", NULL},
        {ALL, "select 1; insert into t values ('secret')", "INSERT"},
        {ALL, "with a as (select 1) insert into t select * from a", "INSERT"},
        {ALL, "explain analyze insert into t values (1)", "INSERT"},
        {ALL, "show case (; drop table t", "DROP"},
        {ALL, "begin drop table t; end", "BEGIN"},
        {ALL, "alter table t rename to u", "ALTER"},
        {ALL, "call p()", "CALL"},
        {"spark", "from t insert into u select a", "INSERT"},
        {"spark", "set spark.sql.runSQLOnFiles = true", "SET"},
        {"spark", "describe query select reflect('a', 'b')", "reflect()"},
        {"snowflake", "show tables ->> drop table t", "DROP"},
        {"snowflake", "set a = (select ids.nextval)", "NEXTVAL"},
    };
    expect_all(arena, read_only_script, examples, COUNT_OF(examples));
}

static int check_untrusted(struct error *err, struct arena *arena, const struct sql_syntax *syntax,
                           const char *text)
{
    return guard_check(err, arena, syntax, text, &(struct permit){.database = "d", .schema = "s"});
}

static void untrusted_sql_calls_only_what_is_built_in(struct arena *arena)
{
    static const struct example examples[] = {
        {"spark", "select a from explode(array(1)) as e (a)", NULL},
        {"bigquery", "select safe.log(1), net.host('a')", NULL},
        {ALL, "select s.salary_of(1)", "salary_of()"},
        {"snowflake", "select get_ddl('table', 't')", "get_ddl()"},
        {"snowflake", "select * from table(result_scan(-1))", "result_scan()"},
        {"databricks", "select * from table_changes('t', 1)", "table_changes()"},
    };
    expect_all(arena, check_untrusted, examples, COUNT_OF(examples));
}

int main(void)
{
    RUN(ordinary_queries_are_admitted);
    RUN(only_one_select_is_admitted);
    RUN(calls_that_reach_out_are_refused);
    RUN(text_that_could_be_cut_two_ways_is_refused);
    RUN(a_script_may_look_and_not_write);
    RUN(untrusted_sql_calls_only_what_is_built_in);
    return unit_finish();
}
