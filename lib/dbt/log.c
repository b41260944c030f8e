#include "lib/dbt/log.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "lib/base/map.h"
#include "lib/base/text.h"

#define CALL_HEADING "============================== "
/* A colour, the time, the level and the thread come before each message. */
enum { PREFIX_LIMIT = 64 };

typedef VEC(struct dbt_logged_try *) logged_tries;

struct dbt_log {
    struct arena *arena;
    char *text;
    size_t length, unread, calls;
    struct map tries; /* by node, the last first */
    const struct dbt_logged_call *last_build;
    const char *line; /* the start of the one being read */
};

struct span {
    const char *start, *end;
};

static void unmap(void *object)
{
    const struct dbt_log *log = object;
    munmap(log->text, log->length);
}

struct dbt_log *dbt_log_open(struct arena *arena, const char *path)
{
    struct dbt_log *log = NEW(arena, struct dbt_log);
    struct stat info;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    log->arena = arena;
    if (file < 0)
        return log;
    if (fstat(file, &info) == 0 && S_ISREG(info.st_mode) &&
        (log->text = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, file, 0)) !=
            MAP_FAILED) {
        log->length = log->unread = (size_t)info.st_size;
        arena_defer(arena, unmap, log);
    }
    close(file);
    return log;
}

static bool starts_with(struct span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(span.end - span.start) >= length && memcmp(span.start, prefix, length) == 0;
}

/* What follows `mark`; empty if there is none. */
static struct span after(struct span span, const char *mark)
{
    const char *found = memmem(span.start, (size_t)(span.end - span.start), mark, strlen(mark));
    return (struct span){found ? found + strlen(mark) : span.end, span.end};
}

static const char *up_to(struct arena *arena, struct span span, char last)
{
    const char *end = memchr(span.start, last, (size_t)(span.end - span.start));
    return arena_strndup(arena, span.start, (size_t)((end ? end : span.end) - span.start));
}

static struct dbt_logged_try *try_in(struct dbt_log *log, const struct dbt_logged_call *call,
                                     const char *id)
{
    const logged_tries *tries = map_get(&log->tries, id);
    struct dbt_logged_try *last = tries ? tries->items[tries->count - 1] : NULL;
    return last && last->call == call ? last : NULL;
}

static int64_t time_of_day(struct arena *arena, struct span line)
{
    struct tm parts = {0};
    const char *text = up_to(arena, *line.start == '\033' ? after(line, "m") : line, ' ');
    const char *fraction = strptime(text, "%H:%M:%S", &parts);
    double seconds = parts.tm_hour * 3600 + parts.tm_min * 60 + parts.tm_sec;
    return fraction && *fraction == '.'
               ? (int64_t)((seconds +
                            strtod(arena_strndup(arena, fraction, strspn(fraction, ".0123456789")),
                                   NULL)) *
                           1e9)
               : 0;
}

/* It counts as failed until it is seen to end. */
static struct dbt_logged_try *begin_try(struct dbt_log *log, const struct dbt_logged_call *call,
                                        const char *id, const char *at)
{
    struct dbt_logged_try *try = try_in(log, call, id);
    if (try)
        return try;
    logged_tries *tries = MAP_ENTRY(log->arena, &log->tries, id, logged_tries);
    try = NEW(log->arena, struct dbt_logged_try);
    *try = (struct dbt_logged_try){.call = call, .failed = true, .text = at};
    try->time_of_day = time_of_day(log->arena, (struct span){log->line, at});
    vec_push(log->arena, tries, try);
    if (!log->last_build && !text_starts_with(id, "test.") && !text_starts_with(id, "unit_test."))
        log->last_build = call;
    return try;
}

static void read_message(struct dbt_log *log, struct dbt_logged_call *call, struct span message)
{
    struct arena *arena = log->arena;
    if (starts_with(message, "Writing runtime ")) {
        begin_try(log, call, up_to(arena, after(message, "\""), '"'), message.end);
    } else if (starts_with(message, "Finished running node ")) {
        struct dbt_logged_try *try = try_in(log, call, up_to(arena, after(message, "node "), '\r'));
        if (try) {
            try->failed = false;
            try->length = (size_t)(message.start - try->text);
            struct span during = {try->text, message.start};
            try->succeeded = after(during, " OK created ").start != during.end &&
                             after(during, " ERROR creating ").start == during.end;
        }
    } else if (starts_with(message, "Marking all children of '")) {
        if (starts_with(after(message, "because of status '"), "error"))
            begin_try(log, call, up_to(arena, after(message, "'"), '\''), message.end)->failed =
                true;
    } else if (starts_with(message, "Concurrency: ")) {
        call->target = up_to(arena, after(message, "target='"), '\'');
    } else if (starts_with(message, "running dbt with arguments ")) {
        call->empty = starts_with(after(message, "'empty': '"), "True") ||
                      after(message, " --sample").start != message.end;
        call->command = up_to(arena, after(message, "'invocation_command': '"), '\'');
    } else if (starts_with(message, "checksum: ")) {
        call->has_vars = !starts_with(after(message, "vars: "), "{}");
    }
}

static const char *line_end(const char *start, const char *limit)
{
    const char *end = memchr(start, '\n', (size_t)(limit - start));
    return end ? end : limit;
}

static const char *last_heading(const char *text, const char *limit)
{
    for (const char *at = limit; (at = memrchr(text, '\n', (size_t)(at - text)));)
        if (starts_with((struct span){at + 1, limit}, CALL_HEADING))
            return at + 1;
    return text;
}

static bool read_earlier_call(struct dbt_log *log)
{
    if (!log->unread)
        return false;
    const char *limit = log->text + log->unread, *start = last_heading(log->text, limit);
    struct dbt_logged_call *call = NEW(log->arena, struct dbt_logged_call);
    call->age = log->calls++;
    call->invocation_id =
        up_to(log->arena, after((struct span){start, line_end(start, limit)}, "| "), ' ');
    log->unread = (size_t)(start - log->text);
    while (start < limit) {
        const char *end = line_end(start, limit);
        struct span prefix = {start, end - start > PREFIX_LIMIT ? start + PREFIX_LIMIT : end};
        const char *message = after(prefix, "]: ").start;
        log->line = start;
        if (message != prefix.end)
            read_message(log, call, (struct span){message, end});
        start = end + (end < limit);
    }
    return true;
}

const struct dbt_logged_try *dbt_log_try(struct dbt_log *log, const char *id, size_t back)
{
    do {
        const logged_tries *tries = map_get(&log->tries, id);
        if (tries && back < tries->count)
            return tries->items[back];
    } while (read_earlier_call(log));
    return NULL;
}

const struct dbt_logged_call *dbt_log_last_build(struct dbt_log *log)
{
    while (!log->last_build && read_earlier_call(log))
        continue;
    return log->last_build;
}
