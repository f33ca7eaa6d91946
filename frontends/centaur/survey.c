// A damaged picture must never pass for another farm, so more is looked at than the doorways:
//
//   - every field must have its posts, and no margin any: else it is scaled or cropped;
//   - a doorway must show black or white and not both, though colour may hide a part of it;
//   - there must be no black just inside a closed doorway, as there is under a blot;
//   - the two ends of a passage must agree.
#include "frontends/centaur/survey.h"

#include <inttypes.h>

enum { DARKEST_WHITE = 224, LIGHTEST_BLACK = 63, BLOT_INSET = 2 };

// What was seen in a tile. The first three are shifted by a direction.
enum {
  DOOR_BLACK = 1,
  DOOR_WHITE = 1 << DIRECTION_COUNT,
  DOOR_BLOT = 1 << 2 * DIRECTION_COUNT,
  POST_BLACK = 1 << 3 * DIRECTION_COUNT,
  POST_WHITE = POST_BLACK << 1,
};

static const char *const DIRECTION_NAMES[DIRECTION_COUNT] = {
    "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"};

static void add_probes(Survey *survey, Stroke stroke, uint32_t if_black, uint32_t if_white) {
  for (int32_t i = 0; i < stroke.length; i++) {
    const Point at = stroke_pixel(stroke, i);
    survey->lines[at.y].probes[survey->lines[at.y].count++] =
        (PixelProbe){(uint8_t)at.x, if_black, if_white};
  }
}

bool survey_start(Survey *survey, uint32_t width, uint32_t height, Error *error) {
  if (width % TILE != 0 || height % TILE != 0) {
    return FAIL(error, ERROR_INPUT,
                "the picture is cropped or scaled: it has %" PRIu32 "x%" PRIu32 " pixels, and the "
                "service draws a WxH farm in 64(W+2) by 64(H+3)",
                width, height);
  }
  survey->columns = (int32_t)(width / TILE);
  survey->rows = (int32_t)(height / TILE);
  if (!farm_size_allowed(MAX(0, survey->columns - TILES_BESIDE),
                         MAX(0, survey->rows - TILES_ABOVE_BELOW), error)) {
    error_prefix(error, "a picture of %" PRIu32 "x%" PRIu32 " pixels", width, height);
    return false;
  }
  for (int32_t post = 0; post < POST_COUNT; post++) {
    add_probes(survey, layout_post(post), POST_BLACK, POST_WHITE);
  }
  for (Direction way = 0; way < DIRECTION_COUNT; way++) {
    add_probes(survey, layout_doorway(way, 0), (uint32_t)DOOR_BLACK << way,
               (uint32_t)DOOR_WHITE << way);
    add_probes(survey, layout_doorway(way, BLOT_INSET), (uint32_t)DOOR_BLOT << way, 0);
  }
  survey->seen = NEW(uint32_t, survey->columns * survey->rows);
  return true;
}

void survey_free(Survey *survey) {
  memory_free(survey->seen);
  survey->seen = NULL;
}

// A transparent pixel lies on white paper.
static uint32_t look_at(const PixelProbe *probe, const uint8_t *pixel, int32_t channels) {
  const int32_t alpha = channels == 4 ? pixel[3] : UINT8_MAX;
  const int32_t least = MIN(pixel[0], MIN(pixel[1], pixel[2]));
  const int32_t most = MAX(pixel[0], MAX(pixel[1], pixel[2]));
  if (UINT8_MAX - (UINT8_MAX - most) * alpha / UINT8_MAX <= LIGHTEST_BLACK) {
    return probe->if_black;
  }
  return UINT8_MAX - (UINT8_MAX - least) * alpha / UINT8_MAX >= DARKEST_WHITE ? probe->if_white : 0;
}

static bool is_field(const Survey *survey, Point field) {
  return field.x >= 0 && field.x < survey->columns - TILES_BESIDE && field.y >= 0 &&
         field.y < survey->rows - TILES_ABOVE_BELOW;
}

static bool walls_missing(Point field, Error *error) {
  return FAIL(error, ERROR_INPUT,
              "the walls of field (%d, %d) are not where the service draws them: the picture is "
              "scaled, cropped, drawn over or not of a farm",
              field.x, field.y);
}

bool survey_row(Survey *survey, const PixelRow *row, Error *error) {
  const PixelProbe *probes = survey->lines[row->y % TILE].probes;
  const int32_t count = survey->lines[row->y % TILE].count, stride = 1 << row->shift;
  uint32_t *seen = survey->seen + row->y / TILE * survey->columns;
  for (int32_t column = 0; column < survey->columns; column++) {
    for (const PixelProbe *probe = probes; probe < probes + count; probe++) {
      if ((probe->x & (stride - 1)) == row->first) {
        const size_t index = (size_t)(column * TILE + probe->x) >> row->shift;
        seen[column] |= look_at(probe, row->bytes + index * (size_t)row->channels, row->channels);
      }
    }
    const Point field = {column - TILES_LEFT, row->y / TILE - TILES_ABOVE};
    if (seen[column] & POST_WHITE && is_field(survey, field)) {
      return walls_missing(field, error);
    }
  }
  return true;
}

static bool read_field(uint32_t seen, Point field, Farm *farm, Error *error) {
  if (!(seen & POST_BLACK)) {
    return walls_missing(field, error);
  }
  for (Direction way = 0; way < DIRECTION_COUNT; way++) {
    const bool black = seen >> way & DOOR_BLACK, white = seen >> way & DOOR_WHITE;
    if (black == white || (black && seen >> way & DOOR_BLOT)) {
      return FAIL(error, ERROR_INPUT,
                  "the picture is annotated or damaged: a mark hides the %s passage of field "
                  "(%d, %d)",
                  DIRECTION_NAMES[way], field.x, field.y);
    }
    farm->open[farm_field(farm, field)] |= (uint8_t)(white << way);
  }
  return true;
}

static bool read_tiles(const Survey *survey, Farm *farm, Error *error) {
  for (int32_t tile = 0; tile < survey->columns * survey->rows; tile++) {
    const uint32_t seen = survey->seen[tile];
    const Point field = {tile % survey->columns - TILES_LEFT, tile / survey->columns - TILES_ABOVE};
    if (is_field(survey, field)) {
      if (!read_field(seen, field, farm, error)) {
        return false;
      }
    } else if ((seen & (POST_BLACK | POST_WHITE)) == POST_BLACK) {
      return FAIL(error, ERROR_INPUT,
                  "the picture is cropped: it has walls where the service leaves a margin");
    }
  }
  return true;
}

static bool check_ends_agree(const Farm *farm, Error *error) {
  for (Passage passage = 0; passage < farm_field_count(farm) * FORWARD_COUNT; passage++) {
    const Point from = farm_passage_start(farm, passage), to = farm_passage_end(farm, passage);
    const Direction back = direction_opposite((Direction)(passage % FORWARD_COUNT));
    if (farm_is_open(farm, passage) != farm_leads(farm, to, back)) {
      return FAIL(error, ERROR_INPUT,
                  "the picture is annotated or damaged: the passage between (%d, %d) and (%d, %d) "
                  "is open at one end and closed at the other",
                  from.x, from.y, to.x, to.y);
    }
  }
  return true;
}

bool survey_finish(const Survey *survey, Farm *farm, Error *error) {
  *farm = farm_new(survey->columns - TILES_BESIDE, survey->rows - TILES_ABOVE_BELOW, false);
  if (!read_tiles(survey, farm, error) || !check_ends_agree(farm, error)) {
    farm_free(farm);
    return false;
  }
  return true;
}
