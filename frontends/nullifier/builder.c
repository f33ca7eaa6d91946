#include "frontends/nullifier/builder.h"

#include <string.h>

static bool refuse_symbol(const Builder *builder, const char *at) {
  const char *symbol = builder->symbols.alphabet.symbol;
  if (symbols_cell(&builder->symbols, *at) == CELL_NULLIFIER) {
    return FAIL_AT(builder->source, at, builder->error,
                   "the map already holds a nullifier ('%c'); remove it, or give the file to "
                   "`gridc check` as an answer",
                   *at);
  }
  const size_t size = span_character_size((Span){at, source_span(builder->source).end});
  return FAIL_AT(builder->source, at, builder->error,
                 "unknown symbol %s; '%c' is an empty cell and '%c' an emitter, unless --symbols "
                 "names others",
                 span_quote((Span){at, at + MAX(size, 1)}).text, symbol[CELL_EMPTY],
                 symbol[CELL_EMITTER]);
}

static bool too_large(const Builder *builder, const char *at) {
  return FAIL_AT(builder->source, at, builder->error, "the map has more than the limit of %d cells",
                 GRID_MAX_CELLS);
}

static bool make_room(Builder *builder, size_t count, const char *at) {
  if (builder->size + count > GRID_MAX_CELLS) {
    return too_large(builder, at);
  }
  RESERVE(uint8_t, builder->cells, builder->capacity, builder->size + count);
  return true;
}

bool builder_add_characters(Builder *builder, Span text) {
  if (!make_room(builder, span_size(text), text.begin)) {
    return false;
  }
  const Cell refused = builder->rules->with_nullifiers ? NOT_A_CELL : CELL_NULLIFIER;
  size_t empties = 0, spaces = 0;
  for (const char *at = text.begin; at < text.end; at++) {
    const Cell cell = symbols_cell(&builder->symbols, *at);
    if (cell == NOT_A_CELL || cell == refused) {
      return refuse_symbol(builder, at);
    }
    empties += cell == CELL_EMPTY;
    spaces += *at == ' ';
    builder->cells[builder->size++] = (uint8_t)cell;
  }
  builder->saw_empty_symbol |= empties > spaces;
  builder->saw_blank |= spaces > 0;
  builder->notation.spaced |= spaces > 0;
  return true;
}

Span span_unquoted(Span text) {
  const bool quoted = span_size(text) >= 2 && (*text.begin == '"' || *text.begin == '\'') &&
                      text.end[-1] == *text.begin;
  return quoted ? (Span){text.begin + 1, text.end - 1} : text;
}

// "1.0" and "1.000e+00" are 1.
static Span without_fraction(Span number) {
  Span rest = {number.begin + 1, number.end};
  if (!span_take_text(&rest, ".")) {
    return number;
  }
  while (span_take_text(&rest, "0")) {
  }
  span_take_text(&rest, "e+00");
  return span_size(rest) == 0 ? (Span){number.begin, number.begin + 1} : number;
}

bool builder_add_field(Builder *builder, Span field) {
  const Span trimmed = span_trim(field), inside = span_unquoted(trimmed);
  Span cell = span_trim(inside);
  const bool quoted = inside.begin != trimmed.begin;
  if (quoted) {
    builder->notation.quote = *trimmed.begin;
  }
  if (span_size(cell) == 0) {
    if (!make_room(builder, 1, field.begin)) {
      return false;
    }
    builder->saw_blank = true;
    builder->notation.spaced |= span_size(quoted ? inside : field) > 0;
    builder->cells[builder->size++] = CELL_EMPTY;
    return true;
  }
  if (builder->symbols.alphabet.digits) {
    cell = without_fraction(cell);
  }
  if (span_size(cell) > MAX(span_character_size(cell), 1)) {
    return FAIL_AT(builder->source, cell.begin, builder->error, "a cell is one symbol, not %s",
                   span_quote(cell).text);
  }
  return builder_add_characters(builder, cell);
}

bool builder_end_row(Builder *builder, const char *at) {
  const int32_t size = (int32_t)(builder->size - builder->row_begin);
  const bool is_first = builder->row_sizes.count == 0;
  if (!is_first && size != builder->width) {
    if (!builder->pads) {
      return FAIL_AT(builder->source, at, builder->error,
                     "rows differ in length: this one has %d cells, and the first has %d", size,
                     builder->width);
    }
    builder_warn(builder, size < builder->width ? at : builder->widest_row,
                 "short rows, such as this one, were padded with empty cells");
  }
  if (is_first || size > builder->width) {
    builder->width = size;
    builder->widest_row = at;
  }
  vec_push(&builder->row_sizes, size);
  builder->row_begin = builder->size;
  return (int64_t)MAX(builder->width, 1) * builder->row_sizes.count <= GRID_MAX_CELLS ||
         too_large(builder, at);
}

void builder_warn(const Builder *builder, const char *at, const char *text) {
  const GridRules *rules = builder->rules;
  if (rules->warning && !rules->warning[0]) {
    Error located;
    source_error(builder->source, at, &located, ERROR_NONE, "%s", text);
    snprintf(rules->warning, rules->warning_size, "%s", located.message);
  }
}

// Blanks are printed as they came, where what is printed would read back as the same map.
static bool keeps_blanks(const Builder *builder) {
  bool visible = !builder->pads;
  for (size_t i = 0; i < builder->size && !visible; i++) {
    visible = builder->cells[i] != CELL_EMPTY;
  }
  return (builder->saw_blank || builder->pads) && visible && !builder->saw_empty_symbol &&
         !builder->symbols.alphabet.digits;
}

void builder_finish(Builder *builder, Grid *grid) {
  *grid = (Grid){
      .width = builder->width, .height = builder->row_sizes.count, .notation = builder->notation};
  grid->notation.alphabet = builder->symbols.alphabet;
  grid->notation.blank = keeps_blanks(builder);
  grid->cells = NEW(uint8_t, grid->width * grid->height);
  const uint8_t *from = builder->cells;
  for (int32_t y = 0; y < grid->height; y++) {
    memcpy(grid->cells + y * grid->width, from, (size_t)builder->row_sizes.at[y]);
    from += builder->row_sizes.at[y];
  }
}

void builder_free(Builder *builder) {
  memory_free(builder->cells);
  vec_free(&builder->row_sizes);
}
