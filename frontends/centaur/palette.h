// The colours of both kinds of drawing, as 0xRRGGBB.
#pragma once

#include <stdint.h>

enum { WALL_COLOUR = 0x000000, LABEL_COLOUR = 0x0000ff, BARRIER_COLOUR = 0xe0182d };

// How far a pasture's shade stays from its tile's border, so that it hides no doorway.
enum { SHADE_INSET = 6 };

// By centaur.
static const uint32_t SHADE_COLOURS[2] = {0xcfe6fa, 0xfde3b5};
static const uint32_t HOME_COLOURS[2] = {0x1769aa, 0xc46a00};
