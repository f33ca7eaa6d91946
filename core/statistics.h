// How a solve went, apart from its result.
#pragma once

#include "base/label.h"
#include "core/cost.h"

#include <stdbool.h>

#define FIGURES_MAX 24

// Named figures, such as seconds by stage. Names are copied, as a user may have chosen them.
typedef struct {
  int32_t count;
  struct {
    char name[LABEL_MAX + 1];
    double value;
  } entries[FIGURES_MAX];
} Figures;

typedef struct {
  int64_t variables, constraints, literals;
} ModelSize;

// What a portfolio's methods did, by name and over all components.
typedef struct {
  Figures seconds;
  Figures saved, raised; // the cost that they took off the best solution, and added to the bound
} MethodFigures;

typedef struct {
  Figures credits; // the backends that did the work
  Figures stages, counters;
  MethodFigures methods;
  bool has_model;
  ModelSize model;
  bool trusts_outside; // a bound is an external solver's word
} Statistics;

// The figure of that name, which starts at 0. Past FIGURES_MAX names, the last takes the rest.
double *figures_at(Figures *figures, const char *name);

static inline void figures_add(Figures *figures, const char *name, double value) {
  *figures_at(figures, name) += value;
}
