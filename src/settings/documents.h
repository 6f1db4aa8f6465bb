// Documents as trees, for the layers that have no use for their text.
#pragma once

#include "base/json/document.h"
#include "reprise/settings.h"

/// Null if a document may have this name, and otherwise why not.
const char *rp_document_objection(const char *name);

typedef enum rp_document_layer {
    RP_DOCUMENT_EITHER, ///< The player's, or else the project's.
    RP_DOCUMENT_PLAYER,
} rp_document_layer;

/// Null if there is no such document. It lasts as the text of rp_document_load does.
const rp_json *rp_document_root(rp_settings *settings, const char *name, rp_document_layer layer);
