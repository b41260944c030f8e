/* Progress lines on stderr. The text is escaped, so it may hold names and data. */
#pragma once

#include "lib/base/error.h"

/* One line, written at once, so that lines of several processes do not mix. */
void progress_say(const char *format, ...) PRINTF_LIKE(1);
/* The same, for a line that a batch passes on even without --verbose. */
void progress_announce(const char *format, ...) PRINTF_LIKE(1);
/* For a project's own process: its announcements reach the parent as {"announce": text}. */
void progress_relay(void);
/* Silences those two, but not progress_error. */
void progress_mute(bool muted);
/* "error: <message>", then "hint: <hint>". */
void progress_error(const struct error *err);
