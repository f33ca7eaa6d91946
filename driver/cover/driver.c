#include "backends/cover/greedy.h"
#include "core/subproblem.h"
#include "driver/cover/parts.h"
#include "driver/cover/portfolio.h"
#include "driver/cover/regions.h"
#include "driver/optima.h"
#include "driver/task.h"
#include "encoders/cover/encoding.h"
#include "encoders/cover/presolve.h"

static const Encoding *const encodings[] = {&cover_direct_encoding, NULL};

// Covers greedily the rows that the columns leave.
static bool complete(const Problem *problem, IntVec *columns) {
  const SetCover *cover = &problem->cover;
  int32_t *hits = set_cover_hits(cover, columns);
  IntVec rows = {0}, more = {0};
  for (int32_t row = 0; row < cover->row_count; row++) {
    if (hits[row] == 0) {
      vec_push(&rows, row);
    }
  }
  SubproblemMaker maker = subproblem_maker_new(cover);
  Subproblem rest = subproblem_of(&maker, rows.at, rows.count, NULL);
  const bool covered = cover_greedy(&rest.cover, &more);
  subproblem_postsolve(&rest, &more, columns);
  subproblem_free(&rest);
  subproblem_maker_free(&maker);
  vec_free(&more);
  vec_free(&rows);
  memory_free(hits);
  return covered;
}

const ProblemDriver cover_driver = {
    .type = &set_cover_type,
    .encodings = encodings,
    .presolve = cover_presolve,
    .first_solution = cover_first_solution,
    .first_bound = cover_first_bound,
    .complete = complete,
    .start = cover_start,
    .count_optima = optima_count_covers,
    .solve_native = cover_solve_native,
    .solve_auto = cover_solve_auto,
    .solve_in_parts = cover_solve_in_parts,
    .region_oracle = cover_region_oracle,
    .add_region_rows = cover_add_region_rows,
    .assist = cover_assist,
};
