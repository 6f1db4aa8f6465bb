// Drawing a host's frames to a page's canvas, on the one thread that there is.
#include "web/page.h"

#include "base/memory.h"
#include "base/real_time.h"
#include "base/report.h"
#include "present/mailbox.h"
#include "render/governor.h"
#include "settings/meter.h"
#include "web/voices.h"

#include <emscripten/html5.h>
#include <stdlib.h>

enum {
    UPLOAD_BYTES_PER_FRAME = 4 << 20
};

#define LATE_FRAME_SECONDS 0.025

struct rp_page {
    rp_host *host;
    const rp_services *services;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    rp_renderer *renderer; ///< Null while the context is lost.
    rp_governor governor;
    rp_page_voices voices;
};

static bool take_graphics(rp_page *page) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false; // The renderer has its own.
    page->context = emscripten_webgl_create_context("#game", &attributes);
    if (page->context <= 0 || emscripten_webgl_make_context_current(page->context) != 0) {
        rp_report_error(page->services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "this browser gives the game no WebGL2");
        return false;
    }
    page->renderer = rp_renderer_create(page->services);
    return page->renderer != NULL;
}

static void drop_graphics(rp_page *page) {
    rp_renderer_destroy(page->renderer);
    if (page->context > 0) {
        emscripten_webgl_destroy_context(page->context);
    }
    page->renderer = NULL;
    page->context = 0;
}

rp_page *rp_page_open(rp_host *host) {
    const rp_services *services = rp_frontend_services(host);
    rp_page *page = RP_NEW(&services->allocator, rp_page);
    if (!page) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    page->host = host;
    page->services = services;
    if (!take_graphics(page)) {
        rp_page_close(page);
        return NULL;
    }
    return page;
}

void rp_page_close(rp_page *page) {
    if (page) {
        drop_graphics(page);
        rp_free(&page->services->allocator, page);
    }
}

void rp_page_send(rp_page *page, rp_command_kind kind, uint32_t number, const char *seed) {
    rp_frontend_send(page->host, (rp_command){.kind = kind,
                                              .has_seed = seed[0] != '\0',
                                              .seed = strtoull(seed, NULL, 10),
                                              .reason = (rp_pause_reason)number,
                                              .is_muted = number != 0,
                                              .quality = (rp_quality)number});
}

static rp_status draw(rp_page *page, const rp_frame *frame, double interval) {
    double start = rp_seconds_now();
    RP_TRY(rp_renderer_draw(page->renderer, frame, page->governor.quality));
    rp_renderer_show(page->renderer);
    // A page cannot wait for the graphics card, whose time shows only in frames that come late.
    rp_governor_observe(&page->governor,
                        interval > LATE_FRAME_SECONDS ? interval : rp_seconds_now() - start);
    if (rp_renderer_upload_coming(page->renderer, frame, UPLOAD_BYTES_PER_FRAME)) {
        rp_frontend_uploaded(page->host, frame->number);
    }
    rp_frame_meter_complete(rp_frontend_meter(page->host), rp_seconds_now());
    return RP_OK;
}

void rp_page_draw(rp_page *page, uint32_t width, uint32_t height, double interval) {
    rp_mailbox *mailbox = rp_frontend_mailbox(page->host); // There is none early in loading.
    // The event that tells of a loss comes a little later.
    if (!mailbox || !page->renderer || emscripten_is_webgl_context_lost(page->context)) {
        return;
    }
    rp_status status = rp_frontend_publish(page->host, width, height);
    const rp_frame *frame = status == RP_OK ? rp_mailbox_take(mailbox) : NULL;
    status = frame ? draw(page, frame, interval) : status;
    rp_frontend_frame_ended(page->host, status);
    if (status == RP_OK && rp_frontend_wants_warming(page->host)) {
        rp_page_send(page, RP_COMMAND_WARMED, 0, "");
    }
}

void rp_page_lose_graphics(rp_page *page) {
    drop_graphics(page);
    rp_page_send(page, RP_COMMAND_PAUSE, RP_PAUSE_GRAPHICS, "");
}

void rp_page_regain_graphics(rp_page *page) {
    if (page->renderer || take_graphics(page)) {
        rp_page_send(page, RP_COMMAND_RESUME, RP_PAUSE_GRAPHICS, "");
    }
}

const double *rp_page_hear(rp_page *page) {
    rp_page_list_voices(page->host, &page->voices);
    return &page->voices.is_paused;
}
