/* The draft keeps every key of the model's grain. Where none is declared, the columns that it
 * takes unchanged from its driving table stand in for one. */
#include "lib/base/text.h"
#include "orchestrator/llm/guards/draft.h"

static const struct field *passed_on(const struct output *output)
{
    const struct field *origin = output && output->field ? field_origin(output->field) : NULL;
    return origin && origin->source->relation ? origin : NULL;
}

/* The table's column that both versions pass on under this name; or NULL. */
static const struct field *shared_origin(const struct draft *draft, const char *name)
{
    const struct field *before = passed_on(draft_old_output(draft, name));
    const struct field *after = passed_on(query_output(draft->sql->root, name));
    return before && after && before->source->relation == after->source->relation &&
                   text_equal(before->name, after->name)
               ? before
               : NULL;
}

static strings driving_columns(const struct draft *draft)
{
    strings names = {0};
    if (!draft->old_sql)
        return names;
    sources driving = query_driving_sources(draft->arena, draft->old_sql->root, false);
    vec_each (output, &draft->old_sql->root->outputs) {
        const struct field *origin = shared_origin(draft, output->name);
        vec_each (source, &driving) /* PostgreSQL cannot compare json */
            if (origin && origin->source == source && !text_equal_nocase(origin->type, "json"))
                strings_add_once(draft->arena, &names, output->name);
    }
    return names;
}

static const char *distinct_keys(const struct draft *draft, const strings *key, const char *from,
                                 bool with_nulls)
{
    struct arena *arena = draft->arena;
    strings names = {0};
    vec_each (name, key) {
        const columns *real = &draft->first_row->columns;
        int index = columns_find(real, name);
        vec_push(arena, &names, sql_quote_name(arena, index < 0 ? name : real->items[index].name));
    }
    const char *filter = with_nulls
                             ? ""
                             : arena_printf(arena, " where %s is not null",
                                            strings_join(arena, &names, " is not null and "));
    return arena_printf(arena, "select distinct %s from %s%s", strings_join(arena, &names, ", "),
                        from, filter);
}

static const char *count_fallen(struct arena *arena, const char *before, const char *after)
{
    return arena_printf(arena,
                        "select (select count(*) from (%s) as _old) - "
                        "(select count(*) from (%s) as _new)",
                        before, after);
}

static int check_key(struct error *err, struct draft *draft, const strings *key, bool is_declared)
{
    struct arena *arena = draft->arena;
    const char *before = distinct_keys(draft, key, draft->subject->from, !is_declared);
    const char *after = distinct_keys(draft, key, draft_from(draft), !is_declared);
    bool is_comparable = true; /* a key that is computed may itself be what the draft mends */
    vec_each (name, key)
        is_comparable &= shared_origin(draft, name) != NULL;
    const char *sql =
        is_comparable
            ? arena_printf(arena, "select count(*) from (%s except %s) as _lost", before, after)
            : count_fallen(arena, before, after);
    int64_t lost;
    if (draft_number(&lost, err, draft, sql) < 0)
        return -1;
    if (lost <= 0)
        return 0;
    return error_set(err, "it loses %lld of the model's keys (%s)", (long long)lost,
                     text_shorten(arena, strings_join(arena, key, ", "), 200));
}

static int check_row_count(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    int64_t lost;
    if (draft_number(&lost, err, draft,
                     count_fallen(arena,
                                  arena_printf(arena, "select 1 from %s", draft->subject->from),
                                  arena_printf(arena, "select 1 from %s", draft_from(draft)))) < 0)
        return -1;
    return lost > 0 ? error_set(err, "it loses %lld rows, and no key tells which", (long long)lost)
                    : 0;
}

static const struct dbt_key *declared_grain(const struct draft *draft)
{
    const struct dbt_key *grain = dbt_node_grain(draft->subject->node);
    const columns *old = draft->old_columns;
    if (!grain || !old)
        return NULL;
    vec_each (name, &grain->columns)
        if (columns_find(old, name) < 0)
            return NULL;
    return grain;
}

int guard_keys(struct error *err, struct draft *draft)
{
    if (!draft->has_old_rows)
        return 0;
    const struct dbt_key *grain = declared_grain(draft);
    if (grain)
        return check_key(err, draft, &grain->columns, true);
    if (draft_adds_stated_filter(draft))
        return 0;
    strings key = driving_columns(draft);
    return key.count ? check_key(err, draft, &key, false) : check_row_count(err, draft);
}
