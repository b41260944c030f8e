/* Personal data that lands in a column with no PII mark, known by its lineage or by its name. */
#include "agents/privacy/marks.h"
#include "agents/reviewer/rules.h"
#include "agents/reviewer/sensitivity.h"

enum { LINEAGE_STEPS = 200 };

struct origin {
    enum sensitivity sensitivity;
    struct column_read read;
    bool is_new_to_models; /* it comes straight from a source or a seed */
};

/* The most sensitive column upstream whose value still shows in this one. */
static struct origin origin_of(struct review *review, const struct shape_column *column)
{
    struct arena *arena = review->arena;
    struct origin origin = {0};
    column_reads waiting = {0};
    vec_push_all(arena, &waiting, &column->term.reads);
    vec_each (read, &waiting) {
        if (!read.revealed || !read.from || !read.from->node[HEAD] || read_index > LINEAGE_STEPS)
            continue;
        const struct dbt_node *node = read.from->node[HEAD];
        bool is_direct = read_index < column->term.reads.count;
        enum sensitivity found = name_sensitivity(review, read.column);
        if (!found && is_direct)
            found = name_sensitivity(review, column->name);
        if (pii_column_is_marked(node, read.column))
            found = MARKED;
        if (found > origin.sensitivity)
            origin = (struct origin){found, read, is_direct && node->kind != DBT_MODEL};
        const struct shape *shape = read.from->shape[HEAD];
        const struct shape_column *above = shape ? shape_column(shape, read.column) : NULL;
        if (above)
            vec_push_all(arena, &waiting, &above->term.reads);
        else if (shape && shape->passes.count)
            vec_push(arena, &waiting,
                     (struct column_read){shape->passes.items[0], read.column, true});
    }
    return origin;
}

static void check_column(struct review *review, struct pair *pair,
                         const struct shape_column *column)
{
    struct arena *arena = review->arena;
    struct origin origin = origin_of(review, column);
    if (pair->node[HEAD]->kind == DBT_SEED)
        origin = (struct origin){name_sensitivity(review, column->name), .is_new_to_models = true};
    if (!origin.sensitivity)
        return;
    /* A new model that copies what the project already leaves unmarked makes nothing worse. */
    bool spreads = origin.sensitivity == MARKED || (origin.sensitivity == LOOKS_PERSONAL &&
                                                    (pair->node[BASE] || origin.is_new_to_models));
    struct verdict verdict = {
        RULE_PII_UNTAGGED, spreads ? SEVERITY_MEDIUM : SEVERITY_LOW,
        .hint = "Give it `meta: {pii: true}` in the YML, hash it, or leave it out."};
    verdict.message =
        origin.sensitivity == MARKED && origin.read.from
            ? arena_printf(arena, "column %s shows %s.%s, which is marked as PII, and has no mark",
                           column->name, origin.read.from->node[HEAD]->name, origin.read.column)
            : arena_printf(arena, "column %s looks like personal data, and has no PII mark",
                           column->name);
    vec_push(arena, &verdict.columns, column->name);
    verdict_give(review, pair, verdict);
}

static void check_new_values(struct review *review, struct pair *pair)
{
    const struct shape *head = shape_of(review, pair, HEAD);
    const struct shape *base = pair->node[BASE] ? shape_of(review, pair, BASE) : NULL;
    vec_each (column, &head->columns) {
        const char *old_name = column.former_name ? column.former_name : column.name;
        const struct shape_column *old = base ? shape_column(base, old_name) : NULL;
        bool was_shown = false;
        if (old)
            vec_each (read, &old->term.reads)
                was_shown |=
                    read.revealed && reads_column(&column.term.reads, read.from, read.column);
        bool is_known =
            old ? was_shown || old->term.value == column.term.value ||
                      pair->node[HEAD]->kind == DBT_SEED ||
                      (old->term.is_copy && column.term.is_copy &&
                       name_sensitivity(review, old_name))
                : base && base->is_open && column.term.is_copy && shape_may_have(base, column.name);
        if (!is_known && !pii_column_is_marked(pair->node[HEAD], column.name))
            check_column(review, pair, &column);
    }
}

static void check_marks(struct review *review, struct pair *pair)
{
    strings unmarked = {0};
    vec_each (column, &pair->node[BASE]->columns) {
        if (!pii_column_is_marked(pair->node[BASE], column.name))
            continue;
        const char *name = column_now(review, pair, column.name);
        bool is_gone =
            pair->node[HEAD]->kind == DBT_SOURCE && !dbt_node_column(pair->node[HEAD], name);
        if (name && !is_gone && !pii_column_is_marked(pair->node[HEAD], name))
            vec_push(review->arena, &unmarked, name);
    }
    if (unmarked.count)
        verdict_give(review, pair,
                     (struct verdict){RULE_PII_MARK_REMOVED, SEVERITY_MEDIUM,
                                      arena_printf(review->arena, "the PII mark is gone from %s",
                                                   columns_in_brief(review->arena, &unmarked)),
                                      .columns = unmarked});
}

void rule_pii(struct review *review, struct pair *pair)
{
    if (pair->node[HEAD] && pair->node[HEAD]->kind <= DBT_SNAPSHOT &&
        pair_code_changed(review, pair))
        check_new_values(review, pair);
    if (pair_is_whole(pair))
        check_marks(review, pair);
}
