#include "lib/llm/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/base/clock.h"

/* Atomics rather than a lock, so that a process which hangs or dies holds up no other. */
struct ledger {
    _Atomic int64_t spent;
    _Atomic int64_t committed;     /* spent, and reserved by requests in flight */
    _Atomic int64_t next_start_ms; /* on the monotonic clock, which processes share */
};

static void unmap(void *ledger)
{
    munmap(ledger, sizeof(struct ledger));
}

struct ledger *ledger_open(struct error *err, struct arena *arena, const char *path)
{
    if (!path)
        return NEW(arena, struct ledger);
    void *shared = MAP_FAILED;
    int file = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    if (size > 0 && size != sizeof(struct ledger))
        errno = EINVAL;
    else if (size >= 0 && ftruncate(file, sizeof(struct ledger)) == 0)
        shared = mmap(NULL, sizeof(struct ledger), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED)
        error_set(err, "cannot open the batch's token ledger %s: %s", path, strerror(errno));
    else
        arena_defer(arena, unmap, shared);
    if (file >= 0)
        close(file);
    return shared == MAP_FAILED ? NULL : shared;
}

int64_t ledger_reserve(struct ledger *ledger, int64_t budget, int64_t least, int64_t most)
{
    int64_t committed = ledger->committed, amount;
    do {
        amount = budget - committed < most ? budget - committed : most;
        if (amount < least || (amount < most && committed != ledger->spent))
            return 0;
    } while (!atomic_compare_exchange_weak(&ledger->committed, &committed, committed + amount));
    return amount;
}

void ledger_settle(struct ledger *ledger, int64_t reserved, int64_t spent)
{
    ledger->spent += spent;
    ledger->committed += spent - reserved;
}

int64_t ledger_spent(const struct ledger *ledger)
{
    return ledger->spent;
}

int64_t ledger_take_turn(struct ledger *ledger, int64_t gap_ms)
{
    int64_t next = ledger->next_start_ms, now;
    do {
        now = (int64_t)clock_ms();
        if (next > now)
            return next - now;
    } while (!atomic_compare_exchange_weak(&ledger->next_start_ms, &next, now + gap_ms));
    return 0;
}

void ledger_pause(struct ledger *ledger, int64_t milliseconds)
{
    int64_t next = ledger->next_start_ms, until = (int64_t)clock_ms() + milliseconds + 1;
    while (next < until && !atomic_compare_exchange_weak(&ledger->next_start_ms, &next, until))
        continue;
}
