return {
  fields = { pushes = 0, note = "", friend = field.entity(), marks = field.list("f32") },
  messages = { ring = { fields = { loudness = 1.0 } } },
  swarms = {
    mote = {
      capacity = 8,
      fields = { position = vec3(), life = 0.5 },
      drawn = { position = "position" },
      integrate = function(swarm, cx)
        cx:add_to_column(swarm, "life", -cx.dt)
        cx:retire_outside(swarm, "life", 0)
      end,
    },
  },
  tools = {
    grant = {
      arguments = { target = field.entity(), amount = 1 },
      run = function(arguments) arguments.target.keeper.pushes = arguments.amount end,
    },
  },

  start = function(_, cx)
    cx:every(0.1, "ring")
    cx:load_layer("extra", { mode = "additive" })
  end,

  update = function(self, cx)
    if cx:pressed("push") then
      self.pushes = self.pushes + 1
      cx.entity.physics.velocity.y = 1
    end
    cx:set_score(self.pushes)
  end,

  on_message = function(self, cx)
    self.note = "rang at " .. cx.tick
    cx:spawn_member("mote", {})
    cx:play_sound("asset://./beep")
  end,
}
