// The folder that a proof is written to.
#pragma once

#include "base/output.h"
#include "driver/proof/manifest.h"

// Fails if the path is no folder, or if a proof there would replace a file that is not a proof's.
bool proof_folder_is_usable(const char *folder, Error *error);

// Makes the folder and its parents as needed, and puts the files in it. If a write fails, all is
// left as it was.
bool proof_folder_fill(const char *folder, const Capture files[PROOF_FILE_COUNT], Error *error);
