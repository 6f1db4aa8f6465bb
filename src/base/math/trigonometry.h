// Trigonometry that the engine uses and games do not.
#pragma once

/// Whole turns are taken off in degrees, where that is exact. So multiples of 90 give exactly 0 and
/// 1, and at odd multiples of 45 the two results have the same size.
void rp_sincos_degrees(double degrees, double *sine, double *cosine);
