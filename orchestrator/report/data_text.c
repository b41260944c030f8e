#include "orchestrator/report/data.h"

void data_write_text(struct pen pen, const cJSON *data)
{
    struct arena *arena = pen.out->arena;
    struct pen row = pen_indented(pen, 2), inner = pen_indented(pen, 4);
    if (!json_first(data))
        return;
    pen_gap(pen);
    pen_line(pen, INK_BOLD, DATA_TITLE);
    json_each (entry, data) {
        pen_put(row, INK_BOLD, "%s", json_text_or(entry, "model", ""));
        pen_line(row, json_get(entry, "error") ? INK_YELLOW : INK_PLAIN, ": %s",
                 data_headline(arena, entry));
        strings lines = data_lines(arena, entry);
        vec_each (line, &lines)
            pen_block(inner, INK_PLAIN, line);
        if (json_get(entry, "sample"))
            pen_table(inner, json_get(entry, "sample"));
    }
}
