/* Progress lines on stderr. The text is escaped, so it may hold names and data. */
#pragma once

#include "lib/base/error.h"

/* One line, written at once, so that lines of several processes do not mix. */
void progress_say(const char *format, ...) PRINTF_LIKE(1);
/* Silences progress_say, but not progress_error. */
void progress_mute(bool muted);
/* "error: <message>", then "hint: <hint>". */
void progress_error(const struct error *err);
