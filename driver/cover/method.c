#include "driver/method.h"
#include "encoders/cover/encoding.h"

#define W __attribute__((weak))
void cover_presolve(const Problem *, int32_t, const Deadline *, Reduction *) W;
bool cover_first_solution(const Problem *, Solution *) W;
void cover_start(const Task *) W;
TaskSolver cover_solve_native W, cover_solve_auto W, cover_assist W;
bool cover_solve_in_parts(const Task *, TaskSolver *, Error *) W;
RegionOracle *cover_region_oracle(const Problem *, const Deadline *) W;
void cover_add_region_rows(const Problem *, const Deadline *, Program *) W;

static const Encoding *const encodings[] = {&cover_direct_encoding, NULL};

const Method cover_method = {
    .type = &set_cover_type,
    .encodings = encodings,
    .presolve = cover_presolve,
    .first_solution = cover_first_solution,
    .start = cover_start,
    .solve_native = cover_solve_native,
    .solve_auto = cover_solve_auto,
    .solve_in_parts = cover_solve_in_parts,
    .region_oracle = cover_region_oracle,
    .add_region_rows = cover_add_region_rows,
    .assist = cover_assist,
};
