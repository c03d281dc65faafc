package validate

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// checkPattern reports a pattern that cannot be used, and notes how v5 must be
// given one that RE2 writes differently.
func (l *linker) checkPattern(v doc.Value) {
	if v.Kind() != doc.String {
		return
	}
	pattern := toRE2(v.Text())
	if pattern != v.Text() {
		l.rewritten[v] = doc.QuoteJSON(pattern)
	}
	_, err := regexp.Compile(pattern)
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return
	}
	why := fault.Code.String() + " at " + doc.Quote(fault.Expr)
	if slices.ContainsFunc([]string{"(?=", "(?!", "(?<=", "(?<!"}, func(s string) bool { return strings.HasPrefix(fault.Expr, s) }) {
		why = "lookahead and lookbehind are not supported"
	}
	l.errorf(v, diag.Schema, "the pattern %s cannot be used: %s", v.Describe(), why)
}

// isPattern is the format "regex".
func isPattern(v any) bool {
	text, _ := v.(string)
	_, err := regexp.Compile(toRE2(text))
	return err == nil
}

// escapes matches each escape, and has the digits of a surrogate pair, a \uXXXX
// and a \u{X} in its groups.
var escapes = lazy.Pattern(`\\u((?i:d[89ab][[:xdigit:]]{2}))\\u((?i:d[c-f][[:xdigit:]]{2}))|\\u([[:xdigit:]]{4})|\\u\{([[:xdigit:]]{1,6})\}|\\.`)

// toRE2 rewrites the Unicode escapes of ECMA-262. The result is still a pattern
// of ECMA-262 where it can be, since messages and editors are shown it.
func toRE2(pattern string) string {
	if !strings.Contains(pattern, `\u`) {
		return pattern
	}
	code := func(digits string) rune {
		n, _ := strconv.ParseInt(digits, 16, 32)
		return rune(n)
	}
	return escapes().ReplaceAllStringFunc(pattern, func(escape string) string {
		m := escapes().FindStringSubmatch(escape)
		switch c := code(m[3] + m[4]); {
		case m[1] != "":
			return string(utf16.DecodeRune(code(m[1]), code(m[2])))
		case m[3]+m[4] == "", c > unicode.MaxRune:
			return escape
		case c <= unicode.MaxLatin1:
			return fmt.Sprintf(`\x%02x`, c)
		case utf16.IsSurrogate(c):
			return fmt.Sprintf(`\x{%x}`, c)
		default:
			return string(c)
		}
	})
}
