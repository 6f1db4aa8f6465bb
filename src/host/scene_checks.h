// What the scene layer cannot check, because it comes before physics and presentation.
#pragma once

#include "reprise/scene.h"

extern const rp_scene_checks rp_built_in_checks;
