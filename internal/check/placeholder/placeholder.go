// Package placeholder finds what a game fills in when it shows a text, and checks that a
// translation has the same as its source.
//
// No setting says which syntax a game uses, so all the common ones are known:
// printf's verbs, "%1", "%name%", and names in braces. What could as well be prose,
// as in "50%off" or "100%ig", is taken in whichever way makes two texts agree.
package placeholder

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/doc"
)

// A Placeholder is a part of a text that the game replaces.
type Placeholder struct {
	doc.Span
	Text string // as it is written

	name   string // of its argument, after the mark of its syntax: "{0", "%2", "%(who"
	verb   byte   // the same for all verbs that take one type: 'd' for "%i" too
	next   bool   // it has no number, and takes the next argument
	unsure bool   // it may be prose

	dollar bool // as in "${{name}}"
	price  bool // a currency's sign follows it
}

// A Fault is how a translation differs from its source.
type Fault struct {
	Missing   []Placeholder // of the source
	Extra     []Placeholder // of the translation
	Reordered bool          // they are the same verbs, but take other arguments
}

// Compare returns how a translation's placeholders differ from its source's, or nil.
// A singular is the plural form for one number, and so may leave that out.
func Compare(source, translation []Placeholder, singular bool) *Fault {
	var first *Fault
	for _, want := range readings(source, singular) {
		for _, got := range readings(translation, false) {
			fault := differ(want, got)
			if fault == nil {
				return nil
			}
			if first == nil {
				first = fault
			}
		}
	}
	return first
}

// readings returns the placeholders that a text may have, the surest first.
func readings(all []Placeholder, singular bool) [][]Placeholder {
	without := func(from []Placeholder, gone func(Placeholder) bool) []Placeholder {
		return number(slices.DeleteFunc(slices.Clone(from), gone))
	}
	sure := without(all, func(p Placeholder) bool { return p.unsure && p.next })
	found := [][]Placeholder{sure}
	if len(sure) < len(all) {
		found = append(found, number(slices.Clone(all)))
	}
	if singular {
		hasCount := slices.ContainsFunc(sure, Placeholder.isCount)
		for _, p := range sure[:min(len(sure), 10)] {
			if p.isCount() || !hasCount {
				found = append(found, without(sure, p.equals))
			}
		}
	}
	return found
}

// number names the arguments of the placeholders that take the next one.
func number(placeholders []Placeholder) []Placeholder {
	verbs, braces := 1, 0
	for i, p := range placeholders {
		switch {
		case p.next && p.verb != 0:
			placeholders[i].name = "%" + strconv.Itoa(verbs)
			verbs++
		case p.next:
			placeholders[i].name = "{" + strconv.Itoa(braces)
			braces++
		}
	}
	return placeholders
}

func differ(source, translation []Placeholder) *Fault {
	var f Fault
	for _, p := range source {
		if (!p.unsure || p.next) && !slices.ContainsFunc(translation, p.isKeptBy) && !slices.ContainsFunc(f.Missing, p.equals) {
			f.Missing = append(f.Missing, p)
		}
	}
	for _, p := range translation {
		if p.isBareNumber() && !slices.ContainsFunc(source, Placeholder.isBareNumber) {
			continue
		}
		keeps := func(s Placeholder) bool { return s.isKeptBy(p) }
		if (!p.unsure || p.next) && !slices.ContainsFunc(source, keeps) && !slices.ContainsFunc(f.Extra, p.equals) {
			f.Extra = append(f.Extra, p)
		}
	}
	if f.Missing == nil && f.Extra == nil {
		return nil
	}
	// Verbs that only moved because one before them came or went are not the fault.
	rest := Fault{Missing: slices.Clone(f.Missing), Extra: slices.Clone(f.Extra)}
	for i, p := range slices.Backward(f.Missing) {
		if j := slices.IndexFunc(rest.Extra, func(e Placeholder) bool { return e.next && e.verb == p.verb && p.verb != 0 }); j >= 0 {
			rest.Missing, rest.Extra = slices.Delete(rest.Missing, i, i+1), slices.Delete(rest.Extra, j, j+1)
		}
	}
	if f.Reordered = len(rest.Missing)+len(rest.Extra) == 0; f.Reordered {
		return &f
	}
	return &rest
}

// Widened returns p with the marks around it that are left of the placeholder that
// was meant: all of "${name}" or "{{name}" for "${{name}}".
func (p Placeholder) Widened(text string, meant Placeholder) Placeholder {
	before, after, _ := strings.Cut(meant.Text, p.Text)
	if before == meant.Text {
		return p
	}
	start := max(p.Start-len(before), len(strings.TrimRight(text[:p.Start], before)))
	end := min(p.End+len(after), len(text)-len(strings.TrimLeft(text[p.End:], after)))
	if text[start:end] != meant.Text { // or else the marks are those of markup around it
		p.Start, p.End, p.Text = start, end, text[start:end]
	}
	return p
}

func (p Placeholder) equals(q Placeholder) bool { return p.name == q.name && p.verb == q.verb }

// isKeptBy allows "{{n}} €" for "${{n}}", whose "$" was a currency after all.
func (p Placeholder) isKeptBy(q Placeholder) bool {
	return p.equals(q) && (!p.dollar || q.dollar || q.price)
}

// isBareNumber reports whether p is like "%1", which is also "1%" in Turkish or Basque.
func (p Placeholder) isBareNumber() bool { return len(p.Text) == 2 && p.Text[0] == '%' && p.verb == 0 }

func (p Placeholder) isCount() bool {
	name := strings.ToLower(strings.TrimLeft(p.name, "%({"))
	return p.verb == 'd' || name == "n" || name == "amount" || strings.Contains(name, "count") || strings.HasPrefix(name, "num")
}
