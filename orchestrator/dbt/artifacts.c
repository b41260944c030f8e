/* A manifest is put together from a parse of today's files (our last build's, the user's, our own
 * stored one, or a new one) and from compiled code, which is carried over wherever a node's key
 * holds. Only what is still missing goes to `dbt compile`. */
#include "orchestrator/dbt/artifacts.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "orchestrator/dbt/compile.h"
#include "orchestrator/dbt/defer.h"
#include "orchestrator/dbt/fresh.h"
#include "orchestrator/dbt/plain.h"
#include "orchestrator/dbt/rebuilds.h"
#include "orchestrator/dbt/withhold.h"
#include "state/state.h"

enum {
    RECORD_VERSION = 1,
    LOCK_POLL_MS = 25,
    ATTEMPTS = 3,
    WORTH_A_PARSE = 40, /* with more nodes to carry over, `dbt parse` first is quicker */
};
#define CODE "compiled_code"
#define WHOLE "full_refresh_code"
#define FORMER "former" /* within the store: what it held before the files last changed */
#define KEY "dbt_workflow_key"
#define BORROWED "code_is_the_states" /* so it is not carried over */

struct upkeep {
    struct arena *arena;
    struct dbt *dbt;
    struct compiler compiler;
    struct inputs inputs;
    const char *store; /* the folder of manifest.json and record.json */
    /* {"version", "fingerprint", "digest" of the manifest, "stamp", "introspects", "errors",
     * "defers"} */
    const cJSON *record;
    struct map carried;        /* key: a node of an earlier manifest */
    struct map earlier;        /* the same, when the database has changed since */
    struct rebuilds *rebuilds; /* NULL when more than dbt may have changed it */
    bool theirs_is_fresh;      /* the user's last call read today's inputs, with our flags */
    struct units units;
};

/* NULL unless the stored manifest is whole. */
static const cJSON *read_record(struct arena *arena, const char *store)
{
    struct error ignored;
    struct arena *scratch = arena_new();
    size_t length;
    const cJSON *record = artifact_read(&ignored, arena, store, "record.json");
    const char *text = file_read(&length, &ignored, scratch,
                                 path_join(scratch, store, "manifest.json"), MANIFEST_LIMIT);
    bool whole = text && json_int(record, "version", 0) == RECORD_VERSION &&
                 json_is(record, "digest", digest_hex(scratch, text, length));
    arena_free(scratch);
    return whole ? record : NULL;
}

/* Our own builds do not count: the code to verify is the code that each table was built from. */
static bool same_database(const struct upkeep *upkeep, const cJSON *record)
{
    const char *stamp = json_text_or(record, "stamp", "");
    return text_equal(stamp, upkeep->inputs.stamp) ||
           text_equal(stamp, upkeep->dbt->stamp_before_build);
}

static cJSON *carry_from(struct upkeep *upkeep, const char *store, const cJSON *record)
{
    if (!record)
        return NULL;
    cJSON *manifest = artifact_read(&(struct error){0}, upkeep->arena, store, "manifest.json");
    json_each (node, json_get(manifest, "nodes")) {
        const char *key = json_text(node, KEY);
        if (!key || !json_text(node, CODE) || json_true(node, BORROWED))
            continue;
        bool is_outdated = key[0] == '~' && !same_database(upkeep, record);
        if (is_outdated && store != upkeep->store)
            continue;
        cJSON *code = json_object(upkeep->arena);
        json_put_copy(code, CODE, json_get(node, CODE));
        json_put_copy(code, WHOLE, json_get(node, WHOLE));
        map_put(upkeep->arena, is_outdated ? &upkeep->earlier : &upkeep->carried,
                arena_strdup(upkeep->arena, key + (key[0] == '~')), code);
    }
    return manifest;
}

static void forget(cJSON *node, const char *field)
{
    cJSON_DeleteItemFromObjectCaseSensitive(node, field);
}

/* A node whose ephemeral parent failed has code, but without that parent's. */
static const char *finished_code(const cJSON *node)
{
    return cJSON_IsFalse(json_get(node, "extra_ctes_injected")) ? NULL : json_text(node, CODE);
}

static bool defers(const struct upkeep *upkeep)
{
    return upkeep->dbt->settings.deferral.defer_to != NULL;
}

enum origin { FROM_STORE, FROM_OTHER_CALL, FROM_OUR_COMPILE };

static bool is_base(const struct upkeep *upkeep)
{
    return upkeep->compiler.project != upkeep->dbt->settings.project;
}

/* Code that asks the database outlasts the builds of nodes that it does not stand on. */
static const cJSON *carried_code(struct upkeep *upkeep, const struct unit *unit)
{
    const cJSON *code = map_get(&upkeep->carried, unit->key);
    if (code || !upkeep->rebuilds || (unit->traits & REACH_SURVEYS) ||
        (!is_base(upkeep) && rebuilds_include(upkeep->rebuilds, unit->node)) ||
        rebuilds_lie_above(upkeep->rebuilds, &upkeep->units, unit->node))
        return code;
    return map_get(&upkeep->earlier, unit->key);
}

static void fill_in(struct upkeep *upkeep, const struct unit *unit, enum origin origin)
{
    cJSON *node = unit->node;
    /* After a build, nothing says which of an incremental model's two queries this is. */
    if (origin == FROM_STORE || (origin == FROM_OTHER_CALL && unit->is_incremental) ||
        !finished_code(node) ||
        (defers(upkeep) && !defer_fits_code(&upkeep->units, node, finished_code(node))))
        forget(node, CODE);
    forget(node, WHOLE);
    forget(node, BORROWED);
    forget(node, ERROR);
    forget(node, WITHHELD);
    const cJSON *carried = carried_code(upkeep, unit);
    json_put_text(node, WHOLE, json_text(carried, WHOLE));
    if (!json_text(node, CODE))
        json_put_text(node, CODE, json_text(carried, CODE));
    if (!json_text(node, CODE) && !unit->is_incremental)
        json_put_text(node, CODE, plain_code(upkeep->arena, &upkeep->units, node));
    /* A review compares what the files compile to. */
    if (!json_text(node, CODE) && !unit->is_incremental && !upkeep->dbt->settings.for_review &&
        defer_fits_code(&upkeep->units, node, defer_state_code(node))) {
        json_put_text(node, CODE, defer_state_code(node));
        json_put_bool(node, BORROWED, true);
    }
    if (!json_text(node, CODE) && origin == FROM_OUR_COMPILE)
        withhold_or_note_error(upkeep->arena, node, map_get(&upkeep->compiler.errors, unit->id));
}

static cJSON *find_parse(enum origin *origin, struct error *err, struct upkeep *upkeep,
                         cJSON *stored)
{
    const struct dbt *dbt = upkeep->dbt;
    const struct dbt_project *project = upkeep->compiler.project;
    cJSON *manifest = NULL;
    *origin = FROM_OTHER_CALL;
    if (project == dbt->settings.project) {
        if (text_equal(dbt->built_from, upkeep->inputs.fingerprint))
            manifest =
                artifact_read(err, upkeep->arena, project->dir, DBT_OWN_TARGET "/manifest.json");
        if (!manifest && (manifest = fresh_manifest(upkeep->arena, dbt, &upkeep->inputs)))
            upkeep->theirs_is_fresh = true;
        if (manifest)
            return manifest;
    }
    *origin = FROM_STORE;
    if (stored && json_is(upkeep->record, "fingerprint", upkeep->inputs.fingerprint))
        return stored;
    *origin = FROM_OUR_COMPILE;
    if (upkeep->carried.count > WORTH_A_PARSE || defers(upkeep) || dbt_why_unguarded(upkeep->dbt))
        return compiler_parse(err, &upkeep->compiler);
    return compiler_compile(err, &upkeep->compiler, NULL, NULL, false);
}

/* Deferred nodes get calls of their own, since dbt favours the state only for what is unselected.
 */
struct pass {
    bool whole, deferred;
};

static bool lacks(const struct unit *unit, struct pass pass)
{
    if (defer_has(unit->node) != pass.deferred)
        return false;
    if (pass.whole)
        return unit->is_incremental && !json_text(unit->node, WHOLE) && !unit->is_barred;
    return !json_text(unit->node, CODE) && !json_text(unit->node, ERROR);
}

static int compile_missing(struct error *err, struct upkeep *upkeep, const cJSON *manifest,
                           struct pass pass)
{
    struct arena *arena = upkeep->arena;
    strings ids = {0};
    struct bar bar = withhold_bar(upkeep->dbt, &upkeep->inputs, manifest);
    upkeep->compiler.access = bar.why ? DBT_OFFLINE : DBT_GUARDED;
    vec_each (unit, &upkeep->units.list) {
        if (!lacks(unit, pass) || withhold_if_barred(arena, &bar, unit))
            continue;
        /* dbt looks for the table of a deferred node that it compiles. */
        if (bar.why && ((unit->traits & REACH_CONNECTS) ||
                        (pass.deferred && dbt_connects_harmlessly(upkeep->dbt))))
            upkeep->compiler.access = DBT_READS_ONLY;
        vec_push(arena, &ids, unit->id);
    }
    if (!ids.count)
        return 0;
    const cJSON *compiled =
        compiler_compile(err, &upkeep->compiler, &ids, json_print(arena, manifest), pass.whole);
    if (!compiled)
        return -1;
    struct map by_id = {0};
    json_each (node, json_get(compiled, "nodes"))
        map_put(arena, &by_id, node->string, node);
    vec_each (unit, &upkeep->units.list) {
        if (!lacks(unit, pass))
            continue;
        const char *code = finished_code(map_get(&by_id, unit->id));
        const char *message = map_get(&upkeep->compiler.errors, unit->id);
        if (code && !message)
            json_put_text(unit->node, pass.whole ? WHOLE : CODE, code);
        else
            withhold_or_note_error(upkeep->arena, unit->node,
                                   message ? message : "dbt did not compile it");
    }
    return 0;
}

static void restore_stood_in(const struct upkeep *upkeep, cJSON *node)
{
    const struct dbt_project *project = upkeep->compiler.project;
    const char *file = json_text_or(node, "original_file_path", "");
    const char *message = map_get(&upkeep->compiler.parse_errors, file);
    if (!message || !json_is(node, "package_name", project->name))
        return;
    const char *text = file_read(NULL, &(struct error){0}, upkeep->arena,
                                 path_join(upkeep->arena, project->dir, file), FILE_LIMIT_SOURCE);
    json_put_text(node, "raw_code", text_trim(upkeep->arena, text ? text : ""));
    json_put_text(node, ERROR, message);
}

/* A key that starts with "~" holds only while the database is the same. */
static void finish(cJSON *record, const struct upkeep *upkeep, const struct unit *unit)
{
    cJSON *node = unit->node;
    restore_stood_in(upkeep, node);
    /* An incremental branch may read a missing table, or write. */
    const char *other = json_text(node, WHOLE);
    if (json_true(node, WITHHELD) && !unit->is_incremental && upkeep->theirs_is_fresh)
        other = fresh_built_code(upkeep->arena, upkeep->dbt, &upkeep->inputs, node,
                                 json_text(map_get(&upkeep->earlier, unit->key), CODE));
    if (!json_text(node, CODE) && other) {
        json_put_text(node, CODE, other);
        forget(node, ERROR);
        forget(node, WITHHELD);
    }
    bool introspects = (unit->traits & REACH_VARIES) || json_true(node, WITHHELD) ||
                       (unit->is_incremental && json_is(node, CODE, json_text_or(node, WHOLE, "")));
    if (introspects)
        json_put_bool(record, "introspects", true);
    if (json_text(node, ERROR))
        forget(node, CODE);
    if (json_text(node, ERROR) && !json_true(node, WITHHELD))
        json_put_bool(record, "errors", true);
    json_put_bool(node, "extra_ctes_injected", true);
    json_put_text(node, KEY,
                  arena_printf(upkeep->arena, "%s%s", introspects ? "~" : "", unit->key));
}

/* Whether it moved them. A record has its manifest's digest, so half a move leaves no store. */
static bool move_store(struct arena *arena, const char *from, const char *to)
{
    return folder_make(&(struct error){0}, to) == 0 &&
           rename(path_join(arena, from, "manifest.json"), path_join(arena, to, "manifest.json")) ==
               0 &&
           rename(path_join(arena, from, "record.json"), path_join(arena, to, "record.json")) == 0;
}

/* Before an edit the files are often the base's, whose manifest dbt then need not make again. */
static void adopt_former(struct upkeep *upkeep, const char *other_store)
{
    const char *former = path_join(upkeep->arena, other_store, FORMER),
               *wanted = upkeep->inputs.fingerprint;
    if (!json_is(upkeep->record, "fingerprint", wanted) &&
        json_is(read_record(upkeep->arena, former), "fingerprint", wanted) &&
        move_store(upkeep->arena, former, upkeep->store))
        upkeep->record = read_record(upkeep->arena, upkeep->store);
}

static int store(struct error *err, const struct upkeep *upkeep, const cJSON *manifest)
{
    struct arena *arena = upkeep->arena;
    cJSON *record = json_object(arena);
    vec_each (unit, &upkeep->units.list)
        finish(record, upkeep, unit);
    const char *text = json_print(arena, manifest);
    json_put_int(record, "version", RECORD_VERSION);
    json_put_text(record, "fingerprint", upkeep->inputs.fingerprint);
    json_put_text(record, "stamp", upkeep->inputs.stamp);
    json_put_bool(record, "defers", defers(upkeep));
    json_put_text(record, "digest", digest_hex(arena, text, strlen(text)));
    if (upkeep->record && !is_base(upkeep) &&
        !json_is(upkeep->record, "fingerprint", upkeep->inputs.fingerprint))
        move_store(arena, upkeep->store, path_join(arena, upkeep->store, FORMER));
    if (file_replace_unsynced(err, path_join(arena, upkeep->store, "manifest.json"), text,
                              strlen(text)) < 0)
        return -1;
    text = json_print(arena, record);
    return file_replace_unsynced(err, path_join(arena, upkeep->store, "record.json"), text,
                                 strlen(text));
}

/* What is deferred depends on the warehouse, so it is decided each time. */
static bool store_is_current(const struct upkeep *upkeep)
{
    const cJSON *record = upkeep->record;
    return json_is(record, "fingerprint", upkeep->inputs.fingerprint) &&
           !json_true(record, "errors") && !json_true(record, "defers") && !defers(upkeep) &&
           (!json_true(record, "introspects") || json_is(record, "stamp", upkeep->inputs.stamp));
}

static int defer_nodes(struct error *err, struct upkeep *upkeep, cJSON *manifest)
{
    const struct dbt_project *project = upkeep->dbt->settings.project;
    defer_take_back(manifest);
    if (!defers(upkeep))
        return 0;
    const char *folder = state_folder(err, upkeep->arena, project->dir,
                                      is_base(upkeep) ? DEFERRED_AT_BASE : DEFERRED_NOW);
    return folder ? defer_apply(err, upkeep->arena, upkeep->dbt, manifest, is_base(upkeep), folder)
                  : -1;
}

/* 1 when a file changed meanwhile, so that nothing was stored. */
static int refresh(struct error *err, struct upkeep *upkeep, const char *other_store)
{
    struct arena *arena = upkeep->arena;
    const struct dbt_project *project = upkeep->compiler.project;
    if (inputs_scan(&upkeep->inputs, err, arena, upkeep->dbt, project) < 0)
        return -1;
    upkeep->compiler.has_hooks = upkeep->inputs.has_hooks;
    upkeep->record = read_record(arena, upkeep->store);
    if (other_store)
        adopt_former(upkeep, other_store);
    if (store_is_current(upkeep))
        return 0;
    upkeep->rebuilds = rebuilds_since(
        arena, upkeep->dbt, file_written_at(path_join(arena, upkeep->store, "record.json")));
    if (other_store)
        carry_from(upkeep, other_store, read_record(arena, other_store));
    enum origin origin;
    cJSON *stored = carry_from(upkeep, upkeep->store, upkeep->record);
    cJSON *manifest = find_parse(&origin, err, upkeep, stored);
    if (!manifest || defer_nodes(err, upkeep, manifest) < 0)
        return -1;
    upkeep->units = units_index(arena, manifest, &upkeep->inputs, upkeep->dbt->settings.for_review);
    vec_each (unit, &upkeep->units.list)
        fill_in(upkeep, unit, origin);
    static const struct pass passes[] = {
        {false, false}, {true, false}, {false, true}, {true, true}};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if (compile_missing(err, upkeep, manifest, passes[i]) < 0)
            return -1;
    struct inputs after;
    if (inputs_scan(&after, err, arena, upkeep->dbt, project) < 0)
        return -1;
    if (!text_equal(after.fingerprint, upkeep->inputs.fingerprint))
        return 1;
    upkeep->inputs.stamp = after.stamp;
    return store(err, upkeep, manifest);
}

static int keep_up(struct error *err, const struct compiler *compiler, const char *store_folder,
                   const char *other_store)
{
    int rc = 1;
    for (int attempt = 0; rc == 1 && attempt < ATTEMPTS; attempt++) {
        struct upkeep upkeep = {.arena = arena_new(),
                                .dbt = compiler->dbt,
                                .compiler = *compiler,
                                .store = store_folder};
        upkeep.compiler.arena = upkeep.arena;
        bool had_guard = !dbt_why_unguarded(compiler->dbt);
        rc = refresh(err, &upkeep, other_store);
        if (had_guard && dbt_why_unguarded(compiler->dbt))
            rc = 1; /* again, with only what cannot write */
        arena_free(upkeep.arena);
    }
    if (rc <= 0)
        return rc;
    error_set(err, "the project's files keep changing while dbt reads them");
    return error_hint(err, "Run again once they are at rest.");
}

/* Gives the store's folder, locked until the arena is freed. */
static const char *open_store(struct error *err, struct arena *arena, const struct dbt *dbt,
                              const char *name)
{
    const char *folder = state_folder(err, arena, dbt->settings.project->dir, name);
    if (!folder)
        return NULL;
    const char *lock = path_join(arena, folder, "lock");
    int rc;
    while ((rc = lock_try(err, arena, lock)) == 1)
        events_sleep(LOCK_POLL_MS); /* the holder's calls have deadlines */
    return rc < 0 ? NULL : folder;
}

const char *artifacts_manifest(struct error *err, struct arena *arena, struct dbt *dbt)
{
    struct arena *scratch = arena_new();
    struct compiler compiler = {.dbt = dbt, .project = dbt->settings.project, .folder = "compile"};
    const char *folder = open_store(err, scratch, dbt, "manifest"), *path = NULL;
    if (folder && keep_up(err, &compiler, folder, NULL) == 0)
        path = path_join(arena, folder, "manifest.json");
    dbt->stamp_before_build = NULL;
    dbt->built_from = NULL;
    dbt->listed = (struct map){0};
    arena_free(scratch);
    return path;
}

static const struct dbt_project *export_base(struct error *err, struct arena *arena,
                                             const struct dbt_project *current,
                                             struct dbt_base *base, const char *tree)
{
    if (path_remove(err, tree) < 0 || dbt_base_export(err, arena, base, tree) < 0)
        return NULL;
    const struct dbt_project *project = dbt_project_read(err, arena, tree, &current->flags);
    if (!project || !folder_exists(current->packages_path) || folder_exists(project->packages_path))
        return project;
    const char *link = path_confine(err, arena, project->dir, project->packages_path);
    if (!link || folder_make(err, path_folder(arena, link)) < 0)
        return NULL;
    if (symlink(current->packages_path, link) == 0)
        return project;
    error_set(err, "cannot link \"%s\": %s", link, strerror(errno));
    return NULL;
}

const char *artifacts_base_manifest(struct error *err, struct arena *arena, struct dbt *dbt,
                                    struct dbt_base *base)
{
    struct arena *scratch = arena_new();
    const struct dbt_project *current = dbt->settings.project;
    struct compiler compiler = {.dbt = dbt, .folder = "base/compile"};
    /* The working tree decides what is deferred. If it does not parse, all of the base is. */
    if (dbt->settings.deferral.defer_to && !dbt->deferred.count && !dbt->not_deferred.count)
        artifacts_manifest(&(struct error){0}, scratch, dbt);
    const char *folder = open_store(err, scratch, dbt, "base"), *path = NULL;
    if (folder)
        compiler.project =
            export_base(err, scratch, current, base, path_join(scratch, folder, "tree"));
    if (compiler.project &&
        keep_up(err, &compiler, folder,
                path_join(scratch, current->dir, DBT_STATE_FOLDER "/manifest")) == 0)
        path = path_join(arena, folder, "manifest.json");
    else
        error_context(err, "at the base revision");
    arena_free(scratch);
    return path;
}

const char *artifacts_inputs_digest(struct error *err, struct arena *arena, struct dbt *dbt)
{
    struct inputs inputs;
    if (inputs_scan(&inputs, err, arena, dbt, dbt->settings.project) < 0)
        return NULL;
    const char *defer_to = dbt->settings.deferral.defer_to;
    const char *digest =
        arena_printf(arena, "%s %s %s", inputs.fingerprint, inputs.stamp, inputs.seeds);
    return defer_to ? arena_printf(arena, "%s %s %d", digest, defer_to,
                                   dbt->settings.deferral.favors_state)
                    : digest;
}
