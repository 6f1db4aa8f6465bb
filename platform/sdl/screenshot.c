// One picture, with no display.
#include "sdl/desktop.h"

#include "base/report.h"
#include "present/mailbox.h"
#include "render/png.h"
#include "sdl/window.h"

static rp_status write_picture(const rp_services *services, rp_renderer *renderer,
                               const rp_frame *frame, const char *path) {
    RP_TRY(rp_renderer_draw(renderer, frame, RP_EFFORT_FULL));
    uint8_t *pixels = rp_allocate(&services->allocator, (size_t)frame->width * frame->height * 4);
    if (!pixels) {
        return rp_report_out_of_memory(services);
    }
    rp_renderer_read(renderer, pixels);
    rp_status status = rp_png_write(services, path, pixels, frame->width, frame->height);
    rp_free(&services->allocator, pixels);
    return status;
}

rp_status rp_desktop_screenshot(rp_host *host, const char *path) {
    const rp_services *services = rp_frontend_services(host);
    rp_window_settings settings = rp_frontend_window(host);
    RP_TRY(rp_frontend_publish(host, settings.width, settings.height));
    const rp_frame *frame = rp_mailbox_take(rp_frontend_mailbox(host));
    assert(frame);
    rp_window window;
    RP_TRY(rp_window_open_offscreen(services, &window));
    rp_status status = write_picture(services, window.renderer, frame, path);
    rp_window_close(&window);
    return status;
}
