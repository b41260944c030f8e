#include "agents/verifier/window_order.h"

#include "agents/facts/base_version.h"
#include "agents/facts/compare.h"
#include "agents/facts/keys.h"
#include "agents/facts/naming.h"
#include "agents/findings/remedy.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"

typedef VEC(strings) candidate_keys;

/* The model's own declared key, as columns of the window's query. */
static void add_model_key(candidate_keys *candidates, struct subject *subject,
                          const struct query *query)
{
    struct arena *arena = subject->arena;
    vec_each (key, &subject->node->keys) {
        strings names = {0};
        vec_each (column, &key.columns) {
            const struct output *output = query_output(subject->sql->root, column);
            struct field *field = output ? output->field : NULL;
            while (field && field->source->owner != query)
                field = field->output ? field->output->field : NULL;
            if (field)
                vec_push(arena, &names, edit_field_name(arena, field));
        }
        if (names.count == key.columns.count)
            vec_push(arena, candidates, names);
    }
}

static bool selects_all(const struct query *query, const fields *key)
{
    size_t selected = 0;
    vec_each (field, key) {
        bool is_selected = false;
        vec_each (output, &query->outputs)
            is_selected |= output->field == field;
        selected += is_selected;
    }
    return selected == key->count;
}

/* The model's own key, those of its tables that it selects, the others, and one of each table's. */
static candidate_keys declared_keys(struct subject *subject, const struct query *query)
{
    struct arena *arena = subject->arena;
    candidate_keys candidates = {0}, later = {0};
    strings combined = {0};
    add_model_key(&candidates, subject, query);
    vec_each (table, &query->tables) {
        key_list keys = keys_of_source(&subject->keys, table);
        vec_each (key, &keys) {
            strings names = {0};
            if (!key.fields.count)
                continue;
            vec_each (field, &key.fields) {
                vec_push(arena, &names, edit_field_name(arena, field));
                if (!key_index)
                    vec_push(arena, &combined, edit_field_name(arena, field));
            }
            candidate_keys *list = selects_all(query, &key.fields) ? &candidates : &later;
            vec_push(arena, list, names);
        }
    }
    vec_each (names, &later)
        vec_push(arena, &candidates, names);
    if (query->tables.count > 1)
        vec_push(arena, &candidates, combined);
    return candidates;
}

/* NULL when no key is unique among the rows that the window sees. */
static const char *unique_order(struct subject *subject, struct expr *window)
{
    struct arena *arena = subject->arena;
    struct query *query = window->query;
    strings groups;
    if (query->aggregates)
        return query_group_keys(&groups, arena, query) && groups.count
                   ? strings_join(arena, &groups, ", ")
                   : NULL;
    candidate_keys candidates = query->from ? declared_keys(subject, query) : (candidate_keys){0};
    vec_each (candidate, &candidates) {
        strings keys = exprs_sql(arena, &window->partitions);
        vec_each (column, &candidate)
            vec_push(arena, &keys, column);
        enum answer repeats = probe_has_rows(
            subject->prober,
            point_repeats(subject->speller, point_input(subject->speller, query, NULL), &keys));
        if (repeats != YES)
            return repeats == NO ? strings_join(arena, &candidate, ", ") : NULL;
    }
    return NULL;
}

/* The table's column that passes on a sort key of its query, or of one that this only reads. */
static const struct field *field_giving(struct arena *arena, const struct source *table,
                                        const struct expr *key)
{
    const struct field *below =
        table->query == key->query ? key->field : field_giving(arena, table->query->from, key);
    vec_each (field, &table->fields)
        if (field->output &&
            ((below && field->output->field == below) || field->output == key->output))
            return field;
    return NULL;
}

static const struct query *query_that_sorts(const struct expr *window)
{
    const struct source *table = window->query->aggregates ? NULL : window->query->from;
    for (; table && table->query; table = table->query->from) {
        if (table->query->orders.count)
            return table->query;
        if (!query_keeps_rows(table->query))
            break;
    }
    return window->query;
}

static bool is_unfit_to_order_by(struct arena *arena, struct expr *key)
{
    exprs nodes = expr_nodes(arena, key);
    vec_each (node, &nodes)
        if (node->kind == EXPR_WINDOW || node->star || expr_is_volatile(node))
            return true;
    return false;
}

/* `over ()` on sorted rows, or in a sorted query, means that order, unless it only makes an id.
 * Gives "" where nothing is sorted, and NULL where the window cannot see the sort keys. */
static const char *order_meant(struct subject *subject, const struct expr *window)
{
    struct arena *arena = subject->arena;
    if (window->orders.count ||
        (window->alias && name_is_id(subject->workspace->words, window->alias)))
        return "";
    const struct query *sorted = query_that_sorts(window);
    struct buf order = buf_new(arena);
    vec_each (key, &sorted->orders) {
        bool is_own = sorted == window->query;
        if (is_own && is_unfit_to_order_by(arena, key))
            break;
        const struct field *field = is_own ? NULL : field_giving(arena, window->query->from, key);
        const char *value = is_own  ? expr_sql(arena, key)
                            : field ? edit_field_name(arena, field)
                                    : NULL;
        if (!value)
            return NULL;
        buf_printf(&order, "%s%s%s, ", value, key->direction ? " " : "",
                   key->direction ? edit_keywords(arena, window->query, key->direction) : "");
    }
    return order.text;
}

static const char *new_order(struct subject *subject, struct expr *window)
{
    /* Ranks that all tie let DISTINCT merge rows, which an order by their key would keep apart. */
    bool splits_rows = window->query->distinct && !text_equal(window->name, "row_number");
    const char *first =
        window->query->is_correlated || splits_rows ? NULL : order_meant(subject, window);
    const char *rest = first ? unique_order(subject, window) : NULL;
    if (rest && text_equal(first, arena_printf(subject->arena, "%s, ", rest)))
        return rest;
    return rest ? arena_printf(subject->arena, "%s%s", first, rest) : NULL;
}

static struct span order_span(const struct expr *window)
{
    return (struct span){window->orders.items[0]->item_span.start,
                         window->orders.items[window->orders.count - 1]->item_span.end};
}

static bool write_order(patches *list, struct subject *subject, const struct expr *window,
                        const char *order)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = window->query->sql->tokens;
    if (window->orders.count) {
        patch_replace(arena, list, order_span(window), order);
        return span_known(order_span(window));
    }
    const char *clause = SPELL(speller_for(subject, window->query), ORDER_BY, order);
    int over = range_find(tokens, span_range(tokens, window->span), "over");
    if (over < 0)
        return false;
    struct span after_over = tokens->list.items[over + 1].span;
    if (!token_is(tokens, over + 1, "(")) {
        /* Other calls may share the named window, and an order would change their frames. */
        patch_before(arena, list, after_over, "(");
        patch_after(arena, list, after_over, arena_printf(arena, " %s)", clause));
        return true;
    }
    struct range inside = range_inside(tokens, over + 1);
    int end = inside.first;
    while (end < inside.end && !TOKEN_IS_ANY(tokens, end, "rows", "range", "groups"))
        end = token_after(tokens, end);
    patch_after(arena, list, tokens->list.items[end - 1].span,
                arena_printf(arena, "%s%s%s", end > inside.first ? " " : "", clause,
                             end == inside.first && end < inside.end ? " " : ""));
    return true;
}

void offer_window_order(struct subject *subject, cJSON *finding, struct expr *window,
                        const struct expr *old)
{
    struct arena *arena = subject->arena;
    const char *order =
        old ? sql_text(arena, subject->base_sql, order_span(old)) : new_order(subject, window);
    struct remedy remedy = {.column = window->alias};
    if (!order || !*order || !write_order(&remedy.patches, subject, window, order)) {
        finding_hint(finding, "Order it by columns that are unique there. No declared key is.");
        return;
    }
    const char *old_source = old ? subject_base_source(subject, order_span(old)) : NULL;
    patches as_source = {0};
    if (old_source && write_order(&as_source, subject, window, old_source))
        vec_each (patch, &as_source)
            remedy.patches.items[patch_index].jinja = patch.text;
    remedy.summary = arena_printf(arena, "order %s() by %s%s", window->spelling,
                                  text_one_line(arena, order), old ? ", as at the base" : "");
    remedy.expression = patches_apply(arena, subject->sql->text, window->span, &remedy.patches);
    finding_offer(subject, finding, &remedy);
}
