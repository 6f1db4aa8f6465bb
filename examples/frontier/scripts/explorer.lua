-- Walking, flying, digging and building.

local FLYING_SPEED = 60
local TURN_SPEED = 110
local MOUSE_DEGREES = 0.15
local REACH = 9
local BRICK = 5
local SEA_FLOOR = -40

---@param self explorer
---@param cx Context
local function move(self, cx)
  local forward, right = cx:rig_basis(cx.entity)
  local wish = forward * cx:input("move_y") + right * cx:input("move_x")
  if cx:held("fly") then
    local _, aim = cx:rig_aim(cx.entity)
    local climb = vec3(0, cx:held("jump") and 0.5 or 0, 0)
    cx:move_character(cx.entity, (aim * cx:input("move_y") + right * cx:input("move_x") + climb) * FLYING_SPEED)
    cx.entity.motor.velocity = vec3()
  else
    cx:drive(cx.entity, { move = wish, jump = cx:pressed("jump") })
  end
  self.yaw = cx:yaw_towards(self.yaw, wish, 720 * cx.dt)
  self.body.transform.rotation = quat.from_euler(vec3(0, self.yaw, 0))
end

---@param cx Context
local function work(cx)
  local digs, builds = cx:pressed("dig"), cx:pressed("build")
  if not (digs or builds) then return end
  local origin, direction = cx:rig_aim(cx.entity)
  local hit = cx:cast { origin = origin, direction = direction, distance = REACH, ignore = cx.entity }
  if not hit then return end
  local expedition = cx:resource("expedition")
  if digs then
    expedition.blocks = expedition.blocks + cx:dig_voxels(hit.point - hit.normal * 0.5, 1.7)
  elseif expedition.blocks > 0 then
    expedition.blocks = expedition.blocks - cx:set_voxel(hit.point + hit.normal * 0.5, BRICK)
  end
end

-- Time stands still until the cells there have loaded, so the explorer lands on ground.
---@param self explorer
---@param cx Context
local function go_home(self, cx)
  cx.entity.transform.position = self.home
  cx.entity.motor.velocity = vec3()
  cx:snap_rig(cx.entity)
  cx:warm_up()
end

---@type explorer.script
return {
  fields = {
    body = field.entity { doc = "The child that is drawn and turned" },
    camera = field.entity(),
    home = field.vec3(vec3(), { transient = true }),
    yaw = 0.0,
  },

  start = function(self, cx)
    self.home = cx.entity.transform.position
    cx:set_stream_focus(cx.entity)
  end,

  update = function(self, cx)
    if cx:pressed("home") or cx.entity.transform.position.y < SEA_FLOOR then
      go_home(self, cx)
    elseif not cx:is_warming_up() then
      move(self, cx)
      work(cx)
    end
    local turn = TURN_SPEED * cx.unscaled_dt
    local look = {
      yaw = -turn * cx:input("look_x") - MOUSE_DEGREES * cx:input("mouse_x"),
      pitch = turn * cx:input("look_y") - MOUSE_DEGREES * cx:input("mouse_y"),
    }
    cx:apply_rig(cx.entity, self.camera, cx.entity, look, cx.unscaled_dt)
  end,
}
