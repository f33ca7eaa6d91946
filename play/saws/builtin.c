// Built-in players see the frame and the timetable, and never the game's random numbers.
#include "play/saws/builtin.h"

#include "base/memory.h"
#include "play/saws/baseline.h"

#include <math.h>

typedef struct {
  Player player;
  Baseline baseline; // has no style if this is the bot
  Bot bot;
} Builtin;

const char *builtin_name_at(size_t index) {
  return index == 0 ? BOT_NAME : style_at(index - 1) ? style_at(index - 1)->name : NULL;
}

static TurnStatus take_turn(Player *player, const Match *match, int32_t side,
                            const Deadline *deadline, Step *step, Error *error) {
  (void)deadline;
  (void)error;
  Builtin *builtin = CONTAINER_OF(player, Builtin, player);
  const Frame *frame = &match->game.frame;
  *step = step_with(*step, builtin->baseline.style
                               ? baseline_move(&builtin->baseline, match->timetable, frame, side)
                               : bot_move(&builtin->bot, frame, INFINITY));
  return TURN_TAKEN;
}

static void release(Player *player) {
  Builtin *builtin = CONTAINER_OF(player, Builtin, player);
  bot_free(&builtin->bot);
  memory_free(builtin);
}

Player *builtin_player_new(size_t index, const Match *match, int32_t side, const BotSetup *setup) {
  Builtin *builtin = NEW(Builtin, 1);
  builtin->player = (Player){.take_turn = take_turn, .release = release};
  if (index > 0) {
    const uint64_t seed = (uint64_t)match->seed * SAWS_SIDES + (uint64_t)side;
    builtin->baseline = baseline_new(style_at(index - 1), seed);
  } else {
    bot_init(&builtin->bot, match->timetable, side, setup);
  }
  return &builtin->player;
}
