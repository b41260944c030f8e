/* The functions of libcurl that we call, found when the first request needs them. */
#pragma once

#define CURL_DISABLE_TYPECHECK /* its macros would hide the functions */
#include <curl/curl.h>

#include "lib/base/error.h"

#define CURL_FUNCTIONS(X)                                                                          \
    X(easy_cleanup)                                                                                \
    X(easy_getinfo)                                                                                \
    X(easy_init)                                                                                   \
    X(easy_setopt)                                                                                 \
    X(easy_strerror)                                                                               \
    X(multi_add_handle)                                                                            \
    X(multi_assign)                                                                                \
    X(multi_info_read)                                                                             \
    X(multi_init)                                                                                  \
    X(multi_remove_handle)                                                                         \
    X(multi_setopt)                                                                                \
    X(multi_socket_action)                                                                         \
    X(slist_append)                                                                                \
    X(slist_free_all)

struct curl_library {
#define DECLARE(name) __typeof__(curl_##name) *(name);
    CURL_FUNCTIONS(DECLARE)
#undef DECLARE
};

const struct curl_library *curl_library_load(struct error *err);
