// Many matches between two bots, on several threads, and their totals.
#pragma once

#include "play/saws/entrant.h"

typedef struct {
  Entrant entrants[SAWS_SIDES];
  int64_t first_seed;
  int32_t matches, threads;
  double time_scale;
  const char *record_folder; // or NULL
  FILE *log; // hears of each match with a faulty reply or a disqualification; may be NULL
  bool logs_all;
} Arena;

// One match, by entrant rather than by side.
typedef struct {
  bool played, won; // by the first entrant
  int32_t ticks;
  struct {
    int32_t points, replies, late;
    double seconds, slowest;
    bool disqualified;
  } bots[SAWS_SIDES];
} Bout;

// Each seed is played twice, with the first entrant on side 0 and then on side 1.
static inline int64_t arena_seed(const Arena *arena, int32_t match) {
  return arena->first_seed + match / SAWS_SIDES;
}

// Fills a zeroed bout for each match. Stops early if a bot cannot be started, or on a signal.
bool arena_run(const Arena *arena, Bout *bouts, Error *error);

// The totals of the bouts that were played, or NULL if there are none.
json_t *arena_totals(const Arena *arena, const Bout *bouts);
void arena_print_totals(const json_t *totals, FILE *out);
