/* A value that the data renamed on some day, of which the model names only one spelling. */
#include <stdlib.h>
#include <string.h>

#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

/* With fewer rows, two values keep apart in time by chance. */
enum { MOST_VALUES = 30, FEWEST_ROWS = 4, FEWEST_TOGETHER = 14 };

static const struct kind renamed = {
    "other-spelling", STATUS_WARN,
    "{} is compared with {}, and {} takes its place in the data {} some day",
    .hint = "If the value was renamed, accept both."};

struct life {
    const char *value, *first, *last;
    int64_t rows;
};
typedef VEC(struct life) lives;

static lives lives_of(struct reading *reading, struct subject *subject, struct field *field,
                      struct field *time)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *value = field_sql(arena, field),
               *day = SPELL(speller, AS_DAY, field_sql(arena, time)),
               *life = SPELL(speller, TEXT, value),
               *figures[] = {SPELL(speller, ROWS), SPELL(speller, GREATEST, day),
                             SPELL(speller, LEAST, day)};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        life = SPELL(speller, CONCAT,
                     SPELL(speller, CONCAT, SPELL(speller, TEXT, figures[i]), "' '"), life);
    struct point groups =
        point_select(speller, point_tentative(point_source(speller, field->source, NULL)),
                     SPELL(speller, NAMED, life, "_life"), SPELL(speller, GROUP_BY, value));
    *reading = PROBE(subject->prober, point_first(speller, groups, "*", MOST_VALUES),
                     {NULL, SPELL(speller, VALUES_LISTED, "_life")});
    const char *text = reading->rows ? rows_text(reading->rows, 0, 0) : NULL;
    strings lines = text_split(arena, text ? text : "", "\x1f");
    lives found = {0};
    vec_each (line, &lines) {
        strings parts = text_split(arena, line, " ");
        if (parts.count > 3 && lines.count < MOST_VALUES)
            vec_push(arena, &found,
                     (struct life){line + strlen(parts.items[0]) + strlen(parts.items[1]) +
                                       strlen(parts.items[2]) + 3,
                                   parts.items[0], parts.items[1],
                                   strtoll(parts.items[2], NULL, 10)});
    }
    return found;
}

static bool follows(struct life later, struct life earlier)
{
    return strcmp(earlier.last, later.first) <= 0 && strcmp(earlier.first, earlier.last) < 0 &&
           strcmp(later.first, later.last) < 0;
}

/* The one value that is never there with `own`, while another goes on through both. Seasons and
 * versions all come one after the other. */
static const struct life *stand_in(const lives *all, struct life own, bool is_id)
{
    const struct life *found = NULL;
    bool has_steady = false;
    vec_each (other, all) {
        if (other.rows < FEWEST_ROWS || other.value == own.value)
            continue;
        bool is_apart = follows(other, own) || follows(own, other);
        if (is_apart && found)
            return NULL;
        found = is_apart ? &all->items[other_index] : found;
        has_steady |= !is_apart;
    }
    return found && (has_steady || is_id) && own.rows >= FEWEST_ROWS &&
                   own.rows + found->rows >= FEWEST_TOGETHER
               ? found
               : NULL;
}

static bool is_named(struct subject *subject, const char *value)
{
    vec_each (expr, subject_exprs(subject))
        if (expr->kind == EXPR_CONSTANT && text_equal(expr->name, value))
            return true;
    return false;
}

void check_renamed_values(struct subject *subject, struct expr *operand, const exprs *literals)
{
    struct field *field = operand->field ? field_origin(operand->field) : NULL, *time = NULL;
    /* The latest rows have not yet come to the last status. */
    if (!field || !field->source->relation || NAME_ENDS_IN(subject, field->name, statuses))
        return;
    vec_each (other, &field->source->fields)
        time = !time && type_is_moment(other->type) ? other : time;
    int64_t rows =
        time ? table_rows(subject, table_of_relation(subject, field->source->relation)) : 0;
    if (rows < FEWEST_TOGETHER || rows >= LARGE_TABLE_ROWS)
        return;
    struct reading reading;
    lives all = lives_of(&reading, subject, field, time);
    vec_each (literal, literals)
        vec_each (own, &all) {
            const struct life *other =
                text_equal(own.value, literal->name)
                    ? stand_in(&all, own, name_is_id(subject->workspace->words, field->name))
                    : NULL;
            if (!other || is_named(subject, other->value))
                continue;
            const char *name = subject_excerpt(subject, operand->span);
            cJSON *finding =
                finding_of(subject, &renamed, name, literal->span,
                           (const char *[]){name, spell_text(subject->speller, own.value),
                                            spell_text(subject->speller, other->value),
                                            follows(*other, own) ? "from" : "until"});
            struct suspect suspect = {literal->query, .operand = operand};
            vec_push(subject->arena, &suspect.parts, literal);
            vec_push(subject->arena, &suspect.names, other->value);
            finding_show(subject, finding, reading);
            finding_number(finding, "rows missed", other->rows);
            finding_weight(finding, other->rows, rows);
            finding_suspect(subject, finding, suspect);
            return;
        }
}
