/* A small HTTP client: libcurl's multi interface on libuv's default loop. libcurl is loaded by the
 * first request, since linking it would slow every start of the program. Only http and https are
 * spoken, and no redirect is followed, so a credential goes only where its caller sent it. */
#pragma once

#include <stdint.h>

#include "lib/base/error.h"
#include "lib/base/vec.h"

#define HTTP_BODY_LIMIT ((size_t)16 << 20)

struct http_request {
    const char *method, *url;
    strings headers;  /* "Name: value"; one with a control character is refused */
    const char *body; /* may be NULL */
    uint64_t timeout_ms;
};

struct http_response {
    long status;         /* 0 when no whole response came */
    const char *failure; /* why not */
    bool timed_out;      /* while waiting for an answer, as against a connection */
    bool untrusted;      /* the server's certificate could not be verified */
    bool lasting;        /* the failure will not clear by waiting: a bad URL or certificate, say */
    strings headers;
    const char *body; /* NUL-terminated */
    size_t length;
};

struct http_call;

/* Copies the request. `on_done` runs once, from the loop; the call and its response end with it. */
struct http_call *http_start(struct error *err, const struct http_request *request,
                             void (*on_done)(void *context, const struct http_response *response),
                             void *context);
/* Ends a call whose `on_done` has not run, and never will. */
void http_cancel(struct http_call *call);
/* Starts a call and turns the loop until it ends. Any status is a response; none is an error. */
struct http_response *http_fetch(struct error *err, struct arena *arena,
                                 const struct http_request *request);

/* The value of a header, in any case; or NULL. */
const char *http_header(const struct http_response *response, const char *name);
/* What `retry-after-ms` or `retry-after` (seconds or a date) asks for, in milliseconds; or -1. */
int64_t http_retry_after_ms(const struct http_response *response);
