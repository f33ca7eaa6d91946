// The network values the race for coins. Hunger, lives and the winner rule come up too seldom to be
// learned from play, so they are priced here.
#include "play/saws/strategy/utility.h"

#include "base/memory.h"

#include <math.h>

#define JOURNEY_COST 0.25F // of a mean journey's time, in which the bot would build its lead
// A player alone collects about this many coins more, over the square of the pace.
#define COINS_LEFT_AT_UNIT_PACE 25000
#define CUT_OFF_RISK 0.4F // that a player with no coin in reach starves before the other brings one
#define BREAK_OUT_CHANCE 0.2F // that a survivor with no coin in reach gets to one through a saw
#define SURE_LEAD 100
#define LEAST_STAKE 6.0F
#define GREATEST_STAKE 50.0F

void utility_init(Utility *utility, Timetable *timetable, const EvaluationNetwork *network) {
  utility->timetable = timetable;
  utility->network = network;
  spawns_init(&utility->spawns, timetable->floor);
}

// The chance of winning is taken to be a sigmoid of the lead, which steepens as the coins run out.
// Its slope turns the chance that is won or lost with the match into coins.
static void set_stakes(Utility *utility, bool alone) {
  const float coins_left = COINS_LEFT_AT_UNIT_PACE / (utility->pace * utility->pace);
  const float spread = sqrtf(0.6F * coins_left + 5);
  const float lead = (float)MAX(-SURE_LEAD, MIN(utility->lead, SURE_LEAD));
  const float z = (lead + 0.05F * coins_left) / spread, root = sqrtf(1 + z * z);
  const float scale = alone ? INFINITY : spread * root * root;
  utility->victory = MAX(LEAST_STAKE, MIN(scale * (root - z), GREATEST_STAKE));
  utility->defeat = -MAX(LEAST_STAKE, MIN(scale * (root + z), GREATEST_STAKE));
  utility->persistence = 1 - 1 / (1.5F * coins_left + 1);
}

void utility_update(Utility *utility, const Race *race) {
  const bool alone = race->rival == NO_TILE;
  const float pace = utility->pace = timetable_pace(utility->timetable, race->tick);
  // Two bots may each wait for the other to take a coin first. Growing impatience ends that.
  const float waited = (float)race_age(race) / pace;
  const float impatience = 0.05F * waited * waited;
  utility->tick_cost = (alone ? 1 : MIN(JOURNEY_COST + impatience, 1)) / pace;
  // The last spare life is kept for a better chance than the first.
  // Both get cheaper as the saws thicken and the match nears its end.
  utility->life_cost = (race->lives >= SAWS_LIVES ? 1.8F : 2.2F) - 1.6F * pace / FAR_ARRIVAL;
  utility->lead = race->lead;
  set_stakes(utility, alone);
  utility->lives = MIN(race->lives, SAWS_LIVES);
  utility->famine_tick =
      alone ? race->my_last_meal : MIN(race->my_last_meal, race->their_last_meal + 1);
}

static float outcome(const Utility *utility, float chance_to_win) {
  return utility->defeat + chance_to_win * (utility->victory - utility->defeat);
}

// The chance that a player who is left alone makes up that many points.
static float catches_up(const Utility *utility, int32_t points) {
  float chance = 1, factor = utility->persistence;
  for (; points > 0; points /= 2) {
    chance *= points % 2 != 0 ? factor : 1;
    factor *= factor;
  }
  return chance;
}

static float by_points(int32_t lead) {
  return lead > 0 ? 1 : lead < 0 ? 0 : 0.5F;
}

// With time for several journeys, some later coin will do.
static float starving_chance(const Utility *utility, Famine famine, int32_t ticks) {
  const float journeys = (float)ticks / utility->pace;
  const float urgency = MAX(1.05F / (1 + journeys * journeys) - 0.05F, 0);
  return urgency * famine.beaten + CUT_OFF_RISK * (1 - urgency) * famine.cut_off;
}

float utility_of_hunger(const Utility *utility, Lull lull, int32_t lead, int32_t my_time,
                        int32_t their_time) {
  enum { SAFE_JOURNEYS = 6 };
  if ((float)MIN(my_time, their_time) > SAFE_JOURNEYS * utility->pace) {
    return 0;
  }
  const Famines famines =
      lull_famines(&utility->spawns, utility->timetable, lull, my_time, their_time);
  if (lull.rival == NO_TILE) {
    return famines.both * utility->defeat;
  }
  return famines.both * outcome(utility, by_points(lead)) +
         starving_chance(utility, famines.mine, my_time) *
             outcome(utility, 1 - catches_up(utility, lead)) +
         starving_chance(utility, famines.theirs, their_time) *
             outcome(utility, catches_up(utility, -lead));
}

static float lull_value(const Utility *utility, Lull lull, int32_t lead, int32_t my_time,
                        int32_t their_time) {
  const float hunger = utility_of_hunger(utility, lull, lead, my_time, their_time);
  if (lull.rival == NO_TILE) {
    return hunger - utility->tick_cost * lull_next_coin(&utility->spawns, utility->timetable, lull);
  }
  const Features features = features_of(&utility->spawns, utility->timetable, lull, utility->pace);
  float hidden[HIDDEN_UNITS];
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
      total += lull_value(utility, lull, utility->lead, SAWS_STARVATION, SAWS_STARVATION);
      count++;
    }
  }
  return total / (float)MAX(count, 1);
}

float utility_after_coin(const Utility *utility, const Race *race) {
  if (race->rival == NO_TILE && race->lead + 1 >= 0) {
    return utility->victory;
  }
  const bool we_ate = race_has_coin(race, race->me), they_ate = race_has_coin(race, race->rival);
  const float gain = (float)we_ate - (float)they_ate;
  const bool first_gone = race->me == race->coins[0] || race->rival == race->coins[0];
  const Lull lull = {race->tick, race->me, race->rival, race->coins[first_gone]};
  const bool both_gone = we_ate && they_ate && race->me != race->rival;
  if (both_gone) {
    return gain + empty_board_value(utility, lull);
  }
  return gain + lull_value(utility, lull, race->lead + we_ate - they_ate,
                           we_ate ? SAWS_STARVATION : race->my_last_meal - race->tick,
                           they_ate ? SAWS_STARVATION : race->their_last_meal - race->tick);
}

float utility_after_death(const Utility *utility, Race race, bool bot_dead, bool rival_dead) {
  // A unit scores even in the tick in which it dies.
  const bool we_ate = race_has_coin(&race, race.me), they_ate = race_has_coin(&race, race.rival);
  const int32_t lead = race.lead + we_ate - they_ate;
  if (bot_dead && rival_dead) {
    return outcome(utility, by_points(lead));
  }
  // The survivor may be cut off from both coins, and only another's meal would bring a new one.
  race_measure(&race, utility->timetable);
  const int32_t *arrivals = bot_dead ? race.theirs : race.mine;
  const int32_t time_left = (bot_dead ? race.their_last_meal : race.my_last_meal) - race.tick;
  const bool cut_off = !we_ate && !they_ate && arrivals[nearer_coin(arrivals)] > time_left;
  const int32_t behind = bot_dead ? lead : -lead;
  const float recovers =
      (behind > 0 && cut_off ? BREAK_OUT_CHANCE : 1) * catches_up(utility, behind);
  return outcome(utility, bot_dead ? 1 - recovers : recovers);
}
