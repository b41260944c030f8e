/* LAG and LEAD go by periods: the missing ones get a row of zeros, or the value is looked up by its
 * date. */
#include <stdlib.h>

#include "agents/facts/columns.h"
#include "agents/facts/windows.h"
#include "agents/search/proposal.h"
#include "lib/base/text.h"

static bool has_field(const exprs *list, const struct field *field)
{
    vec_each (expr, list)
        if (expr->field == field)
            return true;
    return false;
}

/* Each entity's periods, from its first to the last of all, with its totals or zero. NULL unless
 * the table has only the window's keys and totals. */
static const char *filled_query(struct subject *subject, const struct speller *speller,
                                const struct expr *window, const char *period)
{
    struct arena *arena = subject->arena;
    const struct source *table = window->query->from;
    const char *from = spell_name(speller, table->cte->name), *day = NULL;
    strings items = {0}, entity = {0}, matches = {0};
    vec_each (field, &table->fields) {
        const char *name = spell_name(speller, field->name);
        const char *own = arena_printf(arena, "%s.%s", from, name),
                   *spine = arena_printf(arena, "spine.%s", name);
        if (has_field(&window->partitions, field))
            vec_push(arena, &entity, name);
        else if (has_field(&window->orders, field))
            day = name;
        else if (definition_additivity(subject->workspace,
                                       field_definition(subject->workspace, field)) == ADDS_UP)
            spine = NULL;
        else
            return NULL;
        vec_push(arena, &items,
                 spine ? spine : SPELL(speller, NAMED, SPELL(speller, OR_ELSE, own, "0"), name));
        if (spine)
            vec_push(arena, &matches, SPELL(speller, EQUAL, own, spine));
    }
    if (!day || entity.count != window->partitions.count)
        return NULL;
    const char *group = entity.count ? SPELL(speller, GROUP_BY, spell_list(speller, &entity)) : "";
    const char *last =
        SPELL(speller, BRACKETED, SPELL(speller, SELECT, SPELL(speller, GREATEST, day), from));
    const char *days = SPELL(speller, PERIODS, SPELL(speller, LEAST, day), last,
                             spell_periods(speller, 1, period));
    if (!days)
        return NULL;
    bool is_date = expr_family(window->orders.items[0]) == TYPE_DATE;
    const char *others =
        entity.count ? arena_printf(arena, "%s, ", spell_list(speller, &entity)) : "";
    vec_push(arena, &entity,
             SPELL(speller, NAMED, is_date ? SPELL(speller, PERIOD_DAYS, days) : days, day));
    const char *spine = arena_printf(arena, "\n        %s\n        %s\n        %s\n    ",
                                     SPELL(speller, SELECT_ALONE, spell_list(speller, &entity)),
                                     SPELL(speller, FROM, from), group);
    return arena_printf(
        arena, "\n    %s\n    %s\n    %s\n",
        SPELL(speller, SELECT_ALONE, spell_list(speller, &items)),
        SPELL(speller, FROM,
              SPELL(speller, SUBQUERY, SPELL(speller, SPINE, spine, others, day), "spine")),
        SPELL(speller, LEFT_JOIN_ON, from,
              strings_join(arena, &matches, speller->shouts ? " AND " : " and ")));
}

static bool fill_periods(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const struct source *table = suspect->query->from;
    const char *period = suspect->names.items[0];
    const char *query = table->cte && !table->cte->ephemeral && !suspect->query->aggregates
                            ? filled_query(subject, speller, suspect->expr, period)
                            : NULL;
    if (!query)
        return false;
    const char *name = spell_name(speller, arena_printf(arena, "%s_filled", table->cte->name));
    bool is_named = false;
    vec_each (expr, &suspect->query->exprs)
        is_named |= !table->has_alias && expr->path.count > (expr->kind == EXPR_COLUMN);
    patches list = {0};
    patch_after(arena, &list, table->cte->span,
                arena_printf(arena, ",\n%s",
                             SPELL(speller, NAMED, name, SPELL(speller, BRACKETED, query))));
    patch_replace(arena, &list, table->name_span,
                  is_named ? SPELL(speller, NAMED, name, spell_name(speller, table->name)) : name);
    remedies_add(found, subject, NULL,
                 arena_printf(arena, "give each missing %s a row of zeros", period), list);
    return true;
}

static void look_up_by_date(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *period = suspect->names.items[0];
    patches list = {0};
    vec_each (window, &suspect->query->exprs) {
        if (!window_is_shift(window) || !windows_alike(arena, suspect->expr, window))
            continue;
        struct expr **args = window->args.items;
        long count = window->args.count > 1 ? strtol(args[1]->name, NULL, 10) : 1;
        const char *distance = spell_frame_periods(speller, count, period);
        const char *value = window_by_periods(
            speller, window, SPELL(speller, GREATEST, expr_sql(arena, args[0])),
            text_equal(window->name, "lag") ? SPELL(speller, EARLIER_FRAME, distance)
                                            : SPELL(speller, LATER_FRAME, distance),
            period);
        if (window->args.count > 2)
            value = SPELL(speller, OR_ELSE, value, expr_sql(arena, args[2]));
        if (count < 1 || !value)
            return;
        patch_replace(arena, &list, window->span, value);
    }
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "look the other %s up by its date", period), list);
}

/* A default of zero says that a period with no row had nothing. */
static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    const struct expr *window = suspect->expr;
    const struct expr *otherwise = window->args.count > 2 ? window->args.items[2]
                                   : expr_is(window->parent, "coalesce")
                                       ? window->parent->args.items[window->parent->args.count - 1]
                                       : NULL;
    if (!otherwise || !text_equal(otherwise->name, "0") || !fill_periods(found, subject, suspect))
        look_up_by_date(found, subject, suspect);
}

const struct candidate candidate_shift_by_period = {"shift-over-gaps", propose};
