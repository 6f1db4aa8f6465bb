// RapidJSON's SAX reader, for C.
#include "base/json/shim.h"

#include <cstdint>
#include <cstring>
#include <rapidjson/reader.h>

namespace {

constexpr uint64_t ones = 0x0101010101010101;

inline uint64_t word_at(const char *at) {
    uint64_t word;
    std::memcpy(&word, at, sizeof word);
    return word;
}

struct Stream : rapidjson::InsituStringStream {
    using rapidjson::InsituStringStream::InsituStringStream;
};

// The reader finds this in place of its own. Indentation is half of a saved scene, so spaces go
// eight at a time.
inline void SkipWhitespace(Stream &stream) {
    char *at = stream.src_;
    if (static_cast<unsigned char>(*at) > ' ') {
        return;
    }
    while (*at == ' ' || *at == '\n' || *at == '\t') {
        uint64_t next;
        while ((next = word_at(at + 1) ^ ones * ' ') == 0) {
            at += 8;
        }
        at += 1 + __builtin_ctzll(next) / 8;
    }
    stream.src_ = at;
}

} // namespace

// As for the reader's own streams. It takes a number's start from the stream that it copied.
template <> struct rapidjson::StreamTraits<Stream> {
    enum {
        copyOptimization = 1
    };
};

namespace {

// Reading in place needs no memory, so all of it comes from the builder's allocator.
struct NoMemory {
    static void *Realloc(void * /*block*/, size_t /*old_size*/, size_t /*size*/) {
        return nullptr;
    }
    static void Free(void * /*block*/) {
    }
};

using Reader = rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, NoMemory>;

struct Handler : rapidjson::BaseReaderHandler<> {
    rp_json_builder *builder;
    const Stream *stream;

    bool Null() const {
        return rp_json_on_word(builder, stream->src_ - 4);
    }
    bool Bool(bool value) const {
        return rp_json_on_word(builder, stream->src_ - (value ? 4 : 5));
    }
    bool RawNumber(const char *text, rapidjson::SizeType length, bool /*copy*/) const {
        return rp_json_on_number(builder, const_cast<char *>(text), length);
    }
    bool String(const char *text, rapidjson::SizeType length, bool /*copy*/) const {
        return rp_json_on_string(builder, text, length);
    }
    bool Key(const char *text, rapidjson::SizeType length, bool /*copy*/) const {
        return rp_json_on_key(builder, text, length);
    }
    bool StartObject() const {
        return rp_json_on_open(builder, stream->src_ - 1);
    }
    bool StartArray() const {
        return rp_json_on_open(builder, stream->src_ - 1);
    }
    bool EndObject(rapidjson::SizeType count) const {
        return rp_json_on_close(builder, count);
    }
    bool EndArray(rapidjson::SizeType count) const {
        return rp_json_on_close(builder, count);
    }
};

rp_json_syntax translate(rapidjson::ParseErrorCode code) {
    switch (code) {
    case rapidjson::kParseErrorNone:
        return RP_SYNTAX_FINE;
    case rapidjson::kParseErrorTermination:
        return RP_SYNTAX_STOPPED;
    case rapidjson::kParseErrorDocumentEmpty:
        return RP_SYNTAX_EMPTY;
    case rapidjson::kParseErrorDocumentRootNotSingular:
        return RP_SYNTAX_AFTER_END;
    case rapidjson::kParseErrorObjectMissName:
        return RP_SYNTAX_NO_KEY;
    case rapidjson::kParseErrorObjectMissColon:
        return RP_SYNTAX_NO_COLON;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
        return RP_SYNTAX_NO_COMMA;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
        return RP_SYNTAX_BAD_ESCAPE;
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
        return RP_SYNTAX_BAD_SURROGATE;
    case rapidjson::kParseErrorStringMissQuotationMark:
        return RP_SYNTAX_OPEN_STRING;
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
        return RP_SYNTAX_BAD_NUMBER;
    case rapidjson::kParseErrorNumberTooBig:
        return RP_SYNTAX_HUGE_NUMBER;
    case rapidjson::kParseErrorUnspecificSyntaxError:
        return RP_SYNTAX_BAD_COMMENT;
    default:
        return RP_SYNTAX_NO_VALUE;
    }
}

} // namespace

// The reader's hook for passing over the plain part of a string. Its own vector code first walks
// to an aligned address, which most keys are too short to reach.
template <> template <> inline void Reader::ScanCopyUnescapedString(Stream &in, Stream & /*out*/) {
    if (in.src_ != in.dst_) {
        return;
    }
    char *at = in.src_;
    for (;; at += 8) {
        uint64_t next = word_at(at);
        // The lowest flagged byte is the first quotation mark, backslash or control character.
        uint64_t below =
            ((next ^ ones * '"') - ones) | ((next ^ ones * '\\') - ones) | (next - ones * ' ');
        uint64_t flags = below & ~next & ones * 0x80;
        if (flags) {
            in.src_ = in.dst_ = at + __builtin_ctzll(flags) / 8;
            return;
        }
    }
}

rp_json_syntax rp_json_scan(rp_json_builder *builder, char **at) {
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseCommentsFlag |
                               rapidjson::kParseNumbersAsStringsFlag |
                               rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag;
    NoMemory memory;
    Reader reader(&memory);
    Stream stream(*at);
    Handler handler{{}, builder, &stream};
    rapidjson::ParseResult result = reader.Parse<flags>(stream, handler);
    *at += result.IsError() ? result.Offset() : stream.Tell();
    return translate(result.Code());
}
