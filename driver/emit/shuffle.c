// Scrambles a model for benchmarks. The meaning of each variable moves with it.
#include "base/random.h"
#include "driver/emit/built.h"

// 0 to count - 1, with those below `split` and the rest each shuffled among themselves.
static int32_t *permutation(Random *random, int32_t split, int32_t count) {
  int32_t *const order = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++) {
    order[i] = i;
  }
  random_shuffle(random, order, split);
  random_shuffle(random, order + split, count - split);
  return order;
}

static void rename_literals(IntVec *literals, const int32_t *place) {
  for (int32_t i = 0; i < literals->count; i++) {
    const Literal literal = literals->at[i];
    if (literal != 0) {
      literals->at[i] = (place[abs(literal) - 1] + 1) * (literal < 0 ? -1 : 1);
    }
  }
}

static void shuffle_costs(FileModel *file, Random *random) {
  int32_t *const order = permutation(random, 0, file->costs.count);
  IntVec costs = vec_clone(&file->costs);
  Cost *const weights = CLONE(Cost, file->weights, costs.count);
  for (int32_t i = 0; i < costs.count; i++) {
    file->costs.at[i] = costs.at[order[i]];
    file->weights[i] = weights[order[i]];
  }
  memory_free(weights);
  vec_free(&costs);
  memory_free(order);
}

static void shuffle_clauses(BuiltModel *model, const int32_t *place, Random *random) {
  IntVec *const held = &model->held;
  rename_literals(held, place);
  int32_t *const numbers = NEW(int32_t, model->encoded_count + 1);
  for (int32_t variable = 1; variable <= model->encoded_count; variable++) {
    numbers[variable] = model->numbers ? model->numbers[variable] : variable;
  }
  rename_literals(&(IntVec){.at = numbers, .count = model->encoded_count + 1}, place);
  memory_free(model->numbers);
  model->numbers = numbers;
  rename_literals(&model->file.costs, place);
  shuffle_costs(&model->file, random);
  IntVec starts = {0}, shuffled = {0};
  for (int32_t start = 0, end = 0; end < held->count; end++) {
    if (held->at[end] == 0) {
      random_shuffle(random, held->at + start, end - start);
      vec_push(&starts, start);
      start = end + 1;
    }
  }
  random_shuffle(random, starts.at, starts.count);
  for (int32_t i = 0; i < starts.count; i++) {
    for (const Literal *literal = held->at + starts.at[i]; *literal != 0; literal++) {
      vec_push(&shuffled, *literal);
    }
    vec_push(&shuffled, 0);
  }
  vec_free(&starts);
  vec_free(held);
  *held = shuffled;
}

static void shuffle_rows(Program *program, const int32_t *place, Random *random) {
  Program shuffled = {.columns = NEW(Column, program->column_count),
                      .column_count = program->column_count,
                      .column_capacity = (size_t)program->column_count,
                      .names = program->names};
  program->names = NULL;
  for (int32_t column = 0; column < program->column_count; column++) {
    shuffled.columns[place[column]] = program->columns[column];
  }
  int32_t *const rows = permutation(random, 0, program->row_count);
  for (int32_t i = 0; i < program->row_count; i++) {
    const int32_t size = lists_size(&program->terms, rows[i]);
    int32_t *const terms = permutation(random, 0, size);
    for (int32_t j = 0; j < size; j++) {
      const int32_t term = program->terms.start.at[rows[i]] + terms[j];
      program_term(&shuffled, place[program->terms.items.at[term]],
                   program_coefficient(program, term));
    }
    const Row *row = &program->rows[rows[i]];
    program_row(&shuffled, row->name, row->sense, row->bound);
    memory_free(terms);
  }
  memory_free(rows);
  program_free(program);
  *program = shuffled;
}

void built_model_shuffle(BuiltModel *model, uint64_t seed) {
  Random random = {seed};
  int32_t *const place = permutation(&random, model->items.count, model->file.variable_count);
  IntVec items = vec_clone(&model->items);
  for (int32_t variable = 0; variable < items.count; variable++) {
    model->items.at[place[variable]] = items.at[variable];
  }
  if (model->plan->format->model == MODEL_CNF) {
    shuffle_clauses(model, place, &random);
  } else {
    shuffle_rows(&model->file.program, place, &random);
  }
  vec_free(&items);
  memory_free(place);
}
