/* Workers' findings as the supervisor reads them, and which of their repairs it may make. */
#include <string.h>

#include "lib/base/digest.h"
#include "orchestrator/cli/accept.h"
#include "orchestrator/loop/repair.h"
#include "orchestrator/report/words.h"
#include "tests/unit/unit.h"

/* `text` has ' for ". */
static struct result *read_sent(struct arena *arena, const char *model, const char *text)
{
    char *json = arena_strdup(arena, text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return result_read(arena, model, "value.2",
                       json_parse(&(struct error){0}, arena, json, strlen(json)));
}

static const char *id_at(struct arena *arena, const char *model, const char *text, size_t index)
{
    return read_sent(arena, model, text)->findings.items[index]->id;
}

static void an_id_depends_on_the_fault_alone(struct arena *arena)
{
    const char *id = id_at(arena, "a", "[{'kind':'k','about':'x','message':'3 rows'}]", 0);
    /* Users keep these in their settings, so a release must not change them. */
    EXPECT_TEXT(id, "f-e62d1bae");
    EXPECT(is_finding_id(id));
    EXPECT_TEXT(id_at(arena, "a",
                      "[{'kind':'other'},{'kind':'k','about':'x','message':'4 rows',"
                      "'status':'FAIL','location':{'line':9,'text':'t'}}]",
                      1),
                id);
    EXPECT(strcmp(id_at(arena, "b", "[{'kind':'k','about':'x'}]", 0), id) != 0);
    EXPECT(strcmp(id_at(arena, "a", "[{'kind':'k','about':'y'}]", 0), id) != 0);
}

static void twins_neither_share_nor_inherit_an_id(struct arena *arena)
{
#define ONE "{'kind':'k','location':{'text':'one'}}"
#define TWO "{'kind':'k','location':{'text':'two'}}"
    const char *first = id_at(arena, "a", "[" ONE "," TWO "]", 0);
    EXPECT(strcmp(id_at(arena, "a", "[" ONE "," TWO "]", 1), first) != 0);
    EXPECT(strcmp(id_at(arena, "a", "[" ONE "," ONE "]", 1), first) != 0);
    EXPECT(strcmp(id_at(arena, "a", "[" TWO "]", 0), first) != 0);
    EXPECT_TEXT(id_at(arena, "a", "[" TWO "," ONE "]", 1), first);
}

struct scene {
    struct session session;
    struct run run;
    struct record record;
    const struct finding *finding;
};

static struct scene *scene_of(struct arena *arena, const char *sent)
{
    struct scene *scene = NEW(arena, struct scene);
    scene->run = (struct run){.arena = arena, .session = &scene->session};
    vec_push(arena, &scene->record.results, read_sent(arena, "a", sent));
    scene->finding = scene->record.results.items[0]->findings.items[0];
    return scene;
}

static struct repair *allowed(struct scene *scene)
{
    return repair_allowed(&scene->run, &scene->record, scene->finding);
}

static void only_a_fail_that_is_proven_is_repaired_unasked(struct arena *arena)
{
    EXPECT(allowed(scene_of(arena, "[{'status':'FAIL','repair':{'grade':'proven'}}]")));
    EXPECT(!allowed(scene_of(arena, "[{'status':'WARN','repair':{'grade':'proven'}}]")));
    EXPECT(!allowed(scene_of(arena, "[{'status':'FAIL','repair':{'summary':'ungraded'}}]")));
    EXPECT(!allowed(scene_of(arena, "[{'status':'FAIL','repair':{'grade':'proven'}},"
                                    "{'status':'SKIP','unanswered':true}]")));
}

static void the_next_suggestion_follows_one_that_is_ruled_out(struct arena *arena)
{
    struct scene *scene =
        scene_of(arena, "[{'status':'WARN','repair':[{'summary':'best'},{'summary':'next'}]}]");
    EXPECT(!allowed(scene) && finding_awaits_consent(&scene->run, scene->finding));
    vec_push(arena, &scene->session.options.accept, scene->finding->id);
    EXPECT_TEXT(allowed(scene)->summary, "best");
    repair_rule_out(&scene->run, allowed(scene));
    EXPECT_TEXT(allowed(scene)->summary, "next");
    repair_rule_out(&scene->run, allowed(scene));
    EXPECT(!allowed(scene) && !finding_awaits_consent(&scene->run, scene->finding));
}

static bool fits(struct arena *arena, const char *edits, const char *text)
{
    const char *sent = arena_printf(arena, "[{'repair':{'source':'%s','edits':[%s]}}]",
                                    digest_hex(arena, "abc", 3), edits);
    return repair_fits(arena, scene_of(arena, sent)->finding->repairs.items[0], text);
}

static void a_repair_fits_only_the_text_that_it_was_made_for(struct arena *arena)
{
    EXPECT(fits(arena, "{'start':1,'old':'b','new':'x'}", "abc"));
    EXPECT(!fits(arena, "{'start':1,'old':'b','new':'x'}", "abd"));
    EXPECT(!fits(arena, "{'start':1,'old':'c','new':'x'}", "abc"));
    EXPECT(!fits(arena, "{'start':4,'old':'','new':'x'}", "abc"));
    EXPECT(!fits(arena, "{'start':1,'old':'b','new':'x'},{'start':-1,'old':'','new':''}", "abc"));
    EXPECT(!fits(arena, "", "abc"));
}

static void rows_are_not_called_the_same_where_a_column_went_uncompared(struct arena *arena)
{
    cJSON *effect = json_object(arena);
    json_put_bool(effect, "same", true);
    EXPECT_TEXT(words_effect(arena, effect), "the same rows, on today's data");
    json_put_text(json_put_array(effect, "columns_skipped"), NULL, "age");
    EXPECT_TEXT(words_effect(arena, effect), "not compared, as they vary by run: age");
}

int main(void)
{
    RUN(an_id_depends_on_the_fault_alone);
    RUN(twins_neither_share_nor_inherit_an_id);
    RUN(only_a_fail_that_is_proven_is_repaired_unasked);
    RUN(the_next_suggestion_follows_one_that_is_ruled_out);
    RUN(a_repair_fits_only_the_text_that_it_was_made_for);
    RUN(rows_are_not_called_the_same_where_a_column_went_uncompared);
    return unit_finish();
}
