/* A kind of finding. Each check has a table of its own. */
#pragma once

#include "agents/findings/finding.h"

enum grade {
    GRADE_SUGGESTED, /* it guesses at intent, picks among results, or takes back part of an edit */
    GRADE_PROVEN,    /* the SQL contradicts what is written down, and there is one result */
};

struct kind {
    const char *id; /* kinds that are one fault, more or less certain, share it */
    enum status status;
    const char *message; /* each {} takes an argument */
    const char *hint;
    enum grade grade;     /* of its repair */
    bool fails_anywhere;  /* else a FAIL is a WARN in a model that is out of scope */
    bool is_symptom;      /* it is about the rows that came out, so any edit could have caused it */
    bool is_about_column; /* its "about" names the one that is wrong */
    bool is_repeat;       /* rows come more than once */
};

/* Adds a finding to the running check. `about` tells it from others of its kind, wherever its lines
 * move. `place` is in the compiled SQL, and may be NOWHERE. A WARN about what a package's
 * macro wrote is given back, and not added. */
#define FINDING(subject, kind, about, place, ...)                                                  \
    finding_of(subject, kind, about, place, (const char *const[4]){"", __VA_ARGS__} + 1)
#define NOWHERE ((struct span){0})
cJSON *finding_of(struct subject *subject, const struct kind *kind, const char *about,
                  struct span place, const char *const *arguments);
const struct kind *finding_kind(struct subject *subject, const cJSON *finding);

/* Another way to write the SQL, which a check has measured it against. */
struct rewrite {
    const char *summary; /* imperative */
    patches patches;
};

/* Where in the SQL a finding's cause lies, for the search for a repair: see agents/search/. Each
 * kind sets what its candidates read. */
struct suspect {
    struct query *query;
    struct source *side;          /* of a join, or a table */
    struct expr *expr, *operand;  /* a condition, call or window, and the part of it in question */
    strings names;                /* columns, or values that the data has */
    exprs parts;                  /* several expressions that are wrong in the same way */
    VEC(struct rewrite) rewrites; /* tried before any candidate */
};
void finding_suspect(struct subject *subject, const cJSON *finding, struct suspect suspect);
/* NULL if it names none. */
const struct suspect *finding_suspect_of(struct subject *subject, const cJSON *finding);

/* The columns of the model whose values are wrong, so that their cause can be sought upstream. */
void finding_columns(cJSON *finding, const strings *names);
/* How much is at stake: these rows, of so many. A report leads with the heaviest finding. */
void finding_weight(cJSON *finding, int64_t rows, int64_t of);
/* Shows a reading's named measures as the finding's numbers, with the SQL that gives them. */
void finding_show(struct subject *subject, cJSON *finding, struct reading reading);
/* Shows the first rows of a point. The finding gets their SQL unless it has other. */
void finding_show_rows(struct subject *subject, cJSON *finding, struct point point);
/* The SQL of a span on one line, short enough for a message. */
const char *subject_excerpt(struct subject *subject, struct span compiled);
/* The same without its layout, case and comments: an "about" that survives a reformatting. */
const char *subject_fingerprint(struct subject *subject, struct span compiled);
