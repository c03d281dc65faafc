package gen

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contentc/contentc/internal/base/xslices"
)

// A Style joins the words of a name, which are in lower case.
type Style func(words []string) string

// Snake gives fire_ball.
func Snake(words []string) string { return strings.Join(words, "_") }

// Screaming gives FIRE_BALL.
func Screaming(words []string) string { return strings.ToUpper(Snake(words)) }

// Pascal gives FireBall. Two numbers in a row keep a "_" between them.
func Pascal(words []string) string {
	var b strings.Builder
	for i, word := range words {
		if i > 0 && isDigit(word[0]) && isDigit(words[i-1][len(words[i-1])-1]) {
			b.WriteByte('_')
		}
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}

// Camel gives fireBall.
func Camel(words []string) string {
	name := Pascal(words)
	return strings.ToLower(name[:1]) + name[1:]
}

// Identifiers returns a distinct ASCII identifier for each of a game's names.
//
// Scripts are written against these, so a name's identifier does not depend on
// the order of the names, nor on any other name unless the two would clash. Then
// one in lower_snake_case keeps the plain identifier, and the others end in a
// checksum of their spelling, as does one that is cut for its length. A reserved
// identifier gains a final "_".
func Identifiers(names []string, style Style, reserved func(string) bool) map[string]string {
	ids, claims := make(map[string]string, len(names)), map[string][]string{}
	for _, name := range names {
		id := style(Words(name))
		if isDigit(id[0]) {
			id = "_" + id
		}
		for reserved(id) {
			id += "_"
		}
		if len(id) > maxIdentifier {
			ids[name] = withChecksum(id[:maxIdentifier], name)
		} else if !slices.Contains(claims[id], name) {
			claims[id] = append(claims[id], name)
		}
	}
	for id, clashing := range claims {
		plain := xslices.Filter(clashing, func(name string) bool { return name == Snake(Words(name)) })
		for _, name := range clashing {
			if ids[name] = id; len(clashing) > 1 && !slices.Equal(plain, []string{name}) {
				ids[name] = withChecksum(id, name)
			}
		}
	}
	return ids
}

// maxIdentifier leaves room for a checksum within 255 bytes, the most that a
// file's name may have. C# compilers allow more.
const maxIdentifier = 180

// withChecksum ends an identifier with the checksum of the name that it stands for.
func withChecksum(id, name string) string {
	return fmt.Sprintf("%s__%08X", strings.TrimSuffix(id, "_"), crc32.ChecksumIEEE([]byte(name)))
}

// Words splits a name at signs and at capitals. Accents are dropped, and any
// other letter that is not ASCII is a word of its own, such as u4e2d.
func Words(name string) []string {
	var b strings.Builder
	var last rune
	for _, r := range norm.NFD.String(name) {
		switch {
		case unicode.Is(unicode.Mn, r) && last <= unicode.MaxASCII:
			continue
		case r > unicode.MaxASCII && !unicode.IsSpace(r) && !unicode.IsPunct(r):
			fmt.Fprintf(&b, " u%04x ", r)
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			b.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			b.WriteString(" " + string(unicode.ToLower(r)))
		default:
			b.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	if found := strings.Fields(b.String()); len(found) > 0 {
		return found
	}
	return []string{"unnamed"}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
