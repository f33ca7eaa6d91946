// A position as it might arise in play: the map is the one that the match generator draws from the
// seed. At tick 0 so are the unit and the coins; later the unit stands on any tile without a saw.
#include "frontends/saws/position.h"

#include <string.h>

static Point draw_unit(JavaRandom *random, const SawsMessage *state) {
  bool is_free[SAWS_TILES]; // never empty, as saws keep to every other row
  memcpy(is_free, state->floor, sizeof is_free);
  for (int32_t i = 0; i < state->saw_count; i++) {
    is_free[saws_tile(state->saws[i].at)] = false;
  }
  return saws_draw_coin(random, is_free, NULL, 0);
}

bool saws_generate(const GenerateOptions *options, FILE *out, Error *error) {
  if (options->width >= 0 && (options->width != SAWS_WIDTH || options->height != SAWS_HEIGHT)) {
    return FAIL(error, ERROR_INPUT, "--size does not apply to saws: the board is always %dx%d",
                SAWS_WIDTH, SAWS_HEIGHT);
  }
  if (options->density >= 0 || options->crossing >= 0) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply to saws: use --tick and --seed",
                options->density >= 0 ? "density" : "crossing");
  }
  if (options->tick >= SAWS_MAX_TICK) {
    return FAIL(error, ERROR_INPUT, "--tick must be from 0 to %d", SAWS_MAX_TICK - 1);
  }
  Position *position = NEW(Position, 1);
  SawsMessage *state = &position->state;
  JavaRandom random = java_random((int64_t)(options->seed & INT64_MAX));
  position_set_tick(position, MAX(options->tick, 0));
  saws_draw_floor(&random, state->floor);
  saws_draw_first_coins(&random, state->floor, state->coins);
  state->coin_count = SAWS_COINS;
  if (options->tick > 0) {
    Point drawn[1 + SAWS_COINS] = {state->you.at = draw_unit(&random, state)};
    for (int32_t i = 0; i < SAWS_COINS; i++) {
      drawn[i + 1] = state->coins[i] = saws_draw_coin(&random, state->floor, drawn, i + 1);
    }
  }
  position_text_write(position, out);
  memory_free(position);
  return true;
}
