-- The game object: the score, the clock and slow motion.
local effects = require "lib.effects"
local hud = require "lib.hud"

local SLOW_MOTION = 0.35
local FOCUS_SECONDS = 2.5
local REFILL_SECONDS = 6

---@param self level
---@param cx Context
local function play_again(self, cx)
  self.phase, self.coins, self.stomps, self.deaths, self.seconds = "Playing", 0, 0, 0, 0
  cx:cancel_timer(self.fireworks)
  -- Coins and slimes are switched off and never despawned, so this brings them back.
  for _, kind in ipairs { "coin", "slime" } do
    for entity in cx:each(kind, { inactive = true }) do cx:set_active(entity, true) end
  end
  cx:send(cx.everyone, "restart")
end

---@type level.script
return {
  game = true,
  fields = {
    phase = field.enum({ "Playing", "Won" }, "Playing"),
    coins = 0,
    all_coins = 0,
    stomps = 0,
    deaths = 0,
    seconds = 0.0,
    best = field.f64(0, { unit = "s", doc = "0 until the level has been won" }),
    focus = field.f64(1, { range = { 0, 1 }, doc = "How much slow motion is left" }),
    fireworks = field.entity { transient = true },
  },
  messages = { collected = {}, stomped = {}, died = {}, won = {}, firework = {}, restart = {} },

  start = function(self, cx)
    self.all_coins = cx:count("coin")
  end,

  tick = function(self, cx)
    local wants_focus = cx:held("focus")
    local change = wants_focus and -1 / FOCUS_SECONDS or 1 / REFILL_SECONDS
    self.focus = math.min(math.max(self.focus + change * cx.unscaled_dt, 0), 1)
    cx:set_time_scale(wants_focus and self.focus > 0 and SLOW_MOTION or 1)

    if self.phase == "Playing" then
      self.seconds = self.seconds + cx.dt
    elseif cx:pressed("restart") then
      play_again(self, cx)
    end
  end,

  on_message = function(self, cx, message)
    if message.name == "collected" then
      self.coins = self.coins + 1
    elseif message.name == "stomped" then
      self.stomps = self.stomps + 1
    elseif message.name == "died" then
      self.deaths = self.deaths + 1
    elseif message.name == "won" and self.phase == "Playing" then
      self.phase = "Won"
      if self.best == 0 or self.seconds < self.best then self.best = self.seconds end
      self.fireworks = cx:every(0.25, "firework")
    elseif message.name == "firework" then
      local goal = cx:find_tagged("goal")
      local offset = vec3(cx:random_range(-6, 6), cx:random_range(2, 5), 0)
      local kind = cx:chance(0.5) and "mint" or "fur"
      if goal then effects.burst(cx, kind, goal.transform.position + offset) end
    end
  end,

  frame = function(self, cx)
    hud.draw(cx, self)
  end,
}
