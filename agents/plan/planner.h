/* The role "planner": decides what may be built. It reads SQL that an LLM may have written, so it
 * runs confined. Its job has, besides the usual:
 *
 *   "purpose": enum plan_purpose, "full_refresh": bool, "packages_path",
 *   "wishes": [{"id", "source"?, "was_compiled"?, "code"?}],
 *   "kept_out": [{"id", "reason"}], "edited": [the ids whose file differs from the base],
 *   "created": [those of them that the base lacks]
 *
 * It emits {"builds": [{"id", "anew": bool}], "withheld" and "left_stale": [{"id", "reason"}],
 * "compile": [ids]}, each with parents first. With anything under "compile", the rest does not
 * hold: it needs the "code" that those wishes' "source" compiles to, and is to be asked again. */
#pragma once

#include "agents/facts/workspace.h"

enum plan_purpose {
    PLAN_CATCH_UP, /* tables that are missing, or older than the project */
    PLAN_REPAIR,   /* files that are about to be edited */
    PLAN_RESTORE,  /* files that the journal has put back */
};

int planner_run(struct error *err, struct workspace *workspace);
