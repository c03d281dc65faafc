package yaml

import (
	"cmp"
	"math/big"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// scalar returns a scalar's kind, and its text as a document keeps it.
// A game's own tag, as in !item axe, leaves the value as it is.
func (r *reader) scalar(n *yaml.Node) (doc.Kind, string) {
	var want doc.Kind
	if n.Style&yaml.TaggedStyle != 0 {
		switch n.Tag {
		case "!!str", "!!binary", "!!timestamp":
			return doc.String, n.Value
		case "!!int", "!!float":
			want = doc.Number
		case "!!bool":
			want = doc.Bool
		case "!!null":
			want = doc.Null
		}
	}
	if want == doc.Absent && !isPlain(n) {
		return doc.String, n.Value
	}
	kind, text, doubt := resolve(n.Value)
	switch {
	case doubt != "":
		if r.alias == nil {
			r.findings = append(r.findings, doubtful(r.file, r.span(n), text, doubt))
		}
	case want != doc.Absent && kind != want:
		r.fail(n, diag.Syntax, "expected %s after %s, found %s", want, n.Tag, doc.Quote(n.Value))
	}
	return kind, text
}

func doubtful(file *doc.File, at doc.Span, text, doubt string) diag.Finding {
	f := file.Errorf(at, diag.Syntax, "%s is read as text, since %s", doc.Quote(text), doubt)
	f.Severity = diag.Warning
	return f
}

func (r *reader) keyText(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		r.fail(n, diag.Syntax, "a key must be text or a number, not a list or an object")
	} else if n.Style == 0 {
		return plainKey(n.Value)
	}
	return n.Value
}

// plainKey gives a key that is a number the text that it would have as a value.
func plainKey(key string) string {
	if key == "" || key[0] > '9' {
		return key
	}
	if kind, text, _ := resolve(key); kind == doc.Number {
		return text
	}
	return key
}

// resolve reads an unquoted scalar. What looks like a number but has no one
// exact value stays text, and doubt says why.
func resolve(plain string) (kind doc.Kind, text, doubt string) {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return doc.Null, "null", ""
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return doc.Bool, strings.ToLower(plain), ""
	}
	if doc.IsNumber(plain) {
		return doc.Number, plain, ""
	}
	sign, body := "", strings.TrimPrefix(plain, "+")
	if plain[0] == '-' {
		sign, body = "-", plain[1:]
	}
	switch body {
	case ".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN":
		return doc.String, plain, "it is not an exact number; write a number, or put it in quotes"
	}
	if body == "" || strings.IndexByte(".0123456789", body[0]) < 0 {
		return doc.String, plain, ""
	}
	if len(body) > 2 && body[0] == '0' && strings.IndexByte("xob", body[1]) >= 0 {
		const maxDigits = 2048 // longer is a dump of data, and slow to convert
		if len(body) <= maxDigits {
			if n, ok := new(big.Int).SetString(sign+body, 0); ok {
				return doc.Number, n.String(), ""
			}
		}
		return doc.String, plain, ""
	}
	m := decimal().FindStringSubmatch(body)
	if m == nil || m[1]+m[3] == "" {
		return doc.String, plain, ""
	}
	whole, point, fraction, exponent := m[1], m[2], m[3], m[4]
	if len(whole) > 1 && whole[0] == '0' && point+exponent == "" {
		if strings.Contains(whole, "_") { // a name, such as 01_02
			return doc.String, plain, ""
		}
		return doc.String, plain, "YAML readers disagree on a leading zero; drop it for a number, or put it in quotes"
	}
	if point != "" {
		fraction = "." + cmp.Or(fraction, "0")
	}
	whole = cmp.Or(strings.TrimLeft(whole, "0_"), "0")
	return doc.Number, strings.ReplaceAll(sign+whole+fraction+exponent, "_", ""), ""
}

// Underscores count only between thousands, so that a name such as 1_2 stays text.
var decimal = lazy.Pattern(`^(\d*|\d{1,3}(?:_\d{3})+)(?:(\.)(\d*))?([eE][-+]?\d+)?$`)
