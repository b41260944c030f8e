/* Whether a column's name says that it holds personal data. */
#pragma once

#include "agents/reviewer/review.h"

/* From least to most. Only a mark in the YML gives the last. */
enum sensitivity { PLAIN, PERSONS_NAME, LOOKS_PERSONAL, MARKED };

/* By its last words, so that email_domain and phone_calls are not taken for it. */
enum sensitivity name_sensitivity(const struct review *review, const char *name);
