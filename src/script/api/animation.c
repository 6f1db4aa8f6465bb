// Animation.
#include "script/api/api.h"

const rp_topic rp_animation_topic = {"Animation", NULL, 0, {0}};
