#include "orchestrator/dbt/locate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/os/self.h"
#include "orchestrator/dbt/environment.h"

enum { SCRIPT_LIMIT = 64 * 1024, MANAGER_DEADLINE_MS = 10000 };

static bool is_program(const char *path)
{
    return file_exists(path) && access(path, X_OK) == 0;
}

static const char *absolute(struct arena *arena, const char *path)
{
    const char *cwd = path_real(arena, ".");
    return cwd ? path_join(arena, cwd, path) : path;
}

/* Empty for a binary or a missing file. */
static const char *read_script(struct arena *arena, const char *path)
{
    const char *text = file_read(NULL, &(struct error){0}, arena, path, SCRIPT_LIMIT);
    return text ? text : "";
}

/* The nearest file with one of these relative paths, in `folder` or above it. */
static const char *find_upward(struct arena *arena, const char *folder, const char *const *names)
{
    for (;; folder = path_folder(arena, folder)) {
        for (const char *const *name = names; *name; name++)
            if (file_exists(path_join(arena, folder, *name)))
                return path_join(arena, folder, *name);
        if (text_equal(folder, "/"))
            return NULL;
    }
}

/* pyenv takes 100 ms to answer, so the plain case is read from its files. */
static const char *pyenv_target(struct arena *arena, const char *shim, const char *project_dir)
{
    const char *root = path_folder(arena, path_folder(arena, shim));
    const char *choice = getenv("PYENV_VERSION");
    if (!choice || !*choice) {
        const char *file =
            find_upward(arena, project_dir, (const char *[]){".python-version", NULL});
        choice = read_script(arena, file ? file : path_join(arena, root, "version"));
    }
    strings versions = text_split(arena, choice, ": \t\r\n");
    if (!versions.count)
        return NULL;
    const char *target =
        arena_printf(arena, "%s/versions/%s/bin/%s", root, versions.items[0], path_name(shim));
    return is_program(target) ? target : NULL;
}

static const char *ask_manager(struct arena *arena, const char *manager, const char *name,
                               const char *project_dir)
{
    struct child *child =
        child_start(&(struct error){0}, &(struct child_spec){
                                            .argv = (const char *[]){manager, "which", name, NULL},
                                            .env = environment_for_dbt(arena, NULL),
                                            .cwd = project_dir,
                                            .deadline_ms = MANAGER_DEADLINE_MS,
                                        });
    if (!child)
        return NULL;
    const char *log = text_trim(arena, child_wait(child)->log);
    child_free(child);
    const char *target = log + text_line_start(log, strlen(log));
    return is_program(target) ? target : NULL;
}

/* What a version manager's shim would run; NULL if nothing. Any other program is itself. */
static const char *see_through_shim(struct arena *arena, const char *path, const char *project_dir)
{
    if (!text_ends_with(path_folder(arena, path), "/shims"))
        return path;
    const char *script = read_script(arena, path), *real = path_real(arena, path);
    if (real && text_equal(path_name(real), "mise"))
        return ask_manager(arena, real, path_name(path), project_dir);
    strings words = text_split(arena, script, "\"' \t\r\n");
    vec_each (word, &words) {
        bool is_pyenv = text_equal(path_name(word), "pyenv");
        if (!is_pyenv && !text_equal(path_name(word), "asdf"))
            continue;
        const char *target = is_pyenv ? pyenv_target(arena, path, project_dir) : NULL;
        return target ? target : ask_manager(arena, word, path_name(path), project_dir);
    }
    return path;
}

static const char *find_program(struct arena *arena, const char *name, const char *project_dir)
{
    if (strchr(name, '/'))
        return is_program(name) ? absolute(arena, name) : NULL;
    const char *search_path = getenv("PATH");
    strings folders = text_split(arena, search_path ? search_path : "", ":");
    vec_each (folder, &folders) {
        const char *path = path_join(arena, folder, name);
        if (is_program(path) &&
            (path = see_through_shim(arena, absolute(arena, path), project_dir)))
            return path;
    }
    return NULL;
}

static bool is_python(const char *path)
{
    return text_starts_with(path_name(path), "python");
}

/* From the #! line, or from the line after it in the /bin/sh launcher that pip and uv write for a
 * long path, a path with a space, or a relocatable environment. */
static const char *interpreter_of(struct arena *arena, const char *path, const char *project_dir)
{
    const char *script = read_script(arena, path), *real = path_real(arena, path);
    strings lines = text_split(arena, script, "\r\n");
    if (!real || !text_starts_with(script, "#!"))
        return NULL;
    strings words = text_split(arena, lines.items[0] + 2, " \t");
    vec_each (word, &words)
        if (is_python(word))
            return find_program(arena, word, project_dir);
    if (lines.count < 2 || !text_starts_with(lines.items[1], "'''exec' "))
        return NULL;
    strings pieces = text_split(arena, lines.items[1] + strlen("'''exec' "), "\"'");
    vec_each (piece, &pieces) {
        const char *python = path_join(arena, path_folder(arena, real), text_trim(arena, piece));
        if (is_python(python) && is_program(python))
            return python;
    }
    return NULL;
}

/* For a wrapper such as `uv run dbt` or a shell script: the Python of the dbt that it names, else
 * of the dbt that it most likely runs. */
static const char *python_behind(struct arena *arena, const strings *argv, const char *local_dbt,
                                 const char *project_dir)
{
    strings words = text_split(arena, read_script(arena, argv->items[0]), "\"' \t\r\n");
    vec_push_all(arena, &words, argv);
    vec_push(arena, &words, local_dbt);
    vec_push(arena, &words, find_program(arena, "dbt", project_dir));
    vec_each (word, &words) {
        if (!word || word[0] != '/' || !text_equal(path_name(word), "dbt"))
            continue;
        const char *python = interpreter_of(arena, word, project_dir);
        if (python)
            return python;
    }
    return NULL;
}

static int split_command(strings *argv, struct error *err, struct arena *arena, const char *command,
                         const char *project_dir)
{
    wordexp_t words;
    if (is_program(command)) {
        vec_push(arena, argv, command);
    } else if (wordexp(command, &words, WRDE_NOCMD) == 0) {
        for (size_t i = 0; i < words.we_wordc; i++)
            vec_push(arena, argv, arena_strdup(arena, words.we_wordv[i]));
        wordfree(&words);
    }
    if (argv->count && (argv->items[0] = find_program(arena, argv->items[0], project_dir)))
        return 0;
    error_set(err, "--dbt-command \"%s\" names no program", command);
    return error_hint(err, "Give a program and its arguments, with no shell syntax but quotes.");
}

/* An MCP client starts <venv>/bin/dbt-workflow without that environment on PATH. */
static const char *dbt_beside_us(struct arena *arena)
{
    const char *self = path_real(arena, OWN_PROGRAM);
    const char *path = self ? path_join(arena, path_folder(arena, self), "dbt") : NULL;
    return path && is_program(path) ? path : NULL;
}

int dbt_locate(struct dbt_program *program, struct error *err, struct arena *arena,
               const char *project_dir, const char *command)
{
    *program = (struct dbt_program){0};
    const char *local_dbt =
        find_upward(arena, project_dir, (const char *[]){".venv/bin/dbt", "venv/bin/dbt", NULL});
    if (command) {
        if (split_command(&program->argv, err, arena, command, project_dir) < 0)
            return -1;
    } else {
        const char *path = find_program(arena, "dbt", project_dir);
        path = path ? path : local_dbt;
        if (!path && !(path = dbt_beside_us(arena))) {
            error_set(err, "dbt is not on PATH, nor in a .venv of the project");
            return error_hint(err, "Activate the environment that has dbt, or pass --dbt-command.");
        }
        vec_push(arena, &program->argv, path);
    }
    const char *path = program->argv.items[0];
    program->python = is_python(path) ? path : interpreter_of(arena, path, project_dir);
    program->forkable = !command && program->python &&
                        strstr(read_script(arena, path), "\nfrom dbt.cli.main import cli");
    if (!program->python)
        program->python = python_behind(arena, &program->argv, local_dbt, project_dir);
    return 0;
}
