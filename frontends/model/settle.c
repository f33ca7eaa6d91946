#include "frontends/model/draft.h"

void draft_add_product(Draft *draft, const char *at, Decimal *sum, Decimal a, Decimal b) {
  int64_t digits;
  if (a.digits == 0 || limit_is_infinite(*sum)) {
    return;
  }
  if (limit_is_infinite(b)) {
    *sum = (a.digits < 0) == (b.digits < 0) ? NO_UPPER_LIMIT : NO_LOWER_LIMIT;
  } else if (__builtin_mul_overflow(a.digits, b.digits, &digits) ||
             decimal_compare(decimal_of(digits, -a.exponent - b.exponent),
                             decimal_multiply(a, b)) != 0) {
    reader_fault(&draft->model->reader, at, "%s times %s has more than 18 digits",
                 decimal_text(a).text, decimal_text(b).text);
  } else {
    reader_add(&draft->model->reader, at, sum, decimal_multiply(a, b));
  }
}

// Names go into JSON and onto terminals.
static bool is_printable(Span name) {
  for (size_t size; name.begin < name.end; name.begin += size) {
    size = span_character_size(name);
    if (size == 0 || (uint8_t)*name.begin < ' ' || *name.begin == 0x7f) {
      return false;
    }
  }
  return true;
}

static void refuse_variable(Draft *draft, int32_t variable, const char *why) {
  ModelReader *const reader = &draft->model->reader;
  reader_fault(reader, reader->names.words[variable].begin, "variable %s %s",
               reader_label(reader, variable).text, why);
}

static int64_t ceiling(Decimal number, int32_t places) {
  return -decimal_floor(decimal_negate(number), places);
}

static void settle_domain(Draft *draft, int32_t variable, bool may_be_slack) {
  Domain *const domain = &draft->model->domains[variable];
  if (domain->is_integer) {
    const int64_t lower = ceiling(domain->lower, 0), upper = decimal_floor(domain->upper, 0);
    const bool is_binary = domain->is_declared_binary;
    domain->lower = decimal_of(is_binary ? MAX(lower, 0) : lower, 0);
    domain->upper = decimal_of(is_binary ? MIN(upper, 1) : upper, 0);
  }
  const int order = decimal_compare(domain->lower, domain->upper);
  if (order > 0) {
    refuse_variable(draft, variable, "has bounds that leave it no value");
  } else if (order == 0 && llabs(decimal_floor(domain->lower, 0)) <= COST_MOST) {
    domain->kind = VARIABLE_FIXED;
  } else if (!domain->is_integer && may_be_slack) {
    domain->kind = VARIABLE_SLACK;
  } else if (!domain->is_integer) {
    refuse_variable(draft, variable,
                    "is continuous, and gridc takes only 0-1 models; if it is 0 or 1, declare it "
                    "binary");
  } else if (domain->lower.digits != 0 || decimal_compare(domain->upper, DECIMAL_ONE) != 0) {
    refuse_variable(
        draft, variable,
        "is an integer with bounds other than 0 and 1, and gridc takes only 0-1 models");
  }
}

static void settle_domains(Draft *draft) {
  const Model *model = draft->model;
  const Program *matrix = &model->matrix;
  // An equality counts 1, and any other row 2.
  int64_t *uses = NEW(int64_t, model->reader.variable_count);
  for (int32_t row = 0; row < matrix->terms.count; row++) {
    const bool is_equality =
        decimal_compare(draft->limits[row].lower, draft->limits[row].upper) == 0;
    for (int32_t i = matrix->terms.start.at[row]; i < matrix->terms.start.at[row + 1]; i++) {
      uses[matrix->terms.items.at[i]] += program_coefficient(matrix, i) == 0 ? 0 : 2 - is_equality;
    }
  }
  for (int32_t variable = 0; variable < model->reader.variable_count; variable++) {
    settle_domain(draft, variable, uses[variable] == 1 && draft->costs[variable].digits == 0);
  }
  memory_free(uses);
}

static Cost within_reach(int64_t limit) {
  return MAX(MIN(limit, ROW_UNLIMITED), -ROW_UNLIMITED);
}

static void settle_row(Draft *draft, int32_t index) {
  const Model *model = draft->model;
  const Program *matrix = &model->matrix;
  ModelRow *const row = &model->rows[index];
  RowLimits *const limits = &draft->limits[index];
  for (int32_t i = matrix->terms.start.at[index]; i < matrix->terms.start.at[index + 1]; i++) {
    if (model_kind(model, matrix->terms.items.at[i]) != VARIABLE_BINARY) {
      const Domain *domain = &model->domains[matrix->terms.items.at[i]];
      const Decimal factor = decimal_of(-program_coefficient(matrix, i), limits->places);
      const bool falls = factor.digits < 0;
      draft_add_product(draft, row->at, &limits->lower, factor,
                        falls ? domain->upper : domain->lower);
      draft_add_product(draft, row->at, &limits->upper, factor,
                        falls ? domain->lower : domain->upper);
    }
  }
  row->least = within_reach(ceiling(limits->lower, limits->places));
  row->most = within_reach(decimal_floor(limits->upper, limits->places));
}

// The costs, the constant and the weights of soft clauses share one scale.
static void settle_objective(Draft *draft) {
  Model *const model = draft->model;
  const int32_t count = model->reader.variable_count;
  for (int32_t variable = 0; variable < count; variable++) {
    if (model_kind(model, variable) == VARIABLE_FIXED) {
      draft_add_product(draft, model->reader.names.words[variable].begin, &draft->constant,
                        draft->costs[variable], model->domains[variable].lower);
      draft->costs[variable] = (Decimal){0};
    }
  }
  const size_t total = (size_t)count + 1 + (size_t)draft->weight_count;
  draft->costs = RESIZE(Decimal, draft->costs, total);
  draft->costs[count] = draft->constant;
  for (int32_t i = 0; i < draft->weight_count; i++) {
    draft->costs[count + 1 + i] = draft->weights[i];
  }
  model->costs = NEW(Cost, total);
  Scale *const scale = &model->puzzle.scale;
  Error error;
  if (!scale_numbers(draft->costs, total, draft->rounding, "the coefficients of the objective",
                     model->costs, &scale->places, &error)) {
    reader_fault(&model->reader, draft->objective_at, "%.400s", error.message);
    return;
  }
  scale->maximises = model->reader.maximises;
  scale->constant = model->constant = model->costs[count];
  for (int32_t variable = 0; variable < count; variable++) {
    scale->constant += model_rewards(model, variable) ? model->costs[variable] : 0;
  }
  const Cost *weight = &model->costs[count + 1];
  for (int32_t row = 0; row < model->matrix.terms.count; row++) {
    model->rows[row].weight = model->rows[row].is_soft ? *weight++ : 0;
  }
}

void draft_settle(Draft *draft) {
  const Model *model = draft->model;
  for (int32_t variable = 0; variable < model->reader.names.count; variable++) {
    if (!is_printable(model->reader.names.words[variable])) {
      refuse_variable(draft, variable, "has a name that is not plain text in UTF-8");
    }
  }
  if (model->domains) {
    settle_domains(draft);
  }
  for (int32_t row = 0; row < model->matrix.terms.count && !model->reader.stopped; row++) {
    settle_row(draft, row);
  }
  if (!model->reader.stopped) {
    settle_objective(draft);
  }
}
