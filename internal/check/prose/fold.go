package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/lazy"
)

// A span is a range of bytes.
type span struct{ start, end int }

// fold returns text without its colour codes, and with the digits and signs of
// every script in ASCII. origins gives the source of each byte, and is nil if
// there is nothing to fold.
func fold(text string) (folded string, origins []span) {
	if !strings.ContainsFunc(text, func(c rune) bool { return opensColour(c) || foldRune(c) != c }) {
		return text, nil
	}
	var out []byte
	for i := 0; i < len(text); {
		c, size := utf8.DecodeRuneInString(text[i:])
		switch code := colourSize(text[i:]); {
		case code > 0:
			// A code parts two words, but not a number from its sign or its "%".
			if size = code; foldRune(firstRune(text[i+size:])) != '%' && !strings.ContainsRune("+-−×", foldRune(lastRune(text[:i]))) {
				out = append(out, ' ')
			}
		case c == '，' && (!isWideDigit(lastRune(text[:i])) || !isWideDigit(firstRune(text[i+size:]))):
			out = append(out, ';') // it ends a clause, and groups no digits
		default:
			out = utf8.AppendRune(out, foldRune(c))
		}
		for len(origins) < len(out) {
			origins = append(origins, span{i, i + size})
		}
		i += size
	}
	return string(out), origins
}

// foldRune returns the ASCII form of a character that numbers are written with.
func foldRune(c rune) rune {
	const wide = '０' - '0'

	switch {
	case c < utf8.RuneSelf:
		return c
	case unicode.IsDigit(c): // Unicode keeps each script's digits in a row, from 0
		first := c
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (c-first)%10
	case 'Ａ' <= c && c <= 'Ｚ', 'ａ' <= c && c <= 'ｚ', strings.ContainsRune("％＋，－．／～", c):
		return c - wide
	}
	switch c {
	case '٪':
		return '%'
	case '٫':
		return '.'
	case '٬':
		return ','
	case '〜':
		return '~'
	}
	return c
}

// unfold writes an ASCII numeral in the digits and separators of model.
func unfold(numeral, model string) string {
	return strings.Map(func(c rune) rune {
		for _, m := range model {
			if folded := foldRune(m); folded == c || isDigit(folded) && isDigit(c) {
				return m + c - folded
			}
		}
		return c
	}, numeral)
}

func isWideDigit(c rune) bool { return '０' <= c && c <= '９' }

func opensColour(c rune) bool { return c == '§' || c == '&' || c == '|' }

// colour matches a colour code of Minecraft, Paradox or Warcraft at the start of
// text, or in its group an entity that starts like one.
var colour = lazy.Pattern(`^(?:(&#\d+;|&[A-Za-z]{2}\w*;)|[&§]#[[:xdigit:]]{6}|&(?i:[0-9a-fk-orx])|§[\w!]|\|c[[:xdigit:]]{8})`)

// colourSize returns the length of the colour code that text starts with, or 0.
func colourSize(text string) int {
	if !opensColour(firstRune(text)) {
		return 0
	}
	if match := colour().FindStringSubmatch(clip(text)); match != nil && match[1] == "" {
		return len(match[0])
	}
	return 0
}
