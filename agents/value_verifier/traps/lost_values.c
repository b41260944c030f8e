/* A step makes NULL or blank of rows that had a value: a safe cast, a JSON path, a pattern, a CASE
 * with no branch for them. */
#include "agents/value_verifier/traps/lost_values.h"

#include <ctype.h>
#include <string.h>

#include "agents/facts/extraction.h"
#include "agents/facts/glance.h"
#include "agents/findings/check.h"
#include "lib/base/text.h"

/* Free text always holds some that no pattern or branch was meant for. */
enum { STRAY_ONE_IN = 100, SHORTEST_LABEL = 2 };

static const struct kind
    unconverted = {"lost-cast", STATUS_WARN, "this conversion gives NULL for some values of {}",
                   .hint = "They are in another format. Convert that too."},
    unread = {"lost-json", STATUS_WARN, "{} has values under {} that the path does not find",
              .hint = "JSON keys are case-sensitive, and a path names every level."},
    unmatched = {"lost-pattern", STATUS_WARN, "this pattern finds nothing in some values of {}",
                 .hint = "Widen it, if they hold what it looks for."},
    unmapped = {"lost-branch", STATUS_WARN,
                "this CASE has no branch for some values of {}, which become NULL",
                .hint = "Add a branch for them, or write ELSE NULL if that is meant."};

struct loss {
    const struct kind *kind;
    struct expr *step, *input;
    const char *given, *lost; /* conditions */
    const char *key;          /* of JSON */
    struct reading counts;
};
typedef VEC(struct loss) losses;

static bool tests_for_a_value(const struct expr *expr)
{
    return expr->kind == EXPR_OPERATOR &&
           TEXT_IS_ANY(expr->name, "is null", "is not null", "=", "<>", "in", "and", "or", "not");
}

/* The conditions under which no later argument of a COALESCE makes up for it. NULL for a step that
 * is only tested, and so may fail by design. */
static const char *without_fallback(struct subject *subject, struct expr *step, const char *lost)
{
    const struct speller *speller = subject->speller;
    for (; step->parent; step = step->parent) {
        if (tests_for_a_value(step->parent))
            return NULL;
        bool is_later = false;
        vec_each (other, &step->parent->args) {
            if (is_later && expr_is(step->parent, "coalesce") &&
                !operand_is_fixed(subject->arena, other))
                lost = SPELL(speller, BOTH, lost,
                             SPELL(speller, IS_NULL, expr_sql(subject->arena, other)));
            is_later |= other == step;
        }
    }
    return lost;
}

/* The one value that all the WHENs of a CASE with no ELSE ask about. */
static struct expr *mapped_value(struct arena *arena, struct expr *choice)
{
    if (choice->kind != EXPR_CASE || choice->args.count < 5 || operand_aggregate(choice) ||
        span_known(choice->args.items[choice->args.count - 1]->span) ||
        expr_is(choice->parent, "coalesce"))
        return NULL;
    struct expr *value = NULL;
    for (size_t i = 0; i + 1 < choice->args.count; i += 2) {
        exprs nodes = expr_nodes(arena, choice->args.items[i]);
        vec_each (node, &nodes) {
            if (node->field && value && value->field != node->field)
                return NULL;
            value = node->field ? node : value;
        }
    }
    return value;
}

static struct loss loss_at(struct subject *subject, struct expr *step)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct loss loss = {.step = step, .input = step->args.count ? step->args.items[0] : NULL};
    struct json_read read;
    if (json_read_of(&read, arena, step)) {
        loss = (struct loss){&unread, step, read.document, json_has_key(speller, read),
                             .key = read.key};
    } else if (step_is_sole_try(step)) {
        /* Words such as 'n/a' are what a safe cast is for. */
        loss.kind = &unconverted;
        loss.given = SPELL(speller, HAS_DIGIT, expr_sql(arena, loss.input));
    } else if (step->kind == EXPR_CALL && loss.input &&
               TEXT_IS_ANY(step->name, "regexp_extract", "regexp_substr", "split_part")) {
        loss.kind = &unmatched;
    } else if ((loss.input = mapped_value(arena, step))) {
        loss.kind = &unmapped;
        /* One that converts a text is not for words such as 'n/a' either. */
        fields converted = expr_fields(arena, step->args.items[1]);
        if (vec_has(&converted, loss.input->field) &&
            type_family_is_number(operand_family(step->args.items[1])) &&
            !type_family_is_number(operand_family(loss.input)))
            loss.given = SPELL(speller, HAS_DIGIT, expr_sql(arena, loss.input));
    }
    if (!loss.kind || !operand_is_of_row(arena, step) || operand_is_fixed(arena, loss.input))
        return (struct loss){0};
    if (!loss.given)
        loss.given =
            SPELL(speller, NOT_TRUE, SPELL(speller, IS_BLANK, expr_sql(arena, loss.input)));
    const char *fails = loss.kind == &unmapped    ? case_passes(speller, step, step->args.count)
                        : loss.kind == &unmatched ? SPELL(speller, IS_BLANK, expr_sql(arena, step))
                                                  : SPELL(speller, IS_NULL, expr_sql(arena, step));
    loss.lost = where_reached(
        speller, step, without_fallback(subject, step, SPELL(speller, BOTH, fails, loss.given)));
    loss.given = where_reached(speller, step, loss.given);
    return loss;
}

/* structure.3 explains a column that such a step leaves with nothing but NULL. */
static bool blanks_a_column(struct subject *subject, struct expr *step)
{
    const struct glance *glance = glance_model(subject);
    vec_each (output, &subject->sql->root->outputs) {
        if (!glance || !glance->rows || glance_column(glance, output->name).variety != ALL_NULL)
            continue;
        struct lineage lineage = lineage_of_output(subject->arena, output);
        bool is_explained = exprs_has(&lineage.exprs, step);
        vec_each (other, &lineage.exprs)
            is_explained &= !step_may_mean_null(other);
        if (is_explained)
            return true;
    }
    return false;
}

/* With some rows found, the key as it is written may be another object's too. */
static bool is_key_spelt_otherwise(struct subject *subject, const struct loss *loss)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *as_written =
        SPELL(speller, HAS_TEXT, SPELL(speller, TEXT, expr_sql(arena, loss->input)),
              spell_text(speller, arena_printf(arena, "\"%s\"", loss->key)));
    const char *otherwise = SPELL(speller, BOTH, loss->lost, SPELL(speller, NOT_TRUE, as_written));
    return reading_int(
        PROBE(subject->prober, loss->counts.point, {NULL, SPELL(speller, ROWS_WHERE, otherwise)}),
        0);
}

/* The longest word that whatever a pattern finds must have; or NULL. */
static const char *word_demanded(struct arena *arena, const struct expr *pattern)
{
    const char *word = NULL;
    size_t longest = SHORTEST_LABEL - 1;
    if (!pattern || !pattern->is_string || strchr(pattern->name, '|'))
        return NULL;
    for (const char *c = pattern->name; *c;) {
        size_t letters = 0;
        while (isalpha((unsigned char)c[letters]) || c[letters] == '_')
            letters++;
        if (letters > longest && c[letters] && strchr("=:\"", c[letters]))
            word = text_clip(arena, c, longest = letters);
        c += letters ? letters : *c == '\\' && c[1] ? 2 : *c == '[' ? strcspn(c, "]") : 1;
    }
    return word;
}

/* A pattern such as `tag=(…)` is not meant for the values that have no `tag`. */
static bool has_its_label(struct subject *subject, const struct loss *loss)
{
    const struct speller *speller = subject->speller;
    const char *word = word_demanded(subject->arena,
                                     loss->step->args.count > 1 ? loss->step->args.items[1] : NULL);
    if (!word)
        return true;
    const char *label = text_lower(subject->arena, word);
    const char *has =
        SPELL(speller, HAS_TEXT, SPELL(speller, LOWER, expr_sql(subject->arena, loss->input)),
              spell_text(speller, label));
    return reading_int(
        PROBE(subject->prober, loss->counts.point,
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, BOTH, loss->lost, has))}),
        0);
}

static bool is_surprising(struct subject *subject, const struct loss *loss)
{
    int64_t lost = reading_int(loss->counts, 0), given = reading_int(loss->counts, 1);
    if (!lost || (lost == given && blanks_a_column(subject, loss->step)))
        return false;
    if (loss->kind == &unread)
        return is_key_spelt_otherwise(subject, loss) || lost * 4 >= given;
    if (loss->kind == &unconverted)
        return true;
    /* What fits only a few values is there to pick them. */
    bool mostly_fits = lost * 2 <= given && lost * STRAY_ONE_IN >= given;
    if (loss->kind == &unmapped)
        return mostly_fits;
    return (lost == given && lost > 2) ||
           (mostly_fits && lost > 1 && !expr_is(loss->step, "split_part") &&
            has_its_label(subject, loss));
}

static void report(struct subject *subject, const losses *all, size_t first)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct loss loss = all->items[first];
    struct suspect suspect = {loss.step->query, .expr = loss.step, .operand = loss.input};
    vec_each (other, all) {
        if (other.kind != loss.kind || other.step->query != loss.step->query ||
            !exprs_alike(arena, other.input, loss.input))
            continue;
        if (other_index < first)
            return;
        vec_push(arena, &suspect.parts, other.step);
        if (other.key)
            strings_add_once(arena, &suspect.names, other.key);
    }
    const char *input = subject_excerpt(subject, loss.input->span);
    cJSON *finding = FINDING(subject, loss.kind, input, loss.step->span, input,
                             strings_join(arena, &suspect.names, ", "));
    finding_show(subject, finding, loss.counts);
    finding_weight(finding, reading_int(loss.counts, 0), reading_int(loss.counts, 1));
    finding_suspect(subject, finding, suspect);
    if (loss.kind != &unread)
        finding_show_rows(subject, finding,
                          point_select(speller, point_where(speller, loss.counts.point, loss.lost),
                                       SPELL(speller, DISTINCT, expr_sql(arena, loss.input)), ""));
}

static void check_steps(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    losses found = {0};
    vec_each (step, subject_exprs(subject)) {
        if (step->clause != CLAUSE_SELECT || check_band_gaps(subject, step))
            continue;
        struct loss loss = loss_at(subject, step);
        if (!loss.lost || !loss.given)
            continue;
        loss.counts = LOOK_FOR(subject, look_at_input(subject, step->query),
                               {"values lost", SPELL(speller, ROWS_WHERE, loss.lost)},
                               {"values going in", SPELL(speller, ROWS_WHERE, loss.given)});
        if (is_surprising(subject, &loss))
            vec_push(subject->arena, &found, loss);
    }
    for (size_t i = 0; i < found.count; i++)
        report(subject, &found, i);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!subject->in_scope)
        return 0;
    check_steps(subject);
    vec_each (query, &subject->sql->queries)
        if (query_is_measurable(query) && query->from) {
            check_null_operands(subject, query);
            check_emptied_sides(subject, query);
        }
    vec_each (step, subject_exprs(subject)) {
        if (step->clause == CLAUSE_SELECT) {
            check_blanks(subject, step);
            check_cut_text(subject, step);
            check_whole_match(subject, step);
        }
        check_time_parts(subject, step);
        check_blank_as_value(subject, step);
    }
    check_value_slots(subject);
    check_dead_columns(subject);
    if (!subject->is_trial)
        check_gone_empty(subject);
    return 0;
}

const struct check check_lost_values = {
    .id = "trap.lost-values",
    .title = "values lost",
    .purpose = "No step makes NULL or blank of rows that had a value.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
