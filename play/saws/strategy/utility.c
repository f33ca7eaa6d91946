// The network values the race for coins. Hunger, lives and the winner rule come up too seldom to be
// learned from play, so they are priced here.
#include "play/saws/strategy/utility.h"

#include "base/memory.h"

#define JOURNEY_COST 0.3F // of a mean journey's time, in which the bot would build its lead
#define VICTORY 50.0F

void utility_init(Utility *utility, Timetable *timetable, const EvaluationNetwork *network) {
  utility->timetable = timetable;
  utility->network = network;
  spawns_init(&utility->spawns, timetable->floor);
}

void utility_update(Utility *utility, const Race *race, int32_t lives) {
  const bool alone = race->rival == NO_TILE;
  const float pace = utility->pace = timetable_pace(utility->timetable, race->tick);
  // Two bots may each wait for the other to take a coin first. Growing impatience ends that.
  const float waited = (float)race_age(race) / pace;
  const float impatience = 0.05F * waited * waited;
  utility->tick_cost = (alone ? 1 : MIN(JOURNEY_COST + impatience, 1)) / pace;
  // The last spare life is kept for a better chance than the first.
  // Both get cheaper as the saws thicken and the match nears its end.
  utility->life_cost = (lives >= SAWS_LIVES ? 1.5F : 1.9F) - 0.8F * pace / FAR_ARRIVAL;
  // The survivor collects for as long as coins can be reached, which is longer early on.
  utility->death_cost = MIN(6 + 400 / pace, VICTORY);
  utility->lives = MIN(lives, SAWS_LIVES);
  utility->famine_tick =
      alone ? race->my_last_meal : MIN(race->my_last_meal, race->their_last_meal + 1);
}

// The risk of starving to the lull's `me`, who has `ticks` left to find a coin.
static float hunger_risk(const Utility *utility, Lull lull, int32_t ticks) {
  // With time for several journeys, some later coin will do.
  const float journeys = (float)ticks / utility->pace;
  const float urgency = 1.05F / (1 + journeys * journeys) - 0.05F;
  if (urgency <= 0) {
    return 0;
  }
  return urgency * lull_famine(&utility->spawns, utility->timetable, lull, ticks);
}

float utility_of_lull(const Utility *utility, Lull lull, int32_t my_time, int32_t their_time,
                      Features *features) {
  const Lull reversed = {lull.tick, lull.rival, lull.me, lull.coin};
  *features = features_of(&utility->spawns, utility->timetable, lull, utility->pace);
  return utility->death_cost * hunger_risk(utility, reversed, their_time) -
         utility->death_cost * hunger_risk(utility, lull, my_time);
}

static float lull_value(const Utility *utility, Lull lull, int32_t my_time, int32_t their_time) {
  if (lull.rival == NO_TILE) {
    return -utility->death_cost * hunger_risk(utility, lull, my_time) -
           utility->tick_cost * lull_next_coin(&utility->spawns, utility->timetable, lull);
  }
  Features features;
  float hidden[HIDDEN_UNITS];
  const float hunger = utility_of_lull(utility, lull, my_time, their_time, &features);
  return hunger + evaluation_value(utility->network, &features, hidden);
}

// With both coins gone, one of the next two is tried on tiles all over the board.
static float empty_board_value(const Utility *utility, Lull lull) {
  enum { SAMPLE_STRIDE = 13 };
  float total = 0;
  int32_t count = 0;
  for (lull.coin = SAMPLE_STRIDE / 2; lull.coin < SAWS_TILES; lull.coin += SAMPLE_STRIDE) {
    if (utility->spawns.beside[lull.me][lull.coin] &
        utility->spawns.beside[lull.rival][lull.coin]) {
      total += lull_value(utility, lull, SAWS_STARVATION, SAWS_STARVATION);
      count++;
    }
  }
  return total / (float)MAX(count, 1);
}

float utility_after_coin(const Utility *utility, const Race *race) {
  if (race->rival == NO_TILE && race->lead + 1 >= 0) {
    return VICTORY;
  }
  const bool we_ate = race_has_coin(race, race->me), they_ate = race_has_coin(race, race->rival);
  const float gain = (float)we_ate - (float)they_ate;
  const bool first_gone = race->me == race->coins[0] || race->rival == race->coins[0];
  const Lull lull = {race->tick, race->me, race->rival, race->coins[first_gone]};
  const bool both_gone = we_ate && they_ate && race->me != race->rival;
  if (both_gone) {
    return gain + empty_board_value(utility, lull);
  }
  return gain + lull_value(utility, lull,
                           we_ate ? SAWS_STARVATION : race->my_last_meal - race->tick,
                           they_ate ? SAWS_STARVATION : race->their_last_meal - race->tick);
}
