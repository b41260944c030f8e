/* The rows of a FROM clause: its tables and joins. */
#include "agents/reviewer/term.h"
#include "lib/sql/lineage.h"

struct role *role_of(struct shape_reader *reader, const struct source *source)
{
    return MAP_ENTRY(reader->scratch, &reader->roles, map_key_of(reader->scratch, source),
                     struct role);
}

key_list parent_keys(struct arena *arena, const struct pair *parent)
{
    key_list keys = {0};
    for (enum side side = BASE; side <= HEAD; side++) {
        key_list declared =
            parent->node[side] ? keys_declared(arena, parent->node[side]) : (key_list){0};
        vec_each (key, &declared)
            if (key.certainty > CERTAINTY_GUESSED)
                vec_push(arena, &keys, key);
        if (parent->shape[side])
            vec_push_all(arena, &keys, &parent->shape[side]->keys);
    }
    return keys;
}

static void add_table(struct arena *arena, struct row_set *rows, const struct term *table,
                      const char *text)
{
    rows_add_fact(arena, rows, FACT_INPUT, table, text);
    vec_push(arena, &rows->tables, table->value);
}

static void add_rows(struct arena *arena, struct row_set *rows, const struct row_set *more,
                     uint64_t place)
{
    facts_add_all(arena, &rows->facts, &more->facts, place);
    vec_each (table, &more->tables)
        if (!digests_has(&rows->tables, table))
            vec_push(arena, &rows->tables, table);
}

static struct row_set rows_of_parent(struct shape_reader *reader, struct pair *parent)
{
    struct arena *arena = reader->arena;
    struct row_set rows = {0};
    const struct shape *shape = parent->shape[reader->side];
    if (parent != reader->pair && parent_is_transparent(parent, reader->side))
        add_rows(arena, &rows, &(struct row_set){.facts = shape->facts, .tables = shape->tables},
                 0);
    else
        add_table(arena, &rows, &(struct term){.value = parent->identity},
                  parent->node[reader->side]->name);
    return rows;
}

/* A PIVOT, whose clauses the tree does not hold: it stands for its text, and reads every column. */
static void add_pivot(struct shape_reader *reader, struct row_set *rows, struct term *term,
                      struct source *source)
{
    const struct sql *sql = source->owner->sql;
    struct row_set input = rows_of_source(reader, source->left);
    struct span clauses = {source->left->span.end, source->span.end};
    add_rows(reader->arena, rows, &input, 0);
    term->value += digest_name(
        tokens_canonical(reader->scratch, sql->tokens,
                         span_known(source->span) ? clauses : source->owner->body_span));
    vec_each (field, &source->left->fields) {
        struct term part = term_of_field(reader, field);
        term->value += part.value;
        term_absorb(reader->arena, term, &part, true);
    }
}

/* A table function, VALUES, a PIVOT, or a table that dbt does not know. */
static struct row_set rows_of_stranger(struct shape_reader *reader, struct source *source)
{
    struct row_set rows = {0};
    struct term term = {.value = digest_name(strings_join(reader->scratch, &source->path, "."))};
    vec_each (argument, &source->args) {
        struct term part = term_of_expr(reader, argument);
        term.value = digest_mix(term.value, part.value);
        term_absorb(reader->arena, &term, &part, true);
    }
    if (source->left)
        add_pivot(reader, &rows, &term, source);
    add_table(reader->arena, &rows, &term, span_excerpt(reader, source->owner->sql, source->span));
    return rows;
}

/* As the term of `left.name = right.name`, so that USING and ON agree. */
static void add_using(struct shape_reader *reader, struct row_set *rows, struct source *join,
                      const char *name)
{
    struct expr left = {.kind = EXPR_COLUMN, .name = name, .query = join->owner}, right = left;
    left.field = source_field(join->left, name);
    right.field = source_field(join->right, name);
    struct expr *operands[] = {&left, &right};
    struct expr equality = {.kind = EXPR_OPERATOR, .name = "=", .args = {operands, 2, 2}};
    struct term term = term_of_expr(reader, &equality);
    rows_add_fact(reader->arena, rows, FACT_JOIN, &term,
                  arena_printf(reader->arena, "using (%s)", name));
}

static struct row_set join_conditions(struct shape_reader *reader, struct source *join,
                                      const struct source *joined)
{
    static const char *const names[] = {
        [JOIN_INNER] = "inner", [JOIN_LEFT] = "left", [JOIN_RIGHT] = "left",
        [JOIN_FULL] = "full",   [JOIN_SEMI] = "semi", [JOIN_ANTI] = "anti"};
    struct row_set rows = {0};
    const char *type = names[join->join_type];
    rows_add_fact(reader->arena, &rows, FACT_JOIN,
                  &(struct term){.value = digest_name(type) + join->pairs_rows},
                  arena_printf(reader->arena, "%s join %s", type, source_label(joined)));
    rows_add_conditions(reader, &rows, join->condition);
    vec_each (name, &join->using_columns)
        add_using(reader, &rows, join, name);
    return rows;
}

static void tell_uses_apart(struct role *role, const struct row_set *kept,
                            const struct row_set *joined)
{
    size_t repeats = 0;
    vec_each (fact, &kept->facts)
        repeats += fact->kind == FACT_INPUT && digests_has(&joined->tables, fact->value);
    role->copy = repeats;
}

static struct row_set rows_of_join(struct shape_reader *reader, struct source *join)
{
    struct arena *arena = reader->arena;
    bool is_mirrored = join->join_type == JOIN_RIGHT;
    struct source *kept_side = is_mirrored ? join->right : join->left;
    struct source *joined_side = is_mirrored ? join->left : join->right;
    struct row_set kept = rows_of_source(reader, kept_side), rows = {0};
    struct row_set joined = rows_of_source(reader, joined_side);
    uint64_t place = join->join_type == JOIN_INNER ? 0 : digest_name("optional");
    struct role *role = role_of(reader, joined_side);

    if ((join->join_type == JOIN_LEFT || is_mirrored) &&
        side_meets_once(&reader->keys, joined_side) > CERTAINTY_GUESSED) {
        struct row_set conditions = join_conditions(reader, join, joined_side);
        facts_add_all(arena, &role->lookups, &joined.facts, place);
        facts_add_all(arena, &role->lookups, &conditions.facts, place);
        return kept;
    }
    tell_uses_apart(role, &kept, &joined);
    struct row_set conditions = join_conditions(reader, join, joined_side);
    add_rows(arena, &rows, &kept, join->join_type == JOIN_FULL ? place : 0);
    add_rows(arena, &rows, &joined, place + role->copy);
    add_rows(arena, &rows, &conditions, place);
    return rows;
}

struct row_set rows_of_source(struct shape_reader *reader, struct source *source)
{
    struct pair *parent = source->kind == SOURCE_JOIN ? NULL : source_parent(reader, source);
    if (parent)
        return rows_of_parent(reader, parent);
    if (source->kind == SOURCE_JOIN)
        return rows_of_join(reader, source);
    if (!source->query)
        return rows_of_stranger(reader, source);
    /* A copy, since the caller adds to it and a CTE may have other readers. */
    struct row_set rows = {0};
    add_rows(reader->arena, &rows, rows_of_query(reader, source->query), 0);
    return rows;
}
