/* A folder for one test, and DuckDB files in it that the test opens as it likes. */
#pragma once

#include "lib/base/file.h"
#include "tests/unit/memory_db.h"

struct duck_file {
    void *handle, *connection;
};

static inline void remove_test_folder(void *folder)
{
    struct error err;
    path_remove(&err, folder);
}

/* Real, empty, and removed with the arena. */
static inline const char *test_folder(struct arena *arena)
{
    char pattern[] = "/tmp/dbt-workflow-test-XXXXXX";
    char *folder = mkdtemp(pattern) ? path_real(arena, pattern) : NULL;
    if (!folder)
        memory_db_die("cannot make a folder in /tmp");
    arena_defer(arena, remove_test_folder, folder);
    return folder;
}

static inline const char *test_file(struct arena *arena, const char *folder, const char *name,
                                    const char *text)
{
    struct error err;
    const char *path = path_join(arena, folder, name);
    if (folder_make(&err, path_folder(arena, path)) < 0 ||
        file_replace(&err, path, text, strlen(text)) < 0)
        memory_db_die(err.message);
    return path;
}

/* With none of the gateway's settings, and with the write lock unless `mode` is "read_only". */
static inline struct duck_file duck_file_open(struct arena *arena, const char *path,
                                              const char *mode)
{
    struct error err;
    if (!duck.library_version && duck_load(&err, test_duckdb_module(arena)) < 0)
        memory_db_die(err.message);
    struct duck_file file;
    void *options;
    char *reason;
    duck.create_config(&options);
    duck.set_config(options, "access_mode", mode);
    duck.set_config(options, "autoinstall_known_extensions", "false");
    if (duck.open_ext(path, &file.handle, options, &reason))
        memory_db_die(reason);
    duck.destroy_config(&options);
    duck.connect(file.handle, &file.connection);
    return file;
}

static inline void duck_file_close(struct duck_file *file)
{
    duck.disconnect(&file->connection);
    duck.close(&file->handle);
}

static inline const char *duck_file_make(struct arena *arena, const char *folder, const char *name,
                                         const char *sql)
{
    struct error err;
    const char *path = path_join(arena, folder, name);
    struct duck_file file = duck_file_open(arena, path, "read_write");
    if (duck_run(&err, file.connection, sql) < 0)
        memory_db_die(err.message);
    duck_file_close(&file);
    return path;
}
