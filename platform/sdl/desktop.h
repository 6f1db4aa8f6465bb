// The desktop platform: a window and its devices, or a picture with no display.
#pragma once

#include "host/frontend.h"

/// Opens a window and plays until the run is over or the player quits. Call it on the main
/// thread. Fails with RP_CODE_NO_DISPLAY or RP_CODE_NO_GRAPHICS before any time has passed.
rp_status rp_desktop_play(rp_host *host);

/// Writes the picture as it is now, at the size of the window settings, to a PNG file. It needs
/// no display. Call it before or after rp_desktop_play, not during it.
rp_status rp_desktop_screenshot(rp_host *host, const char *path);
