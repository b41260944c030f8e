/* A step keeps most texts whole and cuts a few, or cleans them only in part. */
#include <stdlib.h>
#include <string.h>

#include "agents/facts/evaluation.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

/* What cuts more than one value in so many is there to cut. So is a limit for long texts. */
enum { CUT_ONE_IN = 3, FEWEST_VALUES = 8, LONGEST_CODE = 32 };

static const struct kind
    cut = {"cut-text", STATUS_WARN, "{} keeps most values of {} whole, and cuts a few short",
           .hint = "Allow for the longest value."},
    parted = {"cut-text", STATUS_WARN,
              "{} takes the last part of some values of {}, and others have more parts",
              .hint = "Take all the rest, or count the parts from the end."},
    zeros = {"cut-text", STATUS_WARN, "{} takes the leading zeros off some values of {}",
             .hint = "Keep a code as text."},
    partly = {"partly-cleaned", STATUS_WARN, "{} leaves some of what it replaces in {}",
              .hint = "It replaces only the first match. Add the flag 'g'."},
    ungrouped = {"whole-match", STATUS_WARN,
                 "{} gives all that its pattern matches in {}, and not the group",
                 .hint = "On this warehouse the group's number must be given."};

static long constant_at(const struct expr *call, size_t place)
{
    const struct expr *argument = place < call->args.count ? call->args.items[place] : NULL;
    return argument && argument->kind == EXPR_CONSTANT ? strtol(argument->name, NULL, 10) : 0;
}

/* The length to which it holds a text; 0 if it is no such step. */
static long length_kept(const struct expr *step)
{
    if (step->kind != EXPR_CALL)
        return 0;
    if (TEXT_IS_ANY(step->name, "left", "lpad", "rpad"))
        return constant_at(step, 1);
    return expr_is(step, "substring") && constant_at(step, 1) == 1 ? constant_at(step, 2) : 0;
}

static void report_if_few(struct subject *subject, const struct kind *kind, struct expr *step,
                          const char *is_cut, const char *fits, bool is_taken_apart)
{
    const struct speller *speller = subject->speller;
    struct evaluation at =
        EVALUATE(subject, step, is_cut, fits, expr_sql(subject->arena, step->args.items[0]));
    struct reading counts =
        LOOK_FOR(subject, at.look, {"values cut", evaluation_rows(subject, at, at.values[0])},
                 {"values", evaluation_rows(subject, at, SPELL(speller, NOT_NULL, at.values[2]))},
                 {NULL, evaluation_rows(subject, at, at.values[1])});
    int64_t lost = reading_int(counts, 0), all = reading_int(counts, 1);
    if (lost && all >= FEWEST_VALUES &&
        (is_taken_apart ? reading_int(counts, 2) * FEWEST_VALUES >= all
                        : lost * CUT_ONE_IN <= all && reading_int(counts, 2) * 2 > all))
        finding_at_suspect(subject, kind, counts, (struct suspect){.expr = step},
                           subject_excerpt(subject, step->args.items[0]->span));
}

static void check_last_part(struct subject *subject, struct expr *step, const char *text)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    long part = constant_at(step, 2);
    size_t earlier = 0;
    vec_each (other, &step->query->exprs) {
        if (!expr_is(other, "split_part") ||
            !exprs_alike(arena, other->args.items[0], step->args.items[0]))
            continue;
        if (constant_at(other, 2) > part)
            return;
        earlier += constant_at(other, 2) < part;
    }
    patches next = {0};
    patch_replace(arena, &next, step->args.items[2]->span, spell_number(speller, part + 1));
    const char *ends =
        SPELL(speller, IS_BLANK, patches_apply(arena, subject->sql->text, step->span, &next));
    report_if_few(subject, &parted, step, SPELL(speller, NOT_TRUE, ends),
                  SPELL(speller, BOTH, ends, SPELL(speller, NOT_NULL, text)), earlier > 1);
}

/* A second pass would change nothing, had the first replaced every match. */
static void check_first_match_only(struct subject *subject, struct expr *step)
{
    struct arena *arena = subject->arena;
    const char *pattern = step->args.items[1]->name;
    if (!step->args.items[1]->is_string || *pattern == '^' || text_ends_with(pattern, "$") ||
        !step->args.items[2]->is_string || strchr(step->args.items[2]->name, '\\'))
        return;
    patches again = {0}, everywhere = {0};
    patch_replace(arena, &again, step->args.items[0]->span, expr_sql(arena, step));
    patch_after(arena, &everywhere, step->args.items[2]->span, ", 'g'");
    struct reading left = rows_changed_at(subject, step, &again);
    if (reading_int(left, 0) && reading_int(rows_changed_at(subject, step, &everywhere), 0))
        finding_at_suspect(subject, &partly, left,
                           suspect_rewritten(arena, step, "replace every match", everywhere),
                           subject_excerpt(subject, step->args.items[0]->span));
}

/* A month or an hour has a leading zero too, and is shorter. */
static void check_leading_zeros(struct subject *subject, struct expr *cast, const char *text)
{
    const struct speller *speller = subject->speller;
    struct evaluation at = EVALUATE(subject, cast, text);
    const char *has_zero = SPELL(speller, MATCHES, at.values[0], spell_text(speller, "0___%"));
    struct reading lost = evaluation_count(subject, at, "values cut", has_zero);
    if (reading_int(lost, 0) && reading_int(lost, 0) < reading_int(lost, 1))
        finding_at_suspect(subject, &zeros, lost, (struct suspect){.expr = cast},
                           subject_excerpt(subject, cast->args.items[0]->span));
}

/* One pair of brackets, which neither lists choices nor is repeated, and so can only mark a part.
 */
static bool marks_a_part(const char *pattern)
{
    size_t groups = 0;
    for (const char *c = pattern; *c; c += *c == '\\' && c[1] ? 2
                                           : *c == '['        ? strcspn(c, "]")
                                                              : 1) {
        if (*c == '|' || (*c == '(' && c[1] == '?') || (*c == ')' && c[1] && strchr("*+?{", c[1])))
            return false;
        groups += *c == '(';
    }
    return groups == 1;
}

void check_whole_match(struct subject *subject, struct expr *call)
{
    if (!expr_is(call, "regexp_extract") || call->args.count != 2 ||
        !call->args.items[1]->is_string || !marks_a_part(call->args.items[1]->name) ||
        !expr_can_be_evaluated(subject->arena, call))
        return;
    patches changes = {0};
    patch_after(subject->arena, &changes, expr_bracketed_span(call->args.items[1]), ", 1");
    struct reading changed = rows_changed_at(subject, call, &changes);
    if (reading_int(changed, 0))
        finding_at_suspect(subject, &ungrouped, changed,
                           suspect_rewritten(subject->arena, call, "take the group", changes),
                           subject_excerpt(subject, call->args.items[0]->span));
}

void check_cut_text(struct subject *subject, struct expr *step)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    long kept = length_kept(step);
    bool takes_part = expr_is(step, "split_part") && constant_at(step, 2) > 1;
    bool replaces = expr_is(step, "regexp_replace") && step->args.count == 3;
    bool is_number = step->kind == EXPR_CAST && !step->parent &&
                     type_family_of(step->name) == TYPE_INTEGER && step->args.items[0]->field &&
                     operand_family(step->args.items[0]) == TYPE_TEXT;
    if ((kept <= 0 && !takes_part && !replaces && !is_number) ||
        !expr_can_be_evaluated(arena, step) || operand_is_fixed(arena, step->args.items[0]))
        return;
    const char *text = expr_sql(arena, step->args.items[0]);
    const char *length = SPELL(speller, TEXT_LENGTH, text), *limit = spell_number(speller, kept);
    if (kept > 0 && kept <= LONGEST_CODE)
        report_if_few(subject, &cut, step, SPELL(speller, GREATER, length, limit),
                      SPELL(speller, AT_MOST, length, limit), false);
    else if (takes_part)
        check_last_part(subject, step, text);
    else if (replaces)
        check_first_match_only(subject, step);
    else if (is_number)
        check_leading_zeros(subject, step, text);
}
