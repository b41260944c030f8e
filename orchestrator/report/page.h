/* Text with a size limit, made of parts that are kept whole or left out. */
#pragma once

#include <stdint.h>

#include "lib/base/buf.h"

struct page {
    struct buf *out;
    size_t end;  /* the length that it may reach */
    size_t kept; /* the length after the last part that fitted */
    int64_t left_out;
};

/* Call after each whole part: one that does not fit is taken out again. */
void page_end_part(struct page *page);
