// What the pixels of a picture say about a farm. They may come in any order and are not kept.
#pragma once

#include "frontends/centaur/layout.h"

typedef struct {
  uint8_t x;
  uint32_t if_black, if_white; // what it then says of its tile
} PixelProbe;

typedef struct {
  int32_t columns, rows; // of tiles, with the margins
  uint32_t *seen;        // by tile
  struct {
    PixelProbe probes[TILE];
    int32_t count;
  } lines[TILE]; // where to look in each line of a tile
} Survey;

// 8-bit pixels, RGB or RGBA, at x = first, first + (1 << shift), and so on.
typedef struct {
  const uint8_t *bytes;
  int32_t channels;
  int32_t y, first, shift;
} PixelRow;

// Each of these three fails with ERROR_INPUT and the likely cause. A survey starts zeroed.
bool survey_start(Survey *survey, uint32_t width, uint32_t height, Error *error);
bool survey_row(Survey *survey, const PixelRow *row, Error *error);
bool survey_finish(const Survey *survey, Farm *farm, Error *error);

void survey_free(Survey *survey);
