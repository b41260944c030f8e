/* What a task promises, and how an edit falls into parts. */
#include "agents/diff/outline.h"
#include "agents/diff/refactor.h"
#include "tests/unit/small_manifest.h"
#include "tests/unit/unit.h"

static void promises(struct arena *arena)
{
    static const struct model models[] = {{"orders", "select 1"}, {"new_users", "select 2"}};
    static const struct {
        bool is_promised;
        const char *task;
    } tasks[] = {
        {true, "Refactor orders"},
        {true, "refactor: models/orders.sql"},
        {true, "Refactor orders and new_users to use CTEs."},
        {true, "Refactor orders, then move the join into a CTE. Don't change the output."},
        {true, "Refactor orders without changing the results"},
        {true, "Speed up orders; it must give the same rows"},
        {true, "Pure refactor, no functional change"},
        {true, "Refactor orders. Fix the count in new_users."},
        {false, ""},
        {false, "Clean up orders"},
        {false, "This is not a refactor"},
        {false, "Rewrite orders. It isn’t a pure refactor."},
        {false, "More than a refactor of orders"},
        {false, "Refactor orders and exclude the returns"},
        {false, "Refactor orders to exclude the returns"},
        {false, "Refactor orders, and count refunds as negative"},
        {false, "Refactor orders. Refunds now count as negative."},
        {false, "Refactor new_users. Fix orders."},
        {false, "Fix new_users. Then refactor it."},
        {false, "Rewrite orders, with the same rows except for returns"},
        {false, "orders will not have the same rows"},
    };
    struct error err;
    struct workspace workspace = {.manifest = manifest_of(arena, models, COUNT_OF(models)),
                                  .words = vocabulary_parse(&err, arena, "", NULL)};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        workspace.task = tasks[i].task;
        bool is_promised = task_promises_same_rows(arena, &workspace,
                                                   manifest_by_name(workspace.manifest, "orders"));
        EXPECT_TEXT(is_promised == tasks[i].is_promised ? "" : tasks[i].task, "");
    }
}

static const char *words(struct arena *arena, const char *text)
{
    return tokens_canonical(arena, tokens_read(arena, text), (struct span){0, strlen(text)});
}

/* With every part undone the mix is the old version, and with none the new. */
static void mixes(struct arena *arena)
{
    static const struct {
        size_t parts;
        const char *versions[2];
    } edits[] = {
        {0, {"select a from t -- one\nwhere x", "SELECT a FROM t WHERE x"}},
        {2, {"select a from t", "select a from t where b between 1 and 2 and (c or d)"}},
        {1, {"select a from t where b and c and d", "select a from t where c and d"}},
        {1, {"select a from t where b and c or d", "select a from t where b and e or d"}},
        {1, {"select a, sum(v) from t group by 1", "select a, b, sum(v) from t group by 1, 2"}},
        {2, {"select a, b from t", "select distinct b from t"}},
        {2,
         {"select a from t cross join u join v on p and q",
          "select a from t cross join u left join v on q"}},
        {2, {"select a from t", "with c as (select 1) select a from t join c using (a)"}},
        {1,
         {"select * from (select a from t) as s", "select * from (select a from t limit 1) as s"}},
        {1, {"select 1 union all select 2 union all select 3", "select 1 union all select 3"}},
        {1, {"select 1 as a union all select 2", "select 2"}},
        {1, {"with c as (from t) select a from c", "with c as (from u) select a from c"}},
        {3,
         {"select a from t group by a having b order by a",
          "select a from t group by a qualify c"}},
    };
    struct sql_reading reading = {.syntax = tokens_read(arena, "")->syntax};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *const *versions = edits[i].versions;
        struct error err;
        struct mix mix = mix_of(arena, sql_read(&err, arena, versions[0], &reading),
                                sql_read(&err, arena, versions[1], &reading));
        size_t count = 0;
        vec_each (part, &mix.parts)
            count += !part.is_tied;
        EXPECT_TEXT(count == edits[i].parts ? "" : versions[1], "");
        bool is_undone[8];
        for (int side = 0; side < 2; side++) {
            memset(is_undone, !side, sizeof is_undone);
            EXPECT_TEXT(words(arena, mix_write(&mix, is_undone).text),
                        words(arena, versions[side]));
        }
    }
}

int main(void)
{
    RUN(promises);
    RUN(mixes);
    return unit_finish();
}
