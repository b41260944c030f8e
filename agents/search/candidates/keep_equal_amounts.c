/* Equal amounts of different rows all count: no DISTINCT, and UNION ALL. */
#include "agents/search/proposal.h"
#include "lib/sql/edit.h"

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct query *query = suspect->query;
    const struct tokens *tokens = query->sql->tokens;
    const struct token *all = tokens->list.items;
    patches list = {0};
    if (query->set_operator) {
        struct range range = span_range(tokens, query->body_span);
        for (int at; (at = range_find(tokens, range, "union")) >= 0; range.first = at + 1)
            if (token_is(tokens, at + 1, "distinct"))
                patch_replace(arena, &list, all[at + 1].span, edit_keywords(arena, query, "all"));
            else if (!token_is(tokens, at + 1, "all"))
                patch_after(arena, &list, all[at].span, edit_keywords(arena, query, " all"));
    } else {
        int at = suspect->expr->distinct
                     ? tokens_at(tokens, suspect->expr->span.start) + 2
                     : tokens_at(tokens, query->clauses[CLAUSE_SELECT].start) + 1;
        if (token_is(tokens, at, "distinct"))
            patch_replace(arena, &list,
                          suspect->expr->distinct
                              ? (struct span){all[at].span.start, all[at + 1].span.start}
                              : (struct span){all[at - 1].span.end, all[at].span.end},
                          "");
    }
    remedies_add(found, subject, query, "keep the rows that have equal amounts", list);
}

const struct candidate candidate_keep_equal_amounts = {"amounts-merged", propose};
