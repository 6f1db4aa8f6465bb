// Who may use a type in the world's present mode. Both report a refusal.
#pragma once

#include "world/state.h"

bool rp_type_may_read(const rp_world *world, const rp_type_info *info);
bool rp_type_may_write(const rp_world *world, const rp_type_info *info);
