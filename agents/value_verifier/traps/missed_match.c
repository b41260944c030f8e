/* A join that misses some rows, for a reason that the SQL and the data show together. */
#include "agents/value_verifier/traps/missed_match.h"

#include "agents/facts/columns.h"
#include "agents/facts/join_links.h"
#include "agents/facts/joins.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"

static const struct kind
    one_sided = {"other-key", STATUS_WARN,
                 "the join to {} misses {} rows that match as {}, which is how the other side's "
                 "key is made",
                 .hint = "Make the key in the same way on both sides."},
    other_column = {"other-key", STATUS_WARN,
                    "the join to {} misses {} rows that would match on {}",
                    .hint = "Check which of the two columns holds the key."},
    unmatched_default = {"unmatched-default", STATUS_WARN,
                         "the join to {} misses {} rows whose key is the default of {}",
                         .hint =
                             "Add that value to the lookup, or give its columns a default too."};

struct inquiry {
    struct subject *subject;
    struct source *join;
    key_pairs pairs;
    strings others;
    size_t index; /* of the pair in question */
};

/* The join's conditions, with that pair's keys as given. */
static strings conditions_with(const struct inquiry *inquiry, const char *left, const char *right)
{
    struct subject *subject = inquiry->subject;
    strings all = {0};
    vec_each (pair, &inquiry->pairs)
        vec_push(subject->arena, &all,
                 pair_index == inquiry->index ? SPELL(subject->speller, EQUAL, left, right)
                 : pair.equality              ? expr_sql(subject->arena, pair.equality)
                                 : SPELL(subject->speller, EQUAL, pair.sql[0], pair.sql[1]));
    vec_each (other, &inquiry->others)
        vec_push(subject->arena, &all, other);
    return all;
}

/* Those of `rows`, which are the left side's, that have or lack a partner by these keys. */
static struct point rows_by(const struct inquiry *inquiry, struct point rows, bool is_found,
                            const char *left, const char *right)
{
    strings conditions = conditions_with(inquiry, left, right);
    return point_where(
        inquiry->subject->speller, rows,
        (is_found ? join_finds : join_misses)(inquiry->subject, inquiry->join, &conditions, NULL));
}

static struct point left_rows(const struct inquiry *inquiry)
{
    return point_filtered(inquiry->subject, inquiry->join->left, NULL);
}

static void report(const struct inquiry *inquiry, const struct kind *kind, struct reading missed,
                   const char *text, struct suspect suspect)
{
    struct subject *subject = inquiry->subject;
    struct arena *arena = subject->arena;
    const char *label = source_label(inquiry->join->right);
    cJSON *finding = FINDING(subject, kind, label, inquiry->join->name_span, label,
                             spell_number(subject->speller, reading_int(missed, 0)),
                             text_shorten(arena, text_one_line(arena, text), 80));
    finding_show(subject, finding, missed);
    finding_weight(finding, reading_int(missed, 0),
                   reading_int(probe_rows(subject->prober, left_rows(inquiry), NULL), 0));
    suspect.query = inquiry->join->owner;
    suspect.side = inquiry->join->right;
    finding_suspect(subject, finding, suspect);
}

/* A key that finds more is the right one only if it leaves the present matches alone, as last
 * year's does not, or if it is another column and those are few enough to be chance. */
static bool try_key(const struct inquiry *inquiry, const struct kind *kind, size_t side,
                    const char *key)
{
    struct subject *subject = inquiry->subject;
    const struct speller *speller = subject->speller;
    const struct key_pair *pair = &inquiry->pairs.items[inquiry->index];
    const char *left = side ? pair->sql[0] : key, *right = side ? key : pair->sql[1];
    strings strict = conditions_with(inquiry, pair->sql[0], pair->sql[1]);
    /* What differs only in its spelling is structure.3's. */
    struct point missing =
        rows_by(inquiry, left_rows(inquiry), false, SPELL(speller, LOOSE_KEY, pair->sql[0]),
                SPELL(speller, LOOSE_KEY, pair->sql[1]));
    missing = rows_by(inquiry, missing, false, pair->sql[0], pair->sql[1]);
    if (kind == &other_column)
        missing = point_where(speller, missing, SPELL(speller, NOT_NULL, pair->sql[0]));
    struct reading missed = probe_rows(subject->prober, missing, NULL),
                   found = probe_rows(subject->prober, rows_by(inquiry, missing, true, left, right),
                                      "rows that would match"),
                   matched =
                       PROBE(subject->prober,
                             point_where(speller, point_filtered(subject, inquiry->join, NULL),
                                         spell_all(speller, &strict)),
                             {NULL, SPELL(speller, ROWS)},
                             {NULL, SPELL(speller, ROWS_WHERE,
                                          SPELL(speller, DIFFERENT, key, pair->sql[side]))});
    int64_t gained = reading_int(found, 0), matches = reading_int(matched, 0);
    bool keeps_matches = !reading_int(matched, 1);
    if (!gained || (!matches && (!matched.rows || misses_are_told(subject, inquiry->join))) ||
        !(kind == &one_sided ? keeps_matches
                             : gained > 1 && (!matches || gained == reading_int(missed, 0)) &&
                                   (keeps_matches || matches < gained)))
        return false;
    struct suspect suspect = {0};
    vec_push(
        subject->arena, &suspect.rewrites,
        (struct rewrite){
            arena_printf(subject->arena, "join on %s in the place of %s", key, pair->sql[side]),
            key_rewritten(speller_for(subject, inquiry->join->owner), inquiry->join,
                          &inquiry->pairs, inquiry->index, side, key)});
    report(inquiry, kind, found, key, suspect);
    return true;
}

/* What computes a key, here or in a model above; NULL for a column as it was loaded. */
static struct expr *key_definition(struct subject *subject, const struct key_pair *pair,
                                   size_t side)
{
    return pair->fields[side] ? field_definition(subject->workspace, pair->fields[side])
                              : pair->operands[side];
}

/* `made`, with `key` for the one column that it reads; or NULL. */
static const char *applied_to(struct arena *arena, struct expr *made, const char *key)
{
    const struct field *input = NULL;
    patches changes = {0};
    exprs nodes = expr_nodes(arena, made);
    vec_each (node, &nodes) {
        if (node->subquery || node->output || (input && node->field && node->field != input))
            return NULL;
        if (node->field && span_known(node->span)) {
            input = node->field;
            patch_replace(arena, &changes, node->span, key);
        }
    }
    return input && span_known(made->span) && !expr_reads_many_rows(made)
               ? patches_apply(arena, made->query->sql->text, made->span, &changes)
               : NULL;
}

static bool check_one_sided(const struct inquiry *inquiry, size_t side)
{
    struct subject *subject = inquiry->subject;
    const struct key_pair *pair = &inquiry->pairs.items[inquiry->index];
    struct expr *own = key_definition(subject, pair, side),
                *theirs = key_definition(subject, pair, !side);
    if (!theirs || (theirs->kind != EXPR_CALL && theirs->kind != EXPR_CASE) ||
        !pair->fields[side] ||
        (own && own->kind == theirs->kind && text_equal(own->name, theirs->name)))
        return false;
    const char *key = applied_to(subject->arena, theirs, pair->sql[side]);
    return key && try_key(inquiry, &one_sided, side, key);
}

/* The left side has a column of the name of the right side's key, and is joined by another. */
static bool check_other_column(const struct inquiry *inquiry)
{
    struct arena *arena = inquiry->subject->arena;
    const struct key_pair *pair = &inquiry->pairs.items[inquiry->index];
    struct field *own = pair->fields[0], *theirs = pair->fields[1];
    if (!own || !theirs || text_equal_nocase(own->name, theirs->name))
        return false;
    vec_each (field, &own->source->fields)
        if (text_equal_nocase(field->name, theirs->name) &&
            !join_reads(arena, inquiry->join, field) && !text_equal_nocase(field->name, "id") &&
            field_origin(field)->source->relation != field_origin(theirs)->source->relation)
            return try_key(inquiry, &other_column, 0, field_sql(arena, field));
    return false;
}

static struct expr *default_of(const struct expr *made)
{
    struct expr *last = expr_is(made, "coalesce") && made->args.count
                            ? made->args.items[made->args.count - 1]
                            : NULL;
    return last && last->kind == EXPR_CONSTANT && *last->name && span_known(last->span) ? last
                                                                                        : NULL;
}

/* The author gave these rows a label so as to keep them, and the join loses them or blanks them. */
static bool check_default(const struct inquiry *inquiry)
{
    struct subject *subject = inquiry->subject;
    const struct speller *speller = subject->speller;
    const struct source *join = inquiry->join;
    const struct key_pair *pair = &inquiry->pairs.items[inquiry->index];
    struct expr *made = key_definition(subject, pair, 0), *value = default_of(made);
    if (!value || default_of(key_definition(subject, pair, 1)) || source_is_filtered(join->right) ||
        inquiry->others.count || inquiry->pairs.count > 1)
        return false;
    struct suspect suspect = {.operand = value};
    vec_each (output, &join->owner->outputs)
        if (output->expr && output->field && source_within(output->field->source, join->right) &&
            !type_family_is_number(family_of_field(output->field)))
            vec_push(subject->arena, &suspect.names, output->name);
    if (join->join_type == JOIN_LEFT && !suspect.names.count)
        return false;
    const char *is_default = SPELL(speller, EQUAL, pair->sql[0], expr_sql(subject->arena, value));
    struct point missing = rows_by(inquiry, left_rows(inquiry), false, pair->sql[0], pair->sql[1]);
    struct reading all = probe_rows(subject->prober, missing, NULL),
                   missed = probe_rows(subject->prober, point_where(speller, missing, is_default),
                                       "rows without a match");
    /* Where other values miss too, the lookup is not meant to be complete. */
    if (!reading_int(missed, 0) || reading_int(missed, 0) != reading_int(all, 0))
        return false;
    report(inquiry, &unmatched_default, missed, pair->sql[0], suspect);
    return true;
}

static void check_join(struct subject *subject, struct source *join)
{
    struct inquiry inquiry = {subject, .join = join};
    inquiry.pairs = key_pairs_of(&inquiry.others, subject->arena, join);
    check_backward_range(subject, join);
    if (check_range_gap(subject, join) || !inquiry.pairs.count ||
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    bool is_told = findings_have(subject->findings, STATUS_WARN);
    if (check_wrong_keys(subject, join) || join->join_type == JOIN_FULL)
        return;
    for (; inquiry.index < inquiry.pairs.count; inquiry.index++)
        if (check_one_sided(&inquiry, 0) || check_one_sided(&inquiry, 1) ||
            check_other_column(&inquiry) || check_default(&inquiry))
            return;
    if (!is_told)
        check_unmatched_rows(subject, join);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries)
        if (subject->in_scope && query_is_measurable(query))
            check_union_gap(subject, query);
    vec_each (query, &subject->sql->queries)
        vec_each (join, &query->joins)
            if (subject->in_scope && query_is_measurable(query) &&
                join_is_measurable(subject->arena, join) && join->join_type != JOIN_RIGHT)
                check_join(subject, join);
    return 0;
}

const struct check check_missed_match = {
    .id = "trap.missed-match",
    .title = "missed match",
    .purpose =
        "No join or UNION misses rows that nearly match, or loses amounts for want of a match.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
