// Random farms with a hidden cut.
#pragma once

#include "base/random.h"
#include "frontends/centaur/farm.h"

typedef struct {
  int32_t width, height;
  int32_t crossing; // the hidden cut's size
  double density;   // the chance that a passage is open, before any are opened to join weak spots
} FarmRecipe;

// The service's kind of farm, of this size.
FarmRecipe farm_recipe(int32_t width, int32_t height);

// A band round the torus that `crossing` passages join to the rest. Every other cut has at least
// four. Fails with ERROR_INPUT where no such farm exists.
bool farm_generate(const FarmRecipe *recipe, Random *random, Farm *farm, Error *error);
