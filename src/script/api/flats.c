// Debug lines.
#include "script/api/api.h"

const rp_topic rp_flats_topic = {"Debug lines", NULL, 0, {0}};
