// A sheet follows from the next tick's: the arrivals from a tile are one more than the least of
// those from its safe neighbours, which is a few vector minima a tile. So blocks of sheets are
// swept backwards, on demand, from far enough past their end that the longest journey fits.
#include "play/saws/strategy/timetable.h"

#include "base/memory.h"

#include <string.h>

enum { MAX_RUN_UP = SAWS_STARVATION + 8 };

Timetable *timetable_new(const bool floor[SAWS_TILES]) {
  Timetable *timetable = NEW(Timetable, 1);
  memcpy(timetable->floor, floor, SAWS_TILES * sizeof(bool));
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    for (Move move = 0; move < MOVE_COUNT; move++) {
      const Point to = move_apply(move, saws_point(tile));
      const bool stands = saws_on_board(to) && floor[saws_tile(to)];
      timetable->next[tile][move] = (uint8_t)(stands ? saws_tile(to) : NO_TILE);
    }
  }
  timetable->seen_tick = -1;
  for (int32_t i = 0; i < TIMETABLE_BLOCKS; i++) {
    timetable->blocks[i].first_tick = -1;
  }
  return timetable;
}

static int32_t forecast_count(const Timetable *timetable, int32_t tick) {
  return timetable->seen_count + saw_count(tick) - saw_count(timetable->seen_tick);
}

// For a tick no earlier than the one seen.
static Saw forecast_saw(const Timetable *timetable, int32_t index, int32_t tick) {
  if (index < timetable->seen_count) {
    return saw_after(timetable->seen[index], tick - timetable->seen_tick);
  }
  return saw_scheduled(index - timetable->seen_count + saw_count(timetable->seen_tick), tick);
}

bool timetable_observe(Timetable *timetable, int32_t tick, const Saw *saws, int32_t count) {
  bool as_forecast = tick >= timetable->seen_tick && count == forecast_count(timetable, tick);
  for (int32_t i = 0; as_forecast && i < count; i++) {
    const Saw forecast = forecast_saw(timetable, i, tick);
    as_forecast = memcmp(&forecast, &saws[i], sizeof(Saw)) == 0;
  }
  if (as_forecast) {
    return false;
  }
  timetable->revision++;
  timetable->seen_tick = tick;
  timetable->seen_count = count;
  memcpy(timetable->seen, saws, (size_t)count * sizeof(Saw));
  for (int32_t i = 0; i < TIMETABLE_BLOCKS; i++) {
    timetable->blocks[i].first_tick = -1;
  }
  return true;
}

static void place_saws(const Timetable *timetable, int32_t tick, Sheet *sheet) {
  memset(sheet->saws, 0, sizeof(sheet->saws));
  const int32_t count = tick < timetable->seen_tick ? 0 : forecast_count(timetable, tick);
  for (int32_t i = 0; i < count; i++) {
    uint8_t *saws = &sheet->saws[saws_tile(forecast_saw(timetable, i, tick).at)];
    *saws = (uint8_t)(*saws + (*saws < UINT8_MAX));
  }
}

static void one_more_than_least(uint8_t *restrict row, const uint8_t *const from[MOVE_COUNT]) {
  const uint8_t *a = from[0], *b = from[1], *c = from[2], *d = from[3], *e = from[4];
  for (int32_t to = 0; to < TILE_ROW; to++) {
    const uint8_t best = least(least(least(a[to], b[to]), least(c[to], d[to])), e[to]);
    row[to] = (uint8_t)(least(best, NO_ARRIVAL - 1) + 1);
  }
}

static void derive_sheet(const Timetable *timetable, const Sheet *later, Sheet *sheet) {
  uint8_t nowhere[TILE_ROW];
  memset(nowhere, NO_ARRIVAL, sizeof(nowhere));
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    const uint8_t *next = timetable->next[tile];
    const uint8_t *rows[MOVE_COUNT];
    for (Move move = 0; move < MOVE_COUNT; move++) {
      rows[move] = later->safe[next[move]] ? later->arrival[next[move]] : nowhere;
    }
    one_more_than_least(sheet->arrival[tile], rows);
    bool escapes = false;
    for (Move move = 0; move < MOVE_COUNT; move++) {
      sheet->arrival[tile][next[move]] =
          later->safe[next[move]] ? 1 : sheet->arrival[tile][next[move]];
      escapes |= later->safe[next[move]];
    }
    sheet->safe[tile] = escapes && timetable->floor[tile] && sheet->saws[tile] == 0;
  }
}

// Returns the mean of all journeys.
static float sum_journeys(const Timetable *timetable, SheetBlock *block) {
  uint8_t longest[TILE_ROW];
  int32_t floor_tiles = 0;
  for (int32_t to = 0; to < TILE_ROW; to++) {
    longest[to] = timetable->floor[to] ? FAR_ARRIVAL : 0;
    floor_tiles += timetable->floor[to];
  }
  int32_t total = FAR_ARRIVAL, count = 1;
  for (Sheet *sheet = block->sheets; sheet < block->sheets + TIMETABLE_BLOCK; sheet++) {
    for (int32_t from = 0; from < SAWS_TILES; from++) {
      if (sheet->safe[from]) {
        uint16_t sum = 0;
        for (int32_t to = 0; to < TILE_ROW; to++) {
          sum += least(sheet->arrival[from][to], longest[to]);
        }
        total += sheet->journeys[from] = sum;
        count += floor_tiles;
      }
    }
  }
  return (float)total / (float)count;
}

void timetable_fill(Timetable *timetable, SheetBlock *block, int32_t first_tick) {
  // Journeys grow about with the square of the number of saws.
  const int32_t saws = MIN(forecast_count(timetable, first_tick + TIMETABLE_BLOCK), SAWS_MAX_SAWS);
  const int32_t run_up = MIN(56 + saws * saws / 300, MAX_RUN_UP);
  Sheet *later = &timetable->scratch[(TIMETABLE_BLOCK + run_up) % 2];
  memset(later->arrival, NO_ARRIVAL, sizeof(later->arrival));
  memcpy(later->safe, timetable->floor, sizeof(later->safe));
  for (int32_t i = TIMETABLE_BLOCK + run_up - 1; i >= 0; i--) {
    Sheet *sheet = i < TIMETABLE_BLOCK ? &block->sheets[i] : &timetable->scratch[i % 2];
    place_saws(timetable, first_tick + i, sheet);
    derive_sheet(timetable, later, sheet);
    later = sheet;
  }
  block->first_tick = first_tick;
  block->pace = sum_journeys(timetable, block);
}

MoveSet timetable_safe_moves(Timetable *timetable, int32_t tick, int32_t from) {
  const Sheet *later = timetable_at(timetable, tick + 1);
  MoveSet moves = 0;
  for (Move move = 0; move < MOVE_COUNT; move++) {
    moves |= (MoveSet)later->safe[timetable->next[from][move]] << move;
  }
  return moves;
}

MoveSet timetable_moves_towards(Timetable *timetable, int32_t tick, int32_t from, int32_t to) {
  const Sheet *later = timetable_at(timetable, tick + 1);
  MoveSet moves = 0;
  int32_t best = NO_ARRIVAL - 1;
  for (Move move = 0; move < MOVE_COUNT; move++) {
    const int32_t tile = timetable->next[from][move];
    if (later->safe[tile]) {
      const int32_t rest = tile == to ? 0 : later->arrival[tile][to];
      moves = (rest < best ? 0 : moves) | (MoveSet)(rest <= best) << move;
      best = MIN(best, rest);
    }
  }
  return moves;
}
