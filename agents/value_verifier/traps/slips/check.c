#include "agents/findings/check.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/sql/edit.h"

bool query_names_field(const struct query *query, const struct field *field)
{
    vec_each (expr, &query->exprs)
        if (expr->field == field)
            return true;
    return field->in_using;
}

bool slip_is_known(struct subject *subject, struct span place)
{
    json_each (finding, subject->findings) {
        const struct suspect *known = finding_suspect_of(subject, finding);
        if (known && known->expr &&
            (span_holds(place, known->expr->span) || span_holds(known->expr->span, place)))
            return true;
    }
    return false;
}

struct rewrite rewrite_to_field(struct subject *subject, struct expr *read,
                                const struct field *field)
{
    struct arena *arena = subject->arena;
    const char *name =
        read->path.count > 1 ? field_sql(arena, field) : edit_field_name(arena, field);
    struct rewrite rewrite = {.summary = arena_printf(arena, "read %s in the place of %s", name,
                                                      subject_excerpt(subject, read->span))};
    patch_replace(arena, &rewrite.patches, read->span, name);
    /* Left behind, the old key would keep the new column from being selected. */
    bool is_selected_twice = false;
    vec_each (item, &read->query->items)
        is_selected_twice |= item != read && item->field == read->field;
    vec_each (key, &read->query->groups)
        if (!read->parent && !is_selected_twice && key->field == read->field)
            patch_replace(arena, &rewrite.patches, key->span, name);
    return rewrite;
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!subject->in_scope)
        return 0;
    vec_each (query, &subject->sql->queries) {
        if (!query_is_measurable(query) || !query->from)
            continue;
        find_unfinished_copies(subject, query);
        find_repeated_operands(subject, query);
        find_wrong_punctuation(subject, query);
        find_wrong_columns(subject, query);
        find_wrong_tables(subject, query);
        find_copied_joins(subject, query);
        find_untreated_siblings(subject, query);
        find_shadowed_aliases(subject, query);
    }
    find_branches_left_out(subject);
    find_unused_work(subject);
    return 0;
}

const struct check check_slip = {
    .id = "trap.slip",
    .title = "slips",
    .purpose = "Each expression follows the pattern of its siblings, reads the column that it is "
               "named for, and is used.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
