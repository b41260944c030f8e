#include "agents/tools/tools.h"

enum { ROW_LIMIT = 50 };

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)subject;
    const struct rows *rows =
        db_query_untrusted(err, arena, workspace->db, json_text(arguments, "sql"), ROW_LIMIT);
    if (!rows)
        return -1;
    json_put_int(result, "rows", (int64_t)rows->count);
    json_put_bool(result, "truncated", rows->truncated);
    rows_put_json(result, "sample", rows);
    return 0;
}

const struct tool tool_query_database = {
    .name = "query_database",
    .description = "Run one read-only SELECT over the project's tables. At most 50 rows come back.",
    .schema = "{\"type\":\"object\",\"additionalProperties\":false,\"required\":[\"sql\"],"
              "\"properties\":{\"sql\":{\"type\":\"string\",\"description\":\"One SELECT\"}}}",
    .run = run,
};
