package yaml

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/doc"
)

// Literal is [doc.File.Literal]. It keeps a scalar's quotes and line breaks
// where it can, and a number stays one if the text is one.
func Literal(v doc.Value, text string) (string, error) {
	if v.IsTag() {
		return tagLiteral(v, text)
	}
	raw := v.Raw()
	if raw == "" || v.Kind() >= doc.List {
		return "", errors.New("there is no text here to change")
	}
	if raw[0] == '|' || raw[0] == '>' {
		header := lineLength(raw)
		body, ok := swapWords(raw[header:], v.Text(), text)
		if respaced, _ := swapWords(v.Text(), v.Text(), text); !ok || respaced != text || strings.ContainsFunc(text, isUnprintable) {
			return "", errors.New("an edit to a multi-line block must keep its number of words")
		}
		return raw[:header] + body, nil
	}
	if kind, _, _ := resolve(raw); kind == doc.Number && doc.IsNumericID(text) {
		return text, nil
	}
	rewrapped, _ := swapWords(raw, v.Text(), text)
	candidates := []string{rewrapped}
	switch {
	case raw[0] == '\'':
		candidates = append(candidates, "'"+strings.ReplaceAll(text, "'", "''")+"'")
	case raw[0] == '"':
	case !staysText(text, raw):
		candidates = nil
	default:
		candidates = append(candidates, text)
	}
	for _, literal := range candidates {
		var pair yaml.Node
		if yaml.Unmarshal([]byte("key: "+literal), &pair) != nil {
			continue
		}
		n := pair.Content[0].Content[1]
		if n.Tag == "!!str" && n.Value == text && literal != "" && (literal == rewrapped || lineLength(text) == len(text)) {
			return literal, nil
		}
	}
	return strconv.Quote(text), nil // YAML has all of Go's escapes
}

// staysText reports whether text can stand unquoted in place of old, for a game
// that reads YAML 1.1 too.
func staysText(text, old string) bool {
	const flow = ",[]{}?" // if old holds one, it is not inside brackets
	kind, _, doubt := resolve(text)
	return kind == doc.String && doubt == "" &&
		!slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "---", "...", "="}, strings.ToLower(text)) &&
		(!strings.ContainsAny(text, flow) || strings.ContainsAny(old, flow))
}

// swapWords replaces each word of from, as it comes in source, with the word of
// to that has the same place. It fails if they do not pair up.
func swapWords(source, from, to string) (string, bool) {
	old, next := strings.Fields(from), strings.Fields(to)
	if len(old) != len(next) {
		return "", false
	}
	var b strings.Builder
	for i, word := range old {
		before, after, ok := strings.Cut(source, word)
		if !ok {
			return "", false
		}
		b.WriteString(before + next[i])
		source = after
	}
	return b.String() + source, true
}
