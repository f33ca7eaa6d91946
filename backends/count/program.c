// Decides the columns one by one. Two partial solutions that leave the same demands unmet have the
// same completions, so only the cheapest of them can lead to an optimum, and those are counted
// together. A state goes once its Lagrangian bound passes the optimum. Nothing is dropped for being
// dominated, as that would lose optima. The counts of independent components multiply.
#include "backends/count/count.h"

#include "backends/count/layer.h"
#include "backends/count/stages.h"
#include "core/subproblem.h"

#define STATES_BETWEEN_POLLS 65536
#define MOST_STATES_FOR_A_LIST 300000 // past this, a SAT solver is likelier to find a few optima
#define LAYERS_IN_MEMORY 10  // two, of twice the states, that grow by doubling; and a table
#define DIAGRAMS_IN_MEMORY 4 // it grows by doubling, beside the layers
#define NODES_PER_STATE 4    // an item and a union for either branch
#define LOOSE_COLUMNS_AT_ONCE 1024

typedef struct {
  Optima *optima;
  Inequalities system;
  bool *is_known; // by column: in the known solution
  double *prices;
  CountLayers layers;
  // Of the components so far.
  Natural count; // a lower bound, unless it is exact
  bool is_exact, is_contradicted;
} ProgramCount;

static void try_branch(CountLayers *layers, const Stages *stages, const CountState *state,
                       const StageBranch *branch, int32_t item, Cost optimum) {
  uint64_t key[LAYER_MOST_KEY_WORDS];
  for (int32_t i = 0; i < stages->key_words; i++) {
    key[i] = state->words[i];
  }
  double bound = state->bound + branch->bound;
  const FieldUpdate *const end = stages->updates + branch->end;
  for (const FieldUpdate *field = stages->updates + branch->first; field < end; field++) {
    const uint64_t before = key[field->word] >> field->shift & field->mask;
    const uint64_t after = MIN(before + field->weight, field->demand);
    if (after < field->least) {
      return;
    }
    bound -= field->price * (double)(int64_t)(after - before);
    key[field->word] ^= (before ^ (field->closes ? 0 : after)) << field->shift;
  }
  const Cost cost = state->cost + branch->cost;
  if (cost <= optimum && bound - stages->margin <= (double)optimum) {
    layers_step(layers, state, key, cost, bound, item);
  }
}

static bool is_too_wide(const CountLayers *layers, const Optima *optima) {
  const int64_t states = layers->now.count;
  const int64_t nodes = optima->wanted > 1 ? layers->diagram.count + NODES_PER_STATE * states : 0;
  return states > optima->memory / LAYERS_IN_MEMORY / (int64_t)layers->now.stride ||
         nodes > optima->memory / DIAGRAMS_IN_MEMORY / (int64_t)sizeof(DiagramNode) ||
         (states > MOST_STATES_FOR_A_LIST && !optima->wants_count);
}

// False if it is too wide, or time ran out.
static bool run_stages(ProgramCount *counting, const Stages *stages, Cost optimum) {
  const Optima *optima = counting->optima;
  CountLayers *layers = &counting->layers;
  layers_start(layers, stages->key_words, stages->bound);
  for (const CountStage *stage = stages->at; stage < stages->at + stages->count; stage++) {
    const CountLayer *now = &layers->now;
    if (is_too_wide(layers, optima)) {
      return false;
    }
    layers_open(layers, 2 * (int64_t)now->count);
    for (int32_t i = 0; i < now->count; i++) {
      if (i % STATES_BETWEEN_POLLS == 0 && deadline_passed(optima->deadline)) {
        return false;
      }
      const CountState *state = layer_state(now, i);
      try_branch(layers, stages, state, &stage->branches[false], NO_ITEM, optimum);
      try_branch(layers, stages, state, &stage->branches[true], stage->column, optimum);
    }
    layers_close(layers);
  }
  return true;
}

// A component that cannot be counted keeps its part of the known solution.
static void count_component(ProgramCount *counting, const IntVec *rows, const IntVec *columns) {
  CountLayers *layers = &counting->layers;
  Cost optimum = 0;
  for (int32_t i = 0; i < columns->count; i++) {
    const int32_t column = columns->at[i];
    optimum += counting->is_known[column] ? counting->system.program->columns[column].cost : 0;
  }
  Stages stages = stages_compile(&counting->system, rows, columns, counting->optima->deadline,
                                 counting->prices);
  if (stages.key_words <= LAYER_MOST_KEY_WORDS && run_stages(counting, &stages, optimum)) {
    const CountState *end = layer_state(&layers->now, 0);
    counting->is_contradicted = layers->now.count != 1 || end->cost != optimum;
    if (!counting->is_contradicted) {
      Natural count = layers_count(layers, end);
      natural_multiply(&counting->count, &count);
      natural_free(&count);
      layers->earlier_ways = end->ways;
    }
  } else {
    counting->is_exact = false;
    for (int32_t i = 0; i < columns->count; i++) {
      if (counting->is_known[columns->at[i]]) {
        layers->earlier_ways =
            diagram_add_item(&layers->diagram, layers->earlier_ways, columns->at[i]);
      }
    }
  }
  stages_free(&stages);
}

static bool goes_on(const ProgramCount *counting) {
  return !counting->is_contradicted && !deadline_passed(counting->optima->deadline);
}

// False if it stopped early.
static bool count_components(ProgramCount *counting) {
  const SetCover *incidence = &counting->system.incidence;
  Lists components = cover_components(incidence);
  SubproblemMaker maker = subproblem_maker_new(incidence);
  for (int32_t i = 0; i < components.count && goes_on(counting); i++) {
    const IntVec rows = {components.items.at + components.start.at[i], lists_size(&components, i),
                         0};
    Subproblem part = subproblem_of(&maker, rows.at, rows.count, NULL);
    count_component(counting, &rows, &part.origin);
    subproblem_free(&part);
  }
  subproblem_maker_free(&maker);
  lists_free(&components);
  IntVec loose = {0}; // in no row, and free
  for (int32_t column = 0; column < incidence->column_count && goes_on(counting); column++) {
    if (lists_size(&incidence->rows_of_column, column) == 0 &&
        counting->system.program->columns[column].cost == 0) {
      vec_push(&loose, column);
    }
    if (loose.count == LOOSE_COLUMNS_AT_ONCE || column == incidence->column_count - 1) {
      count_component(counting, &(IntVec){0}, &loose);
      loose.count = 0;
    }
  }
  vec_free(&loose);
  return goes_on(counting);
}

bool count_program(const Program *program, Optima *optima, Error *error) {
  ProgramCount counting = {.optima = optima,
                           .system = inequalities_of(program),
                           .is_known = vec_to_marks(&optima->known.items, program->column_count),
                           .layers = {.wanted = optima->wanted, .earlier_ways = DIAGRAM_EMPTY_SET},
                           .count = natural_of(&(mp_limb_t){1}, 1),
                           .is_exact = true};
  counting.prices = NEW(double, counting.system.incidence.row_count);
  if (count_components(&counting)) {
    if (optima->wanted > 1) {
      diagram_list(&counting.layers.diagram, counting.layers.earlier_ways, optima);
    }
    optima->has_more =
        natural_saturated(counting.count.limbs, counting.count.size) > optima->listed;
    if (counting.is_exact) {
      optima_set_count(optima, natural_of(counting.count.limbs, counting.count.size));
    }
  }
  natural_free(&counting.count);
  layers_free(&counting.layers);
  memory_free(counting.prices);
  memory_free(counting.is_known);
  inequalities_free(&counting.system);
  return !counting.is_contradicted ||
         FAIL(error, ERROR_INVALID,
              "solvers contradict each other: counting finds another optimum");
}
