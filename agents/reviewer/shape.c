/* Reads shapes on demand, parents first, and once for both sides where nothing has changed. */
#include "agents/reviewer/shape.h"

#include "agents/reviewer/term.h"
#include "lib/base/text.h"

const struct shape_column *shape_column(const struct shape *shape, const char *name)
{
    for (size_t i = 0; i < shape->columns.count; i++)
        if (text_equal_nocase(shape->columns.items[i].name, name))
            return &shape->columns.items[i];
    return NULL;
}

const struct shape_column *shape_successor(const struct shape *head, const char *name)
{
    for (size_t i = 0; i < head->columns.count; i++)
        if (text_equal_nocase(head->columns.items[i].former_name, name))
            return &head->columns.items[i];
    return shape_column(head, name);
}

bool shape_may_have(const struct shape *shape, const char *name)
{
    return shape->is_open && !strings_has_nocase(&shape->excluded, name);
}

bool shape_passed_term(struct term *term, struct review *review, const struct shape *shape,
                       enum side side, const char *name)
{
    if (!shape->passes.count || !shape_may_have(shape, name))
        return false;
    *term = term_of_parent_column(review, shape->passes.items[0], side, name);
    return true;
}

bool reads_column(const column_reads *reads, const struct pair *from, const char *column)
{
    vec_each (read, reads)
        if ((!read.from || read.from == from) && text_equal_nocase(read.column, column))
            return true;
    return false;
}

bool term_reads_column(const struct term *term, const struct pair *from, const char *column)
{
    vec_each (fact, &term->lookups)
        if (reads_column(&fact->reads, from, column))
            return true;
    return reads_column(&term->reads, from, column);
}

bool pair_code_changed(const struct review *review, const struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!base || !head)
        return true;
    if (head->kind == DBT_SEED)
        return head->is_root && (map_get(&review->files_by_name, head->file) ||
                                 !text_equal(base->checksum, head->checksum) ||
                                 !text_equal(base->config_text, head->config_text));
    if (pair_was_edited(pair))
        return true;
    if (base->compile_withheld || head->compile_withheld)
        return pair_changed_macros(review, pair).count > 0;
    if (text_equal(dbt_node_query(base), dbt_node_query(head)) &&
        text_equal(base->compiled_code, head->compiled_code))
        return false;
    /* Jinja that reads the clock gives other SQL each time, with no change behind it. */
    return !(dbt_node_jinja_inputs(review->arena, head) & JINJA_READS_CLOCK) ||
           head->compile_error || !review->files.count ||
           map_get(&review->files_by_name, "dbt_project.yml") ||
           pair_changed_macros(review, pair).count;
}

static struct shape *open_shape(struct arena *arena, const char *unreadable)
{
    struct shape *shape = NEW(arena, struct shape);
    *shape = (struct shape){.unreadable = unreadable, .is_open = true};
    return shape;
}

static struct shape *read_shape(struct review *review, struct pair *pair, enum side side)
{
    const struct dbt_node *node = pair->node[side];
    if (node->kind == DBT_SEED)
        return shape_read_seed(review, pair, side);
    /* YML may list only some of a source's columns. */
    if (node->kind == DBT_SOURCE)
        return open_shape(review->arena, NULL);
    if (node->is_python)
        return open_shape(review->arena, "it is a Python model");
    if (node->compile_withheld)
        return open_shape(review->arena, node->compile_error);
    if (!dbt_node_query(node))
        return open_shape(review->arena, "the manifest has no compiled SQL for it");
    struct shape *shape = shape_read_sql(review, pair, side, dbt_node_query(node));
    const char *incremental = node->compiled_code;
    if (!shape->unreadable && incremental && !text_equal(incremental, dbt_node_query(node)))
        shape->incremental = shape_read_sql(review, pair, side, incremental);
    return shape;
}

/* A column that is gone, and a new one that computes the same, are one column renamed. */
static void find_renames(const struct shape *base, struct shape *head)
{
    vec_each (old, &base->columns) {
        if (shape_column(head, old.name))
            continue;
        for (size_t i = 0; i < head->columns.count; i++) {
            struct shape_column *new = &head->columns.items[i];
            if (new->term.value == old.term.value && !new->former_name &&
                !shape_column(base, new->name)) {
                new->former_name = old.name;
                break;
            }
        }
    }
}

static bool same_outside(const struct shape *base, const struct shape *head)
{
    if (base->is_open != head->is_open || base->columns.count != head->columns.count)
        return false;
    vec_each (old, &base->columns) {
        const struct shape_column *new = &head->columns.items[old_index];
        if (!text_equal(old.name, new->name) || !text_equal(old.term.type, new->term.type))
            return false;
    }
    return true;
}

static bool is_undisturbed(const struct review *review, const struct pair *pair)
{
    if (pair_code_changed(review, pair))
        return false;
    vec_each (parent, &pair->node[HEAD]->parents)
        if (!pair_of(review, HEAD, parent)->looks_alike)
            return false;
    return true;
}

static void read_head(struct review *review, struct pair *pair)
{
    struct shape *head = pair->shape[HEAD] = read_shape(review, pair, HEAD);
    if (!pair->node[BASE])
        return;
    if (is_undisturbed(review, pair)) {
        pair->shape[BASE] = head;
        pair->looks_alike = true;
        return;
    }
    const struct shape *base = shape_of(review, pair, BASE);
    find_renames(base, head);
    pair->looks_alike = same_outside(base, head);
}

static struct pair *unread_parent(const struct review *review, const struct pair *pair,
                                  enum side side)
{
    vec_each (parent, &pair->node[side]->parents)
        if (parent->kind <= DBT_SOURCE && !pair_of(review, side, parent)->shape[side])
            return pair_of(review, side, parent);
    return NULL;
}

/* With a stack of its own, since a chain of models may be thousands long. */
const struct shape *shape_of(struct review *review, struct pair *pair, enum side side)
{
    pairs waiting = {0};
    if (!pair->shape[side])
        vec_push(review->arena, &waiting, pair);
    while (waiting.count) {
        struct pair *next = waiting.items[waiting.count - 1];
        struct pair *parent = unread_parent(review, next, side);
        if (parent) {
            vec_push(review->arena, &waiting, parent);
            continue;
        }
        if (side == HEAD)
            read_head(review, next);
        else
            next->shape[BASE] = read_shape(review, next, BASE);
        waiting.count--;
    }
    return pair->shape[side];
}

bool shapes_to_compare(const struct shape *shapes[2], struct review *review, struct pair *pair)
{
    if (!pair_is_whole(pair) || pair_node(pair)->kind > DBT_SNAPSHOT ||
        !pair_code_changed(review, pair))
        return false;
    shapes[HEAD] = shape_of(review, pair, HEAD);
    shapes[BASE] = shape_of(review, pair, BASE);
    return !shapes[BASE]->unreadable && !shapes[HEAD]->unreadable;
}
