#include "lib/llm/vendor.h"

#include <string.h>

#include "lib/base/text.h"

static const struct protocol *anthropic_protocol(const char **base, struct arena *arena)
{
    (void)base;
    (void)arena;
    return &protocol_messages;
}

static const struct protocol *openai_protocol(const char **base, struct arena *arena)
{
    const char *authority = strstr(*base, "://") + strlen("://");
    const char *host = text_lower(arena, arena_strndup(arena, authority, strcspn(authority, "/:")));
    return text_ends_with(host, ".openai.com") ? &protocol_responses : &protocol_chat;
}

static const struct protocol *azure_protocol(const char **base, struct arena *arena)
{
    if (!strstr(*base, "/openai/"))
        *base = arena_printf(arena, "%s%s/v1", *base,
                             text_ends_with(*base, "/openai") ? "" : "/openai");
    return strstr(*base, "/deployments/") ? &protocol_hosted_chat : &protocol_responses;
}

const struct vendor vendor_anthropic = {
    .name = "anthropic",
    .default_model = "claude-opus-5-5",
    .default_url = "https://api.anthropic.com",
    .url_variable = "ANTHROPIC_BASE_URL",
    .keys = {{"ANTHROPIC_API_KEY", "x-api-key: "},
             {"ANTHROPIC_AUTH_TOKEN", "Authorization: Bearer "}},
    .header = "anthropic-version: 2023-06-01",
    .headers_variable = "ANTHROPIC_CUSTOM_HEADERS",
    .protocols = {&protocol_messages},
    .protocol_at = anthropic_protocol,
};

const struct vendor vendor_openai = {
    .name = "openai",
    .default_model = "gpt-6-sol",
    .default_url = "https://api.openai.com/v1",
    .url_variable = "OPENAI_BASE_URL",
    .keys = {{"OPENAI_API_KEY", "Authorization: Bearer "}},
    .others_need_no_key = true,
    .headers_variable = "OPENAI_CUSTOM_HEADERS",
    .protocols = {&protocol_chat, &protocol_responses},
    .protocol_at = openai_protocol,
};

const struct vendor vendor_azure = {
    .name = "azure",
    .default_model = "gpt-6-sol", /* a deployment is named after its model unless it is renamed */
    .default_url = "",
    .url_variable = "AZURE_OPENAI_ENDPOINT",
    .keys = {{"AZURE_OPENAI_API_KEY", "api-key: "},
             {"AZURE_OPENAI_AD_TOKEN", "Authorization: Bearer "}},
    .headers_variable = "OPENAI_CUSTOM_HEADERS",
    .protocols = {&protocol_hosted_chat, &protocol_responses},
    .protocol_at = azure_protocol,
};

const struct vendor *const vendors[] = {&vendor_anthropic, &vendor_openai, &vendor_azure, NULL};

struct route vendor_route(struct arena *arena, const struct vendor *vendor, const char *url)
{
    size_t length = strcspn(url, "?"), scheme = (size_t)(strstr(url, "://") - url) + strlen("://");
    struct route route = {.query = url + length};
    while (length > scheme && url[length - 1] == '/')
        length--;
    route.base = arena_strndup(arena, url, length);
    for (size_t i = 0; i < COUNT_OF(vendor->protocols) && vendor->protocols[i]; i++) {
        const struct protocol *named = vendor->protocols[i];
        if (text_ends_with(route.base + scheme, named->path))
            return (struct route){named, arena_strndup(arena, url, length - strlen(named->path)),
                                  route.query};
    }
    route.protocol = vendor->protocol_at(&route.base, arena);
    return route;
}
