/* Keeps one comment on a pull request up to date, through GitHub's REST API. */
#pragma once

#include <stdint.h>

#include "lib/base/error.h"

/* GitHub takes 65,536 characters; counting bytes stays under that. */
enum { GITHUB_COMMENT_LIMIT = 65536 };

struct github {
    const char *api, *repository, *token;
    int64_t pull_request;
};

/* Reads GITHUB_API_URL, GITHUB_REPOSITORY (unless `repository` is given) and GITHUB_TOKEN or
 * GH_TOKEN. The token leaves the environment, so that the Jinja under review cannot read it. */
int github_open(struct github *github, struct error *err, struct arena *arena,
                const char *repository, int64_t pull_request);
enum { GITHUB_READ_ONLY = 1 };
/* Updates our comment that starts with `marker`, or creates it. `body` must start with it too.
 * Gives GITHUB_READ_ONLY for a token that may not write, as that of a fork's pull request. */
int github_comment(struct error *err, struct arena *arena, const struct github *github,
                   const char *marker, const char *body);
