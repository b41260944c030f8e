/* What hangs on a table or view, and so is lost or may break when that is replaced. */
#pragma once

#include "lib/warehouse/db.h"

enum tie_kind {
    TIE_VIEW,   /* another relation, which is dropped with this one */
    TIE_OBJECT, /* an index, constraint, trigger, policy, function…, which is dropped with it */
    TIE_GRANT,  /* that a new relation would not get by default */
    TIE_OWNER,  /* a role other than the one that builds */
    /* A view, macro or function that is kept as text, and breaks if a column that it uses goes. It
     * is tied to no one relation. */
    TIE_READER,
    TIE_RIGID_READER, /* a view that also breaks when its own columns change in any way */
};

struct tie {
    enum tie_kind kind;
    const char *schema, *relation; /* what it hangs on */
    const char *type;              /* "index", "foreign key"…; of a grant, the privilege */
    const char *name;              /* of a grant, the role */
    /* The relation that it is, or is a part of. A function has a schema alone. */
    const char *home_schema, *home;
    const char *detail; /* its columns, with commas; of a reader, its text; else "" */
};
typedef VEC(struct tie) ties;

/* The ties of the relations with these names, in any schema, and every reader. */
int db_ties(ties *out, struct error *err, struct arena *arena, struct db *db, const strings *names);
