---@type health.script
return {
  fields = { hp = 100, armor = 0, path = field.list("vec3"), friend = field.entity() },
  tools = {
    heal = {
      doc = "Gives an actor health",
      arguments = { target = field.entity(), amount = field.i32(10, { range = { -100, 100 } }) },
      required = "target",
      run = function(arguments, cx)
        local health = arguments.target.health
        health.hp = health.hp + arguments.amount
        cx:spawn { name = "bandage" }
        if arguments.amount < 0 then cx:fail("that would hurt, by 100%s") end
        assert(arguments.amount ~= 13, "unlucky")
      end,
    },
  },
}
