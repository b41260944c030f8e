/* One part of a time is taken for the whole: the minutes of an interval that has hours, or the
 * months of two dates in different years. Or a format names the wrong part. */
#include <string.h>

#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

static const struct kind of_interval = {"lost-time-part", STATUS_WARN,
                                        "{} leaves out the whole {}s of the interval",
                                        .hint = "Convert the whole interval to that unit."},
                         of_moments = {"lost-time-part", STATUS_WARN,
                                       "{} takes no account of the {}, which differs",
                                       .hint = "Take the difference of the two moments."},
                         in_format = {"lost-time-part", STATUS_WARN, "the format of {} has {}",
                                      .hint = "Correct the format."};

static const struct part {
    const char *name, *larger, *seconds;
} parts[] = {{"second", "minute", "1"}, {"minute", "hour", "60"}, {"hour", "day", "3600"},
             {"day", "month", NULL},    {"week", "year", NULL},   {"month", "year", NULL},
             {"year", NULL, NULL}};

/* NULL unless it takes a part of its last argument. */
static const struct part *part_taken(struct arena *arena, const struct expr *call)
{
    if (call->kind != EXPR_CALL || !call->args.count)
        return NULL;
    bool names_part =
        expr_is(call, "date_part") && call->args.count == 2 && call->args.items[0]->is_string;
    const char *name = names_part              ? name_singular(arena, call->args.items[0]->name)
                       : call->args.count == 1 ? call->name
                                               : "";
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_equal(name, parts[i].name))
            return &parts[i];
    return NULL;
}

static struct expr *time_of(const struct expr *call)
{
    return call->args.items[call->args.count - 1];
}

static bool takes_larger_too(struct arena *arena, const struct expr *call, const struct part *part)
{
    vec_each (other, &call->query->exprs) {
        const struct part *taken = part_taken(arena, other);
        if (taken && text_equal(taken->name, part->larger) &&
            exprs_alike(arena, time_of(other), time_of(call)))
            return true;
    }
    return false;
}

static void check_interval(struct subject *subject, struct expr *call, const struct part *part)
{
    const struct speller *speller = speller_for(subject, call->query);
    struct arena *arena = subject->arena;
    struct expr *made = expr_definition(time_of(call));
    if (!expr_is(made, "age") && !(expr_is(made, "-") && made->args.count == 2 &&
                                   operand_family(made->args.items[1]) == TYPE_TIMESTAMP &&
                                   !operand_is_fixed(arena, made->args.items[1])))
        return;
    const char *interval = expr_sql(arena, time_of(call));
    struct evaluation at = EVALUATE(subject, call, SPELL(speller, PART_OF, part->larger, interval));
    struct reading lost = evaluation_count(subject, at, "values cut short",
                                           SPELL(speller, UNEQUAL, at.values[0], "0"));
    if (!reading_int(lost, 0))
        return;
    patches whole = {0};
    if (part->seconds)
        patch_replace(
            arena, &whole, call->span,
            SPELL(speller, SCALED_DOWN, SPELL(speller, SECONDS_IN, interval), part->seconds));
    finding_at_suspect(subject, &of_interval, lost,
                       suspect_rewritten(arena, call, "convert the whole interval", whole),
                       part->larger);
}

static void check_difference(struct subject *subject, struct expr *call, const struct part *part)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *minus = call->parent, *other = minus->args.items[1];
    if (other == call || part_taken(arena, other) != part)
        return;
    struct evaluation at = EVALUATE(
        subject, minus, SPELL(speller, PART_OF, part->larger, expr_sql(arena, time_of(call))),
        SPELL(speller, PART_OF, part->larger, expr_sql(arena, time_of(other))));
    struct reading lost = evaluation_count(subject, at, "rows in which it differs",
                                           SPELL(speller, UNEQUAL, at.values[0], at.values[1]));
    if (!reading_int(lost, 0))
        return;
    patches years = {0};
    if (text_equal(part->name, "month"))
        patch_around(
            arena, &years, minus->span,
            SPELL(speller, PLUS, PATCH_HOLE,
                  SPELL(speller, TIMES, "12", SPELL(speller, MINUS, at.values[0], at.values[1]))));
    finding_at_suspect(subject, &of_moments, lost,
                       suspect_rewritten(arena, minus, "count the years between them too", years),
                       part->larger);
}

static void check_format(struct subject *subject, struct expr *call, const struct expr *format)
{
    static const struct {
        const char *has, *lacks, *meant, *fault;
    } slips[] = {
        {"%Y-%M", "%H", "%Y-%m", "minutes in the place of the month"},
        {"%Y%M", "%H", "%Y%m", "minutes in the place of the month"},
        {"/%M/", "/%m/", "/%m/", "minutes in the place of the month"},
        {"%H:%m", "%M", "%H:%M", "the month in the place of the minutes"},
        {"%I:", "%p", "%H:", "hours from 1 to 12, with no AM or PM"},
        {"HH24:MM", "MI", "HH24:MI", "the month in the place of the minutes"},
    };
    struct arena *arena = subject->arena;
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *at = strstr(format->name, slips[i].has);
        if (!at || strstr(format->name, slips[i].lacks) || !expr_can_be_evaluated(arena, call))
            continue;
        patches meant = {0};
        patch_replace(
            arena, &meant, format->span,
            spell_text(subject->speller,
                       arena_printf(arena, "%.*s%s%s", (int)(at - format->name), format->name,
                                    slips[i].meant, at + strlen(slips[i].has))));
        struct reading changed = rows_changed_at(subject, call, &meant);
        if (reading_int(changed, 0))
            finding_at_suspect(subject, &in_format, changed,
                               suspect_rewritten(arena, call, "correct the format", meant),
                               slips[i].fault);
        return;
    }
}

void check_time_parts(struct subject *subject, struct expr *step)
{
    struct arena *arena = subject->arena;
    if (step->is_string && step->parent && step->parent->kind == EXPR_CALL &&
        span_known(step->span) &&
        TEXT_IS_ANY(step->parent->name, "strftime", "strptime", "try_strptime", "to_char",
                    "to_timestamp", "format_date", "format_timestamp", "parse_timestamp"))
        check_format(subject, step->parent, step);
    const struct part *part = part_taken(arena, step);
    if (!part || !part->larger || takes_larger_too(arena, step, part) ||
        !expr_can_be_evaluated(arena, step))
        return;
    if (expr_is(step->parent, "-") && step->parent->args.count == 2)
        check_difference(subject, step, part);
    check_interval(subject, step, part);
}
