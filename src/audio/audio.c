// Sound.
#include "reprise/base.h"
