/* The bytes of a pipe between our processes, arriving in uneven pieces. */
#include "lib/base/channel.h"
#include "tests/fuzz/fuzz.h"

static void read_lines(struct error *err, struct arena *arena, struct lines *lines)
{
    size_t length;
    for (const char *line; (line = lines_next(&length, lines));) {
        assert(!memchr(line, '\n', length));
        const cJSON *message = json_parse(err, arena, line, length);
        if (message && reply_check(err, message) == 0) {
            json_int(message, "id", 0);
            json_strings(arena, json_get(message, "models"));
            assert(!strchr(json_print(arena, message), '\n'));
        }
    }
}

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    struct lines lines = {0};
    for (size_t at = 0, piece; at < length; at += piece) {
        piece = 1 + (unsigned char)text[at] % (length - at);
        lines_feed(&lines, text + at, piece);
        read_lines(err, arena, &lines);
    }
    lines_release(&lines);
}
