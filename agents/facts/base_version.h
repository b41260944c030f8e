/* A modified model as it was at the base revision. */
#pragma once

#include "agents/facts/subject.h"

/* Its SQL then, bound to today's relations. A relation that is gone has the name it had. */
struct sql *subject_base_sql(struct error *err, struct subject *subject);
/* The source that gave this span of that SQL, as source_map_text has it. */
const char *subject_base_source(struct subject *subject, struct span compiled);
/* The same; NULL, with no failure, unless the model is modified and its base can be read. */
struct sql *subject_base_or_none(struct subject *subject);
/* Whether git's history shows that this change brings the model. */
bool subject_is_new(const struct subject *subject);
/* The same for a column's entry in its YML or, unless `type` is NULL, for that type there. */
bool subject_newly_declares(struct subject *subject, const char *column, const char *type);

/* Compiles a source without dbt, if its only Jinja is ref(), source(), this and config(); else
 * NULL. For a base source of the second kind, the job must name a "base_manifest". */
const char *render_plain(struct arena *arena, const struct manifest *manifest,
                         const struct dbt_node *node, const char *source);
