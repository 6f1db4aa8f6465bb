-- All that is drawn over the picture.
local hud = {}

local PANEL = color(0.07, 0.1, 0.2, 0.6)
local GOLD = color(1, 0.8, 0.2)
local CYAN = color(0.4, 0.9, 1)
local HELP = "Arrows run  ·  Space jumps  ·  Shift slows time  ·  R rewinds"

---@param cx Context
---@param title string
---@param detail string
local function banner(cx, title, detail)
  cx:rectangle { anchor = "top", offset = { 0, 24 }, size = { 620, 150 }, radius = 28, color = PANEL }
  cx:text { text = title, anchor = "top", offset = { 0, 40 }, size = 68, color = GOLD }
  cx:text { text = detail, anchor = "top", offset = { 0, 122 }, size = 26 }
end

---@param cx Context
---@param level level
function hud.draw(cx, level)
  cx:rectangle { offset = { 24, 24 }, size = { 200, 56 }, radius = 28, color = PANEL }
  cx:rectangle { offset = { 38, 38 }, size = { 28, 28 }, radius = 14, color = GOLD }
  cx:text { text = ("%d / %d"):format(level.coins, level.all_coins), offset = { 80, 34 }, size = 36 }

  cx:rectangle { anchor = "top_right", offset = { -24, 24 }, size = { 150, 56 }, radius = 28, color = PANEL }
  cx:text { text = ("%.1f"):format(level.seconds), anchor = "top_right", offset = { -48, 34 }, size = 36 }

  cx:rectangle { offset = { 24, 90 }, size = { 200, 20 }, radius = 10, color = PANEL }
  cx:rectangle { offset = { 29, 95 }, size = { 190 * level.focus, 10 }, radius = 5, color = CYAN }

  if cx.rewinding then
    cx:rectangle { size = cx:canvas_size(), color = { 0.3, 0.2, 0.7, 0.25 } }
    cx:text { text = "◀◀ Rewinding", anchor = "top", offset = { 0, 30 }, size = 44, shadow = true }
  elseif level.phase == "Won" then
    banner(cx, "You made it!", ("Best time %.1f s  ·  Enter plays again"):format(level.best))
  elseif level.seconds < 4 then
    cx:text { text = HELP, anchor = "bottom", offset = { 0, -24 }, size = 26, shadow = true }
  end
end

return hud
