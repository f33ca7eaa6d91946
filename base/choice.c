#include "base/choice.h"

#include "base/memory.h"
#include "base/span.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t position_of(const Choices *choices, const char *name) {
  size_t index = 0;
  while (index < choices->count && strcmp(choices->names[index], name) != 0) {
    index++;
  }
  return index;
}

void choices_add(Choices *choices, const char *name) {
  if (position_of(choices, name) == choices->count && choices->count < CHOICES_MAX) {
    choices->names[choices->count++] = name;
  }
}

Choices choices_of(NameAt *name_at) {
  Choices choices = {0};
  for (size_t i = 0; name_at(i); i++) {
    choices_add(&choices, name_at(i));
  }
  return choices;
}

// Insertions, deletions, replacements and swaps of neighbours; case is free.
static size_t edit_distance(const char *typed, const char *name) {
  const size_t rows = strnlen(typed, LONGEST_WORD), columns = strnlen(name, LONGEST_WORD);
  size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
  for (size_t i = 0; i <= rows; i++) {
    for (size_t j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const bool differ = tolower((unsigned char)typed[i - 1]) != name[j - 1];
      cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
      if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1]) {
        cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[rows][columns];
}

const char *choices_nearest(const Choices *choices, const char *word) {
  const char *nearest = NULL;
  size_t least = 2 + strlen(word) / 5;
  for (size_t i = 0; i < choices->count; i++) {
    const bool abbreviates = strlen(word) > 2 && span_starts_with(span_of(choices->names[i]), word);
    const size_t distance = abbreviates ? 1 : edit_distance(word, choices->names[i]);
    if (distance < least) {
      least = distance;
      nearest = choices->names[i];
    }
  }
  return nearest;
}

bool choices_find(const Choices *choices, const char *what, const char *word, size_t *index,
                  Error *error) {
  *index = position_of(choices, word);
  if (*index < choices->count) {
    return true;
  }
  const char *nearest = choices_nearest(choices, word);
  error_set(error, ERROR_INPUT, "unknown %s %s", what, span_quote(span_of(word)).text);
  if (nearest) {
    error_set(error, ERROR_INPUT, "%s; did you mean '%s'?", error->message, nearest);
  }
  for (size_t i = 0; i < choices->count; i++) {
    const char *lead = i > 0 ? "," : nearest ? " The choices are" : "; the choices are";
    error_set(error, ERROR_INPUT, "%s%s %s", error->message, lead, choices->names[i]);
  }
  return false;
}
