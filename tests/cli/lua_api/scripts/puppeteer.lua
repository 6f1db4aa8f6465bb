-- Calls the methods of animation. test_animation.py runs it, on Courtyard's knight.
local function near(a, b) return vec3(a):distance(b) < 1e-3 end

local function begin(self, cx)
  local knight = cx.entity
  assert(cx:clips(knight)[2].name == "walk" and math.abs(cx:clips(knight)[2].duration - 0.64) < 1e-4)
  assert(cx:joint_names(knight)[1] and #cx:joint_names(nil) == 0 and not cx:play_clip(nil, "run"))
  assert(cx:set_parameter(knight, "speed", 7) and cx:parameter(knight, "speed") == 7)
  assert(cx:set_parameter(knight, "grounded", true) and cx:parameter(knight, "grounded") == 1)
  self.torch = cx:spawn { parent = knight, parent_joint = "hand_l" }
  assert(cx:parent_joint(self.torch) == "hand_l" and cx:parent_joint(knight) == nil)
end

---@type puppeteer.script
return {
  fields = { heard = "", states = "", torch = field.entity() },

  update = function(self, cx)
    local knight = cx.entity
    if cx.tick == 0 then
      begin(self, cx)
    elseif cx.tick == 20 then
      assert(cx:set_trigger(knight, "kick"))
    elseif cx.tick == 30 then
      assert(cx:play_clip(knight, "idle") and cx:attach_to_joint(self.torch, knight, "head", "world"))
    elseif cx.tick == 35 then
      assert(cx:stop_clip(knight, 0.1) and cx:enter_state(knight, "jump"))
      assert(cx:attach_to_joint(self.torch, knight, "foot_r"))
      assert(cx:set_parameter(knight, "grounded", false))
      self.torch.transform.position = { 0, 0, 0 }
    elseif cx.tick == 40 then
      assert(cx:play_clip_once(knight, "land", 0) and cx:set_parameter(knight, "grounded", true))
    end
  end,

  late_update = function(self, cx)
    local joint, state = cx:parent_joint(self.torch), cx.entity.animation.state
    if joint ~= "head" then
      local place = assert(cx:joint_transform(cx.entity, joint)).position
      assert(near(cx:world_transform(self.torch).position, place))
    end
    if not self.states:find(state .. " $") then self.states = self.states .. state .. " " end
  end,

  on_animation_event = function(self, cx, event)
    self.heard = ("%s%s:%s@%d "):format(self.heard, event.clip, event.name, cx.tick)
  end,
}
