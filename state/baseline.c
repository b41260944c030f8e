#include "state/baseline.h"

#include <string.h>

#include "lib/base/file.h"
#include "lib/dbt/yaml.h"

enum { BASELINE_VERSION = 1 };
/* A share moves a little as rows come and go. */
static const double worse_by = 1.1;

static struct known_finding *put(struct arena *arena, struct baseline *baseline,
                                 struct known_finding entry)
{
    struct known_finding *known = map_get(&baseline->by_id, entry.id);
    if (!known) {
        map_put(arena, &baseline->by_id, entry.id, known = NEW(arena, struct known_finding));
        vec_push(arena, &baseline->list, known);
    }
    *known = entry;
    return known;
}

int baseline_read(struct baseline *baseline, struct error *err, struct arena *arena,
                  const char *project_dir)
{
    const char *path = path_join(arena, project_dir, BASELINE_FILE);
    *baseline = (struct baseline){0};
    if (!file_exists(path))
        return 0;
    const cJSON *yaml = yaml_read(err, arena, path), *entries = json_get(yaml, "findings");
    if (!yaml)
        return error_hint(err, "After a merge conflict, keep the lines of both sides.");
    if (json_int(yaml, "version", 0) != BASELINE_VERSION || (entries && !cJSON_IsArray(entries))) {
        error_set(err, BASELINE_FILE " is no baseline of version %d", BASELINE_VERSION);
        return error_hint(err,
                          "Upgrade dbt-workflow, or remove the file and run `baseline` again.");
    }
    json_each (entry, entries) {
        struct known_finding known = {json_text(entry, "id"),
                                      json_text_or(entry, "model", ""),
                                      json_text_or(entry, "check", ""),
                                      json_text_or(entry, "kind", ""),
                                      json_text(entry, "reason"),
                                      json_is(entry, "status", "FAIL"),
                                      json_int(entry, "rows", 0),
                                      json_int(entry, "of", 0),
                                      false};
        if (!known.id)
            return error_set(err, BASELINE_FILE " has an entry with no id: %s",
                             json_print(arena, entry));
        put(arena, baseline, known);
    }
    return 0;
}

struct known_finding *baseline_add(struct arena *arena, struct baseline *baseline,
                                   const char *model, const char *check, const cJSON *finding)
{
    const cJSON *stake = json_get(finding, "at_stake");
    return put(arena, baseline,
               (struct known_finding){json_text_or(finding, "id", ""), model, check,
                                      json_text_or(finding, "kind", ""), NULL,
                                      json_is(finding, "status", "FAIL"),
                                      json_int(stake, "rows", 0), json_int(stake, "of", 0), false});
}

bool finding_got_worse(const struct known_finding *known, const cJSON *finding)
{
    const cJSON *stake = json_get(finding, "at_stake");
    double rows = (double)json_int(stake, "rows", 0), of = (double)json_int(stake, "of", 0);
    return (json_is(finding, "status", "FAIL") && !known->was_fail) ||
           (known->of && rows > (double)known->rows &&
            rows * (double)known->of > worse_by * (double)known->rows * of);
}

static const char *line_of(struct arena *arena, const struct known_finding *known)
{
    cJSON *entry = json_object(arena);
    json_put_text(entry, "model", known->model);
    json_put_text(entry, "check", known->check);
    json_put_text(entry, "kind", known->kind);
    json_put_text(entry, "id", known->id);
    json_put_text(entry, "status", known->was_fail ? "FAIL" : "WARN");
    if (known->of) {
        json_put_int(entry, "rows", known->rows);
        json_put_int(entry, "of", known->of);
    }
    json_put_text(entry, "reason", known->reason);
    return arena_printf(arena, "  - %s\n", json_print(arena, entry));
}

int baseline_write(struct error *err, struct arena *arena, struct baseline *baseline,
                   const char *project_dir)
{
    strings lines = {0};
    vec_each (known, &baseline->list)
        if (!known->is_gone)
            vec_push(arena, &lines, line_of(arena, known));
    strings_sort(&lines);
    const char *text = arena_printf(
        arena,
        "# Known findings, from `dbt-workflow baseline`. Delete a line to see its finding again.\n"
        "version: %d\nfindings:\n%s",
        BASELINE_VERSION, strings_join(arena, &lines, ""));
    return file_replace(err, path_join(arena, project_dir, BASELINE_FILE), text, strlen(text));
}
