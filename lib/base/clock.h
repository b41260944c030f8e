#pragma once

#include <stdint.h>
#include <uv.h>

/* Milliseconds on a clock that never goes back, and is the same in every process. */
static inline uint64_t clock_ms(void)
{
    return uv_hrtime() / 1000000;
}
