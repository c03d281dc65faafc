package prose

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/num"
)

// Read returns the figures in a text, in order. It passes over digits inside
// words, markup, addresses, and whatever stands in braces.
func Read(text string) []Figure {
	r := reader{text: text}
	for i := 0; i < len(text); {
		i = r.step(i)
	}
	figures := r.figures
	for i := len(figures) - 1; i >= 0; i-- {
		f := &figures[i]
		f.Text = text[f.Start:f.End]
		// In "10-20% more", the unit and the word are those of both.
		if i+1 < len(figures) && f.digits.end == f.End && joinsSeries(text[f.End:figures[i+1].Start]) {
			if next := figures[i+1]; next.Form == Percent && f.Form == Plain {
				f.Form = Percent
				if f.Direction == 0 && !next.minus {
					f.Direction = next.Direction
				}
			}
		}
		if f.Direction == 0 && f.Form != Times {
			f.Direction = direction(text[:f.Start], text[f.End:])
		}
	}
	return figures
}

type reader struct {
	text    string
	figures []Figure
}

// markup matches, at the start of text, a tag, an entity, an engine's own format
// verb or escape, or an address.
var markup = sync.OnceValue(func() *regexp.Regexp {
	const tag = `/?(?:#\w+|[A-Za-z][\w.-]*(?:[=:][^<>\[\]\n]*| [^<>\[\]\n]*=[^<>\[\]\n]*| ?/)?)`
	return regexp.MustCompile(`^(?:<` + tag + `>|\[` + tag + `\]|&#?\w+;|#[0-9A-Fa-f]{6,8}\b|\\[A-Za-z]+\[\d+\]|` +
		`%\d+\$[\d.]*[a-z]|%[-+]?[\d.]+[dfs]\b|%\d+|://[^\s<\[]*)`)
})

// step reads what starts at i, and returns where that ends.
func (r *reader) step(i int) int {
	rest := r.text[i:]
	c, size := utf8.DecodeRuneInString(rest)
	switch before := lastRune(r.text[:i]); {
	case c == '{':
		return i + bracedSize(rest)
	case strings.ContainsRune(`<[&#\%:`, c):
		return i + max(1, len(markup().FindString(clip(rest))))
	case isDigit(c), c == '.' && digitsAt(rest, 1) != "" && (i == 0 || unicode.IsSpace(before) || strings.ContainsRune("(+-−×~", before)):
		return r.number(i)
	case (c == 'x' || c == 'X') && digitsAt(rest, 1) != "":
		return r.number(i + 1)
	case isLetter(c):
		return r.word(i)
	}
	if value, ok := vulgarFraction(c); ok {
		r.figures = append(r.figures, Figure{Start: i, End: i + size, Value: value, Form: Fraction})
	}
	return i + size
}

// clip bounds a look ahead, so that reading takes linear time.
func clip(text string) string { return text[:min(len(text), 300)] }

// bracedSize returns the length of the braces that text starts with, or 1 if
// they are not closed.
func bracedSize(text string) int {
	depth := 0
	for i, c := range clip(text) {
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 1
}

// number reads the figure whose digits start at i.
func (r *reader) number(i int) int {
	digits, ok := readNumeral(r.text, i)
	rest := r.text[digits.end:]
	if isVersion := digits.point == "." && strings.HasPrefix(rest, ".") && digitsAt(rest, 1) != ""; !ok || isVersion {
		return len(r.text) - len(strings.TrimLeft(rest, "0123456789."))
	}
	f := Figure{Start: i, End: digits.end, Value: digits.value, digits: digits}
	r.prefix(&f)
	r.fraction(&f)
	r.unit(&f)

	attached := wordAt(r.text, f.End)
	if f.Form != Percent && attached != "" && !isUnit(strings.ToLower(attached)) {
		if strings.ContainsFunc(attached, isDigit) {
			return f.End + len(attached)
		}
		f.Loose = true
	}
	r.figures = append(r.figures, f)
	return f.End
}

// prefix takes in a sign or a "×" before the digits.
func (r *reader) prefix(f *Figure) {
	mark, size := utf8.DecodeLastRuneInString(r.text[:f.Start])
	before := lastRune(r.text[:f.Start-size])
	joined := isDigit(before) || strings.ContainsRune("%}×)", before)
	if n := len(r.figures); n > 0 && r.figures[n-1].End > f.Start-size {
		return
	}
	switch mark {
	case '×', 'x', 'X':
		f.Start, f.Form = f.Start-size, Times
	case '+':
		if !joined {
			f.Start, f.Direction = f.Start-size, 1
		}
	case '-', '−', '–':
		if isLetter(before) { // "MK-2", but also "5s-8s"
			f.Loose = !r.followsFigure(f.Start - size)
		} else if !joined {
			f.Start, f.Direction, f.minus = f.Start-size, -1, true
		}
	}
}

// followsFigure reports whether a figure and its unit end at i.
func (r *reader) followsFigure(i int) bool {
	if len(r.figures) == 0 {
		return false
	}
	end := r.figures[len(r.figures)-1].End
	return end+len(wordAt(r.text, end)) == i
}

// fraction takes in what makes f a fraction: "/4", " in 3", " and a half".
func (r *reader) fraction(f *Figure) {
	rest := r.text[f.End:]
	c, size := utf8.DecodeRuneInString(rest)
	if value, ok := vulgarFraction(c); ok {
		f.End, f.Value, f.digits = f.End+size, f.Value.Add(value), numeral{}
		return
	}
	if size := prefixSize(rest, " and a half"); size > 0 {
		f.End, f.Value, f.digits, f.Loose = f.End+size, f.Value.Add(num.Frac(1, 2)), numeral{}, false
		return
	}
	size = prefixSize(rest, "/", " in ", "-in-", " out of ", " chance in ", " in every ")
	if size == 0 || !f.Value.IsInt() || followsDigit(r.text, f.Start, "/") {
		return
	}
	at := f.End + size
	below, ok := cardinal(strings.ToLower(wordAt(r.text, at)))
	digits, end := numeral{}, at+len(wordAt(r.text, at))
	if digitsAt(r.text, at) != "" {
		digits, ok = readNumeral(r.text, at)
		below, end = digits.value, digits.end
	}
	switch after := r.text[end:]; {
	case strings.HasPrefix(after, "{"): // "1 in {odds}"
		f.Loose = f.Loose || f.Value.Equal(num.Int(1))
	case !ok, below.Cmp(f.Value) <= 0, !below.IsInt():
	case percentSize(after) > 0, strings.HasPrefix(after, "/") && digitsAt(after, 1) != "": // a series: "10/20/30"
	default:
		f.parts = []num.Rat{f.Value, below}
		if f.Value.Equal(num.Int(1)) {
			f.parts = f.parts[1:]
		}
		f.End, f.Value, f.Form, f.digits, f.Loose = end, f.Value.Quo(below), Fraction, digits, false
		f.digits.other = nil
	}
}

// unit takes in a "%" or a "×" after the number.
func (r *reader) unit(f *Figure) {
	rest := r.text[f.End:]
	if size := percentSize(rest); size > 0 && f.Form != Fraction {
		f.End, f.Form, f.Loose = f.End+size, Percent, false
	} else if size := prefixSize(rest, "×", "x"); size > 0 && f.Form == Plain && f.digits.end > 0 {
		f.End, f.Form = f.End+size, Times
	}
}

func percentSize(text string) int {
	rest := text
	if c, size := utf8.DecodeRuneInString(text); unicode.Is(unicode.Zs, c) {
		rest = text[size:]
	}
	size := prefixSize(rest, "%", "％", "percent", "per cent", "prozent")
	if size == 0 || rest != text && rest[0] == '%' && wordAt(rest, 1) != "" { // "5 %s"
		return 0
	}
	return len(text) - len(rest) + size
}

// word reads the word that starts at i, which may be a figure or begin one.
func (r *reader) word(i int) int {
	written := wordAt(r.text, i)
	word := strings.ToLower(written)
	f := Figure{Start: i, End: i + len(written)}
	if isDigit(lastRune(written)) { // "v1.2"
		return len(r.text) - len(strings.TrimLeft(r.text[f.End:], "0123456789."))
	}
	var ok bool
	if f.Value, f.Form, ok = multiple(word); ok {
		inName := unicode.IsUpper(firstRune(written)) && word[1:] == written[1:] &&
			strings.HasSuffix(r.text[:i], " ") && isLetter(lastRune(r.text[:i-1]))
		f.Loose = inName || strings.HasPrefix(r.text[f.End:], "-") || strings.HasSuffix(r.text[:i], "-")
	} else if f.Value, ok = cardinal(word); ok {
		f.Loose = true
		r.fraction(&f)
		r.unit(&f)
		r.parts(&f)
	} else if word == "a" {
		f.Value = num.Int(1)
		r.parts(&f)
		ok = f.Form == Fraction
	}
	if ok {
		r.figures = append(r.figures, f)
	}
	return f.End
}

// parts takes in the "thirds" of "two thirds".
func (r *reader) parts(f *Figure) {
	if f.Form != Plain || prefixSize(r.text[f.End:], " ", "-") == 0 {
		return
	}
	word := wordAt(r.text, f.End+1)
	below := denominator(strings.TrimSuffix(strings.ToLower(word), "s"))
	if below == 0 {
		return
	}
	f.End, f.Value, f.Form = f.End+1+len(word), f.Value.Quo(num.Int(below)), Fraction
	next := wordsAfter(r.text[f.End:], 1) // "a third of" is a share, and "a third hit" is not
	f.Loose = len(next) > 0 && next[0] != "of" && next[0] != "as" && next[0] != "the" && wordDirection(next[0]) == 0 ||
		strings.HasPrefix(r.text[f.End:], "-")
}

// prefixSize returns the length of the longest prefix that text has, in any
// letter case and without cutting a word, or 0.
func prefixSize(text string, prefixes ...string) (size int) {
	for _, p := range prefixes {
		if len(text) >= len(p) && strings.EqualFold(text[:len(p)], p) && (!isLetter(lastRune(p)) || !isLetter(firstRune(text[len(p):]))) {
			size = max(size, len(p))
		}
	}
	return size
}

// isLetter reports whether c belongs to a word. Scripts without case, such as
// Chinese, put no spaces round a number, so their letters do not count.
func isLetter(c rune) bool { return unicode.IsLower(c) || unicode.IsUpper(c) || c == '_' }

// wordAt returns the word that starts at i, digits in it included.
func wordAt(text string, i int) string {
	if !isLetter(firstRune(text[i:])) {
		return ""
	}
	rest := strings.TrimLeftFunc(text[i:], func(c rune) bool { return isLetter(c) || isDigit(c) })
	return text[i : len(text)-len(rest)]
}

func firstRune(text string) rune {
	c, _ := utf8.DecodeRuneInString(text)
	return c
}

func lastRune(text string) rune {
	c, _ := utf8.DecodeLastRuneInString(text)
	return c
}
