/* The values of --accept: `all`, finding ids, check ids, and patterns of checks such as trap.*. */
#pragma once

#include "orchestrator/cli/options.h"

/* The id of the finding that `identity` describes, such as f-3k9xq2mb. */
const char *finding_id_of(struct arena *arena, const char *identity);
bool is_finding_id(const char *text);

/* Appends each value in `text`, where commas or spaces part them. Fails on one that can name
 * nothing. */
int accept_parse(strings *accepted, struct error *err, struct arena *arena, const char *text);
/* `rank` is the suggestion's, from 1. An ID:RANK covers that one, and rules the finding's others
 * out. */
bool accept_covers(const strings *accepted, const char *check, const char *finding_id, size_t rank);
/* A shell command that has step8 look at `dir` as these options do, ending in "--accept". A public
 * one has shell variables in place of the values of --vars and --task. */
const char *accept_command(struct arena *arena, const struct options *options, const char *dir,
                           bool is_public);
