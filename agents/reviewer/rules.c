#include "agents/reviewer/rules.h"

/* rule_incremental reads what those before it said. */
static review_rule *const rules[] = {
    rule_existence,
    rule_invalid,
    rule_opaque,
    rule_contract,
    rule_column_removed,
    rule_source_columns,
    rule_rows,
    rule_seed_rows,
    rule_column_value,
    rule_column_type,
    rule_column_order,
    rule_column_added,
    rule_pii,
    rule_incremental,
    rule_snapshot,
    rule_materialization,
    rule_relation,
    rule_latest_version,
    rule_key_tests,
    rule_other_tests,
    rule_access,
    rule_owner,
    rule_settings,
};

void review_apply_rules(struct review *review, struct pair *pair)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        rules[i](review, pair);
}

static bool find_kept(struct kept_column *kept, struct review *review,
                      const struct shape *const shapes[2], enum side side,
                      const struct shape_column *column)
{
    enum side other = side == BASE ? HEAD : BASE;
    const struct shape_column *twin =
        side == BASE
            ? shape_successor(shapes[HEAD], column->name)
            : shape_column(shapes[BASE], column->former_name ? column->former_name : column->name);
    kept->name = side == BASE && twin ? twin->name : column->name;
    kept->text[side] = column->text;
    kept->term[side] = column->term;
    kept->text[other] = twin ? twin->text : column->name;
    if (twin) {
        kept->term[other] = twin->term;
        return true;
    }
    /* A computed column that a `*` does not list is taken not to be behind it. */
    return shape_passed_term(&kept->term[other], review, shapes[other], other, column->name) &&
           (kept->term[other].value == column->term.value ||
            reads_column(&column->term.reads, shapes[other]->passes.items[0], column->name));
}

kept_columns columns_kept(struct review *review, const struct shape *const shapes[2])
{
    kept_columns list = {0};
    struct kept_column kept;
    vec_each (column, &shapes[BASE]->columns)
        if (find_kept(&kept, review, shapes, BASE, &column))
            vec_push(review->arena, &list, kept);
    vec_each (column, &shapes[HEAD]->columns)
        if (!column.former_name && !shape_column(shapes[BASE], column.name) &&
            find_kept(&kept, review, shapes, HEAD, &column))
            vec_push(review->arena, &list, kept);
    return list;
}

strings columns_only_in(struct review *review, const struct shape *const shapes[2], enum side side)
{
    strings names = {0};
    struct kept_column kept;
    vec_each (column, &shapes[side]->columns)
        if (!find_kept(&kept, review, shapes, side, &column))
            vec_push(review->arena, &names, column.name);
    return names;
}

const char *column_now(struct review *review, struct pair *pair, const char *name)
{
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair) || !shape_column(shapes[BASE], name))
        return name;
    const struct shape_column *now = shape_successor(shapes[HEAD], name);
    return now ? now->name : shape_may_have(shapes[HEAD], name) ? name : NULL;
}

bool is_broken_by_parent(const struct pair *pair)
{
    vec_each (read, &pair->shape[HEAD]->named)
        if (!read.from && !reads_column(&pair->shape[BASE]->named, NULL, read.column))
            return !pair_was_edited(pair);
    return false;
}

bool rows_are_equal(const struct shape *const shapes[2])
{
    return facts_digest(&shapes[BASE]->facts) == facts_digest(&shapes[HEAD]->facts);
}

const char *change_text(struct arena *arena, const char *const values[2])
{
    return arena_printf(arena, "%s → %s", values[BASE] && *values[BASE] ? values[BASE] : "none",
                        values[HEAD] && *values[HEAD] ? values[HEAD] : "none");
}
