-- Curves for movement. A library holds no state, so any script may call it.
local ease = {}

--- Closes the gap to `target`, at the same pace whatever the tick rate.
---@param value number
---@param target number
---@param lag number The seconds in which the gap shrinks to 1/e
---@param dt number
---@return number
function ease.approach(value, target, lag, dt)
  return target + (value - target) * math.exp(-dt / lag)
end

--- Goes from 0 to 1 and back in each round, slowing at both ends.
---@param rounds number
---@return number
function ease.swing(rounds)
  return 0.5 - 0.5 * math.cos(rounds * 2 * math.pi)
end

return ease
