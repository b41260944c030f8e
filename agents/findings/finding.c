#include "agents/findings/finding.h"

#include <string.h>

#include "lib/base/text.h"

static const char *const status_names[] = {"N/A", "PASS", "INFO", "WARN", "SKIP", "FAIL"};

const char *status_name(enum status status)
{
    return status_names[status];
}

enum status status_of(const cJSON *object)
{
    for (size_t i = 0; i < COUNT_OF(status_names); i++)
        if (json_is(object, "status", status_names[i]))
            return (enum status)i;
    return STATUS_SKIP;
}

enum status findings_status(const cJSON *findings)
{
    enum status worst = json_first(findings) ? STATUS_NA : STATUS_PASS;
    json_each (finding, findings)
        if (status_of(finding) > worst)
            worst = status_of(finding);
    return worst == STATUS_INFO ? STATUS_PASS : worst;
}

bool findings_have(const cJSON *findings, enum status status)
{
    json_each (finding, findings)
        if (status_of(finding) == status)
            return true;
    return false;
}

cJSON *findings_put(cJSON *findings, enum status status, const char *kind, const char *message)
{
    cJSON *finding = json_put_object(findings, NULL);
    json_put_text(finding, "status", status_name(status));
    json_put_text(finding, "kind", kind);
    json_put_text(finding, "message", message);
    return finding;
}

void results_put(cJSON *results, const char *model, const char *check, cJSON *findings)
{
    cJSON *result = json_put_object(results, NULL);
    /* There is one for each check of each model, so their fixed words are not copied. */
    cJSON_AddItemToObjectCS(result, "model", cJSON_CreateString(model));
    cJSON_AddItemToObjectCS(result, "check", cJSON_CreateString(check));
    cJSON_AddItemToObjectCS(result, "status",
                            cJSON_CreateStringReference(status_name(findings_status(findings))));
    cJSON_AddItemToObjectCS(result, "findings", findings);
}

cJSON *finding_add(struct subject *subject, enum status status, const char *kind, const char *about,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(subject->arena, format, arguments);
    va_end(arguments);
    cJSON *finding = findings_put(subject->findings, status, kind, message);
    json_put_text(finding, "about", about);
    return finding;
}

void finding_number(cJSON *finding, const char *name, int64_t value)
{
    cJSON *numbers = json_get(finding, "numbers");
    json_put_int(numbers ? numbers : json_put_object(finding, "numbers"), name, value);
}

void finding_hint(cJSON *finding, const char *hint)
{
    if (*hint)
        json_put_text(finding, "hint", hint);
}

void finding_evidence(cJSON *finding, const char *sql, const struct rows *sample)
{
    json_put_text(finding, "sql", sql);
    if (sample && sample->count)
        rows_put_json(finding, "sample", sample);
}

void finding_is_symptom(cJSON *finding)
{
    json_put_bool(finding, "symptom", true);
}

void finding_locate(struct subject *subject, cJSON *finding, struct span compiled)
{
    struct error ignored; /* the finding stands without its place */
    const struct source_map *map = subject_map(&ignored, subject);
    if (map)
        finding_locate_in_source(subject, finding, source_map_span(map, compiled));
}

void finding_locate_in_source(struct subject *subject, cJSON *finding, struct span span)
{
    if (!span_known(span))
        return;
    size_t start = text_line_start(subject->source, span.start);
    size_t end = span.start + strcspn(subject->source + span.start, "\r\n");
    cJSON *location = json_put_object(finding, "location");
    json_put_text(location, "file",
                  json_text_or(subject->brief, "package_file", subject->node->file));
    json_put_int(location, "line", text_line_of(subject->source, span.start));
    json_put_int(location, "column", (int64_t)(span.start - start + 1));
    json_put_int(location, "length", (int64_t)((span.end < end ? span.end : end) - span.start));
    json_put_text(location, "text",
                  arena_strndup(subject->arena, subject->source + start, end - start));
}

cJSON *finding_build_error(cJSON *findings, struct arena *arena, const char *dbt_message)
{
    const char *cause = text_shorten(arena, text_one_line(arena, dbt_message), 600);
    cJSON *finding = findings_put(findings, STATUS_FAIL, "dbt-error",
                                  arena_printf(arena, "dbt cannot build it: %s", cause));
    json_put_text(finding, "detail", dbt_message);
    finding_is_symptom(finding);
    return finding;
}

void finding_unmeasured(struct subject *subject, const char *what, struct span compiled)
{
    finding_locate(subject,
                   finding_add(subject, STATUS_INFO, "unmeasured", NULL,
                               "%s cannot be measured apart from its query", what),
                   compiled);
}

void report_no_base(struct subject *subject, enum status status, const struct error *failure)
{
    bool is_unknown = json_get(subject->workspace->job, "base_error") != NULL;
    finding_add(subject, is_unknown ? STATUS_SKIP : status, "no-base", NULL, "%s",
                failure->message);
}
