-- The game object: it gives a point to whoever stays in the ring, and ends the match.
local WINNING_SCORE = 3
local FALLEN_BELOW = -4
local SIDES = {
  { id = "red", name = "Red", color = color(1, 0.4, 0.35), x = -90 },
  { id = "blue", name = "Blue", color = color(0.4, 0.65, 1), x = 90 },
}

---@type referee.script
return {
  game = true,
  fields = { scores = field.array("i32", 2), is_between_rounds = false },
  messages = { round = {} },

  tick = function(self, cx)
    for player, side in ipairs(SIDES) do
      local fighter = cx:find(side.id)
      if fighter and fighter.transform.position.y < FALLEN_BELOW and not self.is_between_rounds then
        local winner = 3 - player
        self.scores[winner] = self.scores[winner] + 1
        self.is_between_rounds = true
        if self.scores[winner] == WINNING_SCORE then
          cx:end_run(SIDES[winner].name .. " wins")
        else
          cx:after(0.7, "round")
        end
      end
    end
  end,

  on_message = function(self, cx, message)
    if message.name == "round" and self.is_between_rounds then
      self.is_between_rounds = false
      cx:send(cx.everyone, "round")
    end
  end,

  frame = function(self, cx)
    for player, side in ipairs(SIDES) do
      local name = cx:is_present(player) and side.name or side.name .. " has left"
      local score = self.scores[player]
      cx:text { text = score, anchor = "top", offset = { side.x, 12 }, size = 64, color = side.color, shadow = true }
      cx:text { text = name, anchor = "top", offset = { side.x, 76 }, color = side.color, shadow = true }
    end
  end,
}
