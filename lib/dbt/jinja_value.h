/* The values of Jinja expressions, and the functions on them. Private to jinja*.c. */
#pragma once

#include "lib/dbt/jinja.h"

/* `set` and `replace` can double a string again and again. */
enum { JINJA_TEXT_LIMIT = 1 << 20 };

/* dbt's as_number and its like leave a string, which is converted only if it is the whole output.
 */
enum jinja_cast { CAST_NONE, CAST_NUMBER, CAST_BOOL, CAST_NATIVE };

/* Nothing here has side effects, so every branch is evaluated, and a failure is a value that
 * matters only if it reaches the output. */
struct jinja_value {
    const cJSON *json; /* NULL for a failure or an undefined name */
    const char *fault, *hint;
    bool undefined;
    enum jinja_cast cast;
};

struct jinja_argument {
    const char *keyword; /* NULL when given by position */
    struct jinja_value value;
};
typedef VEC(struct jinja_argument) jinja_arguments;

struct jinja_value jinja_json(struct arena *arena, cJSON *unowned);
struct jinja_value jinja_string(struct arena *arena, const char *text);
struct jinja_value jinja_number(struct arena *arena, double value);
struct jinja_value jinja_bool(struct arena *arena, bool truth);
struct jinja_value jinja_fault(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
bool jinja_truth(struct jinja_value value);
int jinja_length(const cJSON *json);
/* Python's str(). */
const char *jinja_text(struct arena *arena, const cJSON *json);

struct jinja_value jinja_operate(struct arena *arena, const char *sign, struct jinja_value left,
                                 struct jinja_value right);
/* A function, or a filter or method with its subject as the first argument. */
struct jinja_value jinja_call(struct arena *arena, const struct jinja_scope *scope,
                              const char *name, const jinja_arguments *arguments);
struct jinja_value jinja_test(struct arena *arena, const char *name, struct jinja_value subject);
struct jinja_value jinja_index(struct arena *arena, struct jinja_value subject,
                               struct jinja_value key);
/* `from` and `to` are numbers or null. */
struct jinja_value jinja_slice(struct arena *arena, struct jinja_value subject,
                               struct jinja_value from, struct jinja_value to);
struct jinja_value jinja_apply_cast(struct arena *arena, struct jinja_value value);

struct jinja_parser {
    struct arena *arena;
    const struct jinja_scope *scope;
    const char *at;
    struct map names;   /* from `set`, to struct jinja_value */
    const char *broken; /* the first syntax error */
    int depth;
};

struct jinja_value jinja_expression(struct jinja_parser *parser);
/* Each skips white space first. A `token` that is a word matches only a whole word. */
bool jinja_accept(struct jinja_parser *parser, const char *token);
void jinja_expect(struct jinja_parser *parser, const char *token);
const char *jinja_name(struct jinja_parser *parser);
void jinja_break(struct jinja_parser *parser, const char *problem);
