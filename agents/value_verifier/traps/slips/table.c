/* A model is named for one of two like tables, and reads the other. */
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/text.h"

static const struct kind wrong = {"wrong-table", STATUS_WARN,
                                  "the model reads {}, and is named for {}, which has like columns",
                                  .hint = "Read the table that it is named for, or rename it."};

static strings words_of(struct arena *arena, const char *name)
{
    return text_split(arena, text_lower(arena, name), "_");
}

/* The names differ in one word. The model's has the other's word, and lacks the one that it reads.
 */
static bool is_named_for(const strings *model, const strings *read, const strings *other)
{
    size_t differences = 0, shared = 0;
    bool is_named = false;
    for (size_t i = 0; read->count == other->count && i < read->count; i++) {
        if (text_equal(read->items[i], other->items[i])) {
            shared += strings_has(model, read->items[i]);
            continue;
        }
        differences++;
        /* The first word is a layer. */
        is_named = i && strings_has(model, other->items[i]) && !strings_has(model, read->items[i]);
    }
    return differences == 1 && is_named && shared;
}

/* Past the layer, the other's name has all the model's words, and the one that it reads has none.
 */
static bool is_made_for(const strings *model, const strings *read, const strings *other)
{
    size_t lacking = 0;
    for (size_t i = 1; i < model->count; i++) {
        if (!strings_has(other, model->items[i]))
            return false;
        lacking += !strings_has(read, model->items[i]);
    }
    return lacking && lacking + 1 == model->count && other->count <= model->count + 1;
}

static bool has_columns_of(const struct relation *one, const struct relation *other)
{
    vec_each (column, &other->columns)
        if (columns_find(&one->columns, column.name) < 0)
            return false;
    return other->columns.count > 0;
}

static void check_table(struct subject *subject, struct source *table, const struct dbt_node *read)
{
    struct arena *arena = subject->arena;
    struct workspace *workspace = subject->workspace;
    strings model = words_of(arena, subject->node->bare_name),
            own = words_of(arena, read->bare_name);
    vec_each (other, &workspace->manifest->nodes) {
        if (other->kind != read->kind || other == subject->node ||
            *other->bare_name != *read->bare_name || vec_has(&subject->node->parents, other))
            continue;
        strings theirs = words_of(arena, other->bare_name);
        bool is_left_unread = subject->node->parents.count == 1 && !other->children.count &&
                              is_made_for(&model, &own, &theirs);
        const struct relation *relation = is_left_unread || is_named_for(&model, &own, &theirs)
                                              ? workspace_relation(workspace, other)
                                              : NULL;
        if (!relation || !has_columns_of(table->relation, relation) ||
            (!is_left_unread && !has_columns_of(relation, table->relation)) ||
            node_is_built_from(workspace, arena, other, subject->node) ||
            node_is_built_from(workspace, arena, read, other) ||
            node_is_built_from(workspace, arena, other, read))
            continue;
        FINDING(subject, &wrong, read->name, table->name_span, read->name, other->name);
        return;
    }
}

void find_wrong_tables(struct subject *subject, struct query *query)
{
    vec_each (table, &query->tables) {
        const struct dbt_node *read = workspace_node_of(subject->workspace, table);
        if (read && table->relation && read != subject->node)
            check_table(subject, table, read);
    }
}
