/* A view that DuckDB keeps as text, a macro or a function outlives the table that it reads. It
 * breaks when a column that it uses is gone, or holds another kind of value. */
#include <string.h>

#include "agents/plan/steps.h"
#include "lib/base/text.h"

static bool ends_in(const char *text, const char *end, const char *name)
{
    size_t length = name ? strlen(name) : 0;
    return length && (size_t)(end - text) >= length &&
           strncasecmp(end - length, name, length) == 0 &&
           (end - length == text || !text_is_word_byte(*(end - length - 1)));
}

static const char *before_quotes(const char *text, const char *at)
{
    while (at > text && strchr("\"` \t\r\n", at[-1]))
        at--;
    return at;
}

/* A shared warehouse has the same names in each developer's schema and in production's. */
static bool view_may_read(const char *text, const struct relation *relation)
{
    for (const char *at = text; (at = strcasestr(at, relation->name)); at++) {
        const char *dot = before_quotes(text, at), *end = at + strlen(relation->name);
        if (!ends_in(text, end, relation->name) || text_is_word_byte(*end))
            continue;
        if (dot == text || dot[-1] != '.')
            return true;
        const char *qualifier = before_quotes(text, dot - 1);
        /* DuckDB and Snowflake let the schema be left out. */
        if (ends_in(text, qualifier, relation->schema) ||
            ends_in(text, qualifier, relation->database) ||
            (qualifier > text && qualifier[-1] == '.'))
            return true;
    }
    return false;
}

static bool is_outside_reader(struct planner *planner, const struct step *step,
                              const struct tie *tie)
{
    if ((tie->kind != TIE_READER && tie->kind != TIE_RIGID_READER) ||
        !text_mentions(tie->detail, step->relation->name))
        return false;
    if (text_mentions(tie->type, "view") && !view_may_read(tie->detail, step->relation))
        return false;
    const struct dbt_node *node = manifest_by_relation(
        planner->workspace->manifest, step->node->database, tie->home_schema, tie->home);
    if (node && (node == step->node || step_of(planner, node)->is_built))
        return false;
    return !step->is_built || !tie_is_remade(planner, tie, step->node);
}

static bool is_alike(const struct tie *tie, const char *left, const char *right)
{
    enum type_family before = type_family_of(left), after = type_family_of(right);
    if (tie->kind == TIE_RIGID_READER)
        return text_equal_nocase(left, right);
    return before == after || (type_family_is_number(before) && type_family_is_number(after));
}

/* How the change of the columns reaches the reader; NULL if it does not. */
static const char *breakage(struct arena *arena, const struct tie *tie, const columns *before,
                            const columns *after)
{
    bool takes_all = strchr(tie->detail, '*');
    vec_each (column, before) {
        int at = columns_find(after, column.name);
        if (!takes_all && !text_mentions(tie->detail, column.name))
            continue;
        if (at < 0)
            return arena_printf(arena, "would lose its column %s", column.name);
        if (!is_alike(tie, column.type, after->items[at].type))
            return arena_printf(arena, "would have its column %s as %s, and not %s", column.name,
                                after->items[at].type, column.type);
        if (takes_all && tie->kind == TIE_RIGID_READER &&
            ((size_t)at != column_index || after->count != before->count))
            return "would have other columns";
    }
    return NULL;
}

static const char *objection_to(struct planner *planner, struct step *step)
{
    struct arena *arena = planner->arena;
    struct preview preview;
    columns after = {0};
    enum answer binds = UNKNOWN;
    bool was_asked = false;
    vec_each (tie, &planner->ties) {
        if (!is_outside_reader(planner, step, &tie))
            continue;
        if (!was_asked && preview_open(&preview, planner, step))
            binds =
                probe_binds(&after, NULL, prober_new(arena, planner->workspace->db), preview.sql);
        was_asked = true;
        /* dbt leaves a table as it is when its query is refused; a view of it just stops working.
         */
        if (binds == NO && !step_is_virtual(step))
            return NULL;
        const char *change = binds == YES ? breakage(arena, &tie, &step->relation->columns, &after)
                             : binds == NO
                                 ? "would no longer run"
                                 : "may get other columns, which cannot be told beforehand";
        if (change)
            return arena_printf(arena,
                                "rebuilding it would break the %s %s.%s, which is outside this "
                                "build: %s %s",
                                tie.type, tie.home_schema, tie.name, step->node->name, change);
    }
    return NULL;
}

bool protect_readers(struct planner *planner)
{
    for (size_t i = 0; planner->ties.count && i < planner->count; i++) {
        struct step *step = &planner->steps[i];
        if (!step->changes || !step->relation || step->node->kind == DBT_SNAPSHOT ||
            (step->node->kind == DBT_SEED && !step_needs_full_refresh(planner, step)))
            continue;
        const char *objection = objection_to(planner, step);
        if (objection) {
            step_hold_still(planner, step, objection);
            return true;
        }
    }
    return false;
}
