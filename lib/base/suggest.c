#include "lib/base/suggest.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 96, SHORTEST_ABBREVIATION = 3 };

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

static size_t least(size_t left, size_t right)
{
    return left < right ? left : right;
}

size_t edit_distance(const char *left, const char *right)
{
    size_t rows = strlen(left), columns = strlen(right);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    size_t recent[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= columns; j++)
        recent[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t *row = recent[i % 3], *above = recent[(i + 2) % 3], *two_above = recent[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            size_t replaced = above[j - 1] + (same_letter(left[i - 1], right[j - 1]) ? 0 : 1);
            row[j] = least(replaced, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return recent[rows % 3][columns];
}

const char *suggest_nearest(const char *typed, const strings *known)
{
    size_t length = strlen(typed), allowed = least(3, 1 + length / 5), best = allowed + 1;
    const char *nearest = NULL;
    vec_each (word, known) {
        size_t distance = edit_distance(typed, word);
        if (length >= SHORTEST_ABBREVIATION && strncasecmp(typed, word, length) == 0)
            distance = least(distance, allowed);
        if (distance < best) {
            best = distance;
            nearest = word;
        }
    }
    return nearest;
}
