// Each strip is a band of pieces. The costs follow the subgradient, with momentum, in floating
// point; but they are rounded down to integers before any strip is solved, so the bound is exact.
#include "backends/cover/strips.h"

#include "backends/cover/band.h"
#include "backends/cover/layout.h"
#include "backends/cover/relaxation.h"
#include "base/parallel.h"

#include <math.h>

#define MOMENTUM 0.7F
#define WORK_PER_SPLIT_PIECE 10

struct Strips {
  ParallelFor loop;
  int32_t count;
  int32_t *row_counts;
  int32_t *first_piece; // of each strip, and past the last
  BandColumn *pieces;
  size_t piece_capacity;
  IntVec origin;  // the column of each piece
  bool *used;     // by piece
  Lists splits;   // the pieces of each column that has several
  float *heading; // beside splits.items
  BandResult *results;
  const StripRound *round;
};

// `latest` holds each column's last piece, plus one. A piece's cost starts as the sum of its duals.
static void add_strip(Strips *strips, const SetCover *cover, const int32_t *rows, int32_t count,
                      const int32_t *duals, int32_t *latest) {
  const Lists *columns = &cover->columns_of_row;
  const int32_t first_piece = strips->origin.count;
  for (int32_t i = 0; i < count; i++) {
    const int32_t *end = lists_end(columns, rows[i]);
    for (const int32_t *column = lists_begin(columns, rows[i]); column < end; column++) {
      int32_t piece = latest[*column] - 1;
      if (piece < first_piece || i - strips->pieces[piece].first >= BAND_SPAN) {
        piece = strips->origin.count;
        latest[*column] = piece + 1;
        vec_push(&strips->origin, *column);
        RESERVE(BandColumn, strips->pieces, strips->piece_capacity, piece + 1);
        strips->pieces[piece] = (BandColumn){.first = i};
      }
      strips->pieces[piece].rows |= (uint64_t)1 << (i - strips->pieces[piece].first);
      strips->pieces[piece].cost += duals[rows[i]];
    }
  }
}

// What the duals leave of a column's cost is shared evenly by its pieces.
static void find_splits(Strips *strips, int32_t column_count) {
  Lists pieces = layout_group(strips->origin.at, NULL, strips->origin.count, column_count);
  for (int32_t column = 0; column < column_count; column++) {
    const int32_t *own = lists_begin(&pieces, column);
    const int32_t count = lists_size(&pieces, column);
    int32_t left = COVER_UNIT;
    for (int32_t i = 0; i < count; i++) {
      left -= strips->pieces[own[i]].cost;
    }
    for (int32_t i = 0; i < count; i++) {
      strips->pieces[own[i]].cost += left / count;
    }
    if (count > 1) {
      vec_append(&strips->splits.items, own, count);
      lists_close(&strips->splits);
    }
  }
  lists_free(&pieces);
}

static void solve_strip(ParallelFor *loop, Iteration iteration) {
  const int32_t strip = iteration.index;
  Strips *strips = CONTAINER_OF(loop, Strips, loop);
  const int32_t first = strips->first_piece[strip];
  const Band band = {strips->pieces + first, strips->first_piece[strip + 1] - first,
                     strips->row_counts[strip]};
  const StripRound *round = strips->round;
  strips->results[strip] =
      deadline_passed(round->deadline)
          ? (BandResult){0}
          : band_solve(&band, round->max_states, round->deadline, strips->used + first);
}

int64_t strips_bytes(const SetCover *cover) {
  return 64 * (int64_t)cover->column_count + 16 * (int64_t)cover->row_count;
}

Strips *strips_new(const SetCover *cover, const Lists *rows, const int32_t *duals) {
  Strips *strips = NEW(Strips, 1);
  *strips = (Strips){
      .loop = {.run = solve_strip},
      .count = rows->count,
      .row_counts = NEW(int32_t, rows->count),
      .first_piece = NEW(int32_t, rows->count + 1),
      .pieces = NEW(BandColumn, cover->column_count),
      .piece_capacity = (size_t)cover->column_count,
      .results = NEW(BandResult, rows->count),
  };
  int32_t *latest = NEW(int32_t, cover->column_count);
  for (int32_t strip = 0; strip < rows->count; strip++) {
    strips->row_counts[strip] = lists_size(rows, strip);
    add_strip(strips, cover, lists_begin(rows, strip), lists_size(rows, strip), duals, latest);
    strips->first_piece[strip + 1] = strips->origin.count;
  }
  memory_free(latest);
  find_splits(strips, cover->column_count);
  strips->used = NEW(bool, strips->origin.count);
  strips->heading = NEW(float, strips->splits.items.count);
  return strips;
}

void strips_free(Strips *strips) {
  if (strips) {
    memory_free(strips->row_counts);
    memory_free(strips->first_piece);
    memory_free(strips->pieces);
    vec_free(&strips->origin);
    memory_free(strips->used);
    lists_free(&strips->splits);
    memory_free(strips->heading);
    memory_free(strips->results);
    memory_free(strips);
  }
}

// Says whether the column's pieces were in dispute.
static bool shift_costs(Strips *strips, int32_t split, float step) {
  const int32_t *own = lists_begin(&strips->splits, split);
  const int32_t count = lists_size(&strips->splits, split);
  float *heading = strips->heading + strips->splits.start.at[split];
  int32_t users = 0;
  for (int32_t i = 0; i < count; i++) {
    users += strips->used[own[i]];
  }
  int64_t total = 0;
  for (int32_t i = 0; i < count; i++) {
    const float slope = 2 * ((float)strips->used[own[i]] - (float)users / (float)count);
    const float turned = MOMENTUM * heading[i] + (1 - MOMENTUM) * slope;
    heading[i] = fabsf(turned) * COVER_UNIT < 1 ? 0 : turned;
    int32_t *cost = &strips->pieces[own[i]].cost;
    *cost = MAX(*cost + (int32_t)(heading[i] * step * COVER_UNIT), 0);
    total += *cost;
  }
  for (int32_t i = 0; i < count && total > 0; i++) {
    int32_t *cost = &strips->pieces[own[i]].cost;
    *cost = (int32_t)((int64_t)*cost * COVER_UNIT / total);
  }
  return users > 0 && users < count;
}

StripResult strips_round(Strips *strips, const StripRound *round) {
  strips->round = round;
  parallel_for(&strips->loop, strips->count, round->threads);
  strips->round = NULL;
  StripResult result = {.work = (int64_t)strips->splits.items.count * WORK_PER_SPLIT_PIECE};
  for (int32_t strip = 0; strip < strips->count; strip++) {
    result.bound += strips->results[strip].bound;
    result.loss += strips->results[strip].loss;
    result.work += strips->results[strip].work;
  }
  for (int32_t split = 0; split < strips->splits.count; split++) {
    result.disputes += shift_costs(strips, split, (float)round->step);
  }
  return result;
}
