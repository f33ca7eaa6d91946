// Plays an answer tick by tick, as the game would. Saws are stepped one tile at a time here, so
// that a fault in the closed form that lowering uses cannot hide.
#include "frontends/saws/position.h"

typedef struct {
  Saw *saws;
  int32_t count;
} Flight;

static void step_axis(int32_t *place, int32_t *heading, int32_t size) {
  *place += *heading;
  if (*place == 0 || *place == size - 1) {
    *heading = -*heading;
  }
}

static void run_tick(Flight *flight, int32_t tick) {
  for (Saw *saw = flight->saws; saw < flight->saws + flight->count; saw++) {
    step_axis(&saw->at.x, &saw->heading.x, SAWS_WIDTH);
    step_axis(&saw->at.y, &saw->heading.y, SAWS_HEIGHT);
  }
  if (tick % SAWS_SPAWN_PERIOD == 0) {
    flight->saws[flight->count++] = (Saw){{5, 0}, {1, 1}};
    flight->saws[flight->count++] = (Saw){{14, 10}, {-1, -1}};
  }
}

// What happens to a unit that is here, or NULL if it is safe.
static const char *mishap(const SawsMessage *state, const Flight *flight, Point at) {
  if (!saws_on_board(at)) {
    return "leaves the board";
  }
  if (!state->floor[saws_tile(at)]) {
    return "falls into the gap";
  }
  for (const Saw *saw = flight->saws; saw < flight->saws + flight->count; saw++) {
    if (saw->at.x == at.x && saw->at.y == at.y) {
      return "is hit by a saw";
    }
  }
  return NULL;
}

static bool play(const Position *position, const Answer *answer, Flight *flight, Error *error) {
  const SawsMessage *state = &position->state;
  Point at = state->you.at;
  for (int32_t i = 0; i < answer->count; i++) {
    if (answer->at[i] < 0 || answer->at[i] >= MOVE_COUNT) {
      return FAIL(error, ERROR_INVALID, "move %d is not a step to a neighbouring tile", i + 1);
    }
    const int32_t tick = position_tick(position) + 1 + i;
    at = move_apply((Move)answer->at[i], at);
    run_tick(flight, tick);
    const char *what = mishap(state, flight, at);
    if (what != NULL) {
      return FAIL(error, ERROR_INVALID, "with move %d (%s, tick %d) the unit %s at (%d,%d)", i + 1,
                  move_name((Move)answer->at[i]), tick, what, at.x, at.y);
    }
  }
  for (int32_t i = 0; i < state->coin_count; i++) {
    if (state->coins[i].x == at.x && state->coins[i].y == at.y) {
      return true;
    }
  }
  return FAIL(error, ERROR_INVALID, "the route ends at (%d,%d), where there is no coin", at.x,
              at.y);
}

bool saws_check(const Puzzle *puzzle, const Answer *answer, Error *error) {
  const Position *position = position_of(puzzle);
  if (answer->count > position->horizon) {
    return FAIL(error, ERROR_INVALID, "%d moves are more than the horizon of %d", answer->count,
                position->horizon);
  }
  const SawsMessage *state = &position->state;
  Flight flight = {.saws = NEW(Saw, state->saw_count + saw_count(answer->count))};
  for (; flight.count < state->saw_count; flight.count++) {
    flight.saws[flight.count] = state->saws[flight.count];
  }
  const bool valid = play(position, answer, &flight, error);
  memory_free(flight.saws);
  return valid;
}
