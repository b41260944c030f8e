/* Every check and kind has its entry in reference/. */
#include <string.h>

#include "agents/search/candidate.h"
#include "orchestrator/explain/page.h"
#include "tests/unit/unit.h"

#define EXPECT_OF(name, condition, lack)                                                           \
    unit_expect(condition, arena_printf(arena, "%s to have %s", name, lack), __FILE__, __LINE__)

static check_entries loaded(struct arena *arena)
{
    struct error err = {0};
    check_entries all = {0};
    reference_load(&all, &err, arena);
    EXPECT_TEXT(err.message, "");
    return all;
}

static const struct kind_entry *entry_of(const check_entries *all, const char *id)
{
    vec_each (entry, all)
        vec_each (kind, &entry->kinds)
            if (text_equal(kind->id, id))
                return kind;
    return NULL;
}

static void test_every_check_is_described(struct arena *arena)
{
    check_entries all = loaded(arena);
    vec_each (entry, &all) {
        EXPECT_OF(entry->check->id, entry->kinds.count, "a file in reference/");
        vec_each (kind, &entry->kinds) {
            EXPECT_OF(kind->id, *kind->finds, "`finds`");
            EXPECT_OF(kind->id, *kind->verdicts, "a `struct kind`, or a `verdict`");
            EXPECT_OF(kind->id,
                      kind->example || json_text(kind->written, "no_example") ||
                          text_equal(kind->verdicts, "INFO"),
                      "an `example`");
        }
    }
}

static void test_every_kind_is_described(struct arena *arena)
{
    check_entries all = loaded(arena);
    for (const struct kind_row *row = kind_rows; row->id; row++) {
        const struct kind_entry *kind = entry_of(&all, row->id);
        EXPECT_OF(row->id, kind || row->status < STATUS_INFO, "an entry in reference/");
        EXPECT_OF(row->id, !kind || !row->is_proven || kind->repair, "a `repair`");
    }
}

static void test_every_candidate_is_described(struct arena *arena)
{
    check_entries all = loaded(arena);
    for (const struct candidate *const *candidate = candidates; *candidate; candidate++) {
        strings ids = text_split(arena, (*candidate)->kinds, " ");
        vec_each (id, &ids) {
            const struct kind_entry *kind = entry_of(&all, id);
            EXPECT_OF(id, kind && kind->repair, "a `repair`");
        }
    }
}

static void test_verdicts_and_grades_come_from_the_checks(struct arena *arena)
{
    check_entries all = loaded(arena);
    const struct kind_entry *not_in = entry_of(&all, "not-in"), *grain = entry_of(&all, "grain"),
                            *count = entry_of(&all, "count");
    REQUIRE(not_in && grain && count);
    EXPECT_TEXT(not_in->verdicts, "FAIL*");
    EXPECT_TEXT(not_in->grade, "proven");
    EXPECT_TEXT(grain->verdicts, "FAIL, WARN");
    EXPECT_TEXT(grain->grade, "suggested");
    EXPECT_TEXT(count->grade, "proven or suggested");
    EXPECT(!strstr(reference_markdown(arena, &all), " => "));
}

int main(void)
{
    RUN(test_every_check_is_described);
    RUN(test_every_kind_is_described);
    RUN(test_every_candidate_is_described);
    RUN(test_verdicts_and_grades_come_from_the_checks);
    return unit_finish();
}
