/* The fields that each kind of source offers. */
#include <string.h>

#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"
#include "lib/sql/stages.h"

static const char *aliased(const strings *aliases, size_t index, const char *name)
{
    return index < aliases->count ? aliases->items[index] : name;
}

void add_query_fields(struct source *source)
{
    static const strings none;
    /* A recursive CTE reads itself while only its first branch is bound. */
    struct query *query = source->query;
    while (!query->outputs.count && !query->is_open && query->branches.count)
        query = query->branches.items[0];
    const strings *declared = source->cte ? &source->cte->column_aliases : &none;
    vec_each (output, &query->outputs)
        source_add_field(source,
                         aliased(&source->column_aliases, output_index,
                                 aliased(declared, output_index, output->name)),
                         output);
    source->is_open = query->is_open;
    for (size_t i = query->outputs.count; i < source->column_aliases.count; i++)
        source_add_field(source, source->column_aliases.items[i], NULL);
    for (size_t i = source->fields.count; i < declared->count; i++)
        source_add_field(source, declared->items[i], NULL);
}

void add_column_fields(struct source *source, columns list)
{
    vec_each (column, &list)
        source_add_field(source, aliased(&source->column_aliases, column_index, column.name), NULL)
            ->type = column.type;
    for (size_t i = list.count; i < source->column_aliases.count; i++)
        source_add_field(source, source->column_aliases.items[i], NULL);
    source->is_open = !list.count;
}

/* Those of VALUES, or of a function that the dialect's table lists. */
static columns columns_by_rule(struct arena *arena, const struct source *source)
{
    const struct sql_syntax *syntax = source->owner->sql->syntax;
    columns list = {0};
    for (size_t i = 0; i < source->row_width; i++)
        vec_push(arena, &list,
                 (struct column){.name = arena_printf(arena, "%s%zu", syntax->values_prefix,
                                                      i + (size_t)syntax->values_base)});
    if (source->row_width || source->left || !source->args.count)
        return list;
    for (const char *const *entry = syntax->table_functions; entry && *entry; entry++) {
        strings words = text_split(arena, *entry, " ");
        for (size_t i = 1; i < words.count && expr_is(source->args.items[0], words.items[0]); i++)
            vec_push(arena, &list, (struct column){.name = words.items[i]});
    }
    return list;
}

/* A PIVOT passes on the columns that it does not consume. */
static void add_unconsumed_fields(struct arena *arena, struct source *pivot)
{
    struct map consumed = {0};
    vec_each (arg, &pivot->args) {
        fields read = arg->kind == EXPR_OTHER ? (fields){0} : expr_fields(arena, arg);
        vec_each (field, &read)
            map_put(arena, &consumed, field->name, field);
    }
    vec_each (field, &pivot->left->fields)
        if (!map_get(&consumed, field->name))
            source_add_field(pivot, field->name, NULL);
}

void add_other_fields(struct source *source, const struct sql_reading *reading)
{
    struct arena *arena = source->owner->sql->arena;
    columns list = {0};
    /* One that reads its neighbours cannot run alone, and is not described. Nor is a LATERAL VIEW,
     * whose text is no table's. */
    const struct tokens *tokens = source->owner->sql->tokens;
    int first = tokens_at(tokens, source->span.start);
    bool is_lateral_view =
        token_is(tokens, first - 1 - token_is(tokens, first - 1, "outer"), "view");
    if (reading->describe && !is_lateral_view)
        list = reading->describe(arena, reading->context,
                                 span_known(source->span) ? cut_source(arena, source, "*", "")
                                                          : cut_query(arena, source->owner));
    if (!list.count)
        list = columns_by_rule(arena, source);
    add_column_fields(source, list);
    if (list.count)
        return;
    source->is_open = !source->has_all_columns;
    if (source->left && source->args.count && !source->column_aliases.count)
        add_unconsumed_fields(arena, source);
    if (!source->left && reading->syntax->alias_names_value && source->name &&
        !source->column_aliases.count)
        source_add_field(source, source->name, NULL);
    vec_each (name, &source->added_columns)
        if (!source_known_field(source, name))
            source_add_field(source, name, NULL);
}

static void mark_using(struct source *join)
{
    struct arena *arena = join->owner->sql->arena;
    if (join->is_natural && !join->right->is_open)
        vec_each (field, &join->left->fields)
            if (source_known_field(join->right, field->name))
                vec_push(arena, &join->using_columns, field->name);
    vec_each (name, &join->using_columns) {
        struct field *sides[] = {source_field(join->left, name), source_field(join->right, name)};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            if (sides[i])
                sides[i]->in_using = true;
    }
}

/* In a RIGHT or FULL JOIN, a USING column is not simply the left side's. */
static void merge_left_fields(struct arena *arena, struct source *join)
{
    join->owner->sql->column_count += join->left->fields.count / 8; /* pointers only */
    vec_each (left, &join->left->fields) {
        struct field *merged = left, *right = NULL;
        if (strings_has_nocase(&join->using_columns, left->name))
            right = source_field(join->right, left->name);
        if (right && join->join_type == JOIN_RIGHT) {
            merged = right;
        } else if (right && join->join_type == JOIN_FULL) {
            merged = NEW(arena, struct field);
            *merged = *right;
            merged->twin = left;
        }
        vec_push(arena, &join->fields, merged);
    }
}

void add_join_fields(struct source *join)
{
    struct arena *arena = join->owner->sql->arena;
    mark_using(join);
    bool merges = join->using_columns.count &&
                  (join->join_type == JOIN_RIGHT || join->join_type == JOIN_FULL);
    if (join->left->kind == SOURCE_JOIN && !merges) {
        /* Nothing more is added to a join, so a chain of them can share one growing array. */
        join->fields = join->left->fields;
        join->field_index = join->left->field_index;
    } else {
        merge_left_fields(arena, join);
    }
    join->is_open = join->left->is_open;
    if (join->join_type == JOIN_SEMI || join->join_type == JOIN_ANTI)
        return;
    vec_each (field, &join->right->fields)
        if (!strings_has_nocase(&join->using_columns, field->name))
            vec_push(arena, &join->fields, field);
    join->is_open |= join->right->is_open;
}
