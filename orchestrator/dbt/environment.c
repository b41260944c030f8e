#include "orchestrator/dbt/environment.h"

#include <string.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/dbt/dotenv.h"

#define NO_STATISTICS "DBT_SEND_ANONYMOUS_USAGE_STATS"

bool environment_is_secret(const char *name)
{
    return text_starts_with(name, "DBT_WORKFLOW_") ||
           TEXT_IS_ANY(name, "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY",
                       "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN", "ANTHROPIC_CUSTOM_HEADERS",
                       "OPENAI_CUSTOM_HEADERS", "GITHUB_TOKEN", "GH_TOKEN");
}

/* An exported DBT_FULL_REFRESH or DBT_EMPTY would have a rebuild destroy data. */
static const char *const overruled[] = {"FULL_REFRESH",
                                        "EMPTY",
                                        "SAMPLE",
                                        "EVENT_TIME_START",
                                        "EVENT_TIME_END",
                                        "SELECT",
                                        "EXCLUDE",
                                        "SELECTOR",
                                        "DEFER",
                                        "DEFER_TO_STATE",
                                        "DEFER_STATE",
                                        "FAVOR_STATE",
                                        "FAVOR_STATE_MODE",
                                        "STATE",
                                        "ARTIFACT_STATE_PATH",
                                        "INDIRECT_SELECTION",
                                        "RESOURCE_TYPES",
                                        "EXCLUDE_RESOURCE_TYPES",
                                        "INCLUDE_SAVED_QUERY",
                                        "EXPORT_SAVED_QUERIES",
                                        "FAIL_FAST",
                                        "WARN_ERROR",
                                        "WARN_ERROR_OPTIONS",
                                        "INTROSPECT",
                                        "POPULATE_CACHE",
                                        "STORE_FAILURES",
                                        "WRITE_JSON",
                                        "TARGET_PATH",
                                        "LOG_PATH",
                                        "LOG_FORMAT",
                                        "LOG_FORMAT_FILE",
                                        "LOG_LEVEL",
                                        "LOG_LEVEL_FILE",
                                        "DEBUG",
                                        "MACRO_DEBUGGING",
                                        "PROJECT_DIR",
                                        "PROFILES_DIR",
                                        "PARTIAL_PARSE_FILE_PATH",
                                        "PARTIAL_PARSE_FILE_DIFF",
                                        "SEND_ANONYMOUS_USAGE_STATS",
                                        "UPLOAD_TO_ARTIFACTS_INGEST_API",
                                        NULL};

static bool is_overruled(const char *name)
{
    if (!text_starts_with(name, "DBT_"))
        return false;
    const char *option =
        name + strlen(text_starts_with(name, "DBT_ENGINE_") ? "DBT_ENGINE_" : "DBT_");
    return text_starts_with(option, "RECORDER_") || text_among(option, overruled);
}

static bool is_replaced(const char *variable, size_t name_length, const strings *additions)
{
    vec_each (addition, additions)
        if (strncmp(addition, variable, name_length + 1) == 0)
            return true;
    return false;
}

void environment_mask_dotenv(strings *additions, struct arena *arena, const char *project_dir)
{
    struct map dotenv = dotenv_read(arena, project_dir, NULL);
    for (const char *const *option = overruled; *option; option++) {
        for (int is_engine = 0; is_engine <= 1; is_engine++) {
            const char *name = arena_printf(arena, "DBT_%s%s", is_engine ? "ENGINE_" : "", *option);
            const char *blank = arena_printf(arena, "%s=", name);
            if (map_get(&dotenv, name) && !is_replaced(blank, strlen(name), additions) &&
                !text_equal(name, NO_STATISTICS))
                vec_push(arena, additions, blank);
        }
    }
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
    vec_push_all(arena, &variables, additions);
    /* These calls are not the user's own, and reporting them would add a .user.yml and a wait. */
    vec_push(arena, &variables, NO_STATISTICS "=false");
    vec_push(arena, &variables, NULL);
    return variables.items;
}
