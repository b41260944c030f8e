#include "agents/reviewer/summary.h"

#include "agents/reviewer/shape.h"

enum { GRAPH_NODES = 14 };

static void put_reached(cJSON *finding, const struct reached *reached)
{
    const struct dbt_node *node = reached->node;
    bool is_test = node->kind == DBT_TEST || node->kind == DBT_UNIT_TEST;
    json_put_text(json_list(finding, node_is_impactable(node) ? "impacted"
                                     : is_test                ? "tests"
                                                              : "others"),
                  NULL, node->name);
    if (node->kind == DBT_EXPOSURE) {
        cJSON *exposure = json_put_object(json_list(finding, "exposures"), NULL);
        json_put_text(exposure, "name", node->name);
        json_put_text(exposure, "owner", node->owner);
    }
    if (reached->failure)
        json_put_text(json_list(finding, "failing"), NULL, node->name);
    if (dbt_node_is(node, "incremental"))
        json_put_text(json_list(finding, "incremental"), NULL, node->name);
}

void summary_put_finding(cJSON *finding, const struct verdict *verdict)
{
    const struct dbt_node *node = pair_node(verdict->pair);
    /* A renamed model goes by the name that its readers know. */
    json_put_text(finding, "model",
                  verdict->rule == RULE_MODEL_RENAMED ? verdict->pair->node[BASE]->name
                                                      : node->name);
    json_put_text(finding, "rule", rule_names[verdict->rule]);
    json_put_text(finding, "severity", severity_name(verdict->severity));
    json_put_text(finding, "message", verdict->message);
    json_put_text(finding, "raised_by", verdict->raised_by);
    json_put_text(finding, "lowered_by",
                  verdict->severity == SEVERITY_LOW ? verdict->lowered_by : NULL);
    json_put_text(finding, "hint", verdict->hint);
    json_put_text(finding, "file", node->file);
    json_put_text(finding, "by", verdict->by_llm ? "llm" : NULL);
    if (verdict->columns.count)
        json_put_strings(finding, "columns", &verdict->columns);
    if (verdict->macros.count)
        json_put_strings(finding, "macros", &verdict->macros);
    json_put_array(finding, "impacted");
    vec_each (reached, &verdict->reach.nodes)
        put_reached(finding, &reached);
    if (verdict->judgement) {
        cJSON *judgement = json_put_object(finding, "judgement");
        json_put_bool(judgement, "matters", verdict->matters);
        json_put_text(judgement, "reason", verdict->judgement);
    }
}

struct graph {
    struct arena *arena;
    cJSON *nodes, *edges;
    strings ids;
    struct map edge_keys, left_out;
};

/* Its index; -1 once the graph is full. */
static int graph_node(struct graph *graph, const struct dbt_node *node, const char *state)
{
    vec_each (id, &graph->ids) {
        if (!text_equal(id, node->id))
            continue;
        cJSON *known = cJSON_GetArrayItem(graph->nodes, (int)id_index);
        if (state && json_is(known, "state", "reached"))
            json_put_text(known, "state", state);
        return (int)id_index;
    }
    if (graph->ids.count == GRAPH_NODES) {
        map_put(graph->arena, &graph->left_out, node->id, node);
        return -1;
    }
    cJSON *entry = json_put_object(graph->nodes, NULL);
    json_put_text(entry, "name", node->name);
    json_put_text(entry, "state", state ? state : "reached");
    json_put_bool(entry, "exposure", node->kind == DBT_EXPOSURE);
    vec_push(graph->arena, &graph->ids, node->id);
    return (int)graph->ids.count - 1;
}

static void graph_add(struct graph *graph, const struct verdict *verdict)
{
    vec_each (reached, &verdict->reach.nodes) {
        if (!node_is_impactable(reached.node))
            continue;
        bool is_origin =
            reached.from == verdict->pair->node[BASE] || reached.from == verdict->pair->node[HEAD];
        int ends[] = {graph_node(graph, reached.from, is_origin ? "changed" : NULL),
                      graph_node(graph, reached.node, reached.failure ? "failing" : NULL)};
        if (ends[0] < 0 || ends[1] < 0)
            continue;
        const char *key = arena_printf(graph->arena, "%d %d", ends[0], ends[1]);
        if (map_add_once(graph->arena, &graph->edge_keys, key))
            json_put(graph->edges, NULL, cJSON_CreateIntArray(ends, 2));
    }
}

static void put_findings(cJSON *summary, struct review *review)
{
    cJSON *findings = json_put_array(summary, "findings"),
          *drawn = json_put_object(summary, "graph");
    struct graph graph = {.arena = review->arena,
                          .nodes = json_put_array(drawn, "nodes"),
                          .edges = json_put_array(drawn, "edges")};
    verdicts sorted = verdicts_worst_first(review);
    vec_each (verdict, &sorted) {
        summary_put_finding(json_put_object(findings, NULL), verdict);
        graph_add(&graph, verdict);
    }
    json_put_int(drawn, "left_out", (int64_t)graph.left_out.count);
    json_put_text(summary, "severity", json_text_or(json_first(findings), "severity", "none"));
}

static void claim(struct review *review, struct map *nodes_by_file, const char *file,
                  const char *name)
{
    if (file && map_get(&review->files_by_name, file))
        strings_add_once(review->arena, MAP_ENTRY(review->arena, nodes_by_file, file, strings),
                         name);
}

/* A macro's file maps to the nodes that call it. */
static void claim_files(struct review *review, struct map *nodes_by_file,
                        const struct manifest *manifest)
{
    vec_each (node, &manifest->nodes) {
        if (node->is_root && !(node->test && node->test->generic)) {
            claim(review, nodes_by_file, node->file, node->name);
            claim(review, nodes_by_file, node->patch_file, node->name);
        }
        strings ids = manifest_macros_of(review->arena, manifest, node);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&manifest->macros_by_id, id);
            if (macro && macro->is_root)
                claim(review, nodes_by_file, macro->file, node->name);
        }
    }
}

static void put_files(cJSON *summary, struct review *review)
{
    static const strings none;
    struct map nodes_by_file = {0};
    for (enum side side = BASE; side <= HEAD && review->files.count; side++)
        if (review->manifest[side])
            claim_files(review, &nodes_by_file, review->manifest[side]);
    cJSON *files = json_put_array(summary, "files"),
          *unmapped = json_put_array(summary, "unmapped_files");
    vec_each (file, &review->files) {
        const strings *names = map_get(&nodes_by_file, file->file);
        cJSON *entry = json_put_object(files, NULL);
        json_put_text(entry, "file", file->file);
        json_put_text(entry, "change", file->change);
        json_put_strings(entry, "nodes", names ? names : &none);
        if (!names)
            json_put_text(unmapped, NULL, file->file);
        if (TEXT_IS_ANY(file->file, "packages.yml", "dependencies.yml", "package-lock.yml"))
            strings_add_once(
                review->arena, &review->notes,
                "both revisions use the installed packages, so a new version of one is "
                "not reviewed");
    }
}

static void note_unreadable(struct review *review)
{
    strings names = {0};
    vec_each (pair, &review->pairs)
        if (pair->shape[HEAD] && pair->shape[HEAD]->unreadable && pair_has_query(pair) &&
            !node_is_broken(pair->node[HEAD]))
            vec_push(review->arena, &names, pair->node[HEAD]->name);
    if (names.count)
        vec_push(review->arena, &review->notes,
                 arena_printf(review->arena,
                              "no column lineage through %s: taken to read every column",
                              names_in_brief(review->arena, &names)));
}

void summary_fill(cJSON *summary, struct review *review, const policies *cited)
{
    put_findings(summary, review);
    cJSON *list = json_put_array(summary, "policies");
    vec_each (policy, cited) {
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "id", policy->id);
        json_put_text(entry, "title", policy->title);
        json_put_text(entry, "guidance", policy->guidance);
    }
    put_files(summary, review);
    note_unreadable(review);
    json_put_strings(summary, "notes", &review->notes);
}
