// Watches the rival, lays a siege when one is wanted and would hold, and otherwise races for the
// next coin. Both searches keep what they found for as long as the match goes as they foresaw.
#include "play/saws/strategy/strategy.h"

#include "base/memory.h"
#include "play/saws/strategy/lines.h"
#include "play/saws/strategy/siege.h"

#include <string.h>

#define SURPRISE_MEMORY_TICKS 40
#define FIRST_SURPRISE 0.1F
#define PREDICTABLE_SURPRISE 0.15F
// The prospects of a siege that make it worth trying, and worth lives.
#define FAINT_PROSPECTS 0.2F
#define GOOD_PROSPECTS 0.5F
#define SIEGE_WORTH 2.5F

struct Strategy {
  Timetable *timetable;
  int32_t side;
  Habits habits;
  Stakes stakes;
  Lines lines;
  Siege siege;
  // As of the last decision.
  Race race;
  int32_t revision; // the timetable's
  int32_t expected; // the rival's next tile, if it races
  float surprise;   // the share of its recent moves that were not as expected
  bool besieging;
};

Strategy *strategy_new(Timetable *timetable, const Judge *judge, int32_t side) {
  Strategy *strategy = NEW(Strategy, 1);
  strategy->timetable = timetable;
  strategy->side = side;
  strategy->habits = habits_unknown();
  stakes_init(&strategy->stakes, timetable, judge);
  strategy->lines.stakes = strategy->siege.stakes = &strategy->stakes;
  strategy->lines.habits = strategy->siege.habits = &strategy->habits;
  strategy->race.tick = INT32_MIN;
  strategy->surprise = FIRST_SURPRISE;
  return strategy;
}

void strategy_free(Strategy *strategy) {
  memory_free(strategy);
}

const Stakes *strategy_stakes(const Strategy *strategy) {
  return &strategy->stakes;
}

// Takes in the new frame, and says whether it was foreseen.
static bool observe(Strategy *strategy, const Frame *frame) {
  const Race before = strategy->race;
  const Race race = strategy->race = race_of(frame, strategy->side, strategy->timetable);
  if (race.tick != before.tick + 1 || strategy->revision != strategy->timetable->revision) {
    strategy->revision = strategy->timetable->revision;
    return false;
  }
  if (before.rival != NO_TILE && race.rival != NO_TILE) {
    habits_learn(&strategy->habits, strategy->timetable, &before, race.rival);
    const float surprise = (float)(race.rival != strategy->expected);
    strategy->surprise += (surprise - strategy->surprise) / SURPRISE_MEMORY_TICKS;
  }
  return race.rival == strategy->expected &&
         memcmp(race.coins, before.coins, sizeof(race.coins)) == 0 &&
         frame->units[strategy->side].lives == strategy->stakes.lives;
}

// Spends as few lives as will do.
static bool besiege(Strategy *strategy, Order *order) {
  const float prospects = strategy->stakes.prospects;
  const int32_t most = prospects > GOOD_PROSPECTS ? strategy->stakes.lives - 1 : 0;
  for (int32_t spare = 0; prospects > FAINT_PROSPECTS && spare <= most; spare++) {
    if (siege_order(&strategy->siege, &strategy->race, spare, order)) {
      return true;
    }
  }
  return false;
}

Order strategy_decide(Strategy *strategy, const Frame *frame, bool hurry) {
  const Race *race = &strategy->race;
  const bool foreseen = observe(strategy, frame);
  if (!foreseen) {
    stakes_update(&strategy->stakes, frame, strategy->side,
                  !hurry && strategy->surprise < PREDICTABLE_SURPRISE);
    siege_begin(&strategy->siege, race);
  }
  strategy->expected = habits_racing(&strategy->habits, strategy->timetable, race);
  const bool was_besieging = strategy->besieging;
  Order siege = {0};
  strategy->besieging = (was_besieging || !foreseen) && besiege(strategy, &siege);
  if (strategy->besieging && foreseen) {
    return siege;
  }
  if (!foreseen || was_besieging || race->tick >= strategy->lines.horizon) {
    lines_begin(&strategy->lines, race);
  }
  const Order order = lines_order(&strategy->lines, race, hurry);
  siege.value = order.value + SIEGE_WORTH * strategy->stakes.prospects;
  return strategy->besieging ? siege : order;
}
