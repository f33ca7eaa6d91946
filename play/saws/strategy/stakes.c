// The judge values the race for coins. Hunger, lives and the winner rule come up too seldom to be
// learned from play, so they are priced here.
#include "play/saws/strategy/stakes.h"

#include "core/memory.h"

// A famine is less than a death: further coins appear, and a spare life may buy one.
#define FAMINE_COST (DEATH_COST * 0.4F)
#define VICTORY 50.0F

void stakes_init(Stakes *stakes, Timetable *timetable, const Judge *judge) {
  stakes->timetable = timetable;
  stakes->judge = judge;
  spawns_init(&stakes->spawns, timetable->floor);
}

void stakes_update(Stakes *stakes, const Frame *frame, int32_t side) {
  const SawsUnit *me = &frame->units[side], *rival = &frame->units[1 - side];
  stakes->pace = timetable_pace(stakes->timetable, frame->tick);
  stakes->tick_cost = (unit_in_play(rival) ? JOURNEY_COST : 1) / stakes->pace;
  // A life is kept for a rare chance while many are to come, and spent before it goes to waste.
  stakes->life_cost = 3.0F - 1.5F * stakes->pace / FAR_ARRIVAL;
  stakes->lives = me->lives;
  stakes->lead = me->points - rival->points;
  stakes->my_last_meal = frame_last_meal(frame, side);
  stakes->their_last_meal = frame_last_meal(frame, 1 - side);
}

// The cost of hunger to the lull's `me`, who has `ticks` left to find a coin.
static float hunger_cost(const Stakes *stakes, Lull lull, int32_t ticks) {
  // With time for many journeys, some later coin will do.
  const float journeys = (float)ticks / stakes->pace;
  const float urgency = MIN(1, 1.5F - journeys / 2.0F);
  if (urgency <= 0) {
    return 0;
  }
  return FAMINE_COST * urgency * outlook_famine(&stakes->spawns, stakes->timetable, lull, ticks);
}

static float lull_value(const Stakes *stakes, Lull lull, bool we_ate, bool they_ate) {
  const int32_t my_time = we_ate ? SAWS_STARVATION : stakes->my_last_meal - lull.tick;
  const float value = -hunger_cost(stakes, lull, my_time);
  if (lull.rival == NO_TILE) {
    return value - stakes->tick_cost * outlook_next_coin(&stakes->spawns, stakes->timetable, lull);
  }
  const Lull reversed = {lull.tick, lull.rival, lull.me, lull.coin};
  const int32_t their_time = they_ate ? SAWS_STARVATION : stakes->their_last_meal - lull.tick;
  const Outlook outlook = outlook_of(&stakes->spawns, stakes->timetable, lull, stakes->pace);
  float hidden[JUDGE_UNITS];
  return value + hunger_cost(stakes, reversed, their_time) +
         judge_value(stakes->judge, &outlook, hidden);
}

// With both coins gone, one of the next two is tried on tiles all over the board.
static float empty_board_value(const Stakes *stakes, Lull lull) {
  enum { SAMPLE_STRIDE = 13 };
  float total = 0;
  int32_t count = 0;
  for (lull.coin = SAMPLE_STRIDE / 2; lull.coin < SAWS_TILES; lull.coin += SAMPLE_STRIDE) {
    if (stakes->spawns.beside[lull.me][lull.coin] & stakes->spawns.beside[lull.rival][lull.coin]) {
      total += lull_value(stakes, lull, true, true);
      count++;
    }
  }
  return total / (float)MAX(count, 1);
}

float stakes_after_coin(const Stakes *stakes, const Race *race) {
  const int32_t *coins = race->coins;
  const bool we_ate = race->me == coins[0] || race->me == coins[1];
  const bool they_ate = race->rival == coins[0] || race->rival == coins[1];
  if (race->rival == NO_TILE && stakes->lead + 1 >= 0) {
    return VICTORY;
  }
  const bool first_gone = race->me == coins[0] || race->rival == coins[0];
  const Lull lull = {race->tick, race->me, race->rival, coins[first_gone]};
  if (we_ate && they_ate && race->me != race->rival) {
    return empty_board_value(stakes, lull);
  }
  return (float)we_ate - 1 * (float)they_ate + lull_value(stakes, lull, we_ate, they_ate);
}
