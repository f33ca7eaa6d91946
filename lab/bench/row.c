// A run that printed no result still gets a row with the same keys, and the reason.
#include "lab/bench/row.h"

#include "backends/mip/glpk.h"
#include "base/exit_code.h"
#include "base/output.h"
#include "base/parallel.h"
#include "driver/task.h"
#include "lab/report/results.h"

#include <signal.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define MESSAGE_BYTES 1000

json_t *row_text(const char *bytes) {
  json_t *text = json_string(bytes);
  if (text) {
    return text;
  }
  Capture escaped;
  capture_open(&escaped);
  for (const unsigned char *at = (const unsigned char *)bytes; *at; at++) {
    fprintf(escaped.stream, *at < 0x80 ? "%c" : "\\x%02x", *at);
  }
  capture_close(&escaped);
  text = json_string(escaped.text);
  memory_free(escaped.text);
  return text;
}

json_t *row_parse_result(const JobEnd *end) {
  json_t *result = json_loads(end->output, 0, NULL);
  if (!json_is_string(json_object_get(result, "status"))) {
    json_decref(result);
    return NULL;
  }
  return result;
}

Cost row_cost(const json_t *objective, const Scale *scale) {
  DecimalText text;
  const size_t size =
      json_dumpb(objective, text.text, sizeof text.text, JSON_ENCODE_ANY | RESULT_PRECISION);
  Decimal number = {0};
  decimal_parse((Span){text.text, text.text + MIN(size, sizeof text.text)}, &number);
  return scale_cost(scale, number);
}

static bool failed_by(const json_t *result, const char *kind) {
  const char *actual = json_string_value(json_object_get(result, "error_kind"));
  return actual && strcmp(actual, kind) == 0;
}

static Outcome judge(const JobEnd *end, const json_t *result) {
  const int code = end->process.exit_code;
  if (failed_by(result, "invalid")) {
    return OUTCOME_WRONG;
  }
  if (failed_by(result, "memory")) {
    return OUTCOME_MEMOUT;
  }
  if (end->overstayed || (result && (code == EXIT_UNPROVEN || code == EXIT_UNKNOWN))) {
    return OUTCOME_TIMEOUT;
  }
  if (result && (code == EXIT_OK || code == EXIT_NO)) {
    return OUTCOME_DONE;
  }
  return code == EXIT_USAGE || code == EXIT_FAILED ? OUTCOME_ERROR : OUTCOME_CRASH;
}

static json_t *last_words(const JobEnd *end) {
  const Span said = span_trim(span_of(end->errors));
  char *message = end->process.signal
                      ? text_format("ended by signal %d (%s)", end->process.signal,
                                    strsignal(end->process.signal))
                      : text_format("%.*s", (int)MIN(span_size(said), MESSAGE_BYTES), said.begin);
  json_t *text = *message ? row_text(message) : json_null();
  memory_free(message);
  return text;
}

void row_add_end(json_t *row, const JobEnd *end, json_t *left_out) {
  json_t *result = row_parse_result(end);
  const Outcome outcome = judge(end, result);
  if (!result) {
    result =
        json_pack("{s:s,s:n,s:n,s:n,s:[],s:n,s:f,s:n,s:o}", "status", status_name(STATUS_UNKNOWN),
                  "objective", "lower_bound", "at_most", "solved_by", "assist", "seconds",
                  end->seconds, "model", "error", last_words(end));
  }
  json_object_set_new(row, "outcome", json_string(outcome_name(outcome)));
  const char *key;
  json_t *value;
  json_object_foreach(result, key, value) {
    if (!json_object_get(left_out, key) && !json_object_get(row, key)) {
      json_object_set(row, key, value);
    }
  }
  json_decref(result);
  const Process *process = &end->process;
  json_object_update_new(
      row,
      json_pack("{s:f,s:f,s:I,s:o}", "wall_seconds", end->seconds, "cpu_seconds",
                process->cpu_seconds, "peak_bytes", (json_int_t)process->peak_bytes, "exit_code",
                process->signal ? json_null() : json_integer(process->exit_code)));
}

static json_t *processor_name(const char *fallback) {
  FILE *about = fopen("/proc/cpuinfo", "r");
  json_t *name = NULL;
  for (char line[256]; about && !name && fgets(line, sizeof line, about);) {
    if (span_starts_with(span_of(line), "model name") && strstr(line, ": ")) {
      line[strcspn(line, "\n")] = '\0';
      name = row_text(strstr(line, ": ") + 2);
    }
  }
  if (about) {
    fclose(about);
  }
  return name ? name : row_text(fallback);
}

static json_t *describe_versions(void) {
  json_t *versions = json_pack("{s:s}", "gridc", GRIDC_VERSION);
  const Backend *backend;
  for (size_t i = 0; (backend = backend_at(i)); i++) {
    if (backend->sat || backend->mip) {
      const char *version = backend->sat ? backend->sat->version() : backend->mip->version();
      json_object_set_new(versions, backend->name, json_string(version));
    }
  }
  return versions;
}

json_t *row_describe_setup(void) {
  struct utsname names = {0};
  uname(&names);
  char *system = text_format("%s %s", names.sysname, names.release);
  json_t *setup = json_pack(
      "{s:o,s:{s:o,s:o,s:i,s:I,s:o}}", "versions", describe_versions(), "machine", "host",
      row_text(names.nodename), "cpu", processor_name(names.machine), "cores",
      parallel_core_count(), "memory_bytes",
      (json_int_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), "system", row_text(system));
  memory_free(system);
  return setup;
}
