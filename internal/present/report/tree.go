package report

import (
	"cmp"
	"slices"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
)

const maxBoxes = 400

// A tree gathers which number depends on which.
type tree struct {
	*calc.Calc
	web   *web
	made  map[token]*box
	order []*box // each after those that it needs

	takers map[string]int            // how many formulas have an input of a name
	plain  map[string]token          // the label of the plain constants under each top name
	boxes  map[*calc.Constant][]*box // what constants has found
}

func newTree(w *web) *tree {
	t := &tree{Calc: w.Calc, web: w, made: map[token]*box{}, takers: map[string]int{}, plain: map[string]token{}, boxes: map[*calc.Constant][]*box{}}
	for _, f := range t.Formulas {
		for _, in := range f.Inputs {
			t.takers[in.Name]++
		}
	}
	for _, top := range t.Constants.Children {
		t.plain[top.Key()] = token{Text: top.Key(), Class: "plain", Hint: top.Name(), Anchor: w.constants[top].link.Anchor}
	}
	return t
}

func treeSection(w *web) *section {
	t := newTree(w)
	for _, f := range t.Formulas {
		t.formula(f)
	}
	t.constants(t.Constants)

	boxes, leftOut := capped(slices.Concat(connected(t.order)...), maxBoxes, "numbers")
	if len(boxes) == 0 {
		return nil
	}
	return &section{Name: "tree", Parts: xslices.Map(connected(boxes), layOut), LeftOut: leftOut}
}

// box returns the box of a token, and asks what it needs only the first time.
// The edge that would close a cycle is dropped: the findings report that.
func (t *tree) box(label token, needs func() []*box) *box {
	if b := t.made[label]; b != nil {
		return b
	}
	b := &box{token: label}
	b.Hint = cmp.Or(b.Hint, b.Text)
	t.made[label] = b
	if needs != nil {
		seen := map[*box]bool{}
		for _, need := range needs() {
			if need.done && !seen[need] {
				b.needs, seen[need] = append(b.needs, need), true
			}
		}
	}
	t.order, b.done = append(t.order, b), true
	return b
}

func (t *tree) formula(f *calc.Formula) *box {
	return t.box(token{Text: f.Name, Class: "formula", Anchor: t.web.formulas[f.Name].link.Anchor}, func() []*box {
		programs := f.Programs()
		return append(t.roots(f, programs), t.used(programs)...)
	})
}

// roots returns the inputs that f shares with several formulas, such as a level.
// One that reaches f through a formula that it calls needs no edge of its own.
func (t *tree) roots(f *calc.Formula, programs []*expr.Program) (roots []*box) {
	const several = 4

	for _, in := range f.Inputs {
		takes := func(other *calc.Formula) bool { return other != nil && inputOf(other, in.Name) >= 0 }
		handedOn := slices.ContainsFunc(programs, func(p *expr.Program) bool {
			return p != nil && slices.ContainsFunc(p.Calls, func(call *expr.Node) bool { return takes(t.Formula(call.Name)) })
		})
		if t.takers[in.Name] >= several && !handedOn {
			roots = append(roots, t.box(token{Text: in.Name, Class: "input"}, nil))
		}
	}
	return roots
}

// inputOf returns the place of a formula's input, or -1.
func inputOf(f *calc.Formula, name string) int {
	return slices.IndexFunc(f.Inputs, func(in *calc.Input) bool { return in.Name == name })
}

// used returns the formulas that programs call, and the constants and kinds that they read.
func (t *tree) used(programs []*expr.Program) (used []*box) {
	seen := map[*calc.Constant]bool{} // each of many modifiers may read the whole table
	for _, p := range programs {
		if p == nil {
			continue
		}
		for _, call := range p.Calls {
			if f := t.Formula(call.Name); f != nil {
				used = append(used, t.formula(f))
			}
		}
		for _, c := range t.Reads(p) {
			if !seen[c] {
				used, seen[c] = append(used, t.constants(c)...), true
			}
		}
		for _, read := range p.Reads {
			if steps := read.Path.Steps; read.Name == "entries" && len(steps) > 0 && t.Content.Kind(steps[0].Name) != nil {
				used = append(used, t.box(token{Text: steps[0].Name, Class: "kind", Anchor: kindAnchor(steps[0].Name)}, nil))
			}
		}
	}
	return used
}

// constants returns the boxes of all that is in c. A derived or solved constant
// has its own, and plain ones share that of their name at the top of the table.
func (t *tree) constants(c *calc.Constant) []*box {
	boxes, known := t.boxes[c]
	if known {
		return boxes
	}
	for leaf := range c.All() {
		switch steps := leaf.Path.Steps; {
		case len(leaf.Children) > 0 || len(steps) == 0:
		case len(leaf.Programs()) > 0:
			label := token{Text: leaf.Path.String(), Class: "derived", Hint: leaf.Name(), Anchor: t.web.constants[leaf].link.Anchor}
			if v, err := leaf.Value(); err == nil {
				label.Hint += " = " + shown(v)
			}
			boxes = append(boxes, t.box(label, func() []*box { return t.used(leaf.Programs()) }))
		default:
			boxes = append(boxes, t.box(t.plain[steps[0].Name], nil))
		}
	}
	t.boxes[c] = slices.Compact(boxes)
	return t.boxes[c]
}

// connected splits boxes into the sets that edges join, largest first, and keeps
// their order in each. A box that is joined to nothing is dropped.
func connected(boxes []*box) [][]*box {
	leader := map[*box]*box{}
	var find func(b *box) *box
	find = func(b *box) *box {
		if leader[b] == nil {
			return b
		}
		leader[b] = find(leader[b]) // so that the way is short the next time
		return leader[b]
	}
	for _, b := range boxes {
		for _, need := range b.needs {
			if x, y := find(b), find(need); x != y {
				leader[x] = y
			}
		}
	}
	parts := xslices.GroupBy(boxes, find)
	slices.SortStableFunc(parts, func(a, b []*box) int { return cmp.Compare(len(b), len(a)) })
	return slices.DeleteFunc(parts, func(part []*box) bool { return len(part) < 2 })
}
