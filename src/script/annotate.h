// What the two halves of the annotations share.
#pragma once

#include "script/annotations.h"
#include "script/api/api.h"

/// Appends text that the project wrote, on one line. It may be null.
void rp_annotate_words(rp_buffer *out, const char *text);

/// Appends `"a"|"b"`.
void rp_annotate_choices(rp_buffer *out, const char *const *choices);

/// Appends what is the same in every project.
void rp_annotate_api(rp_buffer *out);
