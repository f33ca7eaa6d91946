// The manifest, its reductions and the lemmas. A byte 0x01 ends the manifest and starts the lemmas.
// Each problem here has a solution of 2, so no input may refute a bound of 2 or more.
#include "driver/proof/manifest.h"
#include "driver/proof/rup.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { OPTIMUM = 2, SIZE = 4 };

// Each row of a ring is covered by its own column and the next.
static Problem ring_cover(void) {
  Problem problem = {.type = &set_cover_type, .cover.column_count = SIZE};
  for (int32_t row = 0; row < SIZE; row++) {
    vec_push(&problem.cover.columns_of_row.items, MIN(row, (row + 1) % SIZE));
    vec_push(&problem.cover.columns_of_row.items, MAX(row, (row + 1) % SIZE));
    lists_close(&problem.cover.columns_of_row);
  }
  problem.cover.column_count++; // and one is of no use
  set_cover_index(&problem.cover);
  return problem;
}

static Problem ring_with_chord(void) {
  static const Edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}};
  return (Problem){.type = &graph_cut_type,
                   .cut = {.vertex_count = SIZE,
                           .edge_count = COUNT_OF(edges),
                           .edges = CLONE(Edge, edges, COUNT_OF(edges)),
                           .vertex_at = NEW(Point, SIZE),
                           .source = NO_VERTEX,
                           .sink = NO_VERTEX}};
}

static Problem corridor(void) {
  Problem problem;
  reach_problem_init(&problem, SIZE, 1, SIZE);
  memset(problem.reach.floor, true, SIZE);
  problem.reach.states[reach_state(&problem.reach, OPTIMUM, OPTIMUM)] = REACH_GOAL;
  return problem;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *bytes = (const char *)data, *mark = memchr(bytes, 1, size);
  const size_t first = mark != NULL ? (size_t)(mark - bytes) : size;
  Source text = source_from_bytes("manifest", bytes, first);
  Source lemmas =
      source_from_bytes("lemmas", bytes + first + (first < size), size - first - (first < size));
  Problem problems[] = {ring_cover(), ring_with_chord(), corridor()};
  Manifest manifest;
  Error error;
  const bool is_read = manifest_read(&text, &manifest, &error);
  for (size_t i = 0; i < COUNT_OF(problems); i++) {
    ProofClaim claim = {0};
    if (is_read &&
        claim_build(&claim, &problems[i], manifest.bound, (Reductions){&text, manifest.reductions},
                    NULL, &error) &&
        rup_check(&claim, &lemmas, &error) && manifest.bound >= OPTIMUM) {
      abort();
    }
    claim_free(&claim);
    problem_free(&problems[i]);
  }
  source_free(&text);
  source_free(&lemmas);
  return 0;
}
