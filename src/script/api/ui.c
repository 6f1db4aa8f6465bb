// Menus.
#include "script/api/api.h"

const rp_topic rp_ui_topic = {"Menus", NULL, 0, {0}};
