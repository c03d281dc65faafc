package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

// Set returns the project as it would be with each const.NAME=VALUE or KIND:ID.FIELD=VALUE.
// It changes no file. The errors that this brings are a [*workspace.ContentError]; the
// result has the findings of p, since examples and prose are true of that.
func Set(p *workspace.Project, changes []string) (*workspace.Project, error) {
	if len(changes) == 0 {
		return p, nil
	}
	s := setting{Project: p, opts: check.Options{IgnoreTests: true}}
	for _, change := range changes {
		if err := s.add(change); err != nil {
			return nil, err
		}
	}
	after, err := p.Reload(nil, s.opts)
	if err != nil {
		return nil, err
	}
	faults := xslices.Filter(after.Findings, func(f diag.Finding) bool {
		return calc.ForbidsOverride(f) && !slices.ContainsFunc(p.Findings, func(known diag.Finding) bool {
			return known.Location == f.Location && known.Message == f.Message
		})
	})
	if len(faults) > 0 {
		return nil, &workspace.ContentError{Findings: p.Shown(faults...), Reason: "with --set, the project has " + phrase.Count(len(faults), "error", "errors")}
	}
	after.Findings = p.Findings
	return after, nil
}

// CutChange cuts NAME=VALUE at the first "=" that is in no brackets, as that of a filter is.
func CutChange(change string) (name, value string) {
	depth := 0
	for i, c := range change {
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == '=' && depth <= 0:
			return change[:i], change[i+1:]
		}
	}
	return change, ""
}

// A setting gathers the overrides that changes stand for.
type setting struct {
	*workspace.Project
	opts  check.Options
	names []string // of what has been set
}

func (s *setting) add(change string) error {
	name, value := CutChange(change)
	if value == "" {
		return fmt.Errorf("--set takes const.NAME=VALUE or KIND:ID.FIELD=VALUE, not %s", doc.Quote(change))
	}
	c, err := s.Calc.FindSettable(strings.TrimPrefix(name, "const."))
	if kind, rest, ok := s.cutKind(name); ok && err != nil {
		return s.addField(change, kind, rest, value)
	} else if err != nil {
		return err
	}
	s.opts.Constants = append(s.opts.Constants, calc.Override{Path: c.Path, Value: typedConstant(change, value)})
	return s.claim(c.Name())
}

// claim refuses to set both a value and a part of it.
func (s *setting) claim(name string) error {
	holds := func(whole, part string) bool {
		return strings.HasPrefix(part, whole+"[") || strings.HasPrefix(part, whole+".")
	}
	for _, other := range s.names {
		if holds(other, name) || holds(name, other) {
			return fmt.Errorf("--set has both %s and %s; give the list or its items", other, name)
		}
	}
	s.names = append(s.names, name)
	return nil
}

// typedConstant reads the value at the end of a change: a number, a percentage, or
// else an expression.
func typedConstant(change, value string) doc.Value {
	kind, text, start := doc.String, "="+value, len(change)-len("="+value)
	if n, err := num.ParseTyped(value); err == nil {
		if text = "=" + n.String(); doc.IsNumber(n.String()) {
			kind, text, start = doc.Number, n.String(), start+len("=")
		}
	}
	b := doc.NewBuilder(doc.NewFile(workspace.Typed, change))
	b.Scalar(kind, doc.Span{Start: start, End: len(change)}, text)
	return b.Doc().Root()
}
