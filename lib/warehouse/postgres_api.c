#include "lib/warehouse/postgres_api.h"

#include <dlfcn.h>

struct postgres_api pq;

int postgres_load(struct error *err)
{
    void *library = dlopen("libpq.so.5", RTLD_LAZY | RTLD_LOCAL);
    bool whole = library != NULL;
#define FIND(name) whole = whole && (*(void **)&pq.name = dlsym(library, "PQ" #name));
    PQ_FUNCTIONS(FIND)
    if (whole)
        return 0;
    error_set(err, "cannot load PostgreSQL's client library: %s", dlerror());
    return error_hint(err, "Install libpq 14 or later, such as Debian's libpq5.");
}
