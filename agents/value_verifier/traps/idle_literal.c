/* A literal misses the rows that it is meant for, because the data spells it otherwise. */
#include <ctype.h>
#include <string.h>

#include "agents/facts/extraction.h"
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

enum { MOST_VALUES = 500, LONGEST_VALUE = 80, SHORTEST_WORD = 5, LONGEST_ENDING = 3 };

static const struct kind misspelt = {"other-spelling", STATUS_WARN,
                                     "{} is compared with {}, and the data has {}",
                                     .hint = "Use the data's spelling, or bring both to one form."},
                         other_case = {
                             "other-spelling", STATUS_WARN,
                             "{} has values that match the pattern {} only in another case",
                             .hint = "Use ILIKE, or bring both to one case."};

/* One value, and all the literals that the model compares it with. */
struct compared {
    struct expr *operand;
    const char *value; /* at `look` */
    struct look look;
    exprs literals;
    const char *identity;
};
typedef VEC(struct compared *) comparisons;

static bool is_word(const struct expr *literal)
{
    if (literal->kind != EXPR_CONSTANT || !literal->is_string)
        return false;
    for (const char *c = literal->name; *c; c++)
        if (isalpha((unsigned char)*c))
            return strlen(literal->name) < LONGEST_VALUE;
    return false;
}

/* A column is read in its own table, which needs no join and no filter may have emptied. */
static struct compared *compared_of(comparisons *list, struct subject *subject,
                                    struct expr *operand)
{
    struct arena *arena = subject->arena;
    struct field *origin = operand->field ? field_origin(operand->field) : NULL;
    bool is_stored = origin && origin->source->relation && !origin->twin;
    enum type_family family = operand_family(operand);
    if ((family != TYPE_TEXT && family != TYPE_UNKNOWN) || operand_is_fixed(arena, operand) ||
        (!is_stored && !operand_is_of_row(arena, operand)))
        return NULL;
    const char *value = is_stored ? field_sql(arena, origin) : expr_sql(arena, operand);
    if (!value)
        return NULL;
    const char *identity =
        is_stored ? arena_printf(arena, "%s.%s", origin->source->relation->sql, origin->name)
                  : arena_printf(arena, "%zu %s", operand->query->span.start, value);
    vec_each (known, list)
        if (text_equal(known->identity, identity))
            return known;
    struct compared *added = NEW(arena, struct compared);
    *added = (struct compared){
        operand, value, look_at_source(subject, is_stored ? origin->source : operand->query->from),
        .identity = identity};
    vec_push(arena, list, added);
    return added;
}

/* A letter more or less, two letters swapped, or another ending. Not another letter or digit, which
 * as often makes another word. */
static bool is_slip(const char *one, const char *other)
{
    if (strlen(one) > strlen(other))
        return is_slip(other, one);
    size_t same = 0, extra = strlen(other) - strlen(one);
    while (one[same] && one[same] == other[same])
        same++;
    if (strlen(one) < SHORTEST_WORD || !same || strpbrk(other + same, "0123456789"))
        return false;
    if (!one[same])
        return extra <= LONGEST_ENDING;
    if (extra)
        return text_equal(one + same, other + same + 1);
    return one[same] == other[same + 1] && one[same + 1] == other[same] &&
           text_equal(one + same + 2, other + same + 2);
}

/* The same with a word more at one end, as `CH 22` is to `22`. */
static bool has_word_more(const char *longer, const char *shorter)
{
    size_t length = strlen(shorter), extra = strlen(longer) - length;
    return length > 1 && strlen(longer) > length + 1 &&
           ((text_ends_with(longer, shorter) && strchr(" _-:./", longer[extra - 1])) ||
            (text_starts_with(longer, shorter) && strchr(" _-:./", longer[length])));
}

static strings values_of(struct subject *subject, const struct compared *compared)
{
    const struct speller *speller = subject->speller;
    const char *item =
        SPELL(speller, NAMED,
              SPELL(speller, TEXT_START, compared->value, spell_number(speller, LONGEST_VALUE)),
              "_value");
    struct reading listed = PROBE(subject->prober,
                                  point_first(speller, point_tentative(compared->look.first),
                                              SPELL(speller, DISTINCT, item), MOST_VALUES),
                                  {NULL, SPELL(speller, VALUES_LISTED, "_value")});
    const char *text = listed.rows ? rows_text(listed.rows, 0, 0) : NULL;
    strings values = text_split(subject->arena, text ? text : "", "\x1f");
    strings_sort(&values);
    return values;
}

static int64_t rows_with(struct subject *subject, const struct compared *compared, const char *test)
{
    struct reading count = PROBE(subject->prober, point_tentative(compared->look.whole),
                                 {NULL, SPELL(subject->speller, ROWS_WHERE, test)});
    return count.rows ? reading_int(count, 0) : -1;
}

/* Two words for yes, or for no, in a column that has hardly any others. */
static bool mean_the_same(struct subject *subject, const char *one, const char *other,
                          const strings *values)
{
    const strings *yes = &subject->workspace->words->affirmatives,
                  *no = &subject->workspace->words->denials;
    size_t answers = 0;
    if (!(strings_has(yes, one) && strings_has(yes, other)) &&
        !(strings_has(no, one) && strings_has(no, other)))
        return false;
    vec_each (value, values)
        answers += strings_has_nocase(yes, value) || strings_has_nocase(no, value);
    return answers * 4 >= values->count * 3;
}

static bool differ_by_a_word(const char *one, const char *other)
{
    return has_word_more(one, other) || has_word_more(other, one);
}

/* A word that the data adds or drops, it does so for most of the values that are asked for. */
static bool most_differ_by_a_word(struct arena *arena, const exprs *literals, const strings *values)
{
    strings asked = {0}, near = {0};
    vec_each (literal, literals) {
        if (strings_has(values, literal->name))
            return false;
        strings_add_once(arena, &asked, literal->name);
        vec_each (value, values)
            if (differ_by_a_word(literal->name, value))
                strings_add_once(arena, &near, literal->name);
    }
    return near.count * 2 >= asked.count;
}

/* Adds the data's other spellings of a literal, each as a pair of that literal and its text. */
static void add_spellings(struct suspect *suspect, struct subject *subject,
                          const struct compared *compared, struct expr *literal,
                          const strings *values)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *bare = bare_letters(arena, literal->name);
    strings written = {0};
    vec_each (other, &compared->literals)
        vec_push(arena, &written, other->name);
    vec_each (value, values) {
        const char *theirs = bare_letters(arena, value);
        bool is_alike = text_equal(bare, theirs) || mean_the_same(subject, bare, theirs, values);
        bool is_near =
            is_slip(bare, theirs) || (differ_by_a_word(literal->name, value) &&
                                      most_differ_by_a_word(arena, &compared->literals, values));
        if (strings_has(&written, value) ||
            (!is_alike && (strings_has(values, literal->name) || !is_near)))
            continue;
        const char *is_ours =
            SPELL(speller, EQUAL, compared->value, spell_text(subject->speller, literal->name));
        const char *is_theirs =
            SPELL(speller, EQUAL, compared->value, spell_text(subject->speller, value));
        int64_t found = rows_with(subject, compared, is_ours);
        int64_t missed = rows_with(
            subject, compared, SPELL(speller, BOTH, is_theirs, SPELL(speller, NOT_TRUE, is_ours)));
        /* Codes of a letter or two may differ by their case alone. */
        if (missed > 0 &&
            (!found || (is_alike && (strlen(bare) > 1 || !text_equal(bare, theirs))))) {
            vec_push(arena, &suspect->parts, literal);
            vec_push(arena, &suspect->names, value);
        }
    }
}

static void check_compared(struct subject *subject, const struct compared *compared)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings values = values_of(subject, compared), ours = {0}, theirs = {0};
    struct suspect suspect = {.operand = compared->operand};
    vec_each (literal, &compared->literals)
        add_spellings(&suspect, subject, compared, literal, &values);
    if (!suspect.parts.count) {
        check_renamed_values(subject, compared->operand, &compared->literals);
        return;
    }
    vec_each (literal, &suspect.parts) {
        strings_add_once(arena, &ours, spell_text(subject->speller, literal->name));
        strings_add_once(arena, &theirs,
                         spell_text(subject->speller, suspect.names.items[literal_index]));
    }
    const char *list = spell_list(speller, &theirs);
    struct reading counts = PROBE(
        subject->prober, point_tentative(compared->look.whole),
        {"rows missed", SPELL(speller, ROWS_WHERE, SPELL(speller, AMONG, compared->value, list))},
        {"rows", SPELL(speller, ROWS)});
    const char *name = subject_excerpt(subject, compared->operand->span);
    cJSON *finding = FINDING(subject, &misspelt, name, suspect.parts.items[0]->span, name,
                             spell_list(speller, &ours), list);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    suspect.query = suspect.parts.items[0]->query;
    finding_suspect(subject, finding, suspect);
}

static void check_pattern(struct subject *subject, struct expr *like,
                          const struct compared *compared)
{
    const struct speller *speller = subject->speller;
    const char *pattern = expr_sql(subject->arena, like->args.items[1]);
    const char *loosely = SPELL(speller, MATCHES_IN_ANY_CASE, compared->value, pattern);
    const char *missed =
        SPELL(speller, BOTH, loosely,
              SPELL(speller, NOT_TRUE, SPELL(speller, MATCHES, compared->value, pattern)));
    vec_each (other, subject_exprs(subject))
        if (other->is_string && text_equal_nocase(other->name, like->args.items[1]->name) &&
            !text_equal(other->name, like->args.items[1]->name))
            return;
    struct reading counts =
        LOOK_FOR(subject, compared->look, {"rows missed", SPELL(speller, ROWS_WHERE, missed)},
                 {"rows in any case", SPELL(speller, ROWS_WHERE, loosely)});
    if (!reading_int(counts, 0) || reading_int(counts, 0) * 5 < reading_int(counts, 1))
        return;
    const char *name = subject_excerpt(subject, like->args.items[0]->span);
    cJSON *finding = FINDING(subject, &other_case, subject_fingerprint(subject, like->span),
                             like->span, name, pattern);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    finding_suspect(subject, finding, (struct suspect){like->query, .expr = like});
}

/* `form_id = 71` */
static bool is_an_id(struct subject *subject, const struct expr *test)
{
    const struct expr *literal = test->args.items[1];
    return literal->kind == EXPR_CONSTANT && !literal->is_string &&
           name_is_id(subject->workspace->words, test->args.items[0]->field->name);
}

void check_literals(struct subject *subject)
{
    comparisons list = {0};
    vec_each (test, subject_exprs(subject)) {
        bool is_like = expr_is(test, "~~") || expr_is(test, "!~~");
        if (test->kind != EXPR_OPERATOR ||
            (!is_like &&
             !TEXT_IS_ANY(test->name, "=", "<>", "in", "is distinct from", "is not distinct from")))
            continue;
        if (expr_is(test, "=") && test->args.items[0]->field && is_an_id(subject, test))
            check_renamed_values(subject, test->args.items[0],
                                 &(exprs){test->args.items + 1, 1, 1});
        size_t place = !is_like && test->args.count == 2 && is_word(test->args.items[0]);
        vec_each (literal, &test->args) {
            struct compared *compared = literal_index != place && is_word(literal)
                                            ? compared_of(&list, subject, test->args.items[place])
                                            : NULL;
            if (compared && is_like)
                check_pattern(subject, test, compared);
            else if (compared)
                vec_push(subject->arena, &compared->literals, literal);
        }
    }
    vec_each (compared, &list)
        if (compared->literals.count)
            check_compared(subject, compared);
    if (!findings_have(subject->findings, STATUS_WARN))
        check_patterns(subject);
}
