/* Lays the models out in layers: as columns from left to right or, where those would not fit the
 * page, as rows that wrap. */

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/html.h"
#include "orchestrator/report/words.h"

#define WHOLE_GRAPH_LIMIT 60 /* past this, only what needs a look, and its neighbours */
#define MOST_NODES 150
#define LONGEST_LABEL 32
#define CHARACTER_WIDTH 7.3
#define NODE_HEIGHT 26
#define ROW_HEIGHT 34
#define COLUMN_GAP 44
#define PADDING 9
#define LAYER_GAP 22
#define PAGE_WIDTH 990
#define PAGE_HEIGHT 850

struct node {
    const char *name;
    const struct model_view *model; /* NULL for a source or a seed */
    VEC(struct node *) parents, children;
    bool drawn;
    size_t column, waiting;
    int x, y, width;
};

typedef VEC(struct node *) nodes;

struct graph {
    struct arena *arena;
    nodes all;
    struct map by_name;
    size_t drawn;
    int width, height;
    bool is_in_rows;
    int next_x, next_y; /* of the next node in a row */
};

static struct node *node_named(struct graph *graph, const struct view *view, const char *name)
{
    struct node *node = map_get(&graph->by_name, name);
    if (node)
        return node;
    node = NEW(graph->arena, struct node);
    *node = (struct node){.name = name, .model = map_get(&view->models_by_name, name)};
    map_put(graph->arena, &graph->by_name, name, node);
    vec_push(graph->arena, &graph->all, node);
    return node;
}

static void read_graph(struct graph *graph, const struct view *view)
{
    vec_each (model, &view->models_as_listed)
        node_named(graph, view, model->name);
    json_each (info, json_get(view->project, "models")) {
        struct node *node = node_named(graph, view, json_text_or(info, "name", ""));
        strings parents = json_strings(graph->arena, json_get(info, "parents"));
        vec_each (name, &parents) {
            struct node *parent = node_named(graph, view, name);
            vec_push(graph->arena, &node->parents, parent);
            vec_push(graph->arena, &parent->children, node);
        }
    }
}

/* 3 for a FAIL or SKIP, 2 for a repair, 1 for a WARN or a changed model. */
static int interest(const struct node *node)
{
    const struct model_view *model = node->model;
    if (!model)
        return 0;
    if (model->worst >= STATUS_SKIP || model->repaired)
        return model->worst >= STATUS_SKIP ? 3 : 2;
    return model->worst == STATUS_WARN || json_true(model->info, "in_scope");
}

static void choose(struct graph *graph, struct node *node)
{
    if (!node->drawn && graph->drawn < MOST_NODES) {
        node->drawn = true;
        graph->drawn++;
    }
}

static void choose_nodes(struct graph *graph)
{
    int least = graph->all.count > WHOLE_GRAPH_LIMIT;
    for (int level = 3; level >= least; level--) {
        vec_each (node, &graph->all)
            if (interest(node) == level)
                choose(graph, node);
        vec_each (node, &graph->all) {
            if (level < 2 || interest(node) != level)
                continue;
            vec_each (parent, &node->parents)
                choose(graph, parent);
            vec_each (child, &node->children)
                choose(graph, child);
        }
    }
}

/* Each node goes to the right of its parents. One in a cycle stays where that leaves it. */
static void assign_columns(struct graph *graph)
{
    nodes ready = {0};
    vec_each (node, &graph->all) {
        vec_each (parent, &node->parents)
            node->waiting += parent->drawn;
        if (node->drawn && !node->waiting)
            vec_push(graph->arena, &ready, node);
    }
    vec_each (node, &ready)
        vec_each (child, &node->children) {
            if (child->column <= node->column)
                child->column = node->column + 1;
            if (child->drawn && --child->waiting == 0)
                vec_push(graph->arena, &ready, child);
        }
}

static const char *label_of(struct arena *arena, const struct node *node)
{
    return escape_terminal(arena, text_shorten(arena, node->name, LONGEST_LABEL));
}

static int width_of(struct arena *arena, const struct node *node)
{
    return (int)(((double)escape_width(label_of(arena, node)) + 2) * CHARACTER_WIDTH) + 2 * PADDING;
}

static int height_of_parents(const struct node *node)
{
    int sum = 0, count = 0;
    vec_each (parent, &node->parents) {
        sum += parent->drawn ? parent->y : 0;
        count += parent->drawn;
    }
    return count ? sum / count : 0;
}

/* Sorts by height as it goes, and keeps equals in their order. */
static nodes nodes_in_column(struct graph *graph, size_t index)
{
    nodes column = {0};
    vec_each (node, &graph->all) {
        if (!node->drawn || node->column != index)
            continue;
        node->y = height_of_parents(node);
        vec_push(graph->arena, &column, node);
        for (size_t at = column.count - 1; at && column.items[at - 1]->y > node->y; at--) {
            column.items[at] = column.items[at - 1];
            column.items[at - 1] = node;
        }
    }
    return column;
}

/* Each node is as level with its parents as the ones above it allow. */
static void place_column(struct graph *graph, const nodes *column)
{
    int x = graph->width + (graph->width ? COLUMN_GAP : 1);
    int width = 0, free_y = 1;
    vec_each (node, column) {
        int needed = width_of(graph->arena, node);
        width = needed > width ? needed : width;
    }
    vec_each (node, column) {
        node->x = x;
        node->y = node->y > free_y ? node->y : free_y;
        node->width = width;
        free_y = node->y + ROW_HEIGHT;
    }
    graph->width = x + width + 1;
    graph->height = free_y > graph->height ? free_y : graph->height;
}

/* A layer starts a row, unless it goes on from a single node with one, as in a chain. */
static void place_row(struct graph *graph, const nodes *layer, bool is_link)
{
    if (is_link) {
        graph->next_x += LAYER_GAP;
    } else if (graph->next_x > 1) {
        graph->next_x = 1;
        graph->next_y += ROW_HEIGHT + LAYER_GAP;
    }
    vec_each (node, layer) {
        node->width = width_of(graph->arena, node);
        if (graph->next_x + node->width >= PAGE_WIDTH) {
            graph->next_x = 1;
            graph->next_y += ROW_HEIGHT + (is_link ? PADDING : 0);
        }
        node->x = graph->next_x;
        node->y = graph->next_y;
        graph->next_x += node->width + ROW_HEIGHT - NODE_HEIGHT;
    }
}

static void place_nodes(struct graph *graph)
{
    VEC(nodes) layers = {0};
    for (size_t index = 0, placed = 0; placed < graph->drawn; index++) {
        nodes layer = nodes_in_column(graph, index);
        if (!layer.count)
            continue;
        place_column(graph, &layer);
        vec_push(graph->arena, &layers, layer);
        placed += layer.count;
    }
    graph->is_in_rows = graph->width > PAGE_WIDTH || graph->height > PAGE_HEIGHT;
    if (!graph->is_in_rows)
        return;
    graph->next_x = graph->next_y = 1;
    vec_each (layer, &layers)
        place_row(graph, &layer,
                  layer_index && layer.count == 1 && layers.items[layer_index - 1].count == 1);
    graph->width = PAGE_WIDTH;
    graph->height = graph->next_y + ROW_HEIGHT;
}

/* Among so many, only the edges of what needs a look stand out. */
static void add_edge_down(struct buf *out, const struct node *from, const struct node *to)
{
    int x = from->x + from->width / 2, y = from->y + NODE_HEIGHT, to_x = to->x + to->width / 2;
    int middle = (y + to->y) / 2;
    buf_printf(out, "<path class='%s' d='M%d %dC%d %d %d %d %d %d'/>",
               interest(from) > 1 || interest(to) > 1 ? "near" : "far", x, y, x, middle, to_x,
               middle, to_x, to->y);
}

static void add_edge(struct buf *out, const struct node *from, const struct node *to)
{
    int x = from->x + from->width, y = from->y + NODE_HEIGHT / 2, to_y = to->y + NODE_HEIGHT / 2;
    int middle = (x + to->x) / 2;
    buf_printf(out, "<path d='M%d %dC%d %d %d %d %d %d'/>", x, y, middle, y, middle, to_y, to->x,
               to_y);
}

/* A sign beside the colour, for those who cannot tell colours apart. */
static const struct look {
    const char *class, *sign, *meaning;
} looks[] = {{"plain", "·", "not checked"}, {"pass", "✓", "pass"},    {"repaired", "↻", "repaired"},
             {"warn", "!", "warning"},      {"skip", "?", "skipped"}, {"fail", "✗", "fail"}};

static const struct look *look_of(const struct model_view *model)
{
    if (!model || model->worst == STATUS_NA)
        return looks;
    const char *class = html_status_class(model->worst == STATUS_INFO ? STATUS_PASS : model->worst);
    const struct look *look = looks;
    while (!text_equal(look->class,
                       model->repaired && model->worst < STATUS_SKIP ? "repaired" : class))
        look++;
    return look;
}

static void add_node(struct buf *out, const struct node *node, const char *anchor)
{
    const struct look *look = look_of(node->model);
    const char *description = node->model ? json_text(node->model->info, "description") : NULL;
    html_add(out, "<a class='%s'", look->class);
    if (node->model && node->model->entries.count)
        html_add(out, " href='#%s-%s'", anchor, escape_uri_path(out->arena, node->name));
    html_add(out, "><title>%s: %s\n%s</title>", node->name, look->meaning, description);
    buf_printf(out, "<rect x='%d' y='%d' width='%d' height='%d' rx='5'/><text x='%d' y='%d'>",
               node->x, node->y, node->width, NODE_HEIGHT, node->x + PADDING, node->y + 17);
    html_add(out, "<tspan>%s</tspan> %s</text></a>\n", look->sign, label_of(out->arena, node));
}

static void add_legend(struct buf *out, const struct graph *graph)
{
    buf_add(out, "<p>");
    for (const struct look *look = looks; look < looks + COUNT_OF(looks); look++) {
        bool is_used = false;
        vec_each (node, &graph->all)
            is_used = is_used || (node->drawn && look_of(node->model) == look);
        if (is_used)
            html_add(out, "<span class='badge %s'>%s %s</span> ", look->class, look->sign,
                     look->meaning);
    }
    if (graph->drawn < graph->all.count)
        html_add(out, "<small>%s of %s are drawn: those that most need a look.</small>",
                 words_number(out->arena, (int64_t)graph->drawn),
                 words_count(out->arena, (int64_t)graph->all.count, "node"));
    buf_add(out, "</p>\n");
}

void html_graph(struct buf *out, const struct view *view, const char *anchor)
{
    struct graph graph = {.arena = out->arena};
    read_graph(&graph, view);
    choose_nodes(&graph);
    assign_columns(&graph);
    if (!graph.drawn)
        return;
    place_nodes(&graph);

    buf_printf(out, "<h3>Models</h3><div class='scroll'><svg width='%d' viewBox='0 0 %d %d'>\n",
               graph.width, graph.width, graph.height);
    vec_each (node, &graph.all)
        vec_each (parent, &node->parents)
            if (node->drawn && parent->drawn)
                (graph.is_in_rows && parent->y != node->y ? add_edge_down : add_edge)(out, parent,
                                                                                      node);
    vec_each (node, &graph.all)
        if (node->drawn)
            add_node(out, node, anchor);
    buf_add(out, "</svg></div>\n");
    add_legend(out, &graph);
}
