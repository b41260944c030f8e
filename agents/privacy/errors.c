#include "agents/privacy/errors.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/text.h"

#define EXCUSE "its text is " WITHHELD ", since it may quote values"

/* A macro can raise one with any text, rows included. These are dbt's and Jinja's own. */
static bool is_about_the_jinja(const char *message)
{
    static const char *const wordings[] = {"' is undefined",          "' which was not found",
                                           "' which is disabled",     "expected token '",
                                           " unexpected '",           "Unexpected end of template",
                                           "Encountered unknown tag", "' takes no",
                                           "No filter named"};
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strstr(message, wordings[i]))
            return true;
    return text_ends_with(message, EXCUSE);
}

/* These are raised before any row is read, or are about the machine. */
static bool quotes_no_value(const char *message)
{
    static const char *const kinds[] = {"Binder Error",      "Parser Error",
                                        "Parsing Error",     "Catalog Error",
                                        "Dependency Error",  "IO Error",
                                        "Memory Error",      "Permission Error",
                                        "permission denied", "the query was ",
                                        "syntax error at",   " does not exist",
                                        " is ambiguous",     "must appear in the GROUP BY"};
    static const char *const run_time_kinds[] = {"Conversion Error", "Input Error", "Range Error",
                                                 "Constraint Error", "invalid input"};
    for (size_t i = 0; i < COUNT_OF(run_time_kinds); i++)
        if (strstr(message, run_time_kinds[i]))
            return false;
    if (strstr(message, "Compilation Error"))
        return is_about_the_jinja(message);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strstr(message, kinds[i]))
            return true;
    return text_ends_with(message, EXCUSE);
}

static const char *excuse(struct arena *arena, const char *message, int kept)
{
    bool is_cast = strstr(message, "Conversion Error") || strstr(message, "invalid input");
    return arena_printf(arena, "%.*s%s%s" EXCUSE, kept, message, kept ? ": " : "",
                        is_cast ? "a value could not be converted; "
                        : kept  ? ""
                                : "there was an error; ");
}

const char *error_without_values(struct arena *arena, const char *message)
{
    return quotes_no_value(message) ? message : excuse(arena, message, 0);
}

static const char *end_of_heading(const char *text)
{
    for (const char *at = text; (at = strstr(at, " Error"));) {
        at += strlen(" Error");
        if (*at == ':' || *at == '\n' || *at == ' ')
            return at;
    }
    return NULL;
}

const char *text_without_error_values(struct arena *arena, const char *text)
{
    const char *heading = end_of_heading(text);
    if (!heading || text_ends_with(text, EXCUSE) || quotes_no_value(text))
        return text;
    int place = 0; /* dbt's " in model orders (models/orders.sql)" */
    (void)sscanf(heading, " in %*[a-z_] %*[^ \n] (%*[^)\n])%n", &place);
    return excuse(arena, text, (int)(heading - text) + place);
}
