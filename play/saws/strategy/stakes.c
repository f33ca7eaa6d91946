// The judge values the race for coins. Hunger, lives and the winner rule come up too seldom to be
// learned from play, so they are priced here.
#include "play/saws/strategy/stakes.h"

#include "base/memory.h"

#define RIVAL_COIN_COST 1.2F // a little over 1, so that a coin each is no gain
#define JOURNEY_COST 0.01F   // of a mean journey's time: the lead that the bot builds meanwhile
#define VICTORY 50.0F
#define LARGEST_LEAD 1000000 // a server may claim any score

void stakes_init(Stakes *stakes, Timetable *timetable, const Judge *judge) {
  stakes->timetable = timetable;
  stakes->judge = judge;
  spawns_init(&stakes->spawns, timetable->floor);
}

// If the bot must eat first, the rival has the difference to reach the coin that then appears.
static float siege_prospects(const Stakes *stakes, int32_t my_time, int32_t their_time) {
  const float journeys = (float)MAX(0, their_time - my_time) / stakes->pace;
  return stakes->besieges ? 1 / (1 + 3 * journeys * journeys) : 0;
}

void stakes_update(Stakes *stakes, const Frame *frame, int32_t side, bool predictable) {
  const SawsUnit *me = &frame->units[side], *rival = &frame->units[1 - side];
  const bool alone = !unit_in_play(rival);
  stakes->pace = timetable_pace(stakes->timetable, frame->tick);
  // Two bots may each wait for the other to take a coin first. Growing impatience ends that.
  const float waited = (float)(frame->tick - MAX(frame->fed[0], frame->fed[1])) / stakes->pace;
  const float impatience = predictable ? 0 : 0.1F * (1.5F + waited * waited);
  stakes->tick_cost = (alone ? 1 : MIN(JOURNEY_COST + impatience, 1)) / stakes->pace;
  // The last spare life is kept for a better chance than the first.
  // Both get cheaper as the saws thicken and the match nears its end.
  stakes->life_cost = (me->lives >= SAWS_LIVES ? 1.8F : 2.1F) - 1.2F * stakes->pace / FAR_ARRIVAL;
  stakes->lives = MIN(me->lives, SAWS_LIVES);
  stakes->lead = MAX(-LARGEST_LEAD, MIN(me->points - rival->points, LARGEST_LEAD));
  // A bot that is on course to win gathers more coins by racing on than by starving the rival.
  // The lead that this takes grows as the coins still to come get fewer.
  const bool on_course = (float)stakes->lead > stakes->pace / 6 - 4;
  stakes->starving_gain = on_course ? 2.0F : DEATH_COST;
  stakes->besieges = predictable && !alone && !on_course;
  stakes->my_last_meal = frame_last_meal(frame, side);
  stakes->their_last_meal = frame_last_meal(frame, 1 - side);
  stakes->famine_tick =
      alone ? stakes->my_last_meal : MIN(stakes->my_last_meal, stakes->their_last_meal + 1);
  stakes->predictable = predictable;
  stakes->prospects = siege_prospects(stakes, stakes->my_last_meal, stakes->their_last_meal);
}

// The risk of starving to the lull's `me`, who has `ticks` left to find a coin.
static float hunger_risk(const Stakes *stakes, Lull lull, int32_t ticks) {
  // With time for several journeys, some later coin will do.
  const float journeys = (float)ticks / stakes->pace;
  const float urgency = 1.05F / (1 + journeys * journeys) - 0.05F;
  if (urgency <= 0) {
    return 0;
  }
  return urgency * outlook_famine(&stakes->spawns, stakes->timetable, lull, ticks);
}

float stakes_of_lull(const Stakes *stakes, Lull lull, int32_t my_time, int32_t their_time,
                     Outlook *outlook) {
  const Lull reversed = {lull.tick, lull.rival, lull.me, lull.coin};
  *outlook = outlook_of(&stakes->spawns, stakes->timetable, lull, stakes->pace,
                        siege_prospects(stakes, my_time, their_time));
  return stakes->starving_gain * hunger_risk(stakes, reversed, their_time) -
         DEATH_COST * hunger_risk(stakes, lull, my_time);
}

static float lull_value(const Stakes *stakes, Lull lull, bool we_ate, bool they_ate) {
  const int32_t my_time = we_ate ? SAWS_STARVATION : stakes->my_last_meal - lull.tick;
  const int32_t their_time = they_ate ? SAWS_STARVATION : stakes->their_last_meal - lull.tick;
  if (lull.rival == NO_TILE) {
    return -DEATH_COST * hunger_risk(stakes, lull, my_time) -
           stakes->tick_cost * outlook_next_coin(&stakes->spawns, stakes->timetable, lull);
  }
  Outlook outlook;
  float hidden[JUDGE_UNITS];
  const float hunger = stakes_of_lull(stakes, lull, my_time, their_time, &outlook);
  return hunger + judge_value(stakes->judge, &outlook, hidden);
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
  if (race->rival == NO_TILE && stakes->lead + 1 >= 0) {
    return VICTORY;
  }
  const bool we_ate = race_has_coin(race, race->me), they_ate = race_has_coin(race, race->rival);
  const float gain = (float)we_ate - RIVAL_COIN_COST * (float)they_ate;
  const bool first_gone = race->me == race->coins[0] || race->rival == race->coins[0];
  const Lull lull = {race->tick, race->me, race->rival, race->coins[first_gone]};
  const bool both_gone = we_ate && they_ate && race->me != race->rival;
  return gain +
         (both_gone ? empty_board_value(stakes, lull) : lull_value(stakes, lull, we_ate, they_ate));
}
