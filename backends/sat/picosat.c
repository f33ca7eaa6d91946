// PicoSAT aborts when an allocation fails, so it allocates from a scope of its own, which unwinds
// instead. Freeing the scope frees the instance, whatever state that was left in.
//
// Clauses and implication lists are small and many, so they are cells cut from slabs, with a free
// list for each size. As blocks of their own they would take a third more memory.
#include "backends/sat/library.h"

#include "base/output.h"

#include <errno.h>
#include <limits.h>
#include <picosat/picosat.h>
#include <string.h>

enum { CELL_UNIT = 16, CELL_SIZES = 16, LARGEST_CELL = CELL_UNIT * CELL_SIZES, SLAB = 32 << 10 };

typedef struct SlabCell SlabCell;
struct SlabCell {
  SlabCell *next;
};

typedef struct {
  SatInstance instance;
  PicoSAT *solver;
  MemoryScope *scope;
  char *slab;
  size_t slab_left;
  SlabCell *free_cells[CELL_SIZES + 1]; // by size in units
  FILE *trace; // the lemmas as PicoSAT writes them, under a header that checkers reject
  int trace_errno;
  Cleanup closing;
} Pico;

static Pico *pico_of(SatInstance *instance) {
  return CONTAINER_OF(instance, Pico, instance);
}

static size_t units_of(size_t size) {
  return (size + CELL_UNIT - 1) / CELL_UNIT;
}

static void *new_block(void *state, size_t size) {
  Pico *pico = state;
  if (size > LARGEST_CELL) {
    return memory_scope_allocate(pico->scope, size, 1);
  }
  const size_t units = units_of(size);
  SlabCell *cell = pico->free_cells[units];
  if (cell) {
    pico->free_cells[units] = cell->next;
    return cell;
  }
  if (pico->slab_left <= units * CELL_UNIT) {
    pico->slab = memory_scope_allocate(pico->scope, SLAB, 1);
    pico->slab_left = SLAB;
  }
  pico->slab_left -= units * CELL_UNIT;
  return pico->slab + pico->slab_left;
}

static void free_block(void *state, void *block, size_t size) {
  if (size > LARGEST_CELL) {
    memory_free(block);
  } else if (block && size > 0) {
    SlabCell *cell = block, **first = &((Pico *)state)->free_cells[units_of(size)];
    cell->next = *first;
    *first = cell;
  }
}

static void *resize_block(void *state, void *block, size_t old_size, size_t new_size) {
  if (old_size > LARGEST_CELL && new_size > LARGEST_CELL) {
    return memory_resize(block, new_size, 1);
  }
  void *resized = new_size > 0 ? new_block(state, new_size) : NULL;
  if (block && resized) {
    memcpy(resized, block, MIN(old_size, new_size));
  }
  free_block(state, block, old_size);
  return resized;
}

static int should_stop(void *instance) {
  return sat_should_stop(instance);
}

static void close_trace(Cleanup *cleanup) {
  fclose(CONTAINER_OF(cleanup, Pico, closing)->trace);
}

static void start_trace(Pico *pico) {
  pico->trace = scratch_file();
  pico->trace_errno = errno;
  if (pico->trace) {
    pico->closing.run = close_trace;
    memory_add_cleanup(&pico->closing);
    // The sizes only go into the header, and into a check that aborts once they are passed.
    picosat_set_incremental_rup_file(pico->solver, pico->trace, INT_MAX, INT_MAX);
  }
}

static SatInstance *start(const SatOptions *options) {
  Pico *pico = NEW(Pico, 1);
  pico->instance.options = options;
  pico->scope =
      memory_scope_new(options->memory_limit > 0 ? options->memory_limit : MEMORY_NO_LIMIT);
  pico->solver = picosat_minit(pico, new_block, resize_block, free_block);
  picosat_set_seed(pico->solver, (unsigned)options->seed);
  picosat_set_interrupt(pico->solver, &pico->instance, should_stop);
  if (options->lemmas) {
    start_trace(pico);
  }
  return &pico->instance;
}

static void release(SatInstance *instance) {
  Pico *pico = pico_of(instance);
  if (pico->trace) {
    memory_withdraw_cleanup(&pico->closing);
    close_trace(&pico->closing);
  }
  memory_scope_free(pico->scope);
  memory_free(pico);
}

static void add_clause(SatInstance *instance, const Literal *literals, int32_t count) {
  PicoSAT *solver = pico_of(instance)->solver;
  for (int32_t i = 0; i < count; i++) {
    picosat_add(solver, literals[i]);
  }
  picosat_add(solver, 0);
}

static SatOutcome solve(SatInstance *instance, const IntVec *assumptions) {
  PicoSAT *solver = pico_of(instance)->solver;
  for (int32_t i = 0; i < assumptions->count; i++) {
    picosat_assume(solver, assumptions->at[i]);
  }
  const int result = picosat_sat(solver, -1);
  picosat_set_propagation_limit(solver, ULLONG_MAX);
  if (result == PICOSAT_UNKNOWN) {
    return SAT_STOPPED;
  }
  return result == PICOSAT_SATISFIABLE ? SAT_SATISFIABLE : SAT_UNSATISFIABLE;
}

static bool value(SatInstance *instance, Literal variable) {
  return picosat_deref(pico_of(instance)->solver, variable) > 0;
}

static void find_core(SatInstance *instance, const IntVec *assumptions, IntVec *core) {
  (void)assumptions;
  for (const int *at = picosat_failed_assumptions(pico_of(instance)->solver); *at; at++) {
    vec_push(core, *at);
  }
}

static void prefer(SatInstance *instance, Literal literal) {
  picosat_set_default_phase_lit(pico_of(instance)->solver, abs(literal), literal > 0 ? 1 : -1);
}

static void limit(SatInstance *instance, int64_t propagations) {
  PicoSAT *solver = pico_of(instance)->solver;
  picosat_set_propagation_limit(solver, picosat_propagations(solver) + (uint64_t)propagations);
}

static void count_work(SatInstance *instance, SatCounters *counters) {
  counters->decisions = (int64_t)picosat_decisions(pico_of(instance)->solver);
  counters->propagations = (int64_t)picosat_propagations(pico_of(instance)->solver);
}

static bool fail_to_trace(int cause, Error *error) {
  return FAIL(error, ERROR_FAILURE, "cannot keep PicoSAT's lemmas in a temporary file: %s",
              strerror(cause));
}

// Copies the lemmas up to the empty one, which PicoSAT leaves out if it was given that clause.
static bool write_proof(SatInstance *instance, Error *error) {
  FILE *trace = pico_of(instance)->trace, *lemmas = instance->options->lemmas;
  if (!trace) {
    return fail_to_trace(pico_of(instance)->trace_errno, error);
  }
  if (fflush(trace) != 0 || ferror(trace) || fseek(trace, 0, SEEK_SET) != 0) {
    return fail_to_trace(errno, error);
  }
  char *line = NULL;
  size_t capacity = 0;
  bool refuted = false;
  while (!refuted && getline(&line, &capacity, trace) > 0) {
    refuted = line[0] == '0';
    if (!refuted && line[0] != '%') {
      fputs(line, lemmas);
    }
  }
  const int cause = errno;
  free(line);
  fputs("0\n", lemmas);
  return refuted || feof(trace) || fail_to_trace(cause, error);
}

const SatLibrary picosat_library = {
    .name = "picosat",
    .title = "PicoSAT",
    .counts_memory = true,
    .version = picosat_version,
    .start = start,
    .release = release,
    .add_clause = add_clause,
    .solve = solve,
    .value = value,
    .core = find_core,
    .prefer = prefer,
    .limit = limit,
    .count_work = count_work,
    .write_proof = write_proof,
};
