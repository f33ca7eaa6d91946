// A table's cells as those of a map, an answer or a range.
#include "base/memory.h"
#include "frontends/json.h"
#include "frontends/nullifier/symbols.h"
#include "frontends/table/lines.h"
#include "frontends/table/moving_ai.h"

#include <string.h>

typedef struct {
  CellTable table;
  Symbols symbols;
  const GridRules *rules;
  Cell first_refused;
  Grid *grid;
  bool saw_empty_symbol, saw_blank, saw_other;
} GridReader;

static bool refuse_cell(const GridReader *reader, Span cell, int32_t y, Error *error) {
  const CellTable *table = &reader->table;
  const char *symbol = reader->symbols.alphabet.symbol;
  if (y == 0 && cell_table_starts_by_counting(table)) {
    return FAIL_AT(table->source, table->rows[0].text.begin, error,
                   "this row looks like a header that numbers the columns; remove it");
  }
  if (span_size(cell) > MAX(span_character_size(cell), 1)) {
    return FAIL_AT(table->source, cell.begin, error, "a cell is one symbol, not %s%s",
                   span_quote(cell).text,
                   y == 0 ? "; if this line is a title, start it with '# '" : "");
  }
  if (reader->symbols.cell_of[(uint8_t)*cell.begin] != NOT_A_CELL) {
    return FAIL_AT(table->source, cell.begin, error,
                   "the map already holds a %s ('%c'); add --built if it stands there, or give "
                   "the file to `gridc check` as an answer",
                   *reader->rules->weapons ? "weapon" : "nullifier", *cell.begin);
  }
  const char *other = is_one_of(*cell.begin, "AB")       ? "; for a fence, give --puzzle fence"
                      : is_one_of(*cell.begin, "SG<>^v") ? "; for a route, give --puzzle route"
                                                         : "";
  return FAIL_AT(table->source, cell.begin, error,
                 "unknown symbol %s; '%c' is an empty cell and '%c' an emitter, unless --symbols "
                 "names others%s",
                 span_quote(cell).text, symbol[CELL_EMPTY], symbol[CELL_EMITTER], other);
}

// "1.", "1.000e+00", "1,0" and "TRUE" are all '1'. Gives 0 for what is no digit.
static char digit_of(Span number) {
  Span rest = number;
  char digit = (char)(span_take_text(&rest, "true")    ? '1'
                      : span_take_text(&rest, "false") ? '0'
                                                       : 0);
  if (!digit) {
    digit = *rest.begin++;
    const bool has_point = span_take_text(&rest, ".") || span_take_text(&rest, ",");
    while (has_point && span_take_text(&rest, "0")) {
    }
    Span exponent = rest;
    int64_t power;
    if (span_take_text(&exponent, "e") && span_take_integer(&exponent, &power) && power == 0) {
      rest = exponent;
    }
  }
  return (char)(span_size(rest) == 0 ? digit : 0);
}

static bool put_cell(GridReader *reader, char symbol, uint8_t *cell) {
  *cell = reader->symbols.cell_of[(uint8_t)symbol];
  reader->saw_blank |= symbol == ' ';
  reader->saw_empty_symbol |= symbol != ' ' && *cell == CELL_EMPTY;
  reader->saw_other |= *cell != CELL_EMPTY;
  return *cell < reader->first_refused;
}

static bool read_row(GridReader *reader, int32_t y, Error *error) {
  MapNotation *notation = &reader->grid->notation;
  uint8_t *out = reader->grid->cells + y * reader->grid->width;
  TableRow row = reader->table.rows[y];
  if (!row.separator) { // most maps, and the largest, so all sound cells are taken in one go
    uint8_t cell;
    for (; row.text.begin < row.text.end && put_cell(reader, *row.text.begin, &cell);
         row.text.begin++) {
      *out++ = cell;
    }
    notation->spaced |= reader->saw_blank;
  }
  for (CellText cell; cell_table_take_cell(&row, &cell);) {
    const size_t size = span_size(cell.text);
    char symbol = (char)(size == 0 ? ' ' : *cell.text.begin);
    if (size > 1) {
      symbol = (char)(notation->alphabet.digits ? digit_of(cell.text) : 0);
    }
    uint8_t kind;
    if (!row.separator || !put_cell(reader, symbol, &kind)) {
      return refuse_cell(reader,
                         row.separator || size > 0 ? cell.text
                                                   : (Span){row.text.begin - 1, row.text.begin},
                         y, error);
    }
    *out++ = kind;
    notation->spaced |= size == 0 && cell.spaced;
    if (cell.quote && notation->style.form == TABLE_NESTED) { // a spreadsheet's carry no meaning
      notation->style.quote = cell.quote;
    }
  }
  return true;
}

// "e . e" is five cells by the rules, but was probably meant as three.
static bool spaces_alternate(const CellTable *table) {
  bool alternate = table->style.form == TABLE_PLAIN && table->width > 2;
  for (int32_t y = 0; alternate && y < table->height; y++) {
    const Span row = table->rows[y].text;
    for (size_t i = 1; alternate && i < span_size(row); i += 2) {
      alternate = row.begin[i] == ' ';
    }
  }
  return alternate;
}

static void note_doubts(const GridReader *reader) {
  const CellTable *table = &reader->table;
  const char *const top = table->rows[0].text.begin;
  if (reader->saw_blank && reader->saw_empty_symbol && table->style.form == TABLE_SPLIT) {
    notes_warn(table->notes, table->source, top,
               "blank cells, such as one after a trailing separator, were read as empty cells");
  }
  if (reader->saw_empty_symbol && spaces_alternate(table)) {
    notes_warn(table->notes, table->source, top,
               "the spaces between the symbols were read as empty cells; "
               "if they only separate cells, remove them");
  }
  const size_t size = (size_t)table->width * (size_t)table->height;
  if (reader->rules->needs_emitters && memchr(reader->grid->cells, CELL_BLOCKED, size) &&
      !memchr(reader->grid->cells, CELL_EMITTER, size)) {
    notes_warn(table->notes, table->source, top,
               "the map has no emitters, as '#' is a blocked cell; if it marks emitters, give "
               "--symbols '.#n', and to hit every other cell, --all-cells");
  }
}

static bool read_cells(GridReader *reader, Error *error) {
  const CellTable *table = &reader->table;
  Grid *grid = reader->grid;
  *grid = (Grid){table->width, table->height, NEW(uint8_t, table->width * table->height),
                 .notation = {reader->symbols.alphabet, .style = table->style}};
  for (int32_t y = 0; y < table->height; y++) {
    if (!read_row(reader, y, error)) {
      return false;
    }
  }
  // Blanks are printed as they came, where what is printed would read back as the same map.
  grid->notation.blank = (table->pads ? reader->saw_other : reader->saw_blank) &&
                         !reader->saw_empty_symbol && !grid->notation.alphabet.digits;
  note_doubts(reader);
  return cell_table_check_shape(table, error);
}

static Alphabet choose_alphabet(const Source *source, const GridRules *rules, Notes *notes) {
  if (rules->alphabet) {
    return *rules->alphabet;
  }
  Alphabet alphabet = alphabet_guess(source_span(source), rules->weapons);
  if (rules->with_weapons && !*rules->weapons && alphabet.symbol[CELL_EMITTER] == '2') {
    alphabet.symbol[CELL_EMITTER] = '1';
    alphabet.symbol[CELL_WEAPON] = '2';
    notes_warn(notes, source, source->bytes,
               "each 2 was read as a built nullifier; if it marks emitters, give --symbols 021");
  }
  return alphabet;
}

static bool read_text(Grid *grid, const Source *source, const GridRules *rules, Notes *notes,
                      Error *error) {
  *grid = (Grid){0};
  Alphabet alphabet = choose_alphabet(source, rules, notes);
  if (!alphabet_set_weapons(&alphabet, rules->weapons, error)) {
    return false;
  }
  GridReader reader = {.symbols = symbols_of(alphabet),
                       .rules = rules,
                       .first_refused = rules->with_weapons ? NOT_A_CELL : CELL_WEAPON,
                       .grid = grid};
  const TableRules table_rules = {"map", reader.symbols.all, alphabet.symbol[CELL_EMPTY],
                                  alphabet.digits, .height = rules->height};
  const bool read = cell_table_read(&reader.table, source, &table_rules, notes, error) &&
                    read_cells(&reader, error);
  cell_table_free(&reader.table);
  if (!read) {
    memory_free(grid->cells);
    grid->cells = NULL;
  }
  return read;
}

// Its answer is a plain map, since letters such as S and T would be ambiguous.
static bool read_moving_ai(Grid *grid, const Source *source, const GridRules *rules, Notes *notes,
                           Error *error) {
  Alphabet alphabet = alphabet_letters;
  Board terrain;
  if (!alphabet_set_weapons(&alphabet, rules->weapons, error) ||
      !moving_ai_read(&terrain, source, NULL, notes, error)) {
    return false;
  }
  const int32_t size = terrain.width * terrain.height;
  *grid = (Grid){terrain.width, terrain.height, NEW(uint8_t, size), {.alphabet = alphabet}};
  for (int32_t cell = 0; cell < size; cell++) {
    grid->cells[cell] = terrain.cells[cell] == BOARD_WALL ? CELL_BLOCKED : CELL_EMPTY;
  }
  memory_free(terrain.cells);
  if (rules->needs_emitters) {
    notes_warn(notes, source, source->bytes,
               "a Moving AI map has no emitters; give --all-cells to hit all of its floor");
  }
  return true;
}

bool grid_read(Grid *grid, const Source *source, const GridRules *rules, Notes *notes,
               Error *error) {
  if (!rules->alphabet && moving_ai_recognise(source)) {
    return read_moving_ai(grid, source, rules, notes, error);
  }
  json_t *object;
  if (!read_json_with(source, GRID_KEY, &object, notes, error)) {
    return false;
  }
  if (!object) {
    return read_text(grid, source, rules, notes, error);
  }
  Source rows = member_as_source(object, GRID_KEY);
  json_decref(object);
  const bool read = read_text(grid, &rows, rules, notes, error);
  source_free(&rows);
  grid->notation.style.one_line = !span_has(span_trim(source_span(source)), '\n');
  if (!read) {
    error_prefix(error, "%s", source->name);
  }
  return read;
}

bool grid_read_marked(Grid *grid, const Source *source, const Alphabet *const alphabets[2],
                      int32_t height, Notes *notes, Error *error) {
  Error faults[2];
  for (size_t i = 0; i < 2; i++) {
    Notes tried = *notes;
    const GridRules rules = {alphabets[i], "", .with_weapons = true, .height = height};
    if (grid_read(grid, source, &rules, &tried, &faults[i])) {
      *notes = tried;
      return true;
    }
  }
  *error = faults[0];
  return false;
}
