// The period of a whole schedule is the least common multiple of its tracks' lengths, which may be
// astronomical. But on a tile that is on no track one can wait for any tick. So each connected
// region of tracks needs only its own period, and a search of the phases is then exact.
//
// A region whose period is still too long gets a divisor of it. A phase is blocked only if it is
// so in every one of its ticks, so the search then reaches too much, and never too little.
#include "backends/reach/phases.h"

#include <stdlib.h>

// Of the tiles on tracks. Short periods often tell, so they are tried first.
enum { FIRST_PHASES = 1 << 12, PHASES_GROWTH = 16, MOST_PHASES = 1 << 24 };

enum { NO_REGION = -1 };

typedef struct {
  int32_t gaps, length, tile;
} TrackSummary;

// The fullest tracks are the likeliest to bar the way, so their lengths go into a period first.
static int compare_tracks(const void *left, const void *right) {
  const TrackSummary *a = left, *b = right;
  return a->gaps != b->gaps ? a->gaps - b->gaps : a->length - b->length;
}

// By tile, the first tile of its region.
static int32_t *find_regions(const Reach *reach, int32_t *tiles_on_tracks) {
  const int32_t tiles = reach_tile_count(reach);
  bool *is_left = vec_to_marks(&reach->schedule.tracks.items, tiles);
  int32_t *region = NEW(int32_t, tiles);
  IntVec stack = {0};
  for (int32_t first = 0; first < tiles; first++) {
    region[first] = NO_REGION;
  }
  for (int32_t first = 0; first < tiles; first++) {
    if (is_left[first]) {
      is_left[first] = false;
      vec_push(&stack, first);
    }
    while (stack.count > 0) {
      const Steps steps = reach_steps(reach, stack.at[--stack.count]);
      region[steps.tiles[0]] = first;
      ++*tiles_on_tracks;
      for (int32_t i = 1; i < steps.count; i++) {
        if (is_left[steps.tiles[i]]) {
          is_left[steps.tiles[i]] = false;
          vec_push(&stack, steps.tiles[i]);
        }
      }
    }
  }
  vec_free(&stack);
  memory_free(is_left);
  return region;
}

static int32_t *choose_periods(const Reach *reach, int32_t most_phases, bool *is_exact) {
  const Lists *tracks = &reach->schedule.tracks;
  int32_t tiles_on_tracks = 0;
  int32_t *region = find_regions(reach, &tiles_on_tracks);
  int32_t *period = NEW(int32_t, reach_tile_count(reach));
  TrackSummary *order = NEW(TrackSummary, tracks->count);
  for (int32_t track = 0; track < tracks->count; track++) {
    const int32_t length = lists_size(tracks, track);
    order[track] = (TrackSummary){length - lists_size(&reach->schedule.movers, track), length,
                                  *lists_begin(tracks, track)};
  }
  qsort(order, (size_t)tracks->count, sizeof *order, compare_tracks);
  for (const TrackSummary *track = order; track < order + tracks->count; track++) {
    int32_t *shared = &period[region[track->tile]];
    const Cost before = MAX(*shared, 1);
    const Cost longer = before / cost_gcd(before, track->length) * track->length;
    const bool helps = track->gaps > 0; // a full track blocks under any period
    const bool fits = longer == before || longer * tiles_on_tracks <= most_phases;
    *shared = (int32_t)(helps && fits ? longer : before);
    *is_exact &= fits || !helps;
  }
  for (int32_t tile = 0; tile < reach_tile_count(reach); tile++) {
    period[tile] = region[tile] == NO_REGION ? 1 : period[region[tile]];
  }
  memory_free(order);
  memory_free(region);
  return period;
}

// In the ticks of one phase, a place is passed by a whole class of the track's places, modulo
// the greatest common divisor of length and period.
static void block_track(const Reach *reach, const ReachPhases *phases, int32_t track,
                        bool *is_blocked) {
  const Lists *movers = &reach->schedule.movers;
  const int32_t *tiles = lists_begin(&reach->schedule.tracks, track);
  const int32_t length = lists_size(&reach->schedule.tracks, track);
  const int32_t period = phases->period[tiles[0]], classes = (int32_t)cost_gcd(length, period);
  int32_t *taken = NEW(int32_t, classes);
  for (const int32_t *mover = lists_begin(movers, track); mover < lists_end(movers, track);
       mover++) {
    if (++taken[*mover % classes] < length / classes) {
      continue;
    }
    for (int32_t place = 0; place < length; place++) {
      for (int32_t tick = (place + length - *mover) % classes; tick < period; tick += classes) {
        is_blocked[phases->first[tiles[place]] + tick] = true;
      }
    }
  }
  memory_free(taken);
}

// Depth first, as that is soonest at a goal. The stack holds pairs of a tile and a remainder.
static bool meets_goal(const Reach *reach, const ReachPhases *phases, const bool *is_blocked) {
  IntVec stack = {0};
  vec_append(&stack, (int32_t[]){reach->start, 0}, 2);
  phases->is_reached[phases->first[reach->start]] = true;
  bool is_met = reach->schedule.goals[reach->start];
  while (!is_met && stack.count > 0) {
    const int32_t tick = stack.at[--stack.count], from = stack.at[--stack.count];
    const Steps steps = reach_steps(reach, from);
    for (int32_t i = 0; i < steps.count; i++) {
      const int32_t to = steps.tiles[i], period = phases->period[to];
      const bool in_step = period == phases->period[from];
      const int32_t first = in_step ? (tick + 1) % period : 0, end = in_step ? first + 1 : period;
      for (int32_t next = first; reach->floor[to] && next < end; next++) {
        const int32_t phase = phases->first[to] + next;
        if (!phases->is_reached[phase] && !is_blocked[phase]) {
          phases->is_reached[phase] = true;
          is_met |= reach->schedule.goals[to];
          vec_push(&stack, to);
          vec_push(&stack, next);
        }
      }
    }
  }
  vec_free(&stack);
  return is_met;
}

static bool refute_within(const Reach *reach, int32_t most_phases, ReachPhases *phases,
                          bool *is_exact) {
  const int32_t tiles = reach_tile_count(reach);
  *phases =
      (ReachPhases){choose_periods(reach, most_phases, is_exact), .first = NEW(int32_t, tiles + 1)};
  for (int32_t tile = 0; tile < tiles; tile++) {
    phases->first[tile + 1] = phases->first[tile] + phases->period[tile];
  }
  phases->is_reached = NEW(bool, phases->first[tiles]);
  bool *is_blocked = NEW(bool, phases->first[tiles]);
  for (int32_t track = 0; track < reach->schedule.tracks.count; track++) {
    block_track(reach, phases, track, is_blocked);
  }
  const bool is_refuted = !meets_goal(reach, phases, is_blocked);
  memory_free(is_blocked);
  return is_refuted;
}

bool reach_phases_refute(const Reach *reach, ReachPhases *phases) {
  for (int32_t most = FIRST_PHASES;; most *= PHASES_GROWTH) {
    bool is_exact = true;
    const bool is_refuted = refute_within(reach, most, phases, &is_exact);
    if (is_refuted || is_exact || most >= MOST_PHASES) {
      return is_refuted;
    }
    reach_phases_free(phases);
  }
}

void reach_phases_free(ReachPhases *phases) {
  memory_free(phases->period);
  memory_free(phases->first);
  memory_free(phases->is_reached);
}
