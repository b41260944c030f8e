/* Errors of dbt and the warehouse, without the values that they may quote. */
#pragma once

#include "lib/base/arena.h"

#define WITHHELD "[withheld]"

/* For a text that is nothing but such an error. Gives `message` itself if it can quote none. */
const char *error_without_values(struct arena *arena, const char *message);
/* For any text. From a heading such as "Conversion Error:" on, it is taken to be such an error. */
const char *text_without_error_values(struct arena *arena, const char *text);
