#include "agents/facts/planner.h"

#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/warehouse/point.h"

/* More in one statement would save little, and keep the warehouse's other connections idle.
 * PostgreSQL takes 1,664 columns. */
enum { MODELS_PER_STATEMENT = 4, SCANS_PER_STATEMENT = 24, MEASURES_PER_STATEMENT = 1000 };
/* Of scans in one statement, for an engine that plans stages: its time to plan grows faster than
 * their number, and past a limit it refuses. */
enum { DISTRIBUTED_BYTES = 2000 };

/* One measure at one point. */
struct cell {
    bool is_known;
    const char *value;
    const struct statement *listed_in;
};

/* What the search for one finding's repairs has cost. */
struct account {
    size_t statements;
    const struct statement *last;
};

/* One question, however many workers ask it. */
struct inquiry {
    const cJSON *question;
    const char *scan; /* the digest of its point; NULL for a question that cannot be merged */
    size_t scan_bytes;
    struct account *account; /* NULL when a check needs the answer too */
    VEC(struct cell *) cells;
    VEC(cJSON *) answers;
};
typedef VEC(struct inquiry *) inquiries;

struct planner {
    struct arena *arena, *round;
    const struct dialect *dialect;
    void (*send)(void *context, struct statement *statement);
    void *context;
    struct map cells, accounts, asked, by_model;
    VEC(inquiries *) models;
    size_t in_flight;
};

static void release(void *planner)
{
    arena_free(((struct planner *)planner)->round);
}

struct planner *planner_new(struct arena *arena, const struct dialect *dialect,
                            void (*send)(void *context, struct statement *statement), void *context)
{
    struct planner *planner = NEW(arena, struct planner);
    *planner = (struct planner){
        .arena = arena, .round = arena_new(), .dialect = dialect, .send = send, .context = context};
    arena_defer(arena, release, planner);
    return planner;
}

void planner_clear(struct planner *planner)
{
    arena_free(planner->round);
    planner->round = arena_new();
    planner->asked = planner->by_model = (struct map){0};
    memset(&planner->models, 0, sizeof planner->models);
}

bool planner_is_idle(const struct planner *planner)
{
    return !planner->in_flight;
}

static const char *digest_of(struct arena *arena, const char *text)
{
    return digest_hex(arena, text, strlen(text));
}

static struct point point_asked(const cJSON *question)
{
    return (struct point){
        .ctes = {json_text_or(question, "before", ""), json_text_or(question, "after", "")},
        .from = json_text_or(question, "sql", ""),
        .where = json_text(question, "where")};
}

static struct inquiry *open_inquiry(struct planner *planner, const cJSON *question)
{
    struct arena *round = planner->round;
    struct inquiry *inquiry = NEW(round, struct inquiry);
    inquiry->question = question;
    if (!json_is(question, "op", "totals"))
        return inquiry;
    struct speller speller = {round, planner->dialect, false};
    const char *scan = point_sql(&speller, point_asked(question), "", "");
    inquiry->scan = digest_of(round, scan);
    inquiry->scan_bytes = strlen(scan);
    strings items = json_strings(round, json_get(question, "items"));
    vec_each (item, &items) {
        const char *key = digest_of(round, arena_printf(round, "%s%s", inquiry->scan, item));
        if (!map_get(&planner->cells, key))
            map_put(planner->arena, &planner->cells, arena_strdup(planner->arena, key),
                    NEW(planner->arena, struct cell));
        vec_push(round, &inquiry->cells, map_get(&planner->cells, key));
    }
    return inquiry;
}

static struct account *account_of(struct planner *planner, const char *name)
{
    struct account *account = name ? map_get(&planner->accounts, name) : NULL;
    if (name && !account)
        map_put(planner->arena, &planner->accounts, arena_strdup(planner->arena, name),
                account = NEW(planner->arena, struct account));
    return account;
}

cJSON *planner_add(struct planner *planner, const cJSON *questions)
{
    struct arena *round = planner->round;
    cJSON *answers = json_array(round);
    json_each (entry, questions) {
        const char *model = json_text_or(entry, "model", "");
        const cJSON *question = json_get(entry, "question");
        const char *key = question ? digest_of(round, json_print(round, question)) : "";
        struct inquiry *inquiry = map_get(&planner->asked, key);
        if (!map_get(&planner->by_model, model)) {
            map_put(round, &planner->by_model, model, NEW(round, inquiries));
            vec_push(round, &planner->models, map_get(&planner->by_model, model));
        }
        struct account *account = account_of(planner, json_text(entry, "account"));
        if (inquiry && !account)
            inquiry->account = NULL;
        if (!inquiry) {
            map_put(round, &planner->asked, key, inquiry = open_inquiry(planner, question));
            inquiry->account = account;
            vec_push(round, (inquiries *)map_get(&planner->by_model, model), inquiry);
        }
        vec_push(round, &inquiry->answers, json_put_object(answers, NULL));
    }
    return answers;
}

static void answer_with(const struct inquiry *inquiry, const cJSON *reply)
{
    vec_each (answer, &inquiry->answers)
        json_each (member, reply)
            json_put_copy(answer, member->string, member);
}

static bool answer_from_cells(const struct inquiry *inquiry)
{
    vec_each (cell, &inquiry->cells)
        if (!cell->is_known)
            return false;
    vec_each (answer, &inquiry->answers) {
        cJSON *names = json_put_array(answer, "names"), *values = json_put_array(answer, "values");
        vec_each (cell, &inquiry->cells) {
            json_put_text(names, NULL, "");
            json_put(values, NULL,
                     cell->value ? cJSON_CreateString(cell->value) : cJSON_CreateNull());
        }
    }
    return true;
}

/* The SELECT of every unknown measure at the point of `list[first]`. */
static const char *write_scan(struct statement *statement, size_t first)
{
    struct arena *round = statement->planner->round;
    struct speller speller = {round, statement->planner->dialect, false};
    const struct inquiry *leader = statement->inquiries.items[first];
    strings items = {0};
    vec_each (inquiry, &statement->inquiries) {
        if (!text_equal(inquiry->scan, leader->scan))
            continue;
        strings asked = json_strings(round, json_get(inquiry->question, "items"));
        vec_each (cell, &inquiry->cells) {
            if (cell->is_known || cell->listed_in == statement)
                continue;
            cell->listed_in = statement;
            vec_push(round, &statement->cells, cell);
            vec_push(round, &items,
                     SPELL(&speller, NAMED, asked.items[cell_index],
                           arena_printf(round, "_%zu", statement->cells.count)));
        }
    }
    return items.count ? point_sql(&speller, point_asked(leader->question),
                                   spell_list(&speller, &items), "")
                       : NULL;
}

/* Charges the statement to the inquiry's account, or answers that nothing is left in it. */
static bool is_paid_for(const struct inquiry *inquiry, const struct statement *statement)
{
    struct account *account = inquiry->account;
    if (!account || account->last == statement)
        return true;
    if (account->statements == STATEMENTS_PER_ACCOUNT) {
        vec_each (answer, &inquiry->answers) {
            reply_put_error(answer, &(struct error){.message = "the search has sent enough"});
            json_put_bool(answer, "is_spent", true);
        }
        return false;
    }
    *account = (struct account){account->statements + 1, statement};
    return true;
}

static void send_together(struct planner *planner, struct inquiry *const *list, size_t count)
{
    struct arena *round = planner->round;
    struct statement *statement = NEW(round, struct statement);
    statement->planner = planner;
    for (size_t i = 0; i < count; i++)
        if ((!list[i]->scan || !answer_from_cells(list[i])) && is_paid_for(list[i], statement))
            vec_push(round, &statement->inquiries, list[i]);
    if (!statement->inquiries.count)
        return;
    strings scans = {0};
    struct map written = {0};
    vec_each (inquiry, &statement->inquiries) {
        if (inquiry->account)
            inquiry->account->last = NULL;
        if (!inquiry->scan || !map_add_once(round, &written, inquiry->scan))
            continue;
        vec_push(round, &scans, write_scan(statement, inquiry_index));
    }
    vec_each (cell, &statement->cells)
        cell->listed_in = NULL;
    statement->request = scans.count
                             ? json_own(round, db_request("query", point_merge(round, &scans), 1))
                             : (cJSON *)list[0]->question;
    planner->in_flight++;
    planner->send(planner->context, statement);
}

struct load {
    inquiries list;
    struct map scans;
    size_t models, measures, bytes;
};

static bool has_room(const struct planner *planner, const struct load *load,
                     const struct inquiry *inquiry)
{
    if (load->measures + inquiry->cells.count > MEASURES_PER_STATEMENT)
        return false;
    bool is_small =
        planner->dialect->keeps_cte_rows || load->bytes + inquiry->scan_bytes <= DISTRIBUTED_BYTES;
    return map_get(&load->scans, inquiry->scan) ||
           (load->scans.count < SCANS_PER_STATEMENT && is_small);
}

static void send_load(struct planner *planner, struct load *load)
{
    send_together(planner, load->list.items, load->list.count);
    *load = (struct load){0};
}

void planner_start(struct planner *planner)
{
    struct load load = {0};
    vec_each (model, &planner->models) {
        size_t before = load.list.count;
        vec_each (inquiry, model) {
            if (!inquiry->scan) {
                send_together(planner, &inquiry, 1);
                continue;
            }
            if (!has_room(planner, &load, inquiry))
                send_load(planner, &load);
            load.bytes += map_get(&load.scans, inquiry->scan) ? 0 : inquiry->scan_bytes;
            map_put(planner->round, &load.scans, inquiry->scan, inquiry);
            vec_push(planner->round, &load.list, inquiry);
            load.measures += inquiry->cells.count;
        }
        if (load.list.count != before && ++load.models == MODELS_PER_STATEMENT)
            send_load(planner, &load);
    }
    send_load(planner, &load);
}

/* A refusal comes at once, and is halved down to its cause. Anything else may have taken the whole
 * timeout, so each question gets just one more try. */
static void ask_apart(const struct statement *statement, bool was_refused)
{
    size_t count = statement->inquiries.count, step = was_refused ? (count + 1) / 2 : 1;
    for (size_t first = 0; first < count; first += step)
        send_together(statement->planner, statement->inquiries.items + first,
                      first + step < count ? step : count - first);
}

void planner_receive(struct statement *statement, const cJSON *reply)
{
    struct planner *planner = statement->planner;
    const cJSON *values = json_get(reply, "values");
    if (statement->cells.count && !json_get(reply, "error") &&
        (json_count(values) != statement->cells.count || json_true(reply, "truncated"))) {
        cJSON *misfit = json_object(planner->round);
        reply_put_error(misfit, &(struct error){"it does not give one row", .is_refusal = true});
        reply = misfit;
    }
    if (json_get(reply, "error") && statement->inquiries.count > 1) {
        ask_apart(statement, json_true(reply, "is_refusal"));
    } else if (json_get(reply, "error") || !statement->cells.count) {
        answer_with(statement->inquiries.items[0], reply);
    } else {
        struct cell **next = statement->cells.items;
        json_each (value, values)
            **next++ = (struct cell){
                true, arena_strdup(planner->arena, cJSON_GetStringValue(value)), NULL};
        vec_each (inquiry, &statement->inquiries)
            answer_from_cells(inquiry);
    }
    planner->in_flight--;
}
