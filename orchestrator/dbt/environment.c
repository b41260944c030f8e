#include "orchestrator/dbt/environment.h"

#include <string.h>
#include <unistd.h>

#include "lib/base/text.h"

bool environment_is_secret(const char *name)
{
    return text_starts_with(name, "DBT_WORKFLOW_") ||
           TEXT_IS_ANY(name, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY",
                       "GITHUB_TOKEN", "GH_TOKEN");
}

/* An exported DBT_FULL_REFRESH or DBT_EMPTY would have a rebuild destroy data. */
static bool is_overruled(const char *name)
{
    if (!text_starts_with(name, "DBT_"))
        return false;
    const char *option =
        name + strlen(text_starts_with(name, "DBT_ENGINE_") ? "DBT_ENGINE_" : "DBT_");
    return TEXT_IS_ANY(option, "FULL_REFRESH", "EMPTY", "SAMPLE", "EVENT_TIME_START",
                       "EVENT_TIME_END", "RESOURCE_TYPES", "EXCLUDE_RESOURCE_TYPES", "FAIL_FAST",
                       "STORE_FAILURES", "WRITE_JSON", "TARGET_PATH", "LOG_PATH", "LOG_FORMAT",
                       "LOG_LEVEL", "DEBUG", "PROJECT_DIR", "PROFILES_DIR",
                       "PARTIAL_PARSE_FILE_PATH", "PARTIAL_PARSE_FILE_DIFF",
                       "SEND_ANONYMOUS_USAGE_STATS", "UPLOAD_TO_ARTIFACTS_INGEST_API");
}

static bool is_replaced(const char *variable, size_t name_length, const strings *additions)
{
    vec_each (addition, additions)
        if (strncmp(addition, variable, name_length + 1) == 0)
            return true;
    return false;
}

const char *const *environment_for_dbt(struct arena *arena, const strings *additions)
{
    strings variables = {0};
    additions = additions ? additions : &(strings){0};
    for (char **variable = environ; *variable; variable++) {
        size_t length = strcspn(*variable, "=");
        const char *name = arena_strndup(arena, *variable, length);
        if (length && (*variable)[length] && !environment_is_secret(name) && !is_overruled(name) &&
            !is_replaced(*variable, length, additions))
            vec_push(arena, &variables, *variable);
    }
    vec_each (addition, additions)
        vec_push(arena, &variables, addition);
    /* These calls are not the user's own, and reporting them would add a .user.yml and a wait. */
    vec_push(arena, &variables, "DBT_SEND_ANONYMOUS_USAGE_STATS=false");
    vec_push(arena, &variables, NULL);
    return variables.items;
}
