/* Progress lines on stderr. The text is escaped, so it may hold names and data. */
#pragma once

#include "lib/base/error.h"

/* One line, written at once, so that lines of several processes do not mix. */
void progress_say(const char *format, ...) PRINTF_LIKE(1);
/* The same, for a line that a batch passes on even without --verbose. */
void progress_announce(const char *format, ...) PRINTF_LIKE(1);
/* What is being done. Once work has taken two seconds, a terminal shows it on a last line that is
 * kept up to date, until progress_rest. */
void progress_status(const char *format, ...) PRINTF_LIKE(1);
void progress_rest(void);
/* That last line, for one who keeps it up to date. Nothing is drawn where it cannot be erased. */
bool progress_can_draw(void);
void progress_draw(const char *text);
/* For a project's own process: its parent gets {"announce": text} and {"status": text}. */
void progress_relay(void);
/* Silences all but progress_error. */
void progress_mute(bool muted);
/* "error: <message>", then "hint: <hint>". */
void progress_error(const struct error *err);
