/* dbt's --select syntax: names and dotted paths with globs, `+`, `2+` and `@`, spaces for union and
 * commas for intersection. The common methods are matched here, and any other by manifest->list. */
#pragma once

#include "lib/dbt/manifest.h"

/* The models that any of `selectors` picks, parents first; a package's only if a term has its name
 * or its package's. Fails on bad syntax, on a term that matches nothing, and when no model is left;
 * but `state:`, `result:`, `base:` and `selector:` may pick nothing. */
int dbt_select(dbt_nodes *models, struct error *err, struct arena *arena,
               const struct manifest *manifest, const strings *selectors);
/* Removes from `models` those that any of `selectors` picks, as --exclude does. It may leave none.
 */
int dbt_exclude(dbt_nodes *models, struct error *err, struct arena *arena,
                const struct manifest *manifest, const strings *selectors);
/* For each of the manifest's nodes, by index, whether `text` picks it. It may pick none. */
bool *dbt_pick(struct error *err, struct arena *arena, const struct manifest *manifest,
               const char *text);

/* default_selector.c */

/* The project's selectors.yml. The manifest has a copy, which a partial parse leaves out of date.
 */
struct dbt_selectors {
    const cJSON *list; /* NULL unless one of them is, or may be, the default */
    bool need_dbt;     /* it has Jinja */
};
int dbt_selectors_read(struct dbt_selectors *selectors, struct error *err, struct arena *arena,
                       const char *project_dir);
/* As dbt_pick, for what dbt takes when it is given no selection: that of the default selector, or
 * else everything. Right for models, seeds and snapshots. */
bool *dbt_pick_default(struct error *err, struct arena *arena, const struct manifest *manifest,
                       struct dbt_selectors selectors);
