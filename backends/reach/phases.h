// Shows that a rolled problem has no route of any length.
#pragma once

#include "core/reach.h"

// Each tile counts ticks modulo a period of its own, and a phase is a tile with a remainder.
// Neighbouring tiles have the same period, unless one of them has period 1.
typedef struct {
  int32_t *period, *first; // by tile: its phases are numbered from `first`
  bool *is_reached;        // by phase: all those that a route can be in, and perhaps more
} ReachPhases;

// True if no goal's phase is reached. False says nothing. Free the phases either way.
bool reach_phases_refute(const Reach *reach, ReachPhases *phases);
void reach_phases_free(ReachPhases *phases);
