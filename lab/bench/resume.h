// What a campaign can take over from the rows that its results file already holds.
#pragma once

#include "lab/bench/campaign.h"
#include "lab/bench/journal.h"

// Drops the jobs that have a row, and learns the optima that rows record. Sets *plan to the last
// plan in the file, if there is one; the caller releases it.
bool campaign_resume(Campaign *campaign, Journal *journal, json_t **plan, Error *error);
