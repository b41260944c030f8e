#include "lib/llm/curl.h"

#include <dlfcn.h>

const struct curl_library *curl_library_load(struct error *err)
{
    static struct curl_library library;
    void *handle = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
    bool complete = handle;
#define FIND(name) complete = complete && (*(void **)&library.name = dlsym(handle, "curl_" #name));
    CURL_FUNCTIONS(FIND)
#undef FIND
    if (complete)
        return &library;
    error_set(err, "cannot load libcurl: %s", dlerror());
    error_hint(err, "Install it; Debian's package is libcurl4.");
    return NULL;
}
