// All three files are written out in full before the first takes the place of an older one.
#include "driver/proof/folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(const char *folder, ProofFile file) {
  char *path = proof_file_path(folder, file);
  struct stat status;
  const bool found = lstat(path, &status) == 0;
  memory_free(path);
  return found;
}

static bool starts_with(const char *folder, ProofFile file, const char *mark) {
  char *path = proof_file_path(folder, file);
  struct stat status;
  FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
  memory_free(path);
  if (stream == NULL) {
    return false;
  }
  char start[32];
  const size_t size = fread(start, 1, sizeof start, stream);
  fclose(stream);
  return span_starts_with((Span){start, start + size}, mark);
}

bool proof_folder_is_usable(const char *folder, Error *error) {
  struct stat status;
  if (folder[0] == '\0' || (stat(folder, &status) == 0 && !S_ISDIR(status.st_mode))) {
    return FAIL(error, ERROR_FAILURE, "cannot write the proof: %s is not a folder",
                span_quote(span_of(folder)).text);
  }
  // Lemmas bear no mark of their own.
  const bool has_manifest = starts_with(folder, PROOF_MANIFEST, PROOF_MARK " ");
  const bool has_claim = starts_with(folder, PROOF_CLAIM, "c " PROOF_MARK " ");
  for (ProofFile file = 0; file < PROOF_FILE_COUNT; file++) {
    if (!has_manifest && (!has_claim || file == PROOF_MANIFEST) && exists(folder, file)) {
      return FAIL(error, ERROR_FAILURE,
                  "cannot write the proof: %s holds a %s that is not part of a gridc proof", folder,
                  proof_file_name(file));
    }
  }
  return true;
}

// Notes the length of each part of the path that had to be made.
static bool make_folders(char *path, IntVec *made, Error *error) {
  for (size_t size = 1, whole = strlen(path); size <= whole; size++) {
    const char next = path[size];
    if (next == '/' || next == '\0') {
      path[size] = '\0';
      if (mkdir(path, 0777) == 0) {
        vec_push(made, (int32_t)size);
      } else if (errno != EEXIST) {
        return FAIL(error, ERROR_FAILURE, "cannot make the folder %s: %s", path, strerror(errno));
      }
      path[size] = next;
    }
  }
  return true;
}

static bool write_files(const char *folder, const Capture *files, Error *error) {
  char *paths[PROOF_FILE_COUNT] = {0};
  Output outputs[PROOF_FILE_COUNT] = {0};
  bool whole = true;
  for (ProofFile file = 0; whole && file < PROOF_FILE_COUNT; file++) {
    paths[file] = proof_file_path(folder, file);
    whole =
        output_open(&outputs[file], paths[file], error) &&
        ((fwrite(files[file].text, 1, files[file].size, outputs[file].stream) == files[file].size &&
          fflush(outputs[file].stream) == 0) ||
         FAIL(error, ERROR_FAILURE, "cannot write %s: %s", paths[file], strerror(errno)));
  }
  for (ProofFile file = 0; file < PROOF_FILE_COUNT; file++) {
    if (outputs[file].stream != NULL) {
      whole = output_close(&outputs[file], whole, error);
    }
    memory_free(paths[file]);
  }
  return whole;
}

bool proof_folder_fill(const char *folder, const Capture files[PROOF_FILE_COUNT], Error *error) {
  char *path = text_format("%s", folder);
  IntVec made = {0};
  const bool filled = make_folders(path, &made, error) && write_files(folder, files, error);
  while (!filled && made.count > 0) {
    path[made.at[--made.count]] = '\0';
    rmdir(path);
  }
  vec_free(&made);
  memory_free(path);
  return filled;
}
