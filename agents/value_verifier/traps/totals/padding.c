/* After an outer join to many rows, COUNT(*) takes a row of padding for one of them. */
#include "agents/facts/joins.h"
#include "agents/value_verifier/traps/totals/parts.h"
#include "lib/sql/edit.h"

static const struct kind padding = {
    "padding-counted", STATUS_WARN, "{} counts 1 for each row that has no match in {}",
    .hint = "Count a column of the joined table, which is NULL where there is no match."};

static bool counts_all_rows(const struct expr *call)
{
    return call->clause == CLAUSE_SELECT && !call->distinct && !call->filter &&
           ((expr_is(call, "count") && !call->args.count) ||
            ((expr_is(call, "count") || expr_is(call, "sum")) && call->args.count == 1 &&
             call->args.items[0]->kind == EXPR_CONSTANT));
}

static bool comes_from(struct field *field, const struct source *table)
{
    field = field_within(field, table->owner);
    return field && field->source == table;
}

/* Whether the query tells matches from padding itself, by its groups or by a count. */
static bool minds_padding(struct arena *arena, struct query *query, const struct source *table)
{
    vec_each (output, &query->outputs) {
        fields named = expr_fields(arena, output->expr);
        vec_each (field, &named)
            if (!output->reads_many_rows && comes_from(field, table))
                return true;
    }
    vec_each (expr, &query->exprs)
        if (expr->field && comes_from(expr->field, table) &&
            ((expr_is(expr->parent, "count") && !expr->parent->distinct) ||
             expr_is(expr->parent, "is null") || expr_is(expr->parent, "is not null")))
            return true;
    return false;
}

/* Of the table's columns that the query sees, the one most surely filled in every match. */
static struct field *witness(struct subject *subject, struct query *query, struct source *table)
{
    key_list keys = keys_of_source(&subject->keys, table);
    fields joined = expr_fields(subject->arena, table->parent->condition);
    struct field *best = NULL;
    int best_score = 0;
    vec_each (seen, &query->tables) {
        vec_each (field, &seen->fields) {
            if (!comes_from(field, table))
                continue;
            struct field *own = field_within(field, table->owner);
            int score = own->in_using ? 2 : 1;
            vec_each (other, &joined)
                score = other == own ? 2 : score;
            if (keys.count && keys.items[0].fields.count == 1 &&
                keys.items[0].fields.items[0] == own)
                score = 3;
            best = score > best_score ? field : best;
            best_score = score > best_score ? score : best_score;
        }
    }
    return best;
}

static bool check_table(struct subject *subject, struct expr *count, struct source *table)
{
    const struct speller *speller = subject->speller;
    struct query *query = count->query;
    struct source *join = source_padded_by(table);
    if (!join || join != table->parent || join->join_type == JOIN_FULL ||
        !join_is_measurable(subject->arena, join) ||
        side_meets_once(&subject->keys, table) >= CERTAINTY_DECLARED ||
        minds_padding(subject->arena, query, table))
        return false;
    struct field *field = witness(subject, query, table);
    if (!field || side_repeats_keys(subject, table) != YES)
        return false;
    const char *items = ITEMS(speller, {"_group", spell_group(speller, query)},
                              {"_match", field_sql(subject->arena, field)});
    struct point groups = point_select(
        speller,
        point_select(speller, point_tentative(point_input(speller, query, NULL)), items, ""),
        ITEMS(speller, {"_all", SPELL(speller, ROWS)},
              {"_matches", SPELL(speller, VALUES, "_match")}),
        SPELL(speller, GROUP_BY, "_group"));
    struct reading high =
        PROBE(subject->prober, groups,
              {"counts that are too high",
               SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_all", "_matches"))},
              {"counts", SPELL(speller, ROWS)}, {NULL, SPELL(speller, SUM, "_matches")});
    if (!reading_int(high, 0))
        return false;
    /* A lookup that repeats a few rows by accident leaves it a count of the other side. */
    struct reading growth = side_growth(subject, table, NULL);
    int64_t added = reading_int(growth, 1) - reading_int(growth, 0);
    if (added <= 0 || added * 5 < reading_int(high, 2))
        return false;
    struct suspect suspect = {.expr = count};
    vec_push(subject->arena, &suspect.names, edit_field_name(subject->arena, field));
    finding_at_suspect(subject, &padding, high, suspect, source_label(table));
    return true;
}

static void check_count(struct subject *subject, struct expr *count)
{
    for (struct query *query = count->query; query && query->from;) {
        vec_each (table, &query->tables)
            if (check_table(subject, count, table))
                return;
        query = source_leading(query->from)->query;
        if (query && (!query_keeps_rows(query) || query->qualify || !query_is_measurable(query)))
            return;
    }
}

void find_padding_counted(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    const struct query *checked = NULL;
    vec_each (expr, &all) {
        if (expr->query == checked || !counts_all_rows(expr))
            continue;
        checked = expr->query;
        check_count(subject, expr);
    }
}
