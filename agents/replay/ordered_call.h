/* Gives an aggregate an order, on a warehouse whose aggregates take no ORDER BY. */
#pragma once

#include "lib/sql/patch.h"
#include "lib/sql/tree.h"
#include "lib/warehouse/spell.h"

bool call_takes_no_order(const struct speller *speller, const struct expr *call);
/* Rewrites it to go by one key, which must be a hash if it `falls`. False for a call that has no
 * such spelling. */
bool patch_ordered_call(const struct speller *speller, patches *list, const struct expr *call,
                        const char *key, bool falls);
