// What a hungry bot may still do. This rests on no guess about the rival, and binds every search.
#pragma once

#include "play/saws/strategy/race.h"

// All moves while there is time for several more races. After that, a bot that can be first at a
// coin keeps it so, and one that cannot makes a stalling rival take a coin, so that another
// appears.
MoveSet hunger_allows(Timetable *timetable, const Race *race, int32_t lives);

// Before this tick the bot is not hungry, and all moves are allowed.
int32_t hunger_first_tick(Timetable *timetable, const Race *race);
