-- A ball that one player steers. It reads that player's actions, and knows nothing of a network.
local DASH_SECONDS = 1.2

---@type fighter.script
return {
  fields = {
    player = field.i32(1, { range = { 1, 8 } }),
    push = field.f32(16, { unit = "m/s^2" }),
    dash_speed = field.f32(8, { unit = "m/s" }),
    charge = field.f32(1, { range = { 0, 1 }, doc = "It can dash at 1" }),
  },

  update = function(self, cx)
    local way = vec3(cx:input("move_x", self.player), 0, -cx:input("move_y", self.player))
    if way:length() > 1 then way = way:normalized() end
    local body = cx.entity.physics
    body.velocity = body.velocity + way * (self.push * cx.dt)

    self.charge = math.min(self.charge + cx.dt / DASH_SECONDS, 1)
    if cx:pressed("dash", self.player) and self.charge == 1 and way:length() > 0 then
      self.charge = 0
      body.velocity = body.velocity + way:normalized() * self.dash_speed
    end
    cx.entity.render.emission = self.charge == 1 and 0.3 or 0
  end,
}
