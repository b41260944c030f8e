/* A Python extension module refers to the interpreter's symbols, so it will not load without them,
 * and many Pythons have no libpython to supply them. DuckDB's C API never touches them. */
#pragma once

#include "lib/base/error.h"

/* Defines each Python symbol that the module imports as zeroed memory. The names are read from the
 * module, since they differ with every release of DuckDB and of Python. */
int python_stubs_load(struct error *err, const char *module);
