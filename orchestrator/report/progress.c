#include "orchestrator/report/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "lib/base/clock.h"
#include "lib/base/escape.h"
#include "lib/base/json.h"
#include "lib/base/text.h"

enum { PATIENCE_MS = 2000, REDRAW_MS = 250 };

static bool is_muted, is_relayed, is_drawn;
static struct {
    char text[200];
    uint64_t began_ms, rested_ms;
    uv_timer_t timer;
} status;

static void erase(void)
{
    if (is_drawn)
        fputs("\r\033[K", stderr);
    is_drawn = false;
}

static void write_line(struct arena *arena, const char *escaped)
{
    erase();
    fputs(arena_printf(arena, "%s\n", escaped), stderr);
}

static void relay(struct arena *arena, const char *kind, const char *text)
{
    cJSON *message = json_object(arena);
    json_put_text(message, kind, text);
    write_line(arena, json_print(arena, message));
}

void progress_say(const char *format, ...)
{
    if (is_muted)
        return;
    struct arena *arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    write_line(arena, escape_terminal(arena, arena_vprintf(arena, format, arguments)));
    va_end(arguments);
    arena_free(arena);
}

void progress_announce(const char *format, ...)
{
    struct arena *arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    if (is_relayed)
        relay(arena, "announce", text);
    else
        progress_say("%s", text);
    arena_free(arena);
}

bool progress_can_draw(void)
{
    return !is_muted && isatty(STDERR_FILENO) && !text_equal(getenv("TERM"), "dumb");
}

void progress_draw(const char *text)
{
    struct winsize size;
    size_t width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
    struct arena *arena = arena_new();
    fprintf(stderr, "\r\033[K%s", text_shorten(arena, escape_terminal(arena, text), width - 2));
    is_drawn = true;
    arena_free(arena);
}

static void draw_status(uv_timer_t *timer)
{
    (void)timer;
    char line[sizeof status.text + 32];
    uint64_t taken_ms = clock_ms() - status.began_ms;
    snprintf(line, sizeof line, "%s (%lu s)", status.text, (unsigned long)(taken_ms / 1000));
    if (taken_ms >= PATIENCE_MS)
        progress_draw(line);
}

/* A step that soon follows another is the same work. */
static void start_drawing(void)
{
    if (!status.began_ms) {
        uv_timer_init(uv_default_loop(), &status.timer);
        uv_unref((uv_handle_t *)&status.timer);
    }
    if (!status.began_ms || clock_ms() - status.rested_ms > PATIENCE_MS)
        status.began_ms = clock_ms();
    uv_timer_start(&status.timer, draw_status, REDRAW_MS, REDRAW_MS);
}

void progress_status(const char *format, ...)
{
    struct arena *arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    if (is_relayed)
        relay(arena, "status", text);
    else if (!*status.text && progress_can_draw())
        start_drawing();
    snprintf(status.text, sizeof status.text, "%s", text);
    arena_free(arena);
}

void progress_rest(void)
{
    if (status.began_ms)
        uv_timer_stop(&status.timer);
    *status.text = '\0';
    status.rested_ms = clock_ms();
    erase();
}

void progress_relay(void)
{
    is_relayed = true;
}

void progress_mute(bool muted)
{
    is_muted = muted;
}

void progress_error(const struct error *err)
{
    struct arena *arena = arena_new();
    write_line(arena, arena_printf(arena, "error: %s", escape_terminal_block(arena, err->message)));
    if (*err->hint)
        write_line(arena, arena_printf(arena, "hint: %s", escape_terminal(arena, err->hint)));
    arena_free(arena);
}
