/* AND binds before OR, so in `a OR b AND c` the condition c holds for b alone. */
#include "agents/facts/conditions.h"
#include "agents/value_verifier/traps/boundaries/parts.h"
#include "lib/base/text.h"

static const struct kind loose = {
    "or-precedence", STATUS_WARN,
    "in {}, AND binds first, so its condition holds for one alternative only",
    .hint = "Put brackets around the alternatives or, if this is meant, around the AND."};

static bool share_a_field(struct arena *arena, struct expr *one, struct expr *other)
{
    fields left = expr_fields(arena, one), right = expr_fields(arena, other);
    vec_each (field, &left)
        vec_each (match, &right)
            if (field == match)
                return true;
    return false;
}

/* `a AND x OR b AND y` lists cases when its arms test the same things. */
static bool lists_cases(struct arena *arena, const struct expr *either)
{
    struct expr *first = either->args.items[0], *last = either->args.items[either->args.count - 1];
    vec_each (arm, &either->args) {
        if (arm == first || arm == last ? expr_is(arm, "and") && !condition_is_loose_and(arm)
                                        : expr_is(arm, "and"))
            return true;
        if (!condition_is_loose_and(arm))
            continue;
        vec_each (term, &arm->args)
            if (term != alternative_first(either) && term != alternative_last(either) &&
                share_a_field(arena, term, arm == first ? last : first))
                return true;
    }
    return !condition_is_loose_and(first) && !condition_is_loose_and(last);
}

static bool on_one_line(const struct expr *one, const struct expr *other)
{
    const char *text = one->query->sql->text;
    return text_line_start(text, one->span.end) == text_line_start(text, other->span.start);
}

/* They test one column, or for one value, or share a line that the rest does not. In a join, an
 * alternative escapes the keys. */
static bool read_as_a_pair(struct arena *arena, const struct expr *either)
{
    struct expr *one = alternative_first(either), *other = alternative_last(either);
    bool same_value = one->args.count == 2 && other->args.count == 2 &&
                      one->args.items[1]->is_string &&
                      exprs_alike(arena, one->args.items[1], other->args.items[1]);
    const char *text = either->query->sql->text;
    bool is_set_apart = on_one_line(one, other) && text_line_start(text, either->span.start) !=
                                                       text_line_start(text, either->span.end);
    return share_a_field(arena, one, other) || same_value || is_set_apart ||
           either->clause == CLAUSE_FROM;
}

void find_loose_ors(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (either, &all) {
        if (!expr_is(either, "or") || lists_cases(subject->arena, either) ||
            !read_as_a_pair(subject->arena, either))
            continue;
        patches bracketed = condition_bracketed(subject->arena, either);
        struct reading extra = rows_between(subject, either, NULL, &bracketed, "rows let through");
        if (reading_int(extra, 0))
            finding_at_suspect(subject, &loose, extra, (struct suspect){.expr = either}, NULL);
    }
}
