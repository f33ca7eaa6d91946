#include "core/statistics.h"

#include <stdio.h>
#include <string.h>

double *figures_at(Figures *figures, const char *name) {
  int32_t index = 0;
  while (index < figures->count && strcmp(figures->entries[index].name, name) != 0) {
    index++;
  }
  if (index == FIGURES_MAX) {
    strcpy(figures->entries[--index].name, "other");
  } else if (index == figures->count) {
    snprintf(figures->entries[index].name, sizeof figures->entries[index].name, "%s", name);
    figures->entries[figures->count++].value = 0;
  }
  return &figures->entries[index].value;
}
