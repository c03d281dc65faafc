package prose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
)

// A Number is one that a text may state.
type Number struct {
	Value  num.Rat
	Name   string // of its field or constant: "self.damage"
	Stated bool   // already, as by a placeholder
}

// A Drift is a figure that states none of the numbers.
type Drift struct {
	Figure
	// Meant holds the indexes of the unstated numbers that the figure may have
	// meant, the likeliest first.
	Meant []int
	// Fix replaces the figure's Text, where there is one clear answer.
	Fix string
	// Certain reports that both the figure's reading and the number that it
	// stands for are beyond doubt, so Fix may be written unseen. The figure must be
	// near that number and no threshold, and one of these must tie them: a word
	// beside it, the text stating every other number, or its being the only
	// percentage, fraction or multiplier left over.
	Certain bool
	// Named reports that a word beside the figure names that number.
	Named bool
}

// Compare returns the figures that state none of the numbers or have swapped places,
// and the indexes of the numbers that are neither stated nor accounted for by such a figure.
func Compare(figures []Figure, numbers []Number) (drifts []Drift, unstated []int) {
	numbers = slices.Clone(numbers)
	for _, f := range figures {
		if !f.markStated(numbers) && !f.Loose {
			drifts = append(drifts, Drift{Figure: f})
		}
	}
	for i, n := range numbers {
		if !n.Stated {
			unstated = append(unstated, i)
		}
	}

	// The rest of the text accounts for all but one number.
	eliminated := len(drifts) == 1 && len(unstated) == 1 && len(numbers) > 1

	claims := map[int][]string{} // the different figures that may have meant a number
	for i := range drifts {
		d := &drifts[i]
		d.Meant = d.likely(unstated, numbers)
		for _, n := range d.Meant {
			if len(claims[n]) < 2 && !slices.Contains(claims[n], d.Text) {
				claims[n] = append(claims[n], d.Text)
			}
		}
	}
	for i := range drifts {
		d := &drifts[i]
		if len(d.Meant) == 1 && len(claims[d.Meant[0]]) == 1 {
			if text, clear := d.rewrite(numbers[d.Meant[0]].Value); clear {
				d.Fix = text
			}
		}
		if at := slices.IndexFunc(d.Meant, func(n int) bool { return !numbers[n].Stated }); at >= 0 {
			meant := numbers[d.Meant[at]].Value
			for n := range numbers { // fixing the figure states its equals too
				numbers[n].Stated = numbers[n].Stated || numbers[n].Value.Equal(meant)
			}
		}
	}
	unstated = slices.DeleteFunc(unstated, func(n int) bool { return numbers[n].Stated })
	for i := range drifts {
		d := &drifts[i]
		isRival := func(n int) bool { return slices.ContainsFunc(d.nearest(numbers[n].Value), d.isInScale) }
		if d.Fix == "" || slices.ContainsFunc(unstated, isRival) {
			continue
		}
		n := numbers[d.Meant[0]]
		onlyShare := d.Form != Plain && !n.Value.IsInt() && (d.Form == Times || n.Value.Abs().Cmp(num.Int(2)) < 0) &&
			!slices.ContainsFunc(drifts, func(other Drift) bool { return other.Form != Plain && other.Start != d.Start })
		named, threshold := d.context(n.Name)
		d.Named, d.Certain = named, (named || eliminated || onlyShare) && !threshold && d.contradicts(n.Value)
	}
	return append(drifts, swaps(figures, numbers)...), unstated
}

// contradicts reports whether f, if it stands for n, is out of date rather than
// true in a way that is not understood.
func (f *Figure) contradicts(n num.Rat) bool {
	if f.digits.other != nil || !f.isInScale(f.nearest(n)[0]) || f.eitherWay && f.isShare() {
		return false
	}
	open := *f
	open.eitherWay = true
	return f.Direction != 0 || !open.nearest(n)[0].change // "blocks 20%" is true of 0.8
}

// isInScale reports whether r is too near to f to be in another unit, as 120
// seconds are "2 minutes" and 6 tiles are "30 feet".
func (f *Figure) isInScale(r reading) bool {
	small, large := r.value, f.Value
	if small.Cmp(large) > 0 {
		small, large = large, small
	}
	if small.Sign() == 0 {
		return false
	}
	ratio := large.Quo(small)
	return ratio.Cmp(num.Int(5)) < 0 || ratio.Cmp(num.Int(10)) < 0 && !ratio.IsInt()
}

// markStated marks the numbers that f states, and reports whether there are any.
func (f *Figure) markStated(numbers []Number) (stated bool) {
	for i, n := range numbers {
		if f.States(n.Value) {
			numbers[i].Stated, stated = true, true
		}
	}
	lacking := func(part num.Rat) bool {
		return !slices.ContainsFunc(numbers, func(n Number) bool { return n.Value.Equal(part) })
	}
	if stated || len(f.parts) == 0 || slices.ContainsFunc(f.parts, lacking) {
		return stated
	}
	for i, n := range numbers {
		numbers[i].Stated = n.Stated || slices.ContainsFunc(f.parts, n.Value.Equal)
	}
	return true
}

// likely returns the candidates that f may have meant, the nearest first. A
// share suggests a number that is not whole. Any other figure suggests one that
// is whole if it is itself, unless another is nearer still.
func (f *Figure) likely(candidates []int, numbers []Number) []int {
	distances := make(map[int]float64, len(candidates))
	for _, n := range candidates {
		distances[n] = math.Inf(1)
		if readings := f.nearest(numbers[n].Value); len(readings) > 0 {
			distances[n] = f.distance(readings[0])
		}
	}
	likely := slices.Clone(candidates)
	slices.SortStableFunc(likely, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })

	whole := !f.isShare() && f.digits.places == 0 && f.Value.IsInt()
	alike := func(n int) bool { return numbers[n].Value.IsInt() == whole }
	first := slices.IndexFunc(likely, alike)
	if first < 0 {
		return likely
	}
	if f.isShare() {
		first = 0
	}
	rest := slices.DeleteFunc(likely[first:], func(n int) bool { return !alike(n) })
	return likely[:first+len(rest)]
}

// nearest returns the readings of n, that closest to f first.
func (f *Figure) nearest(n num.Rat) []reading {
	readings := f.readings(n)
	if f.Form == Percent && len(readings) > 1 && n.Abs().Cmp(num.Int(1)) < 0 {
		readings = slices.Delete(readings, 1, 2) // 0.04 is 4%, and hardly 0.04%
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(f.distance(a), f.distance(b)) })
	return readings
}

// distance is the logarithm of the ratio between a reading and f.
func (f *Figure) distance(r reading) float64 {
	const tiny = 1e-9 // keeps 0 comparable
	return math.Abs(math.Log((r.value.Float64() + tiny) / (f.Value.Float64() + tiny)))
}

// rewrite returns n as f would be written for it, or "" if only rewording would
// do. It is clear if no other way to write n comes close.
func (f *Figure) rewrite(n num.Rat) (text string, clear bool) {
	readings := f.nearest(n)
	if f.digits.end == 0 || f.digits.compound || len(readings) == 0 || f.isBackwards(n) {
		return "", false
	}
	value := readings[0].value
	clear = len(readings) == 1 || value.Equal(readings[1].value) || f.distance(readings[1])-f.distance(readings[0]) > math.Ln2
	clear = clear && !f.digits.runsOn
	switch {
	case f.digits.scale.Sign() != 0:
		if value = value.Quo(f.digits.scale); value.Cmp(num.Int(1)) < 0 || !value.Mul(num.Int(100)).IsInt() {
			return "", false
		}
	case f.Form == Fraction:
		if value.Sign() == 0 || f.Value.Sign() == 0 {
			return "", false
		}
		above := f.Value.Mul(f.digits.value)
		if value = above.Quo(value); !value.IsInt() {
			return "", false
		}
	case !value.IsDecimal() && f.Form != Percent && f.digits.places == 0:
		return "", false
	}
	start, end := f.digits.start-f.Start, f.digits.end-f.Start
	return f.Text[:start] + unfold(f.digits.format(value), f.Text[start:end]) + f.Text[end:], clear
}

// isBackwards reports whether f would be nearest to n if it went the other way.
func (f *Figure) isBackwards(n num.Rat) bool {
	reversed := *f
	reversed.Direction, reversed.minus = -f.Direction, false
	ours, theirs := f.nearest(n), reversed.nearest(n)
	return len(theirs) > 0 && (len(ours) == 0 || f.distance(theirs[0]) < f.distance(ours[0]))
}

// Show returns n for a message, in terms that compare with the figure: "4%", or
// "0.8, a change of -20%".
func (f *Figure) Show(n num.Rat) string {
	readings := f.nearest(n)
	asChange := f.isBackwards(n) || len(readings) > 0 && readings[0].change
	if f.isShare() && n.Sign() >= 0 && asChange && (!f.minus || len(readings) > 0 || n.Cmp(num.Int(1)) > 0) {
		change := n.Sub(num.Int(1)).Mul(num.Int(100))
		return n.String() + ", a change of " + strings.Repeat("+", max(0, change.Sign())) + change.Rounded(2) + "%"
	}
	if text, _ := f.rewrite(n); text != "" && (f.Form == Percent || f.Form == Fraction) {
		return text
	}
	return n.String()
}
