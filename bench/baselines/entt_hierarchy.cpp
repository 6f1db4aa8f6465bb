// EnTT propagating transforms: one pass over an owning group that is sorted by depth.
#include "baselines/registry.h"

#include <vector>

namespace {

struct Node {
    uint32_t parent; ///< Its place in the sorted group, which spares a look-up by handle.
    uint32_t moved;  ///< The last pass in which it moved: a dirty flag that needs no clearing.
};

struct Local {
    rp_transform value;
};

struct World {
    rp_transform value;
};

struct Forest {
    explicit Forest(size_t size) : nodes(size) {
        registry.create(nodes.begin(), nodes.end());
        for (size_t i = 0; i < size; i++) {
            registry.emplace<Node>(nodes[i], NO_PARENT, 0u);
            registry.emplace<Local>(nodes[i], local_transform_of(i, 0));
            registry.emplace<World>(nodes[i]);
        }
        sort_by_depth();
        propagate_all();
    }

    /// Within a level, children go in the order of their parents, so no read jumps about.
    void sort_by_depth() {
        std::vector<std::vector<uint32_t>> children(nodes.size());
        std::vector<uint32_t> order, rank(nodes.size());
        for (uint32_t i = 0; i < nodes.size(); i++) {
            uint32_t parent = parent_of(i, nodes.size());
            (parent == NO_PARENT ? order : children[parent]).push_back(i);
        }
        for (uint32_t i = 0; i < order.size(); i++) {
            uint32_t node = order[i];
            rank[entt::to_entity(nodes[node])] = i;
            for (uint32_t child : children[node]) {
                registry.get<Node>(nodes[child]).parent = i;
                order.push_back(child);
            }
        }
        registry.group<Node, Local, World>().sort([&](Entity a, Entity b) {
            return rank[entt::to_entity(a)] < rank[entt::to_entity(b)];
        });
    }

    void propagate_all() {
        const auto worlds = registry.storage<World>().cbegin();
        registry.group<Node, Local, World>().each([&](Node &node, Local &local, World &world) {
            world.value = node.parent == NO_PARENT
                              ? local.value
                              : rp_transform_compose(worlds[node.parent].value, local.value);
        });
    }

    uint64_t digest() {
        uint64_t sum = 0;
        for (size_t i = 0; i < nodes.size(); i++) {
            sum += hash_bytes(i, &registry.get<World>(nodes[i]), sizeof(World));
        }
        return sum;
    }

    Registry registry;
    std::vector<Entity> nodes;
};

struct AllMoved : Forest {
    using Forest::Forest;

    void prepare(uint32_t repeat) {
        for (size_t i = 0; i < nodes.size(); i++) {
            registry.get<Local>(nodes[i]).value = local_transform_of(i, repeat + 1);
        }
    }

    void run() {
        propagate_all();
    }
};

struct FewMoved : Forest {
    using Forest::Forest;

    void prepare(uint32_t repeat) {
        pass = repeat + 1;
        for (size_t i = 0; i < nodes.size() / SPARSE_SHARE; i++) {
            uint32_t node = moved_node(i, repeat, nodes.size());
            registry.get<Local>(nodes[node]).value = local_transform_of(node, pass);
            registry.get<Node>(nodes[node]).moved = pass;
        }
    }

    void run() {
        const auto links = registry.storage<Node>().cbegin();
        const auto worlds = registry.storage<World>().cbegin();
        const uint32_t now = pass;
        registry.group<Node, Local, World>().each([&](Node &node, Local &local, World &world) {
            if (node.parent == NO_PARENT) {
                if (node.moved == now) {
                    world.value = local.value;
                }
            } else if (node.moved == now || links[node.parent].moved == now) {
                node.moved = now;
                world.value = rp_transform_compose(worlds[node.parent].value, local.value);
            }
        });
    }

    uint32_t pass = 0;
};

} // namespace

const bench_side entt_hierarchy = side_of<AllMoved>();
const bench_side entt_hierarchy_sparse = side_of<FewMoved>();
