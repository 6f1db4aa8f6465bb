// Single values of documents, for games that have no JSON library.
#include "base/json/edit.h"
#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "settings/documents.h"
#include "settings/state.h"

static const rp_json *find(rp_settings *settings, const char *name, const char *path) {
    return rp_json_find_path(rp_document_root(settings, name, RP_DOCUMENT_EITHER), path);
}

bool rp_document_get_bool(rp_settings *settings, const char *name, const char *path,
                          bool otherwise) {
    const rp_json *value = find(settings, name, path);
    bool is_bool = value && (value->type == RP_JSON_TRUE || value->type == RP_JSON_FALSE);
    return is_bool ? value->type == RP_JSON_TRUE : otherwise;
}

double rp_document_get_number(rp_settings *settings, const char *name, const char *path,
                              double otherwise) {
    const rp_json *value = find(settings, name, path);
    double number = 0;
    bool is_number = value && value->type == RP_JSON_NUMBER &&
                     rp_json_parse_f64(value->text, value->count, &number) == RP_NUMBER_FINE;
    return is_number ? number : otherwise;
}

const char *rp_document_get_text(rp_settings *settings, const char *name, const char *path,
                                 const char *otherwise) {
    const rp_json *value = find(settings, name, path);
    return value && value->type == RP_JSON_STRING ? value->text : otherwise;
}

// Frees `value`.
static rp_status set(rp_settings *settings, const char *name, const char *path, rp_buffer *value) {
    if (!rp_document_open(settings, name)) {
        rp_buffer_free(value);
        return RP_BAD_INPUT;
    }
    const char *old = rp_document_load(settings, name);
    rp_buffer text = {.allocator = value->allocator};
    rp_buffer_append_text(&text, old ? old : "{}");
    const char *spelt = rp_buffer_text(value);
    text.failed |= value->failed;
    rp_status status = rp_json_edit(&settings->services, &text, path, spelt);
    const char *edited = rp_buffer_text(&text);
    if (status == RP_OK) {
        status = text.failed ? rp_report_out_of_memory(&settings->services)
                             : rp_document_save(settings, name, edited);
    }
    rp_buffer_free(&text);
    rp_buffer_free(value);
    return status;
}

// As with settings, a value that is there already is no change: the project's document still holds.
rp_status rp_document_set_bool(rp_settings *settings, const char *name, const char *path,
                               bool value) {
    if (!settings || rp_document_get_bool(settings, name, path, !value) == value) {
        return settings ? RP_OK : RP_REFUSED;
    }
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_buffer_append_text(&text, value ? "true" : "false");
    return set(settings, name, path, &text);
}

rp_status rp_document_set_number(rp_settings *settings, const char *name, const char *path,
                                 double value) {
    if (!settings || rp_document_get_number(settings, name, path, __builtin_nan("")) == value) {
        return settings ? RP_OK : RP_REFUSED;
    }
    if (!__builtin_isfinite(value)) {
        rp_report_error(&settings->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "a number in a document must be finite");
        return RP_BAD_INPUT;
    }
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_json_put_f64(&text, value);
    return set(settings, name, path, &text);
}

rp_status rp_document_set_text(rp_settings *settings, const char *name, const char *path,
                               const char *value) {
    const char *old = rp_document_get_text(settings, name, path, NULL);
    value = value ? value : "";
    if (!settings || (old && strcmp(old, value) == 0)) {
        return settings ? RP_OK : RP_REFUSED;
    }
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_json_put_string(&text, value);
    return set(settings, name, path, &text);
}
