/* Edits to compiled SQL, mapped back to the Jinja that produced it. */
#include "lib/sql/edit.h"
#include "lib/template/source_map.h"
#include "tests/unit/memory_db.h"
#include "tests/unit/unit.h"

static struct db *db;
static struct sql_resolver resolver;

#define MISFIT "refused: the new SQL would not fit when Jinja takes another branch"

static bool is_fixed_macro(const void *context, const char *name)
{
    (void)context;
    return !TEXT_IS_ANY(name, "per_target", "var");
}

static struct sql *read_sql(struct arena *arena, const char *compiled)
{
    struct error err;
    struct sql *sql = db_read_sql(&err, arena, db, compiled, &resolver);
    if (!sql)
        memory_db_die(err.message);
    return sql;
}

static const char *mapped(struct arena *arena, const char *source, const struct sql *sql,
                          const patches *changes, const struct query *query)
{
    struct error err;
    patches edits;
    struct source_map *map = source_map_new(arena, source, sql);
    source_map_trust_macros(map, is_fixed_macro, NULL);
    if (source_map_patches(&edits, &err, arena, map, changes, query) < 0)
        return arena_printf(arena, "refused: %s", err.message);
    return patches_apply(arena, source, (struct span){0, strlen(source)}, &edits);
}

/* Replaces the first `old` of the compiled SQL by `text`; without `old`, adds it as a filter. */
static const char *edited(struct arena *arena, const char *source, const char *compiled,
                          const char *old, const char *text)
{
    patches changes = {0};
    struct sql *sql = read_sql(arena, compiled);
    size_t start = old ? (size_t)(strstr(sql->text, old) - sql->text) : 0;
    if (old)
        patch_replace(arena, &changes, (struct span){start, start + strlen(old)}, text);
    else
        edit_add_filter(arena, &changes, sql->root, text);
    return mapped(arena, source, sql, &changes, old ? NULL : sql->root);
}

static void test_text_between_tags(struct arena *arena)
{
    EXPECT_TEXT(edited(arena,
                       "{{ config(a='}}') }}{# x #}{% set y %}x{% endset -%}\r\nselect {{ m() }}, "
                       "x from {{ ref('t') }}\r\n",
                       "select f(x, 1), x from \"d\".\"t\"", "from", "\nFROM"),
                "{{ config(a='}}') }}{# x #}{% set y %}x{% endset -%}\r\nselect {{ m() }}, x "
                "\r\nFROM {{ ref('t') }}\r\n");
    EXPECT_TEXT(edited(arena, "\xEF\xBB\xBFselect {% raw %}'{{ a }}'{% endraw %}, x",
                       "\xEF\xBB\xBFselect '{{ a }}', x", "x", "y"),
                "\xEF\xBB\xBFselect {% raw %}'{{ a }}'{% endraw %}, y");
}

static void test_the_branch_that_was_taken(struct arena *arena)
{
    EXPECT_TEXT(edited(arena,
                       "select {% if a %} x + 1 {% elif b %} x + 2 {% else %} x {% endif %} from t",
                       "select x + 2 from t", "x", "y"),
                "select {% if a %} x + 1 {% elif b %} y + 2 {% else %} x {% endif %} from t");
}

static void test_a_filter_holds_for_every_branch(struct arena *arena)
{
    EXPECT_TEXT(edited(arena, "select x from {% if a %}t{% else %}u{% endif %}", "select x from t",
                       NULL, "x > 0"),
                "select x from {% if a %}t{% else %}u{% endif %} where x > 0");
}

static void test_a_filter_breaks_no_other_branch(struct arena *arena)
{
    static const char *const cases[][3] = {
        {"from t {% if inc %}where d > 1{% endif %}", "from t", MISFIT},
        {"from t -- all\n{% if inc %}where d > 1{% endif %}\norder by 1",
         "from t -- all\n\norder by 1", MISFIT},
        {"from t {% if dev %}where d > 1{% endif %}", "from t where d > 1", MISFIT},
        {"from t {% if dev %}limit 9{% else %}where d > 1{% endif %}", "from t limit 9", MISFIT},
        {"from {{ ref('t') }}\norder by 1", "from t\norder by 1",
         "from {{ ref('t') }}\nwhere x\norder by 1"},
        {"from t {% if u %}join u on k{% endif %}\nlimit 1", "from t\nlimit 1",
         "from t {% if u %}join u on k{% endif %}\nwhere x\nlimit 1"},
        {"from t {{ only_in_dev() }}", "from t", MISFIT},
        {"from t {{ only_in_dev() }}", "from t where d > 1", MISFIT},
        {"from t {% if inc %}{{ new_rows() }}{% endif %}", "from t", MISFIT},
        {"from t where a {% if b %}or b{% endif %}", "from t where a", MISFIT},
        {"from t {% if dev %}limit 9{% endif %}", "from t",
         "from t\nwhere x {% if dev %}limit 9{% endif %}"},
        {"from t {% if u %}join u on k{% endif %}", "from t",
         "from t {% if u %}join u on k{% endif %}\nwhere x"},
        {"from t {% if u %}join u on k{% endif %}", "from t join u on k",
         "from t {% if u %}join u on k{% endif %}\nwhere x"},
        {"from t where a {% if inc %}and d{% endif %}", "from t where a",
         "from t where a and x {% if inc %}and d{% endif %}"},
        {"from t where a {% if inc %}and d{% endif %}", "from t where a and d",
         "from t where a {% if inc %}and d{% endif %} and x"},
        {"from t where a or b {% if c %}or c{% endif %}", "from t where a or b",
         "from t where (a or b {% if c %}or c{% endif %}) and x"},
        {"{% if a %}from t{% else %}from u where z{% endif %}", "from t",
         "{% if a %}from t\nwhere x{% else %}from u where z{% endif %}"},
        {"from t {% for s in ss %}join {{ s }} using (k) {% endfor %}",
         "from t join a using (k) join b using (k)",
         "from t {% for s in ss %}join {{ s }} using (k) {% endfor %}\nwhere x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(edited(arena, cases[i][0], cases[i][1], NULL, "x"), cases[i][2]);
}

static void test_what_needs_a_conditional_join_stays_with_it(struct arena *arena)
{
    const char *source = "select a from t {% if u %}left join u on k{% endif %}";
    struct sql *sql = read_sql(arena, "select a from t left join u on k");
    struct expr *condition = sql->root->from->condition;
    patches conjunct = {0}, item = {0};
    edit_add_conjunct(arena, &conjunct, condition, condition->span, "x");
    EXPECT_TEXT(mapped(arena, source, sql, &conjunct, sql->root),
                "select a from t {% if u %}left join u on k and x{% endif %}");
    edit_add_item(arena, &item, sql->root, NULL, "u.b", NULL);
    EXPECT_TEXT(mapped(arena, source, sql, &item, sql->root), MISFIT);
}

static void test_a_column_must_be_there_in_every_branch(struct arena *arena)
{
    static const char *const cases[][3] = {
        {"from (select a {% if v %}, x{% endif %} from ax)", "from (select a , x from ax)", MISFIT},
        {"with c as (select a {% if v %}, 1 as x{% endif %}), d as (select * from c) from d",
         "with c as (select a , 1 as x), d as (select * from c) from d", MISFIT},
        {"from {% if v %}ax{% else %}ay{% endif %} s", "from ax s", MISFIT},
        {"from {% if v %}ax{% else %}ay{% endif %}", "from ax",
         "from {% if v %}ax\nwhere x{% else %}ay{% endif %}"},
        {"from ay {% if v %}, ax{% endif %}", "from ay , ax",
         "from ay {% if v %}, ax\nwhere x{% endif %}"},
        /* It would be ambiguous, if the other table has it too. */
        {"from ax {% if v %}join u on k{% endif %}", "from ax", MISFIT},
        {"select x from ax {% if v %}join u on k{% endif %}", "select x from ax",
         "select x from ax {% if v %}join u on k{% endif %} where x"},
        {"from (select x {% if v %}, a{% endif %} from ax)", "from (select x , a from ax)",
         "from (select x {% if v %}, a{% endif %} from ax)\nwhere x"},
        {"from (select {% if v %}1{% else %}0{% endif %} as x)", "from (select 1 as x)",
         "from (select {% if v %}1{% else %}0{% endif %} as x)\nwhere x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(edited(arena, cases[i][0], cases[i][1], NULL, "x"), cases[i][2]);
    EXPECT_TEXT(edited(arena, "select sum(c.a) from (select a {% if v %}, x{% endif %} from ax) c",
                       "select sum(c.a) from (select a , x from ax) c", "c.a", "c.x"),
                MISFIT);
}

static void test_additions_pass_what_was_not_printed(struct arena *arena)
{
    struct sql *sql = read_sql(arena, "select a from t");
    patches wrap = {0}, item = {0};
    patch_before(arena, &wrap, sql->root->span, "from (");
    patch_after(arena, &wrap, sql->root->span, ") where x");
    EXPECT_TEXT(mapped(arena, "select a from t {% if inc %}where d{% endif %}", sql, &wrap, NULL),
                "from (select a from t {% if inc %}where d{% endif %}) where x");
    edit_add_item(arena, &item, sql->root, NULL, "n", NULL);
    EXPECT_TEXT(
        mapped(arena, "select a {% if b %}+ b{% endif %} {{ more() }} from t", sql, &item, NULL),
        "select a {% if b %}+ b{% endif %}, n {{ more() }} from t");
    EXPECT_TEXT(mapped(arena, "select a {% if b %}, b{% endif %} from t", sql, &item, NULL),
                "select a {% if b %}, b{% endif %}, n from t");
}

static void test_white_space_control_joins_no_words(struct arena *arena)
{
    EXPECT(strstr(edited(arena, "from t where {{ a() -}}\n", "from t where a", NULL, "x"),
                  "white space control"));
}

static void test_the_wrapper_of_dbt_2_is_not_the_source(struct arena *arena)
{
    static const char *const bodies[] = {"select x from ",
                                         "-- why\nwith c as (select 1) select x from ",
                                         "with recursive c as (select 1) select x from "};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const char *head = bodies[i];
        const char *compiled = arena_printf(
            arena,
            "with __dbt__cte__e as (\nselect 1 as x\n)\n--EPHEMERAL-SELECT-WRAPPER-START\n"
            "select * from (\n%s__dbt__cte__e\n--EPHEMERAL-SELECT-WRAPPER-END\n)",
            head);
        EXPECT_TEXT(
            edited(arena, arena_printf(arena, "%s{{ ref('e') }}", head), compiled, NULL, "x"),
            arena_printf(arena, "%s{{ ref('e') }} where x", head));
    }
}

static void test_injected_ctes_are_not_the_source(struct arena *arena)
{
    EXPECT_TEXT(edited(arena, "select x from {{ ref('e') }}",
                       "with __dbt__cte__e as (select x from t) select x from __dbt__cte__e", NULL,
                       "x > 0"),
                "select x from {{ ref('e') }} where x > 0");
    EXPECT_TEXT(
        edited(arena, "with c as (select z from {{ ref('e') }}) from c",
               "with  __dbt__cte__e as (select 1), c as (select z from __dbt__cte__e) from c", "z",
               "y"),
        "with c as (select y from {{ ref('e') }}) from c");
}

static void test_one_macro_call_is_written_out(struct arena *arena)
{
    EXPECT_TEXT(edited(arena, "select {{ tally('k') }} as a, {{ tally('k') }} as b from t",
                       "select count(distinct k) as a, count(distinct k) as b from t", "distinct k",
                       "*"),
                "select count(*) as a, {{ tally('k') }} as b from t");
}

static void test_no_setting_is_frozen_and_no_branch_lost(struct arena *arena)
{
    static const char *const tags[] = {"per_target('k')", "m(key)", "m(other('k'))"};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        EXPECT(strstr(edited(arena, arena_printf(arena, "select {{ %s }} from t", tags[i]),
                             "select f(k) from t", "f", "g"),
                      "cannot be written out"));
    const char *source = "select count(distinct {{ var('key') }}) from t";
    const char *compiled = "select count(distinct k) from t";
    EXPECT(strstr(edited(arena, source, compiled, "distinct k", "k"), "cannot be written out"));
    EXPECT_TEXT(edited(arena, source, compiled, "distinct k", "*"), "select count(*) from t");
    EXPECT(strstr(edited(arena, "from t order by a, {% if b %}b, {% endif %}c",
                         "from t order by a, c", "a, c", "c, a"),
                  "holds a Jinja `if`"));
}

static void test_refusals(struct arena *arena)
{
    EXPECT(strstr(edited(arena,
                         "select {% for c in cs %}sum({{ c }}) as n_{{ c }}, {% endfor %}1 from t",
                         "select sum(a) as n_a, sum(b) as n_b, 1 from t", "sum", "max"),
                  "Jinja loop"));
    EXPECT(strstr(edited(arena, "select {{ m(var('k')) }} from t", "select f(k) from t", "f", "g"),
                  "cannot be written out"));
    EXPECT(strstr(edited(arena, "{{ whole(ref('t')) }}", "select x from \"d\".\"t\"", "x", "y"),
                  "cannot be written out"));
    EXPECT(
        strstr(edited(arena, "select {{ a() }} {{ b() }}", "select 1 + 2", "2", "3"), "one place"));
    EXPECT(strstr(edited(arena, "select something else", "select 1", "1", "2"), "one place"));
    EXPECT(strstr(edited(arena, "select 1", "select 1", "1", "'{{ run_query(x) }}'"),
                  "read as Jinja"));
}

int main(void)
{
    struct arena *arena = arena_new();
    db = memory_db(arena, "create table ax (a int, x int); create table ay (a int, y int)");
    struct error err;
    const struct catalog *catalog = db_catalog(&err, arena, db);
    if (!catalog)
        memory_db_die(err.message);
    resolver = sql_catalog_resolver(catalog);
    RUN(test_text_between_tags);
    RUN(test_the_branch_that_was_taken);
    RUN(test_a_filter_holds_for_every_branch);
    RUN(test_a_filter_breaks_no_other_branch);
    RUN(test_what_needs_a_conditional_join_stays_with_it);
    RUN(test_a_column_must_be_there_in_every_branch);
    RUN(test_additions_pass_what_was_not_printed);
    RUN(test_white_space_control_joins_no_words);
    RUN(test_the_wrapper_of_dbt_2_is_not_the_source);
    RUN(test_no_setting_is_frozen_and_no_branch_lost);
    RUN(test_injected_ctes_are_not_the_source);
    RUN(test_one_macro_call_is_written_out);
    RUN(test_refusals);
    arena_free(arena);
    return unit_finish();
}
