/* The part of a dbt-duckdb profile that is safe for a reader to honour. */
#pragma once

#include "lib/warehouse/warehouse.h"

struct duck_setting {
    const char *name, *value;
};
typedef VEC(struct duck_setting) duck_settings;

struct duck_attachment {
    const char *name, *path;
    const char *sql; /* attaches it read-only; NULL for one that is not a local file */
};

struct duck_profile {
    const char *path;     /* absolute; NULL for a database in memory */
    const char *own_name; /* DuckDB's name for that database */
    const char *database; /* where dbt builds: that one, or an attachment */
    duck_settings open_options, settings;
    const char *search_path; /* from those; may be empty */
    bool sets_pace;          /* see duck_pace.h */
    strings extensions;
    VEC(struct duck_attachment) attachments;
    strings readable; /* every file and folder that queries may read */
};

/* Refuses a database that we cannot read: missing, in memory or remote. */
int duck_profile_read(struct duck_profile *out, struct error *err, struct arena *arena,
                      const struct warehouse_config *config);
