/* Judges dbt's last try at a node. */
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/built_parts.h"

struct trial {
    struct arena *arena;
    struct dbt_builds *builds;
    const struct dbt_node *node;
    const struct attempt *attempt;
    const char *statement;
};

enum match { MATCH_SAME, MATCH_UNEDITED, MATCH_DIFFERENT, MATCH_UNCLEAR };

static bool tried_query(const struct trial *trial, bool mask)
{
    const struct dbt_result *result = trial->attempt->result;
    return result && result->compiled_code
               ? is_current_query(trial->arena, result->compiled_code, trial->node, mask)
               : holds_current_query(trial->arena, trial->statement, trial->node, mask);
}

static bool creates_view(const char *text, size_t length)
{
    static const char words[] = "create materialized view";
    return memmem(text, length, words, sizeof words - 1);
}

/* Without --full-refresh, dbt leaves a materialized view with the SQL that it was made from. */
static bool keeps_other_definition(const struct trial *trial)
{
    const struct attempt *attempt = trial->attempt;
    if (!dbt_node_is(trial->node, "materialized_view") ||
        holds_current_query(trial->arena, trial->statement, trial->node, true))
        return false;
    const struct dbt_logged_try *try;
    for (size_t back = 0;
         attempt->logged && (try = dbt_log_try(trial->builds->log, trial->node->id, back)); back++)
        if (!try->failed && text_equal(try->call->target, attempt->target) &&
            creates_view(try->text, try->length))
            return !logged_current_query(try, trial->node);
    return true;
}

static bool reads_variables(struct arena *arena, const struct dbt_node *node)
{
    dbt_nodes inlined = dbt_node_inlined(arena, node);
    vec_each (part, &inlined) {
        if (text_mentions(part->raw_code, "var"))
            return true;
        strings ids = manifest_macros_of(arena, node->manifest, part);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
            if (!macro->is_builtin && macro->reads_setting)
                return true;
        }
    }
    return false;
}

static bool had_other_variables(const struct trial *trial)
{
    const struct attempt *attempt = trial->attempt;
    const cJSON *vars = trial->builds->setting.vars;
    bool has_vars = json_first(vars), differ = false;
    if (attempt->run)
        differ = has_vars ? !cJSON_Compare(attempt->run->vars, vars, true)
                          : json_count(attempt->run->vars) > 0;
    else if (attempt->logged)
        differ = attempt->logged->call->has_vars != has_vars;
    return differ && reads_variables(trial->arena, trial->node);
}

static enum match compare_sql(const struct trial *trial)
{
    const struct dbt_node *node = trial->node;
    if (node->compiled_code && tried_query(trial, false))
        return MATCH_SAME;
    /* Other materializations may keep their query out of the statement, and some Jinja gives other
     * text each time. Then only the times of the files can tell. */
    unsigned inputs = dbt_node_jinja_inputs(trial->arena, node);
    bool may_differ = !node->compiled_code || !TEXT_IS_ANY(node->materialized, "table", "view") ||
                      (inputs & JINJA_READS_RUN) ||
                      ((inputs & JINJA_READS_CLOCK) && tried_query(trial, true));
    if (!may_differ)
        return MATCH_DIFFERENT;
    /* dbt takes longer to start than a file's time takes to tick, so a tie is a copy's. */
    return edited_at(trial->builds, node) <= trial->attempt->at ? MATCH_UNEDITED : MATCH_UNCLEAR;
}

/* A build writes to its database, so a file that is older was not the one. */
static bool database_is_older(const struct trial *trial)
{
    const char *file = trial->builds->setting.database_file, *database = trial->node->database;
    if (!file || !database || !TEXT_IS_ANY(trial->node->materialized, "table", "view", "seed") ||
        !text_starts_with(path_name(file), arena_printf(trial->arena, "%s.", database)))
        return false;
    return is_well_before(file_written_at(file), trial->attempt->at) &&
           is_well_before(file_written_at(arena_printf(trial->arena, "%s.wal", file)),
                          trial->attempt->at);
}

static struct dbt_built verdict(enum dbt_built_state state, const char *message)
{
    return (struct dbt_built){.state = state, .message = message};
}

static struct dbt_built doubt(const char *message)
{
    return verdict(DBT_BUILT_DOUBTED, message);
}

static const char *other_target(const struct trial *trial)
{
    const char *built = trial->attempt->target, *wanted = trial->builds->setting.target;
    return built && wanted && !text_equal(built, wanted)
               ? arena_printf(trial->arena, "dbt last ran for target \"%s\", not \"%s\"", built,
                              wanted)
               : NULL;
}

static bool had_its_name(const struct trial *trial)
{
    const struct dbt_result *result = trial->attempt->result;
    if (result && result->relation_name)
        return text_equal(result->relation_name, trial->node->relation_name);
    return (result && !*trial->statement) ||
           names_relation(trial->arena, trial->statement, trial->node);
}

/* `mv` and `cp -p` put a file in place with its old time. So does copying the whole project. */
static bool seed_was_replaced(const struct trial *trial)
{
    const char *file =
        path_join(trial->arena, trial->builds->setting.project_dir, trial->node->file);
    return trial->node->kind == DBT_SEED && trial->node->is_root &&
           is_well_before(file_placed_at(trial->attempt->statement_file), file_placed_at(file));
}

static struct dbt_built judge_inputs(const struct trial *trial, bool confirmed)
{
    dbt_nodes causes = changed_inputs(trial->builds, trial->node);
    if (causes.count)
        return (struct dbt_built){.state = DBT_BUILT_DOUBTED,
                                  .message = arena_printf(trial->arena,
                                                          "%s was changed and built after it",
                                                          causes.items[0]->name),
                                  .causes = causes};
    if (trial->attempt->skipped_since)
        return doubt("dbt skipped it in its last run");
    return (struct dbt_built){.state = DBT_BUILT_CURRENT, .confirmed = confirmed};
}

static struct dbt_built judge(const struct trial *trial)
{
    const struct attempt *attempt = trial->attempt;
    const struct dbt_result *result = attempt->result;
    const char *elsewhere = other_target(trial);
    if (!had_its_name(trial))
        return verdict(DBT_BUILT_UNKNOWN,
                       elsewhere ? elsewhere : "dbt last built it under another name");
    if (elsewhere)
        return doubt(elsewhere);
    enum match match = compare_sql(trial);
    if (result && !text_equal(result->status, "success"))
        return match <= MATCH_UNEDITED
                   ? verdict(DBT_BUILT_FAILED, result->message ? result->message : result->status)
                   : doubt("dbt's last build of it failed, before it was changed");
    if (!result && attempt->logged && attempt->logged->failed)
        return doubt("dbt's last build of it failed");
    if (database_is_older(trial))
        return doubt("dbt last built it in another database");
    if (attempt->run ? attempt->run->empty : attempt->logged && attempt->logged->call->empty)
        return doubt("dbt last built it with --empty or --sample");
    if (keeps_other_definition(trial))
        return doubt("dbt only refreshed it, which keeps the SQL that it was made from");
    if (dbt_node_is(trial->node, "table") && strstr(trial->statement, "table if not exists"))
        return doubt("dbt keeps its table when it has one");
    if (match != MATCH_SAME && had_other_variables(trial))
        return doubt("dbt last built it with other --vars");
    if (match == MATCH_DIFFERENT)
        return doubt("its table is older than its SQL");
    if (match == MATCH_UNCLEAR)
        return verdict(trial->node->is_root ? DBT_BUILT_DOUBTED : DBT_BUILT_UNKNOWN,
                       trial->node->kind == DBT_SEED
                           ? "its file was edited after dbt loaded it"
                           : "its files were written after dbt last built it");
    if (seed_was_replaced(trial))
        return verdict(DBT_BUILT_UNKNOWN, "its file was replaced after dbt loaded it");
    bool has_succeeded = result || (attempt->logged && attempt->logged->succeeded &&
                                    logged_current_query(attempt->logged, trial->node));
    return judge_inputs(trial, has_succeeded && match == MATCH_SAME);
}

static bool leaves_no_relation(const struct trial *trial)
{
    const struct dbt_node *node = trial->node;
    if (node->kind != DBT_MODEL || TEXT_IS_ANY(node->materialized, "table", "view", "incremental",
                                               "materialized_view", "external"))
        return false;
    /* A statement for another schema does not name it either. */
    return dbt_node_is(node, "table_function") ||
           (*trial->statement && had_its_name(trial) &&
            !writes_relation(trial->arena, trial->statement, node));
}

/* A command writes its results as it ends. Those of a later one may have replaced them. */
static int64_t ended_by(const struct dbt_builds *builds, const struct attempt *attempt)
{
    bool is_ours = text_starts_with(attempt->statement_file, builds->ours.path);
    int64_t run_at = is_ours ? builds->ours.run_at : builds->theirs.run_at;
    return run_at > attempt->at ? run_at : attempt->at;
}

const struct dbt_built *dbt_builds_state(struct dbt_builds *builds, const struct dbt_node *node)
{
    static const struct dbt_built ephemeral = {.state = DBT_BUILT_CURRENT, .confirmed = true};
    if (dbt_node_is(node, "ephemeral"))
        return &ephemeral;
    struct dbt_built *built = map_get(&builds->states, node->id);
    if (built)
        return built;
    struct error ignored;
    struct trial trial = {arena_new(), builds, node, last_attempt(builds, node), NULL};
    const char *statement =
        file_read(NULL, &ignored, trial.arena, trial.attempt->statement_file, MANIFEST_LIMIT);
    trial.statement = statement ? statement : "";
    built = NEW(builds->arena, struct dbt_built);
    *built = trial.attempt->at
                 ? judge(&trial)
                 : verdict(DBT_BUILT_UNKNOWN,
                           "nothing shows that its table was built from its current SQL");
    built->known_until = ended_by(builds, trial.attempt);
    built->was_never_tried = !trial.attempt->at;
    built->is_unrecorded = built->was_never_tried || !had_its_name(&trial);
    built->was_added_to =
        !text_mentions(trial.statement, "create") && text_mentions(trial.statement, "insert");
    built->leaves_no_relation = leaves_no_relation(&trial);
    built->message = arena_strdup(builds->arena, built->message);
    arena_free(trial.arena);
    map_put(builds->arena, &builds->states, node->id, built);
    return built;
}
