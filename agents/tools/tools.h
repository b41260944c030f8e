/* The six read-only tools, for the LLM, the command line and MCP alike. The checks call the
 * functions beneath them, which each tool's own header declares. */
#pragma once

#include "agents/facts/subject.h"

struct tool {
    const char *name, *description;
    const char *schema; /* JSON Schema of its arguments */
    /* Fills `result`, an object. `subject` is the model that "model_name" names, for a tool whose
     * schema has that argument; else NULL. Rows of data stand only under keys named "sample", as
     * {"columns", "rows"}. */
    int (*run)(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments);
};

/* Ends with NULL. */
extern const struct tool *const tools[];

/* Checks the arguments against the schema, and runs the tool. */
cJSON *tool_call(struct error *err, struct arena *arena, struct workspace *workspace,
                 const char *name, const cJSON *arguments);
/* The role "tool": calls the job's "tool" with its "arguments", and emits the result. */
int tool_worker_run(struct error *err, struct workspace *workspace);

/* The schema of a tool that takes a model, with more properties after a comma, or "". */
#define MODEL_TOOL_SCHEMA(more)                                                                    \
    "{\"type\":\"object\",\"additionalProperties\":false,\"required\":[\"model_name\"],"           \
    "\"properties\":{\"model_name\":{\"type\":\"string\",\"description\":\"A dbt model\"}" more    \
    "}}"
