#include "lib/warehouse/postgres_profile.h"

#include <stdlib.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/warehouse/driver.h"

static const struct {
    const char *keyword; /* libpq's, and one of dbt's spellings */
    const char *alias;   /* dbt's other one */
    const char *fallback;
    bool required, is_file;
} fields[] = {
    {"host", .required = true},
    {"port", .required = true},
    {"user", .required = true},
    {"dbname", "database", .required = true},
    {"password", .alias = "pass"},
    {"connect_timeout", .fallback = "10"},
    {.keyword = "keepalives_idle"},
    {.keyword = "sslmode"},
    {"sslcert", .is_file = true},
    {"sslkey", .is_file = true},
    {"sslrootcert", .is_file = true},
    {"application_name", .fallback = "dbt-workflow"},
    {"client_encoding", .fallback = "UTF8"},
};

static const char *const file_variables[] = {"PGPASSFILE", "PGSERVICEFILE", "PGSSLCERT",
                                             "PGSSLKEY",   "PGSSLROOTCERT", "PGSSLCRL"};
static const char *const home_files[] = {".pgpass", ".pg_service.conf", ".postgresql"};

static const char *field(struct arena *arena, const cJSON *output, const char *key,
                         const char *alias)
{
    const char *value = profile_scalar(arena, json_get(output, key));
    return value || !alias ? value : profile_scalar(arena, json_get(output, alias));
}

/* libpq reads `system` only from version 16 on, and dbt's copy is often newer than ours. */
static const char *system_authorities(void)
{
    static const char *const bundles[] = {"/etc/ssl/certs/ca-certificates.crt",
                                          "/etc/pki/tls/certs/ca-bundle.crt",
                                          "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};
    const char *named = getenv("SSL_CERT_FILE");
    size_t i = 0;
    while (i + 1 < COUNT_OF(bundles) && !file_exists(bundles[i]))
        i++;
    return named && *named ? named : bundles[i];
}

/* What libpq is given where the profile has `value`, which may be NULL. */
static const char *for_libpq(const cJSON *output, const char *keyword, const char *value)
{
    bool trusts_system =
        text_equal(json_text_or(output, "sslrootcert", getenv("PGSSLROOTCERT")), "system");
    if (trusts_system && text_equal(keyword, "sslrootcert"))
        return system_authorities();
    /* Anyone can get a certificate from a public authority, so the host's name must match. */
    if (trusts_system && text_equal(keyword, "sslmode"))
        return "verify-full";
    /* dbt's word for the default, which the kernel would refuse. */
    return text_equal(keyword, "keepalives_idle") && text_equal(value, "0") ? NULL : value;
}

static void add_client_files(strings *readable, struct arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(file_variables); i++)
        if (getenv(file_variables[i]))
            vec_push(arena, readable, getenv(file_variables[i]));
    const char *home = getenv("HOME");
    for (size_t i = 0; home && i < COUNT_OF(home_files); i++)
        vec_push(arena, readable, path_join(arena, home, home_files[i]));
}

int postgres_profile_read(struct postgres_profile *out, struct error *err, struct arena *arena,
                          const struct warehouse_config *config)
{
    const cJSON *output = config->output;
    *out = (struct postgres_profile){
        .database = field(arena, output, "dbname", "database"),
        .role = json_text_or(output, "role", ""),
        .search_path = json_text_or(output, "search_path", ""),
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = field(arena, output, fields[i].keyword, fields[i].alias);
        if (!value && fields[i].required) {
            error_set(err, "the postgres profile has no `%s`", fields[i].keyword);
            return error_hint(err, "Add it to the target in profiles.yml.");
        }
        value = for_libpq(output, fields[i].keyword, value);
        if (value && *value && fields[i].is_file)
            vec_push(arena, &out->readable, path_join(arena, config->project, value));
        vec_push(arena, &out->keywords, fields[i].keyword);
        vec_push(arena, &out->values, value && *value ? value : fields[i].fallback);
    }
    vec_push(arena, &out->keywords, NULL);
    vec_push(arena, &out->values, NULL);
    add_client_files(&out->readable, arena);

    const char *port = field(arena, output, "port", NULL);
    char *end;
    long number = strtol(port, &end, 10);
    if (*end || number < 1 || number > UINT16_MAX) {
        error_set(err, "the postgres profile's port, \"%s\", is not a port number", port);
        return error_hint(err, "Set `port` in profiles.yml to a number such as 5432.");
    }
    out->port = (int)number;
    out->address = arena_printf(arena, "%s:%d", field(arena, output, "host", NULL), out->port);
    return 0;
}
