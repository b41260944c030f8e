#include "lib/base/buf.h"
#include "lib/dbt/yaml.h"
#include "tests/unit/scratch.h"

static const char *read_as_json(struct arena *arena, const char *text)
{
    struct error err;
    const cJSON *value = yaml_parse(&err, arena, "a.yml", text, strlen(text));
    return value ? json_print(arena, value) : arena_strdup(arena, err.message);
}

static void scalars_are_read_as_dbt_reads_them(struct arena *arena)
{
    EXPECT_TEXT(
        read_as_json(arena, "[yes, No, y, 'true', ~, 1_000, 0x1F, 010, 08, -1.5, 1e3, "
                            "1.0e+3, 1.2.3, ., !!str 5, 2024-01-01]"),
        "[true,false,\"y\",\"true\",null,1000,31,8,\"08\",-1.5,\"1e3\",1000,\"1.2.3\",\".\","
        "\"5\",\"2024-01-01\"]");
    EXPECT_TEXT(read_as_json(arena, "# nothing\n"), "null");
}

static void a_number_keeps_its_spelling(struct arena *arena)
{
    struct error err;
    const char *text = "a: &p 12345678901234567890\nb: *p";
    const cJSON *value = yaml_parse(&err, arena, "", text, strlen(text));
    EXPECT_TEXT(yaml_scalar(json_get(value, "b")), "12345678901234567890");
}

static void own_keys_win_over_merged_ones_wherever_they_stand(struct arena *arena)
{
    EXPECT_TEXT(read_as_json(arena, "- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n"
                                    "- {x: 0, <<: [*a, *b]}\n- {<<: *a, y: 3, '<<': 4}"),
                "[{\"x\":1,\"y\":1},{\"y\":2,\"z\":2},{\"x\":0,\"y\":1,\"z\":2},"
                "{\"y\":3,\"<<\":4,\"x\":1}]");
    EXPECT_TEXT(read_as_json(arena, "a: &v [1]\na: 2\nb: *v"), "{\"a\":2,\"b\":[1]}");
}

static void the_way_a_file_was_saved_makes_no_difference(struct arena *arena)
{
    static const char utf16[] = "\xFF\xFE"
                                "a\0:\0 \0"
                                "1\0";
    struct error err;
    EXPECT_TEXT(read_as_json(arena, "\xEF\xBB\xBF---\r\na: |\r\n  b\r\n  c\r\n"),
                "{\"a\":\"b\\nc\\n\"}");
    EXPECT(json_int(yaml_parse(&err, arena, "", utf16, sizeof utf16 - 1), "a", 0) == 1);
}

static void errors_name_the_file_and_line(struct arena *arena)
{
    EXPECT_WITHIN(read_as_json(arena, "a: 1\nb:\n\t- c"), "a.yml, line 3: a tab");
    EXPECT_WITHIN(read_as_json(arena, "a: 1\nb: *c"), "line 2: alias *c");
    EXPECT_WITHIN(read_as_json(arena, "a: &a [*a]"), "line 1: alias *a");
    EXPECT_WITHIN(read_as_json(arena, "a: 1\nb: {{ env_var('X') }}"), "line 2: a key is a mapping");
    EXPECT_WITHIN(read_as_json(arena, "a: 1\n---\nb: 2"), "line 2: a second document");
    EXPECT_WITHIN(read_as_json(arena, "a: {<<: 1}"), "<< takes a mapping");
    EXPECT_WITHIN(read_as_json(arena, "a: caf\xE9 x"), "a.yml, byte ");
}

static void runaway_documents_are_refused(struct arena *arena)
{
    struct buf deep = buf_new(arena), bomb = buf_new(arena);
    for (int i = 0; i <= YAML_LIMIT_DEPTH + 1; i++)
        buf_add(&deep, "[");
    EXPECT_WITHIN(read_as_json(arena, deep.text), "nest too deeply");
    buf_printf(&bomb, "- &a0 '%050000d'\n", 0);
    for (int i = 1; i < 40; i++)
        buf_printf(&bomb, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    EXPECT_WITHIN(read_as_json(arena, bomb.text), "too much data");
}

int main(void)
{
    RUN(scalars_are_read_as_dbt_reads_them);
    RUN(a_number_keeps_its_spelling);
    RUN(own_keys_win_over_merged_ones_wherever_they_stand);
    RUN(the_way_a_file_was_saved_makes_no_difference);
    RUN(errors_name_the_file_and_line);
    RUN(runaway_documents_are_refused);
    return unit_finish();
}
