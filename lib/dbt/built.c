#include "lib/dbt/built.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/project.h"
#include "lib/dbt/run_results.h"

#define SECOND INT64_C(1000000000)
/* Copying a project shuffles the times of its files by about this much. */
#define COPY_SLACK (2 * SECOND)
/* PostgreSQL cuts a long name to make room for dbt's suffix. */
enum { NAME_PREFIX = 40 };

struct target_folder {
    const char *path;
    const struct dbt_run_results *run; /* NULL unless dbt's last command there built models */
    int64_t run_at;
};

struct dbt_builds {
    const char *project_dir;
    struct target_folder folders[2];
};

/* What one target folder knows of dbt's last try at a model. */
struct attempt {
    const char *statement_file;
    const struct dbt_result *result;
    bool rowless;
    int64_t at;
};

static int64_t modified_at(const char *path)
{
    struct stat info;
    return stat(path, &info) < 0 ? 0 : info.st_mtim.tv_sec * SECOND + info.st_mtim.tv_nsec;
}

static struct target_folder open_folder(struct arena *arena, const char *path)
{
    struct error ignored;
    const char *file = path_join(arena, path, "run_results.json");
    const struct dbt_run_results *run = dbt_run_results_read(&ignored, arena, file);
    bool builds = run && run->command && TEXT_IS_ANY(run->command, "run", "build", "retry");
    return (struct target_folder){path, builds ? run : NULL, modified_at(file)};
}

struct dbt_builds *dbt_builds_open(struct arena *arena, const char *project_dir,
                                   const char *target_path)
{
    struct dbt_builds *builds = NEW(arena, struct dbt_builds);
    builds->project_dir = project_dir;
    builds->folders[0] = open_folder(arena, target_path);
    builds->folders[1] = open_folder(arena, path_join(arena, project_dir, DBT_OWN_TARGET));
    return builds;
}

static struct attempt find_attempt(struct arena *arena, const struct target_folder *folder,
                                   const struct dbt_node *model)
{
    struct attempt attempt = {.statement_file = arena_printf(arena, "%s/run/%s/%s", folder->path,
                                                             model->package, model->file)};
    attempt.at = modified_at(attempt.statement_file);
    const struct dbt_result *result = folder->run ? map_get(&folder->run->by_id, model->id) : NULL;
    if (!result || !TEXT_IS_ANY(result->status, "success", "error", "partial success") ||
        folder->run_at + COPY_SLACK < attempt.at)
        return attempt;
    attempt.result = result;
    attempt.rowless = folder->run->empty;
    /* A failure can come before dbt writes the statement. */
    if (!attempt.at || !text_equal(result->status, "success"))
        attempt.at = folder->run_at;
    return attempt;
}

/* The length of the date, time or UUID that starts here, or 0. */
static size_t stamp_length(const char *text)
{
    size_t uuid = strspn(text, "0123456789abcdef-");
    if (uuid == 36 && text[8] == '-' && text[13] == '-')
        return uuid;
    size_t length = isdigit((unsigned char)*text) ? strspn(text, "0123456789-:.+/T_") : 0;
    return length >= 8 ? length : 0;
}

/* Trimmed, and without carriage returns. With `mask`, every date, time and UUID reads the same. */
static const char *comparable(struct arena *arena, const char *sql, bool mask)
{
    struct buf text = buf_new(arena);
    while (*sql) {
        size_t stamp = mask ? stamp_length(sql) : 0, plain = mask ? 1 : strcspn(sql, "\r");
        if (stamp)
            buf_add_char(&text, '#');
        else if (*sql != '\r')
            buf_add_bytes(&text, sql, plain);
        sql += stamp ? stamp : plain + !plain;
    }
    return text_trim(arena, text.text);
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\n");
}

/* Whether dbt's own wrapping lies on both sides. A mere substring will not do: a query whose last
 * clause was deleted is still a part of the old statement. */
static bool is_wrapped(const char *statement, const char *start, const char *end)
{
    while (start > statement && isspace((unsigned char)start[-1]))
        start--;
    end = skip_space(end);
    if (start > statement && start[-1] == '(') {
        if (*end != ')')
            return false;
        end = skip_space(end + 1);
    } else if (start - statement < 3 || strncasecmp(start - 2, "as", 2) != 0) {
        return false;
    }
    return !*end || *end == ';' || text_starts_with(end, "as model_subq");
}

static bool holds_query(const char *statement, const char *query, bool is_python)
{
    if (is_python)
        return text_starts_with(statement, query);
    for (const char *at = statement; *query && (at = strstr(at, query)); at++)
        if (is_wrapped(statement, at, at + strlen(query)))
            return true;
    return false;
}

/* dbt builds most relations as "name__dbt_tmp", and renames them. */
static bool names_relation(struct arena *arena, const char *statement, const struct dbt_node *model)
{
    const char *relation = model->relation_name ? model->relation_name : "";
    size_t length = strlen(relation), alias = strlen(model->alias);
    length -= text_ends_with(relation, "\"") || text_ends_with(relation, "`");
    if (alias > NAME_PREFIX && length > alias)
        return strstr(statement, arena_strndup(arena, relation, length - alias + NAME_PREFIX));
    return strstr(statement, relation) ||
           strstr(statement, arena_printf(arena, "%.*s__dbt_", (int)length, relation));
}

/* Whether the files that make its SQL are all older than the attempt. */
static bool unedited_since(struct arena *arena, const struct dbt_builds *builds,
                           const struct dbt_node *model, int64_t moment)
{
    if (modified_at(path_join(arena, builds->project_dir, "dbt_project.yml")) >= moment)
        return false;
    dbt_nodes inlined = dbt_node_inlined(arena, model);
    vec_each (part, &inlined) {
        if (part->is_root &&
            modified_at(path_join(arena, builds->project_dir, part->file)) >= moment)
            return false;
        strings ids = manifest_macros_of(arena, model->manifest, part);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&model->manifest->macros_by_id, id);
            if (macro->is_root &&
                modified_at(path_join(arena, builds->project_dir, macro->file)) >= moment)
                return false;
        }
    }
    return true;
}

enum match { MATCH_SAME, MATCH_UNEDITED, MATCH_DIFFERENT, MATCH_UNCLEAR };

static bool tried_query(struct arena *arena, const struct attempt *attempt, const char *statement,
                        const struct dbt_node *model, bool mask)
{
    const char *recorded = attempt->result ? attempt->result->compiled_code : NULL;
    const char *tried = comparable(arena, recorded ? recorded : statement, mask);
    const char *forms[] = {model->compiled_code, model->full_refresh_code};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *query = forms[i] ? comparable(arena, forms[i], mask) : NULL;
        if (query &&
            (recorded ? text_equal(tried, query) : holds_query(tried, query, model->is_python)))
            return true;
    }
    return false;
}

static enum match compare_sql(struct arena *arena, const struct dbt_builds *builds,
                              const struct attempt *attempt, const char *statement,
                              const struct dbt_node *model)
{
    if (tried_query(arena, attempt, statement, model, false))
        return MATCH_SAME;
    /* Other materializations may keep their query out of the statement, and some Jinja gives other
     * text each time. Then only the times of the files can tell. */
    unsigned inputs = dbt_node_jinja_inputs(arena, model);
    bool may_differ =
        !TEXT_IS_ANY(model->materialized, "table", "view") || (inputs & JINJA_READS_RUN) ||
        ((inputs & JINJA_READS_CLOCK) && tried_query(arena, attempt, statement, model, true));
    if (!may_differ)
        return MATCH_DIFFERENT;
    return unedited_since(arena, builds, model, attempt->at) ? MATCH_UNEDITED : MATCH_UNCLEAR;
}

static struct dbt_built verdict(enum dbt_built_state state, const char *message)
{
    return (struct dbt_built){.state = state, .message = message};
}

static struct dbt_built judge(struct arena *arena, const struct dbt_builds *builds,
                              const struct attempt *attempt, const struct dbt_node *model)
{
    struct error ignored;
    const struct dbt_result *result = attempt->result;
    const char *statement =
        file_read(NULL, &ignored, arena, attempt->statement_file, MANIFEST_LIMIT);
    statement = statement ? statement : "";
    if (result && result->relation_name ? !text_equal(result->relation_name, model->relation_name)
                                        : !names_relation(arena, statement, model))
        return verdict(DBT_BUILT_UNKNOWN, "dbt last built it for another target or name");
    enum match match = compare_sql(arena, builds, attempt, statement, model);
    if (result && !text_equal(result->status, "success"))
        return match <= MATCH_UNEDITED
                   ? verdict(DBT_BUILT_FAILED, result->message ? result->message : result->status)
                   : verdict(DBT_BUILT_UNKNOWN, "dbt's last build of it failed, on other SQL");
    if (attempt->rowless)
        return verdict(DBT_BUILT_OUTDATED, "dbt last built it with --empty or --sample");
    if (match == MATCH_DIFFERENT)
        return verdict(DBT_BUILT_OUTDATED, "its SQL has changed since dbt built it");
    if (match == MATCH_UNCLEAR)
        return verdict(DBT_BUILT_UNKNOWN, "its files were written after dbt last built it");
    return (struct dbt_built){.state = DBT_BUILT_CURRENT,
                              .confirmed = result && match == MATCH_SAME};
}

struct dbt_built dbt_builds_state(struct arena *arena, const struct dbt_builds *builds,
                                  const struct dbt_node *model)
{
    if (dbt_node_is(model, "ephemeral"))
        return (struct dbt_built){.state = DBT_BUILT_CURRENT, .confirmed = true};
    struct arena *scratch = arena_new();
    struct attempt theirs = find_attempt(scratch, &builds->folders[0], model);
    struct attempt ours = find_attempt(scratch, &builds->folders[1], model);
    const struct attempt *last = ours.at > theirs.at ? &ours : &theirs;
    struct dbt_built built;
    if (!last->at)
        built = verdict(DBT_BUILT_UNKNOWN, "dbt has left no record of building it");
    else if (!model->compiled_code)
        built = verdict(DBT_BUILT_UNKNOWN, "it has no compiled SQL to compare");
    else
        built = judge(scratch, builds, last, model);
    built.message = arena_strdup(arena, built.message);
    arena_free(scratch);
    return built;
}
