local function near(a, b) return vec3(a):distance(b) < 1e-3 end

-- It is frozen once the files are loaded, so options must be read through its metatable.
local flying_bat = { archetype = "bat", components = { health = { hp = 6 } }, tags = { "flying" } }

---@type fun(cx: Context)[]
local checks = {}

---@param check fun(cx: Context)
local function add(check) checks[#checks + 1] = check end

add(function(cx) -- Spawning
  local before = cx:actor_count()
  local bat = cx:spawn(flying_bat)
  assert(bat.health.hp == 6 and bat.health.armor == 2 and bat.poison.rate == 2)
  assert(cx:has_tag(bat, "flying") and cx:actor_count() == before + 1)
  local full = cx:spawn {
    id = "full", name = "Full", uid = 77, parent = bat, position = { 1, 2 }, scale = { 2, 2, 2 },
    rotation = quat.from_euler(0, 90, 0), domain = "Server", active = false, tags = "enemy",
    overrides = { ["health.hp"] = 3, ["transform.position.z"] = 4.5, ["health.friend"] = bat },
  }
  assert(full.actor.name == "Full" and full.actor.domain == "Server" and not full.actor.active)
  assert(near(full.transform.position, { 1, 2, 4.5 }) and full.transform.scale.y == 2)
  assert(near(full.transform.rotation:forward(), { -1, 0, 0 }))
  assert(full.health.hp == 3 and full.health.friend == bat and cx:find_uid(77) == full)
  assert(cx:despawn(bat) and not cx:is_alive(full) and cx:actor_count() == before)
  cx:spawn { id = "patient", components = { health = { hp = 50 } } }
end)

add(function(cx) -- Prefabs
  assert(table.concat(cx:prefab_names(), " ") == "cart crate")
  local cart = cx:spawn {
    prefab = "cart", components = { health = { hp = 1 } }, overrides = { ["wheel:health.hp"] = 2 },
  }
  assert(cart.health.hp == 1 and cart.health.armor == 4)
  assert(assert(cx:find_in_instance(cart, "wheel")).health.hp == 2)
  local crate = cx:spawn { prefab = "crate" }
  assert(crate.health.hp == 9 and cx:find_in_instance(crate, "lid") == cx:children(crate)[1])
  cx:despawn(cart)
  cx:despawn(crate)
end)

add(function(cx) -- Components and resources
  local before = cx:entity_count()
  local entity = cx:spawn_entity()
  assert(cx:entity_count() == before + 1 and not cx:has(entity, "health"))
  assert(cx:add(entity, "health", { armor = 3 }).hp == 100 and cx:has(entity, "health"))
  assert(cx:add(entity, "health").armor == 3 and cx:add(entity, "health", {}).armor == 0)
  assert(cx:remove(entity, "health") and entity.health == nil)
  cx:despawn(entity)
  cx:resource("score").points = 12
  assert(cx:resource("score").points == 12)
end)

add(function(cx) -- The hierarchy
  local root = cx:spawn { position = { 10, 0, 0 } }
  local first = cx:spawn { name = "twig", parent = root, position = { 1, 0, 0 } }
  local second = cx:spawn { position = { 3, 0, 0 } }
  assert(cx:set_parent(second, root, "world") and near(second.transform.position, { -7, 0, 0 }))
  assert(cx:parent(second) == root and cx:parent(root) == nil and cx:children(root)[2] == second)
  assert(near(cx:world_transform(first).position, { 11, 0, 0 }))
  assert(cx:set_world_transform(first, { position = { 0, 1, 0 } }))
  assert(near(first.transform.position, { -10, 1, 0 }) and first.transform.scale.x == 1)
  assert(cx:set_name(second, "twig") and #cx:find_all_named("twig") == 2)
  assert(cx:find_named("twig") == cx:find_all_named("twig")[1])
  assert(cx:find_descendant(root, "twig") == first)
  assert(cx:find_all_descendants(root, "twig")[2] == second)
  assert(cx:set_active(root, false) and not cx:is_active(first) and first.actor.active)
  assert(cx:set_parent(first, nil) and cx:is_active(first))
  assert(cx:set_domain(first, "Client") and first.actor.domain == "Client")
  assert(cx:world_domain() == "Both" and cx:find("floor") == cx:find_uid(42))
end)

add(function(cx) -- Tags and paths
  local boss = cx:spawn { components = { health = {} } }
  assert(cx:add_tag(boss, "enemy") and cx:add_tag(boss, "boss"))
  assert(table.concat(cx:tags(boss), " ") == "boss enemy" and cx:tag_catalogue().boss == "Boss")
  assert(cx:find_tagged("boss") == boss and cx:find_all_tagged("enemy")[1] == boss)
  assert(cx:remove_tag(boss, "boss") and not cx:has_tag(boss, "boss"))
  assert(cx:set(boss, "health.path[0]", { 1, 2, 3 }) and cx:get(boss, "health.path.count") == 1)
  assert(cx:get(boss, "health.path[0]") == vec3(1, 2, 3) and cx:get(nil, "score.points") == 12)
  assert(cx:set(boss, "poison", true) and cx:get(boss, "poison") and boss.poison.rate == 2)
  assert(cx:set(boss, "actor.name", "Ogre") and cx:get(boss, "actor.name") == "Ogre")
  assert(cx:set(boss, "health.friend", boss) and cx:get(boss, "health.friend") == boss)
  assert(cx:set(boss, "transform.scale.x", 0.5) and cx:get(boss, "transform.scale.x") == 0.5)
  cx:spawn { archetype = "bat", active = false }
  cx:spawn_entities(3, { health = { hp = 10 }, poison = { rate = 4 } })
end)

add(function(cx) -- Queries
  assert(cx:count("health") == 5 and cx:count("health", { inactive = true }) == 6)
  assert(cx:count("health", { without = "poison" }) == 1 and cx:count { with_tags = "enemy" } == 1)
  assert(cx:count("health", { with = { "poison" }, without_tags = { "enemy" } }) == 3)
  for entity, health, poison in cx:each("health", "poison", { without = "actor" }) do
    health.hp = health.hp - poison.rate
    assert(entity.health.hp == 6)
  end
  local visited = 0
  for _ in cx:each("poison", { without = "actor" }) do
    visited = visited + 1
    for other in cx:each("poison", { without = "actor" }) do cx:despawn(other) end
  end
  assert(visited == 1)
end)

add(function(cx) -- Dead handles
  local dead = cx:spawn { archetype = "bat" }
  cx:despawn(dead)
  for _, entity in ipairs { dead, false } do
    local it = entity or nil
    assert(not (cx:despawn(it) or cx:is_alive(it) or cx:has(it, "health") or cx:add(it, "poison")))
    assert(not (cx:remove(it, "health") or cx:parent(it) or cx:children(it)[1] or cx:tags(it)[1]))
    assert(not (cx:set_parent(it, nil) or cx:world_transform(it) or cx:set_world_transform(it, {})))
    assert(not (cx:set_name(it, "") or cx:set_active(it, true) or cx:set_domain(it, "Both")))
    assert(not (cx:is_active(it) or cx:add_tag(it, "boss") or cx:remove_tag(it, "boss")))
    assert(not (cx:get(it, "health.hp") or cx:set(it, "health.hp", 1) or cx:send(it, "ring")))
    assert(not (cx:find_descendant(it, "") or cx:find_in_instance(it, "") or cx:cancel_timer(it)))
    assert(not (cx:set_lod_distance(it, 1) or cx:release_lod(it) or cx:add_force(it, vec3())))
    assert(not (cx:move_character(it, vec3()) or cx:drive(it, {}) or cx:step_motor(it, {}, true)))
    assert(not (cx:add_motor_impulse(it, vec3()) or cx:apply_rig(it, it, it) or cx:snap_rig(it)))
    assert(not (cx:update_rig(it, {}) or cx:rig_basis(it) or cx:rig_aim(it)))
  end
  assert(not cx:spawn { parent = dead } and not cx:start_timer { message = "ring", target = dead })
end)

add(function(cx) -- Random numbers
  local seen, hits = {}, 0
  for _ = 1, 200 do
    local share, between = cx:random(), cx:random_range(2, 3)
    assert(share >= 0 and share < 1 and between >= 2 and between < 3)
    seen[cx:random_int(1, 4)] = true
    hits = hits + (cx:chance(0.25) and 1 or 0)
  end
  assert(#seen == 3 and not seen[0] and hits > 25 and hits < 75)
end)

add(function(cx) -- Messages, which the listener notes
  local listener = cx:find("listener")
  assert(cx:send(listener, "damage", { kind = "sharp" }) and cx:send(cx.everyone, "ring"))
  cx:start_timer {
    message = "damage", payload = { amount = 2 }, after = 0.05, target = listener, unscaled = true,
  }
end)

add(function(cx) -- Time and level of detail
  cx:set_time_scale(1000)
  assert(cx:resource("time").scale == 100)
  cx:set_time_scale(1)
  local actor = cx:spawn()
  assert(cx:lod_band(actor) == 0 and cx:set_lod_distance(actor, 70) and cx:lod_band(actor) == 2)
  assert(actor.lod.is_manual and cx:release_lod(actor) and not actor.lod.is_manual)
  assert(select(2, cx:zone("sum", function(a, b) return a, a + b end, 1, 2)) == 3)
  assert(not pcall(cx.zone, cx, "failing", error, "on purpose"))
end)

add(function(cx) -- Forces
  local ball = cx:spawn {
    position = { 0, 20, 9 }, components = { physics = { body_type = "Dynamic", mass = 2 } },
  }
  assert(cx:add_impulse(ball, { 4, 0, 0 }) and near(ball.physics.velocity, { 2, 0, 0 }))
  assert(cx:add_angular_impulse(ball, { 0, 1, 0 }) and ball.physics.angular_velocity.y > 0)
  assert(cx:add_impulse(ball, { 1, 0, 0 }, { 0, 21, 9 }) and ball.physics.angular_velocity.z < 0)
  assert(cx:add_force(ball, { 0, 3, 0 }) and cx:add_force(ball, { 0, 1, 0 }, { 1, 20, 9 }))
  assert(cx:add_torque(ball, { 5, 0, 0 }) and ball.force.next_torque.x == 5)
  assert(near(ball.force.next_force, { 0, 4, 0 }))
  for i = 1, 20 do cx:spawn { position = { i * 2, 30, -20 }, components = { physics = {} } } end
end)

add(function(cx) -- Casts
  local wall, origin, direction = cx:find("wall"), vec3(5, 1, 0), vec3(1, 0, 0)
  local hit = assert(cx:cast { origin = origin, direction = direction })
  assert(hit.entity == wall and hit.part == wall and math.abs(hit.distance - 4.5) < 1e-3)
  assert(near(hit.point, { 9.5, 1, 0 }) and near(hit.normal, { -1, 0, 0 }) and hit.depth == 0)
  assert(not cx:cast { origin = origin, direction = direction, distance = 4 })
  local function reach(options)
    options.origin, options.direction = origin, direction
    return math.floor(assert(cx:cast(options)).distance * 10 + 0.5)
  end
  assert(reach { radius = 0.5 } == 40 and reach { size = { 2, 1, 1 } } == 35)
  assert(reach { radius = 0.2, height = 1.4, rotation = quat.from_euler(0, 0, 90) } == 38)
  assert(reach { ignore = wall } == 85 and reach { mask = 1 } == 85)
  assert(cx:cast_all { origin = origin, direction = direction }[2].entity == cx:find("far_wall"))
  assert(#cx:cast_all { origin = { 0, 30, -20 }, direction = direction } == 20)
  assert(cx:overlap { origin = { 9, 1, 0 }, radius = 0.6 }[1].entity == wall)
end)

add(function(cx) -- Characters and motors
  local actor = cx:spawn { position = { 8, 1.1, 0 }, components = { character = {}, motor = {} } }
  assert(cx:move_character(actor, { 5, 0, 0 }, 1) and actor.character.wall == cx:find("wall"))
  local ghost = cx:spawn { components = { motor = { gravity = 10 } } }
  assert(cx:step_motor(ghost, { jump = true }, true).jumped and ghost.transform.position.y == 0)
  assert(cx:add_motor_impulse(ghost, { 0, 0, 3 }) and ghost.motor.velocity.z == 3)
  local result = cx:drive_transform(ghost, {}, false, 0.1)
  assert(result.velocity.y > 0 and near(ghost.transform.position, result.velocity * 0.1))
  assert(cx:yaw_towards(0, { -1, 0, 0 }, 30) == 30)
end)

add(function(cx) -- The camera rig
  local rig = cx:spawn_entity { camera_rig = { pitch = 0, offset = { 0, 0, 0 } } }
  local pose = cx:update_rig(rig, { position = { 0, 3, 0 } }, { yaw = 90 })
  assert(near(pose.position, { 5, 3, 0 }))
  local forward, right = cx:rig_basis(rig)
  assert(near(forward, { -1, 0, 0 }) and near(right, { 0, 0, -1 }))
  local origin, direction = cx:rig_aim(rig)
  assert(near(origin, { 0, 3, 0 }) and near(direction, forward))
  assert(cx:snap_rig(rig) and near(cx:update_rig(rig, {}).position, { 5, 0, 0 }))
end)

add(function(cx) -- Swarms
  assert(cx:swarm_count("spark") == cx.tick and cx:resource("spark_look").is_visible)
  local spark = cx:member("spark", 1)
  assert(spark.row == 1 and math.abs(spark.life - (0.5 - cx.tick / 60)) < 1e-6)
  assert(math.abs(spark.velocity.y - (6 - cx.tick / 60)) < 1e-4 and spark.position.y > 1)
  assert(cx:spawn_member("pebble", { mass = 5 }) == 1 and cx:swarm_capacity("pebble") == 4)
  local first, last = cx:spawn_members("pebble", 2)
  assert(first == 2 and last == 3 and not cx:member("pebble", 4) and not cx:retire("pebble", 0))
  assert(cx:retire("pebble", 2) and cx:is_retired("pebble", 2) and not cx:retire("pebble", 2))
  local rows = ""
  for row, pebble in cx:members("pebble") do
    rows, pebble.mass = rows .. row, pebble.mass * 2
  end
  assert(rows == "13" and cx:retire_outside("pebble", "mass", nil, 9) == 1)
end)

add(function(cx)
  assert(cx:swarm_count("pebble") == 1 and cx:member("pebble", 1).mass == 2)
  cx:clear_swarm("pebble")
  assert(cx:swarm_count("pebble") == 0)
end)

return checks
