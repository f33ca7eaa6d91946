// Finding a typed word among names, with a helpful error when it is none of them.
#pragma once

#include "base/error.h"

#include <stddef.h>

#define CHOICES_MAX 64

typedef struct {
  const char *names[CHOICES_MAX];
  size_t count;
} Choices;

// Gives the names of a table's entries; NULL past its end.
typedef const char *NameAt(size_t index);

// Defines a NameAt for a table whose entries have a `name`.
#define DEFINE_NAME_AT(function, entry_at)                                                         \
  const char *function(size_t index) {                                                             \
    return entry_at(index) ? entry_at(index)->name : NULL;                                         \
  }

void choices_add(Choices *choices, const char *name); // unless it is there already
Choices choices_of(NameAt *name_at);

// The name that `word` is most likely a slip for, or NULL.
const char *choices_nearest(const Choices *choices, const char *word);

// Fails with "unknown WHAT 'word'", the nearest name and the list.
bool choices_find(const Choices *choices, const char *what, const char *word, size_t *index,
                  Error *error);
