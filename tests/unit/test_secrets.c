#include "agents/privacy/errors.h"
#include "agents/privacy/rewrite.h"
#include "lib/dbt/secrets.h"
#include "tests/unit/scratch.h"

#define HIDDEN "{{ env_var('LEAK_TEST') }}"
#define READS "select '" HIDDEN "' as tag from customer_orders"

static struct secrets *secrets_of(struct arena *arena, const char *model, const char *dotenv)
{
    const char *folder = scratch_folder(arena);
    scratch_write(arena, folder, "dbt_project.yml", "name: shop\n");
    scratch_write(arena, folder, "models/deep/a.sql", model);
    scratch_write(arena, folder, ".env", dotenv);
    return secrets_find(arena, dbt_project_read(&(struct error){0}, arena, folder, NULL), NULL);
}

static const char *concealed(struct arena *arena, const char *value, const char *text)
{
    struct secrets *secrets =
        secrets_of(arena, READS, arena_printf(arena, "LEAK_TEST=\"%s\"\n", value));
    return secrets_conceal(secrets, arena, text, false);
}

static void a_long_value_goes_in_every_spelling(struct arena *arena)
{
    EXPECT_TEXT(concealed(arena, "k3y-0451", "xk3y-0451y K3Y-0451"), "x" HIDDEN "y " HIDDEN);
    EXPECT_TEXT(concealed(arena, "it's-0451", "'it''s-0451'"), "'" HIDDEN "'");
    EXPECT_TEXT(concealed(arena, "k3y-0451", "md5('k3y-04…"), "md5('" HIDDEN "…");
    EXPECT_TEXT(concealed(arena, "k3y-0451", "LINE 1: ...-0451')"), "LINE 1: ..." HIDDEN "')");
    EXPECT_TEXT(concealed(arena, "line-one\\nline-two", "line-one line-two"), HIDDEN);
}

static void a_common_value_garbles_nothing(struct arena *arena)
{
    static const char *const cases[][2] = {
        {"1", "1 row, having count(*) > 1 and code = '1'"},
        {"dev", "the pin is of target dev, a device"},
        {"rows", "the join multiplies rows: count(*) as \"rows before it\""},
        {"true", "paid = 'true'"},
        {"1000", "1000 rows"},
        {"customer_orders", "the join to \"customer_orders\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(concealed(arena, cases[i][0], cases[i][1]), cases[i][1]);
    EXPECT_TEXT(concealed(arena, "DE", "code = 'DE'"), "code = '" HIDDEN "'");
    EXPECT_TEXT(concealed(arena, "4711", "id > 4711"), "id > " HIDDEN);
    EXPECT_TEXT(concealed(arena, "pepper", "md5('pepper:')"), "md5('" HIDDEN ":')");
}

static void only_what_is_read_counts(struct arena *arena)
{
    const char *dotenv = "LEAK_TEST=k3y-0451\n";
    struct secrets *unread = secrets_of(arena, "select '{{ env_var('OTHER') }}'", dotenv),
                   *computed = secrets_of(arena, "select '{{ env_var('LEAK_' ~ x) }}'", dotenv);
    EXPECT_TEXT(secrets_conceal(unread, arena, "k3y-0451", false), "k3y-0451");
    EXPECT_TEXT(secrets_conceal(computed, arena, "k3y-0451", false), HIDDEN);
}

static const char *without_keys(void *context, const char *key, const char *text)
{
    (void)context, (void)key;
    return strstr(text, "k3y") ? "hidden" : text;
}

static void a_repair_that_would_write_one_is_withdrawn(struct arena *arena)
{
    const char *text = "[{\"status\":\"FAIL\",\"model\":\"k3y\",\"change\":{},\"later\":[\"k3y\"],"
                       "\"repair\":{\"edits\":[{\"new\":\"k3y\"}]}},"
                       "{\"status\":\"FAIL\",\"repair\":{\"edits\":[{\"new\":\"id\"}]}}]";
    cJSON *findings = json_parse(&(struct error){0}, arena, text, strlen(text));
    rewrite_texts(findings, without_keys, NULL, "why");
    EXPECT_TEXT(json_print(arena, findings),
                "[{\"status\":\"FAIL\",\"model\":\"k3y\",\"later\":[\"hidden\"],\"hint\":\"why\"},"
                "{\"status\":\"FAIL\",\"repair\":{\"edits\":[{\"new\":\"id\"}]}}]");
}

static void an_error_keeps_only_its_heading(struct arena *arena)
{
    static const char *const quoting[] = {
        "it failed: Invalid Input Error: ann@example.com",
        "Database Error in model a (models/a.sql)\n  DETAIL: Key (email)=(ann@) is duplicated.",
        "dbt gave up: Runtime Error Constraint Error: duplicate key \"ann@\"",
        "Compilation Error in model a (models/a.sql)\n  customer ann@ does not exist",
        "Data Error: no such customer as ann@",
    };
    for (size_t i = 0; i < COUNT_OF(quoting); i++) {
        const char *safe = text_without_error_values(arena, quoting[i]);
        EXPECT(!strstr(safe, "ann@") && strstr(safe, " Error"));
        EXPECT_TEXT(text_without_error_values(arena, safe), safe);
    }
    const char *jinja = "Compilation Error in model a (models/a.sql)\n  'cents' is undefined.";
    EXPECT_TEXT(text_without_error_values(arena, jinja), jinja);
    const char *binding = "Binder Error: Referenced column \"emial\" not found";
    EXPECT_TEXT(text_without_error_values(arena, binding), binding);
}

int main(void)
{
    RUN(a_long_value_goes_in_every_spelling);
    RUN(a_common_value_garbles_nothing);
    RUN(only_what_is_read_counts);
    RUN(a_repair_that_would_write_one_is_withdrawn);
    RUN(an_error_keeps_only_its_heading);
    return unit_finish();
}
