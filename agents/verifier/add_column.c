#include "agents/verifier/add_column.h"

#include "agents/facts/compare.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/remedy.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

static const char *provision_key(struct arena *arena, const struct query *query, const char *name)
{
    return arena_printf(arena, "%p %s", (const void *)query, text_lower(arena, name));
}

/* Ordinals and UNION branches count columns, so there a new one must come last. */
static const struct expr *item_to_follow(const struct addition *addition, struct query *query)
{
    vec_each (expr, &query->exprs)
        if (expr->kind == EXPR_CONSTANT && expr->output)
            return NULL;
    if (!addition->follows || (query->parent && query->parent->set_operator && !query->cte))
        return NULL;
    const struct output *output = query_output(query, addition->follows);
    return output ? output->item : NULL;
}

bool addition_add_item(struct addition *addition, struct query *query, const char *item,
                       const char *jinja, const char *group_key)
{
    bool regroups = query->aggregates && group_key;
    if (regroups)
        vec_push(addition->arena, &addition->regrouped, query);
    return edit_add_item(addition->arena, &addition->patches, query,
                         item_to_follow(addition, query), item, jinja) &&
           (!regroups || edit_add_group_key(addition->arena, &addition->patches, query, group_key));
}

void addition_mark_provided(struct addition *addition, const struct query *query, const char *name)
{
    map_put(addition->arena, &addition->provided, provision_key(addition->arena, query, name),
            addition);
}

static bool provide(struct addition *addition, struct query *query, const char *name);

/* How a table can come to give a column; the higher, the more directly. */
enum reach { OUT_OF_REACH, THROUGH_GROUPS, ROW_BY_ROW };

static enum reach table_reach(struct addition *addition, struct source *table, const char *name);

static enum reach query_reach(struct addition *addition, struct query *query, const char *name)
{
    const char *key = provision_key(addition->arena, query, name);
    enum reach *known = map_get(&addition->reaches, key);
    if (map_get(&addition->provided, key) == addition)
        return ROW_BY_ROW;
    if (known || query->in_ephemeral)
        return known ? *known : OUT_OF_REACH;
    map_put(addition->arena, &addition->reaches, key, known = NEW(addition->arena, enum reach));
    enum reach reach = query->set_operator ? ROW_BY_ROW : OUT_OF_REACH;
    vec_each (branch, &query->branches)
        if (query_reach(addition, branch, name) < reach)
            reach = query_reach(addition, branch, name);
    vec_each (table, &query->tables)
        if (table_reach(addition, table, name) > reach)
            reach = table_reach(addition, table, name);
    return *known = reach && query->aggregates ? THROUGH_GROUPS : reach;
}

static enum reach table_reach(struct addition *addition, struct source *table, const char *name)
{
    if (!table->is_open && source_field(table, name))
        return ROW_BY_ROW;
    return table->query ? query_reach(addition, table->query, name) : OUT_OF_REACH;
}

static bool is_join_key(struct arena *arena, struct source *table, const char *name)
{
    const struct field *field = table->is_open ? NULL : source_field(table, name);
    if (!field || !table->parent || table->parent->kind != SOURCE_JOIN)
        return false;
    struct join_keys keys = join_keys_of(arena, table->parent);
    vec_each (key, table == table->parent->left ? &keys.left_fields : &keys.right_fields)
        if (key == field)
            return true;
    return false;
}

struct source *addition_table(struct addition *addition, struct query *query, const char *name)
{
    struct source *found = NULL;
    enum reach best = OUT_OF_REACH;
    bool is_guess = false;
    vec_each (table, &query->tables) {
        enum reach reach = table_reach(addition, table, name);
        if (reach && strings_has_nocase(&addition->old_tables, source_label(table)))
            return table;
        if (reach > best) {
            found = table;
            best = reach;
            is_guess = false;
        } else if (reach && reach == best) {
            is_guess |= !is_join_key(addition->arena, table, name);
            found = table == source_leading(query->from) ? table : found;
        }
    }
    return is_guess ? NULL : found;
}

bool addition_provide(struct addition *addition, struct source *table, const char *name)
{
    return (!table->is_open && source_field(table, name)) ||
           (table->query && provide(addition, table->query, name));
}

/* A YML may have it in another case than the warehouse. */
static const char *stored_name(const struct sql *sql, const char *name)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (!table->is_open && source_field(table, name))
                return source_field(table, name)->name;
    return name;
}

const char *addition_column(struct arena *arena, struct source *table, const char *name)
{
    const struct field *field = table->is_open ? NULL : source_field(table, name);
    name = field ? name : stored_name(table->owner->sql, name);
    return edit_field_name(arena, field ? field : &(struct field){.name = name, .source = table});
}

static bool provide_in_select(struct addition *addition, struct query *query, const char *name)
{
    struct source *table = query->from ? addition_table(addition, query, name) : NULL;
    if (!table || !addition_provide(addition, table, name))
        return false;
    if (edit_star_covers(query, table) && !source_field(table, name))
        return true;
    const char *column = addition_column(addition->arena, table, name);
    return addition_add_item(addition, query, column, NULL, column);
}

/* Makes the query give a column of this name. */
static bool provide(struct addition *addition, struct query *query, const char *name)
{
    const char *key = provision_key(addition->arena, query, name);
    const void *known = map_get(&addition->provided, key);
    if (known || query->in_ephemeral)
        return known == addition;
    map_put(addition->arena, &addition->provided, key, key);
    size_t patches_before = addition->patches.count;
    bool provided = query->set_operator || provide_in_select(addition, query, name);
    vec_each (branch, &query->branches)
        provided = provided && provide(addition, branch, name);
    if (provided)
        addition_mark_provided(addition, query, name);
    else
        addition->patches.count = patches_before;
    return provided;
}

static bool only_adds(struct addition *addition, const char *name)
{
    struct subject *subject = addition->subject;
    struct point changed = point_tentative(point_changed(subject, &addition->patches));
    columns after = {0};
    probe_binds(&after, NULL, subject->prober,
                cut_changed(subject->arena, subject->sql, &addition->patches));
    return same_rows(subject, point_changed(subject, NULL), changed) == YES &&
           after.count == table_of_model(subject).columns->count + 1 &&
           columns_find(&after, name) >= 0;
}

/* Groups of one row stay whole under any new key, so they do not show that it is one. */
static bool regroups_single_rows(const struct addition *addition)
{
    const struct speller *speller = addition->subject->speller;
    const char *item = SPELL(speller, NAMED, SPELL(speller, ROWS), "_rows");
    vec_each (query, &addition->regrouped)
        if (reading_int(PROBE(addition->subject->prober,
                              point_output(speller, query, &(strings){&item, 1, 1}, NULL),
                              {NULL, SPELL(speller, GREATEST, "_rows")}),
                        0) < 2)
            return true;
    return false;
}

void addition_offer(struct addition *addition, cJSON *finding, const char *verb, const char *name,
                    const char *expression)
{
    struct subject *subject = addition->subject;
    if (!provide(addition, subject->sql->root, name)) {
        finding_hint(finding, "No rule can tell which table it should come from.");
        return;
    }
    if (addition->is_right && !addition->is_right(addition)) {
        finding_hint(finding, "Its old expression would now read other columns or other rows.");
        return;
    }
    if (addition->is_measure && regroups_single_rows(addition)) {
        finding_hint(finding, "No rule can tell whether to group by it or to add it up.");
        return;
    }
    if (!only_adds(addition, name)) {
        finding_hint(finding, "No rule can add it and leave the model's rows as they are.");
        return;
    }
    finding_offer(
        subject, finding,
        &(struct remedy){.adds_column = true,
                         .summary = arena_printf(subject->arena, "%s the column %s", verb, name),
                         .patches = addition->patches,
                         .query = subject->sql->root,
                         .column = name,
                         .expression = expression});
}

void offer_upstream_column(struct subject *subject, cJSON *finding, const char *name,
                           const char *type)
{
    struct arena *arena = subject->arena;
    const char *child = child_changed_by_column(subject, name);
    if (child) {
        finding_hint(
            finding,
            arena_printf(arena, "No rule adds it, because %s would take it in unasked and change.",
                         child));
        return;
    }
    struct addition addition = {subject, arena,
                                .is_measure = type && type_family_is_number(type_family_of(type)) &&
                                              !name_is_id(subject->workspace->words, name)};
    addition_offer(&addition, finding, "add", name, name);
}
