#include "agents/privacy/rewrite.h"

#include "lib/base/text.h"

struct rewriter {
    text_filter *filter;
    void *context;
    const char *why;
};

/* A list of repairs stands or falls whole, since the finding's `change` shows one of them. */
static bool is_unfit(const struct rewriter *rewriter, const cJSON *repair)
{
    if (cJSON_IsArray(repair))
        json_each (each, repair)
            if (is_unfit(rewriter, each))
                return true;
    json_each (edit, json_get(repair, "edits")) {
        const char *text = json_text_or(edit, "new", "");
        if (rewriter->filter(rewriter->context, "new", text) != text)
            return true;
    }
    return false;
}

static void withdraw_repairs(const struct rewriter *rewriter, cJSON *finding)
{
    for (cJSON *member = json_first(finding), *next; member; member = next) {
        next = member->next;
        if (!is_unfit(rewriter, member))
            continue;
        cJSON_Delete(cJSON_DetachItemViaPointer(finding, member));
        cJSON_DeleteItemFromObject(finding, "change");
        json_put_text(finding, "hint", rewriter->why);
        next = json_first(finding);
    }
}

static void rewrite(const struct rewriter *rewriter, const char *key, cJSON *value)
{
    if (TEXT_IS_ANY(key, "id", "check", "kind", "rule", "status", "base", "dir", "root", "file",
                    "model", "edits"))
        return;
    /* The LLM was shown no such value, and its SQL is run as it stands. */
    if (TEXT_IS_ANY(key, "judgement", "proven", "compile"))
        return;
    if (json_get(value, "status"))
        withdraw_repairs(rewriter, value);
    json_each (member, value) {
        rewrite(rewriter, cJSON_IsObject(value) ? member->string : key, member);
    }
    if (!value || !cJSON_IsString(value))
        return;
    const char *text = rewriter->filter(rewriter->context, key, value->valuestring);
    if (text != value->valuestring)
        cJSON_SetValuestring(value, text);
}

void rewrite_texts(cJSON *value, text_filter *filter, void *context, const char *why)
{
    rewrite(&(struct rewriter){filter, context, why}, value && value->string ? value->string : "",
            value);
}
