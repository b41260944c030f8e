/* The warm dbt: a Python process running shim.py, which forks for each call. */
#pragma once

#include "lib/base/json.h"
#include "orchestrator/dbt/locate.h"

struct dbt_server;

enum dbt_server_use {
    SERVER_FOR_PROJECT, /* imports dbt at once */
    SERVER_FOR_BATCH,   /* and rehearses a build */
    SERVER_ON_DEMAND,   /* does both when the first call comes */
};

/* Returns at once. Its temporary files go in `scratch`. Freeing the arena ends it. */
struct dbt_server *server_start(struct error *err, struct arena *arena, const char *python,
                                const char *scratch, enum dbt_server_use use);
/* Waits until it listens, then adds the variables (NAME=value) by which a child process finds it.
 * Adds none if it has died. */
void server_share(strings *variables, struct arena *arena, struct dbt_server *server);
/* The server that a parent process shares, if it runs on this Python; else NULL. */
struct dbt_server *server_inherited(struct arena *arena, const char *python);

enum server_result {
    SERVER_ANSWERED,
    SERVER_UNREACHABLE, /* the call was never sent */
    SERVER_TIMED_OUT,
    SERVER_CRASHED,
};

/* Makes one call (see shim.py). Its process has ended when this returns. */
enum server_result server_call(int *exit_code, struct dbt_server *server, const cJSON *request,
                               uint64_t deadline_ms);
