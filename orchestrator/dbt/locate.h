/* Finds the user's dbt and the Python that runs it. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/vec.h"

/* `python -c` would also import from the working directory. */
#define DBT_PYTHON_PRELUDE "import sys; sys.path[:] = filter(None, sys.path)\n"

struct dbt_program {
    strings argv; /* the program's path, then any further words of --dbt-command */
    /* Absolute, with a virtual environment's link unresolved; NULL if unknown. */
    const char *python;
    bool forkable; /* it is dbt-core's own entry point, so the shim can stand in for it */
};

/* Tries `command` (--dbt-command; may be NULL), then PATH, then a .venv or venv in the project or
 * above it, then this program's own folder. It only reads files, except that a pyenv, asdf or mise
 * shim is asked for its target. */
int dbt_locate(struct dbt_program *program, struct error *err, struct arena *arena,
               const char *project_dir, const char *command);
