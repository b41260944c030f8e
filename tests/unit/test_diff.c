#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/diff.h"
#include "tests/unit/unit.h"

static void test_format(struct arena *arena)
{
    EXPECT_TEXT(diff_unified(arena, "a.sql", "x\n", "x\n"), "");
    EXPECT_TEXT(
        diff_unified(arena, "a.sql", "select\n 1\n 2\n 3\r\n 4\n", "select\n 1\n 2\n 3\r\n 5"),
        "--- a/a.sql\n+++ b/a.sql\n@@ -2,4 +2,4 @@\n  1\n  2\n  3\r\n- 4\n+ 5\n"
        "\\ No newline at end of file\n");
    EXPECT_TEXT(diff_unified(arena, "my spec.md", NULL, "x\n"),
                "--- /dev/null\n+++ b/my spec.md\t\n@@ -0,0 +1 @@\n+x\n");
}

/* As `patch` does, but NULL unless every context and removed line is where the hunk says. */
static const char *apply(struct arena *arena, const char *before, const char *diff)
{
    strings old = text_split(arena, before, "\n"), lines = text_split(arena, diff, "\n");
    struct buf out = buf_new(arena);
    size_t at = 0;
    for (size_t i = 2; i < lines.count; i++) {
        const char *line = lines.items[i];
        size_t start = *line == '@' ? strtoul(line + strlen("@@ -"), NULL, 10) : 0;
        for (; at + 1 < start && at < old.count; at++)
            buf_printf(&out, "%s\n", old.items[at]);
        if (strchr(" -", *line) && (at == old.count || !text_equal(old.items[at++], line + 1)))
            return NULL;
        if (strchr(" +", *line))
            buf_printf(&out, "%s\n", line + 1);
    }
    for (; at < old.count; at++)
        buf_printf(&out, "%s\n", old.items[at]);
    return out.text;
}

static void test_applying_gives_the_new_text(struct arena *arena)
{
    unsigned seed = 1;
    for (int round = 0; round <= 2000; round++) {
        struct buf before = buf_new(arena), after = buf_new(arena);
        bool is_huge = round == 2000; /* past the limit of the search */
        size_t edits = 0;
        for (int line = 0; line < (is_huge ? 20000 : round % 50); line++) {
            unsigned side = (unsigned)rand_r(&seed) % 8;
            int value = rand_r(&seed) % (is_huge ? 1000 : 4);
            if (side != 0)
                buf_printf(&before, "%d\n", value);
            if (side != 1)
                buf_printf(&after, "%d\n", value);
            edits += side < 2;
        }
        const char *diff = diff_unified(arena, "a", before.text, after.text);
        EXPECT_TEXT(apply(arena, before.text, diff), after.text);
        size_t shown = 0;
        for (const char *at = diff; *at; at++)
            shown += *at == '\n' && (at[1] == '-' || at[1] == '+');
        EXPECT(is_huge || shown <= edits + 1);
    }
}

int main(void)
{
    RUN(test_format);
    RUN(test_applying_gives_the_new_text);
    return unit_finish();
}
