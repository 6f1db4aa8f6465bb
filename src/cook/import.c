// Importing.
#include "cook/import.h"
