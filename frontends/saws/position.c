// What the notations, the generator and the summary share.
#include "frontends/saws/position.h"

void position_set_tick(Position *position, int32_t tick) {
  SawsMessage *state = &position->state;
  state->uid = tick + 1;
  // Pairs appear 22 ticks apart on a cycle of 380, so pair 190 flies exactly where pair 0 does.
  state->saw_count = MIN(saw_count(tick), SAWS_FLIGHT_PERIOD);
  for (int32_t i = 0; i < state->saw_count; i++) {
    state->saws[i] = saw_scheduled(i, tick);
  }
}

void position_cells(const Position *position, char cells[SAWS_TILES]) {
  const SawsMessage *state = &position->state;
  for (int32_t tile = 0; tile < SAWS_TILES; tile++) {
    cells[tile] = state->floor[tile] ? '.' : '#';
  }
  for (int32_t i = 0; i < state->coin_count; i++) {
    cells[saws_tile(state->coins[i])] = '$';
  }
  cells[saws_tile(state->you.at)] = 'U';
}

void position_print_cells(const char cells[SAWS_TILES], const char *indent, FILE *out) {
  for (int32_t y = SAWS_HEIGHT - 1; y >= 0; y--) {
    fprintf(out, "%s%.*s\n", indent, SAWS_WIDTH, cells + saws_tile((Point){0, y}));
  }
}
