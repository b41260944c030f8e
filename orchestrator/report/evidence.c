#include "orchestrator/report/evidence.h"

#include <inttypes.h>
#include <string.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/words.h"

#define LONGEST_STEP 110

static int width_of(struct arena *arena, const char *text)
{
    return (int)escape_width(escape_terminal(arena, text));
}

static void write_location(struct pen pen, const cJSON *location)
{
    struct arena *arena = pen.out->arena;
    if (json_text(location, "file"))
        pen_line(pen, INK_BLUE, "%s", words_place(arena, location));
    if (!json_text(location, "text"))
        return;
    struct excerpt excerpt = words_excerpt(arena, location);
    const char *number = arena_printf(arena, "%" PRId64, json_int(location, "line", 1));
    pen_put(pen, INK_FAINT, "%s | ", number);
    pen_put(pen, INK_PLAIN, "%s", excerpt.before);
    pen_put(pen, INK_BOLD, "%s", excerpt.marked);
    pen_line(pen, INK_PLAIN, "%s", excerpt.after);

    size_t width = (size_t)width_of(arena, excerpt.marked);
    if (!width)
        return;
    pen_put(pen, INK_FAINT, "%*s | %*s", (int)strlen(number), "", width_of(arena, excerpt.before),
            "");
    pen_line(pen, INK_RED, "%s", (char *)memset(arena_alloc(arena, width + 1), '^', width));
}

static void write_numbers(struct pen pen, const cJSON *numbers)
{
    struct arena *arena = pen.out->arena;
    if (!cJSON_IsObject(numbers))
        return;
    int widest = 0;
    json_each (number, numbers)
        if (width_of(arena, number->string) > widest)
            widest = width_of(arena, number->string);
    json_each (number, numbers) {
        pen_put(pen, INK_PLAIN, "%s:%*s", number->string,
                widest + 1 - width_of(arena, number->string), "");
        pen_line(pen, INK_BOLD, "%s", words_figure(arena, number));
    }
}

static const char *step_sql(struct arena *arena, const cJSON *step)
{
    return text_shorten(arena, text_one_line(arena, json_text_or(step, "sql", "")), LONGEST_STEP);
}

static void write_culprit(struct pen pen, const cJSON *finding)
{
    json_each (step, json_get(finding, "trace")) {
        if (!json_true(step, "culprit"))
            continue;
        pen_put(pen, INK_FAINT, "Goes wrong at step %" PRId64 ": ", json_int(step, "step", 0));
        pen_line(pen, INK_PLAIN, "%s", step_sql(pen.out->arena, step));
        pen_line(pen_indented(pen, 2), INK_PLAIN, "%s", words_step(pen.out->arena, step));
        if (!json_is(step, "clause", "group by") ||
            !json_get(finding, "sample")) /* the same groups */
            pen_table(pen_indented(pen, 2), json_get(step, "sample"));
    }
}

void evidence_write_steps(struct pen pen, const cJSON *steps)
{
    struct arena *arena = pen.out->arena;
    const char *block = NULL;
    json_each (step, steps) {
        pen_gap(pen);
        if (!text_equal(block, json_text(step, "block"))) {
            block = json_text(step, "block");
            pen_line(pen, INK_BOLD, "%s", block ? block : "");
        }
        pen_put(pen, INK_FAINT, "%3" PRId64 "  ", json_int(step, "step", 0));
        pen_put(pen, INK_BLUE, "%s", step_sql(arena, step));
        if (json_get(step, "line"))
            pen_put(pen, INK_FAINT, "  (line %" PRId64 ")", json_int(step, "line", 0));
        pen_end(pen);

        struct pen inner = pen_indented(pen, 5);
        pen_line(inner, json_get(step, "rows") ? INK_PLAIN : INK_MAGENTA, "%s",
                 words_step(arena, step));
        if (json_get(step, "rows") && json_text(step, "error"))
            pen_line(inner, INK_MAGENTA, "its rows cannot be shown: %s", json_text(step, "error"));
        if (json_text(step, "note"))
            pen_line(inner, INK_FAINT, "%s", json_text(step, "note"));
        pen_table(inner, json_get(step, "sample"));
    }
}

void evidence_write_short(struct pen pen, const cJSON *finding)
{
    write_location(pen, json_get(finding, "location"));
    write_numbers(pen, json_get(finding, "numbers"));
}

void evidence_write(struct pen pen, const cJSON *finding)
{
    struct arena *arena = pen.out->arena;
    evidence_write_short(pen, finding);
    pen_block(pen, INK_PLAIN, words_detail(arena, finding));
    if (json_first(json_get(json_get(finding, "sample"), "rows"))) {
        pen_line(pen, INK_FAINT, "Sample:");
        pen_table(pen_indented(pen, 2), json_get(finding, "sample"));
    }
    write_culprit(pen, finding);
    if (json_text(finding, "sql")) {
        pen_line(pen, INK_FAINT, "Reproduce:");
        pen_block(pen_indented(pen, 2), INK_FAINT, text_trim(arena, json_text(finding, "sql")));
    }
    evidence_write_facts(pen, facts_of_advice(arena, finding));
}

const char *evidence_text(struct arena *arena, const cJSON *finding)
{
    struct buf out = buf_new(arena);
    evidence_write((struct pen){.out = &out}, finding);
    return out.text;
}

void evidence_write_facts(struct pen pen, facts list)
{
    static const enum ink inks[] = {INK_PLAIN, INK_BLUE, INK_YELLOW, INK_RED, INK_PLAIN};
    vec_each (fact, &list) {
        if (fact.form == FACT_DIFF) {
            pen_diff(pen_indented(pen, 2), fact.text);
            continue;
        }
        pen_put(pen, inks[fact.form], "%s: ", fact.label);
        pen_block(pen_indented(pen, 2), fact.form == FACT_COMMAND ? INK_BOLD : INK_PLAIN,
                  fact.text);
    }
}
