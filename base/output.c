#include "base/output.h"

#include "base/deadline.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const Output *output, int code, Error *error) {
  return FAIL(error, ERROR_FAILURE, "cannot write %s: %s", output->name, strerror(code));
}

static int open_temporary(Output *output) {
  const char *slash = strrchr(output->target, '/');
  const int folder_size = slash ? (int)(slash + 1 - output->target) : 0;
  output->temporary = text_format("%.*s.gridc-%ld-%.0f", folder_size, output->target,
                                  (long)getpid(), clock_seconds() * 1e9);
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    char *folder = text_format("%.*s.", folder_size, output->target);
    const int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    memory_free(folder);
    output->nameless = file >= 0;
    if (output->nameless) {
      return file;
    }
  }
#endif
  return open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

static int open_descriptor(Output *output, const char *path) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  const bool dangling_link = !exists && lstat(path, &status) == 0;
  const bool open_stream =
      span_starts_with(span_of(path), "/dev/std") || span_starts_with(span_of(path), "/dev/fd/");
  if (dangling_link || open_stream || (exists && !S_ISREG(status.st_mode))) {
    return open(path, O_WRONLY | (open_stream ? 0 : O_CREAT) | O_APPEND | O_CLOEXEC, 0666);
  }
  if (!exists) {
    output->target = text_format("%s", path);
    return open_temporary(output);
  }
  // A link stays a link, and the file keeps its permissions.
  char real[PATH_MAX];
  output->target = access(path, W_OK) == 0 && realpath(path, real) ? text_format("%s", real) : NULL;
  const int file = output->target ? open_temporary(output) : -1;
  if (file >= 0) {
    fchmod(file, status.st_mode & 0777);
  }
  return file;
}

static void forget_paths(Output *output) {
  memory_free(output->target);
  memory_free(output->temporary);
  output->target = output->temporary = NULL;
}

bool output_open(Output *output, const char *path, Error *error) {
  if (!path || strcmp(path, "-") == 0) {
    *output = (Output){.stream = stdout, .name = "standard output"};
    return true;
  }
  *output = (Output){.name = path};
  const int file = open_descriptor(output, path);
  if (file < 0) {
    const int code = errno;
    forget_paths(output);
    return cannot_write(output, code, error);
  }
  output->stream = fdopen(file, "w");
  if (!output->stream) {
    memory_exhausted();
  }
  return true;
}

static bool give_name(const Output *output) {
  char link[64];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(output->stream));
  return linkat(AT_FDCWD, link, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool output_close(Output *output, bool keep, Error *error) {
  // After an earlier failed write, errno most likely still tells why.
  bool whole = keep && fflush(output->stream) == 0 && !ferror(output->stream);
  whole = whole && (!output->nameless || give_name(output));
  int code = errno ? errno : EIO;
  const bool closed = output->stream == stdout || fclose(output->stream) == 0;
  if (whole && !(closed && (!output->target || rename(output->temporary, output->target) == 0))) {
    whole = false;
    code = errno;
  }
  if (!whole && output->temporary) {
    unlink(output->temporary);
  }
  forget_paths(output);
  output->stream = NULL;
  return whole || (keep && cannot_write(output, code, error));
}

int64_t output_correctable_place(FILE *stream) {
  const int file = fileno(stream);
  struct stat status;
  const bool plain = file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
  return plain && !(fcntl(file, F_GETFL) & O_APPEND) ? ftello(stream) : -1;
}

bool output_correct(FILE *stream, int64_t place, Span bytes) {
  const off_t end = ftello(stream);
  return fseeko(stream, place, SEEK_SET) == 0 &&
         fwrite(bytes.begin, 1, span_size(bytes), stream) == span_size(bytes) &&
         fseeko(stream, end, SEEK_SET) == 0;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot + 1, extension) == 0;
}

void output_markup_text(FILE *stream, const char *text) {
  for (Span rest = span_of(text); rest.begin < rest.end;) {
    const size_t size = span_character_size(rest);
    const uint8_t first = (uint8_t)*rest.begin;
    if (size == 0 || (first < ' ' && first != '\n' && first != '\t')) {
      fputs("&#xfffd;", stream); // XML has no way to write these
    } else if (strchr("<>&\"'", first)) {
      fprintf(stream, "&#%d;", first);
    } else {
      fwrite(rest.begin, 1, size, stream);
    }
    rest.begin += MAX(size, 1);
  }
}

bool output_has_colour(FILE *stream) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return isatty(fileno(stream)) && !(refusal && *refusal) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}

char *text_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int size = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *text = NEW(char, size + 1);
  va_start(arguments, format);
  vsnprintf(text, (size_t)size + 1, format, arguments);
  va_end(arguments);
  return text;
}

void capture_open(Capture *capture) {
  *capture = (Capture){0};
  capture->stream = open_memstream(&capture->text, &capture->size);
  if (!capture->stream) {
    memory_exhausted();
  }
}

void capture_close(Capture *capture) {
  const bool failed = ferror(capture->stream);
  if (fclose(capture->stream) != 0 || failed || !capture->text) {
    memory_exhausted();
  }
  char *const collected = capture->text;
  *capture = (Capture){NULL, CLONE(char, collected, capture->size + 1), capture->size};
  free(collected);
}
