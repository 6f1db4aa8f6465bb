// The list of the assets that need no file.
#include "present/assets.h"

#include "reprise/present.h"

const rp_built_in_asset rp_built_in_assets[] = {
    {RP_MESH_CUBE, RP_ASSET_MODEL},
    {RP_MESH_SPHERE, RP_ASSET_MODEL},
    {RP_MESH_CAPSULE, RP_ASSET_MODEL},
    {RP_MESH_PLANE, RP_ASSET_MODEL},
    {RP_MESH_GEM, RP_ASSET_MODEL},
    {RP_MESH_CYLINDER, RP_ASSET_MODEL},
    {RP_MATERIAL_DEFAULT, RP_ASSET_MATERIAL},
    {0},
};
