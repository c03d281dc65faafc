package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
)

// literal is [doc.File.Literal] for CSV.
func (t *table) literal(v doc.Value, text string) (string, error) {
	var err error
	if v.IsKey() {
		text, err = t.headerText(v, text)
	} else {
		text, err = t.cellText(v, text)
	}
	if err != nil {
		return "", err
	}
	if isFormula(text) {
		return "", fmt.Errorf("a spreadsheet would run %s as a formula", doc.Quote(text))
	}
	if strings.HasPrefix(v.Raw(), `"`) || strings.ContainsAny(text, "\"\r\n"+string(t.separator)) || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`, nil
	}
	return text, nil
}

func isFormula(text string) bool {
	text = strings.TrimSpace(text)
	return strings.IndexAny(text, "=+-@") == 0 && !readNumber(text).ok()
}

func (t *table) headerText(key doc.Value, name string) (string, error) {
	if key.Member().Kind() >= doc.List {
		return "", fmt.Errorf("%s may be in the headers of several columns; change the header by hand", key.Describe())
	}
	steps := key.PathFrom(rowOf(key)).Steps
	steps[len(steps)-1].Name = name
	if len(steps) == 1 && slices.Equal(t.parseHeader(name), steps) {
		return name, nil
	}
	return doc.Path{Steps: steps}.String(), nil
}

// cellText returns what to type in v's cell so that it reads as text.
func (t *table) cellText(v doc.Value, text string) (string, error) {
	s := scanner{file: t.file, at: rowOf(v).Span().Start, separator: t.separator}
	var r row
	s.readRow(&r)
	i := slices.IndexFunc(r.cells, func(c cell) bool { return c.at == v.Span() })
	if i < 0 || i >= len(t.columns) || t.columns[i] == nil || strings.TrimSpace(text) == "" {
		return "", errors.New("a cell can be given only one value, and not an empty one")
	}
	col, typed := t.columns[i], text
	if n, err := num.Parse(text); err == nil && v.Kind() == doc.Number && doc.IsNumericID(text) {
		typed = t.numberText(n, col, r.cells[i].text)
		if got := t.read(col, cell{text: typed}); got.kind == doc.Number && got.fault == "" {
			return typed, nil
		}
	}
	got := t.read(col, cell{text: typed})
	keepsID := got.kind == doc.String || got.kind == doc.Number && doc.IsNumericID(text) || got.kind == doc.Bool && v.Kind() == doc.Bool
	if got.text != text || got.fault != "" || !keepsID {
		return "", fmt.Errorf("%s would be read as %s in this column; give the column the type \"string\" in the schema", doc.Quote(text), got.kind)
	}
	return text, nil
}

// numberText writes n in the manner of the cell that it replaces.
func (t *table) numberText(n num.Rat, col *column, old string) string {
	unit := ""
	if strings.HasSuffix(old, "%") {
		n, unit = n.Mul(num.Int(100)), "%"
	}
	text := n.JSON()
	if t.markOf(col) == comma {
		text = strings.Replace(text, ".", ",", 1)
	}
	if t.separator != ',' && readNumber(text).ambiguous() {
		text += "0" // four decimals are not a group of thousands
	}
	return text + unit
}

func rowOf(v doc.Value) doc.Value {
	for v.Parent().Parent().Exists() {
		v = v.Parent()
	}
	return v
}
