/* A column whose type is of another family than its YML's, and the cast that mends it. */
#include "agents/facts/base_version.h"
#include "agents/facts/compare.h"
#include "agents/facts/table.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"

#define MESSAGE "{} is {}, and the YML declares {}"
static const struct kind newly_declared = {"wrong-type", STATUS_FAIL, MESSAGE,
                                           .grade = GRADE_PROVEN},
                         long_declared = {"wrong-type", STATUS_FAIL, .message = MESSAGE};

/* The YML's text goes into SQL, so it must be a type's name and nothing more. */
static bool is_type_name(struct arena *arena, const char *type)
{
    const struct tokens *tokens = tokens_read(arena, type);
    vec_each (token, &tokens->list) {
        bool in_brackets = token.enclosing >= 0;
        if (in_brackets ? token.kind != TOKEN_NUMBER && !token_is(tokens, (int)token_index, ",")
                        : token.kind != TOKEN_WORD && token.partner == (int)token_index)
            return false;
    }
    return !tokens->comments.count;
}

/* True for a value that the cast would lose or change. */
static const char *loss_condition(struct subject *subject, const struct column_match *match)
{
    const struct speller *speller = subject->speller;
    const char *column = spell_quoted(speller, match->actual->name);
    const char *cast = SPELL(speller, TRY_CAST, column, match->declared.data_type);
    enum type_family wanted = type_family_of(match->declared.data_type);
    const char *common = match->actual->type;
    /* Text has many spellings of one value, so it is compared as the widest type of its kind. */
    if (type_family_of(common) == TYPE_TEXT && wanted != TYPE_INTEGER)
        common = wanted == TYPE_DATE      ? "timestamp"
                 : wanted == TYPE_DECIMAL ? SPELL(speller, DOUBLE_TYPE)
                                          : match->declared.data_type;
    return SPELL(speller, BOTH, SPELL(speller, NOT_NULL, column),
                 SPELL(speller, EITHER, SPELL(speller, IS_NULL, cast),
                       SPELL(speller, DIFFERENT, SPELL(speller, TRY_CAST, cast, common),
                             SPELL(speller, TRY_CAST, column, common))));
}

/* ORDER BY and later items that name the column go on meaning the value before the cast. */
static void keep_references(patches *list, struct arena *arena, const struct output *output)
{
    const char *value = output->field ? field_sql(arena, output->field)
                                      : arena_printf(arena, "(%s)", expr_sql(arena, output->expr));
    vec_each (expr, &output->query->exprs)
        if (expr->output == output && expr->clause != CLAUSE_GROUP && span_known(expr->span) &&
            (expr->clause != CLAUSE_ORDER || !output->query->distinct))
            patch_replace(arena, list, expr->span, value);
}

static bool cast_output(patches *list, struct subject *subject, struct output *output,
                        const char *type)
{
    struct arena *arena = subject->arena;
    struct query *query = output->query;
    vec_each (branch, &output->branches)
        if (!cast_output(list, subject, branch, type))
            return false;
    if (output->branches.count)
        return true;
    const struct speller *speller = speller_for(subject, query);
    const char *name = spell_name(speller, output->name);
    if (output->expr && span_known(output->expr->span)) {
        struct span span = output->expr->alias ? output->expr->span : output->expr->item_span;
        keep_references(list, arena, output);
        const char *cast = SPELL(speller, CAST, PATCH_HOLE, type);
        patch_around(arena, list, span,
                     output->expr->alias ? cast : SPELL(speller, NAMED, cast, name));
        return true;
    }
    if (!output->field || !output->item)
        return false;
    const struct source *table = output->field->source;
    bool is_only_reader =
        table->query && query_is_own(table->query) && (!table->cte || table->cte->uses == 1);
    if (is_only_reader && output->field->output &&
        cast_output(list, subject, output->field->output, type))
        return true;
    const struct star *star = output->item->star;
    if (!subject->db->dialect->has_star_replace || !star || star->replaced.count ||
        star->renamed_to.count || !span_known(output->item->item_span))
        return false;
    const char *cast = SPELL(speller, CAST, edit_field_name(arena, output->field), type);
    patch_around(arena, list, output->item->item_span,
                 SPELL(speller, REPLACE, PATCH_HOLE, SPELL(speller, NAMED, cast, name)));
    return true;
}

/* The model's present rows, with just that column cast. */
static struct point expected_rows(struct subject *subject, const struct column_match *match)
{
    const struct speller *speller = subject->speller;
    strings items = {0};
    vec_each (column, table_of_model(subject).columns) {
        const char *name = spell_quoted(speller, column.name);
        vec_push(
            subject->arena, &items,
            text_equal(column.name, match->actual->name)
                ? SPELL(speller, NAMED, SPELL(speller, CAST, name, match->declared.data_type), name)
                : name);
    }
    return point_tentative(
        point_select(speller, point_changed(subject, NULL), spell_list(speller, &items), ""));
}

static void offer_cast(struct subject *subject, cJSON *finding, const struct column_match *match,
                       struct output *output)
{
    struct arena *arena = subject->arena;
    const char *type = match->declared.data_type, *name = match->actual->name;
    struct reading losses =
        PROBE(subject->prober, point_tentative(point_table(subject->from)),
              {"values that a cast would change",
               SPELL(subject->speller, ROWS_WHERE, loss_condition(subject, match))});
    if (reading_exceeds(losses) != NO) {
        finding_hint(finding, "A cast would fail or change values, so no rule makes one.");
        if (losses.rows)
            finding_show(subject, finding, losses);
        return;
    }
    bool spells_numbers = type_family_of(type) == TYPE_TEXT &&
                          type_family_is_number(type_family_of(match->actual->type));
    const char *child = spells_numbers ? child_ordering_by(subject, name) : NULL;
    if (child) {
        finding_hint(
            finding,
            arena_printf(arena,
                         "No rule casts it, because %s orders by it, and as text 9 comes after 10.",
                         child));
        return;
    }
    struct remedy remedy = {.summary = arena_printf(arena, "cast %s to %s", name, type),
                            .column = name};
    if (!cast_output(&remedy.patches, subject, output, type) ||
        same_rows(subject, expected_rows(subject, match),
                  point_tentative(point_changed(subject, &remedy.patches))) != YES) {
        finding_hint(finding, "No rule can cast it and leave the other columns as they are.");
        return;
    }
    const char *expression = output->expr ? expr_sql(arena, output->expr) : NULL;
    remedy.expression = SPELL(subject->speller, CAST, expression ? expression : name, type);
    finding_offer(subject, finding, &remedy);
}

void report_wrong_type(struct subject *subject, const struct column_match *match)
{
    const char *name = match->actual->name;
    bool is_new =
        subject_is_new(subject) || subject_newly_declares(subject, name, match->declared.data_type);
    cJSON *finding = FINDING(subject, is_new ? &newly_declared : &long_declared, name, NOWHERE,
                             name, match->actual->type, match->declared.data_type);
    struct output *output = subject->sql ? query_output(subject->sql->root, name) : NULL;
    if (!output)
        return;
    if (output->item)
        finding_locate(subject, finding, output->item->item_span);
    if (subject->in_scope && is_type_name(subject->arena, match->declared.data_type))
        offer_cast(subject, finding, match, output);
}
