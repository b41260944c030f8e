/* A column whose type is of another family than its YML's, and the cast that mends it. */
#include "agents/facts/compare.h"
#include "agents/findings/remedy.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"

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
    struct arena *arena = subject->arena;
    const struct dialect *dialect = subject->db->dialect;
    const char *column = sql_quote_name(arena, match->actual->name);
    const char *cast = dialect->try_cast(arena, column, match->declared.data_type);
    enum type_family wanted = type_family_of(match->declared.data_type);
    const char *common = match->actual->type;
    /* Text has many spellings of one value, so it is compared as the widest type of its kind. */
    if (type_family_of(common) == TYPE_TEXT && wanted != TYPE_INTEGER)
        common = wanted == TYPE_DATE      ? "timestamp"
                 : wanted == TYPE_DECIMAL ? "double precision"
                                          : match->declared.data_type;
    return arena_printf(arena, "%s is not null and (%s is null or %s is distinct from %s)", column,
                        cast, dialect->try_cast(arena, cast, common),
                        dialect->try_cast(arena, column, common));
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
    const char *cast = edit_keywords(arena, query, "cast"), *as = edit_keywords(arena, query, "as");
    const char *name = sql_plain_name(arena, output->name);
    if (output->expr && span_known(output->expr->span)) {
        struct span span = output->expr->alias ? output->expr->span : output->expr->item_span;
        keep_references(list, arena, output);
        patch_before(arena, list, span, arena_printf(arena, "%s(", cast));
        patch_after(arena, list, span,
                    output->expr->alias ? arena_printf(arena, " %s %s)", as, type)
                                        : arena_printf(arena, " %s %s) %s %s", as, type, as, name));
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
    patch_after(arena, list, output->item->item_span,
                arena_printf(arena, " %s (%s(%s %s %s) %s %s)",
                             edit_keywords(arena, query, "replace"), cast,
                             edit_field_name(arena, output->field), as, type, as, name));
    return true;
}

/* The model's present rows, with just that column cast. */
static const char *expected_rows(struct subject *subject, const struct column_match *match)
{
    struct arena *arena = subject->arena;
    struct error ignored; /* the match came from these columns */
    strings items = {0};
    vec_each (column, subject_columns(&ignored, subject)) {
        const char *name = sql_quote_name(arena, column.name);
        vec_push(
            arena, &items,
            text_equal(column.name, match->actual->name)
                ? arena_printf(arena, "cast(%s as %s) as %s", name, match->declared.data_type, name)
                : name);
    }
    return arena_printf(arena, "select %s from (%s\n) as _before",
                        strings_join(arena, &items, ", "), subject->code);
}

static void offer_cast(struct subject *subject, cJSON *finding, const struct column_match *match,
                       struct output *output)
{
    struct arena *arena = subject->arena;
    const char *type = match->declared.data_type, *name = match->actual->name;
    const char *losses = arena_printf(arena, "select count(*) from %s where %s", subject->from,
                                      loss_condition(subject, match));
    struct error failure;
    int64_t lost;
    if (subject_number(&lost, &failure, subject, losses) < 0 || lost) {
        finding_hint(finding, "A cast would fail or change values, so no rule makes one.");
        if (lost) {
            finding_number(finding, "values that a cast would change", lost);
            finding_evidence(finding, losses, NULL);
        }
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
    struct remedy remedy = {.grade = GRADE_PROVEN,
                            .summary = arena_printf(arena, "cast %s to %s", name, type),
                            .column = name};
    bool same = false;
    if (!cast_output(&remedy.patches, subject, output, type) ||
        compare_rows(&same, &failure, subject, expected_rows(subject, match),
                     cut_changed(arena, subject->sql, &remedy.patches)) < 0 ||
        !same) {
        finding_hint(finding, "No rule can cast it and leave the other columns as they are.");
        return;
    }
    const char *expression = output->expr ? expr_sql(arena, output->expr) : NULL;
    remedy.expression = arena_printf(arena, "cast(%s as %s)", expression ? expression : name, type);
    finding_offer(subject, finding, &remedy);
}

void report_wrong_type(struct subject *subject, const struct column_match *match)
{
    const char *name = match->actual->name;
    cJSON *finding = finding_add(subject, fail_in_scope(subject), "wrong-type", name,
                                 "%s is %s, and the YML declares %s", name, match->actual->type,
                                 match->declared.data_type);
    struct output *output = subject->sql ? query_output(subject->sql->root, name) : NULL;
    if (!output)
        return;
    if (output->item)
        finding_locate(subject, finding, output->item->item_span);
    if (subject->in_scope && is_type_name(subject->arena, match->declared.data_type))
        offer_cast(subject, finding, match, output);
}
