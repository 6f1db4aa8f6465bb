// Casts and overlaps.
#pragma once
