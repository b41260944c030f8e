/* Small questions about strings. Case is folded for ASCII only. */
#pragma once

#include "lib/base/vec.h"

#define DIGITS "0123456789"

/* Both treat NULL as equal only to NULL. */
bool text_equal(const char *left, const char *right);
bool text_equal_nocase(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* Whether `text` is in a NULL-terminated list, in any case. */
bool text_among(const char *text, const char *const *list);
#define TEXT_IS_ANY(text, ...) text_among(text, (const char *const[]){__VA_ARGS__, NULL})
/* An ASCII letter or digit, or `_`. */
bool text_is_word_byte(char c);
/* Whether `prose` (may be NULL) has `name` as a whole word, in any case. */
bool text_mentions(const char *prose, const char *name);

const char *text_without_bom(const char *text);
char *text_upper(struct arena *arena, const char *text);
char *text_lower(struct arena *arena, const char *text);
char *text_trim(struct arena *arena, const char *text);
/* Trims, and turns each run of white space into one space. */
char *text_one_line(struct arena *arena, const char *text);
/* At most `limit` bytes of `text`, cut between characters. NULL gives NULL. */
const char *text_clip(struct arena *arena, const char *text, size_t limit);
/* The same, with "…" after a cut. */
const char *text_shorten(struct arena *arena, const char *text, size_t limit);
/* The non-empty pieces between any of the `separators`. */
strings text_split(struct arena *arena, const char *text, const char *separators);

/* The line, from 1, that holds byte `offset`. */
int text_line_of(const char *text, size_t offset);
/* The offset at which that line starts. */
size_t text_line_start(const char *text, size_t offset);
/* "\r\n" if the first line of `text` ends so, else "\n". */
const char *text_line_end(const char *text);
/* Each LF or CRLF becomes `line_end`. A lone CR stays. */
char *text_with_line_ends(struct arena *arena, const char *text, const char *line_end);
/* Each CRLF or lone CR becomes LF, as when Python reads text. */
char *text_with_unix_lines(struct arena *arena, const char *text);
