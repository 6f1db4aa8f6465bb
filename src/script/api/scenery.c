// Scenery.
#include "script/api/api.h"

const rp_topic rp_scenery_topic = {"Scenery", NULL, 0, {0}};
