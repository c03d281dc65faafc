package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A node is something that can name another, or be named: an entry, a constant, a
// formula, a flow, or else a file.
type node struct {
	sort string // "formula", or an entry's kind
	link token  // with no anchor, if the page has no place for it

	uses     []*node // named in its expressions and placeholders
	usedBy   []*node
	findings []token
}

// A web is the symbol table, and the findings, as links between parts of the page.
type web struct {
	*game.Game
	file func(name string) string // see [Options]

	entries   map[*project.Entry]*node
	constants map[*calc.Constant]*node // the row that shows each, or else its card
	formulas  map[string]*node
	files     map[string]*node
	holders   map[doc.Value][]*node // by their top values; kinds may share an entry
	joined    map[[2]*node]bool
	tests     map[*doc.Doc]bool
}

func newWeb(g *game.Game, file func(string) string) *web {
	w := &web{
		Game: g, file: file, entries: map[*project.Entry]*node{}, constants: map[*calc.Constant]*node{},
		formulas: map[string]*node{}, files: map[string]*node{}, holders: map[doc.Value][]*node{},
		joined: map[[2]*node]bool{}, tests: map[*doc.Doc]bool{},
	}
	for _, top := range g.Tests {
		w.tests[top.Doc()] = true
	}
	w.addEntries()
	w.addNumbers()
	w.joinEntries()
	w.joinNumbers()
	for i, f := range g.Findings {
		link := token{Text: doc.Shorten(f.Message, maxText), Class: "flag " + string(f.Severity), Anchor: findingAnchor(i)}
		subject, _ := doc.SubjectOf(f)
		for _, n := range w.holding(subject) {
			n.findings = append(n.findings, link)
		}
	}
	return w
}

// place returns a location as the page gives it.
func (w *web) place(at diag.Location) string {
	at.File = w.file(at.File)
	return at.String()
}

func (w *web) hold(n *node, tops ...doc.Value) {
	for _, top := range tops {
		if top.Exists() && !slices.Contains(w.holders[top], n) {
			w.holders[top] = append(w.holders[top], n)
		}
	}
}

// holding returns the innermost nodes that a value or a key lies in.
func (w *web) holding(at doc.Value) []*node {
	for _, v := range []doc.Value{at, at.Origin()} {
		for v = v.Member(); v.Exists(); v = v.Parent() {
			if nodes := w.holders[v]; nodes != nil {
				return nodes
			}
		}
	}
	return nil
}

// declared returns a kind's entries, and then its abstract ones.
func declared(k *project.Kind) []*project.Entry { return slices.Concat(k.Entries, k.Abstract) }

func (w *web) addEntries() {
	for _, k := range w.Content.Kinds {
		for i, e := range declared(k) {
			n := &node{sort: k.Name, link: token{Anchor: anchor("entry", k.Name, e.ID)}}
			if !e.HasID || k.Named(e.ID) != e {
				n.link.Anchor = anchor("row", k.Name, strconv.Itoa(i+1))
			}
			id, name := label(e, i)
			n.link.Text = strings.TrimSpace(id + " " + name)
			w.entries[e] = n
			w.hold(n, e.Value)
			for _, written := range e.Written {
				w.hold(n, written.Value)
			}
			if k.Translations != nil { // each language's text is in a file of its own
				for text := range e.Value.All() {
					if text.Kind() == doc.String {
						w.hold(n, text.Origin())
					}
				}
			}
		}
	}
}

// label returns the id of a kind's entry at an index, and its name if the id is only a number.
func label(e *project.Entry, index int) (id, name string) {
	if id = e.ID; !e.HasID {
		id = fmt.Sprintf("#%d", index+1)
	}
	if !e.HasID || doc.IsNumericID(id) {
		name = nameOf(e)
	}
	return doc.Shorten(id, maxText), doc.Shorten(name, maxText)
}

func nameOf(e *project.Entry) string { return e.Text(e.Value.Get("name")) }

func (w *web) addNumbers() {
	for i, row := range leaves(w.Calc.Constants) {
		n := &node{sort: "constant", link: token{Text: row.Path.String()}}
		if i < maxConstants {
			n.link.Anchor = constantAnchor(row)
		}
		for c := range row.All() {
			w.constants[c] = n
		}
		w.hold(n, row.At)
		for _, p := range row.Programs() {
			if p != nil {
				w.hold(n, p.At)
			}
		}
	}
	for _, top := range w.Calc.Constants.Children {
		card := &node{sort: "constant", link: token{Text: top.Path.String()}}
		if rows := leaves(top); len(rows) > 0 && w.constants[rows[0]].link.Anchor != "" {
			card.link.Anchor = groupAnchor(top.Key())
		}
		for c := range top.All() {
			w.constants[c] = cmp.Or(w.constants[c], card)
		}
		w.hold(w.constants[top], top.At)
	}
	for i, f := range w.Calc.Formulas {
		n := &node{sort: "formula", link: token{Text: f.Name}}
		if i < maxFormulas {
			n.link.Anchor = formulaAnchor(f)
		}
		w.formulas[f.Name] = n
		w.hold(n, f.At)
	}
	for _, flow := range w.Content.Manifest.Flows {
		w.hold(&node{sort: "flow", link: token{Text: flow.Name, Anchor: flowAnchor(flow)}}, slices.Concat(flow.Sources, flow.Sinks)...)
	}
}

func (w *web) joinEntries() {
	for e := range w.Content.Declared() {
		for _, o := range w.Content.Symbols.Uses(e) {
			w.join(o, w.entries[e])
		}
	}
}

// joinNumbers joins constants and formulas to what names them. Each name in
// const.a.b is an occurrence, and only the last says what is read.
func (w *web) joinNumbers() {
	var names []project.Occurrence
	for o := range w.Content.Symbols.All() {
		switch {
		case o.Role == project.Definition:
		case o.Class == project.FormulaClass:
			w.join(o, w.formulas[o.Name])
		case o.Class == project.ConstantClass:
			names = append(names, o)
		}
	}
	for i, o := range names {
		group, _ := doc.ParsePath(cmp.Or(o.Scope, "$"))
		path := group.Child(o.Name)
		if i+1 < len(names) && names[i+1].At == o.At && strings.HasPrefix(names[i+1].Scope, path.String()) {
			continue
		}
		// Past a key that is computed, any part of the group may be meant.
		if computed := slices.IndexFunc(path.Steps, doc.Step.IsWildcard); computed >= 0 {
			path.Steps = path.Steps[:computed]
		}
		for _, c := range w.Calc.Constants.Reach(path) {
			w.join(o, w.constants[c])
		}
	}
}

// join records that whatever holds an occurrence names a node, which may be nil. A
// test is no part of the game, and so no user.
func (w *web) join(o project.Occurrence, to *node) {
	if to == nil || w.tests[o.At.Doc()] {
		return
	}
	for _, from := range w.users(o) {
		if pair := [2]*node{from, to}; !w.joined[pair] && (from != to || o.Role == project.InField && !o.Field.Parents) {
			w.joined[pair], to.usedBy = true, append(to.usedBy, from)
			if o.Role != project.InField && !w.isKey(o) { // a field is a link in its own cell
				from.uses = append(from.uses, to)
			}
		}
	}
}

// isKey reports whether an entry's id occurs only as the name of a constant.
func (w *web) isKey(o project.Occurrence) bool {
	return o.Class == project.EntryClass && slices.ContainsFunc(w.Content.Symbols.At(o.At), func(other project.Occurrence) bool {
		return other.Class == project.ConstantClass && other.In == o.In
	})
}

func (w *web) users(o project.Occurrence) []*node {
	if n := w.entries[o.From]; n != nil {
		return []*node{n}
	}
	if nodes := w.holding(o.At); nodes != nil || !o.At.Exists() {
		return nodes
	}
	name := o.At.Doc().Name
	if w.files[name] == nil {
		w.files[name] = &node{sort: "file", link: token{Text: w.file(name)}}
		if k := w.Content.EngineFiles; k != nil {
			w.files[name] = cmp.Or(w.entries[k.EntryOfFile(name)], w.files[name])
		}
	}
	return []*node{w.files[name]}
}

// A list is some links, which are folded if they are many.
type list struct {
	Label  string
	Tokens []token
	Count  int
}

// Folded reports whether only the count shows until the list is opened.
func (l list) Folded() bool { return l.Count > 4 }

// listOf returns links to the nodes, with a line for each sort.
func listOf(label string, nodes []*node) list {
	l := list{Label: label, Count: len(nodes)}
	for i, alike := range xslices.GroupBy(nodes, func(n *node) string { return n.sort }) {
		if i > 0 {
			l.Tokens = append(l.Tokens, token{Text: "\n"})
		}
		l.Tokens = append(l.Tokens, token{Text: alike[0].sort + " "})
		for j, n := range alike {
			if j > 0 {
				l.Tokens = append(l.Tokens, token{Text: ", "})
			}
			l.Tokens = append(l.Tokens, n.link)
		}
	}
	return l
}

// lists returns what leads from a node to others. Any of the lists may be empty.
func (n *node) lists() []list {
	findings := list{Label: "findings", Count: len(n.findings), Tokens: n.findings}
	return []list{findings, listOf("uses", n.uses), listOf("referred to by", n.usedBy)}
}
