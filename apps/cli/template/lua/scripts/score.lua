-- The game object belongs to no actor. Its fields are one value for the whole world.
local HELP = "Roll with WASD or the arrows. Hold R to rewind."

---@type score.script
return {
  game = true,
  fields = { points = 0 },
  messages = { scored = { fields = { points = 1 } } },

  on_message = function(self, cx, message)
    if message.name == "scored" then self.points = self.points + message.payload.points end
  end,

  -- A frame hook runs for each picture. It reads the world and draws over it.
  frame = function(self, cx)
    cx:text { text = "Score " .. self.points, anchor = "top", offset = { 0, 20 }, size = 56, shadow = true }
    cx:text { text = cx.rewinding and "Rewinding" or HELP, anchor = "bottom", offset = { 0, -20 }, shadow = true }
  end,
}
