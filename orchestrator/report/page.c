#include "orchestrator/report/page.h"

void page_end_part(struct page *page)
{
    if (page->out->length > page->end) {
        buf_truncate(page->out, page->kept);
        page->left_out++;
    }
    page->kept = page->out->length;
}
