/* What a gateway process is started with. */
#pragma once

#include "lib/base/map.h"
#include "orchestrator/gateway/gateway.h"

struct gateway_setup {
    struct arena *arena;
    cJSON *message;      /* its first line of input */
    strings environment; /* NULL-terminated */
    const char *project;
    uint64_t timeout_ms; /* of a query */
    struct map seen_paths;
};

/* Its scratch folder is removed with the arena. */
int gateway_setup_make(struct gateway_setup *setup, struct error *err, struct arena *arena,
                       const struct gateway_spec *spec, const struct dialect *dialect);
/* Makes a file, folder or glob readable. False if that changed nothing. */
bool gateway_setup_widen(struct gateway_setup *setup, const char *pattern);
