/* YAML as cJSON, read as dbt reads it: YAML 1.1 scalars (`yes` is true), anchors and merge keys,
 * and the last of two equal keys wins. A BOM, UTF-16 and CRLF make no difference. */
#pragma once

#include "lib/base/json.h"

#define YAML_LIMIT_DEPTH 100
#define YAML_LIMIT_VALUES 2000000 /* with every alias expanded */

/* The arena owns the result. An empty document gives JSON null. Errors start with `name`, and give
 * the line. A number keeps its spelling: see yaml_scalar. */
cJSON *yaml_parse(struct error *err, struct arena *arena, const char *name, const char *text,
                  size_t length);
cJSON *yaml_read(struct error *err, struct arena *arena, const char *path);
/* A string, number or truth value as it was written (`0123`, `no`); NULL for anything else. */
const char *yaml_scalar(const cJSON *value);
