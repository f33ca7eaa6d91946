#include "frontends/table/board.h"

#include "base/memory.h"
#include "frontends/table/lines.h"
#include "frontends/table/moving_ai.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SYMBOLS = 2 * (16 + 2) };

typedef struct {
  char cell_of[256];          // 0 for what is no cell
  char all[MOST_SYMBOLS + 1]; // those that are cells, in both cases
} BoardSymbols;

static BoardSymbols symbols_with(const char *marks) {
  BoardSymbols symbols = {.cell_of = {[BOARD_FLOOR] = BOARD_FLOOR, [BOARD_WALL] = BOARD_WALL}};
  for (const char *mark = marks; *mark; mark++) {
    symbols.cell_of[toupper(*mark)] = symbols.cell_of[tolower(*mark)] = *mark;
  }
  for (size_t byte = '!', count = 0; byte <= '~' && count < MOST_SYMBOLS; byte++) {
    if (symbols.cell_of[byte]) {
      symbols.all[count++] = (char)byte;
    }
  }
  return symbols;
}

static bool starts_comment(Span line) {
  return span_starts_with(span_trim(line), "# ") || span_starts_with(span_trim(line), "//");
}

// The line, or a zeroed span. A spreadsheet may have added quotes and separators to it.
static Span find_title(const Source *source, const char *title) {
  for (Span rest = source_span(source), line; span_take_line(&rest, &line);) {
    Span words = span_trim(line), word;
    if (line_is_void(line) || starts_comment(line)) {
      continue;
    }
    const bool is_title = line_take_token(&words, &word) && span_take_text(&word, title) &&
                          span_size(word) == 0 && line_is_void(words);
    return is_title ? line : (Span){0};
  }
  return (Span){0};
}

bool board_has_title(const Source *source, const char *title) {
  return find_title(source, title).begin != NULL;
}

static size_t last_line_size(Span text) {
  Span last = text = span_trim(text);
  for (Span line; span_take_line(&text, &line);) {
    last = line;
  }
  return span_size(span_trim(last));
}

// A line that shows floor and is as wide as the last is a row, whatever else it holds. Otherwise a
// line of prose is no row, and a row with emitters and no marks is that of a nullifier map.
static bool rows_have_marks(Span text, const BoardSymbols *symbols) {
  const size_t width = last_line_size(text);
  bool found = false, has_emitters = false;
  for (Span line, token; span_take_line(&text, &line);) {
    const bool is_row =
        span_has(line, BOARD_FLOOR) && span_size(span_trim(line)) == width && !starts_comment(line);
    size_t plain = 0, marks = 0, emitters = 0, others = 0;
    while (line_take_token(&line, &token)) {
      for (const char *at = token.begin; at < token.end; at++) {
        const char cell = symbols->cell_of[(uint8_t)*at];
        const bool is_plain = cell == BOARD_FLOOR || cell == BOARD_WALL;
        const bool is_emitter = !cell && (*at == 'e' || *at == 'E');
        plain += is_plain;
        marks += cell && !is_plain;
        emitters += is_emitter;
        others += !cell && !is_emitter;
      }
    }
    if (is_row && marks > 0) {
      return true;
    }
    has_emitters |= emitters > 0 && marks + others == 0;
    found |= marks > 0 && plain + marks > 2 * (emitters + others);
  }
  return found && !has_emitters;
}

// With these options of a nullifier map, the marks may be its own symbols.
static bool names_symbols(const PuzzleOptions *options) {
  bool found = false;
  for (size_t i = 0; i < options->count; i++) {
    const char *name = options->at[i].name;
    found |= strcmp(name, "symbols") == 0 || strcmp(name, "weapon") == 0;
  }
  return found;
}

bool board_recognise(const Source *source, const PuzzleOptions *options, const char *title,
                     const char *marks) {
  if (source->binary || names_symbols(options)) {
    return false;
  }
  const BoardSymbols symbols = symbols_with(marks);
  if (moving_ai_recognise(source)) {
    return moving_ai_has_mark(source, symbols.all);
  }
  const Span line = find_title(source, title);
  return line.begin && rows_have_marks((Span){line.end, source_span(source).end}, &symbols);
}

// On a board that shows its floor, "A . #" is three cells.
static void split_at_spaces(CellTable *table) {
  if (table->style.form != TABLE_PLAIN || table->pads) {
    return;
  }
  bool spaced = table->width > 1;
  for (int32_t y = 0; spaced && y < table->height; y++) {
    Span rest = table->rows[y].text;
    for (Span word; spaced && span_take_word(&rest, &word);) {
      spaced = span_size(word) == 1;
    }
  }
  table->width = spaced ? 0 : table->width;
  for (TableRow *row = table->rows; spaced && row < table->rows + table->height; row++) {
    *row = (TableRow){row->text, line_cell_count(row->text, ' '), ' '};
    table->width = MAX(table->width, row->size);
  }
}

// Where the floor is shown, a separator at the end of every row adds no column.
static void drop_trailing_separators(CellTable *table) {
  const char separator = table->style.separator;
  bool trails = table->style.form == TABLE_SPLIT, shows_floor = false;
  for (const TableRow *row = table->rows; trails && row < table->rows + table->height; row++) {
    trails = span_size(row->text) > 0 && row->text.end[-1] == separator;
    shows_floor |= span_has(row->text, BOARD_FLOOR);
  }
  if (trails && shows_floor) {
    table->width--;
    for (TableRow *row = table->rows; row < table->rows + table->height; row++) {
      row->text.end--;
      row->size--;
    }
  }
}

static bool read_row(const CellTable *table, TableRow row, const BoardRules *rules,
                     const BoardSymbols *symbols, char *cells, Error *error) {
  // Most boards, and the largest, are plain, so their sound cells are taken in one go.
  while (!row.separator && row.text.begin < row.text.end &&
         symbols->cell_of[(uint8_t)*row.text.begin]) {
    *cells++ = symbols->cell_of[(uint8_t)*row.text.begin++];
  }
  for (CellText cell; cell_table_take_cell(&row, &cell); cells++) {
    const size_t size = span_size(cell.text);
    const char kind = (char)(size == 0 ? BOARD_FLOOR : symbols->cell_of[(uint8_t)*cell.text.begin]);
    if (size > 1 || !kind) {
      return FAIL_AT(table->source, cell.text.begin, error,
                     "unknown symbol %s; in a %s puzzle '.' is floor, '#' is a wall, %s",
                     span_quote(cell.text).text, rules->title, rules->meaning);
    }
    *cells = kind;
  }
  return true;
}

// A space that was left at the end of a row would open a way round.
static void warn_of_spaces(const CellTable *table) {
  for (int32_t y = 0; table->pads && table->style.form == TABLE_PLAIN && y < table->height; y++) {
    const char *space = span_find(table->rows[y].text, " ");
    if (space != NULL) {
      notes_warn(table->notes, table->source, space,
                 "spaces, such as this, were read as floor, because the board has no '.'");
      return;
    }
  }
}

static bool read_rows(Board *board, const Source *source, const BoardRules *rules, bool has_title,
                      Notes *notes, Error *error) {
  const BoardSymbols symbols = symbols_with(rules->marks);
  const TableRules table_rules = {"board", symbols.all, .empty = BOARD_FLOOR,
                                  .is_below_title = has_title};
  CellTable table;
  bool read = cell_table_read(&table, source, &table_rules, notes, error);
  if (read) {
    split_at_spaces(&table);
    drop_trailing_separators(&table);
    warn_of_spaces(&table);
    *board = (Board){table.width, table.height, NEW(char, table.width *table.height)};
    memset(board->cells, BOARD_FLOOR, (size_t)board_size(board));
  }
  for (int32_t y = 0; read && y < table.height; y++) {
    read = read_row(&table, table.rows[y], rules, &symbols, board->cells + y * board->width, error);
  }
  read = read && cell_table_check_shape(&table, error);
  cell_table_free(&table);
  return read;
}

// A copy in which that line is empty, so that every other keeps its number.
static Source without_line(const Source *source, Span line) {
  Source copy = *source;
  copy.bytes = CLONE(char, source->bytes, source->size + 1);
  if (line.begin) {
    memmove(copy.bytes + (line.begin - source->bytes), line.end,
            (size_t)(source_span(source).end - line.end) + 1);
    copy.size -= span_size(line);
  }
  return copy;
}

bool board_read(Board *board, const Source *source, const BoardRules *rules, Notes *notes,
                Error *error) {
  *board = (Board){0};
  const Span title = find_title(source, rules->title);
  Source rows = without_line(source, title);
  const bool read = moving_ai_recognise(&rows)
                        ? moving_ai_read(board, &rows, rules, notes, error)
                        : read_rows(board, &rows, rules, title.begin != NULL, notes, error);
  source_free(&rows);
  if (!read) {
    memory_free(board->cells);
    board->cells = NULL;
  }
  return read;
}

static void print_coloured(char cell, const MarkColour *colours, FILE *out) {
  while (colours->mark && colours->mark != cell) {
    colours++;
  }
  fprintf(out, "%s%c\033[0m",
          colours->mark         ? colours->escape
          : cell == BOARD_FLOOR ? "\033[2m"
                                : "",
          cell);
}

void board_print(const Board *board, const char *title, const MarkColour *colours, FILE *out) {
  if (title) {
    fprintf(out, "%s\n", title);
  }
  for (int32_t y = 0; y < board->height; y++) {
    const char *row = board->cells + y * board->width;
    if (!colours) {
      fwrite(row, 1, (size_t)board->width, out);
    }
    for (int32_t x = 0; colours && x < board->width; x++) {
      print_coloured(row[x], colours, out);
    }
    fputc('\n', out);
  }
}

json_t *board_json(const Board *board) {
  json_t *rows = json_array();
  for (int32_t y = 0; y < board->height; y++) {
    json_array_append_new(
        rows, json_stringn_nocheck(board->cells + y * board->width, (size_t)board->width));
  }
  return rows;
}
