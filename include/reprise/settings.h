// settings
#pragma once

#include "reprise/behaviour.h"
