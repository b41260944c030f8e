#include "agents/privacy/outgoing.h"

#include <ctype.h>
#include <string.h>

#include "agents/facts/columns.h"
#include "agents/privacy/marks.h"
#include "agents/privacy/privacy.h"
#include "agents/privacy/rewrite.h"
#include "agents/privacy/taint.h"
#include "lib/base/text.h"
#include "lib/sql/patch.h"

#define WHY_WITHDRAWN "No rule repairs it, since the new SQL would hold a personal value."

struct outgoing {
    struct workspace *workspace;
    bool is_marked, is_traced;
    struct taint *taint;
};

/* What a part of the value is about. */
struct topic {
    struct arena *arena;
    struct workspace *workspace;
    struct taint *taint;         /* NULL without a warehouse: then any value may be personal */
    const struct dbt_node *node; /* NULL for a query of the user's own, or for the whole project */
    const char *code;
    bool is_near;
    const struct sql *sql; /* of the user's own query */
};

static const struct sql *read_sql(const struct topic *topic, const char *text)
{
    return text && topic->taint
               ? workspace_read_sql(&(struct error){0}, topic->arena, topic->workspace, text)
               : NULL;
}

static enum naming naming_in(struct topic *topic, const char *name)
{
    if (!topic->taint)
        return NAMES_PERSONAL_VALUES;
    if (!topic->is_near)
        return NAMES_SAFE_VALUES;
    const struct sql *sql = topic->node ? node_sql(topic->workspace, topic->node) : topic->sql;
    return taint_of_name(topic->taint, topic->node, sql, name);
}

/* Its query decides if it gives a column of that name, as a test's may from any table. */
static void mask_sample(struct topic *topic, cJSON *sample, const char *query)
{
    const struct sql *sql = read_sql(topic, query);
    bool is_near = !topic->taint || topic->is_near || (sql && taint_near_sql(topic->taint, sql));
    strings names = json_strings(topic->arena, json_get(sample, "columns"));
    vec_each (name, &names) {
        struct output *output = sql && !sql_is_opaque(sql) ? query_output(sql->root, name) : NULL;
        bool is_label = (!name_index && TEXT_IS_ANY(name, "row", "±")) ||
                        (text_equal(name, "copies") && naming_in(topic, name) == NAMES_NOTHING);
        if (is_near && !is_label &&
            (output ? taint_in_output(topic->taint, output)
                    : !topic->is_near || naming_in(topic, name) != NAMES_SAFE_VALUES))
            sample_mask_column(sample, name_index);
    }
}

static void mask_totals(struct topic *topic, cJSON *object)
{
    const char *column = json_text(object, "column");
    if (!column || !(json_get(object, "before") || json_get(object, "after")) ||
        naming_in(topic, column) == NAMES_SAFE_VALUES)
        return;
    for (cJSON *member = object->child, *next; member; member = next) {
        next = member->next;
        if (!text_equal(member->string, "column"))
            json_put_text(object, arena_strdup(topic->arena, member->string), WITHHELD);
    }
}

/* What the project's own SQL or its domain spells out is not from the data. */
static bool is_written(const struct topic *topic, const char *text)
{
    const struct domain *domain = topic->workspace->domain;
    const char *source = topic->node ? topic->node->raw_code : NULL;
    if (!*text || text_mentions(topic->code, text) || text_mentions(source, text) ||
        (topic->node && text_mentions(topic->node->relation_name, text)) ||
        (domain && strings_has_nocase(&domain->excluded, text)))
        return true;
    for (size_t i = 0; topic->node && i < topic->node->tests.count; i++)
        if (text_mentions(topic->node->tests.items[i]->compiled_code, text))
            return true;
    return false;
}

/* Whether a personal column is among the few tokens before a comparison. */
static bool compares_personal(struct topic *topic, const struct tokens *tokens, int sign)
{
    for (int at = sign - 1; at >= 0 && at >= sign - 8; at--) {
        if (TOKEN_IS_ANY(tokens, at, "and", "or", "where", "on", "when", "select"))
            break;
        if (tokens->list.items[at].kind <= TOKEN_QUOTED_NAME &&
            naming_in(topic, token_name(topic->arena, tokens, at)) == NAMES_PERSONAL_VALUES)
            return true;
    }
    return false;
}

static const char *mask_literals(struct topic *topic, const char *text)
{
    const struct tokens *tokens = tokens_read(topic->arena, text);
    patches masks = {0};
    vec_each (token, &tokens->list) {
        int sign = token_is(tokens, token.enclosing - 1, "in") &&
                           !token_is(tokens, token.enclosing + 1, "select")
                       ? token.enclosing - 1
                       : (int)token_index - 1;
        const char *literal = token_name(topic->arena, tokens, (int)token_index);
        if ((token.kind == TOKEN_STRING || token.kind == TOKEN_NUMBER) &&
            !TEXT_IS_ANY(literal, "0", "1") && !text_starts_with(literal, "{{") &&
            TOKEN_IS_ANY(tokens, sign, "in", "=", "<>", "!=") &&
            compares_personal(topic, tokens, sign) && !is_written(topic, literal))
            patch_replace(topic->arena, &masks, token.span, "'" WITHHELD "'");
    }
    return masks.count ? patches_apply(topic->arena, text, (struct span){0, strlen(text)}, &masks)
                       : text;
}

/* The place of the next character, past a whole Jinja tag, whose quotes are its own. */
static size_t step_over(const char *text, size_t at)
{
    const char *close = text_starts_with(text + at, "{{") ? strstr(text + at, "}}") : NULL;
    return close ? (size_t)(close - text) + 2 : at + 1;
}

/* A quote that touches a letter on its outer side is an apostrophe. */
static const char *mask_quoted(struct topic *topic, const char *text, const char *about)
{
    bool names_personal = false;
    strings words = text_split(topic->arena, strpbrk(text, "'\"") ? about : "", " \n.,:;()\"");
    vec_each (word, &words)
        names_personal = names_personal || naming_in(topic, word) == NAMES_PERSONAL_VALUES;
    patches masks = {0};
    for (size_t at = 0; names_personal && text[at]; at = step_over(text, at)) {
        if (!strchr("'\"", text[at]) || (at && isalnum((unsigned char)text[at - 1])))
            continue;
        size_t end = at + 1;
        while (text[end] && (text[end] != text[at] || isalnum((unsigned char)text[end + 1])))
            end = step_over(text, end);
        struct span inside = {at + 1, end};
        const char *quoted = span_text(topic->arena, text, inside);
        if (!is_written(topic, quoted) && (!topic->node || !text_equal(quoted, topic->node->file)))
            patch_replace(topic->arena, &masks, inside, WITHHELD);
        at = text[end] ? end : end - 1;
    }
    return masks.count ? patches_apply(topic->arena, text, (struct span){0, strlen(text)}, &masks)
                       : text;
}

/* dbt's errors name their node, which may be another than the one that they are reported for. */
static bool error_is_near(const struct topic *topic, const char *text)
{
    /* The condition of --where may read any table. */
    if (!topic->taint || topic->is_near || json_get(topic->workspace->job, "where"))
        return true;
    strings words = text_split(topic->arena, text, " \n,:()");
    vec_each (word, &words) {
        const struct dbt_node *node = manifest_by_name(topic->workspace->manifest, word);
        if (node && taint_near_node(topic->taint, node))
            return true;
    }
    return false;
}

static const char *mask_text(void *context, const char *key, const char *text)
{
    struct topic *topic = context;
    if (TEXT_IS_ANY(key, "rows", "columns", "column_order", "digested", "text", "old",
                    "description"))
        return text;
    if (TEXT_IS_ANY(key, "sql", "where", "new"))
        return topic->taint && topic->is_near ? mask_literals(topic, text) : text;
    const char *safe = text_without_error_values(topic->arena, text);
    text = safe != text && error_is_near(topic, text) ? safe : text;
    return topic->taint && topic->is_near ? mask_quoted(topic, text, text) : text;
}

struct told {
    struct topic *topic;
    const char *message;
};

/* An edit may be a bare value from the data. Only its finding says of which column. */
static const char *mask_edit(void *context, const char *key, const char *text)
{
    const struct told *told = context;
    return text_equal(key, "new") && strchr(text, '\'')
               ? mask_quoted(told->topic, text, told->message)
               : text;
}

static struct topic topic_of(struct topic outer, const struct dbt_node *node)
{
    if (!node || node == outer.node)
        return outer;
    return (struct topic){outer.arena,
                          outer.workspace,
                          outer.taint,
                          node,
                          node->is_python ? NULL : dbt_node_query(node),
                          !outer.taint || taint_near_node(outer.taint, node),
                          NULL};
}

/* A test, or the LLM, may read any table. dbt may give an error with no heading. */
static void mask_foreign_error(struct topic *topic, cJSON *finding, bool reads_anything)
{
    const char *message = json_text(finding, "message"), *detail = json_text(finding, "detail");
    if (reads_anything && message)
        json_put_text(finding, "message",
                      arena_strdup(topic->arena, text_without_error_values(topic->arena, message)));
    if (!detail || !topic->is_near || strstr(detail, " Error"))
        return;
    const char *safe = error_without_values(topic->arena, detail);
    if (safe != detail) {
        json_put_text(finding, "message", safe);
        json_put_text(finding, "detail", safe);
    }
}

static void mask_value(struct topic *outer, cJSON *value, bool reads_anything)
{
    const struct manifest *manifest = outer->workspace->manifest;
    const struct dbt_node *named =
        manifest_by_id(manifest, json_text_or(value, "id", value->string ? value->string : ""));
    struct topic inner = topic_of(
        *outer, named ? named : manifest_by_name(manifest, json_text_or(value, "model", "")));
    struct topic *topic = inner.node == outer->node ? outer : &inner;
    reads_anything |= json_is(value, "check", "tests") || json_is(value, "by", "llm");
    mask_sample(topic, json_get(value, "sample"),
                json_get(value, "sample") && json_get(value, "status") ? json_text(value, "sql")
                                                                       : NULL);
    mask_totals(topic, value);
    mask_foreign_error(topic, value, reads_anything);
    if (topic->taint && topic->is_near && json_get(value, "repair"))
        rewrite_texts(value, mask_edit, &(struct told){topic, json_text_or(value, "message", "")},
                      WHY_WITHDRAWN);
    json_each (member, value)
        if (member->child && !TEXT_IS_ANY(member->string, "sample", "judgement", "proven"))
            mask_value(topic, member, reads_anything);
    if (topic == &inner)
        rewrite_texts(value, mask_text, topic, WHY_WITHDRAWN);
}

struct outgoing *outgoing_open(struct workspace *workspace)
{
    struct outgoing *outgoing = NEW(workspace->arena, struct outgoing);
    outgoing->workspace = workspace;
    outgoing->is_marked = workspace->manifest && pii_is_marked_anywhere(workspace->manifest);
    return outgoing;
}

struct taint *outgoing_taint(struct outgoing *outgoing)
{
    struct workspace *workspace = outgoing->workspace;
    const cJSON *job = workspace->job;
    bool has_warehouse = !json_is(job, "role", "reviewer") || json_true(job, "data");
    if (outgoing->is_marked && !outgoing->is_traced && has_warehouse &&
        workspace_catalog(&(struct error){0}, workspace))
        outgoing->taint = taint_open(workspace->arena, workspace);
    outgoing->is_traced = true;
    return outgoing->taint;
}

static void mask_by(struct outgoing *outgoing, struct arena *arena, cJSON *value)
{
    struct workspace *workspace = outgoing->workspace;
    struct topic topic = {arena, workspace, outgoing_taint(outgoing),
                          .code = json_text(workspace->job, "sql")};
    topic.sql = read_sql(&topic, topic.code);
    topic.is_near =
        !topic.taint || (topic.code && (!topic.sql || taint_near_sql(topic.taint, topic.sql)));
    if (workspace->models.count == 1)
        topic = topic_of(topic, workspace->models.items[0]);
    mask_value(&topic, value, false);
    rewrite_texts(value, mask_text, &topic, WHY_WITHDRAWN);
}

const cJSON *outgoing_masked(struct outgoing *outgoing, struct arena *arena, const cJSON *value)
{
    /* The LLM's own SQL, which is run as it stands. */
    if (json_is(outgoing->workspace->job, "role", "repairer"))
        return value;
    /* Rows of the base revision are personal by its own marks and its own SQL. */
    const struct workspace *head = outgoing->workspace;
    const char *path = json_get(value, "data") ? json_text(head->job, "base_manifest") : NULL;
    struct workspace base = {.arena = arena, .job = head->job, .dir = head->dir, .db = head->db};
    base.manifest = path ? manifest_read(&(struct error){0}, arena, path) : NULL;
    struct outgoing *revisions[] = {outgoing, outgoing_open(&base)};
    cJSON *copy = NULL;
    for (size_t i = 0; i < COUNT_OF(revisions); i++) {
        if (!revisions[i]->is_marked)
            continue;
        copy = copy ? copy : json_own(arena, cJSON_Duplicate(value, true));
        mask_by(revisions[i], arena, copy);
    }
    return copy ? copy : value;
}

void outgoing_mask_failure(struct error *err, const struct outgoing *outgoing)
{
    struct arena *arena = arena_new();
    const char *safe = text_without_error_values(arena, err->message);
    if (outgoing->is_marked && safe != err->message)
        error_format(err, "%s", safe);
    arena_free(arena);
}
