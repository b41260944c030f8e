/* Myers's algorithm ("An O(ND) Difference Algorithm and Its Variations", 1986), on lines. */
#include "lib/base/diff.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

#define CONTEXT_LINES 3
/* Memory grows with its square. Past it the diff is still right, but no longer the shortest. */
#define MOST_EDITS 3000

struct side {
    strings lines; /* with their ends */
    long count;
    bool *common;
};

struct diff_line {
    char sign;
    const char *text;
    long old_before, new_before; /* how many lines of each side come before it */
};

typedef VEC(struct diff_line) diff_lines;

static struct side read_side(struct arena *arena, const char *text)
{
    struct side side = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        length += text[length] != '\0';
        vec_push(arena, &side.lines, arena_strndup(arena, text, length));
        text += length;
    }
    side.count = (long)side.lines.count;
    side.common = NEW_ARRAY(arena, bool, side.lines.count + 1);
    return side;
}

static bool same_line(const struct side *old, long x, const struct side *new, long y)
{
    return x >= 0 && x < old->count && y >= 0 &&
           y < new->count &&strcmp(old->lines.items[x], new->lines.items[y]) == 0;
}

/* reach[d][i] is the furthest x that d edits reach on the diagonal x - y = 2i - d. */
static bool came_by_adding(long *const *reach, long d, long i)
{
    return i == 0 || (i < d && reach[d - 1][i - 1] < reach[d - 1][i]);
}

static long x_after_edit(long *const *reach, long d, long i)
{
    if (d == 0)
        return 0;
    return came_by_adding(reach, d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
}

static void mark_path(struct side *old, struct side *new, long *const *reach, long d, long i)
{
    for (; d >= 0; d--) {
        for (long x = x_after_edit(reach, d, i); x < reach[d][i]; x++)
            old->common[x] = new->common[x - (2 * i - d)] = true;
        i -= !came_by_adding(reach, d, i);
    }
}

static void mark_common_lines(struct arena *arena, struct side *old, struct side *new)
{
    long **reach = NEW_ARRAY(arena, long *, MOST_EDITS + 1);
    for (long d = 0; d <= MOST_EDITS; d++) {
        reach[d] = NEW_ARRAY(arena, long, (size_t)d + 1);
        for (long i = 0; i <= d; i++) {
            long x = x_after_edit(reach, d, i), diagonal = 2 * i - d;
            while (same_line(old, x, new, x - diagonal))
                x++;
            reach[d][i] = x;
            if (x >= old->count && x - diagonal >= new->count) {
                mark_path(old, new, reach, d, i);
                return;
            }
        }
    }
    mark_path(old, new, reach, 0, 0);
}

static diff_lines interleave(struct arena *arena, const struct side *old, const struct side *new)
{
    diff_lines lines = {0};
    for (long x = 0, y = 0; x < old->count || y < new->count;) {
        struct diff_line line;
        if (x < old->count && (y >= new->count || !old->common[x]))
            line = (struct diff_line){'-', old->lines.items[x], x, y};
        else
            line = (struct diff_line){new->common[y] ? ' ' : '+', new->lines.items[y], x, y};
        x += line.sign != '+';
        y += line.sign != '-';
        vec_push(arena, &lines, line);
    }
    return lines;
}

static void add_range(struct buf *out, char sign, long before, long count)
{
    buf_printf(out, " %c%ld", sign, before + (count > 0));
    if (count != 1)
        buf_printf(out, ",%ld", count);
}

static void add_hunk(struct buf *out, const struct diff_line *first, const struct diff_line *last)
{
    buf_add(out, "@@");
    add_range(out, '-', first->old_before,
              last->old_before - first->old_before + (last->sign != '+'));
    add_range(out, '+', first->new_before,
              last->new_before - first->new_before + (last->sign != '-'));
    buf_add(out, " @@\n");
    for (const struct diff_line *line = first; line <= last; line++)
        buf_printf(out, "%c%s%s", line->sign, line->text,
                   text_ends_with(line->text, "\n") ? "" : "\n\\ No newline at end of file\n");
}

static void add_hunks(struct buf *out, const diff_lines *lines)
{
    for (size_t at = 0; at < lines->count; at++) {
        if (lines->items[at].sign == ' ')
            continue;
        size_t first = at > CONTEXT_LINES ? at - CONTEXT_LINES : 0;
        for (size_t next = at;
             next < lines->count && next <= at + CONTEXT_LINES + CONTEXT_LINES + 1; next++)
            at = lines->items[next].sign == ' ' ? at : next;
        size_t last = at + CONTEXT_LINES < lines->count ? at + CONTEXT_LINES : lines->count - 1;
        add_hunk(out, &lines->items[first], &lines->items[last]);
    }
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
    if (text_equal(before ? before : "", after ? after : ""))
        return "";
    struct arena *scratch = arena_new();
    struct side old = read_side(scratch, before ? before : "");
    struct side new = read_side(scratch, after ? after : "");
    mark_common_lines(scratch, &old, &new);
    diff_lines lines = interleave(scratch, &old, &new);

    struct buf out = buf_new(arena);
    add_file(&out, "---", 'a', path, before);
    add_file(&out, "+++", 'b', path, after);
    add_hunks(&out, &lines);
    arena_free(scratch);
    return out.text;
}

static struct side read_bare_side(struct arena *arena, const char *text)
{
    struct buf bare = buf_new(arena);
    strings lines = text_split(arena, text, "\r\n");
    vec_each (line, &lines)
        if (*(line = text_one_line(arena, line)))
            buf_printf(&bare, "%s\n", line);
    return read_side(arena, bare.text);
}

strings diff_changed_lines(struct arena *arena, const char *before, const char *after)
{
    struct arena *scratch = arena_new();
    struct side old = read_bare_side(scratch, before), new = read_bare_side(scratch, after);
    mark_common_lines(scratch, &old, &new);
    diff_lines lines = interleave(scratch, &old, &new);
    strings changed = {0};
    vec_each (line, &lines)
        if (line.sign != ' ')
            vec_push(arena, &changed,
                     arena_printf(arena, "%c%s", line.sign, text_trim(scratch, line.text)));
    arena_free(scratch);
    return changed;
}
