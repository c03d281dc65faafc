package suggest

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A form is a name without its letter case, accents and separators.
type form struct {
	raw      string // "maxHP_2"
	key      string // "maxhp2"
	starts   uint64 // bit i is set when a word starts at key[i]; the last word takes what is past 64 bytes
	digits   uint32 // a hash of the digits, in order
	lettered bool
}

// wordEnd returns the end of the word that holds key[i].
func (f *form) wordEnd(i int) int {
	if later := f.starts >> (i + 1); later != 0 {
		return i + 1 + bits.TrailingZeros64(later)
	}
	return len(f.key)
}

// wordsAround returns the whole words that key[from:to] lies in.
// An empty range gives the word that it follows or, failing that, the first.
func (f *form) wordsAround(from, to int) string {
	if from == to {
		from = max(from-1, 0)
		to = from + 1
	}
	earlier := f.starts & (1<<(from+1) - 1)
	return f.key[bits.Len64(earlier|1)-1 : f.wordEnd(to-1)]
}

// words yields each word and its offset in key.
func (f *form) words(yield func(int, string) bool) {
	for i := 0; i < len(f.key); {
		end := f.wordEnd(i)
		if !yield(i, f.key[i:end]) {
			return
		}
		i = end
	}
}

func (f *form) wordCount() int { return bits.OnesCount64(f.starts) }

// A normalizer makes forms whose keys share one allocation.
type normalizer struct{ keys strings.Builder }

// newNormalizer returns a normalizer with room for names.
func newNormalizer(names ...string) *normalizer {
	size := 0
	for _, name := range names {
		size += len(name)
	}
	f := new(normalizer)
	f.keys.Grow(size)
	return f
}

// fold returns the form of name.
func (f *normalizer) fold(name string) form {
	text := name
	if !isASCII(text) {
		text = strings.Map(dropAccent, norm.NFKD.String(text))
	}
	out := form{raw: name}
	key := make([]byte, 0, 64)
	last, gap := separator, true // the last class in key; whether a separator follows it
	for i, r := range text {
		c := classOf(r)
		switch c {
		case separator:
			gap = true
			continue
		case digit:
			if gap && last == digit {
				key = append(key, '.') // 1_10 is not 11_0
			}
			out.digits = out.digits*31 + uint32(r)
		case upper:
			gap = gap || last != upper || startsLower(text[i+utf8.RuneLen(r):]) // maxHP, HPBar
			r = unicode.ToLower(r)
			out.lettered = true
		case lower:
			if r >= utf8.RuneSelf {
				r = unicode.ToLower(unicode.ToUpper(r)) // ς is σ
			}
			out.lettered = true
		case symbol:
		}
		if gap {
			out.starts |= 1 << len(key)
		}
		key = utf8.AppendRune(key, r)
		last, gap = c, false
	}
	f.keys.Write(key)
	out.key = f.keys.String()[f.keys.Len()-len(key):]
	return out
}

type class uint8

const (
	separator class = iota
	digit
	lower // or a letter that has no case
	upper
	symbol
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case isDigit(r):
		return digit
	case r == '_':
		return separator
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return lower
	case unicode.IsSpace(r), unicode.IsPunct(r), unicode.Is(unicode.Cf, r):
		return separator
	}
	return symbol
}

// dropAccent drops Latin, Greek and Cyrillic accents. The marks of other
// scripts are part of the spelling.
func dropAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036f' {
		return -1
	}
	return r
}

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
