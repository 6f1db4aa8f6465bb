-- The game object: what has been found so far.
local hud = require "lib.hud"

---@type expedition.script
return {
  game = true,
  fields = {
    crystals = 0,
    beacons = 0,
    blocks = field.i64(0, { doc = "That were dug, and can be built with" }),
    last_beacon = field.reference { doc = "It is found again whenever its cell is loaded" },
  },
  messages = { found_crystal = {}, lit_beacon = {} },

  on_message = function(self, cx, message)
    if message.name == "found_crystal" then
      self.crystals = self.crystals + 1
    elseif message.name == "lit_beacon" then
      self.beacons = self.beacons + 1
      self.last_beacon = message.sender
    end
  end,

  frame = function(self, cx)
    hud.draw(cx, self)
  end,
}
