// The character controller's component.
#include "reprise/character.h"

RP_COMPONENT_DEFINE(rp_character, .name = "character", .doc = "Walks among bodies as a capsule");
