package num

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// Parse reads a decimal, such as "-12", "0.05" or "1e3".
func Parse(text string) (Rat, error) {
	if r, ok := parseShort(text); ok {
		return r, nil
	}
	digits, exponent := text, ""
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		digits, exponent = text[:i], text[i+1:]
	}
	if digits == "" || strings.Trim(digits, "+-.0123456789") != "" {
		return Rat{}, ErrSyntax
	}
	if exponent != "" {
		e, err := strconv.Atoi(exponent)
		if errors.Is(err, strconv.ErrSyntax) {
			return Rat{}, ErrSyntax
		}
		if err != nil || e < -MaxExponent || e > MaxExponent {
			return Rat{}, ErrExponent
		}
	}
	if len(digits) > 2*MaxBits { // longer than any number within the limit is written
		return Rat{}, ErrTooBig
	}
	b, ok := new(big.Rat).SetString(text)
	if !ok {
		return Rat{}, ErrSyntax
	}
	if r := adopt(b); !r.TooBig() {
		return r, nil
	}
	return Rat{}, ErrTooBig
}

// parseShort reads a plain decimal that is sure to fit in a machine word.
func parseShort(text string) (Rat, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || digits == "." || len(digits) > 18 {
		return Rat{}, false
	}
	n, d, point := int64(0), int64(1), false
	for i := range len(digits) {
		switch c := digits[i]; {
		case c == '.' && !point:
			point = true
		case c < '0' || c > '9':
			return Rat{}, false
		default:
			n = n*10 + int64(c-'0')
			if point {
				d *= 10
			}
		}
	}
	if negative {
		n = -n
	}
	return reduce(n, d), true
}

// ParseFraction reads what [Rat.String] writes: a decimal, or two with a slash
// between them.
func ParseFraction(text string) (Rat, error) {
	top, bottom, split := strings.Cut(text, "/")
	n, err := Parse(top)
	if err != nil || !split {
		return n, err
	}
	d, err := Parse(bottom)
	if err != nil {
		return Rat{}, err
	}
	if d.Sign() == 0 {
		return Rat{}, ErrSyntax
	}
	if r := n.Quo(d); !r.TooBig() {
		return r, nil
	}
	return Rat{}, ErrTooBig
}

// ParseTyped reads a number as people type it: 1.5, 3/2 or 150%.
func ParseTyped(text string) (Rat, error) {
	digits, isPercent := strings.CutSuffix(text, "%")
	n, err := ParseFraction(digits)
	if isPercent {
		n = n.Quo(Int(100))
	}
	return n, err
}

// String returns a as a decimal if it has one ("0.05"), and else as a fraction
// ("58500/7").
func (a Rat) String() string {
	if s, ok := a.decimal(); ok {
		return s
	}
	return a.view().String()
}

// JSON returns a as a JSON number: exactly if it has a decimal, and else as the
// nearest float64.
func (a Rat) JSON() string {
	if s, ok := a.decimal(); ok {
		return s
	}
	return new(big.Float).SetPrec(53).SetRat(a.view()).Text('g', -1)
}

// Rounded returns a as a decimal of at most the given number of places.
func (a Rat) Rounded(places int) string {
	s := a.view().FloatString(places)
	if places > 0 {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if s == "-0" {
		return "0"
	}
	return s
}

func (a Rat) decimal() (string, bool) {
	if a.big == nil && a.dm1 == 0 {
		return strconv.FormatInt(a.n, 10), true
	}
	b := a.view()
	places, exact := b.FloatPrec()
	if !exact {
		return "", false
	}
	return b.FloatString(places), true
}

// MarshalText writes a as [Rat.String] does, so that JSON reports stay exact.
func (a Rat) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (a *Rat) UnmarshalText(text []byte) (err error) {
	*a, err = ParseFraction(string(text))
	return err
}

// IsDecimal reports whether a has a decimal that ends, as 1/4 has and 1/3 has not.
func (a Rat) IsDecimal() bool {
	_, ok := a.decimal()
	return ok
}

// Grouped puts commas between the thousands of a decimal that has no sign.
func Grouped(decimal string) string {
	whole, _, _ := strings.Cut(decimal, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		decimal = decimal[:i] + "," + decimal[i:]
	}
	return decimal
}
