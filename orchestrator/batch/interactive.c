#include "orchestrator/batch/interactive.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/dbt/project.h"
#include "orchestrator/batch/batch.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/report.h"
#include "orchestrator/report/result.h"
#include "state/baseline.h"

struct sitting {
    struct arena *arena;
    struct options options;
    const char *dir;
    struct map asked; /* by a finding's id */
    size_t accepted, dismissed;
    bool is_over;
};

/* NULL at the end of the input. */
static const char *read_answer(struct arena *arena, const char *prompt)
{
    char *line = NULL;
    size_t size = 0;
    fputs(prompt, stderr);
    const char *answer = getline(&line, &size, stdin) < 0 ? NULL : text_trim(arena, line);
    free(line);
    return answer;
}

static void show(struct arena *arena, const cJSON *result, const cJSON *finding)
{
    struct buf out = buf_new(arena);
    struct pen pen = {&out, report_wants_colour(STDERR_FILENO), false, 0};
    pen_end(pen);
    pen_line(pen, INK_BOLD, "%s  %s %s", json_text_or(result, "model", ""),
             json_text_or(result, "check", ""), json_text_or(finding, "status", ""));
    pen_line(pen_indented(pen, 2), INK_PLAIN, "%s", json_text_or(finding, "message", ""));
    evidence_write_short(pen_indented(pen, 4), finding);
    facts all = facts_of_suggestions(arena, finding), shown = {0};
    vec_each (fact, &all)
        if (fact.form != FACT_COMMAND)
            vec_push(arena, &shown, fact);
    evidence_write_facts(pen_indented(pen, 2), shown);
    fputs(out.text, stderr);
}

static int dismiss(struct error *err, struct sitting *sitting, const cJSON *result,
                   const cJSON *finding, const char *reason)
{
    struct baseline baseline;
    if (baseline_read(&baseline, err, sitting->arena, sitting->dir) < 0)
        return -1;
    baseline_add(sitting->arena, &baseline, json_text_or(result, "model", ""),
                 json_text_or(result, "check", ""), finding)
        ->reason = reason;
    sitting->dismissed++;
    return baseline_write(err, sitting->arena, &baseline, sitting->dir);
}

static int ask(struct error *err, struct sitting *sitting, const cJSON *result,
               const cJSON *finding)
{
    struct arena *arena = sitting->arena;
    size_t count = json_count(json_get(finding, "suggestions"));
    const char *prompt =
        arena_printf(arena, "[y] accept%s, [n] skip, [d] dismiss, [q] skip the rest: ",
                     count > 2   ? ", [2] or [3] accept that one"
                     : count > 1 ? ", [2] accept the second"
                                 : "");
    show(arena, result, finding);
    for (;;) {
        const char *answer = read_answer(arena, prompt), *reason = NULL;
        sitting->is_over = !answer || TEXT_IS_ANY(answer, "q", "quit");
        if (sitting->is_over || TEXT_IS_ANY(answer, "n", "no"))
            return 0;
        size_t rank = TEXT_IS_ANY(answer, "y", "yes") ? 1 : strtoul(answer, NULL, 10);
        if (rank && rank <= count) {
            vec_push(arena, &sitting->options.accept,
                     arena_printf(arena, "%s:%zu", json_text(finding, "id"), rank));
            sitting->accepted++;
            return 0;
        }
        if (TEXT_IS_ANY(answer, "d", "dismiss") &&
            (reason = read_answer(arena, "Why is it no fault? ")) && *reason)
            return dismiss(err, sitting, result, finding, reason);
    }
}

static int ask_all(struct error *err, struct sitting *sitting, const cJSON *report)
{
    sitting->accepted = sitting->dismissed = 0;
    json_each (result, json_get(json_first(json_get(report, "projects")), "results")) {
        json_each (finding, json_get(result, "findings")) {
            const char *id = json_text_or(finding, "id", "");
            if (sitting->is_over || !json_get(finding, "suggestions") ||
                map_get(&sitting->asked, id))
                continue;
            map_put(sitting->arena, &sitting->asked, id, finding);
            if (ask(err, sitting, result, finding) < 0)
                return -1;
        }
    }
    return 0;
}

int interactive_command(struct error *err, struct arena *arena, const struct options *options)
{
    struct sitting sitting = {arena, *options, .is_over = false};
    if (!isatty(STDIN_FILENO) || options->dirs.count != 1) {
        error_set(err, "--interactive needs a terminal, and one project");
        return error_hint(err, "Elsewhere, name the suggestions with --accept.");
    }
    /* The answers add to what the project's settings accept. */
    struct options settled = *options;
    if (!(sitting.dir = dbt_project_find(err, arena, options->dirs.items[0])) ||
        options_apply_settings(&settled, err, arena, sitting.dir) < 0)
        return -1;
    sitting.options.accept = settled.accept;
    sitting.options.given |= OPTION(ACCEPT);
    /* A dry run first, so that all that is accepted is one run, and one undo. A repair or a build
     * may then uncover more. */
    for (bool is_first = true;; is_first = false) {
        sitting.options.dry_run = is_first || options->dry_run;
        sitting.options.given |= OPTION(DRY_RUN);
        const cJSON *report = batch_run(err, arena, &sitting.options);
        int code = report ? result_exit_code(report) : -1;
        if (!report || ((!is_first || code == EXIT_ERROR) &&
                        report_print(err, report, options->format, options->verbose) < 0))
            return -1;
        if (code == EXIT_ERROR)
            return code;
        if (ask_all(err, &sitting, report) < 0)
            return -1;
        if (!is_first && !sitting.accepted && !sitting.dismissed)
            return code;
    }
}
