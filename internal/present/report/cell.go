package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
)

const (
	maxCell    = 20_000 // bytes
	foldTokens = 36     // past this a cell is folded, to keep its row low
)

type cell struct {
	Class  string
	Tokens []token
	Folded string // what stands for a bulky value until it is opened
	Count  int    // of links, by which their column sorts
}

// cell returns what draw writes. If that is bulky, it is folded under a summary.
func (w *web) cell(e *project.Entry, summary string, draw func(*pen)) cell {
	p := &pen{web: w, entry: e}
	draw(p)
	switch {
	case len(p.tokens) > foldTokens:
		p = &pen{web: w, entry: e, plain: true}
		draw(p)
		p.flush()
		return cell{Tokens: p.tokens, Folded: summary}
	case p.size > maxText:
		text := strings.Join(xslices.Map(p.tokens, func(t token) string { return t.Text }), "")
		return cell{Tokens: p.tokens, Folded: doc.Shorten(text, 40)}
	case p.size > 70:
		return cell{Tokens: p.tokens, Class: "long"}
	case p.size > 24:
		return cell{Tokens: p.tokens, Class: "wrap"}
	}
	return cell{Tokens: p.tokens}
}

// A pen writes an entry's values as tokens, with their references as links.
type pen struct {
	*web
	entry *project.Entry
	// plain leaves keys and brackets unmarked. Most of a large game is in folded
	// cells, and so this halves its page.
	plain bool

	tokens []token
	run    strings.Builder // plain text that is not yet a token
	size   int
}

func (p *pen) write(t token) {
	p.size += len(t.Text)
	if p.plain && t.Anchor == "" && t.Class != "broken" {
		p.run.WriteString(t.Text)
		return
	}
	p.flush()
	p.tokens = append(p.tokens, t)
}

func (p *pen) flush() {
	if p.run.Len() > 0 {
		p.tokens = append(p.tokens, token{Text: p.run.String()})
		p.run.Reset()
	}
}

func (p *pen) key(name token) {
	if name.Anchor == "" {
		name.Class = cmp.Or(name.Class, "faint")
	}
	p.write(name)
	if p.plain {
		p.write(token{Text: ": "})
	} else {
		p.write(token{Text: "\u00a0"})
	}
}

// value writes a value. Only what is not at the top of its cell needs brackets.
func (p *pen) value(v doc.Value, top bool) {
	if v.Kind() < doc.List {
		p.write(p.scalar(v))
		return
	}
	brackets := "[]"
	if v.Kind() == doc.Object {
		brackets = "{}"
	}
	if !top {
		p.write(token{Text: brackets[:1], Class: "faint"})
	}
	left, sentences := v.Len(), top && hasSentence(v)
	for child := range v.Children() {
		if !p.plain && len(p.tokens) > foldTokens { // it will be written again
			break
		}
		if p.size > maxCell {
			p.write(token{Text: fmt.Sprintf("and %d more", left), Class: "more"})
			break
		}
		if key := child.Key(); key.Exists() {
			p.key(p.scalar(key))
		}
		record := top && child.Kind() == doc.Object && v.Kind() == doc.List
		p.value(child, record)
		if left--; left > 0 && (record || sentences) {
			p.write(token{Text: "\n"})
		} else if left > 0 {
			p.write(token{Text: ", "})
		}
	}
	if !top {
		p.write(token{Text: brackets[1:], Class: "faint"})
	}
}

// hasSentence reports whether commas would not keep the items of a list apart.
func hasSentence(v doc.Value) bool {
	for _, item := range v.Items() {
		if text := item.Text(); strings.Contains(text, ",") || strings.Count(text, " ") > 3 {
			return true
		}
	}
	return false
}

func (p *pen) scalar(v doc.Value) token {
	t := token{Text: doc.Shorten(p.entry.Text(v), maxCell)}
	if v.Kind() == doc.Null {
		t.Class = "faint"
	}
	for _, ref := range p.references(v) {
		if to := p.Content.Symbols.Entry(ref.Symbol); to == nil {
			t.Class, t.Hint = "broken", "no entry has this id"
		} else if t.Anchor = p.entries[to].link.Anchor; !to.Kind.Setting.Unopened() {
			t.Hint = hint(to)
		}
	}
	return t
}

// references returns those that a value makes.
func (w *web) references(v doc.Value) []project.Occurrence {
	return xslices.Filter(w.Content.Symbols.At(v), func(o project.Occurrence) bool { return o.Role == project.InField })
}
