-- The game object: it drops gems ever faster, keeps the score and ends the run.
local MOST_MISSES = 3

---@type shower.script
return {
  game = true,
  fields = { caught = 0, missed = 0 },
  messages = { drop = {}, caught = {}, missed = {} },

  start = function(_, cx)
    cx:set_score(0)
    cx:send(cx.the_game, "drop")
  end,

  on_message = function(self, cx, message)
    if message.name == "drop" then
      cx:spawn { prefab = "gem", position = vec3(cx:random_range(-6, 6), 9, 0) }
      cx:after(1.1 / (1 + self.caught / 20), "drop")
    elseif message.name == "caught" then
      self.caught = self.caught + 1
      cx:set_score(self.caught)
      cx:play_sound("asset://./sounds/gem")
    elseif message.name == "missed" then
      self.missed = self.missed + 1
      cx:play_sound("asset://./sounds/impact")
      if self.missed == MOST_MISSES then cx:end_run("Three gems lost") end
    end
  end,
}
