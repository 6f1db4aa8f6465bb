-- Running, jumping and dying. The motor in prefabs/hero.json sets the speeds, the coyote time and
-- the jump buffer.
local ease = require "lib.ease"
local effects = require "lib.effects"

local ABYSS = -9
local RESPAWN_SECONDS = 0.8
local FEET = vec3(0, -0.6, 0)

---@param self hero
---@param cx Context
---@param move number
local function pose(self, cx, move)
  if move ~= 0 then self.facing = ease.approach(self.facing, move > 0 and 1 or -1, 0.06, cx.dt) end
  self.stretch = ease.approach(self.stretch, 1, 0.12, cx.dt)
  local width = 1 / math.sqrt(self.stretch)
  self.model.transform.scale = { width, self.stretch, width }
  self.model.transform.rotation = quat.from_euler(vec3(8 * math.abs(move), 45 * self.facing, 0))
end

---@param self hero
---@param cx Context
local function die(self, cx)
  if self.is_dead then return end
  self.is_dead = true
  effects.burst(cx, "fur", cx.entity.transform.position)
  cx:set_active(self.model, false)
  cx:send(cx.the_game, "died")
  cx:after(RESPAWN_SECONDS, "respawn")
end

---@param self hero
---@param cx Context
local function go_home(self, cx)
  self.is_dead, self.stretch = false, 0.3
  cx.entity.transform.position = self.home
  cx.entity.motor.velocity = vec3()
  cx:set_active(self.model, true)
end

---@type hero.script
return {
  fields = {
    model = field.entity { doc = "The child that is drawn, turned and squashed" },
    first_home = field.vec3(vec3(), { transient = true }),
    home = field.vec3(vec3(), { transient = true, doc = "Where the next life begins" }),
    is_dead = false,
    is_jumping = false,
    facing = 1.0,
    stretch = 1.0,
  },
  messages = { launch = { fields = { speed = 10.0 } }, hurt = {}, respawn = {} },

  start = function(self, cx)
    self.first_home = cx.entity.transform.position
    self.home = self.first_home
  end,

  update = function(self, cx)
    if self.is_dead then return end
    local move = cx:input("move")
    local result = cx:drive(cx.entity, { move = { move, 0 }, jump = cx:pressed("jump") })
    local position = cx.entity.transform.position

    if result.jumped then
      self.is_jumping, self.stretch = true, 1.35
      effects.burst(cx, "dust", position + FEET)
    elseif result.landed and result.landing_speed > 6 then
      self.stretch = 0.65
      effects.burst(cx, "dust", position + FEET)
    end

    -- Letting go early makes a lower jump.
    local velocity = cx.entity.motor.velocity
    if self.is_jumping and not cx:held("jump") then
      self.is_jumping = false
      if velocity.y > 0 then velocity.y = velocity.y * 0.5 end
    end

    pose(self, cx, move)
    if position.y < ABYSS then die(self, cx) end
  end,

  on_collision = function(self, cx, collision)
    if cx:has_tag(collision.other, "deadly") then die(self, cx) end
    if cx:has_tag(collision.other, "goal") then cx:send(cx.the_game, "won") end
  end,

  on_message = function(self, cx, message)
    if message.name == "launch" then
      self.is_jumping, self.stretch = false, 1.5
      cx.entity.motor.velocity.y = 0
      cx:add_motor_impulse(cx.entity, { 0, message.payload.speed, 0 })
    elseif message.name == "hurt" then
      die(self, cx)
    elseif message.name == "respawn" then
      go_home(self, cx)
    elseif message.name == "restart" then
      self.home = self.first_home
      go_home(self, cx)
    end
  end,
}
