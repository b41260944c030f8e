#include "agents/reviewer/effect.h"

#include "agents/reviewer/shape.h"
#include "lib/base/text.h"

struct step {
    struct review *review;
    struct arena *scratch;
    struct pair *parent, *child;
    struct effect effect;
};

static void fail_for(struct step *step, const char *column)
{
    step->effect.is_reached = true;
    step->effect.failure =
        arena_printf(step->review->arena, "it reads %s.%s", step->parent->node[HEAD]->name, column);
}

/* Marks the rows and the columns that this column of the parent decides. */
static void spread(struct step *step, const struct shape *shape, const char *name)
{
    struct damage *damage = &step->effect.damage;
    vec_each (fact, &shape->facts)
        damage->rows |= reads_column(&fact->reads, step->parent, name);
    vec_each (column, &shape->columns)
        if (term_reads_column(&column.term, step->parent, name))
            strings_add_once(step->scratch, &damage->values, column.name);
}

static bool passes_on(const struct step *step, const struct shape *shape, const char *name)
{
    return vec_has(&shape->passes, step->parent) && shape_may_have(shape, name) &&
           !shape_column(shape, name);
}

/* Macros such as dbt_utils.star list the columns of the table as it is built now, and will list the
 * new ones at run time. */
static bool lists_columns_itself(const struct step *step, const char *name)
{
    const struct dbt_node *node = step->child->node[HEAD];
    strings macros = manifest_macros_of(step->scratch, step->review->manifest[HEAD], node);
    vec_each (id, &macros)
        if (text_ends_with(id, "get_filtered_columns_in_relation") ||
            text_ends_with(id, ".union_relations"))
            return !text_mentions(node->raw_code, name);
    return false;
}

/* Why a reader cannot go on without a column that its `*` gave; NULL if it can. */
static const char *need_of(const struct step *step, const char *name)
{
    static const char *const settings[] = {"unique_key", "updated_at", "check_cols"};
    const struct dbt_node *node = step->child->node[HEAD];
    struct arena *arena = step->review->arena;
    if (node->contract_enforced && dbt_node_column(node, name))
        return arena_printf(arena, "its contract has %s", name);
    if (node->kind != DBT_SNAPSHOT && !dbt_node_is(node, "incremental"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (text_mentions(node_setting(step->scratch, node, settings[i]), name))
            return arena_printf(arena, "its %s has %s", settings[i], name);
    if (pair_is_incremental(step->child) &&
        TEXT_IS_ANY(node_schema_policy(step->scratch, node), "ignore", "fail"))
        return arena_printf(arena, "its stored table has %s, and on_schema_change is %s", name,
                            node_schema_policy(step->scratch, node));
    return NULL;
}

static void lose(struct step *step, const char *name)
{
    const char *need = need_of(step, name);
    strings_add_once(step->scratch, &step->effect.damage.lost, name);
    if (need)
        step->effect.failure = need;
}

/* With the column gone, its bare name is taken for one of a table whose columns are not known. */
static bool is_misread(struct step *step, const struct shape *shape, const char *name)
{
    if (pair_was_edited(step->child))
        return false;
    const struct shape *base = shape_of(step->review, step->child, BASE);
    vec_each (read, &shape->named)
        if (text_equal_nocase(read.column, name) && !reads_column(&base->named, read.from, name))
            return reads_column(&base->named, step->parent, name);
    return false;
}

static void follow_loss(struct step *step, const struct shape *shape, const char *name)
{
    if (reads_column(&shape->named, step->parent, name)) {
        if (lists_columns_itself(step, name)) {
            lose(step, name);
            return;
        }
        fail_for(step, name);
        spread(step, shape, name);
    } else if (is_misread(step, shape, name)) {
        fail_for(step, name);
        spread(step, shape_of(step->review, step->child, BASE), name);
    } else if (passes_on(step, shape, name)) {
        lose(step, name);
    }
}

/* What a `*` gave at the base and gives no more. A reader that was edited answers for itself. */
static void follow_star_loss(struct step *step, const struct shape *shape, const char *name)
{
    struct pair *child = step->child;
    if (!pair_is_whole(child) || pair_was_edited(child))
        return;
    const struct shape *base = shape_of(step->review, child, BASE);
    if (passes_on(step, base, name) && !shape_column(shape, name))
        lose(step, name);
    vec_each (column, &base->columns)
        if (!shape_column(shape, column.name) &&
            reads_column(&column.term.reads, step->parent, name))
            lose(step, column.name);
}

static void follow_layout(struct step *step, const struct shape *head)
{
    const struct dbt_node *node = step->child->node[HEAD];
    if (!pair_is_whole(step->child) || pair_was_edited(step->child))
        return;
    const struct shape *base = shape_of(step->review, step->child, BASE);
    struct effect *effect = &step->effect;
    effect->damage.layout = !step->child->looks_alike;
    bool gains = head->columns.count > base->columns.count;
    if (head->defect && !base->defect) {
        effect->failure = head->defect;
        effect->damage.rows = true;
    } else if (node->contract_enforced && gains) {
        effect->failure = "its `*` gains a column that its contract lacks";
    } else if (gains && pair_is_incremental(step->child) &&
               text_equal(node_schema_policy(step->scratch, node), "fail")) {
        effect->failure = "its `*` gains a column, and on_schema_change is fail";
    }
    vec_each (old, &base->columns) {
        const struct shape_column *new = shape_column(head, old.name);
        if (new &&new->term.value != old.term.value)
            strings_add_once(step->scratch, &effect->damage.values, new->name);
    }
}

/* dbt's own tests name their columns, which saves parsing thousands of them. */
static bool is_plain_test(const struct dbt_node *node)
{
    const struct dbt_test *test = node->test;
    return test && test->column && !test->package && !test->where &&
           TEXT_IS_ANY(test->generic, "unique", "not_null", "accepted_values", "relationships");
}

/* For a reader whose SQL is not at hand: a name that it never mentions is one that it cannot read.
 */
static bool mentions(const struct step *step, const char *name)
{
    const struct dbt_node *node = step->child->node[HEAD];
    if (node->test && node->test->generic) {
        const struct dbt_test *test = node->test;
        bool is_own = test->attached == step->parent->node[HEAD];
        if (!is_plain_test(node))
            return text_mentions(json_print(step->scratch, test->arguments), name) ||
                   text_mentions(test->where, name) || text_mentions(test->column, name);
        return text_mentions(is_own ? test->column : json_text(test->arguments, "field"), name);
    }
    return text_mentions(node->raw_code, name) ||
           text_mentions(strings_join(step->scratch, &node->reads, " "), name);
}

static void follow_blindly(struct step *step, const struct damage *damage)
{
    /* A model may also pass on what it never names. */
    bool is_model = pair_has_query(step->child);
    vec_each (name, &damage->lost)
        if (mentions(step, name))
            fail_for(step, name);
    vec_each (name, &damage->values)
        step->effect.is_reached |= mentions(step, name);
    step->effect.damage.rows =
        step->effect.is_reached || (is_model && (damage->lost.count || damage->values.count));
}

static void follow_shape(struct step *step, const struct shape *shape, const struct damage *damage)
{
    vec_each (name, &damage->lost)
        follow_loss(step, shape, name);
    vec_each (name, &damage->values) {
        spread(step, shape, name);
        if (passes_on(step, shape, name))
            strings_add_once(step->scratch, &step->effect.damage.values, name);
    }
}

/* A test's `select *` gives the rows that fail it, so only the columns that it names matter. */
static void follow_test(struct step *step, const struct shape *shape, const struct damage *damage)
{
    vec_each (name, &damage->lost)
        if (reads_column(&shape->named, step->parent, name))
            fail_for(step, name);
    vec_each (name, &damage->values)
        step->effect.is_reached |= reads_column(&shape->named, step->parent, name);
}

struct effect effect_on_reader(struct review *review, struct arena *scratch, struct pair *parent,
                               const struct damage *damage, struct pair *child)
{
    struct step step = {review, scratch, parent, child, {0}};
    const struct dbt_node *node = child->node[HEAD];
    bool is_test = node->kind == DBT_TEST;
    bool has_sql = pair_has_query(child) || (is_test && !is_plain_test(node) &&
                                             (damage->lost.count || damage->values.count));
    const struct shape *shape = has_sql ? shape_of(review, child, HEAD) : NULL;
    if (!shape || shape->unreadable || !vec_has(&shape->inputs, parent)) {
        follow_blindly(&step, damage);
    } else if (is_test) {
        follow_test(&step, shape, damage);
    } else {
        follow_shape(&step, shape, damage);
        if (shape->incremental)
            follow_shape(&step, shape->incremental, damage);
        vec_each (name, &damage->lost)
            follow_star_loss(&step, shape, name);
        if (damage->layout)
            follow_layout(&step, shape);
    }
    struct effect effect = step.effect;
    effect.is_reached |= effect.failure || effect.damage.rows || effect.damage.values.count ||
                         effect.damage.lost.count;
    return effect;
}
