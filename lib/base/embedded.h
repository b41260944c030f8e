/* The files under prompts/ and the dbt shim, built into the program. */
#pragma once

struct embedded_file {
    const char *path; /* from the repository's root, such as "prompts/domains/ecommerce.yml" */
    const char *text;
};

/* Sorted by path; ends with a NULL path. */
extern const struct embedded_file embedded_files[];

/* NULL when there is no such file. */
const char *embedded_text(const char *path);
