// Watches the rival, lays a siege when one would hold, and otherwise races for the
// next coin. Both searches keep what they found for as long as the match goes as they foresaw.
#include "play/saws/strategy/strategy.h"

#include "base/memory.h"
#include "play/saws/strategy/expectimax.h"
#include "play/saws/strategy/siege.h"

#include <string.h>

#define SURPRISE_MEMORY_TICKS 40
#define FIRST_SURPRISE 0.1F
#define PREDICTABLE_SURPRISE 0.15F
// A siege that the rival breaks has wasted time, and one that it breaks late shows that it cannot
// be starved. So each tick of such a siege costs its age in journeys, and a match has this to
// spend.
#define SIEGE_ALLOWANCE 600
#define HELD_SIEGE_TICKS 5 // it has held if the bot eats first, and this close to the famine
// If the bot must eat first, the rival has the difference to reach the coin that then appears.
#define SIEGE_HANDICAP_JOURNEYS 0.7F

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
  float surprise;     // the share of its recent moves that were not as expected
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
  strategy->surprise = FIRST_SURPRISE;
  return strategy;
}

void strategy_free(Strategy *strategy) {
  memory_free(strategy);
}

const Utility *strategy_utility(const Strategy *strategy) {
  return &strategy->utility;
}

// Takes in the new frame, and says whether it was foreseen.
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
    const float surprise = (float)(race->rival != strategy->expected.tile);
    strategy->surprise += (surprise - strategy->surprise) / SURPRISE_MEMORY_TICKS;
  }
  return race->rival == strategy->expected.tile &&
         memcmp(race->coins, before.coins, sizeof(race->coins)) == 0 &&
         frame->units[strategy->side].lives == strategy->utility.lives;
}

static bool wants_siege(const Strategy *strategy) {
  const Race *race = &strategy->race;
  const float handicap = (float)(race->their_last_meal - race->my_last_meal);
  return strategy->surprise < PREDICTABLE_SURPRISE && race->rival != NO_TILE &&
         handicap < SIEGE_HANDICAP_JOURNEYS * strategy->utility.pace &&
         (strategy->besieging || strategy->siege_losses < SIEGE_ALLOWANCE);
}

Order strategy_decide(Strategy *strategy, const Frame *frame, StrategyEffort effort) {
  const Race *race = &strategy->race;
  const bool foreseen = observe(strategy, frame), was_besieging = strategy->besieging;
  if (!foreseen) {
    utility_update(&strategy->utility, race, frame->units[strategy->side].lives);
    siege_begin(&strategy->siege, race);
  }
  strategy->expected = rival_likeliest_step(&strategy->model, strategy->timetable, race);
  Order order;
  strategy->besieging = effort.sieges && (was_besieging || !foreseen) && wants_siege(strategy) &&
                        siege_order(&strategy->siege, race, &order);
  if (strategy->besieging) {
    strategy->siege_stake += (float)race_age(race) / strategy->utility.pace;
    return order;
  }
  if (!foreseen || was_besieging || race->tick >= strategy->search.horizon) {
    expectimax_begin(&strategy->search, race);
  }
  return expectimax_order(&strategy->search, race, effort.states);
}
