package placeholder

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// most bounds the placeholders of one text, since comparing takes their square.
const most = 200

// A Style settles what a text alone cannot.
type Style struct {
	NoVerbs bool // each "%" is prose
	Dollar  bool // the "$" of "${{name}}" belongs to the placeholder
}

// StyleOf returns the style of a game, given the texts of its source language.
func StyleOf(texts iter.Seq[string]) Style {
	doubled, dollars := 0, 0
	for text := range texts {
		doubled, dollars = doubled+strings.Count(text, "{{"), dollars+strings.Count(text, "${{")
	}
	return Style{Dollar: 2*dollars > doubled}
}

// Find returns a text's placeholders in order.
func (style Style) Find(text string) []Placeholder {
	if !strings.ContainsAny(text, "%{") {
		return nil
	}
	s := scanner{text: text, dollar: style.Dollar, verbs: !style.NoVerbs && strings.Contains(text, "%") && !IsDate(text)}
	for i := 0; i < len(text) && len(s.found) < most; {
		i += s.step(i)
	}
	// Arguments are numbered from 1. Without that one, "%5" is a Turkish percentage.
	if slices.ContainsFunc(s.found, func(p Placeholder) bool { return p.Text == "%1" }) && !strings.ContainsAny(text, "ğışİŞ") {
		for i, p := range s.found {
			s.found[i].unsure = p.unsure && p.verb != 0
		}
	}
	return s.found
}

// IsDate reports whether a text is a pattern for a date, such as "%d/%m/%Y". Each
// language picks its own parts for one.
func IsDate(text string) bool {
	return strings.Contains(text, "%") && datePattern().MatchString(text)
}

const argumentName = `[\pL\pN_$#@][\pL\pN_.\[\]-]*`

var (
	verbPattern    = lazy.Pattern(`^%(?:(\d+)\$|\[(\d+)\]|[(<](\w+)[)>])?([-+#0]*(?:\d+|\*)?(?:\.(?:\d+|\*)?)?)(?:hh?|ll?|[jzL]|I64)?([diuxXofFeEgGscvr@])`)
	wordPattern    = lazy.Pattern(`^%([A-Za-z_]\w{2,})%(?:[^a-z%\d]|$)`)
	datePattern    = lazy.Pattern(`(?:^|[^\d%}])%-?[YyHMBbAam](?:[^\pL]|[年月時时년월]|$)`)
	bracePattern   = lazy.Pattern(`^\{(\{[ -]*|)( *` + argumentName + `|)(?: *\}|[:!]|, ?-?\d| *, *(?:plural|select|selectordinal|number|date|time|currency)\b| +[-+*/=?<>]+ |\()`)
	choicePattern  = lazy.Pattern(`^\{ *` + argumentName + ` *, *(?:plural|select|selectordinal) *,`)
	commandPattern = lazy.Pattern(`^@(?:[a-z]\w*|\[\w+\])\{`)
)

type scanner struct {
	text          string
	verbs, dollar bool
	found         []Placeholder
}

func (s *scanner) add(p Placeholder, start, end int) {
	p.Span, p.Text = doc.Span{Start: start, End: end}, s.text[start:end]
	s.found = append(s.found, p)
}

// step reads what starts at i, and returns its size.
func (s *scanner) step(i int) int {
	switch rest := s.text[i:]; {
	case strings.HasPrefix(rest, "%%"):
		return 2
	case rest[0] == '%' && s.verbs:
		return s.percent(i)
	case rest[0] == '{':
		return s.braces(i)
	case rest[0] == '@': // markup holds prose, as in "@[gold]{Money}"
		return max(len(commandPattern().FindString(clip(rest))), 1)
	}
	return 1
}

// clip bounds a look ahead, so that finding takes linear time.
func clip(text string) string { return text[:min(len(text), 2000)] }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// letters counts those that a text starts with, in scripts that put spaces between words.
func letters(text string) int {
	text = text[:min(len(text), 16)]
	return utf8.RuneCountInString(text) - utf8.RuneCountInString(strings.TrimLeftFunc(text, unicode.IsLower))
}

func (s *scanner) percent(i int) int {
	rest := clip(s.text[i:])
	before, _ := utf8.DecodeLastRuneInString(s.text[:i])
	afterNumber := isDigit(before) || before == '}'
	if m := wordPattern().FindStringSubmatch(rest); m != nil && !afterNumber {
		s.add(Placeholder{name: "%%" + m[1]}, i, i+len(m[1])+2)
		return len(m[1]) + 2
	}
	m := verbPattern().FindStringSubmatch(rest)
	if m == nil {
		if len(rest) < 2 || !isDigit(rune(rest[1])) || len(rest) > 2 && isDigit(rune(rest[2])) {
			return 1
		}
		s.add(Placeholder{name: rest[:2], unsure: true}, i, i+2)
		return 2
	}
	p := Placeholder{name: "%" + m[1] + m[2], verb: class(m[5][0])}
	switch width, glued := m[4], letters(rest[len(m[0]):]); {
	case m[3] != "":
		p.name = "%(" + m[3]
	case p.name == "%":
		plain := strings.ContainsAny(m[5], "sdf") && (width == "" || strings.Contains(width, ".") || width[0] == '0')
		inAddress := strings.Contains(s.text[max(i-200, 0):i], "://") // where "%20f" is a space and a letter
		p.next = true
		p.unsure = glued > 3 || glued > 0 && afterNumber || !plain && (glued > 0 || afterNumber || inAddress)
	}
	s.add(p, i, i+len(m[0]))
	return len(m[0])
}

// class returns the verb that stands for all that take the same type.
func class(verb byte) byte {
	for _, same := range []string{"diuxXo", "fFeEgG", "sr"} {
		if strings.IndexByte(same, verb) >= 0 {
			return same[0]
		}
	}
	return verb
}

func (s *scanner) braces(i int) int {
	rest := clip(s.text[i:])
	m, size := bracePattern().FindStringSubmatch(rest), closing(rest)
	doubled := strings.HasPrefix(rest, "{{")
	switch {
	case size == 0 || m == nil || doubled && (m[2] == "" || !strings.HasSuffix(rest[:size], "}}")):
		return 1
	case strings.Contains(rest, "{/"+m[2]+"}"): // markup, as in "{b}bold{/b}"
		return size
	}
	p := Placeholder{name: "{" + m[2], next: m[2] == "", dollar: s.dollar && doubled && strings.HasSuffix(s.text[:i], "$")}
	p.unsure = slices.Contains([]string{"NEWLINE", "SMALLLINE", "BR", "NBSP", "ALT"}, strings.ToUpper(m[2])) // these only lay a text out
	start := i
	if doubled {
		after := strings.TrimLeft(rest[size:], " \u00a0\u202f")
		sign, _ := utf8.DecodeRuneInString(after)
		p.name, p.price = "{"+p.name, unicode.Is(unicode.Sc, sign) && !strings.HasPrefix(strings.TrimLeft(after, "$ "), "{")
	}
	if p.dollar {
		start--
	}
	choice := choicePattern().FindString(rest)
	if choice == "" {
		s.add(p, start, i+size)
		return size
	}
	// In "{n, plural, one {an axe} other {# axes}}", each branch is a text of its own.
	s.add(Placeholder{name: "{" + strings.TrimSpace(m[2])}, i, i+size)
	s.found[len(s.found)-1].Text = "{" + strings.TrimSpace(m[2]) + "}"
	for at := len(choice); at < size; at++ {
		if branch := closing(rest[at:]); branch > 0 {
			for j := at + 1; j < at+branch && len(s.found) < most; {
				j += s.step(i + j)
			}
			at += branch - 1
		}
	}
	return size
}

// closing returns the size of the braces that text starts with, or 0 if it starts
// with none or they are not closed.
func closing(text string) int {
	for i, depth := 0, 0; i < len(text) && text[0] == '{'; i++ {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
