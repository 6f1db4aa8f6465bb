// A document's comments, each tied to a value so that it can move with it.
#pragma once

#include "base/json/document.h"

typedef enum rp_comment_spot {
    RP_COMMENT_BEFORE,  ///< On lines above an item or a member.
    RP_COMMENT_BESIDE,  ///< At the end of its last line.
    RP_COMMENT_OPENING, ///< After a container's opening bracket.
    RP_COMMENT_CLOSING, ///< On lines above its closing bracket.
} rp_comment_spot;

/// The container that holds the root.
#define RP_COMMENT_FILE UINT32_MAX

typedef struct rp_comment {
    /// Of the item or the member's key; for OPENING and CLOSING, of the opening bracket.
    uint32_t anchor;
    rp_comment_spot spot;
    uint32_t start, end;
} rp_comment;

typedef RP_ARRAY(rp_comment) rp_comments;

/// Lists the comments of a document that has a root. False if memory ran out.
bool rp_comments_gather(const rp_json_document *document, rp_comments *comments);

/// Those at one spot, in file order, and through `count` how many.
const rp_comment *rp_comments_at(const rp_comments *comments, uint32_t anchor, rp_comment_spot spot,
                                 size_t *count);
