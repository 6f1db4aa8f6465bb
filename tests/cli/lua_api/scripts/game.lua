-- Calls every method of cx. Each check runs in a tick of its own, and an assert that fails is a fault.
local checks = require "lib.checks"

---@type game.script
return {
  game = true,
  fields = { passed = 0, expected = #checks },
  resources = { score = { fields = { points = 0 } } },

  launch = function(_, cx)
    cx:define_tag("boss", { label = "Boss" })
    cx:define_archetype("bat", { health = { hp = 5, armor = 2 }, poison = {} })
    local root = cx:spawn { components = { health = { hp = 9 } } }
    cx:spawn { id = "lid", parent = root }
    assert(cx:define_prefab("crate", root))
    cx:despawn(root)

    -- Here each change moves rows at once, and a loop must still visit every entity once.
    cx:spawn_entities(600, { health = { hp = 1 } })
    local visited = 0
    for entity, health in cx:each("health") do
      assert(health.hp == 1)
      visited = visited + 1
      cx:add(entity, "lod")
      cx:despawn(cx:spawn_entity { health = { hp = 2 } })
      cx:despawn(entity)
    end
    assert(visited == 600 and cx:count("health") == 0)
  end,

  tick = function(self, cx)
    local check = checks[cx.tick + 1]
    if check then
      check(cx)
      self.passed = self.passed + 1
    end
    cx:spawn_member("spark", { velocity = { cx:random_range(-1, 1), 6, 0 } })
  end,

  frame = function(self, cx)
    local size = cx:canvas_size()
    cx:rectangle { anchor = "top", size = { size.x, 60 }, color = { 0, 0, 0, 0.5 } }
    cx:text { text = self.passed .. " checks", anchor = "top", offset = { 0, 10 }, size = 40 }
    local at = cx:project(cx:world_transform(cx:find("walker")).position)
    if at then cx:text { text = "walker", offset = at, align = "center", shadow = true } end
  end,
}
