// Settings.
#include "reprise/settings.h"
