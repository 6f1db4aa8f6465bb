---@type poison.script
return { storage = "attachable", fields = { rate = 2 } }
