#include "agents/facts/carry.h"

#include "agents/facts/columns.h"
#include "agents/facts/operands.h"
#include "lib/sql/edit.h"

#define CARRIED "_carried"
enum { MOST_STEPS = 32 };

bool edit_group_also_by(const struct speller *speller, patches *list, const struct query *query,
                        const char *key)
{
    if (query->groups.count || query->group_by_all)
        return edit_add_group_key(speller->arena, list, query, key);
    struct span last = query->clauses[query->where ? CLAUSE_WHERE : CLAUSE_FROM];
    patch_after(speller->arena, list, last,
                arena_printf(speller->arena, " %s", SPELL(speller, GROUP_BY, key)));
    return span_known(last);
}

static const char *carry_from(struct subject *subject, patches *list, struct field *field,
                              struct carried carried, int step);

static bool add_to_query(struct subject *subject, patches *list, struct output *output,
                         struct carried carried, int step)
{
    const struct speller *speller = subject->speller;
    struct query *query = output->query;
    struct expr *core = output->expr ? expr_core(output->expr) : NULL;
    if (core == carried.definition)
        return edit_add_item(subject->arena, list, query, NULL,
                             SPELL(speller, NAMED, carried.item, CARRIED), NULL) &&
               (!carried.is_group_key || edit_group_also_by(speller, list, query, carried.item));
    struct field *field = core ? core->field : output->field;
    const char *below = field && query_keeps_rows(query)
                            ? carry_from(subject, list, field, carried, step + 1)
                            : NULL;
    return below && (edit_star_covers(query, field->source) ||
                     edit_add_item(subject->arena, list, query, NULL, below, NULL));
}

static const char *carry_from(struct subject *subject, patches *list, struct field *field,
                              struct carried carried, int step)
{
    struct arena *arena = subject->arena;
    struct source *table = field->source;
    struct output *output = field->output;
    if (!output)
        output =
            node_column_output(subject->workspace, field_node_column(subject->workspace, field));
    bool is_looked_up =
        table != source_leading(table->owner->from) &&
        (!source_padded_by(table) ||
         side_meets_once(&subject->keys, source_leading(table->owner->from)) == CERTAINTY_NONE);
    patches above = {0};
    if (!output || !carried.item || is_looked_up || step == MOST_STEPS ||
        !add_to_query(subject, field->output ? list : &above, output, carried, step))
        return NULL;
    if (!field->output)
        patch_replace(
            arena, list, table->span,
            SPELL(subject->speller, SUBQUERY,
                  arena_printf(arena, "%s\n", cut_changed(arena, output->query->sql, &above)),
                  spell_name(subject->speller, table->name)));
    return field_sql(arena, &(struct field){.name = CARRIED, .source = table});
}

const char *carry_beside(struct subject *subject, patches *list, struct field *field,
                         struct carried carried)
{
    return carry_from(subject, list, field, carried, 0);
}
