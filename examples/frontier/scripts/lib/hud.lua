-- All that is drawn over the picture.
local hud = {}

local PANEL = color(0.06, 0.09, 0.14, 0.6)
local CYAN = color(0.4, 0.9, 1)
local HELP = "WASD walks  ·  Shift flies  ·  F digs  ·  E builds  ·  H goes home  ·  R rewinds"

---@param cx Context
---@param progress number
local function loading_screen(cx, progress)
  cx:rectangle { size = cx:canvas_size(), color = { 0.06, 0.09, 0.14, 1 } }
  cx:text { text = "Travelling", anchor = "center", offset = { 0, -40 }, size = 44 }
  cx:rectangle { anchor = "center", offset = { 0, 20 }, size = { 400 * progress, 8 }, radius = 4, color = CYAN }
end

---@param cx Context
---@param expedition expedition
function hud.draw(cx, expedition)
  local stream = cx:stream_status()
  if stream.is_warming_up then
    loading_screen(cx, stream.progress)
    return
  end
  local finds = ("Beacons %d / 4  ·  Crystals %d  ·  Blocks %d")
    :format(expedition.beacons, expedition.crystals, expedition.blocks)
  local cells = ("%d of %d cells loaded, %d to come  ·  %d actors kept")
    :format(stream.resident, stream.authored, stream.pending, stream.kept)
  cx:rectangle { offset = { 20, 20 }, size = { 590, 84 }, radius = 16, color = PANEL }
  cx:text { text = finds, offset = { 38, 30 }, size = 28 }
  cx:text { text = cells, offset = { 38, 68 }, size = 20, color = CYAN }
  cx:rectangle { anchor = "center", size = { 6, 6 }, radius = 3, color = { 1, 1, 1, 0.8 } }
  local bottom = cx.rewinding and "◀◀ Rewinding" or cx.time < 8 and HELP or ""
  cx:text { text = bottom, anchor = "bottom", offset = { 0, -24 }, size = 24, shadow = true }
end

return hud
