#include "orchestrator/report/progress.h"

#include <stdio.h>

#include "lib/base/escape.h"
#include "lib/base/json.h"

static bool is_muted, is_relayed;

static void write_line(struct arena *arena, const char *escaped)
{
    fputs(arena_printf(arena, "%s\n", escaped), stderr);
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
    cJSON *message = json_object(arena);
    json_put_text(message, "announce", text);
    if (is_relayed)
        write_line(arena, json_print(arena, message));
    else
        progress_say("%s", text);
    arena_free(arena);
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
