#include "backends/cover/greedy.h"
#include "driver/cover/parts.h"
#include "driver/cover/portfolio.h"
#include "driver/cover/regions.h"
#include "driver/task.h"
#include "encoders/cover/encoding.h"
#include "encoders/cover/presolve.h"

static const Encoding *const encodings[] = {&cover_direct_encoding, NULL};

const ProblemDriver cover_driver = {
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
