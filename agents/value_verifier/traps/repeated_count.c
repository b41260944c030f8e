/* A COUNT of things, after a join that repeats them. */
#include "agents/facts/join_links.h"
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/inflated_sum.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"

static const struct kind repeated = {
    "inflated-count", STATUS_WARN, "{} counts each {} once for each row that a join gives it",
    .hint = "Count distinct ids, or aggregate the many side first."};

/* A name that says what kind of count it is makes it value.2's. */
static struct expr *id_named_for(struct subject *subject, struct expr *count)
{
    struct expr *id = count->args.items[0];
    const char *name = count->alias,
               *thing = id->field ? name_identified(subject->arena, subject->workspace->words,
                                                    id->field->name)
                                  : NULL;
    return thing && name && name_ends_in(subject->arena, name, thing) &&
                   !NAME_SAYS(subject, name, counts) && !NAME_SAYS(subject, name, counts_distinct)
               ? id
               : NULL;
}

/* The step below lists one table's rows by an id, which it is given for no other use. */
static struct field *id_listed(struct subject *subject, const struct query *query)
{
    const struct query *list = query->from ? query->from->query : NULL;
    if (!list || !list->joins.count || !query_keeps_rows(list) ||
        (query->from->cte && query->from->cte->uses > 1))
        return NULL;
    struct field *id = NULL;
    vec_each (field, &query->from->fields) {
        const struct field *listed = field->output ? field->output->field : NULL;
        if (!listed || listed->source != list->outputs.items[0]->field->source)
            return NULL;
        if (!field_is_used(field) && name_is_id(subject->workspace->words, field->name) &&
            listed == listed->source->fields.items[0])
            id = field;
    }
    return id;
}

/* The trail starts in the count's own query. */
struct counted {
    struct field *id;
    sources trail;
};

static struct counted counted_by(struct subject *subject, struct expr *count)
{
    struct counted counted = {0};
    if (count->kind != EXPR_CALL || !expr_is(count, "count") || count->distinct ||
        count->args.count > 1)
        return counted;
    if (count->args.count) {
        struct expr *id = id_named_for(subject, count);
        return id ? (struct counted){id->field, trail_of_value(subject->arena, id)} : counted;
    }
    if ((counted.id = id_listed(subject, count->query))) {
        vec_push(subject->arena, &counted.trail, counted.id->source);
        vec_push(subject->arena, &counted.trail, counted.id->output->field->source);
    }
    return counted;
}

static void count_once(patches *changes, struct subject *subject, const struct expr *count,
                       const struct field *id)
{
    const struct speller *styled = speller_for(subject, count->query);
    if (count->args.count)
        patch_before(subject->arena, changes, count->args.items[0]->span,
                     SPELL(styled, DISTINCT, ""));
    else if (!count->filter)
        patch_replace(subject->arena, changes, count->span,
                      SPELL(styled, DISTINCT_VALUES, edit_field_name(subject->arena, id)));
}

void check_repeated_counts(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    struct expr *first = NULL;
    const char *id = NULL;
    struct reading shown = {0};
    patches changes = {0};
    vec_each (count, &query->exprs) {
        struct counted counted = counted_by(subject, count);
        if (!counted.id || !counted.trail.count)
            continue;
        struct repeats repeats =
            trail_repeats(subject, count, &counted.trail,
                          SPELL(subject->speller, NOT_NULL, field_sql(arena, counted.id)), true);
        if (repeats.any != YES)
            continue;
        shown = first ? shown : repeats.counts;
        id = first ? id : counted.id->name;
        first = first ? first : count;
        count_once(&changes, subject, count, counted.id);
    }
    if (!first)
        return;
    const char *name = first->alias ? first->alias : subject_excerpt(subject, first->span),
               *thing = name_identified(arena, subject->workspace->words, id);
    cJSON *finding = FINDING(subject, &repeated, name, first->span, name, thing ? thing : id);
    finding_show(subject, finding, shown);
    finding_weight(finding, reading_int(shown, 1) - reading_int(shown, 0), reading_int(shown, 1));
    finding_suspect(subject, finding,
                    suspect_rewritten(arena, first, "count each id once", changes));
}
