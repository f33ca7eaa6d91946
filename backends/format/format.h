// The file formats that a model can be written in.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { MODEL_NONE, MODEL_CNF, MODEL_PROGRAM } ModelKind;

typedef struct Format {
  const char *name, *description;
  const char *extension; // without the dot
  ModelKind model;
  bool optimises; // it has an objective, and so needs no bound
} Format;

// The table of formats; NULL past its end.
const Format *format_at(size_t index);
