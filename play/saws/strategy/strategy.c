// Watches the rival, lays a siege when one would hold, and otherwise races for the
// next coin. Both searches keep what they found for as long as it is good.
#include "play/saws/strategy/strategy.h"

#include "base/memory.h"
#include "play/saws/strategy/expectimax.h"
#include "play/saws/strategy/siege.h"

#include <string.h>

// A siege that the rival breaks late shows that it cannot be starved, while an early break is most
// often a slip of the model. So a break costs the cube of the share of the famine that had passed,
// and a match has this to spend.
#define SIEGE_ALLOWANCE 0.4F
#define HELD_SIEGE_TICKS 5 // it has held if the bot eats first, and this close to the famine
// If the bot must eat first, the rival has the difference to reach the coin that then appears.
#define SIEGE_HANDICAP_JOURNEYS 0.7F
// A search outlasts the rival's surprises for this long.
#define FRESH_JOURNEYS 0.15F

struct Strategy {
  Timetable *timetable;
  int32_t side;
  RivalModel model;
  Utility utility;
  Expectimax search;
  Siege siege;
  // As of the last decision.
  Race race;
  int32_t revision;   // the timetable's
  RivalStep expected; // the rival's likeliest
  bool besieging;
  float siege_stake; // the cost of the siege since the last coin, should it not hold
  float siege_losses;
};

Strategy *strategy_new(Timetable *timetable, const EvaluationNetwork *network, int32_t side) {
  Strategy *strategy = NEW(Strategy, 1);
  strategy->timetable = timetable;
  strategy->side = side;
  rival_model_init(&strategy->model);
  utility_init(&strategy->utility, timetable, network);
  strategy->search.utility = strategy->siege.utility = &strategy->utility;
  strategy->search.model = strategy->siege.model = &strategy->model;
  strategy->race.tick = INT32_MIN;
  return strategy;
}

void strategy_free(Strategy *strategy) {
  memory_free(strategy);
}

StrategyEffort strategy_effort(double seconds) {
  enum { LEAST_STATES = 3000, MOST_STATES = 40000, STATES_PER_SECOND = 1500000 };
  const int32_t states = (int32_t)MAX(LEAST_STATES, MIN(seconds * STATES_PER_SECOND, MOST_STATES));
  return (StrategyEffort){states, states / 2};
}

const Utility *strategy_utility(const Strategy *strategy) {
  return &strategy->utility;
}

// Takes in the new frame, and says whether the same race goes on.
static bool observe(Strategy *strategy, const Frame *frame) {
  const Race before = strategy->race;
  Race *race = &strategy->race;
  *race = race_of(frame, strategy->side, strategy->timetable);
  if (race->tick != before.tick + 1 || strategy->revision != strategy->timetable->revision) {
    strategy->revision = strategy->timetable->revision;
    return false;
  }
  if (race_age(race) == 0) {
    const bool held = race->their_last_meal == before.their_last_meal &&
                      strategy->utility.famine_tick - race->tick <= HELD_SIEGE_TICKS;
    strategy->siege_losses += held ? 0 : strategy->siege_stake;
    strategy->siege_stake = 0;
  }
  if (before.rival != NO_TILE && race->rival != NO_TILE) {
    const int32_t heading =
        rival_learn(&strategy->model, strategy->timetable, &before, race->rival);
    const bool gone = heading < SAWS_COINS && race->coins[heading] != before.coins[heading];
    race->heading = gone ? HEADING_UNKNOWN : heading;
  }
  return memcmp(race->coins, before.coins, sizeof(race->coins)) == 0 &&
         (race->rival == NO_TILE) == (before.rival == NO_TILE) &&
         race->lives == strategy->utility.lives;
}

static bool wants_siege(const Strategy *strategy) {
  const Race *race = &strategy->race;
  const float handicap = (float)(race->their_last_meal - race->my_last_meal);
  // A rival that has yet to take a coin may be giving them away, which is a surer gain.
  const bool has_eaten = race->their_last_meal > SAWS_STARVATION;
  return race->rival != NO_TILE && has_eaten &&
         handicap < SIEGE_HANDICAP_JOURNEYS * strategy->utility.pace &&
         (strategy->besieging || strategy->siege_losses < SIEGE_ALLOWANCE);
}

Order strategy_decide(Strategy *strategy, const Frame *frame, StrategyEffort effort) {
  const Race *race = &strategy->race;
  const bool same = observe(strategy, frame), was_besieging = strategy->besieging;
  const bool foreseen = same && race->rival == strategy->expected.tile;
  const float searched_ago = (float)(race->tick - strategy->search.first_tick);
  const bool stale = !same || race->tick >= strategy->search.horizon ||
                     (!foreseen && searched_ago >= FRESH_JOURNEYS * strategy->utility.pace);
  if (stale) {
    utility_update(&strategy->utility, race);
  }
  if (!foreseen) {
    siege_begin(&strategy->siege, race);
  }
  strategy->expected = rival_likeliest_step(&strategy->model, strategy->timetable, race);
  Order order;
  strategy->besieging = effort.siege_states > 0 && (was_besieging || !foreseen) &&
                        wants_siege(strategy) &&
                        siege_order(&strategy->siege, race, effort.siege_states, &order);
  if (strategy->besieging) {
    const float age = (float)race_age(race) / SAWS_STARVATION;
    strategy->siege_stake = age * age * age;
    return order;
  }
  if (stale || was_besieging) {
    expectimax_begin(&strategy->search, race);
  }
  return expectimax_order(&strategy->search, race, effort.states);
}
