// A game in a page: the part that is C. The scripts in page/ call these, and the host's front end.
#pragma once

#include "host/frontend.h"

typedef struct rp_page rp_page;

/// Takes the WebGL2 context of the canvas with the id "game". Null on failure.
RP_API rp_page *rp_page_open(rp_host *host);

/// Deletes every object of the context, and leaves the context itself. Null is ignored.
RP_API void rp_page_close(rp_page *page);

/// `number` is the reason, the quality or whether to mute. `seed` is decimal, or empty for none.
RP_API void rp_page_send(rp_page *page, rp_command_kind kind, uint32_t number, const char *seed);

/// Publishes a frame and draws it. `interval` is the time since the last one, in seconds.
RP_API void rp_page_draw(rp_page *page, uint32_t width, uint32_t height, double interval);

/// For when the context has been lost, and when it is back.
RP_API void rp_page_lose_graphics(rp_page *page);
RP_API void rp_page_regain_graphics(rp_page *page);

/// What to play now: see voices.h. It lasts until the host next does anything.
RP_API const double *rp_page_hear(rp_page *page);
