/* Unified diffs, as `git apply` and `patch -p1` read them. */
#pragma once

#include "lib/base/vec.h"

/* "" when the texts are equal. A NULL `before` is a new file, a NULL `after` a removed one.
 * Lines keep their own ends, so pass the result through lib/base/escape.h to show it. */
const char *diff_unified(struct arena *arena, const char *path, const char *before,
                         const char *after);
/* The lines that go and come, in order, each after its `-` or `+`. Blank lines and the amount of
 * white space do not count. */
strings diff_changed_lines(struct arena *arena, const char *before, const char *after);
