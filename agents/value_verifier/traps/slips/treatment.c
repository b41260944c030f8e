/* A column is cleaned, scaled or given a default, and its like beside it is not. Or the query
 * goes on to read the column as it was. */
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/text.h"

enum { MOST_ITEMS = 200 };

static const struct kind
    untreated = {"untreated-sibling", STATUS_WARN,
                 "{} is selected as it is beside {}, and the same step would change it",
                 .hint = "Treat the two alike."},
    shadowed = {"shadowed-alias", STATUS_WARN,
                "this reads the table's {}, and not the one that the same SELECT makes",
                .hint = "Make the column in a CTE before this one, or repeat its expression."},
    shadowed_key = {"shadowed-alias", STATUS_WARN,
                    "this groups by the table's {}, and not by the one that the SELECT makes, so "
                    "some groups are split",
                    .hint = "Group by its expression, or by its position."};

enum treatment { CLEANS = 1, SCALES = 2, FILLS = 4, MOVES_ZONE = 8 };

struct treated {
    struct expr *item, *core;
    unsigned treatments;
    const char *wrapping; /* set for those that others are held to */
    size_t peers;         /* with the same wrapping, itself among them */
};

typedef VEC(struct treated) treated_items;

static unsigned treatment_of(const struct expr *step)
{
    if (step->kind == EXPR_OPERATOR)
        return TEXT_IS_ANY(step->name, "*", "/") && step->args.count == 2 ? SCALES : 0;
    if (step->kind != EXPR_CALL)
        return 0;
    if (expr_is(step, "coalesce"))
        return step->args.count == 2 && TEXT_IS_ANY(step->args.items[1]->name, "0", "0.0", "false")
                   ? FILLS
                   : 0;
    if (TEXT_IS_ANY(step->name, "timezone", "convert_timezone", "from_utc_timestamp"))
        return MOVES_ZONE;
    return TEXT_IS_ANY(step->name, "lower", "upper", "trim", "ltrim", "rtrim", "replace",
                       "regexp_replace", "nullif", "lpad")
               ? CLEANS
               : 0;
}

static struct treated treated_of(struct arena *arena, struct expr *item)
{
    struct treated treated = {.item = item, .core = item};
    for (;;) {
        struct expr *step = treated.core, *inner = NULL;
        size_t varying = 0;
        if (!treatment_of(step) && step->kind != EXPR_CAST && !expr_is(step, "round"))
            return treated;
        vec_each (argument, &step->args)
            if (!operand_is_fixed(arena, argument) || expr_is_aggregate(argument)) {
                inner = argument;
                varying++;
            }
        if (varying != 1)
            return treated;
        treated =
            (struct treated){item, inner, .treatments = treated.treatments | treatment_of(step)};
    }
}

/* The column that it is, or that it sums; or NULL. */
static struct field *field_at(const struct expr *core)
{
    if (expr_is(core, "sum") && core->args.count == 1)
        core = core->args.items[0]->kind == EXPR_CASE ? core->args.items[0]->args.items[1]
                                                      : core->args.items[0];
    return core->members ? NULL : core->field;
}

static bool is_total(struct subject *subject, struct expr *value)
{
    value = expr_computation(subject->workspace, value);
    return expr_is(value, "sum") || expr_is(value, "count");
}

static bool are_like_totals(struct subject *subject, struct expr *one, struct expr *other)
{
    one = expr_computation(subject->workspace, one);
    other = expr_computation(subject->workspace, other);
    return (expr_is(one, "sum") || expr_is(one, "count")) &&
           (expr_is(other, "count") || expr_is(other, one->name));
}

/* A column that is given both ways is bare on purpose, and its other form is a further figure. */
static bool has_core_of(const treated_items *list, struct treated treated)
{
    vec_each (listed, list)
        if (treated.core->field && listed.core->field == treated.core->field)
            return true;
    return false;
}

/* Several totals that outer joins pad, and that are left so, are left so on purpose. */
static bool is_only_padded_total(struct subject *subject, const treated_items *others,
                                 struct treated bare)
{
    vec_each (other, others)
        if (other.item != bare.item && source_padded_by(field_at(other.core)->source) &&
            is_total(subject, other.core))
            return false;
    return source_padded_by(field_at(bare.core)->source) != NULL;
}

static bool are_alike(struct subject *subject, const treated_items *others, struct treated model,
                      struct treated bare)
{
    struct arena *arena = subject->arena;
    struct field *one = field_at(model.core), *other = field_at(bare.core);
    if (!one || !other || !model.core->field != !bare.core->field)
        return false;
    if (model.treatments == FILLS)
        return are_like_totals(subject, model.core, bare.core) &&
               (one->source == other->source ||
                (source_padded_by(one->source) && is_only_padded_total(subject, others, bare)));
    if (one == other || one->source != other->source ||
        family_of_field(one) != family_of_field(other))
        return false;
    const char *kind = name_last_word(one->name);
    bool is_named_alike = kind != one->name && name_ends_in(arena, other->name, kind);
    if (model.treatments & SCALES)
        return is_named_alike && !name_is_id(subject->workspace->words, other->name) &&
               !has_core_of(others, model);
    return is_named_alike || name_ends_in(arena, other->name, one->name) ||
           (model.treatments & MOVES_ZONE) || model.peers > 1;
}

/* What stands around its core, with PATCH_HOLE for that. */
static const char *wrapping_of(struct subject *subject, struct treated treated)
{
    patches hole = {0};
    patch_replace(subject->arena, &hole, treated.core->span, PATCH_HOLE);
    return patches_apply(subject->arena, subject->sql->text, treated.item->span, &hole);
}

static bool sets_case(const char *wrapping)
{
    return text_mentions(wrapping, "lower") || text_mentions(wrapping, "upper");
}

/* Case is a matter of the column, and only a word in its name makes it another's too. */
static size_t models_like(const treated_items *models, const char *wrapping)
{
    size_t count = 0;
    if (!sets_case(wrapping))
        vec_each (model, models)
            count += text_equal(model.wrapping, wrapping);
    return count;
}

static void check_bare(struct subject *subject, const treated_items *models,
                       const treated_items *others, struct treated bare)
{
    struct arena *arena = subject->arena;
    struct expr *item = bare.item;
    strings tried = {0};
    vec_each (model, models) {
        const char *wrapping = model.wrapping;
        if (strings_has(&tried, wrapping) || !are_alike(subject, others, model, bare) ||
            !expr_can_be_evaluated(arena, item))
            continue;
        vec_push(arena, &tried, wrapping);
        patches alike = {0};
        patch_around(arena, &alike, item->span, wrapping);
        struct reading changed = rows_changed_at(subject, item, &alike);
        const char *name = item->alias ? item->alias : field_at(bare.core)->name;
        /* A case that every value lacks is a style, and no cleaning. */
        if (!reading_int(changed, 0) ||
            (sets_case(wrapping) && reading_int(changed, 0) == reading_int(changed, 1)))
            continue;
        if (!item->alias)
            patch_after(arena, &alike, item->span,
                        SPELL(speller_for(subject, item->query), NAMED, "",
                              spell_name(subject->speller, name)));
        finding_measured(subject,
                         FINDING(subject, &untreated, name, item->span, name,
                                 subject_excerpt(subject, model.item->span)),
                         changed,
                         suspect_rewritten(arena, item,
                                           arena_printf(arena, "give %s what %s gets", name,
                                                        subject_excerpt(subject, model.core->span)),
                                           alike));
        return;
    }
}

void find_untreated_siblings(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    treated_items models = {0}, others = {0};
    vec_each (item, &query->items) {
        struct treated treated = treated_of(arena, item);
        if (field_at(treated.core) && item_index < MOST_ITEMS && span_known(treated.core->span))
            vec_push(arena, treated.treatments ? &models : &others, treated);
    }
    vec_each (model, &models)
        models.items[model_index].wrapping = wrapping_of(subject, model);
    vec_each (model, &models)
        models.items[model_index].peers = models_like(&models, model.wrapping);
    /* The others have the same cause. */
    size_t before = json_count(subject->findings);
    vec_each (bare, &others)
        if (json_count(subject->findings) == before && !has_core_of(&models, bare))
            check_bare(subject, &models, &others, bare);
}

static bool mends_in_place(struct arena *arena, struct expr *item, const struct field *field)
{
    struct treated treated = treated_of(arena, item);
    fields named = expr_fields(arena, item);
    bool mends = (treated.treatments && !(treated.treatments & SCALES)) ||
                 item->kind == EXPR_CASE || expr_is(item, "coalesce") || expr_is(item, "abs");
    return mends && vec_has(&named, field) && !expr_reads_many_rows(item);
}

static void check_shadowed(struct subject *subject, struct expr *made, struct expr *item)
{
    struct arena *arena = subject->arena;
    exprs nodes = expr_nodes(arena, item);
    patches mended = {0};
    struct expr *first = NULL;
    vec_each (read, &nodes) {
        if (!read->field || read->path.count != 1 ||
            !text_equal_nocase(read->field->name, made->alias))
            continue;
        /* Whoever tests it for NULL, or mends it here too, knows which one it is. */
        if (!read->parent ||
            text_starts_with(read->parent->name ? read->parent->name : "", "is ") ||
            treatment_of(read->parent) & ~SCALES || expr_is(read->parent, "coalesce") ||
            !mends_in_place(arena, made, read->field))
            return;
        first = first ? first : read;
        patch_replace(arena, &mended, read->span, expr_sql(arena, made));
    }
    if (!first || !expr_can_be_evaluated(arena, item) || !expr_sql(arena, made))
        return;
    struct reading changed = rows_changed_at(subject, item, &mended);
    if (reading_int(changed, 0))
        finding_measured(
            subject, FINDING(subject, &shadowed, item->alias, first->span, made->alias), changed,
            suspect_rewritten(arena, first,
                              arena_printf(arena, "read %s as this SELECT makes it", made->alias),
                              mended));
}

/* The GROUP BY has a column of which the select list shows only what is made from it. */
static void check_group_key(struct subject *subject, struct expr *key)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = key->query;
    struct output *made = key->field ? query_output(query, key->field->name) : NULL;
    strings keys;
    if (!made || !made->expr || made->field || made->reads_many_rows ||
        !query_group_keys(&keys, arena, query) || keys.count != query->groups.count)
        return;
    fields read = expr_fields(arena, made->expr);
    vec_each (output, &query->outputs)
        if (output->field == key->field)
            return;
    if (!vec_has(&read, key->field))
        return;
    const char *meant = expr_sql(arena, made->expr),
               *groups = SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &keys));
    vec_each (group, &query->groups)
        if (group == key)
            keys.items[group_index] = meant;
    struct reading split = LOOK_FOR(
        subject, look_at_input(subject, query),
        {"groups too many", SPELL(speller, MINUS, groups,
                                  SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &keys)))},
        {"groups", groups});
    patches mended = {0};
    patch_replace(arena, &mended, key->span, meant);
    if (reading_int(split, 0))
        finding_measured(
            subject, FINDING(subject, &shadowed_key, made->name, key->span, made->name), split,
            suspect_rewritten(
                arena, key, arena_printf(arena, "group on %s as this SELECT makes it", made->name),
                mended));
}

void find_shadowed_aliases(struct subject *subject, struct query *query)
{
    vec_each (key, &query->groups)
        if (!query->has_grouping_sets && !query->distinct)
            check_group_key(subject, key);
    vec_each (made, &query->items)
        if (made->alias && made->args.count && made_index < MOST_ITEMS)
            for (size_t i = made_index + 1; i < query->items.count && i < MOST_ITEMS; i++)
                if (query->items.items[i]->args.count)
                    check_shadowed(subject, made, query->items.items[i]);
}
