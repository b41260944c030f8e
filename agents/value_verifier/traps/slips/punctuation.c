/* A comma or a kind of quote makes a column's name into an alias or a text. */
#include <string.h>

#include "agents/facts/extraction.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

static const struct kind
    no_comma = {"missing-comma", STATUS_WARN,
                "no comma follows {}, so the column {} on the next line is only a name for it",
                .hint = "Add the comma, or write AS."},
    quoted = {"quoted-column", STATUS_WARN, "{} is a text, and not the column {}",
              .hint = "Take the quotes off, or use those that quote a name."};

static struct field *column_named(const struct query *query, const char *name)
{
    vec_each (table, &query->tables)
        vec_each (field, &table->fields)
            if (text_equal_nocase(field->name, name))
                return field;
    return NULL;
}

static void check_comma(struct subject *subject, struct expr *item)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    struct span value = expr_bracketed_span(item);
    int next = tokens_at(tokens, value.end);
    if (token_is(tokens, next, "as") ||
        !memchr(subject->sql->text + value.end, '\n', item->item_span.end - value.end))
        return;
    struct field *lost = column_named(item->query, item->alias);
    fields read = expr_fields(arena, item);
    if (!lost || vec_has(&read, lost) || !expr_can_be_evaluated(arena, item))
        return;
    patches changes = {0};
    patch_replace(arena, &changes, (struct span){value.end, value.end}, ",");
    cJSON *finding = FINDING(subject, &no_comma, item->alias, item->item_span,
                             subject_excerpt(subject, value), lost->name);
    finding_suspect(subject, finding, suspect_rewritten(arena, item, "add the comma", changes));
}

/* A label, as in `'amount' as measure`, is named for something else. */
static struct field *column_quoted(struct arena *arena, const struct expr *item)
{
    struct field *field = item->is_string ? column_named(item->query, item->name) : NULL;
    return field && !query_names_field(item->query, field) &&
                   text_equal(bare_letters(arena, item->alias), bare_letters(arena, item->name))
               ? field
               : NULL;
}

static void check_quotes(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    struct expr *first = NULL;
    patches changes = {0};
    vec_each (item, &query->items) {
        struct field *field = item->alias ? column_quoted(arena, item) : NULL;
        if (!field)
            continue;
        first = first ? first : item;
        patch_replace(arena, &changes, item->span, edit_field_name(arena, field));
    }
    if (first)
        finding_suspect(subject,
                        FINDING(subject, &quoted, first->alias, first->span,
                                subject_excerpt(subject, first->span), first->name),
                        suspect_rewritten(arena, first, "read the column", changes));
}

void find_wrong_punctuation(struct subject *subject, struct query *query)
{
    vec_each (item, &query->items)
        if (item->alias && span_known(item->span))
            check_comma(subject, item);
    check_quotes(subject, query);
}
