/* libpq, loaded only for a PostgreSQL profile: linking it would slow every process's start. */
#pragma once

#include <libpq-fe.h>

#include "lib/base/error.h"

/* Each is `PQ<name>`. */
/* clang-format off */
#define PQ_FUNCTIONS(F)                                                                            \
    F(connectdbParams) F(pingParams) F(status) F(errorMessage) F(finish) F(socket)                 \
    F(setNoticeReceiver) F(getCancel) F(cancel) F(freeCancel)                                      \
    F(enterPipelineMode) F(pipelineSync) F(sendQueryParams) F(sendPrepare)                         \
    F(sendDescribePrepared) F(setSingleRowMode) F(consumeInput) F(isBusy) F(getResult)             \
    F(resultStatus) F(resultErrorField) F(resultErrorMessage) F(clear)                             \
    F(nfields) F(fname) F(ftype) F(fmod) F(ntuples) F(getisnull) F(getvalue)
/* clang-format on */

#define PQ_MEMBER(name) __typeof__(PQ##name) *name; // NOLINT(bugprone-macro-parentheses)
extern struct postgres_api {
    PQ_FUNCTIONS(PQ_MEMBER)
} pq;

/* Fills `pq`. */
int postgres_load(struct error *err);
