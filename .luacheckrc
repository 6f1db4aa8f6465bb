-- What a script finds in Reprise: see docs/scripts.md.
std = "lua54"
read_globals = { "field", "vec2", "vec3", "vec4", "quat", "color", "math.clamp", "math.lerp" }
not_globals = { "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" }
max_line_length = 120

-- Every hook is given these, whether it needs them or not.
ignore = { "212/self", "212/cx" }

-- It describes the API, as functions with no bodies.
files["src/script/annotations.lua"] = { globals = { "field", "math" }, unused_args = false, unused = false }
