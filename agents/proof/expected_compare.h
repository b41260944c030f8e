/* Holds a model's table to the text of its verified/<model>.csv. */
#pragma once

#include "agents/proof/expected_file.h"
#include "agents/proof/table_diff.h"

struct expected_result {
    struct expected expected;
    struct table_diff diff;
};

int expected_compare(struct expected_result *result, struct error *err, struct subject *subject,
                     const char *text, size_t length);
