// Which shots pass the walls, for a run of neighbouring targets at once: each has a bit in a word.
// The checker has a test of its own, for one shot.
#pragma once

#include "frontends/nullifier/grid.h"

// As many as an unaligned load of eight bytes holds, wherever in a byte the run starts.
#define SIGHT_RUN 56

// A bit for each cell, in reading order.
typedef struct {
  uint8_t *bytes; // release with memory_free()
  int32_t width;
} WallBits;

WallBits wall_bits_of(const Grid *grid);

// Bit i of `targets` is the cell first + i. Gives those that a shot from `offset` away reaches,
// where that cell is on the map. It must be so for at least one of the run.
uint64_t sight_clear(const WallBits *walls, int32_t first, uint64_t targets, Point offset);
