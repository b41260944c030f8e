/* Wording that every format shares. Unless it says so, nothing here escapes its text. */
#pragma once

#include "lib/base/json.h"

/* 1,234 */
const char *words_number(struct arena *arena, int64_t number);
/* A sum in the warehouse's text, or NULL, with commas and without a float's last digits. */
const char *words_total(struct arena *arena, const char *text);
/* "1 row", "1,234 rows" */
const char *words_count(struct arena *arena, int64_t count, const char *noun);
/* "80 ms", "3.1 s", "2 min 5 s"; "" if the object has no "seconds". */
const char *words_duration(struct arena *arena, const cJSON *object);
/* A value in a sample. */
const char *words_cell(struct arena *arena, const cJSON *value);
/* A value among a finding's numbers. */
const char *words_figure(struct arena *arena, const cJSON *value);
/* "a, b and 7 more" */
const char *words_names(struct arena *arena, const cJSON *names);
/* "models/a.sql:4", from anything with a "file" and a "line"; "" without a file. */
const char *words_place(struct arena *arena, const cJSON *object);
/* "<old> → <new> in <file> line <N>", from a change or a fix; NULL without a file. */
const char *words_change(struct arena *arena, const cJSON *change);
/* "orders value.2: <text>", from anything with a "model" and a "check". */
const char *words_about(struct arena *arena, const cJSON *object, const char *text);
/* A finding's message, with its id. */
const char *words_finding(struct arena *arena, const cJSON *finding);
/* A finding's "detail", which is dbt's own text; "" if it adds nothing to the message. */
const char *words_detail(struct arena *arena, const cJSON *finding);
/* "by rule, proven" */
const char *words_fix_origin(struct arena *arena, const cJSON *fix);
/* "7 → 5", or NULL if the fix does not give both. */
const char *words_rows_moved(struct arena *arena, const cJSON *fix);
/* "columns added: a, b" and the like, from an effect or a diff. */
void words_add_uncompared(strings *parts, struct arena *arena, const cJSON *entry);
/* What a suggestion was measured to do, as "rows 7 → 5; total_orders 27 → 6,589"; or NULL. */
const char *words_effect(struct arena *arena, const cJSON *effect);
/* "7 rows (from 5: 1 dropped, 2 multiplied)", for a step of a trace. */
const char *words_step(struct arena *arena, const cJSON *step);

/* Whether a sample row's mark (may be NULL) says that the row was dropped. */
bool words_marks_dropped(const char *mark);

/* A location's line, cut where its underline starts and ends; long lines are shortened. */
struct excerpt {
    const char *before, *marked, *after;
};

struct excerpt words_excerpt(struct arena *arena, const cJSON *location);

/* The lines of `text` (may be NULL), escaped for a terminal. */
strings words_lines(struct arena *arena, const char *text);

enum diff_part { DIFF_CONTEXT, DIFF_FILE, DIFF_HUNK, DIFF_REMOVED, DIFF_ADDED };

enum diff_part words_diff_part(const char *line);
