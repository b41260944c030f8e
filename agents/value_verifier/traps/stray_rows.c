/* Rows that a filter should have left out: their table marks them, or they lack their id. */
#include "agents/value_verifier/traps/stray_rows.h"

#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/kin.h"
#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum { FEWEST_ROWS = 6, MOST_BRANCHES = 8 };

static const struct kind
    marked = {"marked-rows", STATUS_WARN,
              "{} marks {} of {} rows by {}, and the model takes them without reading it",
              .hint = "Leave them out or, if they belong, pass the column on."},
    unfiltered =
        {"marked-rows", STATUS_WARN,
         "another branch of the UNION has {}, and this one keeps {} of {} rows that fail it",
         .hint = "Filter the branches alike."},
    snapshots = {"marked-rows", STATUS_WARN,
                 "{} has its rows once for each {}, and the model adds up all {} of those",
                 .hint = "Keep one of them, such as the latest, or group by it."},
    no_id = {"null-group", STATUS_WARN,
             "the {} of {} rows with no {} are grouped as if NULL were one more",
             .hint = "Leave them out, or give them a label."};

/* A condition for the rows that belong, in the model's style, and one for the others. */
struct mark {
    const char *keeps, *strays;
};

static const char *dead_statuses(struct subject *subject, const char *column)
{
    const struct speller *speller = subject->speller;
    strings words = {0};
    vec_each (word, &subject->workspace->words->dead_rows)
        vec_push(subject->arena, &words, spell_text(subject->speller, word));
    return SPELL(speller, AMONG, SPELL(speller, LOWER, column), spell_list(speller, &words));
}

/* `keeps` is NULL for a status, whose values are not known yet. */
static struct mark mark_of(struct subject *subject, struct field *field)
{
    struct arena *arena = subject->arena;
    const struct speller *speller =
        &(struct speller){arena, subject->speller->dialect, edit_shouts(field->source->owner)};
    const char *name = edit_field_name(arena, field);
    enum type_family family = family_of_field(field);
    bool is_dead = NAME_SAYS(subject, field->name, dead_rows),
         is_live = NAME_SAYS(subject, field->name, live_rows),
         is_bit = family == TYPE_INTEGER && (NAME_ENDS_IN(subject, field->name, dead_rows) ||
                                             NAME_ENDS_IN(subject, field->name, live_rows));
    if (family == TYPE_TEXT && NAME_ENDS_IN(subject, field->name, statuses))
        return (struct mark){NULL, dead_statuses(subject, name)};
    if (is_dead == is_live)
        return (struct mark){0};
    if (family == TYPE_BOOLEAN)
        return is_dead ? (struct mark){SPELL(speller, NOT_TRUE, name), name}
                       : (struct mark){name, SPELL(speller, NEGATED, name)};
    if (is_bit)
        return (struct mark){is_dead
                                 ? SPELL(speller, EQUAL, SPELL(speller, ZERO_IF_NULL, name), "0")
                                 : SPELL(speller, EQUAL, name, "1"),
                             SPELL(speller, EQUAL, name, is_dead ? "1" : "0")};
    if (is_dead && type_is_moment(field->type) && !name_has(arena, field->name, "test"))
        return (struct mark){SPELL(speller, IS_NULL, name), SPELL(speller, NOT_NULL, name)};
    return (struct mark){0};
}

bool field_is_read(struct subject *subject, const struct field *field)
{
    struct arena *arena = subject->arena;
    struct lineage lineage = lineage_of_rows(arena, subject->sql);
    vec_each (output, &subject->sql->root->outputs) {
        struct lineage value = lineage_of_output(arena, output);
        vec_each (read, &value.fields)
            vec_push(arena, &lineage.fields, read);
    }
    vec_each (read, &lineage.fields)
        if (read->source->relation == field->source->relation &&
            text_equal(read->name, field->name))
            return true;
    return subject->sql->root->is_open;
}

static void report(struct subject *subject, cJSON *finding, struct reading counts,
                   struct suspect suspect, const char *keeps)
{
    if (keeps)
        vec_push(subject->arena, &suspect.names, keeps);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    finding_suspect(subject, finding, suspect);
}

/* Most rows of a table are sound, or else the word means something else. */
static bool are_few(struct reading counts)
{
    return reading_int(counts, 0) && reading_int(counts, 1) >= FEWEST_ROWS &&
           reading_int(counts, 0) * 5 <= reading_int(counts, 1) * 2;
}

/* The model passes the table's id on, and its readers ask only for the rows that they have kept. */
static bool serves_as_lookup(struct subject *subject, struct source *table)
{
    vec_each (output, &subject->sql->root->outputs) {
        struct field *origin = output->field ? field_origin(output->field) : NULL;
        if (!origin || origin->source != table ||
            !node_is_only_looked_up(subject->arena, subject->workspace, subject->node,
                                    output->name))
            continue;
        struct table_key id = {0};
        vec_push(subject->arena, &id.names, field_column_name(origin));
        if (table_repeats_key(subject, table_of_relation(subject, table->relation), id) != YES)
            return true;
    }
    return false;
}

static bool check_mark(struct subject *subject, struct field *field)
{
    const struct speller *speller = subject->speller;
    struct source *table = field->source;
    struct mark mark = mark_of(subject, field);
    if (!mark.strays || field_is_read(subject, field))
        return false;
    const char *name = edit_field_name(subject->arena, field),
               *value = SPELL(speller, ONLY_WHEN, mark.strays,
                              spell_as_text(speller, name, field->type));
    struct reading counts =
        LOOK_FOR(subject, look_at_input(subject, table->owner),
                 {"marked rows", SPELL(speller, ROWS_WHERE, mark.strays)},
                 {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, LEAST, value)});
    if (!are_few(counts) || serves_as_lookup(subject, table))
        return false;
    if (!mark.keeps)
        mark.keeps = SPELL(speller, DIFFERENT, name,
                           spell_text(subject->speller, rows_text(counts.rows, 0, 2)));
    cJSON *finding = finding_of(
        subject, &marked, field->name, table->span,
        (const char *[]){source_label(table), spell_number(speller, reading_int(counts, 0)),
                         spell_number(speller, reading_int(counts, 1)), field->name});
    report(subject, finding, counts, (struct suspect){table->owner, .side = table}, mark.keeps);
    return true;
}

/* A date that tells copies of a table apart, and is no row's own start, end or change. */
static bool check_snapshots(struct subject *subject, struct field *field)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct source *table = field->source;
    if (!type_is_moment(field->type) || !NAME_SAYS(subject, field->name, versions) ||
        NAME_SAYS(subject, field->name, change_times) || NAME_SAYS(subject, field->name, starts) ||
        NAME_SAYS(subject, field->name, ends) || field_is_read(subject, field))
        return false;
    queries readers = queries_from(arena, table->owner);
    bool is_added_up = false;
    vec_each (reader, &readers)
        vec_each (call, &reader->exprs)
            is_added_up |= (expr_is(call, "sum") || expr_is(call, "count")) && !call->distinct;
    if (!is_added_up)
        return false;
    struct field *id =
        table->fields.items[table->fields.items[0] == field && table->fields.count > 1];
    struct reading counts =
        PROBE(subject->prober, point_tentative(look_at_source(subject, table).first),
              {"snapshots", SPELL(speller, DISTINCT_VALUES, field_sql(arena, field))},
              {"rows", SPELL(speller, ROWS)},
              {NULL, SPELL(speller, DISTINCT_VALUES, field_sql(arena, id))});
    if (reading_int(counts, 0) < 2 || reading_int(counts, 2) * 3 > reading_int(counts, 1) * 2)
        return false;
    cJSON *finding = FINDING(subject, &snapshots, field->name, table->span, source_label(table),
                             field->name, spell_number(speller, reading_int(counts, 0)));
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 1) - reading_int(counts, 2),
                   reading_int(counts, 1));
    return true;
}

/* A deleted row may still be looked up. It counts where rows start from it, or are added up. */
static bool gives_rows(struct subject *subject, struct source *table)
{
    sources driving = query_driving_sources(subject->arena, subject->sql->root, false);
    vec_each (source, &driving)
        if (source == table)
            return true;
    queries readers = queries_from(subject->arena, table->owner);
    vec_each (reader, &readers) {
        driving = query_driving_sources(subject->arena, reader, false);
        if (reader->aggregates && driving.count && driving.items[0] == table)
            return true;
    }
    return false;
}

static bool is_summed(const struct source *table)
{
    vec_each (expr, &table->owner->exprs)
        if (expr->field && expr->field->source == table && expr_is(expr->parent, "sum"))
            return true;
    return false;
}

/* A group for each thing, or each pair of things, where some rows have no such thing. */
static void check_groups(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    exprs keys = query_lists_distinct(query) ? (exprs){0} : query->keys, ids = {0};
    vec_each (key, &keys)
        if (key->field && (name_is_id(subject->workspace->words, key->field->name) ||
                           NAME_ENDS_IN(subject, key->field->name, references)))
            vec_push(subject->arena, &ids, key);
    vec_each (id, &ids) {
        struct output *shown = query_output(subject->sql->root, id->field->name);
        bool is_first = id == keys.items[0] && query == sql_last_step(subject->sql),
             is_second = id_index && keys.count == 2 && !operand_is_padded(subject->arena, id);
        if ((!is_first && !is_second) || !shown ||
            glance_column(glance_model(subject), shown->name).has_no_null)
            continue;
        const char *value = expr_sql(subject->arena, id);
        struct reading counts =
            LOOK_FOR(subject, look_at_input(subject, query),
                     {"with none", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, value))},
                     {"rows", SPELL(speller, ROWS)});
        if (!reading_int(counts, 0) || reading_int(counts, 1) < FEWEST_ROWS ||
            reading_int(counts, 0) * 2 > reading_int(counts, 1))
            continue;
        cJSON *finding = FINDING(subject, &no_id, shown->name, query->clauses[CLAUSE_GROUP],
                                 spell_number(speller, reading_int(counts, 0)),
                                 spell_number(speller, reading_int(counts, 1)), shown->name);
        report(subject, finding, counts, (struct suspect){query, .operand = id},
               SPELL(speller_for(subject, query), NOT_NULL, value));
    }
}

/* The query that a branch's rows start in. */
static struct query *first_step(struct query *branch)
{
    while (branch->from && branch->from->query && !branch->where &&
           query_is_measurable(branch->from->query))
        branch = branch->from->query;
    return branch;
}

/* The namesake, in the table that `in` starts from, of the one column that a test reads; or NULL.
 * `changes` make the test read that. */
static struct field *tested_by(struct arena *arena, struct expr *term, patches *changes,
                               const struct query *in)
{
    struct field *tested = NULL, *theirs = NULL;
    exprs nodes = expr_nodes(arena, term);
    vec_each (node, &nodes) {
        if (node->subquery || node->output || (node->field && tested && node->field != tested))
            return NULL;
        tested = node->field ? node->field : tested;
    }
    struct source *table = tested && in->from ? source_leading(in->from) : NULL;
    if (!table || table->is_open || !table->relation ||
        table->relation == tested->source->relation ||
        !(theirs = source_field(table, tested->name)))
        return NULL;
    vec_each (node, &nodes)
        if (node->field)
            patch_replace(arena, changes, node->span, edit_field_name(arena, theirs));
    return theirs;
}

static bool is_used_for_rows(const struct field *field)
{
    vec_each (expr, &field->source->owner->exprs)
        if (expr->field == field && (expr->clause != CLAUSE_SELECT || expr->parent))
            return true;
    return false;
}

/* Branches over tables of one shape, of which one lacks a filter. Bounds of time share rows out. */
static bool check_branch(struct subject *subject, struct query *branch, struct query *model)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs terms = expr_conjuncts(arena, model->where);
    vec_each (term, &terms) {
        patches changes = {0};
        struct field *field =
            span_known(term->span) ? tested_by(arena, term, &changes, branch) : NULL;
        if (!field || is_used_for_rows(field) || type_is_moment(field->type))
            continue;
        const char *keeps = patches_apply(arena, subject->sql->text, term->span, &changes);
        keeps = expr_is(term, "or") ? SPELL(speller, BRACKETED, keeps) : keeps;
        struct reading counts = LOOK_FOR(
            subject, look_at_input(subject, branch),
            {"rows that fail it", SPELL(speller, ROWS_WHERE, SPELL(speller, NOT_TRUE, keeps))},
            {"rows", SPELL(speller, ROWS)});
        if (!are_few(counts))
            continue;
        cJSON *finding = FINDING(subject, &unfiltered, field->name, field->source->span,
                                 subject_excerpt(subject, term->span),
                                 spell_number(speller, reading_int(counts, 0)),
                                 spell_number(speller, reading_int(counts, 1)));
        report(subject, finding, counts, (struct suspect){.query = branch}, keeps);
        return true;
    }
    return false;
}

static void check_branches(struct subject *subject, struct query *query)
{
    vec_each (branch, &query->branches)
        vec_each (model, &query->branches)
            if (branch != model && branch_index < MOST_BRANCHES && model_index < MOST_BRANCHES &&
                check_branch(subject, first_step(branch), first_step(model)))
                return;
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries)
        if (subject->in_scope && query_is_measurable(query) &&
            text_equal(query->set_operator, "union"))
            check_branches(subject, query);
    vec_each (query, &subject->sql->queries) {
        if (!subject->in_scope || !query_is_measurable(query) || !query->from ||
            findings_have(subject->findings, STATUS_WARN))
            continue;
        struct source *table = source_leading(query->from);
        bool is_judged = table->relation && gives_rows(subject, table);
        vec_each (field, &table->fields)
            if (!is_judged || check_mark(subject, field) || check_snapshots(subject, field))
                break;
        vec_each (joined, &query->tables)
            if (joined != table && joined->relation && is_summed(joined))
                vec_each (field, &joined->fields)
                    if (findings_have(subject->findings, STATUS_WARN) || check_mark(subject, field))
                        break;
        if (table->relation && !findings_have(subject->findings, STATUS_WARN))
            check_named_rows(subject, table);
        if (!query->has_grouping_sets && !findings_have(subject->findings, STATUS_WARN))
            check_groups(subject, query);
    }
    return 0;
}

const struct check check_stray_rows = {
    .id = "trap.stray-rows",
    .title = "stray rows",
    .purpose =
        "No row that its table marks as deleted, or that lacks its id, is taken for a real one.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
