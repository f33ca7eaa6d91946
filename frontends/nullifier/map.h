// The nullifier puzzle: place the cheapest weapons so that every target is hit often enough or,
// with a budget, so that the targets that are not are worth least. docs/reference/maps.md has the
// rules. A cell is y * width + x, and an answer lists the new weapons as placements.
#pragma once

#include "frontends/frontend.h"
#include "frontends/nullifier/grid.h"

#define MAX_HITS UINT8_MAX

// The cells that a weapon at (0, 0) hits unless a wall is between, in reading order. Its own cell
// is one of them.
typedef struct {
  Point *offsets;
  int32_t count;
  char shape[32]; // such as "disc:4"; empty for a picture
} WeaponRange;

typedef struct {
  char letter; // in JSON and in messages
  WeaponRange range;
  Decimal cost;
} Weapon;

// Exact amounts, in steps of 10^-places.
typedef struct {
  Cost *steps; // NULL where each is 1
  int32_t places;
} Amounts;

typedef struct {
  Puzzle puzzle;
  Grid grid;
  Weapon weapons[MAX_WEAPONS];
  int32_t weapon_count;
  bool names_weapons, has_own_range; // by --weapon, and by --range
  bool anywhere, all_cells, walls;
  int32_t target_count, site_count, built_count;
  uint8_t hits, *hits_at; // that each target needs; or by cell, with 0 where none is
  uint8_t most_hits;
  Amounts costs;       // by placement
  Decimal *cell_costs; // as --costs gives them, or NULL
  bool has_budget;
  Decimal budget;
  Amounts values; // by cell
} Map;

static inline const Map *map_of(const Puzzle *puzzle) {
  return CONTAINER_OF(puzzle, const Map, puzzle);
}

static inline int32_t map_size(const Map *map) {
  return map->grid.width * map->grid.height;
}

// A placement is a weapon on a cell.
static inline int32_t placement_of(const Map *map, int32_t cell, int32_t weapon) {
  return cell * map->weapon_count + weapon;
}

static inline int32_t placement_cell(const Map *map, int32_t placement) {
  return placement / map->weapon_count;
}

static inline int32_t placement_weapon(const Map *map, int32_t placement) {
  return placement % map->weapon_count;
}

static inline Cost amount_at(const Amounts *amounts, int32_t index) {
  return amounts->steps ? amounts->steps[index] : 1;
}

static inline bool map_is_target(const Map *map, Cell cell) {
  return map->all_cells ? cell != CELL_BLOCKED : cell == CELL_EMITTER;
}

// Whether a new weapon may stand there.
static inline bool map_is_site(const Map *map, Cell cell) {
  return cell == CELL_EMPTY || (map->anywhere && cell == CELL_EMITTER);
}

// What messages call them.
static inline const char *map_target_noun(const Map *map) {
  return map->all_cells ? "cell" : "emitter";
}

static inline const char *map_weapon_noun(const Map *map) {
  return map->names_weapons ? "weapon" : "nullifier";
}

// range.c

WeaponRange range_standard(void);

// Whether the text is meant as a shape, such as disc:4, and not as the name of a file.
bool range_is_shape(Span text);

// A shape, without what could never lie on the map, or a picture from the file `path`. That is
// NULL where it is not known.
bool range_parse(WeaponRange *range, Span text, const char *path, const Grid *map, Notes *notes,
                 Error *error);

// options.c

extern const Option *const map_options[];

// Fills a zeroed map, which must be destroyed even after a failure.
bool map_read(Map *map, const Source *source, const PuzzleOptions *options, Error *error);

// check.c: the rules.

// Whether a weapon at `from` hits the cell at this offset in its range, which may be off the map.
bool map_shot_lands(const Map *map, Point from, Point offset);

// By cell, the hits that it lacks once the built weapons and the answer's, if any, have fired.
// Release with memory_free().
uint8_t *map_hits_lacking(const Map *map, const Answer *answer);

// How many cells have room for a new weapon that hits the target, counted up to `enough`.
int32_t map_sites_in_reach(const Map *map, int32_t target, int32_t enough);

// The targets that the answer leaves short of hits or, for NULL, that every answer would.
IntVec map_missed_targets(const Map *map, const Answer *answer);

// In the steps of map->costs.
Cost map_spent(const Map *map, const Answer *answer);
Cost map_budget(const Map *map);

// The frontend's functions.

void map_lower(const Puzzle *puzzle, Problem *problem);
void map_raise(const Puzzle *puzzle, const Problem *problem, const IntVec *solution,
               Answer *answer);
bool map_check(const Puzzle *puzzle, const Answer *answer, Error *error);
Cost map_objective(const Puzzle *puzzle, const Answer *answer);
void map_describe(const Puzzle *puzzle, FILE *out);
void map_explain(const Puzzle *puzzle, const Answer *answer, FILE *out);
bool map_generate(const GenerateOptions *options, FILE *out, Error *error);
bool map_draw(const Puzzle *puzzle, const Answer *answer, PictureFormat format, FILE *out,
              Error *error);
