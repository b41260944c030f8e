/* The project's data tests, and the node under which each is run and reported. */
#pragma once

#include "lib/dbt/manifest.h"

/* The node whose YML declares it; for a singular test, the last model that it reads; and the test
 * itself if it reads no node. NULL for anything but a data test of the root project. */
struct dbt_node *data_test_owner(const struct dbt_node *test);
/* Those that `node` owns. */
dbt_nodes data_tests_of(struct arena *arena, const struct dbt_node *node);
/* Whether it is the test that its name suggests, and passes when it finds no row. */
bool data_test_is_standard(struct arena *arena, const struct dbt_node *node);
/* The owners of the data tests that read any of these nodes, each once. */
dbt_nodes data_test_readers(struct arena *arena, const dbt_nodes *nodes);
