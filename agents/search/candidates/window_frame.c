/* A frame that reaches the last row, or that counts periods and not rows. */
#include "agents/facts/windows.h"
#include "agents/search/proposal.h"
#include "lib/base/text.h"

static void propose_whole(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const char *frame = SPELL(speller_for(subject, suspect->query), WHOLE_FRAME);
    patches list = {0};
    exprs windows = windows_written_like(arena, suspect->expr);
    vec_each (window, &windows)
        if (text_equal(window->name, "last_value") && window_has_default_frame(window))
            patch_after(arena, &list, window->orders.items[window->orders.count - 1]->item_span,
                        arena_printf(arena, " %s", frame));
    remedies_add(found, subject, suspect->query, "let the frame reach the last row", list);
}

static void propose_range(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *period = suspect->names.items[0];
    patches list = {0};
    exprs windows = windows_written_like(arena, suspect->expr);
    const char *key = spell_frame_key(speller, PATCH_HOLE, period);
    vec_each (window, &windows) {
        if (!window_rows_back(window))
            continue;
        if (!text_equal(key, PATCH_HOLE))
            patch_around(arena, &list, window->orders.items[0]->span, key);
        patch_replace(arena, &list, window_frame_span(window),
                      SPELL(speller, RECENT_FRAME,
                            spell_frame_periods(speller, window_rows_back(window), period)));
    }
    remedies_add(found, subject, suspect->query,
                 arena_printf(arena, "count the frame in %ss, with RANGE", period), list);
}

const struct candidate candidate_whole_frame = {"short-frame", propose_whole},
                       candidate_range_frame = {"rows-over-gaps", propose_range};
