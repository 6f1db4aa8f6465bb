// The process that plays one playtest for `reprise test`, so that a crash fails only that test.
//
// It is `reprise test PROJECT --child FOLDER --filter FILE`. All that it prints goes to a log in
// the folder, and if it gets to the end it leaves an outcome there.
#pragma once

#include "cli/cli.h"

#define CLI_TEST_LOG "log"
/// A u8 for whether the test is to run twice, a u64 last tick, and rp_playtest_play's hashes.
#define CLI_TEST_OUTCOME "outcome"

cli_exit cli_test_as_child(const cli_call *call);
