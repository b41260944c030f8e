/* An expression was copied from its sibling, and a word was changed in some places and not in all:
 * `home_goals - home_own as home_net`, `away_goals - home_own as away_net`. */
#include <ctype.h>
#include <string.h>

#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

/* A copy stands near its original. */
enum { NEIGHBOURS = 4, MOST_LEAVES = 40 };

static const struct kind
    unfinished = {"unfinished-copy", STATUS_WARN,
                  "this follows the pattern of {}, except that it still has {} and not {}",
                  .hint = "Change the copy in every place."},
    same = {"unfinished-copy", STATUS_WARN, "{} is worked out exactly as {} is",
            .hint = "If one is a copy of the other, change what should differ."};

/* A select item, an arm of a CASE or an operand of AND, OR or +. */
struct sibling {
    struct expr *measured; /* itself, or the CASE of an arm */
    struct span span;
    const char *name; /* of a select item */
    exprs leaves;
};
typedef VEC(struct sibling) siblings;

/* `_token_0_price_` for `Token0Prices` and `token0_price`. */
static const char *words_of(struct arena *arena, const char *name)
{
    struct buf parted = buf_new(arena);
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        buf_printf(&parted, "%c%s", *c,
                   !isdigit(*c) != !isdigit(c[1]) || (islower(*c) && isupper(c[1])) ? "_" : "");
    return arena_printf(arena, "_%s_", name_singular(arena, *name ? parted.text : ""));
}

static const char *leaf_words(struct arena *arena, const struct expr *leaf)
{
    return words_of(arena,
                    leaf->kind == EXPR_COLUMN ? strings_join(arena, &leaf->path, "_") : leaf->name);
}

static void add_shape(struct buf *shape, exprs *leaves, struct arena *arena, struct expr *expr)
{
    exprs children = expr_children(arena, expr);
    bool is_leaf = expr->kind == EXPR_COLUMN || expr->kind == EXPR_CONSTANT;
    buf_printf(shape, "%d %s %d %zu %s,", (int)expr->kind, is_leaf || !expr->name ? "" : expr->name,
               expr->distinct, children.count, expr->direction ? expr->direction : "");
    if (is_leaf)
        vec_push(arena, leaves, expr);
    vec_each (child, &children)
        if (leaves->count <= MOST_LEAVES)
            add_shape(shape, leaves, arena, child);
}

/* The words that one name has in the place of the other's, each between underscores. */
struct swap {
    const char *from, *to;
};

static struct swap swap_between(struct arena *arena, const char *one, const char *other)
{
    strings a = text_split(arena, one, "_"), b = text_split(arena, other, "_");
    while (a.count && b.count && text_equal(a.items[0], b.items[0])) {
        a = (strings){a.items + 1, a.count - 1, 0};
        b = (strings){b.items + 1, b.count - 1, 0};
    }
    while (a.count && b.count && text_equal(a.items[a.count - 1], b.items[b.count - 1])) {
        a.count--;
        b.count--;
    }
    if (!a.count || !b.count)
        return (struct swap){0};
    return (struct swap){arena_printf(arena, "_%s_", strings_join(arena, &a, "_")),
                         arena_printf(arena, "_%s_", strings_join(arena, &b, "_"))};
}

static const char *swapped(struct arena *arena, const char *words, struct swap swap)
{
    const char *at = strstr(words, swap.from);
    return at ? arena_printf(arena, "%.*s%s%s", (int)(at - words), words, swap.to,
                             swapped(arena, at + strlen(swap.from) - 1, swap) + 1)
              : words;
}

static bool has_field(const struct sibling *sibling, const struct field *field)
{
    vec_each (leaf, &sibling->leaves)
        if (leaf->field == field)
            return true;
    return false;
}

static struct field *field_of_words(struct arena *arena, struct expr *read, const char *words)
{
    vec_each (table, &read->query->tables)
        vec_each (field, &table->fields) {
            const char *name = read->path.count > 1 && table->name
                                   ? arena_printf(arena, "%s_%s", table->name, field->name)
                                   : field->name;
            if (text_equal(words_of(arena, name), words))
                return field;
        }
    return NULL;
}

/* What the leaf of `copy` would be, had the swap been made there too; no patches if nothing. */
static struct rewrite finished(struct subject *subject, const struct sibling *original,
                               const struct sibling *copy, struct expr *leaf, struct swap swap)
{
    struct arena *arena = subject->arena;
    const char *words = leaf_words(arena, leaf);
    struct rewrite rewrite = {0};
    if (leaf->field && strstr(words, swap.from)) {
        struct field *field = field_of_words(arena, leaf, swapped(arena, words, swap));
        if (field && !has_field(copy, field) && !has_field(original, field))
            return rewrite_to_field(subject, leaf, field);
    }
    if (leaf->kind != EXPR_CONSTANT || !copy->name || !text_equal(words, swap.from) ||
        TEXT_IS_ANY(leaf->name, "0", "1"))
        return rewrite;
    const char *text = arena_strndup(arena, swap.to + 1, strlen(swap.to) - 2);
    if (!leaf->is_string && text[strspn(text, DIGITS)])
        return rewrite;
    text = leaf->is_string ? spell_text(subject->speller, text) : text;
    rewrite.summary = arena_printf(arena, "write %s in the place of %s", text,
                                   subject_excerpt(subject, leaf->span));
    patch_replace(arena, &rewrite.patches, leaf->span, text);
    return rewrite;
}

/* A select item's names tell what was to change. Elsewhere the first leaf that differs does. */
static struct swap intended_swap(struct arena *arena, const struct sibling *original,
                                 const struct sibling *copy)
{
    struct swap named = {0}, read = {0};
    if (original->name && copy->name)
        named = swap_between(arena, words_of(arena, original->name), words_of(arena, copy->name));
    vec_each (leaf, &copy->leaves) {
        struct swap swap = swap_between(
            arena, leaf_words(arena, original->leaves.items[leaf_index]), leaf_words(arena, leaf));
        if (swap.from && text_equal(swap.from, named.from) && text_equal(swap.to, named.to))
            return named;
        read = read.from || !leaf->field ? read : swap;
    }
    return read.from ? read : named;
}

static bool check_copy(struct subject *subject, const struct sibling *original,
                       const struct sibling *copy)
{
    struct arena *arena = subject->arena;
    if (original->leaves.count != copy->leaves.count)
        return false;
    struct swap swap = intended_swap(arena, original, copy);
    struct rewrite all = {0};
    struct expr *first = NULL;
    vec_each (leaf, &copy->leaves) {
        if (!swap.from || !exprs_alike(arena, leaf, original->leaves.items[leaf_index]))
            continue;
        struct rewrite one = finished(subject, original, copy, leaf, swap);
        vec_push_all(arena, &all.patches, &one.patches);
        if (!first && one.patches.count) {
            first = leaf;
            all.summary = one.summary;
        }
    }
    if (!first || !expr_can_be_evaluated(arena, copy->measured))
        return false;
    struct reading changed = rows_changed_at(subject, copy->measured, &all.patches);
    if (!reading_int(changed, 0))
        return false;
    finding_measured(
        subject,
        FINDING(subject, &unfinished, subject_fingerprint(subject, copy->span), first->span,
                original->name ? original->name : subject_excerpt(subject, original->span),
                subject_excerpt(subject, first->span), all.patches.items[0].text),
        changed, suspect_rewritten(arena, first, all.summary, all.patches));
    return true;
}

/* A key or a date is often given under two names, and so is the number of rows. */
static bool is_a_figure(struct arena *arena, struct expr *item)
{
    exprs nodes = expr_nodes(arena, item);
    bool computes = false;
    vec_each (node, &nodes)
        computes |= node->kind == EXPR_CASE || expr_reads_many_rows(node) ||
                    (node->kind == EXPR_OPERATOR && !expr_is(node, "||"));
    return computes && expr_fields(arena, item).count;
}

static bool check_same(struct subject *subject, const struct sibling *original,
                       const struct sibling *copy)
{
    struct arena *arena = subject->arena;
    struct expr *item = copy->measured;
    if (!copy->name || !original->name || item->kind == EXPR_COLUMN ||
        !exprs_alike(arena, original->measured, item) || !is_a_figure(arena, item) ||
        name_is_id(subject->workspace->words, copy->name) || !expr_can_be_evaluated(arena, item))
        return false;
    struct evaluation at = EVALUATE(subject, item, expr_sql(arena, item));
    struct reading values = evaluation_count(subject, at, "values that both have",
                                             SPELL(subject->speller, NOT_NULL, at.values[0]));
    if (reading_int(values, 0))
        finding_measured(
            subject, FINDING(subject, &same, copy->name, item->span, copy->name, original->name),
            values, (struct suspect){.expr = item});
    return reading_int(values, 0);
}

/* `by_shape` has the earlier siblings. */
static void add_sibling(struct subject *subject, struct map *by_shape, struct sibling sibling,
                        struct expr *const *parts, size_t count)
{
    struct arena *arena = subject->arena;
    struct buf shape = buf_new(arena);
    for (size_t i = 0; i < count; i++) {
        add_shape(&shape, &sibling.leaves, arena, parts[i]);
        span_widen(&sibling.span, parts[i]->span);
    }
    if (sibling.leaves.count > MOST_LEAVES || !span_known(sibling.span))
        return;
    siblings *alike = MAP_ENTRY(arena, by_shape, shape.text, siblings);
    for (size_t back = 1; back <= alike->count && back <= NEIGHBOURS; back++) {
        const struct sibling *earlier = &alike->items[alike->count - back];
        if (slip_is_known(subject, earlier->span))
            continue;
        if (check_copy(subject, earlier, &sibling) || check_copy(subject, &sibling, earlier) ||
            check_same(subject, earlier, &sibling))
            break;
    }
    vec_push(arena, alike, sibling);
}

static void add_terms(struct subject *subject, struct map *by_shape, struct expr *whole)
{
    vec_each (term, &whole->args)
        if (expr_is(term, whole->name))
            add_terms(subject, by_shape, term);
        else if (term->args.count)
            add_sibling(subject, by_shape, (struct sibling){.measured = term}, &term, 1);
}

void find_unfinished_copies(struct subject *subject, struct query *query)
{
    struct map items = {0};
    vec_each (item, &query->items)
        if (item->alias || item->field)
            add_sibling(
                subject, &items,
                (struct sibling){item, .name = item->alias ? item->alias : item->field->name},
                &item, 1);
    vec_each (whole, &query->exprs) {
        struct map parts = {0};
        for (size_t i = 0; whole->kind == EXPR_CASE && i + 1 < whole->args.count; i += 2)
            add_sibling(subject, &parts, (struct sibling){.measured = whole}, whole->args.items + i,
                        2);
        if (whole->kind == EXPR_OPERATOR && TEXT_IS_ANY(whole->name, "and", "or", "+") &&
            !expr_is(whole->parent, whole->name))
            add_terms(subject, &parts, whole);
    }
}
