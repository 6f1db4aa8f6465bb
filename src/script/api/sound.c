// Sound.
#include "script/api/api.h"

const rp_topic rp_sound_topic = {"Sound", NULL, 0, {0}};
