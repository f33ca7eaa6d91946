// The header gives the puzzle and, by name, the item behind each variable. So the puzzle is lowered
// again but never presolved or encoded, and a model outlives the encoder that made it.
#include "driver/emit/decode.h"

#include "base/output.h"
#include "driver/emit/header.h"
#include "driver/emit/trust.h"

typedef struct {
  const Source *model;
  Decoded *decoded;
  FILE *warnings;
  Header header;
  SolverAnswer answer;
  Scan scan;
  double *values;
  Problem problem;
  Incumbent incumbent;
} Decoder;

static bool read_puzzle(Decoder *decoder, Error *error) {
  const Header *header = &decoder->header;
  decoder->decoded->puzzle =
      puzzle_parse(header->frontend, &header->puzzle, &header->options, error);
  if (!decoder->decoded->puzzle) {
    error_prefix(error, "%s", decoder->model->name);
    return false;
  }
  header->frontend->lower(decoder->decoded->puzzle, &decoder->problem);
  if (!problem_unroll(&decoder->problem, header->claim.limit, error)) {
    error_prefix(error, "%s", decoder->model->name);
    return false;
  }
  const Scale *scale = &decoder->decoded->puzzle->scale;
  return header->edited ||
         (scale->places == header->scale.places && scale->constant == header->scale.constant &&
          scale->maximises == header->scale.maximises) ||
         FAIL(error, ERROR_INPUT, "%s: the header's step and constant are not those of its puzzle",
              decoder->model->name);
}

static void mark_known(const Scan *scan, HeaderList list, bool *known) {
  for (Span label, item; header_take_entry(&list, &label, &item);) {
    const int32_t variable = reader_find(&scan->reader, label);
    if (variable != NO_WORD) {
      known[variable] = true;
    }
  }
}

static bool numbered_by_header(const Decoder *decoder, int32_t variable) {
  const Scan *scan = &decoder->scan;
  const int64_t number = scan->reader.names.count > 0
                             ? label_number(scan->reader.names.words[variable])
                             : variable + 1;
  return scan->reader.format->label_prefix && number >= 1 &&
         number <= decoder->header.variable_count;
}

static void warn_of_edits(const Decoder *decoder) {
  enum { MOST_NAMED = 5 };
  const Scan *scan = &decoder->scan;
  fprintf(decoder->warnings,
          "%s was edited, so its solver's word on what is best or impossible does not count\n",
          decoder->model->name);
  bool *known = NEW(bool, scan->reader.variable_count);
  mark_known(scan, decoder->header.variables, known);
  mark_known(scan, decoder->header.auxiliary, known);
  int32_t strangers = 0;
  for (int32_t variable = 0; variable < scan->reader.variable_count; variable++) {
    if (!known[variable] && !numbered_by_header(decoder, variable) && ++strangers <= MOST_NAMED) {
      fputs(strangers > 1 ? ", " : "variables unknown to the header are left out of the answer: ",
            decoder->warnings);
      fputs(reader_label(&scan->reader, variable).text, decoder->warnings);
    }
  }
  if (strangers > MOST_NAMED) {
    fprintf(decoder->warnings, " and %d more", strangers - MOST_NAMED);
  }
  fputs(strangers > 0 ? "\n" : "", decoder->warnings);
  memory_free(known);
}

static bool chosen_names(const Decoder *decoder, WordTable *names, Error *error) {
  Span label, item;
  for (HeaderList list = decoder->header.forced; header_take_entry(&list, &label, &item);) {
    words_add(names, item);
  }
  for (HeaderList list = decoder->header.variables; header_take_entry(&list, &label, &item);) {
    const int32_t variable = reader_find(&decoder->scan.reader, label);
    const double value = variable == NO_WORD ? 0 : decoder->values[variable];
    if (value == 1) {
      words_add(names, item);
    } else if (value != 0) {
      return FAIL(error, ERROR_INVALID, "%s: variable %s is %s, not 0 or 1",
                  decoder->answer.source->name, span_quote(label).text, real_text(value).text);
    }
  }
  return true;
}

static bool items_named(const Decoder *decoder, const WordTable *names, IntVec *items,
                        Error *error) {
  const Problem *problem = &decoder->problem;
  bool *found = NEW(bool, names->count);
  const int32_t item_count = problem->type->item_count(problem);
  for (int32_t item = 0; item < item_count; item++) {
    char text[NAME_TEXT_SIZE];
    const Name name = problem->type->item_name(problem, item);
    const int32_t word = words_find(names, (Span){text, text + name_text(&name, text)});
    if (word != NO_WORD) {
      found[word] = true;
    }
    if ((word != NO_WORD) != problem_is_complement(problem, item)) {
      vec_push(items, item);
    }
  }
  bool known = true;
  for (int32_t word = 0; known && word < names->count; word++) {
    known = found[word] || FAIL_AT(decoder->model, names->words[word].begin, error,
                                   "the header's puzzle has nothing called %s",
                                   span_quote(names->words[word]).text);
  }
  memory_free(found);
  return known;
}

static bool refuse_values(const Decoder *decoder, Error *error) {
  return FAIL(error, ERROR_INVALID, "%s: the values hold no answer that the puzzle's rules allow",
              decoder->answer.source->name);
}

static bool read_solution(const Decoder *decoder, IntVec *solution, Error *error) {
  WordTable names = {0};
  IntVec items = {0};
  const bool read =
      chosen_names(decoder, &names, error) && items_named(decoder, &names, &items, error) &&
      (problem_interpret(&decoder->problem, &items, solution) || refuse_values(decoder, error));
  vec_free(&items);
  words_free(&names);
  return read;
}

static bool take_solution(Decoder *decoder, Error *error) {
  IntVec solution = {0};
  const bool taken = read_solution(decoder, &solution, error) &&
                     (incumbent_offer(&decoder->incumbent, &solution, decoder->answer.solver) ||
                      refuse_values(decoder, error));
  vec_free(&solution);
  return taken;
}

static bool take_bounds(Decoder *decoder, Error *error) {
  const ModelClaim *claim = &decoder->header.claim;
  const SolverAnswer *answer = &decoder->answer;
  Incumbent *const incumbent = &decoder->incumbent;
  if (decoder->problem.any_will_do && answer_has_solution(answer)) {
    return true; // the answer's size is fixed, so nothing rests on the solver's word
  }
  const bool optimum_stated =
      answer->verdict == VERDICT_OPTIMAL && decoder->header.format->optimises;
  const Testimony testimony = {&decoder->problem,      answer,         &decoder->scan,
                               answer->solver,         optimum_stated, claim->limit,
                               .offset = claim->offset};
  const Cost known = claim->optimum == OPTIMUM_UNKNOWN ? COST_INFINITE : claim->optimum;
  if (!trust_testimony(&testimony, known, incumbent, error)) {
    error_prefix(error, "%s", answer->source->name);
    return false;
  }
  if (answer_has_solution(answer)) {
    // Where costs may be negative, the offset is no bound.
    const bool is_bound = !incumbent->goal.any_will_do && decoder->problem.type != &program_type;
    const Cost forced = is_bound ? claim->offset : 0;
    incumbent_raise_bound(incumbent, MIN(MAX(forced, claim->optimum), incumbent->upper), NULL);
  } else if (answer->verdict == VERDICT_NO_SOLUTION) {
    incumbent_trust_outside(incumbent);
    incumbent_credit(incumbent, answer->solver);
    incumbent_raise_bound(incumbent, claim->optimum == COST_INFINITE ? COST_INFINITE : 0, NULL);
  }
  if (optimum_stated && !incumbent_gap_closed(incumbent)) {
    fprintf(decoder->warnings,
            "%s may stop within %s%% of the optimum, so this one is not proven\n",
            answer->row_count == NOT_STATED ? answer->solver : "highs",
            real_text(100 * answer_gap(answer, &decoder->scan)).text);
  }
  return true;
}

static bool take_result(Decoder *decoder, Error *error) {
  const Header *header = &decoder->header;
  Result *const result = &decoder->decoded->result;
  *result = (Result){.at_most = header->edited ? COST_INFINITE : header->claim.at_most,
                     .assist = header->assist,
                     .edited = header->edited};
  result_from_incumbent(result, decoder->decoded->puzzle, &decoder->incumbent);
  if (header->edited) {
    result->lower_bound = COST_INFINITE;
  }
  return result->failure.kind == ERROR_NONE ||
         FAIL(error, ERROR_INVALID, "%s: %.1900s", decoder->answer.source->name,
              result->failure.message);
}

static bool conclude(Decoder *decoder, Error *error) {
  const Header *header = &decoder->header;
  const Problem *problem = &decoder->problem;
  const bool any_will_do =
      header->edited || header->claim.at_most != COST_INFINITE || !header->format->optimises;
  incumbent_init(&decoder->incumbent, problem,
                 (Goal){.limit = header->edited ? problem->limit : header->claim.limit,
                        .any_will_do = any_will_do || problem->any_will_do,
                        .zero = scale_zero(&header->scale)});
  const Scan *scan = &decoder->scan;
  incumbent_model(&decoder->incumbent, (ModelSize){scan->reader.variable_count,
                                                   scan->constraint_count, scan->literal_count});
  const bool concluded =
      (!answer_has_solution(&decoder->answer) || take_solution(decoder, error)) &&
      (header->edited || take_bounds(decoder, error)) && take_result(decoder, error);
  incumbent_free(&decoder->incumbent);
  return concluded;
}

static bool read_files(Decoder *decoder, const Source *answer, Error *error) {
  const Header *header = &decoder->header;
  if (!header_read(&decoder->header, decoder->model, error) || !read_puzzle(decoder, error) ||
      !answer_read(&decoder->answer, answer, error) ||
      !scan_start(&decoder->scan, header->format, decoder->model, NULL, error)) {
    return false;
  }
  if (header->edited) {
    warn_of_edits(decoder);
  }
  return answer_fit(&decoder->answer, &decoder->scan, header->edited, &decoder->values, error);
}

static void keep_refused(Decoder *decoder) {
  Decoded *const decoded = decoder->decoded;
  const Frontend *frontend = decoded->puzzle->frontend;
  IntVec solution = {0};
  Error ignored;
  decoded->has_refused = read_solution(decoder, &solution, &ignored);
  if (decoded->has_refused) {
    frontend->raise(decoded->puzzle, &decoder->problem, &solution, &decoded->refused);
    decoded->refused_obeys_rules = frontend->check(decoded->puzzle, &decoded->refused, &ignored);
  }
  vec_free(&solution);
}

bool decode_answer(const Source *model, const Source *answer, Decoded *decoded, Error *error) {
  const double start = clock_seconds();
  Capture warnings;
  capture_open(&warnings);
  *decoded = (Decoded){0};
  Decoder decoder = {model, decoded, .warnings = warnings.stream};
  const bool done = read_files(&decoder, answer, error) && conclude(&decoder, error);
  if (!done && error->kind == ERROR_INVALID && decoder.values) {
    keep_refused(&decoder);
  }
  capture_close(&warnings);
  decoded->warnings = warnings.text;
  decoded->result.seconds = clock_seconds() - start;
  problem_free(&decoder.problem);
  memory_free(decoder.values);
  scan_free(&decoder.scan);
  answer_free(&decoder.answer);
  decoded->options = decoder.header.options;
  decoder.header.options = (PuzzleOptions){0};
  header_free(&decoder.header);
  return done;
}

void decoded_free(Decoded *decoded) {
  result_free(&decoded->result);
  puzzle_options_free(&decoded->options);
  vec_free(&decoded->refused);
  puzzle_free(decoded->puzzle);
  memory_free(decoded->warnings);
  *decoded = (Decoded){0};
}
