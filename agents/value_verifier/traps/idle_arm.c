/* An arm of a CASE that an earlier one hides, and an arm of a UNION that repeats another. */
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

/* Conditions on different columns may go together by chance in fewer rows. */
enum { FEWEST_ROWS = 10, MOST_ARMS = 40, MOST_BRANCHES = 8 };

static const struct kind
    hidden = {"hidden-arm", STATUS_WARN, "no row reaches this WHEN: {} takes them all first",
              .hint = "Put the narrower condition first."},
    hidden_part = {"hidden-arm", STATUS_WARN,
                   "{} decides nothing here: an earlier WHEN has it too, and takes its rows first",
                   .hint =
                       "If the rest of the condition should hold for it too, move the brackets."},
    repeated = {"repeated-arm", STATUS_WARN,
                "this branch of the UNION gives the same rows as an earlier one",
                .hint = "It may be a copy in which a column or a filter was not changed."};

static bool read_one_column(struct arena *arena, struct expr *one, struct expr *other)
{
    fields ours = expr_fields(arena, one), theirs = expr_fields(arena, other);
    vec_each (field, &theirs)
        vec_push(arena, &ours, field);
    vec_each (field, &ours)
        if (field != ours.items[0])
            return false;
    return true;
}

/* A last, wider arm that today's rows do not need is ordinary. A narrower one can never be meant.
 */
static bool check_hidden(struct subject *subject, struct expr *choice, size_t arm,
                         struct point rows)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr **args = choice->args.items;
    const char *later = condition_sql(speller, args[arm]);
    for (size_t i = 0; i < arm; i += 2) {
        const char *earlier = condition_sql(speller, args[i]);
        struct reading counts =
            PROBE(subject->prober, rows, {"rows it holds for", SPELL(speller, ROWS_WHERE, later)},
                  {"of them taken first",
                   SPELL(speller, ROWS_WHERE, SPELL(speller, BOTH, later, earlier))},
                  {NULL, SPELL(speller, ROWS_WHERE, earlier)}, {NULL, SPELL(speller, ROWS)});
        int64_t holds = reading_int(counts, 0);
        bool is_narrower = reading_int(counts, 2) > holds || text_equal(earlier, later);
        if (!holds || reading_int(counts, 1) < holds || !is_narrower ||
            exprs_alike(arena, args[i + 1], args[arm + 1]) ||
            (holds < FEWEST_ROWS && !read_one_column(arena, args[i], args[arm])))
            continue;
        struct span place = span_known(args[arm]->span) ? args[arm]->span : choice->span;
        cJSON *finding = FINDING(subject, &hidden, subject_fingerprint(subject, place), place,
                                 text_shorten(arena, text_one_line(arena, earlier), 80));
        finding_show(subject, finding, counts);
        finding_weight(finding, holds, reading_int(counts, 3));
        finding_suspect(subject, finding,
                        (struct suspect){choice->query, .expr = args[i], .operand = args[arm]});
        return true;
    }
    return false;
}

static exprs alternatives(struct expr **condition)
{
    return expr_is(*condition, "or") ? (*condition)->args : (exprs){condition, 1, 1};
}

/* In `when a or b then 1 when a or c then 2`, the second `a`. */
static bool check_hidden_part(struct subject *subject, struct expr *choice, size_t arm)
{
    struct expr **args = choice->args.items;
    for (size_t i = 0; expr_is(args[arm], "or") && i < arm; i += 2) {
        exprs earlier = alternatives(&args[i]);
        vec_each (part, &args[arm]->args) {
            if (!exprs_have_alike(subject->arena, &earlier, part) ||
                exprs_alike(subject->arena, args[i + 1], args[arm + 1]))
                continue;
            const char *holds = condition_sql(subject->speller, part);
            struct reading counts =
                LOOK_FOR(subject, look_at_input(subject, choice->query),
                         {"rows it holds for", SPELL(subject->speller, ROWS_WHERE, holds)},
                         {"rows", SPELL(subject->speller, ROWS)});
            if (!reading_int(counts, 0))
                continue;
            finding_measured(subject,
                             FINDING(subject, &hidden_part,
                                     subject_fingerprint(subject, part->span), part->span,
                                     subject_excerpt(subject, part->span)),
                             counts, (struct suspect){0});
            return true;
        }
    }
    return false;
}

void check_case_arms(struct subject *subject, struct expr *choice)
{
    const struct speller *speller = subject->speller;
    if (choice->args.count < 5 || choice->args.count > 2UL * MOST_ARMS ||
        !operand_is_of_row(subject->arena, choice))
        return;
    struct look look = look_at_input(subject, choice->query);
    for (size_t arm = 2; arm + 1 < choice->args.count; arm += 2) {
        const char *holds = condition_sql(speller, choice->args.items[arm]);
        struct reading first = PROBE(
            subject->prober, point_tentative(look.first), {NULL, SPELL(speller, ROWS_WHERE, holds)},
            {NULL, SPELL(speller, ROWS_WHERE,
                         SPELL(speller, BOTH, holds, case_passes(speller, choice, arm)))});
        if ((reading_int(first, 0) && !reading_int(first, 1) &&
             check_hidden(subject, choice, arm, point_tentative(look.whole))) ||
            check_hidden_part(subject, choice, arm))
            return;
    }
}

static void add_branches(queries *list, struct arena *arena, struct query *query)
{
    if (!text_equal(query->set_operator, "union"))
        vec_push(arena, list, query);
    else
        vec_each (branch, &query->branches)
            add_branches(list, arena, branch);
}

/* Branches over different tables may well agree, and those with different labels cannot. */
static bool may_be_copies(struct subject *subject, const struct query *one,
                          const struct query *other)
{
    if (!one->from || !other->from || one->items.count != other->items.count ||
        !text_equal(subject_fingerprint(subject, one->from->span),
                    subject_fingerprint(subject, other->from->span)))
        return false;
    vec_each (item, &one->items)
        if (item->kind == EXPR_CONSTANT &&
            !exprs_alike(subject->arena, item, other->items.items[item_index]))
            return false;
    return true;
}

static enum answer have_same_rows(struct subject *subject, struct query *const *pair,
                                  const patches *limits)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *bodies[2];
    for (size_t i = 0; i < 2; i++)
        bodies[i] = SPELL(speller, BRACKETED,
                          patches_apply(arena, subject->sql->text, pair[i]->span, limits));
    enum answer differ = NO;
    for (size_t i = 0; i < 2; i++) {
        const char *sql =
            cut_at(arena, pair[0]->parent, limits, SPELL(speller, EXCEPT, bodies[i], bodies[!i]));
        differ = answer_or(
            differ, probe_has_rows(subject->prober, point_tentative(point_of(speller, sql))));
    }
    return answer_not(differ);
}

void check_union_arms(struct subject *subject, struct query *query)
{
    queries branches = {0};
    const struct query *parent = query->parent;
    vec_each (sibling, parent ? &parent->branches : &branches)
        if (sibling == query && text_equal(parent->set_operator, "union"))
            return;
    add_branches(&branches, subject->arena, query);
    patches limits = look_limits(subject);
    for (size_t later = 1; later < branches.count && later < MOST_BRANCHES; later++) {
        for (size_t i = 0; i < later; i++) {
            struct query *pair[] = {branches.items[i], branches.items[later]};
            if (!may_be_copies(subject, pair[0], pair[1]) ||
                have_same_rows(subject, pair, &limits) != YES ||
                have_same_rows(subject, pair, NULL) != YES)
                continue;
            struct reading count = probe_rows(
                subject->prober, point_of(subject->speller, cut_query(subject->arena, pair[1])),
                "rows in each");
            if (reading_int(count, 0) < 2)
                continue;
            cJSON *finding = FINDING(subject, &repeated,
                                     subject_fingerprint(subject, pair[1]->span), pair[1]->span, );
            finding_show(subject, finding, count);
            finding_weight(finding, reading_int(count, 0),
                           reading_int(count, 0) * (int64_t)branches.count);
            return;
        }
    }
}
