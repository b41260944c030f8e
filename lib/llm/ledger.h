/* The tokens spent and the pace of requests. Processes that open one file share both, which is
 * how one budget and one rate limit cover a batch. */
#pragma once

#include <stdint.h>

#include "lib/base/error.h"

/* Names the file, which the batch makes empty, to each project's process. */
#define LEDGER_VARIABLE "DBT_WORKFLOW_LLM_LEDGER"

struct ledger;

/* A NULL path gives a ledger of this process alone. */
struct ledger *ledger_open(struct error *err, struct arena *arena, const char *path);

/* Sets aside `most` tokens of the budget or, once no other reservation is open, all that is left
 * if that is `least` or more. 0 when it cannot. */
int64_t ledger_reserve(struct ledger *ledger, int64_t budget, int64_t least, int64_t most);
/* Replaces a reservation with what the request really cost. */
void ledger_settle(struct ledger *ledger, int64_t reserved, int64_t spent);
int64_t ledger_spent(const struct ledger *ledger);

/* 0 when a request may start now, which keeps the next one `gap_ms` away; else how long to wait
 * before asking again. */
int64_t ledger_take_turn(struct ledger *ledger, int64_t gap_ms);
/* Holds back every request for this long. */
void ledger_pause(struct ledger *ledger, int64_t milliseconds);
