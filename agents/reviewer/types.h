/* Does a new type hold every value of the old one? */
#pragma once

#include "agents/reviewer/shape.h"

/* From harmless to harmful. */
enum retyping { RETYPED_NOT, RETYPED_WIDER, RETYPED_OTHERWISE, RETYPED_NARROWER };

struct type_change {
    enum retyping kind;
    const char *from, *to; /* NULL when it is not known */
};

struct type_change type_compare(const char *from, const char *to);
/* The worst difference between the casts of two terms or facts that are otherwise equal. */
struct type_change casts_compare(const casts *before, const casts *after);
/* What a function gives for a first argument of this type (NULL if not known); or NULL. */
const char *type_of_call(const char *function, const char *argument);
