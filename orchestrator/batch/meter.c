#include "orchestrator/batch/meter.h"

#include "lib/base/buf.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/report/result.h"

struct meter meter_new(size_t total, bool quiet)
{
    return (struct meter){.total = total, .live = total > 1 && !quiet && progress_can_draw()};
}

static void add_duration(struct buf *line, uint64_t milliseconds)
{
    unsigned long seconds = (milliseconds + 999) / 1000;
    if (seconds < 100)
        buf_printf(line, "%lu s", seconds);
    else if (seconds < 6000)
        buf_printf(line, "%lu min", (seconds + 30) / 60);
    else
        buf_printf(line, "%.1f h", (double)seconds / 3600);
}

void meter_draw(struct meter *meter, const char *running)
{
    if (!meter->live)
        return;
    struct arena *arena = arena_new();
    struct buf line = buf_new(arena);
    buf_printf(&line, "%zu/%zu done, %zu repaired, %zu need attention", meter->done, meter->total,
               meter->repaired, meter->troubled);
    /* From the first end on, so that dbt's start-up is not counted for every project. */
    if (meter->done > 2) {
        buf_add(&line, ", about ");
        add_duration(&line, (clock_ms() - meter->first_done_ms) * (meter->total - meter->done) /
                                (meter->done - 1));
        buf_add(&line, " left");
    }
    buf_printf(&line, "; at %s", running);
    progress_draw(line.text);
    arena_free(arena);
}

void meter_project_ended(struct meter *meter, const cJSON *project)
{
    size_t repairs = json_count(json_get(project, "fixes"));
    enum outcome outcome = result_project_outcome(project);
    if (!meter->done++)
        meter->first_done_ms = clock_ms();
    meter->repaired += repairs && !json_true(project, "dry_run");
    meter->troubled += outcome != OUTCOME_PASS;
    if (meter->total == 1)
        return;
    struct arena *arena = arena_new();
    struct buf line = buf_new(arena);
    buf_printf(&line, "[%zu/%zu] %s: %s", meter->done, meter->total,
               json_text_or(project, "dir", ""), outcome_name(outcome));
    if (repairs)
        buf_printf(&line, ", %zu repair%s%s", repairs, repairs == 1 ? "" : "s",
                   json_true(project, "dry_run") ? " proposed" : "");
    const char *error = json_text(json_get(project, "error"), "message");
    if (error)
        buf_printf(&line, ": %s", text_shorten(arena, text_one_line(arena, error), 200));
    progress_say("%s", line.text);
    arena_free(arena);
}
