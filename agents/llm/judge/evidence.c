#include "agents/llm/judge/evidence.h"

#include "agents/facts/table.h"
#include "agents/findings/finding.h"
#include "agents/llm/judge/dossier.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum { PART_LIMIT = 4000, CELL_LIMIT = 80 }; /* in bytes */
enum { MOST_TABLES = 8, MOST_COLUMNS = 40, UPSTREAM_ROWS = 3, REPEATED_ROWS = 6 };

static void add_names(struct arena *arena, strings *names, struct lineage lineage,
                      const struct relation *relation)
{
    vec_each (field, &lineage.fields)
        if (field->source->relation == relation)
            strings_add_once(arena, names, field_column_name(field));
}

columns columns_in_use(struct subject *subject, const struct relation *relation)
{
    struct error ignored;
    struct arena *arena = subject->arena;
    struct sql *sql = subject_sql(&ignored, subject);
    if (!sql || json_text(subject->brief, "build_error"))
        return relation->columns;
    strings names = {0};
    add_names(arena, &names, lineage_of_rows(arena, sql), relation);
    vec_each (output, &sql->root->outputs)
        add_names(arena, &names, lineage_of_output(arena, output), relation);
    columns used = {0};
    vec_each (column, &relation->columns)
        if (strings_has_nocase(&names, column.name))
            vec_push(arena, &used, column);
    return used;
}

void sample_shorten(struct arena *arena, const cJSON *sample)
{
    json_each (row, json_get(sample, "rows"))
        json_each (cell, row)
            if (cJSON_IsString(cell))
                cJSON_SetValuestring(
                    cell, arena_strdup(arena, text_shorten(arena, cell->valuestring, CELL_LIMIT)));
}

/* "" under --llm-no-rows, and where the query fails. */
static const char *sample_text(struct agent *agent, struct subject *subject, const char *sql,
                               size_t count)
{
    const struct rows *rows = json_true(subject->workspace->job, "llm_no_rows") || !sql
                                  ? NULL
                                  : probe_sample(subject->prober, sql, count);
    if (!rows)
        return "";
    cJSON *shown = json_object(subject->arena);
    rows_put_json(shown, "sample", rows);
    privacy_mask_query(agent->privacy, subject->arena, sql, shown);
    sample_shorten(subject->arena, json_get(shown, "sample"));
    return json_print(subject->arena, json_get(shown, "sample"));
}

static const char *table_text(struct agent *agent, struct subject *subject, const char *from,
                              columns shown, int64_t count)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings names = {0}, nulls = {0};
    measures asked = {0};
    shown.count = shown.count < MOST_COLUMNS ? shown.count : MOST_COLUMNS;
    vec_each (column, &shown) {
        const char *name = spell_name(speller, column.name);
        vec_push(arena, &names, name);
        vec_push(arena, &asked,
                 (struct measure){NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, name))});
    }
    if (!names.count)
        return "";
    struct reading reading = probe(subject->prober, point_table(from), &asked);
    vec_each (column, &shown)
        if (reading_int(reading, column_index))
            vec_push(arena, &nulls,
                     arena_printf(arena, "%s %lld", column.name,
                                  (long long)reading_int(reading, column_index)));
    const char *sql = point_sql(speller, point_table(from), spell_list(speller, &names),
                                SPELL(speller, LIMIT, "", spell_number(speller, count)));
    return arena_printf(arena, "NULLs: %s\n%s",
                        nulls.count    ? strings_join(arena, &nulls, ", ")
                        : reading.rows ? "none"
                                       : "not counted",
                        sample_text(agent, subject, sql, (size_t)count));
}

void evidence_add_upstream(struct buf *out, struct agent *agent, struct subject *subject)
{
    vec_each (parent, &subject->node->parents) {
        const struct relation *relation = workspace_relation(subject->workspace, parent);
        if (!relation || parent_index >= MOST_TABLES)
            continue;
        dossier_add_part(out, "upstream_rows",
                         arena_printf(subject->arena, "%s\n%s", parent->name,
                                      table_text(agent, subject, relation->sql,
                                                 columns_in_use(subject, relation), UPSTREAM_ROWS)),
                         PART_LIMIT);
    }
}

void evidence_add_rows(struct buf *out, struct agent *agent, struct subject *subject)
{
    struct error ignored;
    const columns *list = subject->from ? subject_columns(&ignored, subject) : NULL;
    if (list)
        dossier_add_part(out, "rows", table_text(agent, subject, subject->from, *list, SAMPLE_ROWS),
                         2 * (size_t)PART_LIMIT);
}

void evidence_add_repeats(struct buf *out, struct agent *agent, struct subject *subject,
                          const cJSON *finding)
{
    const struct speller *speller = subject->speller;
    strings names = json_strings(subject->arena, json_get(finding, "columns"));
    if (!json_true(finding, "repeats") || !names.count || !subject->relation)
        return;
    vec_each (name, &names) {
        int index = columns_find(&subject->relation->columns, name);
        if (index < 0)
            return;
        names.items[name_index] = spell_name(speller, subject->relation->columns.items[index].name);
    }
    const char *key = spell_list(speller, &names);
    struct point table = point_table(subject->from);
    const char *repeated =
        point_sql(speller, point_groups_of_several(speller, table, key), key, "");
    const char *sql = point_sql(
        speller, point_where(speller, table, SPELL(speller, AMONG_ROWS, key, repeated)), "*",
        SPELL(speller, LIMIT, SPELL(speller, ORDER_BY, key), spell_number(speller, REPEATED_ROWS)));
    dossier_add_part(out, "rows_of_repeated_keys", sample_text(agent, subject, sql, REPEATED_ROWS),
                     PART_LIMIT);
}
