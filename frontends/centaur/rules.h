// The puzzle's rules, applied by walking the farm. Nothing here knows of graphs or cuts.
#pragma once

#include "frontends/centaur/farm.h"

#define FEWEST_BARRIERS (-1)
#define SERVICE_BARRIERS 3

typedef struct {
  int32_t barriers; // how many to add, or FEWEST_BARRIERS
  bool housed;      // the centaurs' fields are given
  Point homes[2];
} Rules;

// Where two centaurs can roam once the barriers stand.
typedef struct {
  bool apart; // the rest is complete only if they never meet
  Point homes[2];
  int32_t sizes[2];
  uint8_t *owner; // by field: 1 or 2 for a centaur's pasture, 0 for neither's
} Pastures;

// Unless the rules house them, one centaur lives in (0, 0) and the other in the first field that
// it cannot reach.
Pastures pastures_find(const Farm *farm, const Rules *rules, const IntVec *barriers);
void pastures_free(Pastures *pastures);

// Fails with ERROR_INVALID and the first rule that the barriers break.
bool rules_check(const Farm *farm, const Rules *rules, const IntVec *barriers, Error *error);
