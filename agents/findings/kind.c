#include "agents/findings/kind.h"

#include <string.h>

#include "agents/facts/authorship.h"
#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

cJSON *finding_of(struct subject *subject, const struct kind *kind, const char *about,
                  struct span place, const char *const *arguments)
{
    struct buf message = buf_new(subject->arena);
    const char *rest = kind->message;
    for (const char *gap; (gap = strstr(rest, "{}")); rest = gap + 2)
        buf_printf(&message, "%.*s%s", (int)(gap - rest), rest, *arguments++);
    bool is_excused = kind->status == STATUS_FAIL && !kind->fails_anywhere && !subject->in_scope;
    cJSON *finding = finding_add(subject, is_excused ? STATUS_WARN : kind->status, kind->id, about,
                                 "%s%s", message.text, rest);
    json_put_text(finding, "hint", kind->hint);
    if (kind->is_symptom)
        finding_is_symptom(finding);
    if (kind->is_about_column)
        finding_columns(finding, &(strings){&about, 1, 1});
    if (kind->is_repeat)
        json_put_bool(finding, "repeats", true);
    if (span_known(place) && !subject->is_trial)
        finding_locate(subject, finding, place);
    if (kind->status == STATUS_WARN && json_get(finding, "location") &&
        comes_from_package(subject, place))
        json_own(subject->arena, cJSON_DetachItemViaPointer(subject->findings, finding));
    map_put(subject->arena, &subject->kinds, map_key_of(subject->arena, finding), kind);
    return finding;
}

const struct kind *finding_kind(struct subject *subject, const cJSON *finding)
{
    return map_get(&subject->kinds, map_key_of(subject->arena, finding));
}

void finding_suspect(struct subject *subject, const cJSON *finding, struct suspect suspect)
{
    struct suspect *kept = NEW(subject->arena, struct suspect);
    *kept = suspect;
    map_put(subject->arena, &subject->suspects, map_key_of(subject->arena, finding), kept);
}

const struct suspect *finding_suspect_of(struct subject *subject, const cJSON *finding)
{
    return map_get(&subject->suspects, map_key_of(subject->arena, finding));
}

void finding_weight(cJSON *finding, int64_t rows, int64_t of)
{
    cJSON *stake = json_put_object(finding, "at_stake");
    json_put_int(stake, "rows", rows);
    json_put_int(stake, "of", of);
}

void finding_columns(cJSON *finding, const strings *names)
{
    json_put_strings(finding, "columns", names);
}

void finding_show(struct subject *subject, cJSON *finding, struct reading reading)
{
    vec_each (measure, &reading.measures)
        if (measure.name)
            finding_number(finding, measure.name, reading_int(reading, measure_index));
    finding_evidence(finding, reading_sql(subject->speller, reading), NULL);
}

void finding_show_rows(struct subject *subject, cJSON *finding, struct point point)
{
    const struct speller *speller = subject->speller;
    if (subject->is_trial)
        return;
    const char *sql = point_sql(speller, point, "*", "");
    finding_evidence(finding, json_get(finding, "sql") ? NULL : sql,
                     probe_sample(subject->prober,
                                  SPELL(speller, LIMIT, sql, spell_number(speller, SAMPLE_ROWS)),
                                  SAMPLE_ROWS));
}

const char *subject_excerpt(struct subject *subject, struct span compiled)
{
    struct arena *arena = subject->arena;
    return text_shorten(arena, text_one_line(arena, sql_text(arena, subject->sql, compiled)), 80);
}

const char *subject_fingerprint(struct subject *subject, struct span compiled)
{
    const char *text = tokens_canonical(subject->arena, subject->sql->tokens, compiled);
    return arena_strndup(subject->arena, digest_hex(subject->arena, text, strlen(text)), 8);
}
