/* The repair of value.3: a filter on the rows or, where the model says more about those rows than
 * how much they sold, on the metric's aggregates alone. */
#include <string.h>

#include "agents/value_verifier/status_filter.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "spec/spec.h"

/* The status as the highest query that still has it sees it. */
struct site {
    struct field *field;
    size_t level; /* of its table in the path */
};

static struct site highest_site(const struct exclusion *exclusion)
{
    const sources *path = &exclusion->metric->path;
    struct site site = {exclusion->status, path->count - 1};
    for (; site.level > 0; site.level--) {
        struct field *above = NULL;
        vec_each (candidate, &path->items[site.level - 1]->fields)
            if (candidate->output && candidate->output->field == site.field && !above)
                above = candidate;
        if (!above)
            break;
        site.field = above;
    }
    return site;
}

static const char *keep_condition(const struct exclusion *exclusion, const char *name)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    const struct speller *speller = speller_for(metric->subject, metric->call->query);
    strings literals = {0};
    bool is_padded = false;
    vec_each (value, &metric->domain->excluded)
        strings_add_once(arena, &literals, spell_text(speller, value));
    vec_each (value, &exclusion->found) {
        is_padded |= !text_equal(value, text_trim(arena, value));
        strings_add_once(arena, &literals, spell_text(speller, text_trim(arena, value)));
    }
    const char *value =
        type_family_of(exclusion->status->type) == TYPE_TEXT ? name : SPELL(speller, TEXT, name);
    return SPELL(speller, NULL_OR_NOT_AMONG, name,
                 SPELL(speller, LOWER, is_padded ? SPELL(speller, TRIM, value) : value),
                 spell_list(speller, &literals));
}

/* A subquery in the table's place, which needs no clause of the query's own. */
static patches filter_table(const struct exclusion *exclusion, const struct field *field)
{
    struct arena *arena = exclusion->metric->subject->arena;
    const struct speller *speller = speller_for(exclusion->metric->subject, field->source->owner);
    const char *condition = keep_condition(exclusion, spell_name(speller, field->name));
    patches list = {0};
    patch_wrap_source(arena, &list, field->source, SPELL(speller, FILTERED, PATCH_HOLE, condition));
    return list;
}

/* Under a parent-driven LEFT JOIN the children are filtered before the join, since a WHERE would
 * drop each parent whose children are all excluded. */
patches exclusion_drop_rows(const struct exclusion *exclusion)
{
    struct arena *arena = exclusion->metric->subject->arena;
    struct field *field = highest_site(exclusion).field;
    struct source *table = field->source, *join = source_padded_by(table);
    const char *condition = keep_condition(exclusion, edit_field_name(arena, field));
    patches list = {0};
    if (!join || !metric_reads(exclusion->metric, table)) {
        edit_add_filter(arena, &list, table->owner, condition);
    } else if (join->condition && join->join_type != JOIN_FULL) {
        const struct tokens *tokens = table->owner->sql->tokens;
        struct range written = span_range(tokens, join->name_span);
        written.first = range_find(tokens, written, "on") + 1;
        edit_add_conjunct(arena, &list, join->condition, range_span(tokens, written), condition);
    } else {
        list = filter_table(exclusion, field);
    }
    return list;
}

/* Whether something else reads the rows between the site and the aggregate: another part of the
 * model, a window or a limit. */
static bool has_other_readers(const struct metric *metric, struct site site)
{
    for (size_t i = 0; i < site.level; i++) {
        const struct cte *cte = metric->path.items[i]->cte;
        const struct query *query = metric->path.items[i + 1]->owner;
        if ((cte && (cte->uses > 1 || cte->ephemeral)) || query->limited)
            return true;
        vec_each (expr, &query->exprs)
            if (expr->kind == EXPR_WINDOW)
                return true;
    }
    return false;
}

/* Whether the filter would come after an outer join that keeps parents without a sale. */
static bool loses_parents(const struct metric *metric, struct site site)
{
    for (size_t i = site.level; i < metric->path.count; i++) {
        const struct source *table = metric->path.items[i];
        bool goes_in_the_join = i == site.level && metric_reads(metric, table);
        if (source_padded_by(table) && !goes_in_the_join &&
            !metric_reads(metric, source_leading(table->owner->from)))
            return true;
    }
    return false;
}

/* The aggregates that the metric's rows pass through. */
static exprs calls_on_the_rows(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    exprs own = metric_calls_above(metric), all = {0};
    vec_push(arena, &own, metric->call);
    vec_each (call, &own)
        vec_each (expr, &call->query->exprs)
            if (expr_is_aggregate(expr))
                vec_push(arena, &all, expr);
    return all;
}

/* An invoice stays billed when its charge fails. Only an outer join's condition can keep it. */
static bool sums_the_whole_sale_too(const struct metric *metric, const exprs *calls)
{
    vec_each (call, calls) {
        struct metric other = *metric;
        other.call = call;
        if (expr_is(call, "sum") && status_is_of_a_part(&other))
            return true;
    }
    return false;
}

/* A count or a quantity beside the revenue is of the sales that make it. A first order's date, a
 * list or a gross figure shows that the query is about every row. */
static bool only_add_up_sales(const struct metric *metric, const exprs *calls)
{
    vec_each (call, calls)
        if (!call_adds_up(call) ||
            map_get(metric->inclusive_calls, map_key_of(metric->subject->arena, call)))
            return false;
    return true;
}

/* Whether the call is the metric written again, to pick, sort or class the groups by it. */
static bool repeats_the_metric(const struct metric *metric, const struct expr *call)
{
    struct arena *arena = metric->subject->arena;
    const struct expr *user = call->parent;
    bool decides = call->clause != CLAUSE_SELECT ||
                   (user && (exprs_has(&user->orders, call) ||
                             TEXT_IS_ANY(user->name, "<", ">", "<=", ">=", "between")));
    if (!decides || !call_adds_up(call) || !span_known(call->span))
        return false;
    const struct tokens *tokens = call->query->sql->tokens;
    const char *text = tokens_canonical(arena, tokens, call->span);
    bool repeats = false;
    vec_each (other, &call->query->exprs) {
        const char *key = map_key_of(arena, other);
        if (!call_adds_up(other) || !text_equal(text, tokens_canonical(arena, tokens, other->span)))
            continue;
        if (map_get(metric->inclusive_calls, key))
            return false;
        repeats |= map_get(metric->metric_calls, key) != NULL;
    }
    return repeats;
}

/* A warehouse with no FILTER gets a CASE, whose NULLs a total passes over. */
static void filter_call(patches *list, const struct speller *speller, const struct expr *call,
                        const char *condition)
{
    const char *filter = SPELL(speller, FILTER, PATCH_HOLE, condition);
    if (filter)
        patch_around(speller->arena, list, call->span, filter);
    else if (call->args.count)
        patch_around(speller->arena, list, call->args.items[0]->span,
                     SPELL(speller, ONLY_WHEN, condition, PATCH_HOLE));
    else
        patch_replace(speller->arena, list, call->span, SPELL(speller, ROWS_WHERE, condition));
}

/* `condition` has brackets around it. Gives the calls that it filters. */
static exprs filter_metric_calls(patches *list, const struct metric *metric, const char *condition)
{
    struct arena *arena = metric->subject->arena;
    const struct query *query = metric->call->query;
    exprs filtered = {0};
    vec_each (call, &query->exprs) {
        const char *key = map_key_of(arena, call);
        if (map_get(metric->inclusive_calls, key) ||
            (!map_get(metric->metric_calls, key) && !repeats_the_metric(metric, call)))
            continue;
        vec_push(arena, &filtered, call);
        if (call->filter) {
            const struct tokens *tokens = query->sql->tokens;
            int close = span_range(tokens, call->span).end - 1;
            struct range written = range_inside(tokens, tokens->list.items[close].partner);
            written.first += token_is(tokens, written.first, "where");
            edit_add_conjunct(arena, list, call->filter, range_span(tokens, written), condition);
        } else {
            filter_call(list, speller_for(metric->subject, query), call,
                        arena_strndup(arena, condition + 1, strlen(condition) - 2));
        }
    }
    return filtered;
}

bool exclusion_drives(const struct exclusion *exclusion, struct query *query)
{
    sources driving = query_driving_sources(query->sql->arena, query, false);
    return driving.count && driving.items[0]->relation == exclusion->status->source->relation;
}

/* Whether the value is made from a total of these rows that no repair of a metric will filter. */
static bool keeps_the_rows(const struct exclusion *exclusion, struct expr *value,
                           const exprs *filtered)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    struct lineage lineage = lineage_of_expr(arena, value);
    vec_each (call, &lineage.exprs) {
        const char *key = map_key_of(arena, call);
        if (!call_adds_up(call) || exprs_has(filtered, call) ||
            map_get(metric->metric_calls, key) || map_get(metric->inclusive_calls, key))
            continue;
        if (call->query == metric->call->query || exclusion_drives(exclusion, call->query))
            return true;
    }
    return false;
}

/* An average or a share would then divide the kept orders' revenue by a total of all orders. */
static bool skews_a_ratio(const struct exclusion *exclusion, const exprs *filtered)
{
    struct subject *subject = exclusion->metric->subject;
    vec_each (query, &subject->sql->queries) {
        vec_each (expr, &query->exprs) {
            if (!query->is_live || !expr_is(expr, "/") || expr->args.count != 2)
                continue;
            struct lineage dividend = lineage_of_expr(subject->arena, expr->args.items[0]);
            bool changes = false;
            vec_each (call, filtered)
                changes |= exprs_has(&dividend.exprs, call);
            if (changes && keeps_the_rows(exclusion, expr->args.items[1], filtered))
                return true;
        }
    }
    return false;
}

/* "revenue, units and orders" */
static const char *columns_made_from(const struct metric *metric, const exprs *calls)
{
    struct arena *arena = metric->subject->arena;
    strings names = {0};
    vec_push(arena, &names, metric->output->name);
    vec_each (output, &metric->subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (expr, &lineage.exprs)
            if (exprs_has(calls, expr))
                strings_add_once(arena, &names, output->name);
    }
    const char *last = names.items[--names.count];
    return names.count ? arena_printf(arena, "%s and %s", strings_join(arena, &names, ", "), last)
                       : last;
}

bool exclusion_remedy(struct remedy *remedy, const struct exclusion *exclusion)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    struct site site = highest_site(exclusion);
    const char *condition = keep_condition(exclusion, edit_field_name(arena, site.field));
    exprs calls = calls_on_the_rows(metric);
    *remedy = (struct remedy){
        .query = site.field->source->owner, .bullet = SPEC_FILTERS, .bullet_text = condition};
    bool drops_rows = only_add_up_sales(metric, &calls) && !has_other_readers(metric, site) &&
                      !loses_parents(metric, site);
    if (sums_the_whole_sale_too(metric, &calls) &&
        !(drops_rows && source_padded_by(site.field->source)))
        return false;
    if (drops_rows) {
        remedy->patches = exclusion_drop_rows(exclusion);
        const struct source *table = site.field->source;
        if (!remedy_fits(metric->subject, remedy) &&
            (!source_padded_by(table) || metric_reads(metric, table)))
            remedy->patches = filter_table(exclusion, site.field);
    } else if (site.level == 0 && !metric_calls_above(metric).count) {
        calls = filter_metric_calls(&remedy->patches, metric, condition);
        remedy->bullet_text =
            arena_printf(arena, "for %s only: %s", columns_made_from(metric, &calls), condition);
    } else {
        return false;
    }
    remedy->summary =
        arena_printf(arena, "leave excluded statuses of %s out of %s",
                     source_label(exclusion->status->source), columns_made_from(metric, &calls));
    return remedy->patches.count > 0 && !skews_a_ratio(exclusion, &calls);
}
