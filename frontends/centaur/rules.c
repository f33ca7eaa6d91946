// A flood fill from each centaur's home.
#include "frontends/centaur/rules.h"

#include "frontends/centaur/notation.h"

#include <string.h>

// A bit for each open passage to a field that has no owner yet.
static unsigned new_ways(const Farm *farm, Point at, const uint8_t *owner) {
  unsigned vacant = 0;
#pragma GCC unroll 8
  for (Direction way = 0; way < DIRECTION_COUNT; way++) {
    vacant |= (unsigned)!owner[farm_field(farm, farm_step(farm, at, way))] << way;
  }
  return vacant & farm->open[farm_field(farm, at)];
}

// Marks what can be reached from `home`, and returns the number of fields.
static int32_t roam(const Farm *farm, Point home, uint8_t centaur, uint8_t *owner) {
  Point *pending = NEW(Point, farm_field_count(farm));
  int32_t pending_count = 0, size = 0;
  pending[pending_count++] = home;
  owner[farm_field(farm, home)] = centaur;
  for (; pending_count > 0; size++) {
    const Point at = pending[--pending_count];
    for (unsigned ways = new_ways(farm, at, owner); ways; ways &= ways - 1) {
      const Point next = farm_step(farm, at, (Direction)__builtin_ctz(ways));
      owner[farm_field(farm, next)] = centaur;
      pending[pending_count++] = next;
    }
  }
  memory_free(pending);
  return size;
}

// Whether the centaurs are apart is known once the first has roamed.
static Pastures find_pastures(const Farm *farm, const Rules *rules, const IntVec *barriers,
                              bool both) {
  Farm closed = farm_with_barriers(farm, barriers);
  Pastures pastures = {.owner = NEW(uint8_t, farm_field_count(farm))};
  if (rules->housed) {
    memcpy(pastures.homes, rules->homes, sizeof pastures.homes);
  }
  pastures.sizes[0] = roam(&closed, pastures.homes[0], 1, pastures.owner);
  const uint8_t *vacant = memchr(pastures.owner, 0, (size_t)farm_field_count(farm));
  if (vacant && !rules->housed) {
    pastures.homes[1] = farm_point(farm, (int32_t)(vacant - pastures.owner));
  }
  pastures.apart = !pastures.owner[farm_field(farm, pastures.homes[1])];
  if (pastures.apart && both) {
    pastures.sizes[1] = roam(&closed, pastures.homes[1], 2, pastures.owner);
  }
  farm_free(&closed);
  return pastures;
}

Pastures pastures_find(const Farm *farm, const Rules *rules, const IntVec *barriers) {
  return find_pastures(farm, rules, barriers, true);
}

void pastures_free(Pastures *pastures) {
  memory_free(pastures->owner);
  *pastures = (Pastures){0};
}

static bool check_barriers_are_new(const Farm *farm, const IntVec *barriers, Error *error) {
  Farm closed = farm_with_barriers(farm, &(IntVec){0});
  bool valid = true;
  for (int32_t i = 0; valid && i < barriers->count; i++) {
    const Passage passage = barriers->at[i];
    if (passage < 0 || passage >= farm_field_count(farm) * FORWARD_COUNT) {
      valid = FAIL(error, ERROR_INVALID, "barrier %d is outside the farm", i + 1);
    } else if (!farm_is_open(&closed, passage)) {
      valid =
          FAIL(error, ERROR_INVALID, "barrier %d, %s, %s", i + 1, notation_pair(farm, passage).text,
               farm_is_open(farm, passage) ? "is given twice" : "already stands in the farm");
    } else {
      farm_set_open(&closed, passage, false);
    }
  }
  farm_free(&closed);
  return valid;
}

bool rules_check(const Farm *farm, const Rules *rules, const IntVec *barriers, Error *error) {
  if (!check_barriers_are_new(farm, barriers, error)) {
    return false;
  }
  if (rules->barriers != FEWEST_BARRIERS && barriers->count != rules->barriers) {
    return FAIL(
        error, ERROR_INVALID,
        "the answer has %d barrier%s, not %d (--barriers N sets the number, and min takes any)",
        barriers->count, PLURAL(barriers->count), rules->barriers);
  }
  Pastures pastures = find_pastures(farm, rules, barriers, false);
  const bool apart = pastures.apart;
  pastures_free(&pastures);
  if (!apart && rules->housed) {
    return FAIL(error, ERROR_INVALID, "a centaur can still walk from (%d, %d) to (%d, %d)",
                rules->homes[0].x, rules->homes[0].y, rules->homes[1].x, rules->homes[1].y);
  }
  return apart ||
         FAIL(error, ERROR_INVALID,
              "the farm is not split: a centaur can still walk from (0, 0) to every field");
}
