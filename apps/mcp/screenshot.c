// The tool that takes a picture, with no display.
#include "base/report.h"
#include "edit/sight.h"
#include "mcp/tools.h"
#include "render/png.h"

enum {
    LONGEST_SIDE = 4096,
    FRAMED_DESCENDANTS = 10000,
};

static rp_status choose_lens(const mcp_call *call, float aspect, rp_lens *lens) {
    rp_entity focus;
    float from[3], at[3] = {0};
    RP_TRY(mcp_find_actor(call, "focus", &focus));
    rp_fly_camera camera = {.pitch = -25, .yaw = 30};
    if (!rp_entity_is_null(focus)) {
        rp_fly_frame(&camera,
                     rp_actor_tree_box(rp_editor_world(call->editor), focus, FRAMED_DESCENDANTS));
    }
    bool has_target = rp_argument_floats(call->arguments, "look_at", at);
    bool has_position = rp_argument_floats(call->arguments, "position", from);
    if (has_position) {
        camera =
            rp_fly_looking(rp_vec3_make(from[0], from[1], from[2]),
                           has_target ? rp_vec3_make(at[0], at[1], at[2]) : rp_fly_pivot(&camera));
    } else if (has_target) {
        return mcp_refuse(call, RP_CODE_MISSING_KEY,
                          "\"look_at\" needs a \"position\" to look from");
    }
    *lens = (rp_lens){.use = has_position || !rp_entity_is_null(focus) ? RP_LENS_REPLACES
                                                                       : RP_LENS_UNUSED,
                      .view = rp_fly_view(&camera, aspect)};
    return RP_OK;
}

static const rp_frame *publish(const mcp_call *call, const rp_lens *lens, uint32_t width,
                               uint32_t height) {
    rp_host *host = call->editor->play.host;
    if (!host) {
        return rp_stage_publish(call->editor->stage,
                                (rp_publish_desc){.width = width, .height = height, .lens = *lens});
    }
    rp_host_use_lens(host, lens);
    rp_status status = rp_frontend_publish(host, width, height);
    rp_host_use_lens(host, NULL);
    return status == RP_OK ? rp_mailbox_take(rp_frontend_mailbox(host)) : NULL;
}

rp_status mcp_screenshot(mcp_call *call) {
    uint64_t width = rp_argument_whole(call->arguments, "width", 960);
    uint64_t height = rp_argument_whole(call->arguments, "height", 540);
    if (RP_MIN(width, height) < 1 || RP_MAX(width, height) > LONGEST_SIDE) {
        return mcp_refuse(call, RP_CODE_OUT_OF_RANGE, "each side is from 1 to %d pixels",
                          LONGEST_SIDE);
    }
    rp_lens lens;
    rp_window *window = &call->server->window;
    RP_TRY(choose_lens(call, (float)width / (float)height, &lens));
    RP_TRY(window->renderer ? RP_OK : rp_window_open_offscreen(call->services, window));
    const rp_frame *frame = publish(call, &lens, (uint32_t)width, (uint32_t)height);
    RP_TRY(frame ? rp_renderer_draw(window->renderer, frame, RP_EFFORT_FULL) : RP_REFUSED);
    uint8_t *pixels = rp_arena_allocate(&call->arena, (size_t)(width * height * 4));
    RP_TRY(pixels ? RP_OK : rp_report_out_of_memory(call->services));
    rp_renderer_read(window->renderer, pixels);
    mcp_put_whole(call, "width", width);
    mcp_put_whole(call, "height", height);
    return rp_png_put(call->services, pixels, (uint32_t)width, (uint32_t)height, &call->picture);
}
