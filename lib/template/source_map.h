/* The map from compiled SQL back to the model's Jinja source. */
#pragma once

#include "lib/sql/patch.h"
#include "lib/sql/tree.h"
#include "lib/template/template.h"

struct source_map;

struct source_map *source_map_new(struct arena *arena, const char *source, const struct sql *sql);
/* Whether the macro of this name prints the same for every target and every run. Only such a call
 * is ever replaced by its output, and without a test none is. */
typedef bool macro_test(const void *context, const char *name);
void source_map_trust_macros(struct source_map *map, macro_test *is_fixed, const void *context);

/* The source that produced this SQL, with any tag that it touches taken whole. Empty if unknown. */
struct span source_map_span(const struct source_map *map, struct span compiled);
/* The tag that produced this byte; NULL for text, or if unknown. */
const struct piece *source_map_tag(const struct source_map *map, size_t offset);

/* The source of exactly this SQL, macro calls and all; NULL unless it is one stretch of its own. */
const char *source_map_text(struct arena *arena, const struct source_map *map,
                            struct span compiled);

/* The same changes as patches to the source, with its line ends. A change within a macro's output
 * replaces that one call by its output. It fails, saying why, where the change would reach other
 * SQL too (in a loop), would break a branch that Jinja did not take, or would freeze a relation's
 * name or a setting into the file.
 * `query`, if given, is the query being changed: an insertion at the edge of an `if` or a loop that
 * lies within it is put outside that block. */
int source_map_patches(patches *out, struct error *err, struct arena *arena,
                       const struct source_map *map, const patches *compiled,
                       const struct query *query);
