/* structure.5: a modified model still drives from the table that it did at the base. */
#include "agents/facts/compare.h"
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "agents/runtime/base_version.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "spec/spec.h"

static bool is_same_table(struct subject *subject, const struct source *left,
                          const struct source *right)
{
    const struct dbt_node *node = workspace_node_of(subject->workspace, left);
    if (node || left->relation)
        return node ? node == workspace_node_of(subject->workspace, right)
                    : left->relation == right->relation;
    return text_equal_nocase(source_label(left), source_label(right));
}

static const struct source *first_not_among(struct subject *subject, const sources *list,
                                            const sources *others)
{
    vec_each (source, list) {
        bool found = false;
        vec_each (other, others)
            found |= is_same_table(subject, source, other);
        if (!found)
            return source;
    }
    return NULL;
}

static size_t times_read(struct subject *subject, const struct sql *sql,
                         const struct source *wanted)
{
    size_t count = 0;
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            count +=
                query_is_own(query) && table->path.count && is_same_table(subject, wanted, table);
    return count;
}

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
 * with the old table back. */
static bool is_rewrite(struct subject *subject, const struct remedy *remedy)
{
    struct error ignored; /* what does not run gives other rows */
    bool as_at_base = false, as_with_old_table = false;
    compare_rows(&as_at_base, &ignored, subject, cut_changed(subject->arena, subject->sql, NULL),
                 cut_changed(subject->arena, subject->base_sql, NULL));
    if (as_at_base)
        compare_changed(&as_with_old_table, &ignored, subject, &remedy->patches);
    return as_at_base && !as_with_old_table;
}

static void judge(struct subject *subject, const struct source *now, const struct source *old)
{
    const struct dbt_node *new_node = workspace_node_of(subject->workspace, now);
    const struct dbt_node *old_node = workspace_node_of(subject->workspace, old);
    const char *new_name = new_node ? new_node->name : source_label(now);
    const char *old_name = old_node ? old_node->name : source_label(old);
    const char *task = subject->workspace->task, *why = "";
    /* The old table was then moved into a join, and no reference took its place. */
    bool is_reordered =
        times_read(subject, subject->sql, old) >= times_read(subject, subject->base_sql, old);
    enum status status = STATUS_WARN;
    struct remedy remedy = {0};
    if (text_mentions(task, new_node ? new_node->bare_name : new_name) ||
        text_mentions(task, source_label(now))) {
        status = STATUS_PASS;
        why = ", as the task asks";
    } else if (!old_node || (dbt_node_has_relation(old_node) && !old->relation)) {
        why = ", which is gone";
    } else if (new_node &&
               node_is_built_from(subject->workspace, subject->arena, new_node, old_node)) {
        why = ", from which it is built";
    } else if (new_node && new_node->bare_name &&
               text_equal(new_node->bare_name, old_node->bare_name) && new_node->version) {
        why = ", another version of it";
    } else if (is_reordered && !has_outer_join(subject->sql) &&
               !has_outer_join(subject->base_sql)) {
        why = ", in an inner join whose order does not matter";
    } else {
        remedy = old_source_remedy(subject, now, old, old_node);
        status = is_rewrite(subject, &remedy) ? STATUS_WARN : STATUS_FAIL;
        why = status == STATUS_WARN ? ", with the same result" : "";
    }
    cJSON *finding =
        finding_add(subject, status, "source-changed", old_name,
                    "the model now drives from %s, and did from %s%s", new_name, old_name, why);
    finding_locate(subject, finding, now->name_span);
    finding_is_symptom(finding);
    if (status != STATUS_FAIL)
        return;
    finding_hint(finding, "If that is meant, name the new table in --task.");
    if (!is_reordered)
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
    const struct source *old = first_not_among(subject, &before, &after);
    const struct source *now = first_not_among(subject, &after, &before);
    if (old && now)
        judge(subject, now, old);
    else if (old && !times_read(subject, subject->sql, old))
        finding_add(subject, STATUS_WARN, "source-dropped", source_label(old),
                    "the model no longer reads %s", source_label(old));
    return 0;
}

const struct check check_source_preserved = {
    .id = "structure.5",
    .title = "source preserved",
    .purpose = "A modified model still drives from the table that it did before.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
