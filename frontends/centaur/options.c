// Values are read as people type them: 1,2:3,4 may also be (1, 2):(3, 4).
#include "frontends/centaur/options.h"

const Option option_barriers = {.name = "barriers",
                                .kind = OPTION_TEXT,
                                .value_name = "N|min",
                                .help = "centaur: how many barriers to place (3), or the fewest"};
const Option option_centaurs = {.name = "centaurs",
                                .kind = OPTION_TEXT,
                                .value_name = "X,Y:X,Y",
                                .help = "centaur: two fields to separate"};

static bool at_end(Span rest) {
  return span_size(span_trim(rest)) == 0;
}

static bool read_barriers(const char *text, Rules *rules, Error *error) {
  Span word = span_of(text), number = word;
  int64_t count = 0;
  if (span_take_text(&word, "min") && at_end(word)) {
    rules->barriers = FEWEST_BARRIERS;
  } else if (span_take_integer(&number, &count) && at_end(number) && count >= 0 &&
             count < INT32_MAX) {
    rules->barriers = (int32_t)count;
  } else {
    return FAIL(error, ERROR_INPUT, "--barriers takes a number from 0 or 'min', not %s",
                span_quote(span_of(text)).text);
  }
  return true;
}

static bool take_home(Span *rest, int64_t home[2]) {
  const bool bracketed = span_take_text(rest, "(");
  return span_take_integer(rest, &home[0]) && span_take_text(rest, ",") &&
         span_take_integer(rest, &home[1]) && (!bracketed || span_take_text(rest, ")"));
}

static bool read_homes(const char *text, const Farm *farm, Rules *rules, Error *error) {
  Span rest = span_of(text);
  int64_t homes[2][2];
  if (!take_home(&rest, homes[0]) || !span_take_text(&rest, ":") || !take_home(&rest, homes[1]) ||
      !at_end(rest)) {
    return FAIL(error, ERROR_INPUT, "--centaurs takes two fields as X,Y:X,Y, not %s",
                span_quote(span_of(text)).text);
  }
  for (int32_t centaur = 0; centaur < 2; centaur++) {
    if (!farm_locate(farm, homes[centaur][0], homes[centaur][1], &rules->homes[centaur], error)) {
      error_prefix(error, "--centaurs");
      return false;
    }
  }
  rules->housed = true;
  return farm_field(farm, rules->homes[0]) != farm_field(farm, rules->homes[1]) ||
         FAIL(error, ERROR_INPUT,
              "--centaurs: both are in (%d, %d), where no barrier can part them", rules->homes[0].x,
              rules->homes[0].y);
}

bool rules_from_options(const PuzzleOptions *options, const Farm *farm, Rules *rules,
                        Error *error) {
  const char *barriers = puzzle_options_text(options, &option_barriers),
             *homes = puzzle_options_text(options, &option_centaurs);
  *rules = (Rules){.barriers = SERVICE_BARRIERS};
  return (!barriers || read_barriers(barriers, rules, error)) &&
         (!homes || read_homes(homes, farm, rules, error));
}
