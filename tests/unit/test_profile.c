#include <unistd.h>

#include "lib/base/buf.h"
#include "lib/dbt/dotenv.h"
#include "lib/dbt/jinja.h"
#include "lib/dbt/profile.h"
#include "lib/dbt/yaml.h"
#include "tests/unit/scratch.h"

static const cJSON *hand_over(struct error *err, struct arena *arena, void *context,
                              const struct jinja_scope *scope, const char *template)
{
    (void)err, (void)context, (void)scope, (void)template;
    return json_array(arena);
}

static const char *render(struct arena *arena, const char *template)
{
    struct error err;
    cJSON *vars = json_object(arena);
    json_put_int(vars, "n", 3);
    struct jinja_scope scope = {.vars = vars, .by_dbt = &(struct jinja_renderer){hand_over, NULL}};
    const cJSON *value = jinja_render(&err, arena, &scope, template);
    return value ? json_print(arena, value) : arena_strdup(arena, err.message);
}

static void jinja_gives_what_dbt_gives(struct arena *arena)
{
    struct error err;
    const cJSON *cases = yaml_read(&err, arena, "tests/unit/data/jinja.yml");
    REQUIRE(json_count(cases) == 2);
    json_each (pair, json_get(cases, "handed_to_dbt"))
        EXPECT_TEXT(render(arena, pair->child->valuestring), "[]");
    json_each (pair, json_get(cases, "ours")) {
        const char *template = pair->child->valuestring;
        EXPECT_TEXT(render(arena, template), json_print(arena, pair->child->next));
        for (size_t cut = 0; cut < strlen(template); cut++)
            EXPECT(*render(arena, arena_strndup(arena, template, cut)));
    }
}

static void jinja_says_what_it_cannot_do(struct arena *arena)
{
    EXPECT_WITHIN(render(arena, "a{{ env_var('NOPE') | lower }}"), "variable NOPE is not set");
    EXPECT_WITHIN(render(arena, "a{{b"), "not closed");
    struct buf deep = buf_new(arena);
    buf_add(&deep, "{{");
    for (int i = 0; i < 100000; i++)
        buf_add(&deep, "var(");
    buf_add(&deep, "}}");
    EXPECT_TEXT(render(arena, deep.text), "[]");
}

static const char profiles[] =
    "shop:\n"
    "  target: \"{{ env_var('T', 'dev') }}\"\n"
    "  outputs:\n"
    "    dev: &dev {type: DuckDB, path: \"{{ var('db', 'dev') }}.duckdb\", threads: 4}\n"
    "    ci: {<<: *dev, attach: [{path: \"{{ env_var('HOST') }}\"}]}\n"
    "    pg: {type: postgres, port: \"{{ env_var('PORT') | int }}\", password: 'a{{b', user: 007}\n"
    "    prod: {type: postgres, host: \"{{ env_var('NOPE') }}\"}\n";

static const char *new_project(struct arena *arena, const char *more)
{
    const char *dir = scratch_folder(arena);
    scratch_write(arena, dir, "dbt_project.yml",
                  arena_printf(arena, "name: shop\nprofile: shop\n%s", more));
    scratch_write(arena, dir, "profiles.yml", profiles);
    return dir;
}

static const char *connection(struct arena *arena, const char *dir, struct dbt_flags flags)
{
    struct error err;
    const struct dbt_project *project = dbt_project_read(&err, arena, dir, &flags);
    const struct dbt_profile *profile = project ? dbt_profile_read(&err, arena, project) : NULL;
    if (!profile)
        return arena_printf(arena, "%s | %s", err.message, err.hint);
    struct buf text = buf_new(arena);
    buf_printf(&text, "%s %s", profile->target, profile->adapter);
    json_each (member, profile->output)
        if (!text_equal(member->string, "type"))
            buf_printf(&text, " %s",
                       yaml_scalar(member) ? yaml_scalar(member) : json_print(arena, member));
    return text.text;
}

static void only_the_chosen_target_is_rendered(struct arena *arena)
{
    const char *dir = new_project(arena, "");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){0}), "dev duckdb dev.duckdb 4");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){.target = "ci", .vars = "{db: x}"}),
                "ci duckdb [{\"path\":\"Db.Example\"}] x.duckdb 4");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){.target = "pg"}),
                "pg postgres 5433 a{{b 007");
    EXPECT_WITHIN(connection(arena, dir, (struct dbt_flags){.target = "prod"}),
                  "target \"prod\": `host`: environment variable NOPE is not set | Export NOPE");
}

static void flags_win_over_engine_variables_and_those_over_the_rest(struct arena *arena)
{
    const char *dir = new_project(arena, "");
    const char *const order[][2] = {{"T", "ci"}, {"DBT_TARGET", "pg"}, {"DBT_ENGINE_TARGET", "ci"}};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        setenv(order[i][0], order[i][1], 1);
        EXPECT(text_starts_with(connection(arena, dir, (struct dbt_flags){0}), order[i][1]));
    }
    EXPECT(text_starts_with(connection(arena, dir, (struct dbt_flags){.target = "dev"}), "dev"));
    for (size_t i = 0; i < COUNT_OF(order); i++)
        unsetenv(order[i][0]);
}

static void dotenv_counts_only_where_dbt_reads_it(struct arena *arena)
{
    const char *dir = new_project(arena, "");
    scratch_write(arena, dir, ".env", "# note\r\nexport T='prod'\r\nNOPE = h # why\r\n");
    scratch_write(arena, dir, "target/manifest.json", "{\"dbt_version\": \"1.11.7\"}");
    EXPECT(text_starts_with(connection(arena, dir, (struct dbt_flags){0}), "dev"));
    scratch_write(arena, dir, "target/manifest.json", "{\"dbt_version\": \"1.12.0\"}");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){0}), "prod postgres h");
}

static void dotenv_names_the_profiles_folder_unless_the_shell_does(struct arena *arena)
{
    const char *dir = new_project(arena, "");
    scratch_write(arena, dir, "target/manifest.json", "{\"dbt_version\": \"1.12.0\"}");
    scratch_write(arena, dir, "ci/profiles.yml", "shop: {outputs: {default: {type: spark}}}");
    scratch_write(arena, dir, ".env", "DBT_PROFILES_DIR=ci\n");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){0}), "default spark");
    EXPECT(
        text_starts_with(connection(arena, dir, (struct dbt_flags){.profiles_dir = dir}), "dev"));
    setenv("DBT_PROFILES_DIR", dir, 1);
    EXPECT(text_starts_with(connection(arena, dir, (struct dbt_flags){0}), "dev"));
    scratch_write(arena, dir, ".env", "DBT_ENGINE_PROFILES_DIR=ci\n");
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){0}), "default spark");
    unsetenv("DBT_PROFILES_DIR");
}

static void dotenv_is_read_as_python_dotenv_reads_it(struct arena *arena)
{
    const char *dir = scratch_folder(arena);
    scratch_write(arena, dir, "shop/target/manifest.json", "{\"dbt_version\": \"1.12.0\"}");
    const cJSON *sample = yaml_read(&(struct error){0}, arena, "tests/unit/data/dotenv.yml");
    scratch_write(arena, dir, ".env", json_text(sample, "text"));
    struct map found =
        dotenv_read(arena, path_join(arena, dir, "shop"), path_join(arena, dir, "shop/target"));
    REQUIRE(found.count && found.count == json_count(json_get(sample, "variables")));
    json_each (variable, json_get(sample, "variables"))
        EXPECT_TEXT(map_get(&found, variable->string), variable->valuestring);
}

static void the_home_folder_is_the_last_place_for_profiles(struct arena *arena)
{
    const char *dir = new_project(arena, ""), *home = scratch_folder(arena);
    setenv("HOME", home, 1);
    scratch_write(arena, home, ".dbt/profiles.yml", "shop: {outputs: {default: {type: spark}}}");
    EXPECT(text_starts_with(connection(arena, dir, (struct dbt_flags){0}), "dev"));
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){.profiles_dir = "~/.dbt"}),
                "default spark");
    unlink(path_join(arena, dir, "profiles.yml"));
    EXPECT_TEXT(connection(arena, dir, (struct dbt_flags){0}), "default spark");
}

static void each_mistake_names_its_cause_and_the_next_step(struct arena *arena)
{
    const char *dir = new_project(arena, "");
    EXPECT_WITHIN(connection(arena, dir, (struct dbt_flags){.target = "qa"}), "dev, ci, pg, prod.");
    EXPECT_WITHIN(connection(arena, dir, (struct dbt_flags){.profile = "x"}), "no profile \"x\"");
    EXPECT_WITHIN(connection(arena, dir, (struct dbt_flags){.vars = "a=1"}), "not a YAML mapping");
    EXPECT_WITHIN(connection(arena, dir, (struct dbt_flags){.profiles_dir = "/nowhere"}),
                  "no profiles.yml in /nowhere");
    EXPECT_WITHIN(connection(arena, new_project(arena, "model-paths: x"), (struct dbt_flags){0}),
                  "`model-paths` in dbt_project.yml is not a list");
    EXPECT_WITHIN(connection(arena, scratch_folder(arena), (struct dbt_flags){0}),
                  "no dbt_project.yml");
}

static void a_project_is_found_from_below_with_its_paths(struct arena *arena)
{
    struct error err;
    const char *dir = new_project(arena, "model-paths: [./sql/, \"{{ var('more', 'a/b') }}\"]\n"
                                         "target-path: \"{{ env_var('NOPE', 'out') }}\"\n");
    const char *file = scratch_write(arena, dir, "sql/deep/a.sql", "");
    EXPECT_TEXT(dbt_project_find(&err, arena, path_folder(arena, file)), dir);
    const struct dbt_project *project = dbt_project_read(&err, arena, dir, NULL);
    REQUIRE(project);
    EXPECT_TEXT(strings_join(arena, &project->source_paths, " "),
                "sql a/b seeds macros snapshots tests analyses functions");
    EXPECT_TEXT(project->target_path, path_join(arena, dir, "out"));
}

int main(void)
{
    clearenv();
    setenv("HOST", "Db.Example", 1);
    setenv("PORT", "5433", 1);
    setenv("EMPTY", "", 1);
    setenv("DBT_ENV_SECRET_A", "Hush", 1);
    RUN(jinja_gives_what_dbt_gives);
    RUN(jinja_says_what_it_cannot_do);
    RUN(only_the_chosen_target_is_rendered);
    RUN(flags_win_over_engine_variables_and_those_over_the_rest);
    RUN(dotenv_counts_only_where_dbt_reads_it);
    RUN(dotenv_names_the_profiles_folder_unless_the_shell_does);
    RUN(dotenv_is_read_as_python_dotenv_reads_it);
    RUN(the_home_folder_is_the_last_place_for_profiles);
    RUN(each_mistake_names_its_cause_and_the_next_step);
    RUN(a_project_is_found_from_below_with_its_paths);
    return unit_finish();
}
