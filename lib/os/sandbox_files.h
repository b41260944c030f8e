/* The sandbox's Landlock half. */
#pragma once

#include "lib/os/sandbox.h"

/* -1, with errno set, where the kernel has no Landlock. */
int sandbox_files_version(void);
int sandbox_files_enter(struct error *err, const struct sandbox *sandbox);
int sandbox_files_limit_writing(struct error *err, const strings *folders);
