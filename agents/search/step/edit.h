/* An edit to how an incremental model loads. Its whole query stays as it is. */
#pragma once

#include "agents/replay/replay.h"

struct step_edit {
    const char *summary;
    patches changes;          /* to the step's query */
    patches settings;         /* to the model's file */
    struct strategy strategy; /* as it then is */
    bool drops_filter;        /* the step becomes the whole query */
};
typedef VEC(struct step_edit) step_edits;

/* What a finding has measured. */
struct step_evidence {
    const struct increment *increment;
    const char *source;  /* the model's file */
    strings changed;     /* the columns that go stale */
    double seconds_late; /* how far behind the watermark rows have come; 0 if none has */
};

/* Each adds its edits, likeliest first. */
void propose_settings(step_edits *found, const struct step_evidence *evidence);
void propose_filters(step_edits *found, const struct step_evidence *evidence);

/* An edit that changes nothing yet. */
struct step_edit step_edit_new(const struct step_evidence *evidence, const char *summary);
/* Adds one that sends stored rows again. A model with no unique_key also gets one, if one is known.
 */
void propose_with_key(step_edits *found, const struct step_evidence *evidence,
                      struct step_edit edit);
