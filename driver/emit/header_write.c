// Lines are short and plain ASCII, as solvers misread long or odd comments.
#include "driver/emit/header.h"

#include "base/output.h"
#include "driver/emit/roles.h"

#include <inttypes.h>
#include <stdarg.h>
#include <zlib.h>

#define UNSEALED "00000000\n"

enum { WIDTH = LINE_WIDTH - 2, LONGEST_LINE = 2 * NAME_TEXT_SIZE };

typedef struct {
  FILE *out;
  int32_t version;
  uint32_t checksum;
  int64_t summed;    // bytes
  size_t text_width; // quoted text may be wider than the rest, so that most maps keep their rows
  char line[LONGEST_LINE]; // the field that is being written
  size_t size;
} HeaderWriter;

uint32_t header_sum_field(uint32_t checksum, Span line) {
  const uLong sum = crc32_z(checksum, (const Bytef *)line.begin, span_size(line));
  return (uint32_t)crc32_z(sum, (const Bytef *)"\n", 1);
}

static void add_bytes(HeaderWriter *writer, const char *bytes, size_t size) {
  memcpy(writer->line + writer->size, bytes, size);
  writer->size += size;
}

static void add_text(HeaderWriter *writer, const char *text) {
  add_bytes(writer, text, strlen(text));
}

static void start_field(HeaderWriter *writer, const char *key) {
  add_text(writer, key);
  add_text(writer, ": ");
}

static void end_field(HeaderWriter *writer) {
  if (writer->size > 0) {
    const Span line = {writer->line, writer->line + writer->size};
    writer->checksum = header_sum_field(writer->checksum, line);
    add_text(writer, "\n");
    fwrite(writer->line, 1, writer->size, writer->out);
    writer->summed += (int64_t)writer->size;
    writer->size = 0;
  }
}

// Adds a word to a field that repeats its key on as many lines as it needs.
static void add_word(HeaderWriter *writer, const char *key, const char *word) {
  if (writer->size + 1 + strlen(word) > WIDTH) {
    end_field(writer);
  }
  if (writer->size == 0) {
    start_field(writer, key);
  } else {
    add_text(writer, " ");
  }
  add_text(writer, word);
}

static void write_field(HeaderWriter *writer, const char *key, const char *value) {
  add_word(writer, key, value);
  end_field(writer);
}

static void write_cost(HeaderWriter *writer, const char *key, const Scale *scale, Cost cost) {
  write_field(writer, key, cost == COST_INFINITE ? "none" : scale_text(scale, cost).text);
}

static void write_number(HeaderWriter *writer, const char *key, int64_t number) {
  write_cost(writer, key, &(Scale){0}, number);
}

// Any bytes. A piece starts with '|', and ends with '|' where the text has a line end, else '+'.
static void write_quoted(HeaderWriter *writer, const char *key, Span text) {
  do {
    start_field(writer, key);
    add_text(writer, "|");
    for (; text.begin < text.end && *text.begin != '\n' && writer->size + 4 <= writer->text_width;
         text.begin++) {
      const uint8_t byte = (uint8_t)*text.begin;
      if (byte >= ' ' && byte <= '~' && byte != '%') {
        writer->line[writer->size++] = (char)byte;
      } else {
        writer->size += (size_t)snprintf(writer->line + writer->size, 4, "%%%02X", byte);
      }
    }
    const bool ends_line = text.begin < text.end && *text.begin == '\n';
    text.begin += ends_line;
    add_text(writer, ends_line ? "|" : "+");
    end_field(writer);
  } while (text.begin < text.end);
}

// Wraps a paragraph. The indent keeps its later lines from passing for fields.
PRINTF_LIKE(2, 3) static void write_prose(HeaderWriter *writer, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  size_t width = 0;
  for (Span rest = span_of(text), word; span_take_word(&rest, &word);) {
    const bool wraps = width + 1 + span_size(word) > WIDTH;
    fprintf(writer->out, "%s%.*s",
            wraps       ? "\n  "
            : width > 0 ? " "
                        : "",
            (int)span_size(word), word.begin);
    width = (wraps ? 2 : width + (width > 0)) + span_size(word);
  }
  fputc('\n', writer->out);
}

static void write_introduction(HeaderWriter *writer, const HeaderContent *content) {
  Capture description;
  capture_open(&description);
  content->puzzle->frontend->describe(content->puzzle, description.stream);
  capture_close(&description);
  write_prose(writer, "The puzzle: %s.", description.text);
  memory_free(description.text);
  if (content->claim.limit != COST_INFINITE) {
    write_prose(writer, "This model has a solution if and only if that has an answer of at %s.",
                scale_limit_text(&content->puzzle->scale, content->claim.limit).text);
  }
  if (content->model->plan->format->optimises && writer->version > 1) {
    write_prose(writer,
                "An answer's objective is constant + step * (this model's objective + offset).");
  } else if (content->model->plan->format->optimises) {
    write_prose(writer, "An answer's size is this model's objective plus the offset, before any "
                        "padding to a size that the puzzle fixes.");
  }
  write_prose(writer, "Solve it, then run: gridc decode MODEL ANSWER");
}

static void write_options(HeaderWriter *writer, const HeaderContent *content) {
  const Plan *plan = content->model->plan;
  char seed[24];
  snprintf(seed, sizeof seed, "%" PRIu64, plan->settings.seed);
  const char *const options[][2] = {
      {"encoding", plan->encoding->name},
      {"card", plan->card ? plan->card->name : NULL},
      {"amo", plan->amo ? plan->amo->name : NULL},
      {"presolve", plan->settings.presolve ? "on" : "off"},
      {"assist", assist_name(plan->assist)},
      {"shuffle", content->shuffled ? "on" : NULL},
      {"seed", seed},
  };
  for (size_t i = 0; i < COUNT_OF(options); i++) {
    if (options[i][1]) {
      char word[NAME_TEXT_SIZE];
      snprintf(word, sizeof word, "%s=%s", options[i][0], options[i][1]);
      add_word(writer, "options", word);
    }
  }
  end_field(writer);
}

static void write_claim(HeaderWriter *writer, const HeaderContent *content) {
  const ModelClaim *claim = &content->claim;
  const Scale *scale = &content->puzzle->scale;
  if (writer->version > 1) {
    write_field(writer, "step",
                decimal_text(decimal_of(scale->maximises ? -1 : 1, scale->places)).text);
    write_cost(writer, "constant", scale, 0);
  }
  write_cost(writer, scale->maximises ? "at-least" : "at-most", scale, claim->at_most);
  write_cost(writer, "limit", scale, claim->limit);
  write_number(writer, "offset", claim->offset);
  const bool known = claim->optimum != OPTIMUM_UNKNOWN;
  if (known) {
    write_cost(writer, "optimum", scale, claim->optimum);
  }
  if (content->refuted || known) {
    const bool satisfiable = !content->refuted && claim->optimum <= claim->limit;
    write_field(writer, "expected", satisfiable ? "satisfiable" : "unsatisfiable");
  }
  write_number(writer, "variable-count", content->model->file.variable_count);
}

static void write_puzzle(HeaderWriter *writer, const HeaderContent *content) {
  const Frontend *frontend = content->puzzle->frontend;
  write_field(writer, "puzzle", frontend->name);
  for (const Option *const *option = frontend->options; option && *option; option++) {
    const PuzzleOption *given;
    for (size_t i = 0; (given = puzzle_options_find(content->options, *option, i)); i++) {
      Span value = span_of(given->value);
      value.end += (*option)->repeats; // each of several values ends with its NUL
      write_quoted(writer, given->name, value);
    }
  }
  Capture puzzle;
  capture_open(&puzzle);
  frontend->write(content->puzzle, puzzle.stream);
  capture_close(&puzzle);
  write_quoted(writer, "text", (Span){puzzle.text, puzzle.text + puzzle.size});
  memory_free(puzzle.text);
}

static size_t label_text(const BuiltModel *model, int32_t variable, char text[NAME_TEXT_SIZE]) {
  const char *prefix = model->plan->format->label_prefix;
  if (!prefix || model->file.names_columns) {
    return name_text(&model->file.program.columns[variable].name, text);
  }
  char *const end = integer_text(stpcpy(text, prefix), variable + 1);
  *end = '\0';
  return (size_t)(end - text);
}

static void write_variables(HeaderWriter *writer, const BuiltModel *model) {
  char entry[2 * NAME_TEXT_SIZE];
  for (int32_t variable = 0; variable < model->items.count; variable++) {
    if (model->items.at[variable] != NO_ITEM) {
      const Name name = built_model_item_name(model, model->items.at[variable]);
      const size_t size = label_text(model, variable, entry);
      name_text(&name, entry + size + 1);
      entry[size] = strcmp(entry, entry + size + 1) == 0 ? '\0' : '=';
      add_word(writer, "variables", entry);
    }
  }
  end_field(writer);
  // Where labels are numbers, their count says which belong to the model.
  for (int32_t variable = 0; variable < model->items.count; variable++) {
    if (model->items.at[variable] == NO_ITEM && !model->plan->format->label_prefix) {
      label_text(model, variable, entry);
      add_word(writer, "auxiliary", entry);
    }
  }
  end_field(writer);
}

// Those whose names are 1 in every answer. A complement's is if it is neither chosen nor in the
// file.
static IntVec forced_items(const BuiltModel *model) {
  const Problem *problem = model->origin->parent->problem;
  const IntVec *chosen = &model->origin->presolved->forced.items;
  const int32_t item_count = problem->type->item_count(problem);
  bool *is_placed = vec_to_marks(chosen, item_count);
  for (int32_t variable = 0; variable < model->items.count; variable++) {
    if (model->items.at[variable] != NO_ITEM) {
      is_placed[built_model_whole_item(model, variable)] = true;
    }
  }
  IntVec forced = {0};
  for (int32_t i = 0; i < chosen->count; i++) {
    if (!problem_is_complement(problem, chosen->at[i])) {
      vec_push(&forced, chosen->at[i]);
    }
  }
  for (int32_t item = 0; item < item_count; item++) {
    if (!is_placed[item] && problem_is_complement(problem, item)) {
      vec_push(&forced, item);
    }
  }
  memory_free(is_placed);
  return forced;
}

static void write_meanings(HeaderWriter *writer, const HeaderContent *content) {
  const Problem *problem = content->model->origin->parent->problem;
  IntVec forced = forced_items(content->model);
  if (content->puzzle->legend) {
    write_prose(writer, "%s", content->puzzle->legend);
  }
  write_prose(writer, "A variable is 1 if what it stands for is chosen; any other is auxiliary.%s",
              forced.count > 0 ? " Presolve has chosen what is forced." : "");
  for (int32_t i = 0; i < forced.count; i++) {
    char text[NAME_TEXT_SIZE];
    const Name name = problem->type->item_name(problem, forced.at[i]);
    name_text(&name, text);
    add_word(writer, "forced", text);
  }
  end_field(writer);
  vec_free(&forced);
  write_variables(writer, content->model);
  roles_write(content->model, writer->out);
}

static void write_families(HeaderWriter *writer, const HeaderContent *content) {
  const BuiltModel *model = content->model;
  const char *unit = model->plan->format->model == MODEL_CNF ? "clause" : "row";
  WordTable descriptions = {0};
  struct {
    int64_t first, end, count;
  } *families = memory_zeroed(model->run_count, sizeof *families);
  for (size_t i = 0; i < model->run_count; i++) {
    const FamilyRun *run = &model->runs[i];
    const int64_t end = i + 1 < model->run_count ? run[1].first : model->file.constraint_count;
    if (end > run->first) {
      const int32_t family = words_add(&descriptions, span_of(run->description));
      families[family].first = families[family].count > 0 ? families[family].first : run->first;
      families[family].end = end;
      families[family].count += end - run->first;
    }
  }
  for (int32_t i = 0; i < descriptions.count; i++) {
    const long long first = families[i].first + 1, last = families[i].end;
    const long long count = families[i].count;
    const char *text = descriptions.words[i].begin;
    if (content->shuffled || count != last - first + 1) {
      write_prose(writer, "%lld %s%s: %s", count, unit, PLURAL(count), text);
    } else if (count == 1) {
      write_prose(writer, "%s %lld: %s", unit, first, text);
    } else {
      write_prose(writer, "%ss %lld to %lld: %s", unit, first, last, text);
    }
  }
  memory_free(families);
  words_free(&descriptions);
}

static bool is_among(const char *name, const char *list) {
  for (Span rest = span_of(list), word; span_take_word(&rest, &word);) {
    if (span_equals(word, name)) {
      return true;
    }
  }
  return false;
}

// A reader of version 1 would pass over any other option, and so decode for the wrong puzzle.
static int32_t version_needed(const HeaderContent *content) {
  bool suffices = scale_is_plain(&content->puzzle->scale) &&
                  is_among(content->puzzle->frontend->name,
                           "nullifier centaur saws hitting-set dominating-set");
  for (size_t i = 0; i < content->options->count; i++) {
    const PuzzleOption *given = &content->options->at[i];
    suffices &= is_among(given->name, given->path ? "range" : "symbols barriers centaurs horizon");
  }
  return suffices ? 1 : 2;
}

HeaderText header_text(const HeaderContent *content) {
  Capture text;
  capture_open(&text);
  HeaderWriter writer = {.out = text.stream,
                         .version = version_needed(content),
                         .text_width = (size_t)content->model->plan->format->comment_width - 2};
  fprintf(text.stream, HEADER_MARK "%d\n\n", writer.version);
  write_introduction(&writer, content);
  fputc('\n', text.stream);
  write_field(&writer, "format", content->model->plan->format->name);
  write_options(&writer, content);
  write_claim(&writer, content);
  write_puzzle(&writer, content);
  fputc('\n', text.stream);
  write_meanings(&writer, content);
  fputc('\n', text.stream);
  write_families(&writer, content);
  fputs("\nchecksum: " UNSEALED, text.stream);
  capture_close(&text);
  return (HeaderText){text.text, text.size, writer.checksum, writer.summed};
}

Span header_seal(HeaderText *header, uint32_t body_checksum) {
  const uLong checksum = crc32_combine(body_checksum, header->fields_checksum, header->fields_size);
  char *const digits = header->text + header->size - strlen(UNSEALED);
  snprintf(digits, sizeof UNSEALED, "%08" PRIx32 "\n", (uint32_t)checksum);
  return span_of(digits);
}
