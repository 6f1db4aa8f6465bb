-- Spins, and moves elsewhere when the player takes it.

---@type coin.script
return {
  fields = {
    points = 1,
    spin = field.f32(180, { unit = "degrees/s" }),
    scatter = field.f32(6, { unit = "m", doc = "How far from the centre it may reappear" }),
  },

  update = function(self, cx)
    cx.entity.transform.rotation = quat.from_euler(vec3(0, self.spin * cx.time, 0))
  end,

  on_collision = function(self, cx, collision)
    if not collision.other.player then return end
    cx:send(cx.the_game, "scored", { points = self.points })

    -- These numbers follow from the run's seed, so a replay draws the same ones.
    local position = cx.entity.transform.position
    position.x = cx:random_range(-self.scatter, self.scatter)
    position.z = cx:random_range(-self.scatter, self.scatter)
  end,
}
