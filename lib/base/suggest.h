/* "Did you mean ...?" */
#pragma once

#include "lib/base/vec.h"

/* The known word that `typed` most likely misspells or abbreviates, or NULL if none is close. */
const char *suggest_nearest(const char *typed, const strings *known);
