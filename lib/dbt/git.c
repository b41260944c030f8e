#include "lib/dbt/git.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/base/buf.h"
#include "lib/base/sha.h"
#include "lib/base/text.h"
#include "lib/os/child.h"

enum { DEADLINE_MS = 120000, SHA_1_DIGITS = 40 };
/* Seeds can be large. */
#define BLOB_LIMIT ((size_t)1 << 30)

/* `git cat-file --batch`, which answers an id with "<id> <type> <size>\n<content>\n". */
struct git_reader {
    struct child *child;
    char heading[160];
    size_t heading_length;
    struct arena *arena; /* of the request */
    char *content;
    size_t size, received;
    bool answered;
};

/* GIT_DIR and its like, which a hook inherits, would lead to another repository or index. */
static const char *const *environment(struct arena *arena)
{
    static const char *const kept[] = {"PATH",
                                       "HOME",
                                       "XDG_CONFIG_HOME",
                                       "LD_LIBRARY_PATH",
                                       "GIT_CONFIG_GLOBAL",
                                       "GIT_CONFIG_SYSTEM",
                                       "GIT_CONFIG_NOSYSTEM"};
    static const char *const fixed[] = {"LC_ALL=C",
                                        "GIT_OPTIONAL_LOCKS=0",
                                        "GIT_NO_LAZY_FETCH=1",
                                        "GIT_ALLOW_PROTOCOL=",
                                        "GIT_DISCOVERY_ACROSS_FILESYSTEM=1",
                                        NULL};
    strings variables = {0};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (getenv(kept[i]))
            vec_push(arena, &variables, arena_printf(arena, "%s=%s", kept[i], getenv(kept[i])));
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        vec_push(arena, &variables, fixed[i]);
    return variables.items;
}

static struct child *start(struct error *err, const struct git *git, const strings *arguments,
                           struct child_spec spec)
{
    /* A CI container seldom owns its checkout. git refuses one because its settings can run
     * programs, and these calls run none. */
    static const char *const first[] = {"git", "--no-pager",      "-c", "safe.directory=*",
                                        "-c",  "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"};
    strings argv = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        vec_push(git->arena, &argv, first[i]);
    vec_push_all(git->arena, &argv, arguments);
    vec_push(git->arena, &argv, NULL);
    spec.argv = argv.items;
    spec.env = environment(git->arena);
    spec.cwd = git->dir;
    struct child *child = child_start(err, &spec);
    if (!child)
        error_format_hint(err, "Install git.");
    return child;
}

static int failure(struct error *err, const struct git *git, const struct child_end *end)
{
    const char *said = text_one_line(git->arena, end->log);
    return error_set(err, "git %s",
                     *said && end->exit_code > 0
                         ? arena_printf(git->arena, "says: %s", text_shorten(git->arena, said, 500))
                         : child_describe_end(git->arena, end));
}

static void collect(void *output, const char *bytes, size_t length)
{
    buf_add_bytes(output, bytes, length);
}

int git_run(struct git_bytes *output, struct error *err, const struct git *git,
            const strings *arguments)
{
    struct buf text = buf_new(git->arena);
    struct child *child = start(
        err, git, arguments,
        (struct child_spec){.deadline_ms = DEADLINE_MS, .on_bytes = collect, .context = &text});
    int code = child ? child_wait(child)->exit_code : -1;
    if (child && code)
        failure(err, git, child_ended(child));
    child_free(child);
    *output = (struct git_bytes){text.text, text.length};
    return code;
}

/* Any other heading says that the object is missing. */
static void take_heading(struct git_reader *reader)
{
    reader->heading[reader->heading_length] = '\0';
    const char *blob = strstr(reader->heading, " blob ");
    reader->size = blob ? strtoull(blob + strlen(" blob "), NULL, 10) : 0;
    if (blob && reader->size <= BLOB_LIMIT)
        reader->content = arena_alloc(reader->arena, reader->size + 1);
    else
        reader->answered = true;
}

static void receive(void *context, const char *bytes, size_t length)
{
    struct git_reader *reader = context;
    for (; length && !reader->content && !reader->answered; bytes++, length--) {
        if (*bytes == '\n' || reader->heading_length == sizeof reader->heading - 1)
            take_heading(reader);
        else
            reader->heading[reader->heading_length++] = *bytes;
    }
    if (reader->answered || !reader->content)
        return;
    size_t wanted = reader->size + 1 - reader->received;
    memcpy(reader->content + reader->received, bytes, length < wanted ? length : wanted);
    reader->received += length;
    reader->answered = length >= wanted;
}

static void give_up(void *context)
{
    ((struct git_reader *)context)->answered = true;
}

static void stop_reader(void *context)
{
    struct git_reader *reader = context;
    child_free(reader->child);
    reader->child = NULL;
}

int git_blob(struct git_bytes *bytes, struct error *err, struct arena *arena, struct git *git,
             const char *id)
{
    if (!git->reader)
        arena_defer(git->arena, stop_reader, git->reader = NEW(git->arena, struct git_reader));
    struct git_reader *reader = git->reader;
    if (reader->child && child_ended(reader->child))
        stop_reader(reader);
    *reader = (struct git_reader){.child = reader->child, .arena = arena};
    if (!reader->child &&
        !(reader->child = start(
              err, git, &(strings){(const char *[]){"cat-file", "--batch"}, 2, 0},
              (struct child_spec){.on_bytes = receive, .on_end = give_up, .context = reader})))
        return -1;
    child_set_deadline(reader->child, DEADLINE_MS);
    child_send_line(reader->child, id);
    events_wait(&reader->answered);
    child_set_deadline(reader->child, 0);
    if (reader->content && reader->received > reader->size) {
        reader->content[reader->size] = '\0';
        *bytes = (struct git_bytes){reader->content, reader->size};
        return 0;
    }
    if (child_ended(reader->child))
        failure(err, git, child_ended(reader->child));
    else
        error_format(err, "object %s is %s", id, reader->size ? "over 1 GiB" : "missing");
    stop_reader(reader);
    return -1;
}

bool git_blob_is_file(struct arena *arena, const char *id, const char *path)
{
    struct stat info;
    if (stat(path, &info) < 0 || !S_ISREG(info.st_mode))
        return false;
    const char *heading = arena_printf(arena, "blob %lld", (long long)info.st_size);
    return text_equal(id, sha_of_file(arena, strlen(id) == SHA_1_DIGITS ? SHA_1 : SHA_256, heading,
                                      strlen(heading) + 1, path));
}
