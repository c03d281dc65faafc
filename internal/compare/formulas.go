package compare

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/bounds/loadout"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
)

// A Formula is one that is written differently, or that gives other numbers.
type Formula struct {
	Name   string  `json:"name"`
	Change Change  `json:"change"`
	Fields []Field `json:"fields"`

	// Each is nil where the game lacks the formula, or its limits cannot be found.
	Old *Limits `json:"old,omitempty"`
	New *Limits `json:"new,omitempty"`

	Example *Example `json:"example,omitempty"` // nil if no run was found to differ
}

// Limits are the least and the most that a formula gives, whatever is carried.
type Limits struct {
	Least Limit `json:"least"`
	Most  Limit `json:"most"`

	reached [][]calc.With // what is carried at each
}

// A Limit is one end of what a formula gives.
type Limit struct {
	Value *num.Rat `json:"value"` // nil if no bound is known
	Exact bool     `json:"exact"`
}

// Equal reports whether two limits have one value.
func (l Limit) Equal(other Limit) bool {
	return l.Value == other.Value || l.Value != nil && other.Value != nil && l.Value.Equal(*other.Value)
}

// LimitsDiffer reports whether the formula has limits in both games, and other ones.
func (f Formula) LimitsDiffer() bool {
	return f.Old != nil && f.New != nil && (!f.Old.Least.Equal(f.New.Least) || !f.Old.Most.Equal(f.New.Most))
}

// A study compares the formulas of two games.
type study struct {
	*Diff
	before, after *loadout.Rules
	written       map[string][]Field            // by formula
	touched       map[*project.Entry][]doc.Path // where each differs, in either game
	touchedKinds  map[string]bool
}

func (d *Diff) compareFormulas() {
	old, new := d.old.Calc, d.new.Calc
	if len(old.Formulas)+len(new.Formulas) == 0 {
		return
	}
	if !d.old.hasAllNumbers() || !d.new.hasAllNumbers() {
		d.hide("the formulas")
		return
	}
	s := &study{d, loadout.New(old, d.old.Fights), loadout.New(new, d.new.Fights), map[string][]Field{}, map[*project.Entry][]doc.Path{}, map[string]bool{}}
	for _, e := range xslices.Filter(d.Entries, Entry.affectsPlay) {
		paths := e.paths()
		s.touched[e.Old], s.touched[e.New], s.touchedKinds[e.Kind] = paths, paths, true
	}
	for _, f := range new.Formulas {
		if was := old.Formula(f.Name); was != nil {
			s.written[f.Name] = d.formulaFields(was, f)
		}
	}
	names := slices.Concat(new.FormulaNames(), xslices.Filter(old.FormulaNames(), func(name string) bool { return new.Formula(name) == nil }))
	d.Formulas = xslices.Filter(par.Map(names, s.formula), func(f Formula) bool {
		return f.Change != Changed || len(f.Fields) > 0 || f.LimitsDiffer() || f.Example != nil
	})
}

// hasAllNumbers reports whether no error hides anything that a formula could read.
func (s side) hasAllNumbers() bool {
	return s.hasManifest() && s.Calc.Valid() && !slices.ContainsFunc(s.Content.Kinds, func(k *project.Kind) bool { return isPlayed(k) && !k.Valid() })
}

// isPlayed reports whether a kind holds more than what players read and see.
func isPlayed(k *project.Kind) bool { return k.Setting.Translations == nil && !k.Setting.Unopened() }

// formulaFields returns how a formula is written differently, apart from what only
// describes and tests it.
func (d *Diff) formulaFields(old, new *calc.Formula) []Field {
	fields := slices.DeleteFunc(d.fields(old.At, new.At), func(f Field) bool {
		return slices.ContainsFunc([]string{"description", "examples"}, func(key string) bool {
			return old.At.Get(key).Contains(f.Old) || new.At.Get(key).Contains(f.New)
		})
	})
	before, after := old.At.Get("inputs"), new.At.Get("inputs") // a call gives them in order
	if a, b := before.Keys(), after.Keys(); !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
		fields = append(fields, Field{"inputs", before, after, true})
	}
	return fields
}

func (s *study) formula(name string) Formula {
	old, new := s.old.Calc.Formula(name), s.new.Calc.Formula(name)
	f := Formula{Name: name, Change: Changed, Fields: append([]Field{}, s.written[name]...)}
	switch {
	case old == nil:
		f.Change, f.New = Added, limits(s.after, new)
	case new == nil:
		f.Change = Removed
	case s.mayDiffer(old, new):
		var both sync.WaitGroup
		both.Go(func() { f.Old = limits(s.before, old) })
		f.New = limits(s.after, new)
		both.Wait()
		f.Example = s.example(old, new, f.Old, f.New)
	}
	return f
}

func limits(rules *loadout.Rules, f *calc.Formula) *Limits {
	found, err := bounds.Of(rules.Calc, f, bounds.Options{Loadouts: rules})
	if err != nil { // the load reports it
		return nil
	}
	l := &Limits{Least: Limit{found.Least.Value, found.Least.Exact}, Most: Limit{found.Most.Value, found.Most.Exact}}
	for _, p := range []*bounds.Point{found.Least.Nearest, found.Most.Nearest} {
		if p != nil {
			l.reached = append(l.reached, p.With)
		}
	}
	return l
}

// mayDiffer reports whether anything that a formula depends on differs. Limits are slow
// to find, so only then are they sought.
func (s *study) mayDiffer(old, new *calc.Formula) bool {
	return s.dependsOnChange(s.before, old) || s.dependsOnChange(s.after, new) || !slices.Equal(domain(s.before, old), domain(s.after, new))
}

func (s *study) dependsOnChange(rules *loadout.Rules, f *calc.Formula) bool {
	for _, reached := range rules.Calc.Reach(f) {
		if len(s.written[reached.Name]) > 0 || slices.ContainsFunc(reached.Programs(), s.readsAnyChanged) {
			return true
		}
	}
	return slices.ContainsFunc(picks(rules, f), s.touches(rules.Calc, f))
}

// touches returns a test for the picks that differ in a field which a formula may read.
func (s *study) touches(c *calc.Calc, f *calc.Formula) func(*loadout.Pick) bool {
	reads := fieldsRead(c, f)
	differs := func(h calc.Held) bool {
		k := h.Entry.Kind.Setting
		return slices.ContainsFunc(s.touched[h.Entry], func(path doc.Path) bool {
			return slices.ContainsFunc(reads, path.Overlaps) ||
				slices.ContainsFunc(slices.Concat(k.Modifiers, k.Carries, k.Bars), func(p manifest.Path) bool { return p.Overlaps(path) })
		})
	}
	return func(p *loadout.Pick) bool {
		return differs(calc.Held{Entry: p.Entry}) || slices.ContainsFunc(p.Brings, differs)
	}
}

// fieldsRead returns the paths that a formula's modifiers read in what is carried.
func fieldsRead(c *calc.Calc, f *calc.Formula) (paths []doc.Path) {
	for _, p := range xslices.FlatMap(c.Reach(f), (*calc.Formula).Programs) {
		paths = append(paths, p.ReadsFrom("self")...)
		for _, read := range p.ReadsFrom("owner") {
			switch steps := read.Steps; {
			case len(steps) == 0 || steps[0].IsWildcard():
				paths = append(paths, doc.Path{})
			case steps[0].Name == "entry": // entry.KIND.FIELD
				paths = append(paths, doc.Path{Steps: steps[min(len(steps), 2):]})
			case steps[0].Name == "tags":
				paths = append(paths, doc.Path{Steps: steps[:1]})
			}
		}
	}
	return paths
}

func (s *study) readsAnyChanged(p *expr.Program) bool {
	return s.readsChanged(p) || slices.ContainsFunc(p.ReadsFrom("entries"), func(read doc.Path) bool {
		if len(read.Steps) == 0 || read.Steps[0].IsWildcard() {
			return len(s.touchedKinds) > 0
		}
		return s.touchedKinds[read.Steps[0].Name]
	})
}

func picks(rules *loadout.Rules, f *calc.Formula) []*loadout.Pick {
	return xslices.FlatMap(rules.Slots(f), func(s *loadout.Slot) []*loadout.Pick { return s.Picks })
}

// domain describes all that a formula's inputs may be, and that may be carried for it.
func domain(rules *loadout.Rules, f *calc.Formula) (parts []string) {
	for _, reached := range rules.Calc.Reach(f) {
		for _, in := range reached.Inputs {
			parts = append(parts, in.Describe(), in.Default.Describe())
			if in.Kind != nil {
				parts = append(parts, in.Kind.IDs()...)
			}
		}
	}
	for i, slot := range rules.Slots(f) {
		for _, p := range slot.Picks {
			ranks := []num.Rat{p.Ranks[0], p.Ranks[len(p.Ranks)-1]}
			parts = append(parts, fmt.Sprint(i, p.Holder, p.Entry.Kind.Name, p.Entry.ID, p.Copies, len(p.Ranks), ranks))
		}
	}
	return parts
}

// affectsPlay reports whether a change is to more than what players read and see.
func (e Entry) affectsPlay() bool {
	if !isPlayed(cmp.Or(e.New, e.Old).Kind) {
		return false
	}
	return e.Change != Changed || slices.ContainsFunc(e.Fields, func(f Field) bool {
		return !slices.Contains(e.Old.Texts(), f.Old) && !slices.Contains(e.New.Texts(), f.New)
	})
}

// paths returns where an entry differs. If it comes, goes or is renamed, that is its top.
func (e Entry) paths() (paths []doc.Path) {
	if e.Change != Changed {
		return []doc.Path{{}}
	}
	for _, f := range e.Fields {
		if f.Old.Exists() {
			paths = append(paths, f.Old.PathFrom(e.Old.Value).AnyIndex())
		}
		if f.New.Exists() {
			paths = append(paths, f.New.PathFrom(e.New.Value).AnyIndex())
		}
	}
	return paths
}
