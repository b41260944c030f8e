#pragma once

#include "lib/base/error.h"

/* Loads a shared library that is in no file, and makes its symbols global. */
int loader_open_bytes(struct error *err, const char *name, const void *bytes, size_t length);
