#include "frontends/nullifier/sight.h"

#include "base/memory.h"

#include <endian.h>
#include <string.h>

enum { MARGIN = 64 }; // bits before and after the map, for runs that hang over its ends

WallBits wall_bits_of(const Grid *grid) {
  const int32_t size = grid->width * grid->height;
  const WallBits walls = {NEW(uint8_t, (size + 3 * MARGIN) / 8), grid->width};
  for (int32_t cell = 0; cell < size; cell++) {
    walls.bytes[(cell + MARGIN) / 8] |= (uint8_t)((grid->cells[cell] == CELL_BLOCKED) << cell % 8);
  }
  return walls;
}

static uint64_t walls_from(const WallBits *walls, int32_t cell) {
  const uint32_t bit = (uint32_t)(cell + MARGIN);
  uint64_t word;
  memcpy(&word, walls->bytes + bit / 8, sizeof word);
  return le64toh(word) >> bit % 8;
}

// Walks the cells that the line crosses, as in Amanatides and Woo's voxel traversal.
uint64_t sight_clear(const WallBits *walls, int32_t first, uint64_t targets, Point offset) {
  const int32_t across = offset.x < 0 ? -1 : 1, down = offset.y < 0 ? -walls->width : walls->width;
  const int32_t dx = abs(offset.x), dy = abs(offset.y);
  int32_t lead = dx - dy; // above 0 if the next border is a column's, and 0 at a corner
  for (int32_t cell = first, steps = dx + dy; steps > 0 && targets != 0; steps--) {
    if (lead == 0) {
      targets &= ~(walls_from(walls, cell + across) & walls_from(walls, cell + down));
      cell += across + down;
      lead += 2 * (dx - dy);
      steps--;
    } else {
      cell += lead > 0 ? across : down;
      lead += lead > 0 ? -2 * dy : 2 * dx;
    }
    targets &= ~walls_from(walls, cell);
  }
  return targets;
}
