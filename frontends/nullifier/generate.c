#include "base/random.h"
#include "frontends/nullifier/map.h"

#define DEFAULT_SIDE 20
#define DEFAULT_DENSITY 0.3

bool map_generate(const GenerateOptions *options, FILE *out, Error *error) {
  if (options->tick >= 0 || options->crossing >= 0) {
    return FAIL(error, ERROR_INPUT, "--%s does not apply to a nullifier puzzle",
                options->tick >= 0 ? "tick" : "crossing");
  }
  Grid grid = {.width = options->width < 0 ? DEFAULT_SIDE : options->width,
               .height = options->height < 0 ? DEFAULT_SIDE : options->height,
               .notation = {.alphabet = alphabet_letters}};
  if ((int64_t)grid.width * grid.height > TABLE_MAX_CELLS) {
    return FAIL(error, ERROR_INPUT, "--size: a map has at most %d cells", TABLE_MAX_CELLS);
  }
  const int32_t size = grid.width * grid.height;
  const double density = options->density < 0 ? DEFAULT_DENSITY : options->density;
  Random random = {random_mix(options->seed)};
  grid.cells = NEW(uint8_t, size);
  for (int32_t cell = 0; cell < size; cell++) {
    grid.cells[cell] = random_unit(&random) < density ? CELL_EMITTER : CELL_EMPTY;
  }
  // An emitter that nothing could hit is removed, so every map has an answer.
  const Map map = {.grid = grid, .weapons = {{.range = range_standard()}}, .weapon_count = 1};
  for (int32_t cell = 0; cell < size; cell++) {
    if (grid.cells[cell] == CELL_EMITTER && map_sites_in_reach(&map, cell, 1) == 0) {
      grid.cells[cell] = CELL_EMPTY;
    }
  }
  grid_print(&grid, false, out);
  memory_free(map.weapons[0].range.offsets);
  memory_free(grid.cells);
  return true;
}
