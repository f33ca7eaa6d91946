// Settings are what the user asked for, by name. A plan is the same, looked up in the tables and
// checked against the problem.
#pragma once

#include "base/choice.h"
#include "base/decimal.h"
#include "encoders/card/amo.h"
#include "encoders/card/card.h"
#include "encoders/encoding.h"
#include "formats/model/format.h"

typedef enum { ASSIST_DEFAULT, ASSIST_NONE, ASSIST_START, ASSIST_BOUNDS } Assist;
// The last three become ASK_AT_MOST once the puzzle is known.
typedef enum { ASK_BEST, ASK_AT_MOST, ASK_OPT, ASK_OPT_MINUS_ONE, ASK_NUMBER } Question;

// Strings are NULL for the default.
typedef struct {
  const char *backend, *solver, *encoding, *card, *amo, *search, *format, *encode_with;
  bool presolve;
  Assist assist;
  Question question;
  Cost at_most;          // for ASK_AT_MOST
  Decimal number;        // for ASK_NUMBER: a limit on the objective, in the user's units
  bool at_least;         // the question was put for an objective that is maximised
  int64_t solutions;     // optimal answers to list; 0 is just the one, and no list
  bool count;            // of all optimal answers
  const IntVec *initial; // a valid answer to begin from, in the puzzle's terms; or NULL
  double time_limit;     // seconds; 0 is none
  double gap;            // a fraction, not a percentage
  int64_t memory_limit;  // bytes; methods plan to stay below it
  bool caps_memory;      // and a solve fails rather than pass it
  int32_t threads;
  uint64_t seed;
} Settings;

Settings settings_default(void);
const char *assist_name(Assist assist);
Cost settings_at_most(const Settings *settings); // COST_INFINITE unless the question is ASK_AT_MOST

// The names that the settings take.
NameAt backend_name_at, encoding_name_at, card_name_at, amo_name_at, search_name_at, format_name_at,
    assist_name_at;

typedef struct Backend Backend;
typedef struct ProblemDriver ProblemDriver;
typedef struct Search Search;

typedef struct {
  Settings settings;
  const ProblemDriver *driver;
  const Backend *backend; // NULL when emitting
  ModelKind model;        // MODEL_NONE for `auto` and `native`
  const Encoding *encoding;
  const Card *card;     // NULL chooses by size
  const Amo *amo;       // likewise
  const Search *search; // likewise
  const Format *format; // when emitting, and for an external solver
  const char *encoder;  // the user's command that makes the CNF of the encoding's 0-1 form; or NULL
  Assist assist;        // never ASSIST_DEFAULT
} Plan;

// Each refuses unknown names, and options that do not apply, with ERROR_INPUT. On `auto`, an
// option that only a library can follow chooses that library.
bool plan_for_solving(Plan *plan, const Settings *settings, const ProblemType *type, Error *error);
bool plan_for_emitting(Plan *plan, const Settings *settings, const ProblemType *type, Error *error);

// The plan by which `auto` hands work to a library: that model kind's default encoding.
Plan plan_with_model(const Plan *plan, ModelKind model);
