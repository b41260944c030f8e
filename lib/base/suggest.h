/* "Did you mean ...?" */
#pragma once

#include "lib/base/vec.h"

/* Insertions, deletions, replacements and swaps of neighbours, in any case; SIZE_MAX for a very
 * long word. */
size_t edit_distance(const char *left, const char *right);
/* The known word that `typed` most likely misspells or abbreviates, or NULL if none is close. */
const char *suggest_nearest(const char *typed, const strings *known);
