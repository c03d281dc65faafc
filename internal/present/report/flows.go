package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/bounds/balance"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project/manifest"
)

type flowView struct {
	Name, Anchor, Over string
	Chart              *chart
	Verdict            token
	Pools              []pool
	Notes              []string
	Fault              string
}

// A pool is a picture of a flow at one level.
type pool struct {
	Name, Title, Sum   string
	Height, Top, Depth float64 // of the picture, and of the pool in it
	Streams            []stream
}

type stream struct {
	token
	Amount, Path string
	X, Y         float64 // of its label
}

// A tally is a flow's amounts at one level.
type tally struct {
	level   expr.Value
	amounts [2][]num.Rat // of the sources, and of the sinks
	err     error
}

func (t tally) total(side int) (sum num.Rat) {
	for _, n := range t.amounts[side] {
		sum = sum.Add(n)
	}
	return sum
}

func (t tally) net() num.Rat { return t.total(0).Sub(t.total(1)) }

func flowsSection(g *game.Game) *section {
	views := xslices.Map(g.Content.Manifest.Flows, func(flow manifest.Flow) flowView { return viewFlow(g.Calc, flow) })
	if len(views) == 0 {
		return nil
	}
	links := xslices.Map(views, func(view flowView) token { return token{Text: view.Name, Anchor: view.Anchor} })
	return &section{Name: "flows", Links: links, Parts: views}
}

func flowAnchor(flow manifest.Flow) string { return anchor("flow", flow.Name) }

func viewFlow(c *calc.Calc, flow manifest.Flow) flowView {
	view := flowView{Name: flow.Name, Anchor: flowAnchor(flow), Over: flow.Over.Text()}
	sides, over := flowFormulas(c, flow)
	if over == nil {
		view.Fault = "This flow cannot be drawn; see the findings."
		return view
	}
	if over.Min.Cmp(*over.Max) > 0 {
		view.Fault = "The formulas of this flow have no " + view.Over + " in common."
		return view
	}
	levels, all := sample(over)
	tallies := make([]tally, len(levels))
	for side, formulas := range sides {
		for _, f := range formulas {
			row, input := balance.Row{Inputs: heldInputs(f)}, inputOf(f, view.Over)
			if held := settings(f, row.Inputs, input); held != "" {
				view.Notes = append(view.Notes, f.Name+" is evaluated with "+held+".")
			}
			for i, level := range levels {
				if input >= 0 {
					row.Inputs[input] = level
				}
				if row.Value, row.Err = f.Run(nil, row.Inputs...); row.Err != nil {
					tallies[i].err, view.Fault = row.Err, cmp.Or(view.Fault, failure(f, row))
				}
				tallies[i].level, tallies[i].amounts[side] = level, append(tallies[i].amounts[side], row.Value)
			}
		}
	}

	in, out, net := series{Class: "source", Name: "sources"}, series{Class: "sink", Name: "sinks"}, series{Class: "net", Name: "net"}
	for _, t := range tallies {
		in.points = append(in.points, plot(t.level, t.total(0), t.err))
		out.points = append(out.points, plot(t.level, t.total(1), t.err))
		net.points = append(net.points, plot(t.level, t.net(), t.err))
	}
	view.Chart = newChart(480, 230, flow.Name+" by "+view.Over, view.Over, over.Integer, in, out, net)
	view.Verdict = shortfall(flow.Name, view.Over, tallies, all)
	if tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.err != nil }); len(tallies) > 0 {
		for _, i := range slices.Compact([]int{0, len(tallies) / 2, len(tallies) - 1}) {
			view.Pools = append(view.Pools, drawPool(flow.Name, view.Over, sides, tallies[i]))
		}
	}
	return view
}

// shortfall says where more goes out than comes in. The tallies are of every level
// that there is, or else of a sample.
func shortfall(name, over string, tallies []tally, every bool) token {
	known := xslices.Filter(tallies, func(t tally) bool { return t.err == nil })
	if len(known) == 0 {
		return token{}
	}
	short := func(i int) bool {
		return 0 <= i && i < len(tallies) && tallies[i].err == nil && tallies[i].net().Sign() < 0
	}
	var stretches []string
	for i, t := range tallies {
		switch {
		case short(i) && !short(i-1):
			stretches = append(stretches, shown(t.level))
		case short(i) && !short(i+1):
			stretches[len(stretches)-1] += " to " + shown(t.level)
		}
	}
	var caveat string
	if !every || len(known) < len(tallies) {
		caveat = fmt.Sprintf(" This is based on %s.", phrase.Count(len(known), "sampled point", "sampled points"))
	}
	worst := slices.MinFunc(known, func(a, b tally) int { return a.net().Cmp(b.net()) })
	at := over + " " + shown(worst.level)
	if len(stretches) == 0 {
		return token{Class: "clean", Text: fmt.Sprintf("%s never runs short. The least is left over at %s: %s.%s", name, at, figure(worst.net()), caveat)}
	}
	return token{Class: "error", Text: fmt.Sprintf("%s runs short at %s %s. It is worst at %s, where %s more goes out than comes in.%s",
		name, over, phrase.List(stretches, "and"), at, figure(worst.net().Abs()), caveat)}
}

// flowFormulas returns a flow's sources and sinks, and its input with the range
// that they all accept. That is nil if the flow has errors.
func flowFormulas(c *calc.Calc, flow manifest.Flow) (sides [2][]*calc.Formula, over *calc.Input) {
	for side, names := range [][]doc.Value{flow.Sources, flow.Sinks} {
		for _, name := range names {
			f := c.Formula(name.Text())
			if f == nil || f.Invalid {
				return sides, nil
			}
			sides[side] = append(sides[side], f)
			i := inputOf(f, flow.Over.Text())
			if i < 0 {
				continue
			}
			in := *f.Inputs[i]
			if !in.IsRanged() {
				return sides, nil
			}
			if over != nil {
				in.Min, in.Max = new(num.Max(*in.Min, *over.Min)), new(num.Min(*in.Max, *over.Max))
				in.Integer = in.Integer || over.Integer
			}
			over = &in
		}
	}
	return sides, over
}

// drawPool draws each amount as a stream as wide as its share.
func drawPool(name, over string, sides [2][]*calc.Formula, t tally) pool {
	const depth, gap, leastRow = 96.0, 8.0, 32.0

	p := pool{Name: clipped(name, 16), Title: "At " + over + " " + shown(t.level), Depth: depth}
	p.Sum = figure(t.total(0)) + " in − " + figure(t.total(1)) + " out = " + figure(t.net()) + " net"
	var sizes [2]num.Rat
	for side, amounts := range t.amounts {
		for _, n := range amounts {
			sizes[side] = sizes[side].Add(n.Abs())
		}
	}
	width := func(n num.Rat) float64 {
		if n.Sign() == 0 {
			return 0
		}
		return depth * n.Abs().Quo(num.Max(sizes[0], sizes[1])).Float64()
	}
	var heights [2]float64
	for side, amounts := range t.amounts {
		for _, n := range amounts {
			heights[side] += max(width(n), leastRow) + gap
		}
	}
	p.Height = max(heights[0], heights[1], depth+60)
	p.Top = (p.Height - depth) / 2

	for side, place := range []struct {
		class              string
		label, spring, rim float64
	}{{"source", 142, 150, 232}, {"sink", 338, 330, 248}} {
		y, mouth := (p.Height-heights[side]+gap)/2, p.Top
		for i, f := range sides[side] {
			n := t.amounts[side][i]
			w := width(n)
			row := max(w, leastRow)
			top, thick := y+(row-w)/2, max(w, 2)
			p.Streams = append(p.Streams, stream{
				token:  token{Text: clipped(f.Name, 20), Class: place.class, Hint: f.Name},
				Amount: figure(n), X: place.label, Y: y + row/2,
				Path: "M" + px(place.spring) + " " + px(top) + bend(place.spring, top, place.rim, mouth) +
					"v" + px(thick) + bend(place.rim, mouth+thick, place.spring, top+thick) + "z",
			})
			y, mouth = y+row+gap, mouth+w
		}
	}
	return p
}
