/* An expected-rows file, for a model with a column of each type. */
#include "agents/proof/expected_file.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    struct column list[] = {
        {"id", "BIGINT"}, {"name", "VARCHAR"}, {"amount", "DECIMAL(18,2)"}, {"share", "DOUBLE"},
        {"day", "DATE"},  {"at", "TIMESTAMP"}, {"paid", "BOOLEAN"},
    };
    columns of_model = {.items = list, .count = COUNT_OF(list)};
    struct expected expected;
    if (expected_parse(&expected, err, arena, text, length, &of_model) == 0)
        assert(expected.rows.columns.count <= of_model.count);
}
