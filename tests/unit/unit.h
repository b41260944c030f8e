/* Each tests/unit/test_*.c is a program whose main calls RUN for each test, then unit_finish. */
#pragma once

#include <stdio.h>

#include "lib/base/text.h"

static int unit_passed, unit_failed;
static bool unit_ok;

static inline void unit_expect(bool holds, const char *what, const char *file, int line)
{
    if (!holds)
        fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
    unit_ok = unit_ok && holds;
}

static inline void unit_expect_text(const char *got, const char *want, const char *file, int line)
{
    if (text_equal(got, want))
        return;
    fprintf(stderr, "%s:%d:\n  got:  %s\n  want: %s\n", file, line, got ? got : "(null)",
            want ? want : "(null)");
    unit_ok = false;
}

static inline void unit_run(void (*test)(struct arena *), const char *name)
{
    struct arena *arena = arena_new();
    unit_ok = true;
    test(arena);
    arena_free(arena);
    if (!unit_ok)
        fprintf(stderr, "FAILED %s\n", name);
    *(unit_ok ? &unit_passed : &unit_failed) += 1;
}

static inline int unit_finish(void)
{
    printf("%d passed, %d failed\n", unit_passed, unit_failed);
    return unit_failed != 0;
}

#define EXPECT(condition) unit_expect(condition, #condition, __FILE__, __LINE__)
#define EXPECT_TEXT(got, want) unit_expect_text(got, want, __FILE__, __LINE__)
/* Leaves the test when what follows depends on the condition. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            unit_expect(false, #condition, __FILE__, __LINE__);                                    \
            return;                                                                                \
        }                                                                                          \
    } while (0)
#define RUN(test) unit_run(test, #test)
