// Tags.
#include "reprise/tag.h"
#include "script/api/api.h"

static const rp_option tag_keys[] = {
    RP_OPTION(rp_tag, label, STRING, "For people to read"),
    RP_OPTION(rp_tag, was, STRING, "Former ids, separated by commas"),
};
static const rp_options tag_options = {"TagOptions", RP_ALL(tag_keys), false};

static int add_tag(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_tag_add(cx->world, entity, rp_lua_check_text(L, 3)));
}

static int remove_tag(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_status(L, rp_tag_remove(cx->world, entity, rp_lua_check_text(L, 3)));
}

static int has_tag(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_bool(L, rp_tag_has(cx->world, entity, rp_lua_check_text(L, 3)));
}

static int tags(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    size_t count = rp_tag_list(cx->world, entity, NULL, 0);
    const char **ids = rp_lua_push_memory(L, count, sizeof *ids);
    rp_tag_list(cx->world, entity, ids, count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, ids[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int tag_catalogue(lua_State *L, rp_context *cx) {
    const rp_tag *tag;
    lua_newtable(L);
    for (size_t i = 0; (tag = rp_tag_at(cx->world, i)); i++) {
        lua_pushstring(L, tag->label);
        lua_setfield(L, -2, tag->id);
    }
    return 1;
}

static int define_tag(lua_State *L, rp_context *cx) {
    rp_tag tag = {.id = rp_lua_check_text(L, 2)};
    rp_lua_read_options(L, 3, &tag_options, &tag);
    rp_tag_define(cx->world, &tag);
    return 0;
}

static const rp_binding bindings[] = {
    {"add_tag", add_tag, RP_USE_SIMULATION, "entity: Entity?, tag: TagName", "boolean",
     "rp_tag_add", "Gives the entity a tag from the catalogue."},
    {"remove_tag", remove_tag, RP_USE_SIMULATION, "entity: Entity?, tag: TagName", "boolean",
     "rp_tag_remove", "Takes a tag away, if the entity has it."},
    {"has_tag", has_tag, RP_USE_ANYWHERE, "entity: Entity?, tag: TagName", "boolean", "rp_tag_has",
     "Whether the entity has the tag."},
    {"tags", tags, RP_USE_ANYWHERE, "entity: Entity?", "string[]", "rp_tag_list",
     "The entity's tags, in order."},
    {"tag_catalogue", tag_catalogue, RP_USE_ANYWHERE, "", "table<string, string>",
     "rp_tag_at rp_tag_find", "The label of every tag, by id."},
    {"define_tag", define_tag, RP_USE_LAUNCH, "id: string, options?: TagOptions", "",
     "rp_tag_define", "Adds to the catalogue, as configs/gameplay_tags.json does."},
};
const rp_topic rp_tag_topic = {"Tags", RP_ALL(bindings), {&tag_options}};
