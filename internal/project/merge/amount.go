package merge

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
)

// An amount is a number, or a text such as "250 g" or "1 h 30 m" that is a sum of
// numbers with units. No unit is known, so none is converted to another.
type amount []term

type term struct {
	n    num.Rat
	unit string // with the space before it; "" for a plain number
}

var termPattern = lazy.Pattern(`^(-?\d+(?:\.\d+)?)( ?[\pL%°]+)(?: +|$)`)

// amountOf returns nil if t is no amount, or has too many digits.
func amountOf(t Tree) (a amount) {
	if t.kind() == doc.Number {
		if n, err := num.Parse(t.text()); err == nil {
			return amount{{n: n}}
		}
	}
	for text := t.text(); text != "" && t.kind() == doc.String; {
		match := termPattern().FindStringSubmatch(text)
		if match == nil {
			return nil
		}
		n, err := num.Parse(match[1])
		if err != nil {
			return nil
		}
		a, text = append(a, term{n, match[2]}), text[len(match[0]):]
	}
	return a
}

// with returns the text of a plus b, or of a times b's number. It changes a, and fails
// if the result could not be read again.
func (a amount) with(op Operator, b amount) (text string, ok bool) {
	if a == nil || b == nil {
		return "", false
	}
	if op == Multiply {
		for i := range a {
			a[i].n = a[i].n.Mul(b[0].n)
		}
	} else {
		for _, added := range b {
			if i := slices.IndexFunc(a, added.sameUnit); i >= 0 {
				a[i].n = a[i].n.Add(added.n)
			} else {
				a = append(a, added)
			}
		}
	}
	terms := make([]string, len(a))
	for i, t := range a {
		digits := t.n.String()
		if _, err := num.Parse(digits); err != nil {
			return "", false
		}
		terms[i] = digits + t.unit
	}
	return strings.Join(terms, " "), true
}

func (t term) sameUnit(u term) bool { return strings.TrimSpace(t.unit) == strings.TrimSpace(u.unit) }
