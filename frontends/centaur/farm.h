// A centaur farm: a torus of fields, each with a passage or a barrier towards its eight neighbours.
#pragma once

#include "base/error.h"
#include "base/vec.h"
#include "core/name.h"

#include <stdio.h>

#define FARM_LEAST_SIDE 3
#define FARM_MOST_FIELDS (4096 * 4096)

// The first four are the bits of a hex digit; the rest are their opposites.
typedef enum {
  EAST,
  SOUTH_EAST,
  SOUTH,
  SOUTH_WEST,
  WEST,
  NORTH_WEST,
  NORTH,
  NORTH_EAST,
  DIRECTION_COUNT,
} Direction;

#define FORWARD_COUNT 4

typedef struct {
  int32_t width, height;
  uint8_t *open; // by field, y * width + x: a bit for each direction without a barrier
} Farm;

// A passage is field * FORWARD_COUNT + direction, from the end where that is one of the first four.
typedef int32_t Passage;
#define NO_PASSAGE (-1)

// Refuses a size that is too small or too large, with ERROR_INPUT.
bool farm_size_allowed(int64_t width, int64_t height, Error *error);

// A farm with every passage open, or with none.
Farm farm_new(int32_t width, int32_t height, bool open);
Farm farm_with_barriers(const Farm *farm, const IntVec *barriers);
void farm_free(Farm *farm);

// Refuses a place outside the farm, with ERROR_INPUT.
bool farm_locate(const Farm *farm, int64_t x, int64_t y, Point *field, Error *error);

// NO_PASSAGE unless the fields are neighbours.
Passage farm_passage_between(const Farm *farm, Point from, Point to);
Point farm_passage_start(const Farm *farm, Passage passage);
Point farm_passage_end(const Farm *farm, Passage passage);
void farm_set_open(Farm *farm, Passage passage, bool open);
int32_t farm_open_count(const Farm *farm);

// Where only the forward bits are set, sets those of the other ends.
void farm_mirror(Farm *farm);

static inline Point direction_offset(Direction direction) {
  static const Point offsets[DIRECTION_COUNT] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
  return offsets[direction];
}

static inline Direction direction_opposite(Direction direction) {
  return direction ^ FORWARD_COUNT;
}

static inline int32_t farm_field_count(const Farm *farm) {
  return farm->width * farm->height;
}

static inline int32_t farm_field(const Farm *farm, Point at) {
  return at.y * farm->width + at.x;
}

static inline Point farm_point(const Farm *farm, int32_t field) {
  return (Point){field % farm->width, field / farm->width};
}

static inline int32_t farm_wrap(int32_t value, int32_t size) {
  return value < 0 ? value + size : value >= size ? value - size : value;
}

static inline Point farm_step(const Farm *farm, Point at, Direction direction) {
  const Point offset = direction_offset(direction);
  return (Point){farm_wrap(at.x + offset.x, farm->width), farm_wrap(at.y + offset.y, farm->height)};
}

static inline bool farm_leads(const Farm *farm, Point at, Direction direction) {
  return farm->open[farm_field(farm, at)] >> direction & 1;
}

static inline bool farm_is_open(const Farm *farm, Passage passage) {
  return farm->open[passage / FORWARD_COUNT] >> (passage % FORWARD_COUNT) & 1;
}
