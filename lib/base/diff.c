#include "lib/base/diff.h"

#include <git2.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

static int add_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *out)
{
    (void)delta;
    /* Git follows the ranges with the nearest unindented line, which in SQL only misleads. */
    const char *ranges_end = strstr(hunk->header + 2, "@@") + 2;
    buf_add_bytes(out, hunk->header, (size_t)(ranges_end - hunk->header));
    buf_add_char(out, '\n');
    return 0;
}

static int add_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                    const git_diff_line *line, void *out)
{
    (void)delta;
    (void)hunk;
    if (strchr(" +-", line->origin)) /* the rest are "\ No newline at end of file" */
        buf_add_char(out, line->origin);
    buf_add_bytes(out, line->content, line->content_len);
    return 0;
}

static void add_file(struct buf *out, const char *mark, char side, const char *path, bool exists)
{
    if (exists) /* without the tab, `patch` ends a name at its first space */
        buf_printf(out, "%s %c/%s%s\n", mark, side, path, strchr(path, ' ') ? "\t" : "");
    else
        buf_printf(out, "%s /dev/null\n", mark);
}

const char *diff_unified(struct arena *arena, const char *path, const char *before,
                         const char *after)
{
    const char *old = before ? before : "";
    const char *new = after ? after : "";
    if (text_equal(old, new))
        return "";

    struct buf out = buf_new(arena);
    add_file(&out, "---", 'a', path, before);
    add_file(&out, "+++", 'b', path, after);

    git_diff_options options = {
        .version = GIT_DIFF_OPTIONS_VERSION, .flags = GIT_DIFF_FORCE_TEXT, .context_lines = 3};
    git_libgit2_init();
    if (git_diff_buffers(old, strlen(old), path, new, strlen(new), path, &options, NULL, NULL,
                         add_hunk, add_line, &out) < 0)
        buf_add(&out, "(the differences could not be computed)\n");
    git_libgit2_shutdown();
    return out.text;
}
