// Assets in memory.
#include "assets/data.h"
