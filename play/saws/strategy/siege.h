// A siege keeps a predictable rival from both coins until it starves: whichever coin it heads for,
// the bot stands so that it turns to the other.
#pragma once

#include "play/saws/strategy/order.h"
#include "play/saws/strategy/rival_model.h"
#include "play/saws/strategy/utility.h"

enum { SIEGE_WORDS = (SAWS_TILES * SAWS_TILES + 63) / 64 };

// The pairs of places in one tick that have been looked at, and those from which the siege holds.
typedef struct {
  uint64_t seen[SIEGE_WORDS], holds[SIEGE_WORDS];
} SiegeLayer;

typedef struct {
  const Utility *utility; // these two are set by the owner, with the rest zeroed
  const RivalModel *model;
  int32_t first_tick, states_left, layers_used;
  SiegeLayer layers[SAWS_STARVATION];
} Siege;

// Forgets all that was found. What is found next is good while the utility and coins stay the same.
void siege_begin(Siege *siege, const Race *race);

// Whether a siege holds from this race on, and if so how to go on with it. False in its closing
// ticks, where it matters how it ends. It looks at no more than that many new states.
bool siege_order(Siege *siege, const Race *race, int32_t states, Order *order);
