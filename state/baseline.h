/* dbt-workflow-baseline.yml: the findings that a team knows of, and has put aside. It is committed,
 * has one finding to a line, and holds no value from the data. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

#define BASELINE_FILE "dbt-workflow-baseline.yml"

struct known_finding {
    const char *id, *model, *check, *kind;
    const char *reason; /* why it was dismissed; may be NULL */
    bool was_fail;
    int64_t rows, of; /* what was at stake; 0 where that was not measured */
    bool is_gone;     /* it is left out when the file is written */
};

struct baseline {
    VEC(struct known_finding *) list;
    struct map by_id;
};

/* A project with no such file has an empty one. */
int baseline_read(struct baseline *baseline, struct error *err, struct arena *arena,
                  const char *project_dir);
int baseline_write(struct error *err, struct arena *arena, struct baseline *baseline,
                   const char *project_dir);

/* From a finding as a report has it. It takes the place of one with the same id. */
struct known_finding *baseline_add(struct arena *arena, struct baseline *baseline,
                                   const char *model, const char *check, const cJSON *finding);
/* Whether it has become a FAIL, or has more rows at stake, that are also a larger share. */
bool finding_got_worse(const struct known_finding *known, const cJSON *finding);
