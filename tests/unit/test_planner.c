#include "agents/facts/planner.h"
#include "agents/facts/probe.h"
#include "lib/base/channel.h"
#include "tests/unit/unit.h"

/* A warehouse that refuses everything, which is what costs the most retries. */
struct refuser {
    struct db db;
    struct planner *planner;
    struct arena *arena;
    size_t statements;
};

static void refuse(void *context, struct statement *statement)
{
    struct refuser *refuser = context;
    cJSON *reply = json_object(refuser->arena);
    refuser->statements++;
    reply_put_error(reply, &(struct error){"no such table", .is_refusal = true});
    planner_receive(statement, reply);
}

static cJSON *plan(struct error *err, struct arena *arena, struct db *db, const cJSON *request)
{
    (void)err;
    struct planner *planner = ((struct refuser *)db)->planner;
    cJSON *reply = json_object(arena),
          *answers = planner_add(planner, json_get(request, "questions"));
    planner_start(planner);
    json_put_copy(reply, "answers", answers);
    planner_clear(planner);
    return reply;
}

/* How many of that many tables are found to be refused. */
static size_t count_refusals(struct refuser *refuser, struct agenda *agenda, size_t tables)
{
    struct error err;
    struct prober *prober = prober_new(refuser->arena, &refuser->db);
    prober->agenda = agenda;
    size_t refusals;
    do {
        refusals = 0;
        if (agenda->waiting.count)
            EXPECT(agenda_settle(&err, agenda, &refuser->db, 0) == 0);
        for (size_t i = 0; i < tables; i++) {
            struct point point = {{"", ""}, .from = arena_printf(refuser->arena, "t%zu", i)};
            refusals += probe_rows(prober, point_tentative(point), NULL).refusal != NULL;
        }
    } while (agenda->waiting.count);
    return refusals;
}

static void test_an_account_caps_statements_and_costs_a_check_no_answer(struct arena *arena)
{
    struct refuser refuser = {{.dialect = dialect_find("duckdb"), .call = plan}, .arena = arena};
    refuser.planner = planner_new(arena, refuser.db.dialect, refuse, &refuser);
    struct agenda agenda = {arena, .account = "one"};
    EXPECT(count_refusals(&refuser, &agenda, 4) == 4);
    EXPECT(!agenda.is_spent);
    EXPECT(count_refusals(&refuser, &agenda, 100) < 100);
    EXPECT(agenda.is_spent);
    EXPECT(refuser.statements == STATEMENTS_PER_ACCOUNT);
    agenda.account = NULL;
    EXPECT(count_refusals(&refuser, &agenda, 100) == 100);
}

int main(void)
{
    RUN(test_an_account_caps_statements_and_costs_a_check_no_answer);
    return unit_finish();
}
