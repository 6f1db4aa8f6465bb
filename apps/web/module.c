// Linked with a game's C code, whose declarations it gathers.
#include <reprise/module.h>

RP_MODULE(game);
