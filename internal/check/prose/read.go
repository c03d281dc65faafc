package prose

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/num"
)

// MaxSize is the most bytes in a text for [Read], whose figures may take a hundred times as many.
const MaxSize = 1_000_000

// Read returns the figures in a text, in order. It skips digits inside
// words, markup, colour codes, addresses, and whatever stands in braces.
func Read(text string) []Figure {
	folded, origins := fold(text)
	r := reader{text: folded}
	for i := 0; i < len(folded); {
		i = r.step(i)
	}
	english := sync.OnceValue(func() bool { return isEnglish(folded) })
	r.shareUnits()
	for i := range r.figures {
		f := &r.figures[i]
		f.before, f.after = folded[:f.Start], folded[f.End:]
		if f.Direction == 0 && f.Form != Times {
			f.Direction = direction(f.before, f.after)
			f.eitherWay = f.Direction == 0 && !english()
		}
		if origins != nil {
			f.Start, f.End = origins[f.Start].start, origins[f.End-1].end
			if d := &f.digits; d.end > 0 {
				d.start, d.end = origins[d.start].start, origins[d.end-1].end
			}
		}
		f.Text = text[f.Start:f.End]
	}
	return r.figures
}

// shareUnits gives the unit in "10-20% more", "%10-20" or "3-5万" to all of
// the series.
func (r *reader) shareUnits() {
	// open reports whether figure i ends in digits, and a series goes on from it.
	open := func(i int) bool {
		f := &r.figures[i]
		return f.digits.end == f.End && joinsSeries(r.text[f.End:r.figures[i+1].Start])
	}
	for i := range len(r.figures) - 1 {
		if next := &r.figures[i+1]; open(i) && r.figures[i].Form == Percent && next.Form == Plain {
			next.Form = Percent
		}
	}
	for i := len(r.figures) - 2; i >= 0; i-- {
		f, next := &r.figures[i], &r.figures[i+1]
		switch {
		case f.Form != Plain || !open(i):
		case next.Form == Percent:
			f.Form = Percent
			if f.Direction == 0 && !next.minus {
				f.Direction = cmp.Or(next.Direction, direction(r.text[:next.Start], r.text[next.End:]))
			}
		case next.digits.scale.Sign() != 0:
			f.digits.other = new(f.Value.Mul(next.digits.scale))
		}
	}
}

type reader struct {
	text    string
	figures []Figure

	// Whether the text has a "%1", and letters of Turkish. Both are found when first needed.
	arguments *bool
	turkish   bool
}

const markupTag = `/?(?:#\w+|[A-Za-z][\w.-]*(?:[=:][^<>\[\]\n]*| [^<>\[\]\n]*=[^<>\[\]\n]*| ?/)?)`

// markup matches, at the start of text, a tag, an entity, an engine's own format
// verb or escape, or an address.
var markup = lazy.Pattern(`^(?:<` + markupTag + `>|\[` + markupTag + `\]|&#?\w+;|#[0-9A-Fa-f]{6,8}\b|\\[A-Za-z]+\[\d+\]|` +
	`%\d+\$[\d.]*[a-z]|%[-+]?[\d.]+[dfisux]\b|%\d+%|://[^\s<\[]*)`)

// step reads what starts at i, and returns where that ends.
func (r *reader) step(i int) int {
	rest := r.text[i:]
	c, size := utf8.DecodeRuneInString(rest)
	switch before := lastRune(r.text[:i]); {
	case c == '{':
		return i + bracedSize(rest)
	case strings.ContainsRune(`<[&#\%:`, c):
		size := len(markup().FindString(clip(rest)))
		if size == 0 && c == '%' && isLetter(before) { // "a%20b"
			size = 1 + len(digitsAt(rest, 1))
		}
		return i + max(1, size)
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
	r.leadingPercent(&f)
	r.prefix(&f)
	if r.multipliers(&f); f.End == digits.end && f.Form != Percent {
		r.fraction(&f)
		r.unit(&f)
		r.tenths(&f)
	}
	if strings.HasSuffix(r.text[:f.Start], "第") || prefixSize(r.text[f.End:], "番目", "번째") > 0 { // "3rd"
		f.Loose = true
	}

	attached := wordAt(r.text, f.End)
	if f.Form != Percent && attached != "" && !isUnit(strings.ToLower(attached)) {
		if strings.ContainsFunc(attached, isDigit) {
			return f.End + len(attached)
		}
		if f.Loose = true; strings.EqualFold(attached, "k") {
			f.digits.other = new(f.Value.Mul(num.Int(1000)))
		}
	}
	r.figures = append(r.figures, f)
	return f.End
}

// leadingPercent takes in the "%" that Turkish puts before the digits, or a
// word for it.
func (r *reader) leadingPercent(f *Figure) {
	free := 0 // where the last figure ends
	if n := len(r.figures); n > 0 {
		free = r.figures[n-1].End
	}
	before := r.text[free:f.Start]
	for _, mark := range []string{"%", "yüzde ", "Yüzde ", "百分之"} {
		if rest, ok := strings.CutSuffix(before, mark); ok && !strings.HasSuffix(rest, "}") {
			f.Loose = mark == "%" && r.mayBeArgument(r.text[f.Start:f.End])
			f.Start, f.Form = f.Start-len(mark), Percent
		}
	}
}

// mayBeArgument reports whether digits after a "%" may number an argument, as in
// "%1 hits %2". Those count from 1, though a text may leave out the first few.
func (r *reader) mayBeArgument(digits string) bool {
	if len(digits) > 1 {
		return false
	}
	if r.arguments == nil {
		r.arguments = new(firstArgument().MatchString(r.text))
		r.turkish = strings.ContainsAny(r.text, "ğışİŞ")
	}
	return *r.arguments || digits <= "3" && !r.turkish
}

var firstArgument = lazy.Pattern(`%1(?:\D|$)`)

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
		if f.Form == Plain {
			f.Start, f.Form = f.Start-size, Times
		}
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
	size := prefixSize(rest, "%", "percent", "per cent", "prozent", "procent", "pour cent", "por ciento", "por cento", "per cento",
		"процент", "процента", "процентов", "パーセント", "퍼센트")
	if size == 0 || rest != text && rest[0] == '%' && wordAt(rest, 1)+digitsAt(rest, 1) != "" { // "5 %s", "5 %30"
		return 0
	}
	return len(text) - len(rest) + size
}

// word reads the word that starts at i, which may be a figure or begin one.
func (r *reader) word(i int) int {
	written := wordAt(r.text, i)
	word := strings.ToLower(written)
	f := Figure{Start: i, End: i + len(written)}
	if stat := strings.TrimRightFunc(written, isDigit); stat != written {
		// Chinese and Japanese put no space in "消耗MP40", but "an MP40" is a name.
		if isStat(strings.ToLower(stat)) && strings.ContainsFunc(r.text[max(0, i-12):min(len(r.text), f.End+12)], isCaseless) {
			return r.number(i + len(stat))
		}
		// "v1.2"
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
