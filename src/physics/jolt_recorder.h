// Carries Jolt's saved state to a buffer and back. C++, for the shim only.
#pragma once

#include "physics/jolt_types.h"
extern "C" {
#include "base/buffer.h"
}

#include <Jolt/Physics/StateRecorder.h>

// Jolt moves a few bytes a call, where a memcpy of unknown size costs more than the copying.
inline void copy_piece(void *to, const void *from, size_t size) {
    switch (size) {
    case 4:
        memcpy(to, from, 4);
        break;
    case 8:
        memcpy(to, from, 8);
        break;
    case 12:
        memcpy(to, from, 12);
        break;
    case 16:
        memcpy(to, from, 16);
        break;
    default:
        memcpy(to, from, size);
    }
}

struct Recorder final : JPH::StateRecorder {
    rp_buffer *buffer = nullptr;
    rp_reader *reader = nullptr;

    explicit Recorder(rp_buffer *output) : buffer(output) {
    }

    explicit Recorder(rp_reader *input) : reader(input) {
    }

    void WriteBytes(const void *bytes, size_t size) override {
        if (void *end = rp_buffer_extend(buffer, size)) {
            copy_piece(end, bytes, size);
        }
    }

    void ReadBytes(void *bytes, size_t size) override {
        if (size > reader->left || (size == sizeof(uint16_t) && !is_point_count(reader->next))) {
            *reader = {reader->next, 0, true};
            memset(bytes, 0, size);
            return;
        }
        copy_piece(bytes, reader->next, size);
        reader->next += size;
        reader->left -= size;
    }

    bool IsEOF() const override {
        return IsFailed();
    }

    bool IsFailed() const override {
        return reader ? reader->failed : buffer->failed;
    }

    // The only 16-bit value is a manifold's number of points, which Jolt would use unchecked.
    static bool is_point_count(const char *bytes) {
        uint16_t count;
        memcpy(&count, bytes, sizeof count);
        return count >= 1 && count <= JPH::ContactConstraintManager::MaxContactPoints;
    }
};
