#include "agents/reviewer/data.h"

#include <string.h>

#include "agents/diff/parts.h"
#include "agents/facts/compare.h"
#include "agents/reviewer/rules.h"
#include "lib/base/file.h"

enum { MODELS_COMPARED = 25 };

struct comparison {
    struct versions *versions;
    struct pair *pair;
    struct sql *sql[2];
    struct diff diff;
    const char *renaming; /* the base's columns under today's names */
};

static void match_columns(struct comparison *comparison, const columns described[2])
{
    struct versions *versions = comparison->versions;
    struct pair *pair = comparison->pair;
    struct diff *diff = &comparison->diff;
    const struct speller *speller = &diff->prober->speller;
    struct arena *arena = speller->arena;
    strings items = {0}, matched = {0};
    vec_each (old, &described[BASE]) {
        const char *name = column_now(versions->review, pair, old.name);
        int at = name ? columns_find(&described[HEAD], name) : -1;
        if (at < 0) {
            vec_push(arena, &diff->removed, old.name);
            continue;
        }
        struct column now = described[HEAD].items[at];
        vec_push(arena, &matched, now.name);
        if (versions_column_is_volatile(versions, pair, BASE, old.name) ||
            versions_column_is_volatile(versions, pair, HEAD, now.name)) {
            vec_push(arena, &diff->skipped, now.name);
            continue;
        }
        struct output *output = query_output(comparison->sql[HEAD]->root, now.name);
        diff_add_column(diff, old, now, output && output_lists_in_any_order(arena, output));
        vec_push(arena, &items,
                 SPELL(speller, NAMED, spell_quoted(speller, old.name),
                       spell_quoted(speller, now.name)));
    }
    vec_each (now, &described[HEAD])
        if (!strings_has(&matched, now.name))
            vec_push(arena, &diff->added, now.name);
    comparison->renaming = items.count ? spell_list(speller, &items) : "*";
    diff->sides[BASE] = point_select(speller, diff->sides[BASE], comparison->renaming, "");
}

static void choose_key(struct diff *diff, struct review *review, struct pair *pair)
{
    const struct dbt_key *grain = dbt_node_grain(pair->node[HEAD]);
    if (grain)
        diff_offer_key(diff, &grain->columns);
    for (int side = HEAD; side >= BASE; side--)
        vec_each (key, &shape_of(review, pair, side)->keys)
            diff_offer_key(diff, &key.names);
}

static int prepare(struct comparison *comparison, struct error *err)
{
    struct versions *versions = comparison->versions;
    struct diff *diff = &comparison->diff;
    columns described[2] = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        struct sql *sql = comparison->sql[side] =
            versions_read(err, versions, comparison->pair, side);
        const char *text =
            sql ? versions_statement(err, versions, comparison->pair, side, sql) : NULL;
        if (!text ||
            db_describe(&described[side], err, versions->arena, diff->prober->db, text) < 0)
            return error_context(err, "%s",
                                 side == BASE ? "before the change" : "after the change");
        diff->sides[side] = point_of(&diff->prober->speller, text);
    }
    match_columns(comparison, described);
    choose_key(diff, versions->review, comparison->pair);
    return 0;
}

static struct sql *read_mix(void *context, struct arena *arena, const char *text)
{
    return versions_bind(((struct comparison *)context)->versions, arena, text);
}

/* Over the working tree's ancestors. */
static struct point rows_of_mix(void *context, const char *text)
{
    struct comparison *comparison = context;
    struct versions *versions = comparison->versions;
    const struct sql *sql = versions_bind(versions, versions->arena, text);
    return point_of(
        &comparison->diff.prober->speller,
        sql ? versions_statement(&(struct error){0}, versions, comparison->pair, HEAD, sql) : NULL);
}

/* dbt strips a file's first empty lines, which count for the number of a line. */
static const char *source_of(const struct versions *versions, const struct dbt_node *node)
{
    struct error ignored;
    const char *path =
        path_confine(&ignored, versions->arena, versions->review->project_dir, node->file);
    const char *text =
        path ? file_read(NULL, &ignored, versions->arena, path, FILE_LIMIT_SOURCE) : NULL;
    return text && node->raw_code && strstr(text, node->raw_code) ? text : node->raw_code;
}

/* The old SQL over the new ancestors parts what came from them from what its own edit did. */
static void attribute(cJSON *entry, struct comparison *comparison, const struct reading scans[2])
{
    struct versions *versions = comparison->versions;
    const struct diff *diff = &comparison->diff;
    const struct dbt_node *node = comparison->pair->node[HEAD];
    bool is_edited = pair_code_changed(versions->review, comparison->pair), is_reached = false;
    vec_each (parent, &node->parents)
        is_reached |= map_get(versions->disturbed, parent->id) != NULL;
    struct reading between = scans[is_edited ? BASE : HEAD];
    if (is_edited && is_reached) {
        struct point old =
            rows_of_mix(comparison, cut_changed(versions->arena, comparison->sql[BASE], NULL));
        between = diff_figures(diff, point_select(&diff->prober->speller, point_tentative(old),
                                                  comparison->renaming, ""));
    }
    if (between.rows && !figures_agree(scans[BASE], between)) {
        cJSON *part = json_put_object(json_list(entry, "parts"), NULL);
        json_put_text(part, "kind", "upstream");
        figures_put(part, diff, (struct reading[]){scans[BASE], between});
    }
    struct edit edit = {
        {comparison->sql[BASE], versions_bind(versions, versions->arena, dbt_node_query(node))},
        {between, scans[HEAD]},
        node->file,
        source_of(versions, node),
        comparison,
        read_mix,
        rows_of_mix};
    if (edit.versions[HEAD])
        parts_put(entry, diff, &edit);
}

static int compare_model(cJSON *entry, struct error *err, struct versions *versions,
                         struct pair *pair)
{
    struct prober *prober = prober_new(versions->arena, versions->review->db);
    struct comparison comparison = {versions, pair,
                                    .diff = {.prober = prober, .words = versions->review->words}};
    struct reading scans[2];
    if (prepare(&comparison, err) < 0)
        return -1;
    if (!diff_scan(scans, &comparison.diff))
        return prober_fail(err, prober);
    diff_put(entry, &comparison.diff, scans);
    diff_put_detail(entry, &comparison.diff, scans);
    if (!figures_agree(scans[BASE], scans[HEAD]))
        attribute(entry, &comparison, scans);
    if (dbt_node_keeps_history(pair->node[HEAD]))
        json_put_bool(entry, "full_build", true);
    return prober->failure ? prober_fail(err, prober) : 0;
}

static void choose(pairs *chosen, struct map *seen, struct arena *arena, struct pair *pair)
{
    const struct dbt_node *node = pair_node(pair);
    if (pair_is_whole(pair) && node->kind == DBT_MODEL && map_add_once(arena, seen, node->id))
        vec_push(arena, chosen, pair);
}

/* The changed models first, harmless ones too, since the data may know better. */
static pairs models_to_compare(struct review *review)
{
    pairs chosen = {0};
    struct map seen = {0};
    vec_each (pair, &review->pairs)
        if (pair_code_changed(review, pair))
            choose(&chosen, &seen, review->arena, pair);
    vec_each (verdict, &review->verdicts) {
        vec_each (reached, &verdict->reach.nodes) {
            const struct dbt_node *node = manifest_by_id(review->manifest[HEAD], reached.node->id);
            if (node)
                choose(&chosen, &seen, review->arena, pair_of(review, HEAD, node));
        }
    }
    return chosen;
}

static struct map disturbed_nodes(struct review *review)
{
    struct map ids = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        vec_each (node, &review->manifest[side]->nodes) {
            bool is_changed = pair_code_changed(review, pair_of(review, side, node));
            bool is_disturbed = is_changed && node->kind == DBT_MODEL;
            vec_each (parent, &node->parents)
                is_disturbed |= map_get(&ids, parent->id) != NULL;
            if (is_disturbed)
                map_put(review->arena, &ids, node->id, node);
            if (is_changed && node->kind == DBT_SEED)
                strings_add_once(review->arena, &review->notes,
                                 "--data reads each seed as it is loaded now, on both sides");
        }
    }
    return ids;
}

int data_compare(cJSON *list, struct error *err, struct review *review,
                 const struct workspace *workspace)
{
    const struct catalog *catalog = db_catalog(err, review->arena, review->db);
    if (!catalog)
        return -1;
    struct map disturbed = disturbed_nodes(review);
    pairs chosen = models_to_compare(review);
    if (chosen.count > MODELS_COMPARED) {
        vec_push(review->arena, &review->notes,
                 arena_printf(review->arena, "--data compares the nearest %d of %zu models",
                              MODELS_COMPARED, chosen.count));
        chosen.count = MODELS_COMPARED;
    }
    vec_each (pair, &chosen) {
        struct arena *arena = arena_new();
        struct versions versions = {review, arena, catalog, .disturbed = &disturbed};
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "model", pair->node[HEAD]->name);
        if (compare_model(entry, err, &versions, pair) < 0)
            json_put_text(entry, "error", err->message);
        arena_free(arena);
        data_settle_severity(review, workspace, pair, entry);
    }
    return 0;
}
