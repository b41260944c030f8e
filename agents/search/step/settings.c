/* Edits of an incremental model's config. */
#include "agents/facts/table.h"
#include "agents/search/step/edit.h"
#include "lib/base/text.h"
#include "lib/dbt/strategy.h"
#include "lib/sql/lineage.h"
#include "lib/template/config_call.h"

struct step_edit step_edit_new(const struct step_evidence *evidence, const char *summary)
{
    return (struct step_edit){summary, .strategy = evidence->increment->strategy};
}

static bool is_unique(struct subject *model, const strings *names)
{
    strings quoted = {0};
    vec_each (name, names)
        vec_push(model->arena, &quoted, spell_quoted(model->speller, name));
    const char *list = spell_list(model->speller, &quoted);
    struct point rows = point_tentative(point_of(model->speller, model->code));
    return names->count &&
           probe_has_rows(model->prober, point_groups_of_several(model->speller, rows, list)) == NO;
}

/* The declared key, the one that the SQL gives, or else the first column if that is unique. */
static strings known_key(const struct increment *increment)
{
    struct subject *model = increment->model;
    const struct dbt_key *grain = dbt_node_grain(model->node);
    key_list keys =
        keys_of_table_from(model->arena, &model->keys, model->sql->root, CERTAINTY_GUESSED);
    strings names = {0};
    if (grain && grain->origin != DBT_KEY_CONFIG)
        names = grain->columns;
    else if (keys.count)
        names = keys.items[0].names;
    else if (increment->compared.count)
        vec_push(model->arena, &names, increment->compared.items[0].name);
    return is_unique(model, &names) ? names : (strings){0};
}

static bool set_key(struct step_edit *edit, const struct step_evidence *evidence,
                    const strings *names)
{
    struct subject *model = evidence->increment->model;
    struct arena *arena = model->arena;
    const char *replacing = dbt_replacing_strategy(model->node->manifest);
    edit->strategy.key = (strings){0};
    edit->strategy.key_is_expression = false;
    vec_each (name, names)
        vec_push(arena, &edit->strategy.key, spell_name(model->speller, name));
    if (text_equal(dbt_node_strategy(arena, model->node), "append") &&
        !config_set_names(arena, &edit->settings, evidence->source, "incremental_strategy",
                          &(strings){&replacing, 1, 1}))
        return false;
    return names->count && config_set_names(arena, &edit->settings, evidence->source, "unique_key",
                                            &edit->strategy.key);
}

void propose_with_key(step_edits *found, const struct step_evidence *evidence,
                      struct step_edit edit)
{
    struct arena *arena = evidence->increment->model->arena;
    if (!edit.strategy.key.count) {
        strings key = known_key(evidence->increment);
        if (!set_key(&edit, evidence, &key))
            return;
        edit.summary = arena_printf(arena, "%s%sreplace rows by the unique_key %s", edit.summary,
                                    *edit.summary ? ", and " : "", strings_join(arena, &key, ", "));
    }
    vec_push(arena, found, edit);
}

/* The key's columns, with a surrogate replaced by those of the table that it is made from. */
static strings key_parts(const struct increment *increment)
{
    struct arena *arena = increment->model->arena;
    struct query *root = increment->model->sql->root;
    strings key = increment_key_names(increment), parts = {0};
    if (key.count != 1)
        return key;
    struct lineage made = lineage_of_output(arena, query_output(root, key.items[0]));
    vec_each (field, &made.fields)
        vec_each (output, &root->outputs)
            if (output->field && field_origin(output->field) == field &&
                !text_equal_nocase(output->name, key.items[0]))
                strings_add_once(arena, &parts, output->name);
    return parts;
}

static void propose_keys(step_edits *found, const struct step_evidence *evidence)
{
    struct subject *model = evidence->increment->model;
    strings parts = key_parts(evidence->increment);
    for (size_t dropped = parts.count; parts.count > 1 && dropped--;) {
        strings rest = {0};
        vec_each (part, &parts)
            if (part_index != dropped)
                vec_push(model->arena, &rest, part);
        struct step_edit edit = step_edit_new(
            evidence, arena_printf(model->arena, "make the unique_key %s, without %s",
                                   strings_join(model->arena, &rest, ", "), parts.items[dropped]));
        if (is_unique(model, &rest) && set_key(&edit, evidence, &rest))
            vec_push(model->arena, found, edit);
    }
}

static void propose_updates(step_edits *found, const struct step_evidence *evidence)
{
    const struct increment *increment = evidence->increment;
    struct arena *arena = increment->model->arena;
    strings updated = json_strings(arena, json_get(increment->config, "merge_update_columns"));
    size_t listed = updated.count;
    struct step_edit edit =
        step_edit_new(evidence, arena_printf(arena, "have the merge update %s",
                                             strings_join(arena, &evidence->changed, ", ")));
    edit.strategy.kept = (strings){0};
    vec_each (column, &increment->columns) {
        const char *name = spell_quoted(evidence->increment->model->speller, column.name);
        if (strings_has(&increment->strategy.kept, name) &&
            strings_has(&evidence->changed, column.name))
            vec_push(arena, &updated, column.name);
        else if (strings_has(&increment->strategy.kept, name))
            vec_push(arena, &edit.strategy.kept, name);
    }
    if (listed && updated.count > listed &&
        config_set_names(arena, &edit.settings, evidence->source, "merge_update_columns", &updated))
        vec_push(arena, found, edit);
}

static void propose_no_predicates(step_edits *found, const struct step_evidence *evidence)
{
    struct arena *arena = evidence->increment->model->arena;
    const char *name = json_get(evidence->increment->config, "predicates")
                           ? "predicates"
                           : "incremental_predicates";
    struct span span = config_argument(arena, evidence->source, name).with_comma;
    struct step_edit edit = step_edit_new(evidence, arena_printf(arena, "drop %s", name));
    if (!edit.strategy.predicates.count || !span_known(span))
        return;
    edit.strategy.predicates = (strings){0};
    patch_replace(arena, &edit.settings, span, "");
    vec_push(arena, found, edit);
}

void propose_settings(step_edits *found, const struct step_evidence *evidence)
{
    propose_no_predicates(found, evidence);
    propose_updates(found, evidence);
    if (evidence->increment->strategy.key.count)
        propose_keys(found, evidence);
    else
        propose_with_key(found, evidence, step_edit_new(evidence, ""));
}
