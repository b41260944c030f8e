#include "orchestrator/report/github.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lib/base/json.h"
#include "lib/base/text.h"
#include "lib/llm/http.h"
#include "lib/os/child.h"
#include "orchestrator/report/progress.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

enum {
    ATTEMPTS = 4,
    PAGE_LIMIT = 200,
    TIMEOUT_MS = 30000,
    FIRST_BACKOFF_MS = 250,
    UNSTATED_WAIT_MS = 60000, /* GitHub asks for a minute when it names no time */
    LONGEST_WAIT_MS = 120000,
};

struct client {
    struct error *err;
    struct arena *arena;
    const struct github *github;
    long status;       /* of the last response; 0 if none came */
    bool may_retry;    /* the last failure may pass */
    const char *login; /* the token's user; NULL until it is asked for, and for an app */
    bool is_app;
    bool is_writing; /* it has read the comments */
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_repository(const char *text)
{
    size_t owner = strspn(text, NAME_CHARACTERS);
    const char *name = text + owner + 1;
    return owner && text[owner] == '/' && *name && !name[strspn(name, NAME_CHARACTERS)] &&
           text[0] != '.' && !TEXT_IS_ANY(name, ".", "..");
}

int github_open(struct github *github, struct error *err, struct arena *arena,
                const char *repository, int64_t pull_request)
{
    const char *token = variable("GITHUB_TOKEN") ? variable("GITHUB_TOKEN") : variable("GH_TOKEN");
    char *api = text_trim(arena, variable("GITHUB_API_URL") ? variable("GITHUB_API_URL")
                                                            : "https://api.github.com");
    for (size_t end = strlen(api); end && api[end - 1] == '/'; end--)
        api[end - 1] = '\0';
    *github = (struct github){api, repository ? repository : variable("GITHUB_REPOSITORY"),
                              token ? text_trim(arena, token) : NULL, pull_request};
    unsetenv("GITHUB_TOKEN");
    unsetenv("GH_TOKEN");
    if (!github->token) {
        error_set(err, "--github-pr needs a token, and GITHUB_TOKEN is not set");
        return error_hint(err, "Set it to one that may write to pull requests.");
    }
    if (!github->repository || !is_repository(github->repository)) {
        error_set(err, "--github-pr needs the repository as OWNER/NAME");
        return error_hint(err, "Give --github-repo, or set GITHUB_REPOSITORY.");
    }
    return 0;
}

/* How long a rate limit asks us to wait; -1 if the response is not one. */
static int64_t rate_limit_ms(const struct http_response *response)
{
    if (response->status != 403 && response->status != 429)
        return -1;
    const char *reset = http_header(response, "x-ratelimit-reset");
    if (http_retry_after_ms(response) >= 0)
        return http_retry_after_ms(response);
    if (reset && text_equal(http_header(response, "x-ratelimit-remaining"), "0")) {
        double seconds = strtod(reset, NULL) - (double)time(NULL) + 1;
        return seconds > 1e6 ? (int64_t)1e9 : seconds > 0 ? (int64_t)seconds * 1000 : 0;
    }
    return response->status == 429 || strcasestr(response->body, "rate limit") ? UNSTATED_WAIT_MS
                                                                               : -1;
}

static void explain(struct client *client, const struct http_response *response, int64_t wait_ms)
{
    struct error ignored; /* a proxy may answer in HTML */
    const cJSON *body = json_parse(&ignored, client->arena, response->body, response->length);
    error_set(client->err, "GitHub answered %ld: %s", response->status,
              text_shorten(client->arena, json_text_or(body, "message", "no message"), 300));
    if (wait_ms >= 0)
        error_hint(client->err, "The rate limit is spent. Try again in %" PRId64 " seconds.",
                   wait_ms / 1000);
    else if (response->status == 401)
        error_hint(client->err, "Check GITHUB_TOKEN.");
    else if (response->status == 403 || response->status == 404)
        error_hint(client->err, "Check the repository and the number, and that the token may write "
                                "to pull requests.");
    else if (response->status / 100 == 3)
        error_hint(client->err, "The repository may have a new name: give it as --github-repo.");
}

/* NULL unless it succeeded. A rate limit is waited out, since it refuses before doing anything. */
static const struct http_response *send_request(struct client *client, const char *method,
                                                const char *url, const char *body)
{
    struct arena *arena = client->arena;
    struct http_request request = {method, url, {0}, body, TIMEOUT_MS};
    vec_push(arena, &request.headers,
             arena_printf(arena, "Authorization: Bearer %s", client->github->token));
    vec_push(arena, &request.headers, "Accept: application/vnd.github+json");
    vec_push(arena, &request.headers, "User-Agent: dbt-workflow");
    if (body)
        vec_push(arena, &request.headers, "Content-Type: application/json");
    for (int attempt = 1;; attempt++) {
        const struct http_response *response = http_fetch(client->err, arena, &request);
        client->status = response ? response->status : 0;
        client->may_retry = !response || response->status >= 500;
        if (!response || response->status / 100 == 2)
            return response;
        int64_t wait_ms = rate_limit_ms(response);
        if (wait_ms < 0 || wait_ms > LONGEST_WAIT_MS || attempt == ATTEMPTS) {
            explain(client, response, wait_ms);
            client->status = wait_ms < 0 ? response->status : 429;
            return NULL;
        }
        progress_say("waiting %" PRId64 " s for GitHub's rate limit", wait_ms / 1000);
        events_sleep((uint64_t)wait_ms);
    }
}

static cJSON *body_of(struct client *client, const struct http_response *response)
{
    return response ? json_parse(client->err, client->arena, response->body, response->length)
                    : NULL;
}

/* An app's token, as in Actions, has no user and is refused one. */
static int ask_user(struct client *client)
{
    if (client->login || client->is_app)
        return 0;
    const char *url = arena_printf(client->arena, "%s/user", client->github->api);
    const cJSON *user = body_of(client, send_request(client, "GET", url, NULL));
    client->login = user ? json_text_or(user, "login", "") : NULL;
    client->is_app = client->status == 403;
    return client->login || client->is_app ? 0 : -1;
}

/* Anyone can post a comment that starts with the marker, and could edit it again after us. */
static bool is_ours(const struct client *client, const cJSON *author)
{
    return client->is_app ? json_is(author, "type", "Bot")
                          : text_equal_nocase(json_text(author, "login"), client->login);
}

static const char *next_page(struct arena *arena, const struct http_response *response)
{
    const char *header = http_header(response, "link");
    strings links = text_split(arena, header ? header : "", "<");
    vec_each (link, &links)
        if (strchr(link, '>') && strstr(strchr(link, '>'), "rel=\"next\""))
            return arena_strndup(arena, link, strcspn(link, ">"));
    return NULL;
}

/* `*id` stays 0 when there is none. */
static int find_comment(int64_t *id, struct client *client, const char *comments_url,
                        const char *marker)
{
    struct arena *arena = client->arena;
    const char *url = arena_printf(arena, "%s?per_page=100", comments_url);
    for (int page = 0; url; page++) {
        client->may_retry = false;
        /* The token goes with the request, so it goes nowhere else. */
        if (!text_starts_with(url, arena_printf(arena, "%s/", client->github->api)))
            return error_set(client->err, "the next page of comments is not at %s",
                             client->github->api);
        if (page == PAGE_LIMIT)
            return error_set(client->err, "it has more than %d pages of comments", PAGE_LIMIT);
        const struct http_response *response = send_request(client, "GET", url, NULL);
        if (!response)
            return -1;
        const cJSON *comments = body_of(client, response);
        if (!cJSON_IsArray(comments))
            return error_set(client->err, "%s did not answer with a list of comments",
                             client->github->api);
        json_each (comment, comments) {
            if (!text_starts_with(json_text_or(comment, "body", ""), marker))
                continue;
            if (ask_user(client) < 0)
                return -1;
            if (is_ours(client, json_get(comment, "user")))
                *id = json_int(comment, "id", 0);
        }
        url = *id ? NULL : next_page(arena, response);
    }
    return 0;
}

static int put_comment(struct client *client, const char *marker, const char *payload)
{
    struct arena *arena = client->arena;
    const struct github *github = client->github;
    const char *issues = arena_printf(arena, "%s/repos/%s/issues", github->api, github->repository);
    const char *comments =
        arena_printf(arena, "%s/%" PRId64 "/comments", issues, github->pull_request);
    int64_t id = 0;
    client->is_writing = false;
    if (find_comment(&id, client, comments, marker) < 0)
        return -1;
    client->is_writing = true;
    if (id && send_request(client, "PATCH", arena_printf(arena, "%s/comments/%" PRId64, issues, id),
                           payload))
        return 0;
    if (id && client->status != 404) /* else it was deleted since */
        return -1;
    return send_request(client, "POST", comments, payload) ? 0 : -1;
}

/* A POST that got no answer may have worked, so each attempt looks for the comment again. */
int github_comment(struct error *err, struct arena *arena, const struct github *github,
                   const char *marker, const char *body)
{
    struct client client = {.err = err, .arena = arena, .github = github};
    cJSON *payload = json_object(arena);
    json_put_text(payload, "body", body);
    for (int attempt = 1; put_comment(&client, marker, json_print(arena, payload)) < 0; attempt++) {
        if (client.is_writing && client.status == 403)
            return GITHUB_READ_ONLY;
        if (!client.may_retry || attempt == ATTEMPTS)
            return error_context(err, "cannot comment on %s#%" PRId64, github->repository,
                                 github->pull_request);
        events_sleep((uint64_t)FIRST_BACKOFF_MS << attempt);
    }
    return 0;
}
