/* A model or a CTE is named for one kind of a table's rows, and takes all kinds. */
#include <string.h>

#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/stray_rows.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"

enum { SHORTEST_WORD = 3, MOST_COLUMNS = 12, FEWEST_ROWS = 3 };

static const struct kind unfiltered = {
    "marked-rows", STATUS_WARN, "{} is named for the rows where {}, and takes {} others of {} too",
    .hint = "Add that filter, or change the name."};

/* The words before the last, which say what kind of thing that is. */
static strings qualifiers(struct arena *arena, const char *name, const char *table)
{
    strings words = text_split(arena, text_lower(arena, name), "_"), found = {0};
    vec_each (word, &words) {
        if (TEXT_IS_ANY(word, "by", "per", "with", "and", "or", "vs", "non", "not", "no", "to"))
            return (strings){0};
        if (word_index + 1 < words.count && strlen(word) >= SHORTEST_WORD &&
            !name_has(arena, table, word))
            vec_push(arena, &found, word);
    }
    return found;
}

/* A condition for the rows that the word names in this column; or NULL. */
static const char *rows_named(struct subject *subject, struct field *field, const char *word)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, field->source->owner);
    const char *name = edit_field_name(arena, field);
    if (family_of_field(field) == TYPE_TEXT)
        return SPELL(speller, EQUAL, SPELL(speller, LOWER, name), spell_text(speller, word));
    return family_of_field(field) == TYPE_BOOLEAN &&
                   (text_equal_nocase(field->name, word) ||
                    text_equal_nocase(field->name, arena_printf(arena, "is_%s", word)))
               ? name
               : NULL;
}

static bool check_name(struct subject *subject, struct source *table, const char *name)
{
    const struct speller *speller = subject->speller;
    strings words = qualifiers(subject->arena, name, source_label(table));
    vec_each (field, &table->fields)
        vec_each (word, &words) {
            const char *keeps =
                field_index < MOST_COLUMNS ? rows_named(subject, field, word) : NULL;
            if (!keeps ||
                name_has(subject->arena, field->name, word) !=
                    (family_of_field(field) == TYPE_BOOLEAN) ||
                field_is_read(subject, field))
                continue;
            struct reading counts =
                PROBE(subject->prober, point_tentative(look_at_input(subject, table->owner).first),
                      {"other rows", SPELL(speller, ROWS_WHERE, SPELL(speller, NOT_TRUE, keeps))},
                      {"rows", SPELL(speller, ROWS)});
            int64_t others = reading_int(counts, 0), rows = reading_int(counts, 1);
            if (!others || rows - others < FEWEST_ROWS)
                continue;
            struct suspect suspect = {.query = table->owner};
            vec_push(subject->arena, &suspect.names, keeps);
            finding_measured(subject,
                             finding_of(subject, &unfiltered, field->name, table->span,
                                        (const char *[]){name, keeps, spell_number(speller, others),
                                                         spell_number(speller, rows)}),
                             counts, suspect);
            return true;
        }
    return false;
}

void check_named_rows(struct subject *subject, struct source *table)
{
    queries readers = queries_from(subject->arena, table->owner);
    vec_each (reader, &readers) {
        sources driving = query_driving_sources(subject->arena, reader, false);
        const char *name = reader == subject->sql->root ? subject->node->name
                           : reader->cte                ? reader->cte->name
                                                        : NULL;
        if (driving.count != 1 || driving.items[0] != table)
            continue;
        /* From a join on, that may be what a name speaks of. */
        if (reader->joins.count || (name && check_name(subject, table, name)))
            return;
    }
}
