/* For shim_guard.py: judges the SQL on stdin for the adapter that is named, and prints what it
 * refuses. */
#include "lib/sql/read_only.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/buf.h"
#include "orchestrator/cli/command.h"

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    const struct sql_syntax *syntax =
        syntax_of_adapter(options->arguments.count ? options->arguments.items[0] : NULL);
    struct buf sql = buf_new(arena);
    char block[BUFSIZ];
    while (!feof(stdin) && !ferror(stdin))
        buf_add_bytes(&sql, block, fread(block, 1, sizeof block, stdin));
    if (!syntax || ferror(stdin) || strlen(sql.text) != sql.length)
        return error_set(err, "expected an adapter's name, and text on stdin");
    if (read_only_script(err, arena, syntax, sql.text) == 0)
        return EXIT_PASS;
    puts(err->message);
    return EXIT_FAIL;
}

const struct command command_read_only = {.name = "__read_only", .run = run};
