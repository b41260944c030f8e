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
    for (const struct vendor *const *vendor = vendors; *vendor; vendor++)
        for (size_t i = 0; i < COUNT_OF((*vendor)->keys); i++)
            take_key((*vendor)->keys[i].variable);
}

static const char *key_header(struct arena *arena, const struct vendor *vendor)
{
    for (size_t i = 0; i < COUNT_OF(vendor->keys); i++)
        vec_each (key, &taken_keys)
            if (key.value[0] && text_equal(key.variable, vendor->keys[i].variable))
                return arena_printf(arena, "%s%s", vendor->keys[i].header_start, key.value);
    return NULL;
}

static const char *base_url(struct arena *arena, const struct vendor *vendor, const char *given)
{
    given = given && given[0] ? given : getenv(vendor->url_variable);
    char *url = text_trim(arena, given && given[0] ? given : vendor->default_url);
    for (size_t length = strlen(url); length > 0 && url[length - 1] == '/';)
        url[--length] = '\0';
    return url;
}

static void collect_secrets(struct arena *arena, struct llm_client *client)
{
    vec_each (key, &taken_keys)
        if (strlen(key.value) >= SHORTEST_SECRET)
            vec_push(arena, &client->secrets, key.value);
    const char *host = strstr(client->url, "://") + strlen("://");
    const char *at = memrchr(host, '@', strcspn(host, "/"));
    if (at)
        vec_push(arena, &client->secrets, arena_strndup(arena, host, (size_t)(at - host) + 1));
}

static int set_address(struct error *err, struct arena *arena, struct llm_client *client)
{
    const struct vendor *vendor = client->vendor;
    const char *base = base_url(arena, vendor, client->settings.url);
    const char *lower = text_lower(arena, base);
    if (!text_starts_with(lower, "http://") && !text_starts_with(lower, "https://")) {
        error_set(err, "the LLM's URL does not start with http:// or https://");
        return error_hint(err, "%s", vendor->url_hint);
    }
    const char *key = key_header(arena, vendor);
    if (!key && (!vendor->others_need_no_key || text_equal(base, vendor->default_url))) {
        error_set(err, "no API key: %s is not set", vendor->keys[0].variable);
        return error_hint(err, "Set it, or run without --llm.");
    }
    client->url = arena_printf(arena, "%s%s", base, vendor->path);
    vec_push(arena, &client->headers, "Content-Type: application/json");
    if (vendor->header)
        vec_push(arena, &client->headers, vendor->header);
    if (key)
        vec_push(arena, &client->headers, key);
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
        error_hint(err, "Use --llm anthropic or --llm openai.");
        return NULL;
    }
    struct llm_client *client = NEW(arena, struct llm_client);
    *client = (struct llm_client){.vendor = *vendor, .settings = *settings, .ledger = ledger};
    client->settings.model = settings->model ? settings->model : (*vendor)->default_model;
    if (set_address(err, arena, client) < 0)
        return NULL;
    collect_secrets(arena, client);
    client->identity = llm_client_redact(
        arena, client, arena_printf(arena, "%s %s", client->url, client->settings.model));
    return client;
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
