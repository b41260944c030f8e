#include "lib/llm/http.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <uv.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/llm/curl.h"

#define CONNECT_TIMEOUT_MS 15000L

struct http_call {
    struct arena *arena;
    CURL *easy;
    struct curl_slist *request_headers;
    struct http_response response;
    struct buf body;
    char failure[CURL_ERROR_SIZE];
    void (*on_done)(void *context, const struct http_response *response);
    void *context;
};

struct watched_socket {
    uv_poll_t poll;
    curl_socket_t socket;
};

static const struct curl_library *curl;
static CURLM *multi;
static uv_timer_t timer;

static void detach(struct http_call *call)
{
    curl->multi_remove_handle(multi, call->easy);
    curl->easy_cleanup(call->easy);
    curl->slist_free_all(call->request_headers);
}

static bool has_connected(const struct http_call *call)
{
    long sent = 0;
    curl->easy_getinfo(call->easy, CURLINFO_REQUEST_SIZE, &sent);
    return sent > 0;
}

static void finish(struct http_call *call, CURLcode code)
{
    struct http_response *response = &call->response;
    if (code == CURLE_OK)
        curl->easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &response->status);
    else if (code == CURLE_WRITE_ERROR)
        response->failure = "the response is larger than 16 MiB";
    else
        response->failure = call->failure[0] ? call->failure : curl->easy_strerror(code);
    response->timed_out = code == CURLE_OPERATION_TIMEDOUT && has_connected(call);
    response->untrusted =
        code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
    response->lasting = response->untrusted || code == CURLE_UNSUPPORTED_PROTOCOL ||
                        code == CURLE_URL_MALFORMAT || code == CURLE_WRITE_ERROR;
    response->body = call->body.text;
    response->length = call->body.length;
    detach(call);
    call->on_done(call->context, response);
    arena_free(call->arena);
}

static void advance(curl_socket_t socket, int events)
{
    int count;
    curl->multi_socket_action(multi, socket, events, &count);
    for (CURLMsg *message; (message = curl->multi_info_read(multi, &count));) {
        char *call = NULL;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &call);
        if (message->msg == CURLMSG_DONE && call)
            finish((struct http_call *)call, message->data.result);
    }
}

static void on_poll(uv_poll_t *poll, int status, int events)
{
    const struct watched_socket *watched = poll->data;
    advance(watched->socket, (status < 0 ? CURL_CSELECT_ERR : 0) |
                                 (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
                                 (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void on_poll_closed(uv_handle_t *poll)
{
    free(poll->data);
}

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *unused, void *known)
{
    (void)easy, (void)unused;
    struct watched_socket *watched = known;
    if (what == CURL_POLL_REMOVE) {
        if (watched)
            uv_close((uv_handle_t *)&watched->poll, on_poll_closed);
        return 0;
    }
    if (!watched) {
        watched = heap_alloc(sizeof *watched);
        if (uv_poll_init_socket(uv_default_loop(), &watched->poll, socket) < 0) {
            free(watched);
            return -1;
        }
        watched->socket = socket;
        watched->poll.data = watched;
        curl->multi_assign(multi, socket, watched);
    }
    int events = (what & CURL_POLL_IN ? UV_READABLE : 0) | (what & CURL_POLL_OUT ? UV_WRITABLE : 0);
    return uv_poll_start(&watched->poll, events, on_poll) < 0 ? -1 : 0;
}

static void on_timer(uv_timer_t *unused)
{
    (void)unused;
    advance(CURL_SOCKET_TIMEOUT, 0);
}

static int set_timer(CURLM *handle, long milliseconds, void *unused)
{
    (void)handle, (void)unused;
    if (milliseconds < 0)
        return uv_timer_stop(&timer);
    /* libuv would run a chain of zero timers for ever, without polling the sockets. */
    return uv_timer_start(&timer, on_timer, milliseconds ? (uint64_t)milliseconds : 1, 0);
}

static int start_once(struct error *err)
{
    if (multi)
        return 0;
    if (!(curl = curl_library_load(err)))
        return -1;
    if (!(multi = curl->multi_init()))
        return error_set(err, "cannot start libcurl");
    uv_timer_init(uv_default_loop(), &timer);
    curl->multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl->multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timer);
    return 0;
}

static size_t on_body(char *bytes, size_t one, size_t length, void *context)
{
    (void)one;
    struct http_call *call = context;
    if (call->body.length + length > HTTP_BODY_LIMIT)
        return 0;
    buf_add_bytes(&call->body, bytes, length);
    return length;
}

static size_t on_header(char *bytes, size_t one, size_t length, void *context)
{
    (void)one;
    struct http_call *call = context;
    const char *line = text_trim(call->arena, arena_strndup(call->arena, bytes, length));
    if (text_starts_with(line, "HTTP/")) /* those so far were a proxy's, or a 100's */
        call->response.headers.count = 0;
    else
        vec_push(call->arena, &call->response.headers, line);
    return length;
}

static int check_headers(struct error *err, const strings *headers)
{
    vec_each (header, headers)
        for (const char *at = header; *at; at++)
            if ((unsigned char)*at < ' ' || *at == 0x7f)
                return error_set(err, "the value for header %.*s holds a control character",
                                 (int)strcspn(header, ":"), header);
    return 0;
}

static void configure(struct http_call *call, const struct http_request *request)
{
    CURL *easy = call->easy;
    call->request_headers = curl->slist_append(NULL, "Expect:");
    vec_each (header, &request->headers)
        call->request_headers = curl->slist_append(call->request_headers, header);
    curl->easy_setopt(easy, CURLOPT_URL, request->url);
    curl->easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl->easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    curl->easy_setopt(easy, CURLOPT_HTTPHEADER, call->request_headers);
    curl->easy_setopt(easy, CURLOPT_USERAGENT, "dbt-workflow");
    if (request->body)
        curl->easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    curl->easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)request->timeout_ms);
    curl->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, CONNECT_TIMEOUT_MS);
    curl->easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L); /* an LLM may think for minutes */
    curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(easy, CURLOPT_ERRORBUFFER, call->failure);
    curl->easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
    curl->easy_setopt(easy, CURLOPT_WRITEDATA, call);
    curl->easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl->easy_setopt(easy, CURLOPT_HEADERDATA, call);
    curl->easy_setopt(easy, CURLOPT_PRIVATE, call);
    /* The curl program reads these, and the library does not. */
    const char *bundle =
        getenv("SSL_CERT_FILE") ? getenv("SSL_CERT_FILE") : getenv("CURL_CA_BUNDLE");
    if (bundle && bundle[0])
        curl->easy_setopt(easy, CURLOPT_CAINFO, bundle);
    /* What is meant for this machine must not leave it for a proxy. */
    const char *exempt = getenv("no_proxy") ? getenv("no_proxy") : getenv("NO_PROXY");
    if (!text_equal(exempt, "*"))
        curl->easy_setopt(
            easy, CURLOPT_NOPROXY,
            arena_printf(call->arena, "localhost,127.0.0.0/8,::1,%s", exempt ? exempt : ""));
}

struct http_call *http_start(struct error *err, const struct http_request *request,
                             void (*on_done)(void *context, const struct http_response *response),
                             void *context)
{
    if (check_headers(err, &request->headers) < 0 || start_once(err) < 0)
        return NULL;
    CURL *easy = curl->easy_init();
    if (!easy) {
        error_set(err, "cannot start a request with libcurl");
        return NULL;
    }
    struct arena *arena = arena_new();
    struct http_call *call = NEW(arena, struct http_call);
    *call = (struct http_call){.arena = arena,
                               .easy = easy,
                               .body = buf_new(arena),
                               .on_done = on_done,
                               .context = context};
    configure(call, request);
    uv_update_time(uv_default_loop());
    curl->multi_add_handle(multi, easy);
    return call;
}

void http_cancel(struct http_call *call)
{
    detach(call);
    arena_free(call->arena);
}

struct fetch {
    struct arena *arena;
    struct http_response *response;
};

static void keep_response(void *context, const struct http_response *response)
{
    struct fetch *fetch = context;
    struct arena *arena = fetch->arena;
    struct http_response *kept = fetch->response = NEW(arena, struct http_response);
    *kept = *response;
    kept->failure = arena_strdup(arena, response->failure);
    kept->body = memcpy(arena_alloc(arena, response->length + 1), response->body, response->length);
    kept->headers = (strings){0};
    vec_each (header, &response->headers)
        vec_push(arena, &kept->headers, arena_strdup(arena, header));
    uv_stop(uv_default_loop()); /* or a turn that ran a timer goes on to wait for input */
}

struct http_response *http_fetch(struct error *err, struct arena *arena,
                                 const struct http_request *request)
{
    struct fetch fetch = {.arena = arena};
    if (!http_start(err, request, keep_response, &fetch))
        return NULL;
    while (!fetch.response)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    if (!fetch.response->failure)
        return fetch.response;
    error_set(err, "%s", fetch.response->failure);
    return NULL;
}

const char *http_header(const struct http_response *response, const char *name)
{
    size_t length = strlen(name);
    vec_each (header, &response->headers)
        if (strncasecmp(header, name, length) == 0 && header[length] == ':')
            return header + length + 1 + strspn(header + length + 1, " \t");
    return NULL;
}

static int64_t read_duration(const char *text, double unit_ms)
{
    char *end = NULL;
    double amount = text ? strtod(text, &end) : -1;
    if (!(amount >= 0) || end == text || *end)
        return -1;
    return amount < 1e12 ? (int64_t)(amount * unit_ms) : INT64_MAX;
}

int64_t http_retry_after_ms(const struct http_response *response)
{
    const char *after = http_header(response, "retry-after");
    int64_t wait = read_duration(http_header(response, "retry-after-ms"), 1);
    if (wait < 0)
        wait = read_duration(after, 1000);
    struct tm date = {0};
    if (wait >= 0 || !after || !strptime(after, "%a, %d %b %Y %H:%M:%S GMT", &date))
        return wait;
    int64_t seconds = timegm(&date) - time(NULL);
    return seconds > 0 ? seconds * 1000 : 0;
}
