/* A join that the base had too, and that an edit has made multiply rows or lose matches. */
#include <inttypes.h>
#include <string.h>

#include "agents/facts/joins.h"
#include "agents/runtime/base_version.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

static const struct relation *relation_behind(struct arena *arena, struct source *side)
{
    struct source *table = source_leading(side);
    sources driving =
        table->query ? query_driving_sources(arena, table->query, false) : (sources){0};
    return driving.count ? driving.items[0]->relation : table->relation;
}

static sources joins_like(struct arena *arena, const struct sql *sql, const struct source *wanted)
{
    const struct relation *left = relation_behind(arena, wanted->left),
                          *right = relation_behind(arena, wanted->right);
    sources found = {0};
    vec_each (query, &sql->queries)
        vec_each (join, &query->joins)
            if (right && query_is_own(query) && join_is_measurable(arena, join) &&
                (join->join_type == JOIN_RIGHT) == (wanted->join_type == JOIN_RIGHT) &&
                relation_behind(arena, join->left) == left &&
                relation_behind(arena, join->right) == right)
                vec_push(arena, &found, join);
    return found;
}

static const char *cte_name(const struct source *join)
{
    return join->owner->cte ? join->owner->cte->name : "";
}

/* The only join of these two tables, or else the one with this alias in this CTE. */
static struct source *join_at_base(struct subject *subject, const struct source *join)
{
    struct error ignored; /* structure.5 reports a base that cannot be read */
    const struct sql *base =
        subject->change == DBT_MODIFIED ? subject_base_sql(&ignored, subject) : NULL;
    if (!base)
        return NULL;
    sources old = joins_like(subject->arena, base, join);
    if (old.count == 1 && joins_like(subject->arena, subject->sql, join).count == 1)
        return old.items[0];
    struct source *found = NULL;
    size_t namesakes = 0;
    vec_each (candidate, &old) {
        if (text_equal_nocase(candidate->right->name, join->right->name) &&
            text_equal_nocase(cte_name(candidate), cte_name(join))) {
            found = candidate;
            namesakes++;
        }
    }
    return namesakes == 1 ? found : NULL;
}

static bool is_same_sql(struct arena *arena, const char *left, const char *right)
{
    return text_equal(
        tokens_canonical(arena, tokens_read(arena, left), (struct span){0, strlen(left)}),
        tokens_canonical(arena, tokens_read(arena, right), (struct span){0, strlen(right)}));
}

static const char *keys_text(struct arena *arena, struct source *join)
{
    struct join_keys keys = join_keys_of(arena, join);
    return arena_printf(arena, "%s = %s", strings_join(arena, &keys.left, ", "),
                        strings_join(arena, &keys.right, ", "));
}

/* Its keys, its condition and its lookup with the CTEs behind that. */
static const char *whole_text(struct arena *arena, struct source *join, struct source *side)
{
    const char *condition = join->condition ? expr_sql(arena, join->condition) : NULL;
    return arena_printf(arena, "%s\n%s\n%s", keys_text(arena, join), condition ? condition : "",
                        cut_source(arena, side, "*", ""));
}

struct source *edited_lookup_at_base(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    struct source *join = side->parent, *old = join_at_base(subject, join);
    if (!old)
        return NULL;
    struct source *old_side = side == join->left ? old->left : old->right;
    return is_same_sql(arena, whole_text(arena, join, side), whole_text(arena, old, old_side))
               ? NULL
               : old_side;
}

int check_lost_matches(struct error *err, struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    struct source *old = join_at_base(subject, join);
    if (!old || join->join_type == JOIN_RIGHT || !join_keys_of(arena, join).left.count ||
        !join_keys_of(arena, old).left.count)
        return 0;
    bool is_made_inner = join->join_type == JOIN_INNER && old->join_type != JOIN_INNER;
    if (!is_made_inner && is_same_sql(arena, keys_text(arena, join), keys_text(arena, old)))
        return 0;
    const char *sql = kept_rows_query(arena, join);
    const struct rows *now = subject_query(err, subject, sql, 1);
    int64_t rows = now ? rows_int(now, 0, 0) : 0, matched = now ? rows_int(now, 0, 1) : 0;
    if (matched == rows)
        return now ? 0 : -1;
    struct error ignored; /* the base may read columns that are gone */
    const struct rows *then = subject_query(&ignored, subject, kept_rows_query(arena, old), 1);
    if (!then)
        return 0;
    int64_t old_rows = rows_int(then, 0, 0), old_kept = rows_int(then, 0, is_made_inner ? 0 : 1);
    if (rows - matched <= old_rows - old_kept)
        return 0;
    const char *label = source_label(join->right), *verb = is_made_inner ? "keeps" : "matches";
    cJSON *finding = finding_add(subject, STATUS_WARN, "edited-join", label,
                                 "since the edit, the join to %s %s %" PRId64 " of %" PRId64
                                 " rows; at the base, %" PRId64 " of %" PRId64,
                                 label, verb, matched, rows, old_kept, old_rows);
    finding_number(finding, "rows at the base", old_kept);
    finding_number(finding, "rows now", matched);
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Compare its kind and its keys with the base's.");
    finding_locate(subject, finding, join->name_span);
    return 0;
}
