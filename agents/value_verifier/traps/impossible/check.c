#include "agents/findings/check.h"
#include "agents/value_verifier/traps/impossible/parts.h"

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    find_bad_divisions(subject);
    find_parts_above_whole(subject);
    find_ends_before_start(subject);
    find_numbers_ordered_as_text(subject);
    find_broken_caps(subject);
    return 0;
}

const struct check check_impossible_value = {
    .id = "trap.impossible-value",
    .title = "impossible values",
    .purpose = "Numbers are finite, a part is within its whole, an end follows its start, and "
               "numbers are not ordered as text.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
