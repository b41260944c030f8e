#include "lib/base/escape.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/review.h"

/* Of one model; the text and JSON reports have all. */
enum { FIGURES_SHOWN = 12 };

static void add_figures(struct buf *out, const cJSON *entry)
{
    struct arena *arena = out->arena;
    figures moved = data_figures(arena, entry);
    vec_each (figure, &moved) {
        const char *cells[] = {figure_index ? "" : json_text_or(entry, "model", ""),
                               figure.name,
                               figure.before,
                               figure.after,
                               figure.change,
                               figure.moved_by};
        if (figure_index == FIGURES_SHOWN) {
            buf_printf(out, "| | and %zu more | | | | |\n", moved.count - FIGURES_SHOWN);
            break;
        }
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            buf_printf(out, "| %s ", escape_markdown(arena, cells[i]));
        buf_add(out, "|\n");
    }
}

void data_write_markdown(struct page *page, const cJSON *data)
{
    struct buf *out = page->out;
    struct arena *arena = out->arena;
    if (!json_first(data))
        return;
    buf_add(out, "\n### " DATA_TITLE "\n\n");
    bool has_table = false;
    json_each (entry, data) {
        if (!data_figures(arena, entry).count)
            continue;
        size_t kept = page->kept;
        if (!has_table)
            buf_add(out, "| Model | Figure | Before | After | Change | Moved by |\n"
                         "|---|---|--:|--:|--:|---|\n");
        add_figures(out, entry);
        page_end_part(page);
        has_table |= page->kept > kept;
    }
    buf_add(out, has_table ? "\n" : "");
    json_each (entry, data) {
        buf_printf(out, "- %s: %s%s\n", markdown_code(arena, json_text(entry, "model")),
                   markdown_prose(arena, data_headline(arena, entry)),
                   json_get(entry, "error") ? "; the text and JSON reports say why" : "");
        strings remarks = data_remarks(arena, entry, false);
        vec_each (remark, &remarks)
            buf_printf(out, "  - %s\n", markdown_prose(arena, remark));
        page_end_part(page);
    }
}
