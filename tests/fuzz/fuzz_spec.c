/* technical_spec.md, then a value to write into it. */
#include "lib/base/text.h"
#include "spec/document.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    (void)length;
    const char *value = fuzz_second_part(text);
    const struct spec *spec = spec_parse(err, arena, text);
    if (!spec)
        return;
    assert(text_equal(document_print(arena, spec), text));
    spec_joins_left(spec, "orders", "customers");
    spec_rows_differ(spec, "orders", 9);

    cJSON *changes = json_array(arena);
    json_put_text(spec_change_section(changes, "orders"), "source", value);
    spec_change_append(changes, "orders", SPEC_FILTERS, value);
    spec_change_expression(changes, "orders", "total", value);
    spec_change_rows(changes, "orders", 12);
    spec_change_decision(changes, "orders", value, value, value);
    const char *edited = spec_apply(err, arena, text, changes);
    if (!edited)
        return;
    const struct spec *reread = spec_parse(err, arena, edited);
    assert(reread && spec_has_model(reread, "orders") && !spec_rows_differ(reread, "orders", 12));
}
