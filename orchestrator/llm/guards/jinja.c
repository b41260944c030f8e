/* dbt executes Jinja, so an edit may add none but ref() and source(). The tags that steer must all
 * stay, in order, and any other tag may only move within its region, or go. */
#include "lib/base/text.h"
#include "orchestrator/llm/guards/draft.h"
#include "orchestrator/llm/guards/regions.h"

static bool take(strings *list, const char *text)
{
    vec_each (item, list) {
        if (text_equal(item, text)) {
            list->items[item_index] = NULL;
            return true;
        }
    }
    return false;
}

static int refuse_tag(struct error *err, struct arena *arena, const char *verb, const char *tag)
{
    return error_set(err, "it %s the Jinja %s; only ref() and source() may be added", verb,
                     text_shorten(arena, text_one_line(arena, tag), 100));
}

int guard_jinja(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    regions before = regions_cut(arena, draft->subject->source);
    regions after = regions_cut(arena, draft->source);
    vec_each (region, &after) { /* both end with no closing tag, so neither is overrun */
        struct region *old = &before.items[region_index];
        if (!text_equal(region.closing_tag, old->closing_tag))
            return old->closing_tag && after.count <= before.count
                       ? refuse_tag(err, arena, "changes", old->closing_tag)
                       : refuse_tag(err, arena, "adds",
                                    region.closing_tag ? region.closing_tag : "");
        vec_each (tag, &region.tags)
            if (!take(&old->tags, tag))
                return refuse_tag(err, arena, "adds", tag);
    }
    return 0;
}
