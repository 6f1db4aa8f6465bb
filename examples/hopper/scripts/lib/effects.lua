-- Bursts of the swarm that sparks.lua declares.
local effects = {}

---@class Burst
---@field count integer
---@field speed number
---@field color color

---@type table<string, Burst>
local BURSTS = {
  dust = { count = 8, speed = 3, color = color(0.95, 0.92, 0.82) },
  gold = { count = 14, speed = 7, color = color(1, 0.8, 0.2) },
  slime = { count = 24, speed = 9, color = color(0.7, 0.35, 0.9) },
  fur = { count = 40, speed = 11, color = color(1, 0.5, 0.3) },
  mint = { count = 30, speed = 9, color = color(0.3, 1, 0.7) },
}

--- Throws sparks up and outwards from a point.
---@param cx Context
---@param kind "dust"|"gold"|"slime"|"fur"|"mint"
---@param position Vec3Like
function effects.burst(cx, kind, position)
  local burst = BURSTS[kind]
  for _ = 1, burst.count do
    local direction = vec3(cx:random_range(-1, 1), cx:random_range(0, 1), cx:random_range(-0.5, 0.5))
    cx:spawn_member("spark", {
      position = position,
      velocity = direction * burst.speed,
      size = cx:random_range(0.18, 0.36),
      color = burst.color,
    })
  end
end

return effects
