// Reads fixed and free MPS alike, so names hold no spaces. The file goes by columns, so its entries
// are held until its end, and then sorted into rows.
#include "formats/model/reader.h"

enum { MOST_FIELDS = 6 };

typedef struct {
  const char *at;
  char kind; // 'N', 'L', 'G' or 'E'
  bool has_range;
  int32_t size;
  Decimal side, range;
} MpsRow;

typedef struct {
  Decimal coefficient;
  int32_t row, variable;
} MpsEntry;

typedef struct {
  ModelReader *reader;
  Span fields[MOST_FIELDS]; // of the current line
  int32_t field_count;
  Span set; // the name of the section's vector of right sides, ranges or bounds
  WordTable row_names;
  MpsRow *rows;
  MpsEntry *entries;
  size_t row_capacity, entry_count, entry_capacity;
  bool is_among_integers;
  IntVec integers, bounded; // variables
} MpsParser;

static void expected(const MpsParser *parser, int32_t field, const char *what) {
  reader_expected(parser->reader, parser->fields[field].begin, what);
}

static Decimal number_in(const MpsParser *parser, int32_t field) {
  Span text = parser->fields[field];
  Decimal number = {0};
  if (decimal_parse(text, &number)) {
    return number;
  }
  if (WORD_AMONG(text, "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity")) {
    return *text.begin == '-' ? NO_LOWER_LIMIT : NO_UPPER_LIMIT;
  }
  expected(parser, field, "a number");
  return number;
}

static void read_sense(MpsParser *parser) {
  const Span sense = parser->fields[parser->field_count - 1];
  parser->reader->maximises = WORD_AMONG(sense, "max", "maximize", "maximise");
  parser->reader->remark = (Remark){0};
  if (!parser->reader->maximises && !WORD_AMONG(sense, "min", "minimize", "minimise")) {
    expected(parser, parser->field_count - 1, "MIN or MAX");
  }
}

static void read_row(MpsParser *parser) {
  if (parser->field_count != 2 || !WORD_AMONG(parser->fields[0], "N", "L", "G", "E")) {
    expected(parser, 0, "N, L, G or E, and a row's name without spaces");
    return;
  }
  const int32_t count = parser->row_names.count;
  if (words_add(&parser->row_names, parser->fields[1]) < count) {
    reader_fault(parser->reader, parser->fields[1].begin, "there is a row %s already",
                 span_quote(parser->fields[1]).text);
    return;
  }
  RESERVE(MpsRow, parser->rows, parser->row_capacity, count + 1);
  const char *const at = parser->fields[0].begin;
  parser->rows[count] = (MpsRow){at, .kind = (char)(*at & ~0x20)};
}

// NULL after a fault.
static MpsRow *row_in(const MpsParser *parser, int32_t field) {
  const int32_t row = words_find(&parser->row_names, parser->fields[field]);
  if (row == NO_WORD) {
    reader_fault(parser->reader, parser->fields[field].begin, "there is no row %s",
                 span_quote(parser->fields[field]).text);
  }
  return row == NO_WORD ? NULL : &parser->rows[row];
}

static void read_column(MpsParser *parser) {
  if (parser->field_count == 3 && span_equals(parser->fields[1], "'MARKER'")) {
    parser->is_among_integers = span_equals(parser->fields[2], "'INTORG'");
    if (!parser->is_among_integers && !span_equals(parser->fields[2], "'INTEND'")) {
      expected(parser, 2, "'INTORG' or 'INTEND'");
    }
    return;
  }
  const int32_t variable = reader_variable(parser->reader, parser->fields[0]);
  if (parser->field_count != 3 && parser->field_count != 5) {
    expected(parser, 0, "a column's name without spaces, and one or two pairs of row and number");
    return;
  }
  IntVec *const integers = &parser->integers;
  if (parser->is_among_integers &&
      (integers->count == 0 || integers->at[integers->count - 1] != variable)) {
    vec_push(integers, variable);
  }
  for (int32_t field = 1; field < parser->field_count; field += 2) {
    MpsRow *row = row_in(parser, field);
    if (row) {
      RESERVE(MpsEntry, parser->entries, parser->entry_capacity, parser->entry_count + 1);
      parser->entries[parser->entry_count++] =
          (MpsEntry){number_in(parser, field + 1), (int32_t)(row - parser->rows), variable};
      row->size++;
    }
  }
}

// Solvers differ in which of several vectors they take.
static void note_set(MpsParser *parser, Span name) {
  parser->set = parser->set.begin ? parser->set : name;
  if (!words_equal(parser->set, name)) {
    reader_fault(parser->reader, name.begin, "%s is a second vector beside %s, and gridc takes one",
                 span_quote(name).text, span_quote(parser->set).text);
  }
}

static void read_pairs(MpsParser *parser, bool are_ranges) {
  if (parser->field_count < 2 || parser->field_count > 5) {
    expected(parser, 0, "one or two pairs of row and number");
    return;
  }
  if (parser->field_count % 2 == 1) {
    note_set(parser, parser->fields[0]);
  }
  for (int32_t field = parser->field_count % 2; field < parser->field_count; field += 2) {
    MpsRow *row = row_in(parser, field);
    if (row) {
      *(are_ranges ? &row->range : &row->side) = number_in(parser, field + 1);
      row->has_range |= are_ranges;
    }
  }
}

static void read_right_side(MpsParser *parser) {
  read_pairs(parser, false);
}

static void read_range(MpsParser *parser) {
  read_pairs(parser, true);
}

static void read_bound(MpsParser *parser) {
  ModelReader *const reader = parser->reader;
  const Span kind = parser->fields[0];
  const bool has_number = WORD_AMONG(kind, "UP", "LO", "FX", "UI", "LI");
  // The vector's name may be missing, and a kind that needs no number may have one.
  const int32_t field = MIN(parser->field_count - 1 - has_number, 2);
  if (field < 1 || parser->field_count > 4 ||
      !(has_number || WORD_AMONG(kind, "BV", "FR", "MI", "PL"))) {
    expected(parser, 0, "a bound of the kind UP, LO, FX, BV, UI, LI, FR, MI or PL");
    return;
  }
  if (field == 2) {
    note_set(parser, parser->fields[1]);
  }
  const int32_t variable = reader_variable(reader, parser->fields[field]);
  vec_push(&parser->bounded, variable);
  if (WORD_AMONG(kind, "BV", "UI", "LI")) {
    const DomainFact fact = has_number ? DOMAIN_INTEGER : DOMAIN_BINARY;
    reader_declare(reader, (Declaration){kind.begin, variable, .fact = fact});
  }
  if (WORD_AMONG(kind, "LO", "LI", "FX", "FR", "MI")) {
    reader_bound(reader, kind.begin, variable, '>',
                 has_number ? number_in(parser, field + 1) : NO_LOWER_LIMIT);
  }
  if (WORD_AMONG(kind, "UP", "UI", "FX", "FR", "PL")) {
    reader_bound(reader, kind.begin, variable, '<',
                 has_number ? number_in(parser, field + 1) : NO_UPPER_LIMIT);
  }
}

static void read_stray(MpsParser *parser) {
  expected(parser, 0, "one of the sections ROWS, COLUMNS, RHS, RANGES, BOUNDS and ENDATA");
}

typedef struct {
  const char *name;
  void (*read)(MpsParser *parser); // a line of it; NULL for the end
} MpsSection;

static const MpsSection sections[] = {
    {"NAME", read_stray},     {"OBJSENSE", read_sense}, {"ROWS", read_row},
    {"COLUMNS", read_column}, {"RHS", read_right_side}, {"RANGES", read_range},
    {"BOUNDS", read_bound},   {"ENDATA", NULL},
};

// The section that the line opens, or NULL. Only the first two have more on their line.
static const MpsSection *section_opened(const MpsParser *parser) {
  const size_t count = parser->field_count == 1       ? COUNT_OF(sections)
                       : parser->row_names.count == 0 ? 2
                                                      : 0;
  for (size_t i = 0; i < count; i++) {
    if (WORD_AMONG(parser->fields[0], sections[i].name)) {
      return &sections[i];
    }
  }
  return NULL;
}

static void read_sections(MpsParser *parser) {
  const MpsSection *section = sections;
  for (Span line, word; section->read && reader_line(parser->reader, &line);) {
    parser->field_count = 0;
    while (parser->field_count < MOST_FIELDS && span_take_word(&line, &word) &&
           !(parser->field_count > 1 && span_equals(word, "$"))) { // which starts a comment
      parser->fields[parser->field_count++] = word;
    }
    const MpsSection *opened = section_opened(parser);
    if (opened) {
      section = opened;
      parser->set = (Span){0};
    } else if (parser->field_count == 1 && section->read != read_sense) {
      section = sections;
    }
    if (!opened || (section->read == read_sense && parser->field_count > 1)) {
      section->read(parser);
    }
  }
  if (section->read) {
    reader_expected(parser->reader, source_span(parser->reader->source).end, "ENDATA");
  }
}

// An integer column without any bound is binary.
static void declare_integers(const MpsParser *parser) {
  ModelReader *const reader = parser->reader;
  bool *is_bounded = vec_to_marks(&parser->bounded, reader->variable_count);
  for (int32_t i = 0; i < parser->integers.count; i++) {
    const int32_t variable = parser->integers.at[i];
    reader_declare(reader,
                   (Declaration){reader->names.words[variable].begin, variable,
                                 .fact = is_bounded[variable] ? DOMAIN_INTEGER : DOMAIN_BINARY});
  }
  memory_free(is_bounded);
}

static void limit_row(ModelReader *reader, const MpsRow *row) {
  reader_limit_row(reader,
                   (char)(row->kind == 'L'   ? '<'
                          : row->kind == 'G' ? '>'
                                             : '='),
                   row->side);
  if (row->has_range) {
    const bool goes_down = row->kind == 'L' || (row->kind == 'E' && row->range.digits < 0);
    Decimal end = {llabs(row->range.digits) * (goes_down ? -1 : 1), row->range.exponent};
    if (!limit_is_infinite(end)) {
      reader_add(reader, row->at, &end, row->side);
    }
    reader_limit_row(reader, goes_down ? '>' : '<', end);
  }
}

// The first free row is the objective, and its right side is minus its constant, but for glpsol.
static void send_rows(MpsParser *parser, bool is_from_glpsol) {
  ModelReader *const reader = parser->reader;
  int32_t *const next = NEW(int32_t, parser->row_names.count + 1);
  int32_t *const order = NEW(int32_t, parser->entry_count);
  for (int32_t row = 0; row < parser->row_names.count; row++) {
    next[row + 1] = next[row] + parser->rows[row].size;
  }
  for (size_t i = 0; i < parser->entry_count; i++) {
    order[next[parser->entries[i].row]++] = (int32_t)i;
  }
  bool has_objective = false;
  for (int32_t index = 0; index < parser->row_names.count && !reader->stopped; index++) {
    const MpsRow *row = &parser->rows[index];
    if (row->kind == 'N' && has_objective) {
      continue;
    }
    reader_start_row(reader, row->kind == 'N' ? ROW_OBJECTIVE : ROW_CONSTRAINT, row->at);
    reader->row.name = parser->row_names.words[index];
    for (int32_t i = next[index] - row->size; i < next[index]; i++) {
      const MpsEntry *entry = &parser->entries[order[i]];
      reader_term(reader, entry->coefficient, entry->variable + 1);
    }
    if (row->kind == 'N') {
      reader->row.constant = is_from_glpsol ? row->side : decimal_negate(row->side);
      has_objective = true;
    } else {
      limit_row(reader, row);
    }
    reader_end_row(reader);
  }
  memory_free(order);
  memory_free(next);
}

void read_mps(ModelReader *reader) {
  Span start = reader->rest;
  if (span_take_text(&start, "*SENSE:Maximize")) {
    reader->maximises = true;
    reader->remark = (Remark){start.begin, "the objective is maximised, as this comment of PuLP's "
                                           "says; solvers that skip it minimise"};
  }
  reader->comments_start_in_margin = true;
  MpsParser parser = {.reader = reader};
  read_sections(&parser);
  declare_integers(&parser);
  send_rows(&parser, span_take_text(&start, "* Problem:"));
  words_free(&parser.row_names);
  memory_free(parser.rows);
  memory_free(parser.entries);
  vec_free(&parser.integers);
  vec_free(&parser.bounded);
}
