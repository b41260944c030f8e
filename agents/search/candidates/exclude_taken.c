/* A later branch of a UNION leaves out the ids that the first has. */
#include "agents/search/candidate.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"
#include "spec/spec.h"

static struct field *field_at(const struct query *branch, const struct output *output)
{
    vec_each (part, &output->branches)
        if (part && part->query == branch)
            return part->field;
    return NULL;
}

/* `suspect->query` is the UNION. */
static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct query *whole = suspect->query;
    const struct output *id = query_output(whole, suspect->names.items[0]);
    if (!id || whole->branches.count != 2)
        return;
    struct query *first = whole->branches.items[0], *later = whole->branches.items[1];
    struct field *taken = field_at(first, id), *own = field_at(later, id);
    const struct source_map *map = subject_map(&(struct error){0}, subject);
    if (!taken || !own || !map || first->joins.count || query_filters(first))
        return;
    const struct speller *speller = speller_for(subject, later);
    struct span table = taken->source->path.count ? taken->source->name_span : taken->source->span;
    const char *name = spell_name(speller, taken->name),
               *tables[] = {sql_text(arena, subject->sql, table),
                            source_map_text(arena, map, table)};
    const char *summary = arena_printf(arena, "leave out of the second branch each %s that %s has",
                                       id->name, source_label(taken->source));
    patches versions[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        const char *ids = SPELL(speller, SELECT, name,
                                SPELL(speller, WHERE, tables[i], SPELL(speller, NOT_NULL, name)));
        if (!ids)
            return;
        edit_add_filter(arena, &versions[i], later,
                        SPELL(speller, NOT_AMONG, edit_field_name(arena, own), ids));
    }
    vec_each (patch, &versions[1])
        versions[0].items[patch_index].jinja = patch.text;
    vec_push(arena, found,
             (struct remedy){summary, versions[0], later, .bullet = SPEC_FILTERS,
                             .bullet_text = summary});
}

const struct candidate candidate_exclude_taken = {"listed-twice", propose};
