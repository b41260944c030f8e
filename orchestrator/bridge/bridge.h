/* The bridge: a Python process that reaches a warehouse through the user's own dbt adapter. It
 * listens on a local socket and holds no login until a gateway brings one, so it outlasts the
 * gateways of step8's rounds, and an MCP server can share one among its calls. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

struct bridge;

struct bridge_spec {
    const char *python;       /* the one that runs the project's dbt; NULL if that is unknown */
    const char *adapter;      /* to import at once */
    const char *project;      /* where a profile's relative paths start */
    const struct map *dotenv; /* the variables that dbt would add to the environment */
    bool no_sandbox;
};

/* Starts nothing, and keeps only the pointer `spec->dotenv`. Freeing the arena ends the process,
 * once it has cancelled its queries. */
struct bridge *bridge_new(struct arena *arena, const struct bridge_spec *spec);
/* The name of its socket, which takes connections at once. The process is started unless one
 * listens already, ours or a parent's. Does not turn the loop. */
const char *bridge_socket(struct error *err, struct bridge *bridge);
/* How our process ended, or NULL if it runs. Turns the loop. */
const char *bridge_describe_end(struct bridge *bridge);
/* The variable (NAME=value) by which a child process finds it; NULL if it cannot start. */
const char *bridge_share(struct arena *arena, struct bridge *bridge);

/* The hidden command `__bridge`, which confines itself and becomes Python. */
int bridge_main(struct error *err, struct arena *arena);
