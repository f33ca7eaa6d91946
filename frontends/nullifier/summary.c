// What the summary says of a map, of its answer, and of why it has none.
#include "frontends/nullifier/map.h"

static void describe_weapons(const Map *map, FILE *out) {
  const WeaponRange *range = &map->weapons[0].range;
  if (map->weapon_count > 1) {
    fprintf(out, ", %d kinds of weapon", map->weapon_count);
  } else if ((map->has_own_range || map->names_weapons) && range->shape[0]) {
    fprintf(out, ", range %s", range->shape);
  } else if (map->has_own_range || map->names_weapons) {
    fprintf(out, ", range of %d", range->count - 1);
  }
  if (map->built_count > 0) {
    fprintf(out, ", %d built", map->built_count);
  }
}

void map_describe(const Puzzle *puzzle, FILE *out) {
  const Map *map = map_of(puzzle);
  fprintf(out, "%dx%d map, %d %s%s%s", map->grid.width, map->grid.height, map->target_count,
          map_target_noun(map), PLURAL(map->target_count), map->all_cells ? " to hit" : "");
  if (map->hits_at) {
    fputs(", hits by cell", out);
  } else if (map->hits != 1) {
    fprintf(out, ", %d hits each", map->hits);
  }
  describe_weapons(map, out);
  fputs(map->walls ? ", walls" : "", out);
  fputs(map->cell_costs ? ", costs by cell" : "", out);
  if (map->has_budget) {
    fprintf(out, ", budget %s", decimal_text(map->budget).text);
  }
}

// Ends a sentence with "the emitter at (1, 2)." or "7 emitters: those at ...".
static void name_targets(const Map *map, const IntVec *targets, FILE *out) {
  enum { MOST_NAMED = 5 };
  const int32_t named = MIN(targets->count, MOST_NAMED);
  if (targets->count > 1) {
    fprintf(out, "%d %ss: those at", targets->count, map_target_noun(map));
  } else {
    fprintf(out, "the %s at", map_target_noun(map));
  }
  for (int32_t i = 0; i < named; i++) {
    const char *joint = i == 0 ? "" : i + 1 == targets->count ? " and" : ",";
    const Point at = grid_point(&map->grid, targets->at[i]);
    fprintf(out, "%s (%d, %d)", joint, at.x, at.y);
  }
  if (targets->count > named) {
    fprintf(out, " and %d more, which `gridc draw` marks", targets->count - named);
  }
  fputs(".\n", out);
}

static void explain_shortage(const Map *map, const IntVec *lost, FILE *out) {
  uint8_t *lacking = map_hits_lacking(map, NULL);
  const int32_t first = lost->at[0], needed = lacking[first];
  memory_free(lacking);
  const int32_t sites = map_sites_in_reach(map, first, needed);
  fputs("Too few cells can reach ", out);
  name_targets(map, lost, out);
  fprintf(out, "%s needs %d %shit%s, and %d cell%s in reach can take a %s.\n",
          lost->count > 1 ? "The first" : "It", needed, map->built_count > 0 ? "more " : "",
          PLURAL(needed), sites, PLURAL(sites), map_weapon_noun(map));
}

static void explain_no_answer(const Map *map, FILE *out) {
  IntVec lost = map_missed_targets(map, NULL);
  if (lost.count == 0 && map->weapon_count > 1) {
    fprintf(out,
            "Each %s can get its hits, but not all at once, since a cell takes only one weapon.\n",
            map_target_noun(map));
  } else if (lost.count > 0 && map->most_hits > 1) {
    explain_shortage(map, &lost, out);
  } else if (lost.count > 0) {
    fprintf(out, "No empty cell can %s ", map->walls ? "get a shot past the walls to" : "reach");
    name_targets(map, &lost, out);
  }
  vec_free(&lost);
}

static void explain_answer(const Map *map, const Answer *answer, FILE *out) {
  int32_t counts[MAX_WEAPONS] = {0};
  for (int32_t i = 0; i < answer->count; i++) {
    counts[placement_weapon(map, answer->at[i])]++;
  }
  fprintf(out, "It places %d %s%s", answer->count, map_weapon_noun(map), PLURAL(answer->count));
  for (int32_t i = 0; map->weapon_count > 1 && i < map->weapon_count; i++) {
    fprintf(out, "%s%d %c%s", i == 0 ? " (" : ", ", counts[i], map->weapons[i].letter,
            i + 1 == map->weapon_count ? ")" : "");
  }
  IntVec missed = {0};
  if (map->has_budget) {
    missed = map_missed_targets(map, answer);
    fprintf(out, " for %s, and misses %s",
            decimal_text(decimal_of(map_spent(map, answer), map->costs.places)).text,
            missed.count == 0 ? "nothing" : "");
  }
  if (missed.count > 0) {
    name_targets(map, &missed, out);
  } else {
    fputs(".\n", out);
  }
  vec_free(&missed);
}

void map_explain(const Puzzle *puzzle, const Answer *answer, FILE *out) {
  const Map *map = map_of(puzzle);
  if (!answer) {
    explain_no_answer(map, out);
  } else if (map->has_budget || map->costs.steps || map->weapon_count > 1) {
    explain_answer(map, answer, out);
  }
}
