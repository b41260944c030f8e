/* Asks the repairer for an edit, and holds it against the guards. Nothing is changed here. */
#pragma once

#include "orchestrator/session/session.h"

struct repair_request {
    struct session *session;     /* connected */
    struct workspace *workspace; /* the supervisor's; its job lists the model */
    const struct dbt_node *node;
    const cJSON *fails; /* the model's FAIL findings, each with its "check" */
    int64_t round;
    /* The project's "taken_back". The LLM's entries for this model are its earlier attempts, and
     * each draft that a guard refuses is added. */
    cJSON *taken_back;
    cJSON *notes; /* the project's; gets the cause when the LLM edits nothing */
};

/* A repair as agents/findings/remedy.h describes it, with "by": "llm"; or NULL. */
cJSON *llm_repair_propose(struct arena *arena, const struct repair_request *request);
