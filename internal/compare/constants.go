package compare

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// A Constant is one whose value differs. One that is added has no Old, and one that is
// removed has no New.
type Constant struct {
	Path    string `json:"path"`
	Old     any    `json:"old,omitempty"` // as [expr.Value.Plain] gives it
	New     any    `json:"new,omitempty"`
	Derived bool   `json:"derived,omitempty"` // it is worked out from others

	Before, After *calc.Constant `json:"-"` // either may be nil
}

func (d *Diff) compareConstants() {
	d.constants(d.old.Calc.Constants, d.new.Calc.Constants)
}

// constants compares two constants or groups, either of which may be nil.
func (d *Diff) constants(old, new *calc.Constant) {
	switch {
	case old == nil && !d.old.hasAllConstants(), new == nil && !d.new.hasAllConstants():
		d.hide("the constants")
	case (old == nil || old.IsGroup()) && (new == nil || new.IsGroup()):
		d.members(childrenOf(old), childrenOf(new))
	case len(childrenOf(old)) > 0 && len(childrenOf(old)) == len(childrenOf(new)) && !old.IsGroup() && !new.IsGroup():
		for i, item := range old.Children {
			d.constants(item, new.Children[i])
		}
	default:
		d.values(old, new)
	}
}

func (s side) hasAllConstants() bool {
	return s.hasManifest() && s.Calc.Constants.Valid()
}

func childrenOf(c *calc.Constant) []*calc.Constant {
	if c == nil {
		return nil
	}
	return c.Children
}

// members pairs those of two groups by name, which may follow that of a renamed entry.
func (d *Diff) members(old, new []*calc.Constant) {
	added := map[string]*calc.Constant{}
	for _, c := range new {
		added[c.Key()] = c
	}
	for _, c := range old {
		now := cmp.Or(added[c.Key()], added[d.old.textOf(c.At.Key())])
		if d.constants(c, now); now != nil {
			delete(added, now.Key())
		}
	}
	for _, c := range new {
		if added[c.Key()] != nil {
			d.constants(nil, c)
		}
	}
}

// values records two constants, either of which may be nil, unless they have one value.
func (d *Diff) values(old, new *calc.Constant) {
	before, errBefore := valueOf(old)
	after, errAfter := valueOf(new)
	switch c := cmp.Or(new, old); {
	case errBefore != nil || errAfter != nil:
		d.hide("the constants")
	case old == nil || new == nil || !sameValue(before, after):
		d.Constants = append(d.Constants, Constant{c.Path.String(), before.Plain(), after.Plain(), len(c.Programs()) > 0, old, new})
	}
}

func valueOf(c *calc.Constant) (v expr.Value, err error) {
	if c == nil {
		return v, nil
	}
	if v, err = c.Value(); err == nil {
		_, err = v.AppendJSON(nil) // it refuses a value that holds itself
	}
	return v, err
}

func sameValue(a, b expr.Value) bool {
	encode := func(v expr.Value) string {
		text, _ := json.Marshal(v.Plain()) // its keys are sorted, and its numbers exact
		return string(text)
	}
	return a.Kind() == b.Kind() && encode(a) == encode(b)
}

// readsChanged reports whether a program reads a constant that differs.
func (d *Diff) readsChanged(p *expr.Program) bool {
	return slices.ContainsFunc(p.ReadsFrom("const"), func(read doc.Path) bool {
		return slices.ContainsFunc(d.Constants, func(c Constant) bool {
			return c.Before != nil && read.Overlaps(c.Before.Path) || c.After != nil && read.Overlaps(c.After.Path)
		})
	})
}
