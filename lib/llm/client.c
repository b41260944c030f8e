#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/llm/endpoint.h"

/* Local servers take placeholders for keys, and those are common words. */
#define SHORTEST_SECRET 8

struct taken_key {
    const char *variable, *value;
};

/* They live as long as the process. */
static struct arena *key_arena;
static VEC(struct taken_key) taken_keys;

static void take_key(const char *variable)
{
    char *value = variable ? getenv(variable) : NULL;
    if (!value)
        return;
    key_arena = key_arena ? key_arena : arena_new();
    vec_push(key_arena, &taken_keys, (struct taken_key){variable, text_trim(key_arena, value)});
    explicit_bzero(value, strlen(value)); /* unsetenv leaves it in /proc/PID/environ */
    unsetenv(variable);
}

void llm_take_keys(void)
{
    for (const struct vendor *const *vendor = vendors; *vendor; vendor++) {
        for (size_t i = 0; i < COUNT_OF((*vendor)->keys); i++)
            take_key((*vendor)->keys[i].variable);
        take_key((*vendor)->headers_variable);
    }
}

static const char *taken_value(const char *variable)
{
    vec_each (key, &taken_keys)
        if (key.value[0] && text_equal(key.variable, variable))
            return key.value;
    return NULL;
}

static void add_secret(struct arena *arena, struct llm_client *client, const char *value)
{
    if (value && strlen(value) >= SHORTEST_SECRET)
        vec_push(arena, &client->secrets, value);
}

/* Replaces any header of the same name. */
static void set_header(struct arena *arena, strings *headers, const char *header)
{
    vec_each (other, headers) {
        if (strncasecmp(other, header, strcspn(header, ":") + 1) == 0) {
            headers->items[other_index] = header;
            return;
        }
    }
    vec_push(arena, headers, header);
}

static void add_custom_headers(struct arena *arena, struct llm_client *client)
{
    const char *text = taken_value(client->vendor->headers_variable);
    strings lines = text_split(arena, text ? text : "", "\n");
    vec_each (line, &lines) {
        const char *colon = strchr(line, ':');
        if (!colon)
            continue;
        const char *name = text_trim(arena, arena_strndup(arena, line, (size_t)(colon - line)));
        const char *value = text_trim(arena, colon + 1), *last_word = strrchr(value, ' ');
        set_header(arena, &client->headers, arena_printf(arena, "%s: %s", name, value));
        /* Any other value, such as a team's name, may well stand in the SQL of a reply. */
        if (strcasestr(name, "auth") || strcasestr(name, "key") || strcasestr(name, "token") ||
            strcasestr(name, "secret") || strcasestr(name, "cookie"))
            add_secret(arena, client, last_word ? last_word + 1 : value);
    }
}

static int set_headers(struct error *err, struct arena *arena, struct llm_client *client)
{
    const struct vendor *vendor = client->vendor;
    const struct vendor_key *key = &vendor->keys[!taken_value(vendor->keys[0].variable) &&
                                                 taken_value(vendor->keys[1].variable)];
    const char *value = taken_value(key->variable);
    client->key_variable = key->variable;
    if (!value && !taken_value(vendor->headers_variable) &&
        (!vendor->others_need_no_key || text_equal(client->route.base, vendor->default_url))) {
        error_set(err, "no API key: %s is not set", key->variable);
        return error_hint(err, "Set it, or run without --llm.");
    }
    vec_push(arena, &client->headers, "Content-Type: application/json");
    if (vendor->header)
        vec_push(arena, &client->headers, vendor->header);
    if (value)
        vec_push(arena, &client->headers, arena_printf(arena, "%s%s", key->header_start, value));
    add_custom_headers(arena, client);
    return 0;
}

static void collect_secrets(struct arena *arena, struct llm_client *client)
{
    for (const struct vendor *const *vendor = vendors; *vendor; vendor++)
        for (size_t i = 0; i < COUNT_OF((*vendor)->keys); i++)
            add_secret(arena, client, taken_value((*vendor)->keys[i].variable));
    const char *host = strstr(client->route.base, "://") + strlen("://");
    const char *at = memrchr(host, '@', strcspn(host, "/"));
    if (at)
        vec_push(arena, &client->secrets, arena_strndup(arena, host, (size_t)(at - host) + 1));
    strings parameters = text_split(arena, client->route.query, "?&");
    vec_each (parameter, &parameters)
        add_secret(arena, client, strchr(parameter, '=') ? parameter : NULL);
}

static int set_route(struct error *err, struct arena *arena, struct llm_client *client)
{
    const struct vendor *vendor = client->vendor;
    const char *url = client->settings.url;
    url = url && url[0] ? url : getenv(vendor->url_variable);
    url = text_trim(arena, url && url[0] ? url : vendor->default_url);
    const char *lower = text_lower(arena, url);
    if (!text_starts_with(lower, "http://") && !text_starts_with(lower, "https://")) {
        error_set(err, "the LLM's URL %s",
                  url[0] ? "does not start with http:// or https://" : "is not set");
        return error_hint(err, "Give it with --llm-url or %s.", vendor->url_variable);
    }
    client->route = vendor_route(arena, vendor, url);
    return 0;
}

struct llm_client *llm_client_new(struct error *err, struct arena *arena,
                                  const struct llm_settings *settings, struct ledger *ledger)
{
    llm_take_keys();
    const struct vendor *const *vendor = vendors;
    while (*vendor && !text_equal_nocase((*vendor)->name, settings->vendor))
        vendor++;
    if (!*vendor) {
        error_set(err, "unknown LLM protocol \"%s\"", settings->vendor);
        error_hint(err, "Use --llm anthropic, openai or azure.");
        return NULL;
    }
    struct llm_client *client = NEW(arena, struct llm_client);
    *client = (struct llm_client){.vendor = *vendor, .settings = *settings, .ledger = ledger};
    client->settings.model = settings->model ? settings->model : (*vendor)->default_model;
    if (set_route(err, arena, client) < 0 || set_headers(err, arena, client) < 0)
        return NULL;
    collect_secrets(arena, client);
    client->identity = llm_client_redact(
        arena, client,
        arena_printf(arena, "%s %s", llm_client_url(arena, client), client->settings.model));
    return client;
}

const char *llm_client_url(struct arena *arena, const struct llm_client *client)
{
    const struct route *route = &client->route;
    return arena_printf(arena, "%s%s%s", route->base, route->protocol->path, route->query);
}

const char *llm_client_model(const struct llm_client *client)
{
    return client->settings.model;
}

const char *llm_client_identity(const struct llm_client *client)
{
    return client->identity;
}

const char *llm_client_redact(struct arena *arena, const struct llm_client *client,
                              const char *text)
{
    vec_each (secret, &client->secrets) {
        if (!strstr(text, secret))
            continue;
        struct buf clean = buf_new(arena);
        for (const char *found; (found = strstr(text, secret)); text = found + strlen(secret)) {
            buf_add_bytes(&clean, text, (size_t)(found - text));
            buf_add(&clean, "[secret]");
        }
        buf_add(&clean, text);
        text = clean.text;
    }
    return text;
}
