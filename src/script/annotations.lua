---@meta
-- What Reprise gives to scripts, for lua-language-server. `reprise annotate` writes this file.

---@alias Vec2Like vec2|number[]|{ x: number, y: number }
---@alias Vec3Like vec3|vec2|number[]|{ x: number, y: number, z: number? }
---@alias Vec4Like vec4|number[]|{ x: number, y: number, z: number, w: number }
---@alias QuatLike quat|number[]|{ x: number, y: number, z: number, w: number }
---@alias ColorLike color|vec3|number[]|{ r: number, g: number, b: number, a: number? }
---@alias Vector vec2|vec3|vec4|quat|color|number[]
---@alias Value boolean|number|string|Vector|Entity

---A value for `fields`, `arguments` and the like.
---@class Field

---@alias AssetWidget "model"|"material"|"texture"|"sound"|"font"|"graph"

---@class FieldOptions
---@field range? number[] The least and the most that scenes may set
---@field unit? string
---@field doc? string
---@field was? string Former names, separated by commas
---@field transient? boolean Left out of scene files
---@field label? string In the editor. By default it is made from the name
---@field category? string Neighbouring rows with the same one share a heading
---@field step? number What dragging changes it by
---@field order? integer Rows with a lower one come first
---@field widget? "auto"|"slider"|"bits"|"multiline"|"actor_id"|AssetWidget
---@field hidden? boolean The editor has no row for it
---@field read_only? boolean Its row cannot be edited

---Makes fields of a chosen kind, or with options.
field = {}

---@param choices string[]
---@param default? string
---@param options? FieldOptions
---@return Field
function field.enum(choices, default, options) end

---@param options? FieldOptions
---@return Field
function field.entity(options) end

---An actor, kept by its uid. It reads as nil while the actor is not loaded.
---@param options? FieldOptions
---@return Field
function field.reference(options) end

---A sequence of any length.
---@param kind KindName|string[] A kind, or the choices of an enum
---@param options? FieldOptions
---@return Field
function field.list(kind, options) end

---A sequence of a fixed length.
---@param kind KindName|string[] A kind, or the choices of an enum
---@param length integer
---@param options? FieldOptions
---@return Field
function field.array(kind, length, options) end

---@class Collision
---@field other Entity It may be dead in on_collision_exit
---@field point vec3 In the world
---@field normal vec3 Of the other's surface, pointing towards this entity
---@field speed number At which they were closing along the normal
---@field is_trigger boolean They passed through each other

---@class Message
---@field name MessageName
---@field payload Payload
---@field sender Entity? It may have died since
---@field timer Entity? That sent it

---@class TypeDeclaration
---@field fields? table<string, Value|Field>
---@field doc? string
---@field was? string Former names, separated by commas

---@class ResourceDeclaration: TypeDeclaration
---@field presentation? boolean Only frame hooks use it, and hashes leave it out

---@class ClockDeclaration
---@field rate integer Steps a second
---@field phase? "acquisition"|"control"|"physics"|"validation"|"export"
---@field priority? integer

---The names of the fields that say how each member is drawn.
---@class Drawn
---@field position string
---@field velocity? string
---@field rotation? string
---@field scale? string
---@field color? string
---@field visible? string
---@field mesh? string Not a field: the default of the look's mesh

---@class SwarmDeclaration: TypeDeclaration
---@field capacity integer The most rows
---@field priority? integer Higher goes first
---@field drawn? Drawn
---@field integrate? fun(swarm: SwarmName, cx: Context)
---@field update? fun(self: any, cx: Context, row: integer)

---@class ToolDeclaration
---@field run fun(arguments: any, cx: Context): any
---@field doc? string
---@field arguments? table<string, Value|Field>
---@field required? string|string[] Arguments that a call must give
---@field json? string|string[] String arguments that take any JSON value, as text

---What a script returns. `NAME.script` is the same with the hooks of the script NAME.
---@class Script: ResourceDeclaration
---@field game? boolean Makes this script the game object
---@field storage? "embedded"|"attachable"
---@field group? "update"|"pre_physics"|"post_physics"|"post_update" When update runs
---@field priority? integer Higher goes first
---@field every? integer update and late_update run in one tick of this many
---@field by_distance? boolean They run as often as the entity's band of distance says
---@field clock? string For fixed_update
---@field resources? table<string, ResourceDeclaration>
---@field messages? table<string, TypeDeclaration>
---@field clocks? table<string, ClockDeclaration>
---@field swarms? table<string, SwarmDeclaration>
---@field tools? table<string, ToolDeclaration>

---What every hook is given.
---@class Context
---@field entity Entity Whose hook this is
---@field dt number Seconds that this call covers
---@field unscaled_dt number The same at a time scale of 1
---@field tick integer How many ticks came before this one
---@field time number Seconds of simulation time, or in a frame hook of real time
---@field the_game Entity A target for messages
---@field everyone Entity A target for messages: every on_message, then the game object
---@field alpha number In a frame hook: how far the picture is from the tick before to the latest
---@field rewinding boolean In a frame hook: whether the player is going back in time
local Context = {}

---@param x number
---@param least number
---@param most number
---@return number
function math.clamp(x, least, most) end

---@param from number
---@param to number
---@param share number
---@return number
function math.lerp(from, to, share) end
