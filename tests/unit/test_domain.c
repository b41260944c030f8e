#include <string.h>

#include "agents/facts/domain.h"
#include "tests/unit/unit.h"

static void test_words_with_commas(struct arena *arena)
{
    struct error err;
    const struct domain *domain = domain_parse(
        &err, arena, "shop.yml",
        "status_columns: status\nmetrics: [revenue, '']\nexclude: Returned, cancelled\n");
    REQUIRE(domain);
    EXPECT_TEXT(strings_join(arena, &domain->spellings, "|"), "returned|cancelled");
    EXPECT_TEXT(strings_join(arena, &domain->metrics, "|"), "revenue");
}

static void test_refusals(struct arena *arena)
{
    struct error err;
    EXPECT(!domain_parse(&err, arena, "shop.yml", "exclude: {returned: [return]}"));
    EXPECT(strstr(err.message, "a mapping under \"exclude\""));
    EXPECT(!domain_parse(&err, arena, "shop.yml", "version: '2'"));
    EXPECT(strstr(err.message, "version"));
}

int main(void)
{
    RUN(test_words_with_commas);
    RUN(test_refusals);
    return unit_finish();
}
