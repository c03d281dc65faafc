package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/check/prose"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// excuse makes the figures that the field ignores loose.
func (x *textField) excuse(figures []prose.Figure, text string) {
	phrases := xslices.FlatMap(x.IgnorePhrases, func(phrase *regexp.Regexp) [][]int { return phrase.FindAllStringIndex(text, -1) })
	for i, f := range figures {
		figures[i].Loose = f.Loose ||
			slices.ContainsFunc(x.IgnoreNumbers, func(n num.Rat) bool { return n.Abs().Equal(f.Value) }) ||
			slices.ContainsFunc(phrases, func(at []int) bool { return at[0] <= f.Start && f.End <= at[1] })
	}
}

// checkDrift holds a text, which has the given parts, to its field's numbers. If the
// field is complete, it returns a finding for each that the text does not state.
func (r *textRun) checkDrift(t text, parts []expr.Part) (lacking []diag.Finding) {
	e, v, text := t.entry, t.at, withoutExpressions(t.prose, parts)
	if len(text) > prose.MaxSize {
		r.findings = append(r.findings, v.ErrorfIn(e.Value, diag.Limit, "a text whose numbers are checked is past the limit of 1,000,000 bytes"))
		return nil
	}
	figures := prose.Read(text)
	r.excuse(figures, text)
	strict := slices.IndexFunc(figures, func(f prose.Figure) bool { return !f.Loose })
	if strict < 0 && !r.Complete || r.runaway.Load() || readsOwnFault(e, r.numbers) {
		return nil
	}
	sources, err := r.sources(e, r.numbers)
	if r.machine.ReadOmitted() || omitsNumber(e, r.numbers) {
		return
	}
	if fault, ok := errors.AsType[*expr.Error](err); ok {
		if r.fault == nil {
			r.fault = new(fault.Finding)
			r.fault.Related = []diag.Note{v.Notef("it fails for this text")}
		}
		if r.machine.Exhausted() {
			r.runaway.Store(true)
		}
	}
	switch {
	case err != nil:
		return nil
	case len(sources) == 0 && strict >= 0: // one cause, however many figures
		f := figures[strict]
		finding := driftAt(e, v, f, "the text has %s, but %s gives no number", quoteFigure(f), r.numbers.Quote(r.numbers.Root))
		finding.Related = []diag.Note{r.numbers.At.Notef("the text's numbers are set here")}
		r.findings = append(r.findings, finding)
		return nil
	}

	numbers := r.statedByPlaceholders(e, sources, parts)
	drifts, unstated := prose.Compare(figures, numbers)
	for _, d := range drifts {
		// "self" has numbers that no text is about, so being left over proves nothing.
		d.Certain = d.Certain && (d.Named || r.numbers.Root.Op != expr.OpVar)
		r.findings = append(r.findings, driftFinding(e, v, d, sources))
	}
	for i, s := range sources {
		if s.read.Name == "const" && !slices.Contains(unstated, i) && !numbers[i].Stated {
			r.stated = append(r.stated, statement{e, v, s.read.Path})
		}
	}
	for _, i := range unstated {
		if s := sources[i]; r.Complete && !slices.ContainsFunc(r.IgnoreNumbers, s.value.Equal) {
			finding := v.ErrorfIn(e.Value, diag.TextDrift, "the text does not state %s, which is %s", s.name, s.value)
			finding.Subject.Rule, finding.Related = s.name, []diag.Note{s.note()}
			lacking = append(lacking, finding)
		}
	}
	return lacking
}

// withoutExpressions blanks each placeholder but for its braces, so that no
// offset changes.
func withoutExpressions(text string, parts []expr.Part) string {
	if len(parts) == 1 && parts[0].Program == nil {
		return text
	}
	blanked := []byte(text)
	for _, part := range parts {
		if part.Program != nil {
			copy(blanked[part.Start:], strings.Repeat(" ", part.End-part.Start))
		}
	}
	return string(blanked)
}

// statedByPlaceholders returns the sources as numbers, of which those are stated
// that a placeholder reads or gives.
func (r *textRun) statedByPlaceholders(e *project.Entry, sources []source, parts []expr.Part) []prose.Number {
	numbers := xslices.Map(sources, func(s source) prose.Number { return prose.Number{Value: s.value, Name: s.name} })
	for _, part := range parts {
		if part.Program == nil {
			continue
		}
		given, _ := r.sources(e, part.Program) // it has been rendered, so it can be worked out
		for i, s := range sources {
			numbers[i].Stated = numbers[i].Stated ||
				slices.ContainsFunc(given, func(g source) bool { return g.value.Equal(s.value) }) ||
				slices.ContainsFunc(part.Program.Reads, func(read expr.Read) bool {
					return read.Name == s.read.Name && pathFor(e, read).Overlaps(s.read.Path)
				})
		}
	}
	return numbers
}

func driftFinding(e *project.Entry, v doc.Value, d prose.Drift, sources []source) diag.Finding {
	const mostNamed = 4

	var facts []string
	var notes []diag.Note
	count, message := len(d.Meant), "the text has %s where %s"
	if count == 0 {
		count, message = len(sources), "the text has %s, which is none of its numbers: %s"
	}
	for i := range min(count, mostNamed) {
		s := sources[i]
		shown := s.value.String()
		if len(d.Meant) > 0 {
			s = sources[d.Meant[i]]
			shown = d.Show(s.value)
		}
		facts, notes = append(facts, s.name+" is "+shown), append(notes, s.note())
	}
	if count > mostNamed {
		facts = append(facts, fmt.Sprintf("there are %d more", count-mostNamed))
	}
	finding := driftAt(e, v, d.Figure, message, quoteFigure(d.Figure), strings.Join(facts, " and "))
	finding.Related = notes
	if _, exact := v.TextSpan(d.Start, d.End); exact && d.Fix != "" {
		if finding.Suggestion, finding.Fix = d.Fix, diag.Guess; d.Certain {
			finding.Fix = diag.Certain
		}
	}
	return finding
}

// driftAt returns a finding that marks a figure.
func driftAt(e *project.Entry, v doc.Value, f prose.Figure, format string, args ...any) diag.Finding {
	return doc.Narrow(v.ErrorfIn(e.Value, diag.TextDrift, format, args...), doc.Span{Start: f.Start, End: f.End})
}

// quoteFigure puts a figure in quotes only if it is all words.
func quoteFigure(f prose.Figure) string {
	if strings.ContainsFunc(f.Text, unicode.IsDigit) {
		return doc.Shorten(f.Text, 80)
	}
	return doc.Quote(f.Text)
}

// A source is a number that a text may state, and where it comes from.
type source struct {
	value num.Rat
	name  string
	at    doc.Value
	read  expr.Read // how an expression reads it; zero if it is worked out
}

func (s source) note() diag.Note { return s.at.Notef("%s is here", s.name) }

func constantSource(c *calc.Constant) source {
	return source{name: c.Name(), at: c.At, read: expr.Read{Name: "const", Path: c.Path}}
}

// A gathering collects the numbers in what a program gave for an entry.
type gathering struct {
	entry   *project.Entry
	program *expr.Program
	sources []source
	visited int
}

// sources returns each number that a program gives for e, at any depth.
func (r *textRun) sources(e *project.Entry, p *expr.Program) ([]source, error) {
	self, id := e.Vars()
	v, err := r.machine.Eval(p, self, id)
	if err != nil {
		return nil, err
	}
	g := gathering{entry: e, program: p}
	if err := g.add(v, source{}); err != nil {
		return nil, err
	}
	g.nameTheRest(r.Calc.Constants)
	return g.sources, nil
}

// add gathers the numbers in v, which come from origin if that has a name.
func (g *gathering) add(v expr.Value, origin source) error {
	const mostValues = 10_000

	if g.visited++; g.visited > mostValues {
		return g.program.Errorf(g.program.Root, diag.Limit, "a text's numbers are past the limit of 10,000 values")
	}
	if group, ok := v.Object().(*calc.Constant); ok {
		return g.addConstant(group)
	}
	if n, err := v.Num(); err == nil {
		if node := v.Node(); origin.name == "" && node.Exists() {
			origin = g.fieldSource(node)
		}
		origin.value = n
		g.sources = append(g.sources, origin)
	}
	for _, item := range v.Items() {
		if err := g.add(item, origin); err != nil {
			return err
		}
	}
	for _, key := range v.Keys() {
		field, err := v.Get(key)
		if err == nil {
			err = g.add(field, origin)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *gathering) addConstant(c *calc.Constant) error {
	v, err := c.Value()
	switch {
	case err != nil || !c.Valid():
		return calc.ErrInvalid
	case !c.IsGroup() && len(c.Children) == 0:
		return g.add(v, constantSource(c))
	}
	for _, child := range c.Children {
		if err := g.addConstant(child); err != nil {
			return err
		}
	}
	return nil
}

func (g *gathering) fieldSource(v doc.Value) source {
	path := v.PathFrom(g.entry.Value)
	if !g.entry.Value.Contains(v) {
		return source{name: path.String() + " in " + v.Doc().Name, at: v}
	}
	name := doc.Path{Steps: append([]doc.Step{{Name: "self"}}, path.Steps...)}
	return source{name: name.String(), at: v, read: expr.Read{Name: "self", Path: path}}
}

// nameTheRest names each bare number after a constant of that value which the
// program reads, or else after the program.
func (g *gathering) nameTheRest(table *calc.Constant) {
	if !slices.ContainsFunc(g.sources, func(s source) bool { return s.name == "" }) {
		return
	}
	read := gathering{entry: g.entry, program: g.program}
	for _, r := range g.program.Reads {
		if path := pathFor(g.entry, r); r.Name == "const" && !slices.ContainsFunc(path.Steps[:min(1, len(path.Steps))], doc.Step.IsWildcard) {
			for _, c := range table.Select(path) {
				_ = read.addConstant(c) // one that cannot be read gives no name
			}
		}
	}
	for i, s := range g.sources {
		if s.name != "" {
			continue
		}
		if at := slices.IndexFunc(read.sources, func(c source) bool { return c.value.Equal(s.value) }); at >= 0 {
			g.sources[i] = read.sources[at]
			read.sources = slices.Delete(read.sources, at, at+1)
		} else {
			g.sources[i].name, g.sources[i].at = g.name(i), g.program.At
		}
	}
}

// name returns the part of the program that gives the i-th number.
func (g *gathering) name(i int) string {
	switch root := g.program.Root; {
	case root.Op == expr.OpList && len(root.Args) == len(g.sources) && root.Args[i].Op != expr.OpLiteral:
		return g.program.Quote(root.Args[i])
	case len(g.sources) > 1:
		return "one of " + g.program.Quote(root)
	default:
		return g.program.Quote(root)
	}
}

// pathFor returns a read's path, with e's id for each [id].
func pathFor(e *project.Entry, read expr.Read) doc.Path {
	steps := slices.Clone(read.Path.Steps)
	for i, step := range steps {
		if step.IsWildcard() && step.Name == "id" {
			steps[i] = doc.Step{Name: e.ID}
		}
	}
	return doc.Path{Steps: steps}
}
