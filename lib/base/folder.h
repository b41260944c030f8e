/* Listing a folder. */
#pragma once

#include "lib/base/vec.h"

/* The names in it, sorted, without "." and "..". Empty if it cannot be read. */
strings folder_list(struct arena *arena, const char *folder);
