// Makes a campaign's runs, each as a process of this program.
#pragma once

#include "lab/bench/campaign.h"
#include "lab/bench/journal.h"

// Makes the runs that the journal lacks, and says how they went unless --quiet. Stops early, which
// is no error, on SIGINT or SIGTERM.
bool campaign_run(Campaign *campaign, Journal *journal, Error *error);
