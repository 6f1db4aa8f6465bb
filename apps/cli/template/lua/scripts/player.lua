-- A script is a component, named after its file. Scenes can give an actor a "player".
--
-- Keep all that changes in fields, never in a global or in a local outside a function. Saves,
-- replays, rewind and reloading then need no code here.

---@type player.script
return {
  fields = { acceleration = field.f32(22, { unit = "m/s^2", range = { 0, 100 } }) },

  update = function(self, cx)
    -- configs/input.json binds these actions to keys and sticks. Forward is -Z.
    local push = vec3(cx:input("move_x"), 0, -cx:input("move_y"))
    if push:length() > 1 then push = push:normalized() end -- Diagonals are no faster.

    -- An actor's components are reached by name.
    local body = cx.entity.physics
    body.velocity = body.velocity + push * (self.acceleration * cx.dt)
  end,
}
