/* The role "repairer". Its job lists one model, and has its "fails" (findings, each
 * with its "check"), its "warnings", the judges' "answers" and the earlier "attempts" (each with
 * "diff" and "reason"). It emits the LLM's submission: see prompts/schemas/submit_repair.json. */
#pragma once

#include "agents/facts/workspace.h"

int repairer_run(struct error *err, struct workspace *workspace);
