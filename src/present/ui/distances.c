// An outline is cut into short straight pieces, and each measures only the texels near it.
// FreeType's own fields take many times as long, which stalls the frame that opens a menu.
#include "present/ui/distances.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <math.h>

enum {
    MOST_PIECES = 8192
};

#define LONGEST_PIECE 3.0f
#define LONGEST_BEND 2.0f

/// Points are in texels from the field's top left.
typedef struct tracer {
    const rp_allocator *allocator;
    rp_distances *work;
    float scale;
    rp_letter_field field;
    rp_vec2 pen;
} tracer;

static rp_vec2 point_of(const tracer *trace, const FT_Vector *point) {
    return (rp_vec2){(float)point->x * trace->scale - (float)trace->field.left,
                     (float)-point->y * trace->scale - (float)trace->field.top};
}

// Adds the Bézier curve from the pen through `count` more points. Not zero on failure.
static int add_curve(tracer *trace, const FT_Vector *const *more, int count) {
    rp_vec2 controls[4] = {trace->pen};
    float length = 0;
    for (int i = 1; i <= count; i++) {
        controls[i] = point_of(trace, more[i - 1]);
        float x = controls[i].x - controls[i - 1].x, y = controls[i].y - controls[i - 1].y;
        length += sqrtf(x * x + y * y);
    }
    int steps = (int)ceilf(length / (count == 1 ? LONGEST_PIECE : LONGEST_BEND));
    for (int step = 1; step <= steps; step++) {
        float t = (float)step / (float)steps;
        rp_vec2 at[4];
        memcpy(at, controls, sizeof at);
        for (int left = count; left > 0; left--) {
            for (int i = 0; i < left; i++) {
                at[i] = (rp_vec2){at[i].x * (1 - t) + at[i + 1].x * t,
                                  at[i].y * (1 - t) + at[i + 1].y * t};
            }
        }
        if (trace->work->pieces.count == MOST_PIECES ||
            !RP_ARRAY_PUSH(trace->allocator, &trace->work->pieces,
                           (rp_vec4){trace->pen.x, trace->pen.y, at[0].x, at[0].y})) {
            return 1;
        }
        trace->pen = at[0];
    }
    return 0;
}

static int move_to(const FT_Vector *to, void *user) {
    ((tracer *)user)->pen = point_of(user, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *user) {
    return add_curve(user, &to, 1);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user) {
    return add_curve(user, (const FT_Vector *[]){control, to}, 2);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user) {
    return add_curve(user, (const FT_Vector *[]){first, second, to}, 3);
}

// How many times the outline goes round each texel's centre.
static void find_windings(rp_distances *work, size_t width, size_t area) {
    int8_t *windings = memset(work->windings.items, 0, area);
    for (size_t i = 0; i < work->pieces.count; i++) {
        rp_vec4 piece = work->pieces.items[i];
        size_t end = (size_t)ceilf(RP_MAX(piece.y, piece.w) - 0.5f);
        for (size_t row = (size_t)ceilf(RP_MIN(piece.y, piece.w) - 0.5f); row < end; row++) {
            float x =
                piece.x + ((float)row + 0.5f - piece.y) * (piece.z - piece.x) / (piece.w - piece.y);
            int8_t *first_after = &windings[row * width + (size_t)ceilf(x - 0.5f)];
            *first_after = (int8_t)(*first_after + (piece.w > piece.y ? 1 : -1));
        }
    }
    for (size_t i = 1; i < area; i++) {
        windings[i] = (int8_t)(windings[i] + windings[i - 1]);
    }
}

// Where contours overlap, as in variable fonts, a piece inside another contour is no edge.
static bool is_buried(const rp_distances *work, size_t width, rp_vec4 piece, rp_vec2 normal) {
    float x = (piece.x + piece.z) / 2, y = (piece.y + piece.w) / 2;
    const int8_t *windings = work->windings.items;
    return windings[(size_t)(y + normal.y) * width + (size_t)(x + normal.x)] *
               windings[(size_t)(y - normal.y) * width + (size_t)(x - normal.x)] >
           1;
}

static void measure_near(rp_distances *work, size_t width, rp_vec4 piece) {
    rp_vec2 along = {piece.z - piece.x, piece.w - piece.y};
    float square = along.x * along.x + along.y * along.y, length = sqrtf(square);
    if (square < 1e-8f ||
        is_buried(work, width, piece, (rp_vec2){-along.y / length, along.x / length})) {
        return;
    }
    int left = (int)RP_MIN(piece.x, piece.z) - RP_FIELD_REACH,
        right = (int)RP_MAX(piece.x, piece.z) + RP_FIELD_REACH;
    int top = (int)RP_MIN(piece.y, piece.w) - RP_FIELD_REACH,
        bottom = (int)RP_MAX(piece.y, piece.w) + RP_FIELD_REACH;
    for (int row = top; row <= bottom; row++) {
        float *squares = work->squares.items + (size_t)row * width;
        for (int column = left; column <= right; column++) {
            float x = (float)column + 0.5f - piece.x, y = (float)row + 0.5f - piece.y;
            float t = (x * along.x + y * along.y) * (1 / square);
            t = RP_MAX(t, 0.0f);
            t = RP_MIN(t, 1.0f);
            x -= t * along.x;
            y -= t * along.y;
            squares[column] = RP_MIN(x * x + y * y, squares[column]);
        }
    }
}

rp_letter_field rp_distances_draw(const rp_allocator *allocator, rp_distances *work,
                                  FT_Outline *outline, float scale) {
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    // One texel beyond the reach, so that rounding never leads outside.
    int margin = RP_FIELD_REACH + 1;
    rp_letter_field field = {.left = (int)floorf((float)box.xMin * scale) - margin,
                             .top = (int)floorf((float)-box.yMax * scale) - margin};
    field.width = (int)ceilf((float)box.xMax * scale) + margin - field.left;
    field.height = (int)ceilf((float)-box.yMin * scale) + margin - field.top;
    size_t width = (size_t)field.width, area = width * (size_t)field.height;
    work->pieces.count = 0;
    if (FT_Outline_Decompose(outline, &steps, &(tracer){allocator, work, scale, field, {0, 0}}) !=
            0 ||
        !RP_ARRAY_RESERVE(allocator, &work->squares, area) ||
        !RP_ARRAY_RESERVE(allocator, &work->windings, area) ||
        !RP_ARRAY_RESERVE(allocator, &work->texels, area)) {
        return (rp_letter_field){0};
    }
    find_windings(work, width, area);
    for (size_t i = 0; i < area; i++) {
        work->squares.items[i] = RP_FIELD_REACH * RP_FIELD_REACH;
    }
    for (size_t i = 0; i < work->pieces.count; i++) {
        measure_near(work, width, work->pieces.items[i]);
    }
    for (size_t i = 0; i < area; i++) {
        float distance = sqrtf(work->squares.items[i]) * (127.4f / RP_FIELD_REACH);
        work->texels.items[i] =
            (uint8_t)(128.5f + (work->windings.items[i] ? distance : -distance));
    }
    field.texels = work->texels.items;
    return field;
}

void rp_distances_free(const rp_allocator *allocator, rp_distances *work) {
    RP_ARRAY_FREE(allocator, &work->pieces);
    RP_ARRAY_FREE(allocator, &work->squares);
    RP_ARRAY_FREE(allocator, &work->windings);
    RP_ARRAY_FREE(allocator, &work->texels);
}
