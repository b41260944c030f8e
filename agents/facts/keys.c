/* Follows a block's rules to find its keys. */
#include "agents/facts/keys_rules.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

/* Whether `given` decides all of `wanted`, by the rules that hold in `scope` (NULL for the whole
 * block) and are at least this certain. */
struct question {
    struct block *block;
    const struct source *scope;
    values wanted;
    enum certainty certainty;
};

static void follow(const struct question *question, struct value *value)
{
    unsigned visit = question->block->visits;
    if (value->visit == visit)
        return;
    value->visit = visit;
    vec_each (rule, &value->rules) {
        rule->met = rule->visit == visit ? rule->met + 1 : 1;
        rule->visit = visit;
        if (rule->met == rule->needs && rule->certainty >= question->certainty &&
            (!question->scope ||
             (!rule->is_late && (!rule->from || source_within(rule->from, question->scope)))))
            follow(question, rule->gives);
    }
}

/* `given` may have NULL entries. */
static bool decides(const struct question *question, const values *given)
{
    question->block->visits++;
    follow(question, &question->block->constant);
    if (question->wanted.count && question->wanted.items[0] == &question->block->row)
        follow(question, &question->block->qualified);
    vec_each (value, given)
        if (value)
            follow(question, value);
    vec_each (value, &question->wanted)
        if (value->visit != question->block->visits)
            return false;
    return true;
}

static enum certainty certainty_of(struct question question, const values *given)
{
    question.certainty = CERTAINTY_PROVEN;
    while (question.certainty != CERTAINTY_NONE && !decides(&question, given))
        question.certainty--;
    return question.certainty;
}

/* Leaves out every column that the others can do without, last first. */
static void reduce(const struct question *question, values *chosen)
{
    for (size_t i = chosen->count; i > 0; i--) {
        struct value *value = chosen->items[i - 1];
        chosen->items[i - 1] = NULL;
        if (value && value->rules.count && !decides(question, chosen))
            chosen->items[i - 1] = value;
    }
}

static values copy_without(struct arena *arena, const values *list, const struct value *left_out)
{
    values copy = {0};
    vec_each (value, list)
        vec_push(arena, &copy, value == left_out ? NULL : value);
    return copy;
}

static bool is_within(const values *part, const values *whole)
{
    vec_each (value, part)
        if (value && !whole->items[value_index])
            return false;
    return true;
}

/* `chosen` are the values of `all`'s fields or outputs. */
static struct key key_of(struct arena *arena, const values *chosen, const struct key *all,
                         enum certainty certainty)
{
    struct key key = {.certainty = certainty};
    vec_each (field, &all->fields) {
        if (chosen->items[field_index]) {
            vec_push(arena, &key.fields, field);
            vec_push(arena, &key.names, field->name);
        }
    }
    vec_each (output, &all->outputs) {
        if (chosen->items[output_index]) {
            vec_push(arena, &key.outputs, output);
            vec_push(arena, &key.names, output->name);
        }
    }
    return key;
}

typedef VEC(values) value_sets;

/* One key, and then others by doing without each column of it in turn. */
static void add_keys(key_list *keys, value_sets *found, const struct question *question,
                     const values *chosen, const struct key *all)
{
    enum { MOST_TRIES = 4 * MOST_KEYS };
    struct arena *arena = question->block->finder->arena;
    value_sets tries = {0};
    vec_push(arena, &tries, *chosen);
    vec_each (allowed, &tries) {
        if (keys->count == MOST_KEYS || !decides(question, &allowed))
            continue;
        values key = copy_without(arena, &allowed, NULL);
        reduce(question, &key);
        bool is_known = false;
        vec_each (known, found)
            is_known |= is_within(&known, &key);
        if (!is_known) {
            vec_push(arena, found, key);
            vec_push(arena, keys, key_of(arena, &key, all, question->certainty));
        }
        vec_each (value, &key)
            if (value && tries.count < MOST_TRIES)
                vec_push(arena, &tries, copy_without(arena, &allowed, value));
    }
}

static key_list find_keys(struct question question, const struct key *all, enum certainty least)
{
    struct arena *arena = question.block->finder->arena;
    values chosen = {0};
    vec_each (field, &all->fields)
        vec_push(arena, &chosen, value_of_field(question.block, field));
    vec_each (output, &all->outputs)
        vec_push(arena, &chosen, value_of_output(question.block, output));
    key_list keys = {0};
    value_sets found = {0};
    for (question.certainty = CERTAINTY_PROVEN; question.certainty >= least; question.certainty--)
        add_keys(&keys, &found, &question, &chosen, all);
    return keys;
}

static struct question question_about(struct block *block, struct value *row)
{
    struct question question = {.block = block};
    vec_push(block->finder->arena, &question.wanted, row);
    return question;
}

static key_list keys_of_result(struct block *block)
{
    struct query *query = block->query;
    /* A `*` over unknown columns still passes on those that are named somewhere. */
    vec_each (table, &query->tables)
        vec_each (field, &table->fields)
            if (query->is_open && field->name)
                query_output(query, field->name);
    struct key all = {0};
    vec_push_all(block->finder->arena, &all.outputs, &query->outputs);
    vec_push_all(block->finder->arena, &all.outputs, &query->implied);
    return find_keys(question_about(block, &block->row), &all,
                     query->aggregates ? CERTAINTY_DECLARED : CERTAINTY_GUESSED);
}

static struct block *block_of(struct key_finder *finder, struct query *query)
{
    enum { DEEP = 32 };
    const char *name = map_key_of(finder->arena, query);
    struct block *block = map_get(&finder->blocks, name);
    if (block)
        return block;
    /* Entered with no keys, so that a recursive CTE ends. */
    block = NEW(finder->arena, struct block);
    *block = (struct block){.finder = finder, .query = query};
    map_put(finder->arena, &finder->blocks, name, block);
    /* A chain of CTEs may be longer than the stack, and is then taken from its start. */
    if (++finder->depth == DEEP)
        for (struct query **earlier = query->sql->queries.items; *earlier != query; earlier++)
            block_of(finder, *earlier);
    block_add_rules(block);
    block->keys = keys_of_result(block);
    finder->depth--;
    return block;
}

key_list keys_of_query(struct key_finder *finder, struct query *query)
{
    return block_of(finder, query)->keys;
}

key_list keys_of_table_from(struct arena *arena, struct key_finder *finder, struct query *query,
                            enum certainty least)
{
    key_list inferred = keys_of_query(finder, query), keys = {0};
    vec_each (key, &inferred) {
        struct key kept = {.certainty = certainty_weaker(key.certainty, CERTAINTY_DECLARED)};
        vec_each (name, &key.names)
            vec_push(arena, &kept.names, arena_strdup(arena, name));
        if (key.certainty >= least)
            vec_push(arena, &keys, kept);
    }
    return keys;
}

static struct field *field_of_column(struct source *table, const struct key *key, size_t index)
{
    const char *name = key->names.items[index];
    const struct output *output = key->outputs.count ? key->outputs.items[index] : NULL;
    vec_each (field, &table->fields)
        if (output ? field->output == output : text_equal_nocase(field_column_name(field), name))
            return field;
    return table->is_open && !table->column_aliases.count ? source_field(table, name) : NULL;
}

static void add_table_keys(key_list *keys, struct arena *arena, struct source *table,
                           const key_list *named, enum certainty certainty)
{
    vec_each (inner, named) {
        struct key key = {.certainty = certainty};
        for (size_t i = 0; inner.certainty == certainty && i < inner.names.count; i++) {
            struct field *field = field_of_column(table, &inner, i);
            if (field) {
                vec_push(arena, &key.fields, field);
                vec_push(arena, &key.names, field->name);
            }
        }
        if (inner.certainty == certainty && key.fields.count == inner.names.count)
            vec_push(arena, keys, key);
    }
}

key_list keys_of_source(struct key_finder *finder, struct source *source)
{
    if (source->kind == SOURCE_JOIN) {
        struct block *block = block_of(finder, source->owner);
        struct key all = {0};
        vec_each (table, &source->owner->tables)
            vec_each (field, &table->fields)
                if (source_is_visible(table, source))
                    vec_push(finder->arena, &all.fields, field);
        struct question question = {block, source, .wanted = rows_of_tables(block, source)};
        return find_keys(question, &all, CERTAINTY_GUESSED);
    }
    key_list keys = {0}, declared = {0}, inferred = {0};
    if (finder->keys_of_relation)
        declared = finder->keys_of_relation(finder->context, source);
    if (source->query)
        inferred = keys_of_query(finder, source->query);
    for (enum certainty certainty = CERTAINTY_PROVEN; certainty != CERTAINTY_NONE; certainty--) {
        add_table_keys(&keys, finder->arena, source, &declared, certainty);
        add_table_keys(&keys, finder->arena, source, &inferred, certainty);
    }
    return keys;
}

enum certainty side_meets_once(struct key_finder *finder, struct source *side)
{
    struct source *join = side->parent;
    struct block *block = block_of(finder, join->owner);
    values given = rows_of_tables(block, side == join->left ? join->right : join->left);
    values marks = marks_of_match(block, join);
    vec_push_all(finder->arena, &given, &marks);
    bool has_condition = join->condition || join->using_columns.count;
    return certainty_of((struct question){block, has_condition ? join : NULL,
                                          .wanted = rows_of_tables(block, side)},
                        &given);
}

enum certainty exprs_are_unique(struct key_finder *finder, struct query *query, const exprs *list)
{
    struct block *block = block_of(finder, query);
    values given = {0};
    vec_each (expr, list)
        vec_push(finder->arena, &given, value_of_expr(block, expr));
    return certainty_of(question_about(block, &block->window_row), &given);
}

key_list keys_declared(struct arena *arena, const struct dbt_node *node)
{
    key_list keys = {0};
    vec_each (key, &node->keys)
        if (!key.where && !key.is_expression)
            vec_push(arena, &keys,
                     (struct key){key.columns, .certainty = key.lenient ? CERTAINTY_GUESSED
                                                                        : CERTAINTY_DECLARED});
    return keys;
}
