// The NAME of NAME=COMMAND, by which a user's program goes in results, tables and plots.
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { LABEL_MAX = 64 };

typedef struct {
  char text[LABEL_MAX + 1]; // empty if there is none
} Label;

// The length of the NAME that stands before a '=' at the front of the text, or 0. A NAME has only
// letters, digits and `_.+-`.
size_t label_size(const char *text);

// Takes `NAME=` from the front of the text, if it stands there and is not the start of a path that
// exists. Fails with ERROR_INPUT if the name is too long.
bool label_take(const char **text, Label *label, Error *error);
