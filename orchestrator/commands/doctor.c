#include "orchestrator/session/doctor.h"

#include <stdio.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/cli/command.h"

static void print_text(struct arena *arena, const diagnoses *found, int faults)
{
    vec_each (diagnosis, found) {
        printf("%s  %-10s %s\n", status_name(diagnosis.status), diagnosis.subject,
               escape_terminal(arena, text_one_line(arena, diagnosis.said.message)));
        if (diagnosis.said.hint[0])
            printf("%16s %s\n", "", escape_terminal(arena, diagnosis.said.hint));
    }
    if (faults > 0)
        printf("\n%d %s to mend.\n", faults, faults == 1 ? "thing" : "things");
    else
        puts("\nReady.");
}

static void print_json(struct arena *arena, const diagnoses *found, int faults)
{
    cJSON *report = json_object(arena);
    json_put_int(report, "schema_version", 1);
    json_put_text(report, "outcome", faults > 0 ? "fail" : "pass");
    vec_each (diagnosis, found) {
        cJSON *check = json_put_object(json_list(report, "checks"), NULL);
        json_put_text(check, "check", diagnosis.subject);
        json_put_text(check, "status", status_name(diagnosis.status));
        json_put_text(check, "message", escape_terminal_block(arena, diagnosis.said.message));
        json_put_text(check, "hint", escape_terminal_block(arena, diagnosis.said.hint));
    }
    puts(json_print(arena, report));
}

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)err;
    diagnoses found = doctor_examine(arena, options);
    int faults = 0;
    vec_each (diagnosis, &found)
        faults += diagnosis.status == STATUS_FAIL;
    (text_equal(options->format, "json") ? print_json : print_text)(arena, &found, faults);
    return faults > 0 ? EXIT_FAIL : EXIT_PASS;
}

const struct command command_doctor = {
    .name = "doctor",
    .arguments = "[DIR]",
    .summary = "Check the set-up, and say how to mend it",
    .description = "Checks the project, the profile, the adapter, dbt, the sandbox, the warehouse, "
                   "git and the LLM. It exits with 1 if one of them would stop a run.",
    .examples = {{"doctor shop", "Check all that step8 needs for shop"},
                 {"doctor --llm anthropic", "Also send the LLM one tiny request"}},
    .options = OPTIONS_CONNECT | OPTIONS_DBT | OPTIONS_LLM | OPTION(BASE) | OPTION(FORMAT),
    .formats = "text|json",
    .run = run,
};
