// Reads a model file, in any format, and feeds its rows to a sink. It holds none of them.
#pragma once

#include "base/deadline.h"
#include "base/decimal.h"
#include "base/source.h"
#include "base/vec.h"
#include "formats/model/format.h"
#include "formats/model/words.h"

// As in MIP solvers, a limit of this size or more is none.
#define NO_UPPER_LIMIT ((Decimal){1, 20})
#define NO_LOWER_LIMIT ((Decimal){-1, 20})
#define DECIMAL_ONE ((Decimal){1, 0})

static inline bool limit_is_infinite(Decimal limit) {
  return limit.exponent > 2 &&
         decimal_compare((Decimal){llabs(limit.digits), limit.exponent}, NO_UPPER_LIMIT) >= 0;
}

typedef enum { ROW_CONSTRAINT, ROW_SOFT_CLAUSE, ROW_OBJECTIVE } RowKind;

// A linear sum, and the limits that it must lie within.
typedef struct {
  RowKind kind;
  const char *at;
  Span name;             // may be empty
  IntVec literals;       // variable 0 is 1, and its complement -1; they may repeat
  Decimal *coefficients; // beside them
  size_t capacity;
  Decimal constant, lower, upper;
  Decimal weight; // of a soft clause
} FileRow;

typedef enum { DOMAIN_LOWER, DOMAIN_UPPER, DOMAIN_INTEGER, DOMAIN_BINARY } DomainFact;

// What a file says of a variable. Unless told otherwise, one of LP or MPS is continuous from 0 up.
typedef struct {
  const char *at;
  int32_t variable;
  DomainFact fact;
  Decimal limit; // for a bound
} Declaration;

typedef struct RowSink RowSink;
struct RowSink {
  void (*row)(RowSink *sink, const FileRow *row);
  void (*declare)(RowSink *sink, const Declaration *declaration);
};

// Text that users may mean otherwise than solvers read it.
typedef struct {
  const char *at, *text; // NULL if there is none
} Remark;

struct ModelReader {
  // Set by the caller, who zeroes the rest.
  const Format *format;
  const Source *source;
  const Deadline *deadline;      // with NULL, not even a signal stops it
  bool stops_at_fault;           // otherwise it reads on, to find the variables
  bool comments_start_in_margin; // as in MPS, where an indented mark begins a name
  bool has_named_opb;            // an OPB file's variables are not x1 to xN

  int32_t variable_count;
  WordTable names;       // in the order of first appearance; empty where variables are numbered
  int64_t declared_rows; // by the file's first line, or -1
  bool maximises;
  bool is_disputed; // it has syntax that solvers read in different ways
  bool met_name;    // in OPB, where a numbered variable was expected
  Remark remark;
  Error fault; // the first thing that is malformed or not supported
  bool stopped, too_many_variables;

  RowSink *sink;
  FileRow row; // the one that is being read
  Span rest;
  uint32_t lines;
};

// May be called again, and then knows the variables. The source must outlive the reader.
void reader_run(ModelReader *reader, RowSink *sink);
void reader_free(ModelReader *reader);

// The format that the text is in, or NULL. With `is_expected`, a list of numbers passes for WCNF.
const Format *format_of_source(const Source *source, bool is_expected);

// The variable that a solver or a header calls by this label, from 0; or NO_WORD.
int32_t reader_find(const ModelReader *reader, Span label);
Quoted reader_label(const ModelReader *reader, int32_t variable);

// As format_write() gave it, if only comments and white space at line ends have changed.
uint32_t reader_checksum(const Format *format, const Source *source);

// The rest is for the parsers themselves.

// The next line that is neither blank nor a comment, without white space at its end.
bool reader_line(ModelReader *reader, Span *line);

void reader_fault(ModelReader *reader, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);

// Says what should stand where the rest of this line does.
void reader_expected(ModelReader *reader, const char *at, const char *what);

// Notes that there are so many variables; false, with a fault, if that is too many.
bool reader_count_variables(ModelReader *reader, const char *at, int64_t count);

// Notes a variable, and gives its number from 0.
int32_t reader_variable(ModelReader *reader, Span name);

// Starts a row without terms or limits.
void reader_start_row(ModelReader *reader, RowKind kind, const char *at);

static inline void reader_term(ModelReader *reader, Decimal coefficient, int32_t literal) {
  FileRow *const row = &reader->row;
  RESERVE(Decimal, row->coefficients, row->capacity, row->literals.count + 1);
  row->coefficients[row->literals.count] = coefficient;
  vec_push(&row->literals, literal);
}

// `relation` is '<' for at most, '>' for at least or '='.
void reader_limit_row(ModelReader *reader, char relation, Decimal limit);
void reader_end_row(ModelReader *reader);

// Adds to a number, with a fault if the sum is not exact.
void reader_add(ModelReader *reader, const char *at, Decimal *sum, Decimal term);

void reader_declare(ModelReader *reader, Declaration declaration);
void reader_bound(ModelReader *reader, const char *at, int32_t variable, char relation,
                  Decimal limit);

void read_cnf(ModelReader *reader);
void read_wcnf(ModelReader *reader);
void read_opb(ModelReader *reader);
void read_lp(ModelReader *reader);
void read_mps(ModelReader *reader);

// Whether its files declare their variables, which are otherwise all binary.
static inline bool format_has_domains(const Format *format) {
  return format->read == read_lp || format->read == read_mps;
}
