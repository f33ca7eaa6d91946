// The row sink that builds a model.
#include "frontends/model/draft.h"

#include "base/output.h"

// Gives their entries to the variables that the reader has met since the last call.
static void catch_up(Draft *draft) {
  Model *const model = draft->model;
  const int32_t count = model->reader.variable_count;
  if ((size_t)count > draft->variable_capacity) {
    RESERVE(Decimal, draft->costs, draft->variable_capacity, count);
    draft->last_term = RESIZE(int32_t, draft->last_term, draft->variable_capacity);
    if (format_has_domains(model->reader.format)) {
      model->domains = RESIZE(Domain, model->domains, draft->variable_capacity);
    }
  }
  for (; draft->known_count < count; draft->known_count++) {
    draft->costs[draft->known_count] = (Decimal){0};
    draft->last_term[draft->known_count] = 0;
    if (model->domains) {
      model->domains[draft->known_count] = (Domain){.upper = NO_UPPER_LIMIT};
    }
  }
}

static void declare(RowSink *sink, const Declaration *declaration) {
  Draft *draft = CONTAINER_OF(sink, Draft, sink);
  catch_up(draft);
  Domain *domain = &draft->model->domains[declaration->variable];
  domain->lower = declaration->fact == DOMAIN_LOWER ? declaration->limit : domain->lower;
  domain->upper = declaration->fact == DOMAIN_UPPER ? declaration->limit : domain->upper;
  domain->is_declared_binary |= declaration->fact == DOMAIN_BINARY;
  domain->is_integer |= declaration->fact == DOMAIN_INTEGER || domain->is_declared_binary;
}

static void add_cost(Draft *draft, const char *at, Decimal cost, int32_t literal) {
  ModelReader *const reader = &draft->model->reader;
  cost = decimal_round(cost, draft->rounding);
  if (literal <= 0) {
    reader_add(reader, at, &draft->constant, cost);
  }
  if (literal != 0) {
    reader_add(reader, at, &draft->costs[abs(literal) - 1],
               literal < 0 ? decimal_negate(cost) : cost);
  }
}

// Rounding a constraint changes what is feasible, so --decimals touches only one that needs it.
static bool scale_row(Draft *draft, const FileRow *row, RowLimits *limits) {
  const size_t count = (size_t)row->literals.count;
  const char *const what = "the coefficients of this constraint";
  RESERVE(Cost, draft->wholes, draft->whole_capacity, count);
  *limits = (RowLimits){row->lower, row->upper, 0};
  Error error;
  if (scale_numbers(row->coefficients, count, NO_ROUNDING, what, draft->wholes, &limits->places,
                    &error)) {
    return true;
  }
  if (!scale_numbers(row->coefficients, count, draft->rounding, what, draft->wholes,
                     &limits->places, &error)) {
    reader_fault(&draft->model->reader, row->at, "%.400s", error.message);
    return false;
  }
  limits->lower = decimal_round(row->lower, draft->rounding);
  limits->upper = decimal_round(row->upper, draft->rounding);
  draft->first_rounded_row = draft->first_rounded_row ? draft->first_rounded_row : row->at;
  return true;
}

// Merges the terms of one variable. Returns the constant that complements leave.
static Cost add_terms(Draft *draft, const IntVec *literals) {
  Program *const matrix = &draft->model->matrix;
  const int32_t first = matrix->terms.items.count;
  Cost constant = 0, *const merged = draft->wholes;
  int32_t count = 0;
  for (int32_t i = 0; i < literals->count; i++) {
    const bool is_complement = literals->at[i] < 0;
    const Cost coefficient = is_complement ? -draft->wholes[i] : draft->wholes[i];
    int32_t *const last = &draft->last_term[abs(literals->at[i]) - 1];
    constant -= is_complement ? coefficient : 0;
    if (*last > first) {
      merged[*last - 1 - first] += coefficient;
    } else {
      merged[count++] = coefficient;
      *last = first + count;
    }
  }
  for (int32_t i = 0, next = 0; next < count; i++) {
    const int32_t variable = abs(literals->at[i]) - 1;
    if (draft->last_term[variable] == first + next + 1) {
      program_term(matrix, variable, merged[next++]);
    }
  }
  lists_close(&matrix->terms);
  return constant;
}

static void add_row(Draft *draft, const FileRow *row) {
  Model *const model = draft->model;
  const int32_t index = model->matrix.terms.count;
  RESERVE(ModelRow, model->rows, draft->row_capacity, index + 1);
  RESERVE(RowLimits, draft->limits, draft->limit_capacity, index + 1);
  RowLimits *const limits = &draft->limits[index];
  if (!scale_row(draft, row, limits)) {
    return;
  }
  model->rows[index] = (ModelRow){row->at, row->name, .is_soft = row->kind == ROW_SOFT_CLAUSE};
  const Decimal constants[] = {decimal_of(add_terms(draft, &row->literals), limits->places),
                               row->constant};
  for (size_t i = 0; i < COUNT_OF(constants); i++) {
    draft_add_product(draft, row->at, &limits->lower, constants[i], (Decimal){-1, 0});
    draft_add_product(draft, row->at, &limits->upper, constants[i], (Decimal){-1, 0});
  }
}

static void take_row(RowSink *sink, const FileRow *row) {
  Draft *draft = CONTAINER_OF(sink, Draft, sink);
  const IntVec *literals = &row->literals;
  catch_up(draft);
  if (row->kind != ROW_CONSTRAINT && !draft->objective_at) {
    draft->objective_at = row->at;
    draft->model->has_objective = true;
  }
  if (row->kind == ROW_OBJECTIVE) {
    add_cost(draft, row->at, row->constant, 0);
    for (int32_t i = 0; i < literals->count; i++) {
      add_cost(draft, row->at, row->coefficients[i], literals->at[i]);
    }
  } else if (row->kind == ROW_SOFT_CLAUSE && literals->count <= 1) {
    add_cost(draft, row->at, row->weight, literals->count == 1 ? -literals->at[0] : 0);
  } else {
    add_row(draft, row);
  }
  if (row->kind == ROW_SOFT_CLAUSE && literals->count > 1) {
    RESERVE(Decimal, draft->weights, draft->weight_capacity, draft->weight_count + 1);
    draft->weights[draft->weight_count++] = row->weight;
  }
  draft->read_count += row->kind != ROW_OBJECTIVE;
}

static void note_doubts(const Draft *draft) {
  Model *const model = draft->model;
  ModelReader *const reader = &model->reader;
  Notes *const notes = &model->puzzle.notes;
  const Span text = source_span(&model->source);
  if (reader->remark.at) {
    notes_warn(notes, &model->source, reader->remark.at, reader->remark.text);
  }
  if (draft->first_rounded_row) {
    notes_warn(notes, &model->source, draft->first_rounded_row,
               "--decimals rounds this constraint, and any later one that is too long to be exact");
  }
  const char *mark =
      span_find((Span){text.begin, text.begin + MIN(span_size(text), 200)}, " gridc model ");
  if (mark) {
    notes_warn(notes, &model->source, mark + 1,
               "this model is solved as it stands; for its puzzle's answer, give a solver's "
               "output to `gridc decode`");
  }
  if (reader->declared_rows >= 0 && reader->declared_rows != draft->read_count) {
    char counts[128];
    snprintf(counts, sizeof counts, "the file announces %" PRId64 " constraints, but has %" PRId64,
             reader->declared_rows, draft->read_count);
    if (reader->declared_rows > draft->read_count) {
      reader_fault(reader, span_trim(text).end, "%s: it is cut short, or the count is wrong",
                   counts);
    } else {
      notes_warn(notes, &model->source, span_trim(text).end, counts);
    }
  }
}

static Model *read_model(const Source *source, ModelReader reader, int32_t rounding) {
  Model *model = NEW(Model, 1);
  model->source = (Source){.name = text_format("%s", source->name),
                           .bytes = CLONE(char, source->bytes, source->size + 1),
                           .size = source->size};
  model->reader = reader;
  model->reader.source = &model->source;
  notes_skip_unfenced(&model->puzzle.notes, source);
  Draft draft = {{take_row, declare}, model, .rounding = rounding};
  reader_run(&model->reader, &draft.sink);
  note_doubts(&draft);
  if (!model->reader.stopped) {
    catch_up(&draft);
    draft_settle(&draft);
  }
  memory_free(draft.limits);
  memory_free(draft.costs);
  memory_free(draft.last_term);
  memory_free(draft.weights);
  memory_free(draft.wholes);
  return model;
}

Puzzle *model_parse(const Source *source, const PuzzleOptions *options, Error *error) {
  ModelReader reader = {format_of_source(source, true), .stops_at_fault = true};
  int32_t rounding;
  if (!puzzle_options_rounding(options, &rounding, error)) {
    return NULL;
  }
  const char *colour = span_find(source_span(source), "\033[");
  if (colour) {
    source_error(source, colour, error, ERROR_INPUT,
                 "the model holds a terminal's colour codes; save it without them");
    return NULL;
  }
  if (!reader.format) {
    source_error(source, source->bytes, error, ERROR_INPUT,
                 "this is no model in OPB, CPLEX LP, MPS, WCNF or DIMACS CNF");
    return NULL;
  }
  Model *model = read_model(source, reader, rounding);
  if (model->reader.met_name) {
    model_destroy(&model->puzzle);
    reader.has_named_opb = true;
    model = read_model(source, reader, rounding);
  }
  if (model->reader.fault.kind != ERROR_NONE) {
    *error = model->reader.fault;
    model_destroy(&model->puzzle);
    return NULL;
  }
  return &model->puzzle;
}

void model_destroy(Puzzle *puzzle) {
  Model *model = CONTAINER_OF(puzzle, Model, puzzle);
  reader_free(&model->reader);
  memory_free((char *)model->source.name);
  source_free(&model->source);
  memory_free(model->domains);
  memory_free(model->costs);
  memory_free(model->rows);
  program_free(&model->matrix);
  memory_free(model);
}
