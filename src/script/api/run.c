// The run.
#include "script/api/api.h"

const rp_topic rp_run_topic = {"The run", NULL, 0, {0}};
