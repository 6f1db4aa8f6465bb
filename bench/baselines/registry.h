// The EnTT registry and components that its baselines share.
#pragma once

#include "baselines/side.h"
#include "workload.h"

#include <entt/entity/registry.hpp>

/// The size of EnTT's usual handle, with 24 bits of index. The usual 20 end at a million entities.
enum class Entity : uint32_t {
};

struct EntityTraits {
    using value_type = Entity;
    using entity_type = uint32_t;
    using version_type = uint16_t;
    static constexpr entity_type entity_mask = 0xffffff;
    static constexpr entity_type version_mask = 0xff;
};

template <> struct entt::entt_traits<Entity> : entt::basic_entt_traits<EntityTraits> {
    static constexpr size_t page_size = ENTT_SPARSE_PAGE;
};

using Registry = entt::basic_registry<Entity>;

struct Position {
    rp_vec3 value;
};

struct Velocity {
    rp_vec3 value;
};
