#pragma once

#include "agents/findings/finding.h"

/* For a model that dbt cannot build: suggests, for each column that none of its tables has, the
 * nearest that one has, if the query then binds. */
void offer_respelling(struct subject *subject, cJSON *finding);
