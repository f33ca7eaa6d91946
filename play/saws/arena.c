// Results are kept by match, so the totals do not depend on
// the number of threads.
#include "play/saws/arena.h"

#include "base/output.h"
#include "base/parallel.h"

typedef struct {
  ParallelFor loop;
  const Arena *arena;
  Bout *bouts;
  atomic_bool failed;
  Error *error; // of the first failure
} Schedule;

static Bout bout_of(const Match *match, int32_t first_side) {
  const SawsGame *game = &match->game;
  Bout bout = {.played = true, .won = game->winner == first_side, .ticks = game->frame.tick};
  for (int32_t bot = 0; bot < SAWS_SIDES; bot++) {
    const Conduct *conduct = &match->conduct[bot ^ first_side];
    bout.bots[bot].points = game->frame.units[bot ^ first_side].points;
    bout.bots[bot].replies = conduct->replies;
    bout.bots[bot].late = conduct->late;
    bout.bots[bot].seconds = conduct->seconds;
    bout.bots[bot].slowest = conduct->slowest;
    bout.bots[bot].disqualified = conduct->fault.kind != ERROR_NONE;
  }
  return bout;
}

static bool at_fault(const Conduct *conduct) {
  return conduct->fault.kind != ERROR_NONE || conduct->bad_reply.kind != ERROR_NONE;
}

static bool play(const Arena *arena, int32_t index, FILE *record, Bout *bout, Error *error) {
  const int32_t first_side = index % SAWS_SIDES;
  const Entrant *seated[] = {&arena->entrants[first_side], &arena->entrants[1 - first_side]};
  const char *const names[] = {entrant_name(seated[0]), entrant_name(seated[1])};
  Match match;
  match_init(&match, arena_seed(arena, index), arena->time_scale, names, record);
  const bool played = entrant_seat(seated[0], &match, 0, error) &&
                      entrant_seat(seated[1], &match, 1, error) && match_play(&match, error);
  match_free(&match);
  if (played) {
    *bout = bout_of(&match, first_side);
  }
  if (played && arena->log &&
      (arena->logs_all || at_fault(&match.conduct[0]) || at_fault(&match.conduct[1]))) {
    flockfile(arena->log);
    match_print(&match, arena->log);
    funlockfile(arena->log);
  }
  return played;
}

static bool play_and_record(const Arena *arena, int32_t index, Bout *bout, Error *error) {
  if (!arena->record_folder) {
    return play(arena, index, NULL, bout, error);
  }
  char *path = text_format("%s/seed-%lld-side-%d.jsonl", arena->record_folder,
                           (long long)arena_seed(arena, index), index % SAWS_SIDES);
  Output output;
  const bool played = output_open(&output, path, error) &&
                      output_close(&output, play(arena, index, output.stream, bout, error), error);
  memory_free(path);
  return played;
}

static void play_scheduled(ParallelFor *loop, Iteration iteration) {
  Schedule *schedule = CONTAINER_OF(loop, Schedule, loop);
  Error error;
  if (!schedule->failed &&
      !play_and_record(schedule->arena, iteration.index, &schedule->bouts[iteration.index],
                       &error) &&
      !atomic_exchange(&schedule->failed, true)) {
    *schedule->error = error;
  }
}

bool arena_run(const Arena *arena, Bout *bouts, Error *error) {
  Schedule schedule = {
      .loop = {.run = play_scheduled}, .arena = arena, .bouts = bouts, .error = error};
  parallel_for(&schedule.loop, arena->matches, arena->threads);
  return !schedule.failed;
}
