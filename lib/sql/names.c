/* Finds a field, an output, a table or a CTE by its name, in constant time. */
#include <stddef.h>

#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/sql/stages.h"

enum { SHORTEST_INDEXED = 16 };

/* The first position of each name, in a list that only grows. */
struct name_index {
    struct map exact, folded;
    size_t indexed;
};

struct named_list {
    const void *items; /* pointers to structs */
    size_t count, name_offset;
};

#define NAMED(list, type) ((struct named_list){(list).items, (list).count, offsetof(type, name)})

static void *item_at(struct named_list list, size_t position)
{
    return ((void *const *)list.items)[position];
}

static const char *name_at(struct named_list list, size_t position)
{
    return *(const char *const *)((const char *)item_at(list, position) + list.name_offset);
}

static void *search(struct named_list list, const char *name)
{
    void *folded = NULL;
    for (size_t i = 0; i < list.count; i++) {
        if (!text_equal_nocase(name_at(list, i), name))
            continue;
        if (text_equal(name_at(list, i), name))
            return item_at(list, i);
        folded = folded ? folded : item_at(list, i);
    }
    return folded;
}

static void put_first(struct arena *arena, struct map *map, const char *name, size_t position)
{
    if (map_get(map, name))
        return;
    size_t *value = NEW(arena, size_t);
    *value = position;
    map_put(arena, map, name, value);
}

/* Exact case first: where quoted names keep their case, "id" and "ID" are two columns. */
static void *find(struct arena *arena, struct name_index **slot, struct named_list list,
                  const char *name)
{
    if (list.count < SHORTEST_INDEXED || !name)
        return search(list, name);
    struct name_index *index = *slot = *slot ? *slot : NEW(arena, struct name_index);
    for (; index->indexed < list.count; index->indexed++) {
        const char *own = name_at(list, index->indexed);
        if (!own)
            continue;
        put_first(arena, &index->exact, own, index->indexed);
        put_first(arena, &index->folded, text_lower(arena, own), index->indexed);
    }
    /* A chain of joins shares one index, of which each knows only the start. */
    const size_t *position = map_get(&index->exact, name);
    if (!position || *position >= list.count)
        position = map_get(&index->folded, text_lower(arena, name));
    return position && *position < list.count ? item_at(list, *position) : NULL;
}

struct field *source_add_field(struct source *source, const char *name, struct output *output)
{
    struct arena *arena = source->owner->sql->arena;
    struct field *field = NEW(arena, struct field);
    *field = (struct field){.name = name, .source = source, .output = output};
    vec_push(arena, &source->fields, field);
    source->owner->sql->column_count++;
    return field;
}

struct field *source_known_field(struct source *source, const char *name)
{
    struct arena *arena = source->owner->sql->arena;
    struct field *field =
        find(arena, &source->field_index, NAMED(source->fields, struct field), name);
    return field ? field
                 : find(arena, &source->guess_index, NAMED(source->guesses, struct field), name);
}

/* The open tables of a join, from right to left. */
static void list_open_tables(sources *tables, struct source *source)
{
    for (; source->kind == SOURCE_JOIN && source->is_open; source = source->left)
        if (source->join_type != JOIN_SEMI && source->join_type != JOIN_ANTI)
            list_open_tables(tables, source->right);
    if (source->is_open)
        vec_push(source->owner->sql->arena, tables, source);
}

/* A table that was seen to have the column settles it. Otherwise it may be any open table's. */
static struct field *guess_joined_field(struct source *join, const char *name)
{
    struct arena *arena = join->owner->sql->arena;
    sources tables = {0};
    list_open_tables(&tables, join);
    join->owner->sql->column_count += tables.count;
    bool is_seen = false;
    vec_each (table, &tables)
        is_seen |= source_known_field(table, name) != NULL;
    struct field *guess = NULL;
    vec_each (table, &tables) {
        struct field *field = is_seen ? source_known_field(table, name) : source_field(table, name);
        if (field && guess) {
            struct field *either = NEW(arena, struct field);
            *either = *field;
            either->twin = guess;
            field = either;
        }
        guess = field ? field : guess;
    }
    if (guess)
        vec_push(arena, &join->guesses, guess);
    return guess;
}

struct field *source_field(struct source *source, const char *name)
{
    struct field *field = source_known_field(source, name);
    if (field || !source->is_open)
        return field;
    if (source->kind == SOURCE_JOIN)
        return guess_joined_field(source, name);
    name = arena_strdup(source->owner->sql->arena, name);
    if (source->left && source->left->is_open)
        source_field(source->left, name); /* a PIVOT may pass it on */
    struct query *query = source->query;
    while (query && !query->is_open && query->branches.count) /* a CTE that reads itself */
        query = query->branches.items[0];
    struct output *output = query ? query_output(query, name) : NULL;
    return output || !query ? source_add_field(source, name, output) : NULL;
}

struct source *query_table(struct query *query, const char *name)
{
    return find(query->sql->arena, &query->table_index, NAMED(query->tables, struct source), name);
}

struct output *query_known_output(struct query *query, const char *name)
{
    return find(query->sql->arena, &query->output_index, NAMED(query->outputs, struct output),
                name);
}

struct output *query_output(struct query *query, const char *name)
{
    struct arena *arena = query->sql->arena;
    struct output *output = query_known_output(query, name);
    if (output || !query->is_open ||
        (output = find(arena, &query->implied_index, NAMED(query->implied, struct output), name)))
        return output;
    output = NEW(arena, struct output);
    *output = (struct output){.name = arena_strdup(arena, name), .query = query};
    vec_push(arena, &query->implied, output);
    imply_output(output);
    return output;
}

/* A CTE holds after its own text. It holds within it only past the first branch of a UNION. */
static bool is_visible(const struct cte *cte, const struct source *source)
{
    const struct query *body = cte->query;
    if (source->name_span.start >= cte->span.end)
        return true;
    return (cte->owner->has_recursive_ctes || body->sql->syntax->implicit_recursion) &&
           text_equal(body->set_operator, "union") &&
           source->name_span.start >= body->branches.items[0]->span.end;
}

struct cte *source_visible_cte(const struct source *source)
{
    const char *name = source->path.items[0];
    for (struct query *query = source->owner; query && source->path.count == 1;
         query = query->parent) {
        struct cte *cte =
            find(query->sql->arena, &query->cte_index, NAMED(query->ctes, struct cte), name);
        if (cte && is_visible(cte, source) &&
            (!query->sql->syntax->case_matters || text_equal(cte->name, name)))
            return cte;
    }
    return NULL;
}
