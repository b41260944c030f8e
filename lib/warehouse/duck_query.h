/* Statements on one DuckDB connection. */
#pragma once

#include "lib/warehouse/driver.h"

/* Any statements of our own, for their effect. */
int duck_run(struct error *err, void *connection, const char *sql);
/* One SELECT; anything else is refused. */
int duck_select(struct collector *out, struct error *err, void *connection, const char *sql);
/* The first value of a SELECT, or NULL with an error. */
const char *duck_select_value(struct error *err, struct arena *arena, void *connection,
                              const char *sql);
int duck_describe(columns *out, struct error *err, struct arena *arena, void *connection,
                  const char *sql);
/* json_serialize_sql's text. */
const char *duck_serialize(struct error *err, struct arena *arena, void *connection,
                           const char *sql);
