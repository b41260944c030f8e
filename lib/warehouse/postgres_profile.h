/* A dbt-postgres profile, as libpq takes it. */
#pragma once

#include "lib/warehouse/warehouse.h"

struct postgres_profile {
    strings keywords, values; /* each ends with NULL */
    const char *database, *role, *search_path;
    const char *address; /* host:port, for messages */
    int port;
    strings readable; /* certificates, and libpq's own files */
};

int postgres_profile_read(struct postgres_profile *out, struct error *err, struct arena *arena,
                          const struct warehouse_config *config);
