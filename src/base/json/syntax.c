// Finding tokens in the source, and saying what is wrong with them.
#include "base/json/parse.h"

#include "base/text.h"

static char byte_at(const rp_json_document *document, size_t at) {
    return (char)(at < document->size ? document->source[at] : 0);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c) {
    bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return is_letter || is_digit(c) || c == '_' || c == '.' || c == '+' || c == '-';
}

size_t rp_json_token_end(const rp_json_document *document, size_t at) {
    const char *source = document->source;
    size_t size = document->size;
    size_t end = at + 1;
    if (source[at] == '"') {
        while (end < size && source[end] != '"') {
            end += source[end] == '\\' ? 2 : 1;
        }
        end++;
    } else if (source[at] == '/' && byte_at(document, end) == '/') {
        while (end < size && source[end] != '\n' && source[end] != '\r') {
            end++;
        }
    } else if (source[at] == '/' && byte_at(document, end) == '*') {
        for (end = at + 4; end < size && (source[end - 2] != '*' || source[end - 1] != '/');) {
            end++;
        }
    } else if (is_in_word(source[at])) {
        while (is_in_word(byte_at(document, end))) {
            end++;
        }
    }
    return RP_MIN(end, size);
}

// What to say of text that often turns up where it does not belong. Null for other text.
static const char *explain_stray(const char *text) {
    static const char curly[] = "this is a curly quotation mark; JSON needs the straight one, \"";
    static const char unseen[] = "there is an invisible character here; delete it";
    static const char conflict[] = "this is the mark of a merge conflict; resolve it";
    static const struct {
        const char *start, *message;
    } strays[] = {
        {"'", "JSON puts text in double quotes, not single quotes"},
        {"\u201c", curly},
        {"\u201d", curly},
        {"\u201e", curly},
        {"\u2018", curly},
        {"\u2019", curly},
        {"\u00a0", "this is a no-break space; use a plain space"},
        {"\u3000", "this is a wide space; use a plain space"},
        {"\u200b", unseen},
        {"\ufeff", unseen},
        {"\u2212", "this is a typographic minus sign; JSON needs the plain one, -"},
        {"\uff0c", "this is a wide comma; use a plain one"},
        {"\uff1a", "this is a wide colon; use a plain one"},
        {"```", "this is a Markdown code fence; delete the line"},
        {"<<<<", conflict},
        {"====", conflict},
        {"#", "a comment starts with //, not #"},
    };
    for (size_t i = 0; i < RP_COUNT(strays); i++) {
        if (rp_text_starts_with(text, strays[i].start)) {
            return strays[i].message;
        }
    }
    return NULL;
}

static void explain_word(rp_json_document *document, size_t start) {
    char word[41] = "";
    size_t length = rp_json_token_end(document, start) - start;
    memcpy(word, document->source + start, RP_MIN(length, sizeof word - 1));
    const char *bare = word + (word[0] == '-' || word[0] == '+');
    uint32_t offset = (uint32_t)start;
    if (rp_text_equals_folded(bare, "nan") || rp_text_equals_folded(bare, "inf") ||
        rp_text_equals_folded(bare, "infinity")) {
        rp_json_error(document, offset, RP_CODE_NOT_FINITE, "%s is not a finite number", word);
    } else if (bare != word || is_digit(word[0]) || word[0] == '.') {
        rp_json_error(document, offset, RP_CODE_BAD_SYNTAX,
                      "%s is not a JSON number, which looks like 12, -0.5 or 1e-3", word);
    } else {
        rp_json_error(document, offset, RP_CODE_BAD_SYNTAX,
                      "%s is not a value; put text in double quotes, and write true, false and "
                      "null in lower case",
                      word);
    }
}

static void explain_end(rp_json_document *document, rp_json_syntax syntax, const rp_json *open) {
    uint32_t end = (uint32_t)document->size;
    if (syntax == RP_SYNTAX_OPEN_STRING || syntax == RP_SYNTAX_BAD_COMMENT) {
        rp_json_error(document, end, RP_CODE_BAD_SYNTAX, "the file ends inside a %s",
                      syntax == RP_SYNTAX_OPEN_STRING ? "string" : "comment");
    } else if (open) {
        rp_place place = rp_json_place(document, open->offset);
        rp_json_error(document, end, RP_CODE_BAD_SYNTAX,
                      "the file ends before the %c at line %u, column %u is closed",
                      document->source[open->offset], place.line, place.column);
    } else {
        rp_json_error(document, end, RP_CODE_BAD_SYNTAX, "the file holds no JSON value");
    }
}

static const char *explain_in_string(char found) {
    if (found == '\\') {
        return "this is not a valid escape; for a backslash itself, write \\\\";
    }
    if (found == '\n' || found == '\r') {
        return "the line ends inside a string; close it with \", or write \\n for a line break";
    }
    return "a control character in a string needs an escape, such as \\t for a tab";
}

static const char *explain_expected(rp_json_syntax syntax, char found, const rp_json *open) {
    switch (syntax) {
    case RP_SYNTAX_AFTER_END:
        return "there is more after the end of the document; check that the brackets match";
    case RP_SYNTAX_NO_KEY:
        return is_digit(found) ? "expected a key in double quotes; a number has a decimal point, "
                                 "not a comma"
               : found == ','  ? "there is one comma too many"
                               : "expected a key in double quotes";
    case RP_SYNTAX_NO_COLON:
        return "expected : after the key";
    case RP_SYNTAX_NO_COMMA:
        if (found == '"' || found == '{' || found == '[' || is_in_word(found)) {
            return "a comma is missing before this";
        }
        return open && open->type == RP_JSON_OBJECT ? "expected , or }" : "expected , or ]";
    case RP_SYNTAX_BAD_COMMENT:
        return "a comment starts with // or /*";
    default:
        return found == ',' ? "expected a value before this comma" : "expected a value";
    }
}

void rp_json_explain(rp_json_document *document, rp_json_syntax syntax, size_t offset,
                     const rp_json *open) {
    char found = byte_at(document, offset);
    const char *message = NULL;
    if (syntax == RP_SYNTAX_BAD_SURROGATE) {
        rp_json_error(document, (uint32_t)offset, RP_CODE_BAD_ENCODING,
                      "this \\u escape is half of a surrogate pair");
        return;
    }
    // The reader stops inside a bad word, or just after it.
    size_t start = offset;
    while (start > 0 && is_in_word(document->source[start - 1])) {
        start--;
    }
    bool wants_value = syntax == RP_SYNTAX_NO_VALUE || syntax == RP_SYNTAX_BAD_NUMBER;
    bool splits_word = start < offset && is_in_word(found) && syntax != RP_SYNTAX_BAD_ESCAPE;
    if (splits_word || (wants_value && is_in_word(byte_at(document, start)) && (found || !open))) {
        explain_word(document, start);
        return;
    }
    if (offset >= document->size) {
        explain_end(document, syntax, open);
        return;
    }
    if (syntax == RP_SYNTAX_BAD_ESCAPE) {
        message = explain_in_string(found);
    } else if (!(message = explain_stray(document->text + offset))) {
        message = explain_expected(syntax, found, open);
    }
    rp_json_error(document, (uint32_t)offset, RP_CODE_BAD_SYNTAX, "%s", message);
}
