/* A templated value of profiles.yml, then a .env file. */
#include "lib/dbt/dotenv.h"
#include "lib/dbt/jinja.h"
#include "tests/fuzz/fuzz.h"

static void fuzz_text(struct error *err, struct arena *arena, char *text, size_t length)
{
    (void)length;
    struct map dotenv = dotenv_parse(arena, fuzz_second_part(text));
    cJSON *vars = json_object(arena);
    json_put_int(vars, "n", 3);
    json_put_text(json_put_array(vars, "list"), NULL, "item");
    struct jinja_scope scope = {.vars = vars, .dotenv = &dotenv};
    jinja_render(err, arena, &scope, text);
}
