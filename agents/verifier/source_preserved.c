/* structure.5: a modified model still drives from the table that it did at the base. */
#include "agents/facts/base_version.h"
#include "agents/facts/compare.h"
#include "agents/facts/edit_match.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "spec/spec.h"

#define MESSAGE "the model now drives from {}, and did from {}{}"
static const struct kind unasked = {"source-changed",
                                    STATUS_FAIL,
                                    MESSAGE,
                                    "If that is meant, name the new table in --task.",
                                    .fails_anywhere = true,
                                    .is_symptom = true},
                         changed = {"source-changed", STATUS_WARN, MESSAGE, .is_symptom = true},
                         asked = {"source-changed", STATUS_PASS, .message = MESSAGE},
                         dropped = {"source-dropped", STATUS_WARN,
                                    .message = "the model no longer reads {}"};

static bool has_outer_join(const struct sql *sql)
{
    vec_each (query, &sql->queries)
        vec_each (join, &query->joins)
            if (query_is_own(query) && join->join_type != JOIN_INNER)
                return true;
    return false;
}

/* The reference as the base wrote it, such as var('orders'), or else a plain ref(). */
static const char *old_reference(struct subject *subject, const struct source *old,
                                 const struct dbt_node *node)
{
    const char *written = subject_base_source(subject, old->name_span);
    if (written)
        return written;
    return arena_printf(subject->arena, "{{ %s }}", jinja_reference(subject->arena, node));
}

static struct remedy old_source_remedy(struct subject *subject, const struct source *now,
                                       const struct source *old, const struct dbt_node *node)
{
    struct arena *arena = subject->arena;
    struct remedy remedy = {.summary = arena_printf(arena, "read %s again", node->name),
                            .bullet = SPEC_DRIVING_TABLE,
                            .bullet_text = node->name,
                            .alone = true};
    const char *table = node->relation_name;
    if (!table)
        table = arena_printf(arena, "(%s\n)%s", node->compiled_code ? node->compiled_code : "",
                             now->has_alias ? "" : " as _old");
    vec_push(arena, &remedy.patches,
             (struct patch){.span = now->name_span,
                            .text = table,
                            .jinja = old_reference(subject, old, node)});
    return remedy;
}

/* The edit does in this model what the old table did: the rows are the base's, and would not be
 * with the old table back. SQL that no longer runs gives other rows. */
static enum answer is_rewrite(struct subject *subject, const struct remedy *remedy)
{
    struct point now = point_changed(subject, NULL);
    enum answer as_at_base =
        same_rows(subject, now,
                  point_tentative(point_of(subject->speller,
                                           cut_changed(subject->arena, subject->base_sql, NULL))));
    return as_at_base == YES
               ? answer_not(same_rows(subject, now,
                                      point_tentative(point_changed(subject, &remedy->patches))))
               : as_at_base;
}

/* Why a change of source is no fault, whatever was asked for; or NULL. */
static const char *excuse(struct subject *subject, const struct source *old,
                          const struct dbt_node *new_node, bool is_reordered)
{
    const struct dbt_node *old_node = workspace_node_of(subject->workspace, old);
    if (!old_node || (dbt_node_has_relation(old_node) && !old->relation))
        return ", which is gone";
    if (new_node && node_is_built_from(subject->workspace, subject->arena, new_node, old_node))
        return ", from which it is built";
    if (new_node && new_node->version && text_equal(new_node->bare_name, old_node->bare_name))
        return ", another version of it";
    if (is_reordered && !has_outer_join(subject->sql) && !has_outer_join(subject->base_sql))
        return ", in an inner join whose order does not matter";
    return NULL;
}

static bool spec_names_only(struct subject *subject, const char *old_name, const char *new_name)
{
    const char *driving =
        spec_bullet(subject->workspace->spec, subject->node->name, SPEC_DRIVING_TABLE);
    if (!driving)
        driving = spec_bullet(subject->workspace->spec, subject->node->name, SPEC_SOURCE);
    return text_mentions(driving, old_name) && !text_mentions(driving, new_name);
}

static void judge(struct subject *subject, const struct source *now, const struct source *old)
{
    const struct dbt_node *new_node = workspace_node_of(subject->workspace, now);
    const struct dbt_node *old_node = workspace_node_of(subject->workspace, old);
    const char *new_name = new_node ? new_node->name : source_label(now);
    const char *old_name = old_node ? old_node->name : source_label(old);
    const char *task = subject->workspace->task;
    if (text_mentions(task, new_node ? new_node->bare_name : new_name) ||
        text_mentions(task, source_label(now))) {
        FINDING(subject, &asked, old_name, now->name_span, new_name, old_name,
                ", as the task asks");
        return;
    }
    /* The old table was then moved into a join, and no reference took its place. */
    bool is_reordered =
        table_times_read(subject->sql, old) >= table_times_read(subject->base_sql, old);
    const char *why = excuse(subject, old, new_node, is_reordered);
    struct remedy remedy =
        why || !old_node ? (struct remedy){0} : old_source_remedy(subject, now, old, old_node);
    enum answer is_same = why ? NO : is_rewrite(subject, &remedy);
    if (is_same == UNKNOWN)
        return;
    why = is_same == YES ? ", with the same result" : why;
    /* With nothing written against it, the edit is taken as meant. */
    bool is_unasked = !why && (task || spec_names_only(subject, old_name, new_name));
    cJSON *finding = FINDING(subject, is_unasked ? &unasked : &changed, old_name, now->name_span,
                             new_name, old_name, why ? why : "");
    if (is_unasked && !is_reordered)
        finding_offer(subject, finding, &remedy);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (subject->change != DBT_MODIFIED) {
        finding_add(subject, STATUS_NA, "not-modified", NULL, "the model is %s",
                    dbt_change_name(subject->change));
        return 0;
    }
    struct error base_error;
    struct sql *base = subject_base_sql(&base_error, subject);
    if (!base) {
        report_no_base(subject, STATUS_NA, &base_error);
        return 0;
    }
    sources before = query_driving_sources(subject->arena, base->root, true);
    sources after = query_driving_sources(subject->arena, subject->sql->root, true);
    const struct source *old = table_not_among(&before, &after);
    const struct source *now = table_not_among(&after, &before);
    if (old && now)
        judge(subject, now, old);
    else if (old && !table_times_read(subject->sql, old))
        FINDING(subject, &dropped, source_label(old), NOWHERE, source_label(old));
    return 0;
}

const struct check check_source_preserved = {
    .id = "structure.5",
    .title = "source preserved",
    .purpose = "A modified model still drives from the table that it did before.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
