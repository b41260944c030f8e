#include "lib/warehouse/loads.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/buf.h"

#define SQL(loads, ...) arena_printf((loads)->speller->arena, __VA_ARGS__)

static const char *define(struct buf *ctes, const char *name, const char *query)
{
    buf_separate(ctes, ",\n");
    buf_printf(ctes, "%s as (%s\n)", name, query);
    return name;
}

/* The clause that takes a slice of the first input, or NULL. It must hold the same rows wherever
 * it is read, so without a way to keep them it takes all that tie with its last. */
static const char *first_slice(const struct loads *loads, struct load_input input)
{
    const char *first = SQL(
        loads, "%s%s%s limit %" PRId64, input.time ? "order by " : "", input.time ? input.time : "",
        input.time && loads->slices_latest ? " desc nulls last" : "", loads->slice);
    if (loads->speller->dialect->keeps_cte_rows)
        return first;
    if (!input.time)
        return NULL;
    return SQL(
        loads,
        "where %s %s(_time) from (select %s as _time from %s where %s is not null %s) as _slice)",
        input.time, loads->slices_latest ? ">= (select min" : "<= (select max", input.time,
        input.from, input.time, first);
}

static strings define_inputs(struct buf *ctes, const struct loads *loads)
{
    const char *lead = loads->inputs.count ? loads->inputs.items[0].time : NULL;
    strings tables = {0};
    vec_each (input, &loads->inputs) {
        const char *rest = NULL;
        if (loads->slice && !input_index)
            rest = first_slice(loads, input);
        else if (loads->slice && lead && input.time && !loads->slices_latest)
            rest = SQL(loads, "where %s <= (select max(%s) from _input_0)", input.time, lead);
        vec_push(ctes->arena, &tables, rest ? SQL(loads, "_input_%zu", input_index) : input.from);
        if (!rest)
            continue;
        buf_separate(ctes, ",\n");
        buf_printf(ctes, "_input_%zu as %s(select * from %s %s)", input_index,
                   loads->speller->dialect->keeps_cte_rows ? "materialized " : "", input.from,
                   rest);
    }
    return tables;
}

static const char *time_of_cut(const struct loads *loads, enum split split, const char *lead)
{
    const char *time = loads->inputs.items[0].time;
    if (split == SPLIT_LATE)
        return SQL(loads, "select %s as _time from %s order by %s desc nulls last, 1 desc limit 1",
                   time, lead, SPELL(loads->speller, SECONDS_BETWEEN, loads->event_time, time));
    const char *which = split == SPLIT_HALF     ? "_place <= _places / 2 + 1"
                        : split == SPLIT_MOST   ? "_place <= _places * 3 / 4 + 1"
                        : split == SPLIT_IN_DAY ? "cast(_time as date) = cast(_before as date)"
                        : split == SPLIT_IN_TIE ? "_copies > 1"
                                                : "true";
    return SQL(loads,
               "select max(_time) as _time from (select _time, count(*) as _copies, lag(_time) "
               "over (order by _time) as _before, row_number() over (order by _time) as _place, "
               "count(*) over () as _places from (select %s as _time from %s) as _times where "
               "_time is not null group by _time) as _ranked where _place > 1 and %s",
               time, lead, which);
}

static const char *arrived_rows(const struct loads *loads, enum split split, size_t index,
                                const char *table, const char *cut)
{
    struct load_input input = loads->inputs.items[index];
    const char *time = input.time;
    if (split == SPLIT_IN_TIE && !index)
        return SQL(loads,
                   "select * from %s where %s < %s union all (select * from %s where %s = %s order "
                   "by %s limit 1)",
                   table, time, cut, table, time, cut, loads->tie_order);
    const char *before = split == SPLIT_IN_TIE ? SQL(loads, "cast(%s as date) <= %s", time, cut)
                                               : SQL(loads, "%s < %s", time, cut);
    if (input.is_watched)
        return SQL(loads, "select * from %s where %s", table, before);
    /* A table whose every row is newer is one that each run loads anew. */
    return SQL(
        loads,
        "select * from %s where coalesce(%s, true) or not exists (select 1 from %s where %s)",
        table, before, table, before);
}

static const char *with_table_replaced(const struct loads *loads, const char *predicate,
                                       const char *first)
{
    const char *table = loads->strategy.table;
    struct buf text = buf_new(loads->speller->arena);
    for (const char *at; table && (at = strstr(predicate, table)); predicate = at + strlen(table))
        buf_printf(&text, "%.*s%s", (int)(at - predicate), predicate,
                   at[strlen(table)] == '.' ? loads->strategy.alias : first);
    buf_add(&text, predicate);
    return text.text;
}

static const char *merged_rows(const struct loads *loads, const char *first, const char *step,
                               const char *match)
{
    const char *alias = loads->strategy.alias, *all = spell_list(loads->speller, &loads->columns);
    strings updated = {0};
    vec_each (column, &loads->columns)
        vec_push(loads->speller->arena, &updated,
                 SQL(loads, "%s.%s",
                     strings_has(&loads->strategy.kept, column) ? alias : "dbt_internal_source",
                     column));
    return SQL(loads,
               "select %s from %s as %s join %s as dbt_internal_source on %s union all select %s "
               "from %s as dbt_internal_source where not exists (select 1 from %s as %s where %s)",
               spell_list(loads->speller, &updated), first, alias, step, match, all, step, first,
               alias, match);
}

/* As in dbt's own statements, a key with a NULL matches nothing. */
static const char *loaded_rows(const struct loads *loads, const char *first, const char *step)
{
    const struct speller *speller = loads->speller;
    const struct strategy *strategy = &loads->strategy;
    const char *all = spell_list(speller, &loads->columns);
    const char *added = SQL(loads, "select %s from %s", all, step);
    if (!strategy->key.count)
        return SQL(loads, "select %s from %s union all %s", all, first, added);
    strings equal = {0}, conditions = {0};
    vec_each (key, &strategy->key)
        vec_push(speller->arena, &equal,
                 SQL(loads, "dbt_internal_source.%s = %s.%s", key, strategy->alias, key));
    vec_each (predicate, &strategy->predicates)
        vec_push(speller->arena, strategy->merges ? &equal : &conditions,
                 SQL(loads, "%s\n", with_table_replaced(loads, predicate, first)));
    const char *match = spell_all(speller, &equal), *key = spell_list(speller, &strategy->key);
    const char *is_met =
        strategy->key_is_expression
            ? SQL(loads, "coalesce(%s, false)",
                  SPELL(speller, AMONG_ROWS, key, SPELL(speller, SELECT, key, step)))
            : SQL(loads, "exists (select 1 from %s as dbt_internal_source where %s)", step, match);
    if (conditions.count)
        is_met =
            SQL(loads, "coalesce(%s and (%s), false)", is_met, spell_all(speller, &conditions));
    return SQL(loads, "select %s from %s as %s where not %s union all %s", all, first,
               strategy->alias, is_met,
               strategy->kept.count ? merged_rows(loads, first, step, match) : added);
}

static const char *stored_rows(const struct loads *loads, enum split split)
{
    const char *all = SQL(loads, "select * from %s", loads->stored);
    const char *mark = loads->mark, *names = spell_list(loads->speller, &loads->identity);
    if (split != SPLIT_REWOUND)
        return all;
    if (!strings_has(&loads->identity, mark))
        names = SQL(loads, "%s%s%s", names, *names ? ", " : "", mark);
    if (!loads->identity.count)
        names = spell_list(loads->speller, &loads->names);
    const struct speller *speller = loads->speller;
    const char *lacking = SPELL(speller, EXCEPT, SPELL(speller, SELECT, names, "_whole"),
                                SPELL(speller, SELECT, names, loads->stored));
    return SQL(loads, "%s where %s <= (select min(%s) from (%s) as _lacking)", all, mark, mark,
               lacking);
}

static const char *within_batch(const struct loads *loads, const char *query,
                                const char *comparison, const char *cut)
{
    const char *time = loads->strategy.batch_time;
    return time ? SQL(loads, "select * from (%s\n) as _batch where %s %s %s", query, time,
                      comparison, cut)
                : query;
}

/* Defines _loaded_N, and gives the condition under which that says anything. */
static const char *define_split(struct buf *ctes, const struct loads *loads, enum split split,
                                const strings *tables)
{
    const char *first = SQL(loads, "_first_%d", split), *loaded = SQL(loads, "_loaded_%d", split);
    const char *counts = "true", *step = NULL;
    if (split == SPLIT_NO_STEP) {
        define(ctes, loaded, stored_rows(loads, split));
        return counts;
    }
    if (split == SPLIT_RERUN || split >= SPLIT_STORED) {
        define(ctes, first,
               split == SPLIT_RERUN ? "select * from _whole" : stored_rows(loads, split));
    } else {
        const char *cut = loads->known_cut
                              ? loads->known_cut
                              : SQL(loads, "(select _time from %s)",
                                    define(ctes, SQL(loads, "_cut_%d", split),
                                           time_of_cut(loads, split, tables->items[0])));
        strings early = {0}, late = {0};
        vec_each (table, tables) {
            const char *time = loads->inputs.items[table_index].time;
            vec_push(ctes->arena, &early,
                     time ? define(ctes, SQL(loads, "_early_%d_%zu", split, table_index),
                                   arrived_rows(loads, split, table_index, table, cut))
                          : table);
            vec_push(ctes->arena, &late,
                     time ? SQL(loads, "(select * from %s where %s >= %s)", table, time, cut)
                          : table);
        }
        define(ctes, first,
               within_batch(loads, loads->write(loads->context, &early, NULL), "<", cut));
        if (loads->strategy.is_microbatch)
            step = within_batch(loads, loads->write(loads->context, &late, first), ">=", cut);
        counts = SQL(loads, "%s is not null", cut);
    }
    define(ctes, loaded,
           loaded_rows(loads, first,
                       define(ctes, SQL(loads, "_step_%d", split),
                              step ? step : loads->write(loads->context, tables, first))));
    /* After an empty first load there is no watermark, in any model. */
    return split == SPLIT_STORED ? counts
                                 : SQL(loads, "%s and exists (select 1 from %s)", counts, first);
}

struct point loads_cut(const struct loads *loads, enum split split)
{
    if (split == SPLIT_RERUN || split >= SPLIT_STORED)
        return point_table(NULL);
    struct buf ctes = buf_new(loads->speller->arena);
    strings tables = define_inputs(&ctes, loads);
    struct point cut = point_of(loads->speller, time_of_cut(loads, split, tables.items[0]));
    cut.ctes.before = ctes.length ? SPELL(loads->speller, WITH, ctes.text) : "";
    return point_tentative(cut);
}

static struct point differing_rows(const struct loads *loads, unsigned splits, bool shows_split)
{
    const struct speller *speller = loads->speller;
    struct buf ctes = buf_new(speller->arena), sides = buf_new(speller->arena);
    strings tables = define_inputs(&ctes, loads), items = {0};
    define(&ctes, "_whole", loads->write(loads->context, &tables, NULL));
    vec_each (name, &loads->names)
        vec_push(speller->arena, &items,
                 SPELL(speller, NAMED, loads->values.items[name_index], name));
    const char *values = spell_list(speller, &items), *names = spell_list(speller, &loads->names);
    for (enum split split = 0; split < SPLIT_COUNT; split++) {
        if (!(splits & 1U << split))
            continue;
        const char *counts = define_split(&ctes, loads, split, &tables);
        buf_separate(&sides, "\nunion all ");
        buf_printf(&sides,
                   "select %d as _split, %s, 1 as _side from _loaded_%d where %s\n"
                   "union all select %d, %s, -1 from _whole where %s",
                   split, values, split, counts, split, values, counts);
    }
    return (struct point){
        .ctes = {SQL(loads, "with %s\n", ctes.text), ""},
        .from = SQL(loads,
                    "(select %s%s, sum(_side) as _surplus from (%s) as _sides group by _split, %s "
                    "having sum(_side) <> 0) as _differing",
                    shows_split ? "_split, " : "", names, sides.text, names),
        .may_be_refused = true};
}

struct point loads_differing_rows(const struct loads *loads, unsigned splits)
{
    return differing_rows(loads, splits, false);
}

/* An old row is no history while the source has a later version of it. */
static const char *is_history(const struct loads *loads)
{
    const char *mark = loads->mark, *anchor = loads->anchor;
    if (!mark)
        return "false";
    const char *is_old = SQL(loads,
                             "coalesce(%s < (select min(%s) from _whole), not exists "
                             "(select 1 from _whole))",
                             mark, mark);
    return anchor ? SQL(loads,
                        "%s and not coalesce(%s in (select %s from _whole) and (select count(*) = "
                        "count(distinct %s) from _whole), false)",
                        is_old, anchor, anchor, anchor)
                  : is_old;
}

/* A key may name many rows, so the range of those too many is set against that of those lacking. */
static const char *sides_differ(const struct loads *loads, const char *name)
{
    const char *text = SPELL(loads->speller, MARKED_TEXT, name);
    const char *over = SPELL(loads->speller, ONLY_WHEN, "_surplus > 0", text),
               *under = SPELL(loads->speller, ONLY_WHEN, "_surplus < 0", text);
    return SQL(loads, "(min(%s) <> min(%s) or max(%s) <> max(%s))", over, under, over, under);
}

struct point loads_differences(const struct loads *loads, unsigned splits)
{
    const struct speller *speller = loads->speller;
    struct point point = differing_rows(loads, splits, true);
    strings null_keys = spell_each(speller, FORM_IS_NULL, &loads->identity);
    struct buf items = buf_new(speller->arena);
    buf_printf(
        &items,
        "_split, sum(greatest(_surplus, 0)) as _over, sum(greatest(-_surplus, 0)) as _under, "
        "max(case when %s then 1 else 0 end) as _has_null, "
        "max(case when _surplus > 0 and %s then 1 else 0 end) as _is_history",
        spell_any(speller, &null_keys), splits >> SPLIT_STORED ? is_history(loads) : "false");
    if (loads->mark)
        buf_printf(&items, ", min(%s) as _oldest", loads->mark);
    vec_each (name, &loads->names)
        buf_printf(&items, ", %s as _varies_%zu", sides_differ(loads, name), name_index);
    point.from = SQL(loads, "(select %s from %s group by _split, %s) as _differences", items.text,
                     point.from,
                     spell_list(speller, loads->identity.count ? &loads->identity : &loads->names));
    return point;
}

const char *loads_tally(const struct loads *loads, enum split split, enum load_tally tally)
{
    static const char *const rows[TALLY_COUNT] = {
        [TALLY_MISSING] = "greatest(_under - _over, 0)",
        [TALLY_EXTRA] = "greatest(_over - _under, 0)",
        [TALLY_CHANGED] = "least(_over, _under)",
        [TALLY_NULL_KEYS] = "greatest(_over - _under, 0) * _has_null",
        [TALLY_HISTORY] = "greatest(_over - _under, 0) * _is_history",
    };
    return SQL(loads, "sum(case when _split = %d then %s end)", split, rows[tally]);
}

const char *loads_changes_in(const struct loads *loads, enum split split, size_t name)
{
    return SPELL(
        loads->speller, ROWS_WHERE,
        SQL(loads, "_split = %d and _over > 0 and _under > 0 and _varies_%zu", split, name));
}

const char *loads_seconds_behind(const struct loads *loads)
{
    return SPELL(loads->speller, SECONDS_BETWEEN, "min(_oldest)",
                 SPELL(loads->speller, LATEST_IN, loads->mark, loads->stored));
}
