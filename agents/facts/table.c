#include "agents/facts/table.h"

enum { SECOND_LOOK_ROWS = 2048, BITMAP_MAX_BITS_PER_ROW = 16 };

struct table table_of_model(struct subject *subject)
{
    struct error ignored; /* a probe of it then says that it cannot be measured */
    const columns *list = subject_columns(&ignored, subject);
    return (struct table){list ? subject->from : NULL, list ? list : NEW(subject->arena, columns),
                          true};
}

struct table table_of_relation(struct subject *subject, const struct relation *relation)
{
    const struct workspace *workspace = subject->workspace;
    const struct dbt_node *node = manifest_by_relation(workspace->manifest, relation->database,
                                                       relation->schema, relation->name);
    return (struct table){relation->sql, &relation->columns,
                          node && node->kind == DBT_MODEL && map_get(&workspace->briefs, node->id)};
}

/* False when it is awaited. Without a glance, `*glance` is NULL. */
static bool look(const struct glance **glance, struct subject *subject, struct table table)
{
    *glance = table.is_glanced ? glance_table(subject, table.from, table.columns) : NULL;
    return *glance || !table.is_glanced;
}

int64_t table_rows(struct subject *subject, struct table table)
{
    const struct glance *glance;
    if (!look(&glance, subject, table))
        return -1;
    if (glance && glance->is_whole)
        return glance->rows;
    struct reading count = probe_rows(subject->prober, point_table(table.from), NULL);
    return count.rows ? reading_int(count, 0) : -1;
}

const char *column_in_order(const struct speller *speller, struct column column)
{
    enum type_family family = column.type ? type_family_of(column.type) : TYPE_UNKNOWN;
    const char *name = spell_quoted(speller, column.name);
    bool is_ordered = family >= TYPE_TEXT && family <= TYPE_TIMESTAMP && family != TYPE_BOOLEAN;
    return is_ordered ? name : spell_as_text(speller, name, column.type);
}

/* Looks at each column that is in doubt, and keeps in doubt those that show one value or none. */
static bool look_again(enum variety *varieties, bool *is_settled, struct subject *subject,
                       struct point point, const columns *wanted)
{
    const struct speller *speller = subject->speller;
    measures list = {0};
    vec_each (column, wanted)
        if (!is_settled[column_index])
            vec_push(
                subject->arena, &list,
                (struct measure){NULL, SPELL(speller, VARIES, column_in_order(speller, column))});
    const struct rows *seen = list.count ? probe(subject->prober, point, &list).rows : NULL;
    for (size_t i = 0, cell = 0; seen && i < wanted->count; i++) {
        if (is_settled[i])
            continue;
        const char *differ = rows_text(seen, 0, cell++);
        varieties[i] = !differ ? ALL_NULL : *differ == 't' ? SEVERAL_VALUES : ONE_VALUE;
        is_settled[i] = varieties[i] == SEVERAL_VALUES;
    }
    return seen || !list.count;
}

const enum variety *table_varieties(struct subject *subject, struct table table,
                                    const columns *wanted)
{
    const struct glance *glance;
    if (!look(&glance, subject, table))
        return NULL;
    enum variety *varieties = NEW_ARRAY(subject->arena, enum variety, wanted->count);
    bool *is_settled = NEW_ARRAY(subject->arena, bool, wanted->count);
    vec_each (column, wanted) {
        varieties[column_index] = glance_column(glance, column.name).variety;
        is_settled[column_index] = glance_column(glance, column.name).is_settled;
    }
    struct point all = point_table(table.from);
    struct point first = point_first(subject->speller, all, "*", SECOND_LOOK_ROWS);
    return (subject->db->dialect->bills_whole_columns ||
            look_again(varieties, is_settled, subject, first, wanted)) &&
                   look_again(varieties, is_settled, subject, all, wanted)
               ? varieties
               : NULL;
}

bool type_is_moment(const char *type)
{
    return type && type_family_is_moment(type_family_of(type));
}

bool table_has_key(struct table table, const struct dbt_key *key)
{
    vec_each (name, &key->columns)
        if (columns_find(table.columns, name) < 0 && !key->is_expression)
            return false;
    return true;
}

struct table_key table_key_declared(const struct dbt_key *key)
{
    /* dbt's test of one column, like a constraint, lets NULL repeat. Its test of several does not.
     */
    return (struct table_key){key->columns, key->where, key->origin == DBT_KEY_COMBINATION};
}

static strings key_values(struct subject *subject, struct table table, struct table_key key)
{
    strings values = {0};
    vec_each (name, &key.names) {
        int index = columns_find(table.columns, name);
        vec_push(subject->arena, &values,
                 index < 0 ? name : spell_name(subject->speller, table.columns->items[index].name));
    }
    return values;
}

struct point table_key_repeats(struct subject *subject, struct table table, struct table_key key)
{
    const struct speller *speller = subject->speller;
    strings values = key_values(subject, table, key);
    strings conditions =
        key.nulls_repeat ? (strings){0} : spell_each(speller, FORM_NOT_NULL, &values);
    if (key.where)
        vec_push(subject->arena, &conditions, key.where);
    struct point rows = point_table(table.from);
    return point_groups_of_several(
        speller,
        conditions.count ? point_where(speller, rows, spell_all(speller, &conditions)) : rows,
        spell_list(speller, &values));
}

/* A bitmap proves a dense integer key unique, and hashes any other, at a fraction of a hash table's
 * cost. NO proves nothing. */
static enum answer is_cheaply_unique(struct subject *subject, struct table table,
                                     struct table_key key)
{
    const struct speller *speller = subject->speller;
    strings values = key_values(subject, table, key);
    int index = values.count == 1 ? columns_find(table.columns, key.names.items[0]) : -1;
    bool is_integer =
        index >= 0 && type_family_of(table.columns->items[index].type) == TYPE_INTEGER;
    struct point all = point_tentative(point_table(table.from));
    const char *value = values.count ? values.items[0] : NULL;
    struct reading range = is_integer
                               ? PROBE(subject->prober, all, {NULL, SPELL(speller, LEAST, value)},
                                       {NULL, SPELL(speller, GREATEST, value)})
                               : (struct reading){0};
    int64_t rows = table_rows(subject, table), low = reading_int(range, 0),
            high = reading_int(range, 1);
    if (rows < LARGE_TABLE_ROWS)
        return rows < 0 ? UNKNOWN : NO;
    if (is_integer && !range.rows && !range.refusal)
        return UNKNOWN;
    if (!range.rows || (double)high - (double)low >= (double)rows * BITMAP_MAX_BITS_PER_ROW)
        return probe_hashes_differ(subject->prober, &values, table.from, rows);
    struct reading counts =
        PROBE(subject->prober, all, {NULL, SPELL(speller, VALUES, value)},
              {NULL, SPELL(speller, DISTINCT_DENSE, value, spell_number(speller, low),
                           spell_number(speller, high))});
    if (!counts.rows)
        return counts.refusal ? NO : UNKNOWN;
    return answer_of(reading_int(counts, 0) == reading_int(counts, 1) &&
                     (!key.nulls_repeat || reading_int(counts, 0) == rows));
}

enum answer table_repeats_key(struct subject *subject, struct table table, struct table_key key)
{
    const struct glance *glance;
    if (!look(&glance, subject, table))
        return UNKNOWN;
    vec_each (name, &key.names) {
        struct column_glance seen = glance_column(glance, name);
        if (seen.is_unique && (seen.has_no_null || !key.nulls_repeat))
            return NO;
    }
    enum answer is_unique =
        glance && glance->is_whole ? NO : is_cheaply_unique(subject, table, key);
    if (is_unique != NO)
        return answer_not(is_unique);
    return probe_has_rows(subject->prober, table_key_repeats(subject, table, key));
}

enum answer table_has_copies(struct subject *subject, const char *from, const strings *values)
{
    const struct speller *speller = subject->speller;
    return probe_has_rows(subject->prober, point_groups_of_several(speller, point_table(from),
                                                                   spell_list(speller, values)));
}
