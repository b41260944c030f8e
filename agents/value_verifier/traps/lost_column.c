/* A column is read that holds nothing, while one of nearly its name is filled and left unread. */
#include "agents/facts/glance.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

enum { FEWEST_ROWS = 8 };

static const struct kind dead = {"dead-column", STATUS_WARN,
                                 "{} is always NULL, as {} is, while {} is filled and not read",
                                 .hint = "Read the column that holds the values."};

static bool is_used(struct subject *subject, const struct field *column)
{
    vec_each (expr, subject_exprs(subject))
        if (expr->field && field_origin(expr->field) == column)
            return true;
    vec_each (output, &subject->sql->root->outputs)
        if (output->field && field_origin(output->field) == column)
            return true;
    return column->in_using;
}

/* A key is not another form of what it identifies. */
static bool names_alike(struct subject *subject, const char *one, const char *other)
{
    const struct vocabulary *words = subject->workspace->words;
    return name_is_id(words, one) == name_is_id(words, other) &&
           name_has(subject->arena, one, other);
}

static bool check_read(struct subject *subject, struct output *output, struct expr *read)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct field *column = field_origin(read->field);
    if (!column->source->relation || !query_is_measurable(column->source->owner))
        return false;
    vec_each (other, &column->source->fields) {
        bool is_like = names_alike(subject, other->name, column->name) ||
                       names_alike(subject, other->name, output->name);
        if (!is_like || is_used(subject, other))
            continue;
        struct reading counts =
            PROBE(subject->prober, point_tentative(point_source(speller, column->source, NULL)),
                  {"values in the other column", SPELL(speller, VALUES, field_sql(arena, other))},
                  {"values in this one", SPELL(speller, VALUES, field_sql(arena, column))},
                  {"rows", SPELL(speller, ROWS)});
        int64_t filled = reading_int(counts, 0);
        if (filled < FEWEST_ROWS || reading_int(counts, 1) || filled * 2 < reading_int(counts, 2))
            continue;
        cJSON *finding = FINDING(subject, &dead, output->name, read->span, output->name,
                                 column->name, other->name);
        finding_show(subject, finding, counts);
        finding_weight(finding, filled, reading_int(counts, 2));
        struct field *here = source_field(read->field->source, other->name);
        patches instead = {0};
        if (here)
            patch_replace(arena, &instead, read->span, edit_field_name(arena, here));
        if (here && !read->parent && !read->alias)
            patch_after(arena, &instead, read->span,
                        SPELL(speller_for(subject, read->query), NAMED, "",
                              spell_name(speller, read->field->name)));
        finding_suspect(
            subject, finding,
            suspect_rewritten(arena, read, arena_printf(arena, "read %s", other->name), instead));
        return true;
    }
    return false;
}

void check_dead_columns(struct subject *subject)
{
    const struct glance *glance = glance_model(subject);
    /* A slot that is misread explains its column already. */
    json_each (earlier, subject->findings)
        if (json_is(earlier, "kind", "lost-slot"))
            return;
    vec_each (output, &subject->sql->root->outputs) {
        if (!glance || !glance->rows || glance_column(glance, output->name).variety != ALL_NULL)
            continue;
        struct lineage lineage = lineage_of_output(subject->arena, output);
        vec_each (read, &lineage.exprs)
            if (read->field && query_is_own(read->query) && check_read(subject, output, read))
                break;
    }
}
