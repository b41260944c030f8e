/* A promise makes a FAIL, so a clause that is not understood takes it away. */
#include "agents/diff/refactor.h"

#include <ctype.h>
#include <string.h>

#include "agents/facts/naming.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

struct task_reader {
    struct arena *arena;
    const struct workspace *workspace;
    bool says_refactor, says_same, asks_change, has_unknown;
};

static bool names_node(const struct task_reader *reader, const char *word)
{
    return manifest_by_name(reader->workspace->manifest, word) != NULL;
}

/* A negation holds from where it stands to the end of its clause. */
static void read_clause(struct task_reader *reader, const strings *clause)
{
    struct arena *arena = reader->arena;
    const struct vocabulary *words = reader->workspace->words;
    strings affirmed = {0}, denied = {0};
    bool is_denied = false;
    vec_each (word, clause) {
        is_denied |= strings_has_nocase(&words->negations, word);
        if (!names_node(reader, word) && !strchr(word, '_'))
            vec_push(arena, is_denied ? &denied : &affirmed, word);
    }
    const char *said = strings_join(arena, &affirmed, "_"),
               *unsaid = strings_join(arena, &denied, "_");
    bool is_refactor = name_has_any(arena, said, &words->refactors);
    bool is_same = name_has_any(arena, said, &words->same_results) ||
                   (name_has_any(arena, unsaid, &words->results) &&
                    name_has_any(arena, unsaid, &words->changes));
    bool is_understood = is_refactor || is_same || !affirmed.count ||
                         name_has_any(arena, affirmed.items[0], &words->rearranges);
    reader->says_refactor |= is_refactor;
    reader->says_same |= is_same;
    reader->has_unknown |= !is_understood;
    reader->asks_change |= name_has_any(arena, said, &words->changes) ||
                           name_has_any(arena, unsaid, &words->refactors) ||
                           name_has_any(arena, unsaid, &words->same_results);
}

/* "isn't" gives "isnt", and `models/orders.sql` gives `orders`. Each pause gives a comma. */
static strings words_of(struct arena *arena, const char *text)
{
    struct buf plain = buf_new(arena);
    size_t word_start = 0;
    for (const char *at = text; *at; at++) {
        const char *dropped = text_starts_with(at, "’")      ? "’"
                              : text_starts_with(at, ".sql") ? ".sql"
                                                             : "'";
        if (text_starts_with(at, dropped)) {
            at += strlen(dropped) - 1;
        } else if (*at == '/' && strstr(at, ".sql") == at + strcspn(at, " .")) {
            buf_truncate(&plain, word_start);
        } else if (text_is_word_byte(*at) || !isascii(*at)) {
            buf_add_char(&plain, *at);
        } else {
            buf_add(&plain, strchr(",:()", *at) ? " , " : " ");
            word_start = plain.length;
        }
    }
    return text_split(arena, plain.text, " ");
}

static void read_sentence(struct task_reader *reader, const strings *sentence)
{
    strings clause = {0};
    vec_each (word, sentence) {
        if (*word != ',' && !strings_has_nocase(&reader->workspace->words->conjunctions, word)) {
            vec_push(reader->arena, &clause, word);
            continue;
        }
        bool lists_models = clause.count && names_node(reader, clause.items[clause.count - 1]) &&
                            word_index + 1 < sentence->count &&
                            names_node(reader, sentence->items[word_index + 1]);
        if (!lists_models) {
            read_clause(reader, &clause);
            clause.count = 0;
        }
    }
    read_clause(reader, &clause);
}

static bool promises(const struct task_reader *reader)
{
    return !reader->asks_change &&
           (reader->says_same || (reader->says_refactor && !reader->has_unknown));
}

bool task_promises_same_rows(struct arena *arena, const struct workspace *workspace,
                             const struct dbt_node *node)
{
    char *task = arena_strdup(arena, workspace->task ? workspace->task : "");
    for (char *at = task; *at; at++)
        if (*at == '.' && !text_is_word_byte(at[1]))
            *at = ';';
    struct task_reader whole = {.arena = arena, .workspace = workspace}, own = whole;
    strings sentences = text_split(arena, task, ";!?\n");
    bool is_about_others = false; /* as the last sentence that named a model was */
    vec_each (text, &sentences) {
        strings sentence = words_of(arena, text);
        bool names_any = false;
        vec_each (word, &sentence)
            names_any |= names_node(&whole, word);
        if (names_any)
            is_about_others = !strings_has_nocase(&sentence, node->bare_name);
        read_sentence(&whole, &sentence);
        /* What follows a sentence about other models may take this one's promise, and gives none.
         */
        struct task_reader before = own;
        if (!is_about_others || !names_any)
            read_sentence(&own, &sentence);
        if (is_about_others) {
            own.says_refactor = before.says_refactor;
            own.says_same = before.says_same;
        }
    }
    return promises(&whole) || promises(&own);
}
