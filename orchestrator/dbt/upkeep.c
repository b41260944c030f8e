/* A manifest is put together from a parse of today's files (our last build's, the user's, our own
 * stored one, or a new one) and from compiled code, which is carried over wherever a node's key
 * holds. Only what is still missing goes to `dbt compile`. */
#include "orchestrator/dbt/upkeep.h"

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/dbt/defer.h"
#include "orchestrator/dbt/fresh.h"
#include "orchestrator/dbt/plain.h"
#include "orchestrator/dbt/rebuilds.h"
#include "orchestrator/dbt/same_answers.h"
#include "orchestrator/dbt/store.h"
#include "orchestrator/dbt/withhold.h"
#include "state/state.h"

enum {
    ATTEMPTS = 3,
    WORTH_A_PARSE = 40, /* with more nodes to carry over, `dbt parse` first is quicker */
};
#define CODE "compiled_code"
#define WHOLE "full_refresh_code"
#define KEY "dbt_workflow_key"
#define BORROWED "code_is_the_states" /* so it is not carried over */

struct upkeep {
    struct arena *arena;
    struct dbt *dbt;
    struct compiler compiler;
    struct inputs inputs;
    const char *store;
    const cJSON *record;   /* {"fingerprint", "stamp", "varying", "errors", "defers", "beside"} */
    const strings *wanted; /* the ids whose code must be true; NULL for all */
    const char *beside;    /* for the base: the digest of the working tree's manifest */
    /* Each has the code of an earlier manifest, by key. */
    struct map carried, earlier; /* the latter is from before the database changed */
    struct map shared;           /* the working tree's, for the base */
    const cJSON *working_nodes;  /* the same, by id */
    struct rebuilds *rebuilds;   /* NULL when more than dbt may have changed the database */
    bool theirs_is_fresh;        /* the user's last call read today's inputs, with our flags */
    struct units units;
};

/* Our own builds do not count: the code to verify is the code that each table was built from. */
static bool same_database(const struct upkeep *upkeep, const cJSON *record)
{
    const char *stamp = json_text_or(record, "stamp", "");
    return text_equal(stamp, upkeep->inputs.stamp) ||
           text_equal(stamp, upkeep->dbt->stamp_before_build);
}

/* The base's SQL is compared with the working tree's, so what asks the database must have had the
 * same answers. Else a new category in a pivot would count as the edit's doing. */
static bool is_in_step(const struct upkeep *upkeep)
{
    return text_equal(json_text(upkeep->record, "beside"), upkeep->beside);
}

/* Puts the store's code in `lasting`, or in `asking`, if any, where it asked the database. */
static cJSON *carry_from(struct map *lasting, struct map *asking, struct arena *arena,
                         const char *store)
{
    cJSON *manifest = store_manifest(arena, store);
    json_each (node, json_get(manifest, "nodes")) {
        const char *key = json_text(node, KEY);
        struct map *map = key && key[0] == '~' ? asking : lasting;
        if (!key || !map || !json_text(node, CODE) || json_true(node, BORROWED))
            continue;
        cJSON *code = json_object(arena);
        json_put_copy(code, CODE, json_get(node, CODE));
        json_put_copy(code, WHOLE, json_get(node, WHOLE));
        map_put(arena, map, arena_strdup(arena, key + (key[0] == '~')), code);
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

/* An edit of plain SQL need not start dbt just to learn that the base compiles as it did. */
static const cJSON *earlier_base_code(const struct upkeep *upkeep, const struct unit *unit)
{
    const cJSON *code = map_get(&upkeep->earlier, unit->key);
    if (!code)
        return NULL;
    const cJSON *now = json_get(upkeep->working_nodes, unit->id);
    const char *const fields[] = {CODE, WHOLE};
    for (size_t i = 0; i < (unit->is_incremental ? 2 : 1); i++)
        if (!had_same_answers(&upkeep->units,
                              (struct compiled_version){unit->node, json_text(code, fields[i])},
                              (struct compiled_version){now, json_text(now, fields[i])}))
            return NULL;
    return code;
}

/* Code that asks the database is what its table was built from, so it outlasts new rows in a source
 * and the builds of nodes that it does not stand on. */
static const cJSON *carried_code(struct upkeep *upkeep, const struct unit *unit)
{
    const cJSON *code = map_get(&upkeep->carried, unit->key);
    if (!code && is_base(upkeep))
        return earlier_base_code(upkeep, unit);
    if (code || !upkeep->rebuilds || (unit->traits & REACH_SURVEYS) ||
        rebuilds_include(upkeep->rebuilds, unit->node) ||
        rebuilds_lie_above(upkeep->rebuilds, &upkeep->units, unit->node))
        return code;
    return map_get(&upkeep->earlier, unit->key);
}

static void fill_in(struct upkeep *upkeep, const struct unit *unit, enum origin origin)
{
    cJSON *node = unit->node;
    const cJSON *shared = map_get(&upkeep->shared, unit->key);
    /* After a build, nothing says which of an incremental model's two queries this is. */
    if (shared || origin == FROM_STORE || (origin == FROM_OTHER_CALL && unit->is_incremental) ||
        !finished_code(node) ||
        (defers(upkeep) && !defer_fits_code(&upkeep->units, node, finished_code(node))))
        forget(node, CODE);
    forget(node, WHOLE);
    forget(node, BORROWED);
    forget(node, ERROR);
    forget(node, WITHHELD);
    const cJSON *carried = shared ? shared : carried_code(upkeep, unit);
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
    if (!is_base(upkeep)) {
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
    if (upkeep->carried.count + upkeep->shared.count > WORTH_A_PARSE || defers(upkeep) ||
        dbt_why_unguarded(upkeep->dbt))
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
        json_put_text(json_list(record, "varying"), NULL, unit->id);
    if (json_text(node, ERROR))
        forget(node, CODE);
    if (json_text(node, ERROR) && !json_true(node, WITHHELD))
        json_put_bool(record, "errors", true);
    json_put_bool(node, "extra_ctes_injected", true);
    json_put_text(node, KEY,
                  arena_printf(upkeep->arena, "%s%s", introspects ? "~" : "", unit->key));
}

static int store(struct error *err, const struct upkeep *upkeep, const cJSON *manifest)
{
    cJSON *record = json_object(upkeep->arena);
    vec_each (unit, &upkeep->units.list)
        finish(record, upkeep, unit);
    json_put_text(record, "fingerprint", upkeep->inputs.fingerprint);
    json_put_text(record, "stamp", upkeep->inputs.stamp);
    json_put_text(record, "beside", upkeep->beside);
    json_put_bool(record, "defers", defers(upkeep));
    if (upkeep->record && !is_base(upkeep) &&
        !json_is(upkeep->record, "fingerprint", upkeep->inputs.fingerprint))
        store_retire(upkeep->arena, upkeep->store);
    return store_write(err, upkeep->arena, upkeep->store, record, manifest);
}

static bool wants_varying_code(const struct upkeep *upkeep)
{
    json_each (id, json_get(upkeep->record, "varying"))
        if (!upkeep->wanted || strings_has(upkeep->wanted, cJSON_GetStringValue(id)))
            return true;
    return false;
}

/* What is deferred depends on the warehouse, so it is decided each time. */
static bool store_is_current(const struct upkeep *upkeep)
{
    const cJSON *record = upkeep->record;
    return json_is(record, "fingerprint", upkeep->inputs.fingerprint) &&
           !json_true(record, "errors") && !json_true(record, "defers") && !defers(upkeep) &&
           (!wants_varying_code(upkeep) ||
            (json_is(record, "stamp", upkeep->inputs.stamp) && is_in_step(upkeep)));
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
    const cJSON *other = other_store ? store_record(arena, other_store) : NULL;
    upkeep->beside = json_text(other, "digest");
    upkeep->record = store_record(arena, upkeep->store);
    if (other_store && !json_is(upkeep->record, "fingerprint", upkeep->inputs.fingerprint) &&
        store_adopt(arena, upkeep->store, other_store, upkeep->inputs.fingerprint))
        upkeep->record = store_record(arena, upkeep->store);
    if (store_is_current(upkeep))
        return 0;
    if (other)
        upkeep->working_nodes = json_get(
            carry_from(&upkeep->shared, same_database(upkeep, other) ? &upkeep->shared : NULL,
                       arena, other_store),
            "nodes");
    if (!is_base(upkeep))
        upkeep->rebuilds =
            rebuilds_since(arena, upkeep->dbt, store_written_at(arena, upkeep->store));
    bool still_holds = same_database(upkeep, upkeep->record) && is_in_step(upkeep);
    cJSON *stored = upkeep->record ? carry_from(&upkeep->carried,
                                                still_holds ? &upkeep->carried : &upkeep->earlier,
                                                arena, upkeep->store)
                                   : NULL;
    enum origin origin;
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

int manifest_keep_up(struct error *err, const struct compiler *compiler, const char *store_folder,
                     const char *other_store, const strings *wanted)
{
    int rc = 1;
    for (int attempt = 0; rc == 1 && attempt < ATTEMPTS; attempt++) {
        struct upkeep upkeep = {.arena = arena_new(),
                                .dbt = compiler->dbt,
                                .compiler = *compiler,
                                .store = store_folder,
                                .wanted = wanted};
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
