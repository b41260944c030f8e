/* The project's data tests, and the node under which each is run and reported. */
#pragma once

#include "lib/dbt/manifest.h"

/* The node whose YML declares it; for a singular test, the last model that it reads; and the test
 * itself if it reads no node. NULL for anything but a data test of the root project. */
struct dbt_node *data_test_owner(const struct dbt_node *test);
