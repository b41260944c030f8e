/* The edits that need a file of their own. Text has been through document_value. */
#pragma once

#include "spec/bullet.h"

void edit_expected_rows(struct spec *spec, struct line *heading, int64_t rows);
void edit_key_expression(struct spec *spec, struct line *heading, const char *name,
                         const char *expression);
/* Lists the model after its parents and before its children. Starts the Build Order if need be. */
void edit_build_order(struct spec *spec, const char *model, const strings *parents,
                      const strings *children);
/* Adds to the list under `heading`, or starts one if `last_item` is NULL. */
void edit_append_item(struct spec *spec, struct line *heading, struct line *last_item,
                      const char *first_marker, const char *text);
