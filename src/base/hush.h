// Throwing away what the process prints to standard output, for a while.
#pragma once

typedef struct rp_hush {
    int output;
} rp_hush;

rp_hush rp_hush_begin(void);
void rp_hush_end(rp_hush hush);
