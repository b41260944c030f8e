/* The term of a column: followed through CTEs and subqueries down to a parent's column. */
#include "agents/reviewer/term.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

enum { EXCERPT_LIMIT = 120 };

uint64_t digest_mix(uint64_t first, uint64_t second)
{
    uint64_t both[] = {first, second};
    return digest_64(both, sizeof both);
}

uint64_t digest_name(const char *name)
{
    uint64_t digest = 0;
    for (; name && *name; name++)
        digest = digest * 1099511628211U + (uint64_t)tolower((unsigned char)*name);
    return digest_mix(digest, 0);
}

bool digests_has(const digests *list, uint64_t digest)
{
    vec_each (item, list)
        if (item == digest)
            return true;
    return false;
}

uint64_t digests_sum(const digests *list)
{
    uint64_t sum = 0;
    vec_each (item, list)
        sum += item;
    return sum;
}

const char *span_excerpt(const struct shape_reader *reader, const struct sql *sql, struct span span)
{
    const char *line = text_one_line(reader->scratch, sql_text(reader->scratch, sql, span));
    return arena_strdup(reader->arena, text_shorten(reader->scratch, line, EXCERPT_LIMIT));
}

static void add_read(struct arena *arena, column_reads *reads, struct column_read read)
{
    for (size_t i = 0; i < reads->count; i++) {
        if (reads->items[i].from == read.from && text_equal(reads->items[i].column, read.column)) {
            reads->items[i].revealed |= read.revealed;
            return;
        }
    }
    vec_push(arena, reads, read);
}

static void add_cast(struct arena *arena, casts *list, struct cast cast)
{
    vec_each (known, list)
        if (known.operand == cast.operand && text_equal(known.to, cast.to))
            return;
    vec_push(arena, list, cast);
}

void term_absorb(struct arena *arena, struct term *whole, const struct term *part, bool reveals)
{
    vec_each (read, &part->reads) {
        read.revealed &= reveals;
        add_read(arena, &whole->reads, read);
    }
    vec_each (cast, &part->casts)
        add_cast(arena, &whole->casts, cast);
    facts_add_all(arena, &whole->lookups, &part->lookups, 0);
    whole->context += part->context;
}

uint64_t term_identity(const struct term *term)
{
    return digest_mix(term->value, facts_digest(&term->lookups));
}

bool parent_is_transparent(const struct pair *parent, enum side side)
{
    const struct dbt_node *node = parent->node[side];
    return !pair_is_whole(parent) && node->kind == DBT_MODEL && parent->shape[side] &&
           !parent->shape[side]->unreadable && !dbt_node_is(node, "incremental");
}

struct term term_of_parent_column(struct review *review, struct pair *parent, enum side side,
                                  const char *name)
{
    const struct shape *shape = parent->shape[side];
    const struct shape_column *column = shape ? shape_column(shape, name) : NULL;
    const struct dbt_column *declared = dbt_node_column(parent->node[side], name);
    const char *steady_name = column && column->former_name ? column->former_name : name;
    struct term term = {.value = digest_mix(parent->identity, digest_name(steady_name)),
                        .type = declared ? declared->data_type : NULL,
                        .is_copy = true};
    if (column && column->term.type)
        term.type = column->term.type;
    if (parent_is_transparent(parent, side)) {
        if (column)
            term = column->term;
        else
            shape_passed_term(&term, review, shape, side, name);
    }
    term.reads = (column_reads){0};
    vec_push(review->arena, &term.reads,
             (struct column_read){parent, arena_strdup(review->arena, name), true});
    return term;
}

static bool names_relation(const strings *path, const struct dbt_node *node)
{
    size_t count = path->count;
    return count && text_equal_nocase(path->items[count - 1], node->alias) &&
           (count < 2 || text_equal_nocase(path->items[count - 2], node->schema)) &&
           (count < 3 || text_equal_nocase(path->items[count - 3], node->database));
}

static bool stands_for(const struct source *source, const struct dbt_node *node)
{
    if (source->cte)
        return dbt_node_is(node, "ephemeral") && text_equal(source->cte->ephemeral, node->alias);
    if (source->query || !node->relation_name)
        return false;
    /* A source that is a file compiles to a path or to a table function. */
    const char *text = source->owner->sql->text + source->span.start;
    return names_relation(&source->path, node) ||
           (node->kind == DBT_SOURCE && span_known(source->span) &&
            text_starts_with(text, node->relation_name) &&
            strchr("')", node->relation_name[strlen(node->relation_name) - 1]));
}

struct pair *source_parent(const struct shape_reader *reader, const struct source *source)
{
    const struct dbt_node *node = reader->pair->node[reader->side];
    vec_each (parent, &node->parents)
        if (stands_for(source, parent))
            return pair_of(reader->review, reader->side, parent);
    return stands_for(source, node) ? reader->pair : NULL;
}

static struct term term_in_source(struct shape_reader *reader, struct field *field)
{
    struct pair *parent = source_parent(reader, field->source);
    if (parent)
        return term_of_parent_column(reader->review, parent, reader->side,
                                     field_column_name(field));
    if (field->output)
        return term_of_output(reader, field->output);
    struct row_set rows = rows_of_source(reader, field->source);
    struct term term = {.value = digest_mix(facts_digest(&rows.facts), digest_name(field->name)),
                        .is_copy = true};
    vec_each (fact, &rows.facts)
        term_absorb(reader->arena, &term, &(struct term){.reads = fact->reads}, true);
    return term;
}

struct term term_of_field(struct shape_reader *reader, struct field *field)
{
    struct term inner = term_in_source(reader, field), term = inner;
    for (const struct source *source = field->source; source; source = source->parent) {
        const struct role *role = role_of(reader, source);
        if (role->copy)
            term.value = digest_mix(term.value, role->copy);
        if (role->lookups.count) {
            facts all = {0};
            facts_add_all(reader->arena, &all, &term.lookups, 0);
            facts_add_all(reader->arena, &all, &role->lookups, 0);
            term.lookups = all;
        }
    }
    /* coalesce(x, 0) below an outer join may be NULL; above it, it may not. */
    if (!inner.is_copy && source_padded_by(field->source))
        term.context = digest_mix(term.context, digest_name("padded"));
    if (!field->twin)
        return term;
    struct term twin = term_of_field(reader, field->twin);
    struct term either = {.value = term.value + twin.value, .is_copy = true};
    term_absorb(reader->arena, &either, &term, true);
    term_absorb(reader->arena, &either, &twin, true);
    return either;
}

static struct term term_of_branches(struct shape_reader *reader, struct output *output)
{
    struct term term = {0};
    vec_each (branch, &output->branches) {
        struct term part = term_of_output(reader, branch);
        const struct row_set *rows = rows_of_query(reader, branch->query);
        if (!branch->branches.count) {
            part.value = digest_mix(digests_sum(&rows->tables), part.value);
            part.context += digest_mix(facts_digest(&rows->facts), part.value);
        }
        term.value += part.value;
        term.type = term.type ? term.type : part.type;
        term_absorb(reader->arena, &term, &part, true);
    }
    return term;
}

struct term term_of_output(struct shape_reader *reader, struct output *output)
{
    rows_of_query(reader, output->query); /* gives its tables their roles */
    const char *key = map_key_of(reader->scratch, output);
    struct term *term = map_get(&reader->terms, key);
    if (term)
        return *term;
    /* Entered before it is known, so that a recursive CTE ends. */
    term = NEW(reader->scratch, struct term);
    map_put(reader->scratch, &reader->terms, key, term);
    if (output->branches.count)
        *term = term_of_branches(reader, output);
    else if (output->expr)
        *term = term_of_expr(reader, output->expr);
    else if (output->field)
        *term = term_of_field(reader, output->field);
    else
        term->value = digest_name(output->name);
    return *term;
}
