// ui
#pragma once

#include "reprise/behaviour.h"
