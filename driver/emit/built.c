// A file's counts and checksum stand before its clauses, so a CNF is gone through more than once.
// A small one is kept from the first time; a large one is encoded again, and takes no memory.
#include "driver/emit/built.h"

static const char filler[] = "a filler, as some solvers refuse a model without constraints";
static const char contradiction[] = "a constraint that nothing meets, as two opposite units";

static void start_run(BuiltModel *model, const char *description, int64_t first) {
  RESERVE(FamilyRun, model->runs, model->run_capacity, model->run_count + 1);
  model->runs[model->run_count++] = (FamilyRun){description, first};
}

// Stands between an encoder and a sink. It spares the sink what solvers stumble over, and announces
// a family only when its first clause comes.
typedef struct {
  ClauseSink sink;
  ClauseSink *next;
  const char *family, *announced;
  bool contradicted;
} Relay;

static void forward(Relay *relay, const char *family, const Literal *literals, int32_t count) {
  ClauseSink *const next = relay->next;
  if (family != relay->announced) {
    next->family(next, family);
    relay->announced = family;
  }
  next->clause(next, literals, count);
  next->clause_count++;
  next->literal_count += count;
  relay->sink.stopped = next->stopped;
}

static void relay_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  Relay *relay = CONTAINER_OF(sink, Relay, sink);
  if (count > 0) {
    forward(relay, relay->family, literals, count);
  } else if (!relay->contradicted) {
    forward(relay, contradiction, (const Literal[]){1}, 1);
    forward(relay, contradiction, (const Literal[]){-1}, 1);
    relay->contradicted = true;
  }
}

static void relay_family(ClauseSink *sink, const char *description) {
  CONTAINER_OF(sink, Relay, sink)->family = description;
}

static bool encode(const BuiltModel *model, ClauseSink *sink, Formula *formula, Error *error) {
  Relay relay = {{.clause = relay_clause, .family = relay_family, .deadline = model->deadline},
                 .next = sink};
  *formula = (Formula){.sink = &relay.sink};
  const bool built = model_build_cnf(model->problem, model->plan, model->bound, formula, error);
  if (sink->clause_count == 0) {
    forward(&relay, filler, (const Literal[]){-sink_variable(&relay.sink)}, 1);
  }
  sink->variable_count = MAX(relay.sink.variable_count, 1);
  sink->stopped = sink->stopped || relay.sink.stopped;
  formula->sink = NULL;
  return built;
}

static Literal renumbered(const BuiltModel *model, Literal literal) {
  return literal < 0 ? -model->numbers[-literal] : model->numbers[literal];
}

typedef struct {
  ClauseSink sink;
  ClauseSink *next;
  const BuiltModel *model;
  IntVec clause;
} Renumberer;

static void renumber_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  Renumberer *renumberer = CONTAINER_OF(sink, Renumberer, sink);
  renumberer->clause.count = 0;
  for (int32_t i = 0; i < count; i++) {
    vec_push(&renumberer->clause, renumbered(renumberer->model, literals[i]));
  }
  renumberer->next->clause(renumberer->next, renumberer->clause.at, count);
  sink->stopped = renumberer->next->stopped;
}

static void renumber_family(ClauseSink *sink, const char *description) {
  ClauseSink *const next = CONTAINER_OF(sink, Renumberer, sink)->next;
  next->family(next, description);
}

static void play_encoder(const FileModel *file, ClauseSink *sink) {
  const BuiltModel *model = CONTAINER_OF(file, const BuiltModel, file);
  Renumberer renumberer = {
      {.clause = renumber_clause, .family = renumber_family}, sink, .model = model};
  ClauseSink *const first = model->numbers ? &renumberer.sink : sink;
  Formula formula;
  Error error;
  const bool built = encode(model, first, &formula, &error);
  sink->stopped = first->stopped || !built || first->clause_count != file->constraint_count;
  formula_free(&formula);
  vec_free(&renumberer.clause);
}

void built_model_play_roles(const BuiltModel *model, ClauseSink *sink) {
  Formula formula = {.sink = sink};
  model_build_cnf(model->problem, model->plan, model->bound, &formula, &(Error){0});
  formula_free(&formula);
  if (sink->clause_count == 0) {
    const Literal variable = sink_variable(sink);
    ROLE(sink, variable, "nothing, and is only a filler");
  }
}

static void play_held(const FileModel *file, ClauseSink *sink) {
  const BuiltModel *model = CONTAINER_OF(file, const BuiltModel, file);
  const Literal *next = model->held.at;
  size_t run = 0;
  for (int64_t clause = 0; clause < file->constraint_count && !sink->stopped; clause++) {
    if (run < model->run_count && model->runs[run].first == clause) {
      sink->family(sink, model->runs[run++].description);
    }
    int32_t count = 0;
    while (next[count] != 0) {
      count++;
    }
    sink->clause(sink, next, count);
    next += count + 1;
  }
}

typedef struct {
  ClauseSink sink;
  BuiltModel *model;
  bool overflowed;
  bool *used; // by variable
  size_t used_size;
} Recorder;

static void note_used(Recorder *recorder, const Literal *literals, int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    const size_t variable = (size_t)abs(literals[i]), known = recorder->used_size;
    if (variable >= known) {
      RESERVE(bool, recorder->used, recorder->used_size, variable + 1);
      memset(recorder->used + known, 0, recorder->used_size - known);
    }
    recorder->used[variable] = true;
  }
}

int32_t built_model_whole_item(const BuiltModel *model, int32_t variable) {
  const int32_t item = built_model_item(model, variable);
  return item == NO_ITEM ? NO_ITEM : postsolve_item(model->origin->presolved, item);
}

static bool is_complemented(const BuiltModel *model, int32_t variable) {
  const int32_t item = model->origin ? built_model_whole_item(model, variable) : NO_ITEM;
  return item != NO_ITEM && problem_is_complement(model->origin->parent->problem, item);
}

// Solvers give no value to a variable that stands in no clause, or refuse the count. So such
// variables are left out, and the others close up. Complements are turned back.
static void renumber_variables(BuiltModel *model, const Recorder *recorder) {
  FileModel *const file = &model->file;
  int32_t *const numbers = NEW(int32_t, file->variable_count + 1);
  int32_t count = 0, item_count = 0;
  bool has_complement = false;
  for (int32_t variable = 1; variable <= file->variable_count; variable++) {
    if ((size_t)variable < recorder->used_size && recorder->used[variable]) {
      numbers[variable] = ++count * (is_complemented(model, variable - 1) ? -1 : 1);
      has_complement |= numbers[variable] < 0;
      if (variable <= model->items.count) {
        model->items.at[item_count++] = model->items.at[variable - 1];
      }
    }
  }
  if (count == file->variable_count && !has_complement) {
    memory_free(numbers);
    return;
  }
  model->numbers = numbers;
  model->items.count = item_count;
  file->variable_count = count;
  for (int32_t i = 0; i < model->held.count; i++) {
    model->held.at[i] = renumbered(model, model->held.at[i]);
  }
  for (int32_t i = 0; i < file->costs.count; i++) {
    file->costs.at[i] = renumbered(model, file->costs.at[i]);
  }
}

static void record_clause(ClauseSink *sink, const Literal *literals, int32_t count) {
  Recorder *recorder = CONTAINER_OF(sink, Recorder, sink);
  IntVec *const held = &recorder->model->held;
  note_used(recorder, literals, count);
  if (recorder->overflowed) {
    return;
  }
  if (count < recorder->model->room - held->count) {
    vec_append(held, literals, count);
    vec_push(held, 0);
  } else if (recorder->model->room == HOLD_ALL) {
    memory_exhausted();
  } else {
    vec_free(held);
    recorder->overflowed = true;
  }
}

static void record_family(ClauseSink *sink, const char *description) {
  start_run(CONTAINER_OF(sink, Recorder, sink)->model, description, sink->clause_count);
}

static bool make_cnf(BuiltModel *model, Error *error) {
  Recorder recorder = {{.clause = record_clause, .family = record_family}, .model = model};
  Formula formula;
  const bool built = encode(model, &recorder.sink, &formula, error);
  model->stopped = recorder.sink.stopped;
  model->encoded_count = recorder.sink.variable_count;
  model->file = (FileModel){.variable_count = recorder.sink.variable_count,
                            .constraint_count = recorder.sink.clause_count,
                            .literal_count = recorder.sink.literal_count,
                            .play = recorder.overflowed ? play_encoder : play_held};
  model->file.weights = NEW(Cost, formula.costs.count);
  for (int32_t i = 0; i < formula.costs.count && model->plan->format->optimises; i++) {
    const Literal cost = formula.costs.at[i];
    const Cost weight = formula_weight(&formula, i);
    model->constant_cost += cost == LITERAL_TRUE ? weight : 0;
    if (abs(cost) != LITERAL_TRUE && weight > 0) {
      model->file.weights[model->file.costs.count] = weight;
      vec_push(&model->file.costs, cost);
    }
  }
  model->items = vec_clone(&formula.items);
  note_used(&recorder, model->file.costs.at, model->file.costs.count);
  if (built && !model->stopped) {
    renumber_variables(model, &recorder);
  }
  memory_free(recorder.used);
  formula_free(&formula);
  return built;
}

Name built_model_item_name(const BuiltModel *model, int32_t kernel_item) {
  const Problem *whole = model->origin->parent->problem;
  return whole->type->item_name(whole, postsolve_item(model->origin->presolved, kernel_item));
}

static void name_columns(BuiltModel *model) {
  const Program *program = &model->file.program;
  bool *name_taken = NEW(bool, model->problem->type->item_count(model->problem));
  for (int32_t index = 0; index < program->column_count; index++) {
    Column *const column = &program->columns[index];
    if (column->name.prefix) {
      continue;
    }
    if (model->origin && column->item != NO_ITEM && !name_taken[column->item]) {
      column->name = built_model_item_name(model, column->item);
      name_taken[column->item] = true;
    } else {
      column->name = NAME("column", index + 1);
    }
  }
  memory_free(name_taken);
}

static void negate_term(Program *program, int32_t term) {
  if (!program->coefficients) {
    RESERVE(Cost, program->coefficients, program->coefficient_capacity, program->terms.items.count);
    for (int32_t i = 0; i < program->terms.items.count; i++) {
      program->coefficients[i] = 1;
    }
  }
  program->coefficients[term] *= -1;
}

// Costs may then be negative, which every writer takes.
static void undo_complements(BuiltModel *model) {
  Program *const program = &model->file.program;
  bool *turns = NEW(bool, program->column_count);
  for (int32_t column = 0; column < program->column_count; column++) {
    turns[column] = is_complemented(model, column);
    model->constant_cost += turns[column] ? program->columns[column].cost : 0;
    program->columns[column].cost *= turns[column] ? -1 : 1;
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    for (int32_t i = program->terms.start.at[row]; i < program->terms.start.at[row + 1]; i++) {
      if (turns[program->terms.items.at[i]]) {
        program->rows[row].bound -= program_coefficient(program, i);
        negate_term(program, i);
      }
    }
  }
  memory_free(turns);
}

static bool fits_fixed_mps(const Name *name) {
  char text[NAME_TEXT_SIZE];
  return name_text(name, text) <= MPS_NAME_SIZE;
}

// A user's names are kept in MPS if they all fit. Those of a puzzle never are.
static void choose_mps_names(BuiltModel *model) {
  FileModel *const file = &model->file;
  const Problem *whole = model->origin ? model->origin->parent->problem : NULL;
  file->names_columns = file->names_rows = model->plan->format == format_named("mps") && whole &&
                                           whole->type == &program_type && whole->program.names;
  for (int32_t column = 0; file->names_columns && column < file->program.column_count; column++) {
    file->names_columns = fits_fixed_mps(&file->program.columns[column].name);
  }
  for (int32_t row = 0; file->names_rows && row < file->program.row_count; row++) {
    file->names_rows = fits_fixed_mps(&file->program.rows[row].name);
  }
}

static void make_program(BuiltModel *model) {
  Program *const program = &model->file.program;
  model_build_program(model->problem, model->plan, model->bound, model->deadline, program);
  if (program->column_count == 0) {
    program_column(program, (Column){.name = {.prefix = "unused"}, .item = NO_ITEM});
  }
  if (program->row_count == 0) {
    program_family(program, filler);
    program_term(program, 0, 1);
    program_row(program, (Name){.prefix = "filler"}, AT_LEAST, 0);
  }
  name_columns(model);
  for (int32_t column = 0; column < program->column_count; column++) {
    vec_push(&model->items, program->columns[column].item);
  }
  for (int32_t row = 0; row < program->row_count; row++) {
    if (!program->rows[row].name.prefix) {
      program->rows[row].name = NAME("row", row + 1);
    }
  }
  undo_complements(model);
  choose_mps_names(model);
  for (int32_t i = 0; i < program->family_count; i++) {
    start_run(model, program->families[i].description, program->families[i].first_row);
  }
  model->file.variable_count = program->column_count;
  model->file.constraint_count = program->row_count;
  model->file.literal_count = program->terms.items.count;
  model->stopped = deadline_passed(model->deadline);
}

bool built_model_make(BuiltModel *model, Error *error) {
  if (model->plan->format->model == MODEL_CNF) {
    return make_cnf(model, error);
  }
  make_program(model);
  return true;
}

void built_model_free(BuiltModel *model) {
  program_free(&model->file.program);
  vec_free(&model->file.costs);
  memory_free(model->file.weights);
  vec_free(&model->items);
  vec_free(&model->held);
  memory_free(model->runs);
  memory_free(model->numbers);
  *model = (BuiltModel){0};
}
