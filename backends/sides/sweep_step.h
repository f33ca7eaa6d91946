// A sweep under way, and the moves that its states may make at the row in hand.
//
// A key holds what was spent, then which rows of the frontier are met, the hits of those that are
// not, whether each open cut has an odd number of rows met, and which sites are shut. A site is
// shut by choosing from it, or once it has nothing more to give.
#pragma once

#include "backends/sides/sweep.h"
#include "backends/sides/sweep_plan.h"
#include "backends/sides/sweep_states.h"

#define MET 1 // the key's word at which the rows begin

// A column of the row in hand, or the site of one.
typedef struct {
  int64_t floor; // of the loss that it adds
  int64_t price; // the loss that it adds before what it gains; for a site, its refund
  Cost cost;
  int32_t column, site;
  int32_t shut;   // the key's bit for its site, or NO_SLOT
  bool is_alone;  // in its site
  bool is_last;   // for a site: this is its last row
  uint64_t *rows; // the frontier's that it covers
} SweepMove;

typedef struct {
  SweepMove *at;
  int32_t count;
} Moves;

// The row in a slot.
typedef struct {
  int64_t price;
  int32_t demand;
  const int32_t *cuts, *cuts_end;
} Seat;

typedef struct {
  const SweepPass *pass;
  const SetCover *cover;
  const Multipliers *multipliers;
  SweepPlan plan;
  Lists cuts_of_row;
  int32_t counts_at, cuts_at, sites_at; // words of the key
  bool counts_spending;
  int64_t slack;

  // For the row in hand.
  int32_t step, slot;
  Seat *seats;
  Moves choices, sites;
  uint64_t *masks;   // of those moves
  uint64_t *kept;    // the bits of a key that outlast the step
  int64_t ahead;     // the least loss of the untouched rows
  int64_t most_loss; // of a state that is worth making

  SweepStates states, short_of_row, next;
  Trail trail;
  int64_t least_dropped;       // the least loss of a state that the beam left out
  int64_t least_dropped_total; // the same, with the loss ahead of it
  int64_t work, next_poll;
} Sweep;

static inline bool has_bit(const uint64_t *words, int32_t bit) {
  return words[bit >> 6] >> (bit & 63) & 1;
}

static inline void flip_bit(uint64_t *words, int32_t bit) {
  words[bit >> 6] ^= (uint64_t)1 << (bit & 63);
}

// Fills in all that is for the row in hand.
void sweep_open_step(Sweep *sweep, int32_t step);
