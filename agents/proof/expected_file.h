/* Reads verified/<model>.csv: the rows that a person expects of a model. */
#pragma once

#include "lib/warehouse/db.h"

#define EXPECTED_LIMIT_BYTES ((size_t)2 << 20)
enum { EXPECTED_LIMIT_ROWS = 20000 };

struct expected {
    /* With the model's names and types for its columns, and values in the warehouse's spelling. */
    struct rows rows;
    strings keys;    /* the columns headed "name (key)" */
    strings unknown; /* headings that name no column, but for notes, which start with # */
    bool partial;    /* it has the row "...": the model may have rows with other keys */
};

int expected_parse(struct expected *expected, struct error *err, struct arena *arena,
                   const char *text, size_t length, const columns *of_model);
