/* The draft keeps every key of the model's grain. Where none is declared, the columns that it
 * takes unchanged from its driving table stand in for one. */
#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"

/* The table's column that both versions pass on as this old output; or NULL. */
static const struct field *shared_origin(const struct draft *draft, const struct output *old)
{
    const struct output *now = old ? output_counterpart(draft->sql, old) : NULL;
    if (!now || !old->field || !now->field)
        return NULL;
    const struct field *before = field_origin(old->field), *after = field_origin(now->field);
    return before->source->relation && tables_are_same(before->source, after->source) &&
                   text_equal(before->name, after->name)
               ? before
               : NULL;
}

static strings driving_columns(const struct draft *draft)
{
    strings names = {0};
    sources driving = query_driving_sources(draft->arena, draft->old_sql->root, false);
    vec_each (output, &draft->old_sql->root->outputs) {
        const struct field *origin = shared_origin(draft, output);
        vec_each (source, &driving) /* PostgreSQL cannot compare json */
            if (origin && origin->source == source && !text_equal_nocase(origin->type, "json"))
                strings_add_once(draft->arena, &names, output->name);
    }
    return names;
}

static const char *distinct_keys(const struct draft *draft, const strings *key, struct point point,
                                 bool with_nulls)
{
    const struct speller *speller = draft->subject->speller;
    strings names = {0};
    vec_each (name, key) {
        const char *column = draft_column(draft, name);
        vec_push(draft->arena, &names, column);
        point = with_nulls ? point : point_where(speller, point, SPELL(speller, NOT_NULL, column));
    }
    return point_sql(speller, point, SPELL(speller, DISTINCT, spell_list(speller, &names)), "");
}

static int64_t count_rows(const struct draft *draft, struct point point)
{
    return reading_int(probe_rows(draft->subject->prober, point, NULL), 0);
}

static int64_t count_lost_keys(const struct draft *draft, const strings *key, bool with_nulls)
{
    const struct speller *speller = draft->subject->speller;
    const char *before = distinct_keys(draft, key, point_table(draft->subject->from), with_nulls);
    const char *after = distinct_keys(draft, key, draft->rows, with_nulls);
    vec_each (name, key) /* a key that is computed may itself be what the draft mends */
        if (!shared_origin(draft, query_output(draft->old_sql->root, name)))
            return count_rows(draft, point_of(speller, before)) -
                   count_rows(draft, point_of(speller, after));
    return count_rows(draft, point_of(speller, SPELL(speller, EXCEPT, before, after)));
}

int guard_keys(struct error *err, struct draft *draft)
{
    if (!draft->old_columns)
        return 0;
    strings grain = draft_grain(draft), key = grain.count ? grain : driving_columns(draft);
    if (!grain.count && (draft->picks_as_asked || draft_adds_stated_filter(draft)))
        return 0;
    long long lost = key.count ? count_lost_keys(draft, &key, !grain.count)
                               : count_rows(draft, point_table(draft->subject->from)) -
                                     count_rows(draft, draft->rows);
    if (lost > 0 && !key.count)
        return error_set(err, "it loses %lld rows, and no key tells which", lost);
    if (lost > 0)
        return error_set(err, "it loses %lld of the model's keys (%s)", lost,
                         text_shorten(draft->arena, strings_join(draft->arena, &key, ", "), 200));
    return 0;
}
