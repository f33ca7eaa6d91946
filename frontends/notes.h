// What a reader has to tell the user beside its result: doubts, and the lines that it skipped.
#pragma once

#include "base/source.h"

#include <stdio.h>

// Zeroed means none.
typedef struct {
  char text[4096]; // whole lines
  int64_t skipped_count;
} Notes;

// `at` points into the source.
void notes_warn(Notes *notes, const Source *source, const char *at, const char *text);

// `what` is what the line was taken for, such as "a title".
void notes_skip(Notes *notes, const Source *source, Span line, const char *what);

// Notes the lines that the source lost for standing outside a code fence.
void notes_skip_unfenced(Notes *notes, const Source *source);

// Notes those too, and all text above the line that `header` points into, except for the format's
// own comments, whose first word is `comment_word`. That may be NULL.
void notes_skip_above(Notes *notes, const Source *source, const char *header,
                      const char *comment_word);

void notes_print(const Notes *notes, FILE *out);
