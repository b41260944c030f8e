/* A CTE works on a table that the result is made without. */
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/text.h"

static const struct kind left_out = {"unused-work", STATUS_WARN,
                                     "nothing reads the CTE {}, so no row of {} reaches the result",
                                     .hint = "Add it to the result, or delete it."};

static bool is_read_elsewhere(struct subject *subject, const struct source *table)
{
    vec_each (query, &subject->sql->queries)
        vec_each (other, &query->tables)
            if (query->is_live && other->relation == table->relation)
                return true;
    return false;
}

static bool has_columns_of(const struct query *query, const struct query *result)
{
    bool has = query->outputs.count == result->outputs.count;
    for (size_t i = 0; has && i < query->outputs.count; i++)
        has = text_equal_nocase(query->outputs.items[i]->name, result->outputs.items[i]->name);
    return has;
}

/* With the result's own columns, it can only be a branch of a UNION. Any other may be a leftover.
 */
static void check_cte(struct subject *subject, struct cte *cte)
{
    struct arena *arena = subject->arena;
    struct query *root = subject->sql->root;
    sources driving = query_driving_sources(arena, cte->query, false);
    if (!driving.count || !driving.items[0]->relation || !has_columns_of(cte->query, root) ||
        is_read_elsewhere(subject, driving.items[0]))
        return;
    const struct speller *speller = speller_for(subject, root);
    patches changes = {0};
    if (!root->orders.count && !root->limited)
        patch_after(arena, &changes, root->body_span,
                    SPELL(speller, UNION_ALL, "", SPELL(speller, SELECT, "*", cte->name)));
    struct suspect suspect = {.query = root};
    vec_push(arena, &suspect.rewrites,
             (struct rewrite){arena_printf(arena, "add the rows of %s", cte->name), changes});
    finding_suspect(subject,
                    FINDING(subject, &left_out, cte->name, cte->span, cte->name,
                            source_label(driving.items[0])),
                    suspect);
}

void find_branches_left_out(struct subject *subject)
{
    vec_each (cte, &subject->sql->root->ctes)
        if (!cte->uses && !cte->ephemeral)
            check_cte(subject, cte);
}
