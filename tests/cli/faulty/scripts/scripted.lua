-- Goes wrong when the action "where" is 20.
local function dive(depth) return dive(depth + 1) + 1 end -- OVERFLOW

return {
  fields = { count = 0 },
  update = function(self, cx)
    local how = cx:input("where") == 20 and cx:input("how")
    if how == 1 then self.count = self.missing.x end -- NULL_POINTER
    if how == 8 then dive(0) end
    if how == 9 then while true do end end -- LOOP
    self.count = self.count + 1
  end,
}
