// Settings.
#include "script/api/api.h"

const rp_topic rp_settings_topic = {"Settings", NULL, 0, {0}};
