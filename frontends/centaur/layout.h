// The service's picture: a tile a field, and in each tile a doorway for every direction. A side's
// doorway is the gap between two posts; a diagonal's runs across the corner. It is black when
// closed.
#pragma once

#include "frontends/centaur/farm.h"

enum {
  TILE = 64, // pixels
  // The margins, in tiles.
  TILES_LEFT = 1,
  TILES_ABOVE = 2,
  TILES_BESIDE = 2,      // left and right
  TILES_ABOVE_BELOW = 3, // above and below
  POST_COUNT = 8,
};

// `length` pixels of a tile, from `start` by `step`.
typedef struct {
  Point start, step;
  int32_t length;
} Stroke;

// The line `inset` pixels nearer the tile's middle than the doorway, which has an inset of 0.
Stroke layout_doorway(Direction direction, int32_t inset);

// The walls that every tile has.
Stroke layout_post(int32_t index);

static inline Point stroke_pixel(Stroke stroke, int32_t index) {
  return (Point){stroke.start.x + index * stroke.step.x, stroke.start.y + index * stroke.step.y};
}

// The top left pixel of a field's tile.
static inline Point layout_tile(Point field) {
  return (Point){(field.x + TILES_LEFT) * TILE, (field.y + TILES_ABOVE) * TILE};
}

static inline Point layout_size(const Farm *farm) {
  return (Point){(farm->width + TILES_BESIDE) * TILE, (farm->height + TILES_ABOVE_BELOW) * TILE};
}
