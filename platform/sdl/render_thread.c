// The thread that draws the mailbox's frames to a window.
#include "sdl/render_thread.h"

#include "base/real_time.h"
#include "base/report.h"
#include "render/governor.h"
#include "reprise/profiler.h"

enum {
    UPLOAD_BYTES_PER_FRAME = 4 << 20
};

static rp_status draw(rp_render_thread *self, const rp_frame *frame, rp_effort quality) {
    RP_ZONE(self->services->profiler, "draw");
    RP_TRY(rp_renderer_draw(self->window->renderer, frame, quality));
    // This keeps the driver from queueing frames, each of which would add to the lag.
    rp_renderer_finish(self->window->renderer);
    return RP_OK;
}

static void draw_frames(rp_render_thread *self) {
    rp_renderer *renderer = self->window->renderer;
    rp_governor governor = {
        .quality = rp_renderer_is_software(renderer) ? RP_EFFORT_FAST : RP_EFFORT_FULL,
    };
    int vsync = -1;
    const rp_frame *frame;
    while ((frame = rp_mailbox_wait(self->mailbox))) {
        SDL_SemPost(self->taken);
        double start = rp_window_seconds();
        if (draw(self, frame, governor.quality) != RP_OK) {
            self->failures++;
            continue;
        }
        // Timed before the swap, which waits for the display.
        rp_governor_observe(&governor, rp_window_seconds() - start);
        if (vsync != self->vsync) {
            vsync = self->vsync;
            SDL_GL_SetSwapInterval(vsync);
        }
        rp_renderer_show(renderer);
        SDL_GL_SwapWindow(self->window->handle);
        self->last_drawn = frame->number;
        if (rp_renderer_upload_coming(renderer, frame, UPLOAD_BYTES_PER_FRAME)) {
            self->last_uploaded = frame->number;
        }
        rp_frame_meter_complete(self->meter, rp_seconds_now());
    }
    rp_frame_meter_stop(self->meter);
}

static int run(void *context) {
    rp_render_thread *self = context;
    if (SDL_GL_MakeCurrent(self->window->handle, self->window->context) != 0) {
        rp_report_error(self->services, RP_CODE_NO_GRAPHICS, RP_NOWHERE,
                        "the graphics driver cannot draw from a second thread: %s", SDL_GetError());
        self->status = RP_REFUSED;
        return 0;
    }
    rp_profiler_name_thread(self->services->profiler, "render");
    draw_frames(self);
    SDL_GL_MakeCurrent(self->window->handle, NULL);
    return 0;
}

rp_status rp_render_thread_start(rp_render_thread *thread) {
    thread->status = RP_OK;
    SDL_GL_MakeCurrent(thread->window->handle, NULL);
    thread->taken = SDL_CreateSemaphore(0);
    thread->thread = thread->taken ? SDL_CreateThread(run, "render", thread) : NULL;
    if (!thread->thread) {
        rp_report_error(thread->services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                        "cannot start the render thread: %s", SDL_GetError());
        SDL_DestroySemaphore(thread->taken);
        return RP_REFUSED;
    }
    return RP_OK;
}

void rp_render_thread_wait(rp_render_thread *thread, uint32_t milliseconds) {
    SDL_SemWaitTimeout(thread->taken, milliseconds);
}

rp_status rp_render_thread_stop(rp_render_thread *thread) {
    rp_mailbox_close(thread->mailbox);
    SDL_WaitThread(thread->thread, NULL);
    SDL_DestroySemaphore(thread->taken);
    rp_mailbox_reopen(thread->mailbox);
    return thread->status;
}
