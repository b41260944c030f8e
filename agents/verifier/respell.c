#include "agents/verifier/respell.h"

#include <math.h>
#include <string.h>

#include "agents/facts/naming.h"
#include "agents/findings/remedy.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"

enum { SLIP = 2, CHOICES = 3, MOST_MISSPELT = 20 };
static const double FARTHEST = 0.5, AS_NEAR = 0.1;

/* One wrong name, wherever it would be put right in the same ways. */
struct misspelling {
    const char *typed;
    strings nearest;
    exprs uses;
};
typedef VEC(struct misspelling *) misspellings;

static const char *typed_name(const struct expr *column)
{
    return column->path.items[column->path.count - 1];
}

static bool is_bare_item(const struct expr *expr)
{
    return expr->clause == CLAUSE_SELECT && !expr->parent && !expr->alias;
}

static bool has_words_of(struct arena *arena, const char *whole, const char *part)
{
    strings words = text_split(arena, whole, "_ "), wanted = text_split(arena, part, "_ ");
    vec_each (word, &wanted)
        if (!strings_has_nocase(&words, word))
            return false;
    return true;
}

/* The share of letters that differ; over FARTHEST for a name that cannot have been meant. */
static double remoteness(struct subject *subject, const char *typed, const char *name)
{
    const struct vocabulary *words = subject->workspace->words;
    size_t distance = edit_distance(typed, name);
    double share =
        (double)distance / (double)(strlen(typed) > strlen(name) ? strlen(typed) : strlen(name));
    if (distance <= SLIP && share < FARTHEST)
        return share;
    if (name_is_id(words, typed) != name_is_id(words, name))
        return 1;
    bool shares_words =
        has_words_of(subject->arena, typed, name) || has_words_of(subject->arena, name, typed);
    return shares_words ? fmin(share, FARTHEST) : share;
}

static strings names_in_reach(struct arena *arena, const struct expr *column)
{
    const char *qualifier =
        column->path.count > 1 ? column->path.items[column->path.count - 2] : NULL;
    strings names = {0};
    if (!qualifier && column->clause > CLAUSE_WHERE)
        vec_each (item, &column->query->items)
            if (item->alias)
                vec_push(arena, &names, item->alias);
    size_t aliases = names.count;
    for (struct query *query = column->query; query && names.count == aliases;
         query = query->parent)
        vec_each (table, &query->tables)
            if (!qualifier || text_equal_nocase(table->name, qualifier))
                vec_each (field, &table->fields)
                    vec_push(arena, &names, field->name);
    return names;
}

/* Only those that are about as near as the nearest. A name that would be selected twice ends the
 * list: the author has that column, and wants another. */
static strings nearest_names(struct subject *subject, const struct expr *column)
{
    strings names = names_in_reach(subject->arena, column), nearest = {0};
    const char *typed = typed_name(column);
    for (double limit = FARTHEST; nearest.count < CHOICES;) {
        const char *best = NULL;
        vec_each (name, &names)
            if (!strings_has_nocase(&nearest, name) && remoteness(subject, typed, name) <= limit &&
                (!best || remoteness(subject, typed, name) < remoteness(subject, typed, best)))
                best = name;
        if (!best || (is_bare_item(column) && query_output(column->query, best)))
            break;
        limit = fmin(limit, remoteness(subject, typed, best) + AS_NEAR);
        vec_push(subject->arena, &nearest, best);
    }
    return nearest;
}

static misspellings find_misspellings(struct subject *subject)
{
    struct arena *arena = subject->arena;
    misspellings found = {0};
    vec_each (expr, subject_exprs(subject)) {
        if (expr->kind != EXPR_COLUMN || expr->field || expr->output || expr->is_parameter ||
            found.count == MOST_MISSPELT)
            continue;
        strings nearest = nearest_names(subject, expr);
        struct misspelling *known = NULL;
        if (!nearest.count)
            continue;
        vec_each (earlier, &found)
            if (text_equal_nocase(earlier->typed, typed_name(expr)) &&
                text_equal(earlier->nearest.items[0], nearest.items[0]))
                known = earlier;
        if (!known) {
            *(known = NEW(arena, struct misspelling)) =
                (struct misspelling){typed_name(expr), nearest, {0}};
            vec_push(arena, &found, known);
        }
        vec_push(arena, &known->uses, expr);
    }
    return found;
}

/* Whether something expects the output under its wrong name: the YML, the readers of the table as
 * it was last built, or a later query. */
static bool name_is_expected(struct subject *subject, const struct expr *item)
{
    const char *name = typed_name(item);
    if (dbt_node_column(subject->node, name) ||
        (subject->relation && columns_find(&subject->relation->columns, name) >= 0))
        return true;
    vec_each (expr, subject_exprs(subject))
        if (expr->field && expr->field->output && expr->field->output->item == item)
            return true;
    return false;
}

static void respell(patches *list, struct subject *subject, const struct expr *use,
                    const char *name)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, use->query);
    const struct tokens *tokens = subject->sql->tokens;
    struct span last = tokens->list.items[tokens_at(tokens, use->span.end - 1)].span;
    const char *typed = sql_text(arena, subject->sql, last), *text = spell_name(speller, name);
    if (text_equal(text, name) && !text_equal(typed, text_lower(arena, typed)) &&
        text_equal(typed, text_upper(arena, typed)))
        text = text_upper(arena, text);
    if (is_bare_item(use) && name_is_expected(subject, use))
        text = SPELL(speller, NAMED, text, typed);
    patch_replace(arena, list, last, text);
}

void offer_respelling(struct subject *subject, cJSON *finding)
{
    struct arena *arena = subject->arena;
    struct error ignored; /* dbt has said what is wrong with SQL that cannot be read */
    misspellings found = subject->code && subject_sql(&ignored, subject)
                             ? find_misspellings(subject)
                             : (misspellings){0};
    /* The alternatives differ in the first name alone. */
    for (size_t choice = 0; found.count && choice < found.items[0]->nearest.count; choice++) {
        struct remedy remedy = {.alone = true};
        strings parts = {0};
        vec_each (wrong, &found) {
            const char *name = wrong->nearest.items[wrong_index ? 0 : choice];
            vec_each (use, &wrong->uses)
                respell(&remedy.patches, subject, use, name);
            vec_push(arena, &parts, arena_printf(arena, "%s for %s", name, wrong->typed));
        }
        remedy.summary = arena_printf(arena, "write %s", strings_join(arena, &parts, ", "));
        finding_suggest(subject, finding, &remedy);
    }
}
