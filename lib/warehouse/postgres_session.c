#include "lib/warehouse/postgres_session.h"

#include <poll.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

enum { BOOLEAN_OID = 16, INTERRUPT_POLL_MS = 50 };

struct exchange {
    struct postgres_session *session;
    struct postgres_statement *statement;
    struct collector *out;
    struct error *err;
    bool failed;    /* `err` holds the first failure */
    bool abandoned; /* we gave up on the rest of the answer */
};

static void on_notice(void *context, const PGresult *notice)
{
    struct exchange *exchange = context;
    const char *title = pq.resultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY);
    if (exchange && !exchange->statement->analysis && text_equal(title, "parse tree:"))
        exchange->statement->analysis =
            arena_strdup(exchange->out->arena, pq.resultErrorField(notice, PG_DIAG_MESSAGE_DETAIL));
}

void postgres_disconnect(struct postgres_session *session)
{
    if (session->connection)
        pq.finish(session->connection);
    session->connection = NULL;
}

static bool try_connect(struct error *err, struct postgres_session *session)
{
    const struct postgres_profile *profile = session->profile;
    session->connection = pq.connectdbParams(profile->keywords.items, profile->values.items, 0);
    if (pq.status(session->connection) == CONNECTION_OK &&
        pq.enterPipelineMode(session->connection))
        return true;
    struct arena *arena = arena_new();
    strings lines = text_split(arena, pq.errorMessage(session->connection), "\n");
    const char *reason = lines.count ? lines.items[0] : "no reason given";
    const char *after_address = strstr(reason, " failed: ");
    if (after_address && text_starts_with(reason, "connection to server"))
        reason = after_address + strlen(" failed: ");
    error_set(err, "cannot connect to PostgreSQL at %s: %s", profile->address,
              text_one_line(arena, reason));
    arena_free(arena);
    postgres_disconnect(session);
    return false;
}

int postgres_connect(bool *may_clear, struct error *err, struct postgres_session *session)
{
    const struct postgres_profile *profile = session->profile;
    if (try_connect(err, session))
        return 0;
    PGPing state = pq.pingParams(profile->keywords.items, profile->values.items, 0);
    /* It may have finished starting just now. */
    if (state == PQPING_OK && try_connect(err, session))
        return 0;
    bool is_full = strstr(err->message, "too many") || strstr(err->message, "connection slots");
    bool is_absent = state == PQPING_NO_RESPONSE && !strstr(err->message, "not known") &&
                     !strstr(err->message, "SSL") && !strstr(err->message, "certificate");
    *may_clear = state == PQPING_REJECT || is_absent || is_full;
    return error_hint(err, *may_clear
                               ? "Start the server, or wait longer for it with --gate-timeout."
                               : "Correct the target in profiles.yml; `dbt debug` tests it too.");
}

static void add_setting(struct buf *sql, const char *name, const char *value)
{
    buf_printf(sql, ", pg_catalog.set_config('%s', %s, true)", name,
               sql_quote_text(sql->arena, &postgres_syntax, value));
}

static strings opening_statements(struct arena *arena, const struct postgres_session *session,
                                  const struct postgres_statement *statement)
{
    const struct postgres_profile *profile = session->profile;
    struct buf settings = buf_new(arena);
    buf_add(&settings, "select 1");
    add_setting(
        &settings, "statement_timeout",
        arena_printf(arena, "%d", session->timeout_ms < INT32_MAX ? (int)session->timeout_ms : 0));
    add_setting(&settings, "standard_conforming_strings", "on"); /* as sql_quote_text assumes */
    add_setting(&settings, "datestyle", "ISO");
    add_setting(&settings, "jit", "off"); /* compiling a wide probe takes longer than running it */
    const char *path = statement->search_path ? statement->search_path : profile->search_path;
    if (*path)
        add_setting(&settings, "search_path", path);
    if (statement->wants_analysis) {
        add_setting(&settings, "client_min_messages", "log");
        add_setting(&settings, "debug_pretty_print", "off");
        add_setting(&settings, "debug_print_parse", "on");
    }
    strings list = {0};
    vec_push(arena, &list, "begin read only");
    if (*profile->role) /* unquoted, as dbt sends it */
        vec_push(arena, &list, arena_printf(arena, "set local role %s", profile->role));
    vec_push(arena, &list, settings.text);
    return list;
}

/* The extended protocol, in which the server refuses a second statement. */
static bool send_one(PGconn *connection, const char *sql)
{
    return pq.sendQueryParams(connection, sql, 0, NULL, NULL, NULL, NULL, 0);
}

static bool send_all(PGconn *connection, const strings *opening,
                     const struct postgres_statement *statement)
{
    bool sent = true;
    vec_each (sql, opening)
        sent = sent && send_one(connection, sql);
    if (statement->describe_only)
        sent = sent && pq.sendPrepare(connection, "", statement->sql, 0, NULL) &&
               pq.sendDescribePrepared(connection, "");
    else
        sent = sent && send_one(connection, statement->sql);
    /* After a failure the server skips to the next sync, so the rollback comes after one. */
    return sent && pq.pipelineSync(connection) && send_one(connection, "rollback") &&
           pq.pipelineSync(connection);
}

static bool is_over(const struct exchange *exchange)
{
    return exchange->abandoned || pq.status(exchange->session->connection) != CONNECTION_OK;
}

static PGresult *next_result(struct exchange *exchange)
{
    PGconn *connection = exchange->session->connection;
    while (!is_over(exchange) && pq.isBusy(connection)) {
        struct pollfd socket = {.fd = pq.socket(connection), .events = POLLIN};
        if (poll(&socket, 1, INTERRUPT_POLL_MS) > 0)
            pq.consumeInput(connection);
        if (exchange->session->interrupted) {
            error_set(exchange->err, "the query was cancelled");
            exchange->failed = exchange->abandoned = true;
        }
    }
    return is_over(exchange) ? NULL : pq.getResult(connection);
}

static int collect(struct exchange *exchange, const PGresult *result)
{
    struct collector *out = exchange->out;
    for (int i = (int)out->rows.columns.count; i < pq.nfields(result); i++) {
        vec_push(out->arena, &out->rows.columns,
                 (struct column){.name = arena_strdup(out->arena, pq.fname(result, i))});
        vec_push(out->arena, &exchange->statement->types,
                 (struct postgres_type){pq.ftype(result, i), pq.fmod(result, i)});
    }
    for (int row = 0; row < pq.ntuples(result) && collector_wants_row(out); row++) {
        for (int i = 0; i < pq.nfields(result); i++) {
            const char *text = pq.getisnull(result, row, i) ? NULL : pq.getvalue(result, row, i);
            if (text && pq.ftype(result, i) == BOOLEAN_OID)
                text = *text == 't' ? "true" : "false";
            if (collector_add(exchange->err, out, text, text ? strlen(text) : 0) < 0)
                return -1;
        }
    }
    return 0;
}

static void note_failure(struct exchange *exchange, const PGresult *result)
{
    const char *message = pq.resultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *hint = pq.resultErrorField(result, PG_DIAG_MESSAGE_HINT);
    if (exchange->failed)
        return;
    exchange->failed = true;
    const char *state = pq.resultErrorField(result, PG_DIAG_SQLSTATE);
    const char *class = state ? arena_strndup(exchange->out->arena, state, 2) : "08";
    /* Only these classes of SQLSTATE are about the statement or the server. Any other may quote a
     * row, and so gets a heading, by which it can be withheld. */
    bool met_rows =
        !TEXT_IS_ANY(class, "08", "0A", "25", "28", "3D", "3F", "40", "42", "53", "54", "55", "57");
    error_set(
        exchange->err, "%s%s", met_rows ? "Data Error: " : "",
        text_one_line(exchange->out->arena, message ? message : pq.resultErrorMessage(result)));
    error_format_hint(exchange->err, "%s", hint && !met_rows ? hint : "");
    /* The classes for data, syntax and names. 42501 is a missing privilege. */
    exchange->err->is_refusal =
        !text_equal(state, "42501") && TEXT_IS_ANY(class, "0A", "21", "22", "3F", "42");
}

/* The results of one command. */
static void receive(struct exchange *exchange, bool wanted)
{
    for (PGresult *result; (result = next_result(exchange));) {
        ExecStatusType status = pq.resultStatus(result);
        if (status == PGRES_FATAL_ERROR)
            note_failure(exchange, result);
        else if (wanted && !exchange->failed && collect(exchange, result) < 0)
            exchange->failed = exchange->abandoned = true;
        pq.clear(result);
        if (status == PGRES_PIPELINE_SYNC)
            return; /* no NULL follows it */
    }
}

static void receive_all(struct exchange *exchange, size_t opening_count)
{
    for (size_t i = 0; i < opening_count + exchange->statement->describe_only; i++)
        receive(exchange, false);
    /* Row by row, so that the caps also bound memory. */
    if (!exchange->statement->describe_only && !exchange->failed)
        pq.setSingleRowMode(exchange->session->connection);
    receive(exchange, true);
    for (int closing = 0; closing < 3; closing++) /* sync, rollback, sync */
        receive(exchange, false);
}

static void cancel_on_server(PGconn *connection)
{
    char ignored[256]; /* statement_timeout ends it anyway */
    PGcancel *request = pq.getCancel(connection);
    pq.cancel(request, ignored, sizeof ignored);
    pq.freeCancel(request);
}

int postgres_transact(struct collector *out, bool *lost, struct error *err,
                      struct postgres_session *session, struct postgres_statement *statement)
{
    PGconn *connection = session->connection;
    struct exchange exchange = {session, statement, out, err, false, false};
    strings opening = opening_statements(out->arena, session, statement);
    pq.setNoticeReceiver(connection, on_notice, &exchange);
    bool sent = send_all(connection, &opening, statement);
    if (sent)
        receive_all(&exchange, opening.count);
    pq.setNoticeReceiver(connection, on_notice, NULL);

    *lost = !exchange.abandoned && (!sent || pq.status(connection) != CONNECTION_OK);
    if (*lost) {
        error_set(err, "the connection to PostgreSQL at %s was lost", session->profile->address);
        error_format_hint(err, "Check the server and its log, then run again.");
    }
    if (exchange.abandoned)
        cancel_on_server(connection);
    if (*lost || exchange.abandoned)
        postgres_disconnect(session);
    return *lost || exchange.failed ? -1 : 0;
}
