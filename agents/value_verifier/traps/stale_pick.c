/* A dedupe keeps the other end of its order than it claims to, or the oldest version of a row. */
#include "agents/facts/join_use.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct kind stale = {"wrong-end", STATUS_WARN,
                                  "the dedupe keeps the {} row by {}, in {} of {} groups, {}",
                                  .hint = "Turn the order round."};

static void add_claim(int *claim, struct subject *subject, const char *name)
{
    if (name && !*claim)
        *claim = NAME_SAYS(subject, name, newest) - NAME_SAYS(subject, name, oldest);
}

void check_stale_pick(struct subject *subject, struct query *query, struct expr *rank)
{
    const struct speller *speller = subject->speller;
    struct expr *key = rank->orders.count ? rank->orders.items[0] : NULL;
    if (!key || !key->field || !rank->partitions.count ||
        !type_is_moment(field_origin(key->field)->type))
        return;
    bool keeps_newest = key->direction && text_starts_with(key->direction, "desc");
    int claim = 0;
    add_claim(&claim, subject, rank->alias);
    add_claim(&claim, subject, query->cte ? query->cte->name : NULL);
    add_claim(&claim, subject, rank->query->cte ? rank->query->cte->name : NULL);
    if (query == subject->sql->root)
        add_claim(&claim, subject, subject->node->name);
    bool is_version = NAME_SAYS(subject, key->field->name, change_times);
    if ((claim ? (claim > 0) == keeps_newest : keeps_newest || !is_version) ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    strings keys = exprs_sql(subject->arena, &rank->partitions);
    struct key_counts counts =
        count_keys(subject, point_input(speller, rank->query, NULL), &keys,
                   SPELL(speller, DISTINCT_VALUES, expr_sql(subject->arena, key)));
    if (reading_int(counts.reading, 2) < 2)
        return;
    cJSON *finding = finding_of(
        subject, &stale, key->field->name, key->span,
        (const char *[]){keeps_newest ? "latest" : "earliest", key->field->name,
                         spell_number(speller, counts.repeated), spell_number(speller, counts.keys),
                         claim ? "and is named for the other end" : "and so loses their changes"});
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    finding_suspect(subject, finding, (struct suspect){rank->query, .expr = rank, .operand = key});
}
