// The farm's geometry.
#include "frontends/centaur/farm.h"

#include <inttypes.h>
#include <string.h>

bool farm_size_allowed(int64_t width, int64_t height, Error *error) {
  if (width < FARM_LEAST_SIDE || height < FARM_LEAST_SIDE) {
    return FAIL(error, ERROR_INPUT,
                "a farm is at least 3x3, so that a field's eight neighbours differ; this one is "
                "%" PRId64 "x%" PRId64,
                width, height);
  }
  if (width > FARM_MOST_FIELDS / height) {
    return FAIL(error, ERROR_INPUT,
                "a farm of %" PRId64 "x%" PRId64
                " is too large: the limit is %d fields (4096x4096)",
                width, height, FARM_MOST_FIELDS);
  }
  return true;
}

Farm farm_new(int32_t width, int32_t height, bool open) {
  const Farm farm = {width, height, NEW(uint8_t, width * height)};
  if (open) {
    memset(farm.open, UINT8_MAX, (size_t)farm_field_count(&farm));
  }
  return farm;
}

Farm farm_with_barriers(const Farm *farm, const IntVec *barriers) {
  Farm fenced = {farm->width, farm->height, CLONE(uint8_t, farm->open, farm_field_count(farm))};
  for (int32_t i = 0; i < barriers->count; i++) {
    farm_set_open(&fenced, barriers->at[i], false);
  }
  return fenced;
}

void farm_free(Farm *farm) {
  memory_free(farm->open);
  *farm = (Farm){0};
}

bool farm_locate(const Farm *farm, int64_t x, int64_t y, Point *field, Error *error) {
  if (x < 0 || x >= farm->width || y < 0 || y >= farm->height) {
    return FAIL(error, ERROR_INPUT,
                "(%" PRId64 ", %" PRId64
                ") is outside the %dx%d farm; a field is (column, row), from 0",
                x, y, farm->width, farm->height);
  }
  *field = (Point){(int32_t)x, (int32_t)y};
  return true;
}

Passage farm_passage_between(const Farm *farm, Point from, Point to) {
  for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
    if (farm_field(farm, farm_step(farm, from, direction)) == farm_field(farm, to)) {
      const Point start = direction < FORWARD_COUNT ? from : to;
      return farm_field(farm, start) * FORWARD_COUNT + (int32_t)direction % FORWARD_COUNT;
    }
  }
  return NO_PASSAGE;
}

Point farm_passage_start(const Farm *farm, Passage passage) {
  return farm_point(farm, passage / FORWARD_COUNT);
}

Point farm_passage_end(const Farm *farm, Passage passage) {
  return farm_step(farm, farm_passage_start(farm, passage), (Direction)(passage % FORWARD_COUNT));
}

static void set_bit(uint8_t *bits, Direction direction, bool value) {
  *bits = (uint8_t)((*bits & ~(1U << direction)) | (unsigned)value << direction);
}

void farm_set_open(Farm *farm, Passage passage, bool open) {
  const Direction direction = (Direction)(passage % FORWARD_COUNT);
  const int32_t end = farm_field(farm, farm_passage_end(farm, passage));
  set_bit(&farm->open[passage / FORWARD_COUNT], direction, open);
  set_bit(&farm->open[end], direction_opposite(direction), open);
}

int32_t farm_open_count(const Farm *farm) {
  static const uint8_t bits_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  int32_t count = 0;
  for (int32_t field = 0; field < farm_field_count(farm); field++) {
    count += bits_in[farm->open[field] % 16];
  }
  return count;
}

void farm_mirror(Farm *farm) {
  const int32_t width = farm->width;
  for (int32_t y = 0; y < farm->height; y++) {
    uint8_t *row = farm->open + y * width;
    const uint8_t *above = farm->open + farm_wrap(y - 1, farm->height) * width;
    for (int32_t x = 0; x < width; x++) {
      const int32_t left = farm_wrap(x - 1, width), right = farm_wrap(x + 1, width);
      const int arriving = (row[left] & 1 << EAST) | (above[left] & 1 << SOUTH_EAST) |
                           (above[x] & 1 << SOUTH) | (above[right] & 1 << SOUTH_WEST);
      row[x] |= (uint8_t)(arriving << FORWARD_COUNT);
    }
  }
}
