// The marks of a map's picture, as SVG in a cell from (0, 0) to (1, 1). The map and its legend
// share them.
#pragma once

#include "frontends/nullifier/map.h"

#define MARK_EMITTER "<circle cx=\".5\" cy=\".5\" r=\".24\" fill=\"#dc2626\"/>"
#define MARK_EMITTER_UNDER_WEAPON "<circle cx=\".5\" cy=\".5\" r=\".45\" fill=\"#dc2626\"/>"
#define MARK_MISSED                                                                                \
  "<rect x=\".09\" y=\".09\" width=\".82\" height=\".82\" fill=\"#fde047\" stroke=\"#000\" "       \
  "stroke-width=\".07\"/>"

const char *mark_weapon_colour(int32_t weapon);
const char *mark_blocked_colour(const Map *map);

void mark_weapon(const Map *map, int32_t weapon, bool built, FILE *out);

// The cells that a weapon hits from `from`, shaded and outlined, with (0, 0) as its own. For NULL
// it is the whole range.
void mark_reach(const Map *map, int32_t weapon, const Point *from, FILE *out);
