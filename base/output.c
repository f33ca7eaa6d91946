#include "base/output.h"

#include "base/compression.h"
#include "base/deadline.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const Output *output, int code, Error *error) {
  return FAIL(error, ERROR_FAILURE, "cannot write %s: %s", output->name, strerror(code));
}

const char *scratch_folder(void) {
  const char *folder = getenv("TMPDIR");
  return folder && *folder ? folder : "/tmp";
}

static FILE *stream_on(int file, const char *mode) {
  FILE *stream = file < 0 ? NULL : fdopen(file, mode);
  if (file >= 0 && !stream) {
    close(file);
  }
  return stream;
}

FILE *scratch_file(void) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/gridc-XXXXXX", scratch_folder());
  const int file = mkostemp(path, O_CLOEXEC);
  if (file >= 0) {
    unlink(path);
  }
  return stream_on(file, "w+");
}

// With its last slash.
static int folder_size_of(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash + 1 - path) : 0;
}

// A new string: where the path's links lead, whether or not a file is there yet.
static char *follow_links(const char *path) {
  char *place = text_format("%s", path), link[PATH_MAX];
  for (ssize_t size; (size = readlink(place, link, sizeof link)) > 0;) {
    char *next =
        text_format("%.*s%.*s", link[0] == '/' ? 0 : folder_size_of(place), place, (int)size, link);
    memory_free(place);
    place = next;
  }
  return place;
}

static int open_temporary(Output *output) {
  const int folder_size = folder_size_of(output->target);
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

static void drop_temporary(Output *output) {
  if (output->temporary) {
    unlink(output->temporary);
  }
  memory_free(output->temporary);
  output->temporary = NULL;
  output->nameless = false;
}

// Where no new file can stand in for the old one, with its owner, the old one is written over.
static FILE *open_replacement(Output *output, const struct stat *old) {
  const int file = open_temporary(output);
  if (file < 0 && errno != EACCES) {
    return NULL;
  }
  if (file >= 0 && fchown(file, old->st_uid, old->st_gid) == 0) {
    fchmod(file, old->st_mode & 0777);
    return stream_on(file, "w");
  }
  if (file >= 0) {
    close(file);
  }
  drop_temporary(output);
  return scratch_file();
}

static bool is_written_in_place(const char *path) {
  struct stat status;
  return span_starts_with(span_of(path), "/dev/std") ||
         span_starts_with(span_of(path), "/dev/fd/") ||
         (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

// NULL, with errno, on failure.
static FILE *open_file(Output *output, const char *path) {
  if (is_written_in_place(path)) {
    return stream_on(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), "w");
  }
  struct stat old;
  const bool exists = stat(path, &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    return NULL;
  }
  if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
    return NULL;
  }
  output->target = follow_links(path);
  return exists ? open_replacement(output, &old) : stream_on(open_temporary(output), "w");
}

bool output_open(Output *output, const char *path, Error *error) {
  if (!path || strcmp(path, "-") == 0) {
    *output = (Output){.stream = stdout, .name = "standard output", .file = stdout};
    return true;
  }
  *output = (Output){.name = path};
  output->file = open_file(output, path);
  output->stream = output->file ? compression_open(path, output->file) : NULL;
  if (!output->stream) {
    cannot_write(output, errno, error);
    return output_close(output, false, error);
  }
  return true;
}

bool output_is_writable(const char *path, Error *error) {
  Output output = {.name = path};
  const bool writable = is_written_in_place(path)
                            ? access(path, W_OK) == 0
                            : (output.file = open_file(&output, path)) != NULL;
  const int code = errno;
  output_close(&output, false, error);
  return writable || cannot_write(&output, code, error);
}

static bool give_name(const Output *output) {
  char link[64];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(output->file));
  return linkat(AT_FDCWD, link, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

// The room is taken first, so that a full disk leaves the old content alone.
static bool copy_over_target(const Output *output) {
  const off_t size = ftello(output->file);
  FILE *target = stream_on(open(output->target, O_WRONLY | O_CLOEXEC), "w");
  if (!target) {
    return false;
  }
  errno = size > 0 ? posix_fallocate(fileno(target), 0, size) : 0;
  bool whole = errno == 0 && fseeko(output->file, 0, SEEK_SET) == 0;
  char chunk[BUFSIZ];
  while (whole && !feof(output->file)) {
    const size_t got = fread(chunk, 1, sizeof chunk, output->file);
    whole = !ferror(output->file) && fwrite(chunk, 1, got, target) == got;
  }
  whole = whole && ftruncate(fileno(target), size) == 0;
  return fclose(target) == 0 && whole;
}

static bool flush_whole(FILE *stream) {
  return fflush(stream) == 0 && !ferror(stream);
}

bool output_close(Output *output, bool keep, Error *error) {
  bool whole = keep && flush_whole(output->stream);
  if (output->stream && output->stream != output->file) {
    whole = fclose(output->stream) == 0 && whole && flush_whole(output->file);
  }
  whole = whole && (!output->nameless || give_name(output)) &&
          (!output->target || output->temporary || copy_over_target(output));
  // After an earlier failed write, errno most likely still tells why.
  int code = errno ? errno : EIO;
  const bool closed = !output->file || output->file == stdout || fclose(output->file) == 0;
  if (whole &&
      !(closed && (!output->temporary || rename(output->temporary, output->target) == 0))) {
    whole = false;
    code = errno;
  }
  drop_temporary(output);
  memory_free(output->target);
  *output = (Output){.name = output->name};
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

Span path_extension(const char *path) {
  const char *name = path + folder_size_of(path), *end = compression_suffix(name);
  const char *dot = memrchr(name, '.', (size_t)(end - name));
  return (Span){dot ? dot + 1 : end, end};
}

bool path_has_extension(const char *path, const char *extension) {
  Span rest = path_extension(path);
  return span_size(rest) == strlen(extension) && span_take_text(&rest, extension);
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

struct MemoryStream {
  Cleanup cleanup;
  FILE *stream;
  char *text;
  size_t size;
};

static void drop_stream(Cleanup *cleanup) {
  MemoryStream *open = CONTAINER_OF(cleanup, MemoryStream, cleanup);
  if (open->stream) {
    fclose(open->stream);
  }
  free(open->text);
}

void capture_open(Capture *capture) {
  MemoryStream *open = NEW(MemoryStream, 1);
  open->stream = open_memstream(&open->text, &open->size);
  if (!open->stream) {
    memory_exhausted();
  }
  open->cleanup.run = drop_stream;
  memory_add_cleanup(&open->cleanup);
  *capture = (Capture){.stream = open->stream, .open = open};
}

void capture_close(Capture *capture) {
  MemoryStream *open = capture->open;
  if (fflush(open->stream) != 0 || ferror(open->stream)) {
    memory_exhausted();
  }
  *capture = (Capture){.text = CLONE(char, open->text, open->size + 1), .size = open->size};
  memory_withdraw_cleanup(&open->cleanup);
  drop_stream(&open->cleanup);
  memory_free(open);
}
