// The whole public API.
#pragma once

#include "reprise/actor.h"
#include "reprise/behaviour.h"
#include "reprise/checkpoint.h"
#include "reprise/commands.h"
#include "reprise/component.h"
#include "reprise/input.h"
#include "reprise/module.h"
#include "reprise/query.h"
#include "reprise/random.h"
#include "reprise/sim.h"
#include "reprise/system.h"
#include "reprise/values.h"
#include "reprise/vector.h"
#include "reprise/world.h"
