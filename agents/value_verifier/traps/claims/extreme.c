/* A name says first, latest, next or average, and the SQL takes the opposite. */
#include "agents/value_verifier/traps/claims/parts.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

static const struct kind opposite = {"opposite-of-name", STATUS_WARN, "{} is {}",
                                     .hint = "Turn it round, or rename it."};

enum end { NEITHER, LOW, HIGH };

/* Not the words that it has from a column, as `first_name` does, and not `last_30_days`. */
static const char *own_words(struct arena *arena, const char *name, struct expr *expr)
{
    strings words = text_split(arena, name, "_"), own = {0};
    fields reads = expr_fields(arena, expr);
    vec_each (word, &words) {
        const char *next = word_index + 1 < words.count ? words.items[word_index + 1] : "";
        bool is_own = !(*next >= '0' && *next <= '9') &&
                      !TEXT_IS_ANY(next, "week", "month", "quarter", "year");
        vec_each (field, &reads)
            is_own &= !name_has(arena, field->name, word);
        if (is_own)
            vec_push(arena, &own, word);
    }
    return strings_join(arena, &own, "_");
}

static enum end end_named(struct subject *subject, const char *name, bool is_time)
{
    bool is_low = is_time ? NAME_SAYS(subject, name, oldest) : NAME_SAYS(subject, name, lowest),
         is_high = is_time ? NAME_SAYS(subject, name, newest) : NAME_SAYS(subject, name, highest);
    return is_low == is_high ? NEITHER : is_low ? LOW : HIGH;
}

static bool is_moment(struct expr *expr)
{
    return type_family_is_moment(operand_family(expr));
}

static bool descends(const struct expr *key)
{
    return key->direction && text_starts_with(key->direction, "desc");
}

static struct rewrite called(struct subject *subject, const struct expr *call, const char *function)
{
    const struct tokens *tokens = subject->sql->tokens;
    struct rewrite rewrite = {.summary = arena_printf(subject->arena, "use %s()", function)};
    patch_replace(subject->arena, &rewrite.patches,
                  tokens->list.items[tokens_at(tokens, call->span.start)].span,
                  edit_keywords(subject->arena, call->query, function));
    return rewrite;
}

/* Each key that runs as the first does is turned round, so that ties fall the same way. */
static struct rewrite reversed(struct subject *subject, const struct expr *window)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    const struct expr *first = window->orders.items[0];
    struct rewrite rewrite = {.summary = arena_printf(arena, "sort by %s the other way round",
                                                      subject_excerpt(subject, first->span))};
    vec_each (key, &window->orders) {
        struct span value = expr_bracketed_span(key);
        int next = tokens_at(tokens, value.end);
        if (descends(key) != descends(first))
            continue;
        if (TOKEN_IS_ANY(tokens, next, "asc", "desc"))
            patch_replace(arena, &rewrite.patches, tokens->list.items[next].span,
                          edit_keywords(arena, key->query, descends(key) ? "asc" : "desc"));
        else
            patch_after(arena, &rewrite.patches, value, edit_keywords(arena, key->query, " desc"));
    }
    return rewrite;
}

static void check_extreme_call(struct subject *subject, struct expr *item, struct expr *call,
                               const char *name)
{
    static const char *const pairs[][2] = {{"min", "max"},
                                           {"arg_min", "arg_max"},
                                           {"argmin", "argmax"},
                                           {"min_by", "max_by"},
                                           {"least", "greatest"}};
    struct expr *key = call->args.items[call->args.count - 1];
    enum end named = is_moment(key) ? end_named(subject, name, true) : NEITHER;
    if (!named && (call->args.count == 1 || !is_moment(key)))
        named = end_named(subject, name, false);
    /* The most that is allowed is the least of its limits. */
    for (size_t i = 0; named && i < COUNT_OF(pairs) - !is_moment(key); i++)
        if (text_equal(call->spelling, pairs[i][named == LOW]))
            claim_report(subject, &opposite, item,
                         named == LOW ? "taken from the high end" : "taken from the low end",
                         called(subject, call, pairs[i][named == HIGH]));
}

static void check_window(struct subject *subject, struct expr *item, struct expr *window,
                         const char *name)
{
    struct expr *key = window->orders.items[0];
    if (!is_moment(key))
        return;
    enum end named = end_named(subject, name, true);
    if (text_equal(window->name, "first_value") && named && (named == LOW) == descends(key))
        claim_report(subject, &opposite, item,
                     named == LOW ? "taken from the latest row" : "taken from the earliest row",
                     reversed(subject, window));
    bool is_lag = text_equal(window->name, "lag"), looks_back = is_lag != descends(key);
    bool says_back = NAME_SAYS(subject, name, earlier), says_on = NAME_SAYS(subject, name, later);
    if ((is_lag || text_equal(window->name, "lead")) && says_back != says_on &&
        says_back != looks_back)
        claim_report(subject, &opposite, item,
                     looks_back ? "taken from an earlier row" : "taken from a later row",
                     called(subject, window, is_lag ? "lead" : "lag"));
}

void check_named_extreme(struct subject *subject, struct expr *item)
{
    struct expr *call = expr_core(item);
    if ((call->kind != EXPR_CALL && call->kind != EXPR_WINDOW) || !call->args.count ||
        !span_holds(item->span, call->span))
        return;
    const char *name = own_words(subject->arena, item->alias, call);
    check_extreme_call(subject, item, call, name);
    if (call->kind == EXPR_WINDOW && call->orders.count)
        check_window(subject, item, call, name);
    /* A sum over a constant is an average, and so is one of weighted values. */
    bool is_plain = call->args.items[0]->field && !expr_is(call->parent, "/");
    bool says_mean = NAME_SAYS(subject, name, averages);
    if (is_plain && text_equal(call->name, "sum") && says_mean && !expr_is(item, "/") &&
        !NAME_SAYS(subject, name, counts_rows))
        claim_report(subject, &opposite, item, "a sum", called(subject, call, "avg"));
    if (is_plain && text_equal(call->name, "avg") && NAME_SAYS(subject, name, counts_rows) &&
        !NAME_SAYS(subject, item->alias, not_shares) && !says_mean)
        claim_report(subject, &opposite, item, "an average", called(subject, call, "sum"));
}
