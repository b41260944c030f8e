/* Edits to compiled SQL, mapped back to the Jinja that produced it. */
#include "lib/sql/edit.h"
#include "lib/sql/source_map.h"
#include "tests/unit/memory_db.h"
#include "tests/unit/unit.h"

static struct db *db;

/* Replaces the first `old` of the compiled SQL by `text`. Without `old`, adds `text` as a filter.
 */
static const char *edited(struct arena *arena, const char *source, const char *compiled,
                          const char *old, const char *text)
{
    struct error err;
    patches changes = {0}, mapped;
    struct sql *sql = sql_read(&err, arena, db, compiled, NULL);
    if (!sql)
        memory_db_die(err.message);
    size_t start = old ? (size_t)(strstr(compiled, old) - compiled) : 0;
    if (old)
        patch_replace(arena, &changes, (struct span){start, start + strlen(old)}, text);
    else
        edit_add_filter(arena, &changes, sql->root, text);
    if (source_map_patches(&mapped, &err, arena, source_map_new(arena, source, sql), &changes,
                           old ? NULL : sql->root) < 0)
        return arena_printf(arena, "refused: %s", err.message);
    return patches_apply(arena, source, (struct span){0, strlen(source)}, &mapped);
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

static void test_refusals(struct arena *arena)
{
    EXPECT(strstr(edited(arena,
                         "select {% for c in cs %}sum({{ c }}) as n_{{ c }}, {% endfor %}1 from t",
                         "select sum(a) as n_a, sum(b) as n_b, 1 from t", "sum", "max"),
                  "refused"));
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
    db = memory_db(arena, NULL);
    RUN(test_text_between_tags);
    RUN(test_the_branch_that_was_taken);
    RUN(test_a_filter_holds_for_every_branch);
    RUN(test_injected_ctes_are_not_the_source);
    RUN(test_one_macro_call_is_written_out);
    RUN(test_refusals);
    arena_free(arena);
    return unit_finish();
}
