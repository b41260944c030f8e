/* A key that the model hashes or strings together, and that does not tell its rows apart. */
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct kind
    too_coarse = {"made-key", STATUS_WARN,
                  "the model makes the key {}, but {} of its {} values repeat",
                  .hint = "Add to the key what tells those rows apart, or keep one of them."},
    run_together = {"made-key", STATUS_WARN,
                    "{} joins its parts with nothing between them, so {} different combinations "
                    "give only {} keys",
                    .hint = "Put a separator between the parts."};

static bool is_concatenation(const struct expr *expr)
{
    return expr_is(expr, "||") || expr_is(expr, "concat");
}

fields key_ingredients(struct arena *arena, struct expr *made)
{
    exprs nodes = made ? expr_nodes(arena, made) : (exprs){0};
    vec_each (node, &nodes)
        if (is_concatenation(node) ||
            (node->kind == EXPR_CALL &&
             TEXT_IS_ANY(node->name, "md5", "sha1", "sha2", "sha256", "hash", "md5_number",
                         "concat_ws", "farm_fingerprint")))
            return expr_fields(arena, made);
    return (fields){0};
}

/* How many ingredients it has, in any branch. */
static size_t parts_of(struct arena *arena, struct output *output)
{
    if (output->field)
        output = field_origin(output->field)->output;
    if (output && output->branches.count && output->branches.items[0])
        return parts_of(arena, output->branches.items[0]);
    return output && query_is_own(output->query) ? key_ingredients(arena, output->expr).count : 0;
}

/* As `id` is, or `order_key` in fct_orders. Any other may refer to a row of another table. */
static bool is_named_for_model(struct subject *subject, const char *name)
{
    const char *thing = name_identified(subject->arena, subject->workspace->words, name);
    return !thing || name_ends_in(subject->arena, subject->node->name, thing) ||
           NAME_SAYS(subject, thing, own_keys);
}

/* The end of its alias. A package's macro may do the hashing, but the author chose the parts. */
static struct span place_of(const struct output *output)
{
    if (output->field)
        return place_of(field_origin(output->field)->output);
    if (output->branches.count)
        return place_of(output->branches.items[0]);
    struct span item = output->expr->item_span;
    return span_known(item) ? (struct span){item.end - 1, item.end} : NOWHERE;
}

static void check_repeats(struct subject *subject, struct output *output, bool is_first)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    size_t parts = parts_of(subject->arena, output);
    bool is_named = is_named_for_model(subject, output->name);
    struct table_key key = {.names = {&output->name, 1, 1}};
    bool may_be_key =
        subject->node->keys.count ? is_named && parts > 1 : is_named || (is_first && parts > 1);
    if (!parts || !may_be_key || table_repeats_key(subject, table, key) != YES)
        return;
    const char *value = spell_name(speller, output->name);
    struct key_counts counts =
        count_keys(subject, point_table(table.from), &(strings){&value, 1, 1}, NULL);
    bool is_plain_slip = is_named && parts > 1 && repeats_are_few(counts);
    if (!counts.repeated || (!is_named && counts.repeated * 3 > counts.keys) ||
        (!is_plain_slip && (subject->node->keys.count || has_other_grain(subject, table) != NO)))
        return;

    cJSON *finding =
        FINDING(subject, &too_coarse, output->name, place_of(output), output->name,
                spell_number(speller, counts.repeated), spell_number(speller, counts.keys));
    finding_show(subject, finding, counts.reading);
    finding_show_rows(subject, finding, table_key_repeats(subject, table, key));
    finding_weight(finding, counts.repeated, counts.keys);
    struct suspect suspect = {.query = subject->sql->root};
    vec_push(subject->arena, &suspect.names, output->name);
    finding_suspect(subject, finding, suspect);
}

static void gather_operands(exprs *operands, struct arena *arena, struct expr *expr)
{
    if (!is_concatenation(expr))
        vec_push(arena, operands, expr);
    else
        vec_each (arg, &expr->args)
            gather_operands(operands, arena, arg);
}

/* 1 and 23 give the same text as 12 and 3. */
static void check_separators(struct subject *subject, struct output *output)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs nodes = expr_nodes(arena, output->expr), operands = {0};
    struct expr *whole = NULL;
    vec_each (node, &nodes)
        if (!whole && is_concatenation(node))
            gather_operands(&operands, arena, whole = node);
    strings parts = {0};
    bool touch = false, follows_column = false;
    vec_each (operand, &operands) {
        bool is_column = expr_fields(arena, operand).count;
        touch |= is_column && follows_column;
        follows_column = is_column;
        if (is_column)
            vec_push(arena, &parts, expr_sql(arena, operand));
    }
    if (!touch || !spell_list(speller, &parts) || !expr_sql(arena, whole) ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    strings present = spell_each(speller, FORM_NOT_NULL, &parts);
    struct reading reading =
        PROBE(subject->prober,
              point_where(speller, point_tentative(point_input(speller, output->query, NULL)),
                          spell_all(speller, &present)),
              {"combinations", SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &parts))},
              {"keys", SPELL(speller, DISTINCT_VALUES, expr_sql(arena, whole))});
    int64_t combinations = reading_int(reading, 0), keys = reading_int(reading, 1);
    if (combinations <= keys)
        return;
    cJSON *finding = FINDING(subject, &run_together, output->name, whole->span, output->name,
                             spell_number(speller, combinations), spell_number(speller, keys));
    finding_show(subject, finding, reading);
    finding_weight(finding, combinations - keys, combinations);
    patches parted = {0};
    vec_each (operand, &operands)
        if (operand_index + 1 < operands.count && expr_fields(arena, operand).count &&
            expr_fields(arena, operands.items[operand_index + 1]).count)
            patch_after(arena, &parted, expr_bracketed_span(operand),
                        expr_is(operand->parent, "||") ? " || '-'" : ", '-'");
    finding_suspect(subject, finding,
                    suspect_rewritten(arena, whole, "put a hyphen between the parts", parted));
}

static bool is_called_key(struct subject *subject, const struct output *output)
{
    return output->name && (name_is_id(subject->workspace->words, output->name) ||
                            NAME_ENDS_IN(subject, output->name, own_keys));
}

void check_made_keys(struct subject *subject)
{
    vec_each (query, &subject->sql->queries)
        vec_each (output, &query->outputs)
            if (query_is_measurable(query) && output->expr && !output->reads_many_rows &&
                is_called_key(subject, output))
                check_separators(subject, output);
    vec_each (output, &subject->sql->root->outputs)
        if (is_called_key(subject, output) && !findings_have(subject->findings, STATUS_WARN))
            check_repeats(subject, output, !output_index);
}
