/* A declared key that is NULL is taken from the side of a join that has it, or its rows go. */
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "spec/spec.h"

/* What the outer join that pads this field holds equal to it; or NULL. */
static struct field *key_opposite(struct arena *arena, const struct field *field)
{
    struct source *join = source_padded_by(field->source);
    struct join_keys keys = join ? join_keys_of(arena, join) : (struct join_keys){0};
    if (keys.left_fields.count != keys.left.count || keys.right_fields.count != keys.left.count)
        return NULL;
    vec_each (left, &keys.left_fields) {
        struct field *right = keys.right_fields.items[left_index];
        if (left == field || right == field)
            return left == field ? right : left;
    }
    return NULL;
}

static bool take_other_side(remedies *found, struct subject *subject, const struct output *output)
{
    struct arena *arena = subject->arena;
    struct field *other = output->expr ? key_opposite(arena, output->field) : NULL;
    if (!other || !query_is_own(output->query))
        return false;
    const struct speller *speller = speller_for(subject, output->query);
    const char *value = field_sql(arena, other);
    if (source_padded_by(other->source))
        value = SPELL(speller, COALESCE,
                      arena_printf(arena, "%s, %s", expr_sql(arena, output->expr), value));
    struct remedy remedy = {.summary = arena_printf(arena, "take %s as %s", output->name, value),
                            .query = output->query};
    patch_replace(arena, &remedy.patches, output->expr->span,
                  output->expr->alias
                      ? value
                      : SPELL(speller, NAMED, value, spell_name(speller, output->name)));
    vec_each (group, &output->query->groups)
        if (group->field == output->field)
            patch_replace(arena, &remedy.patches, group->span, value);
    vec_push(arena, found, remedy);
    return true;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct output *key = query_output(suspect->query, suspect->names.items[0]);
    for (const struct output *output = key; output && output->field; output = output->field->output)
        if (take_other_side(found, subject, output))
            return;
    /* A key that the model computes is NULL by a fault in that, which dropping rows would hide. */
    const struct field *origin = key && key->field ? field_origin(key->field) : NULL;
    if (!origin || !origin->source->relation)
        return;
    const char *summary = arena_printf(arena, "leave out the rows with no %s", key->name);
    struct remedy remedy = {summary, .query = key->query, .bullet = SPEC_FILTERS,
                            .bullet_text = summary};
    edit_add_filter(
        arena, &remedy.patches, key->query,
        SPELL(speller_for(subject, key->query), NOT_NULL, edit_field_name(arena, key->field)));
    vec_push(arena, found, remedy);
}

const struct candidate candidate_fill_key = {"null-key", propose};
