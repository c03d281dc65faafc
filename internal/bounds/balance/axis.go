package balance

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// maxRows is the most rows that a table may be asked for.
const maxRows = 100_000

// errTooLong says that a table would have more than [maxRows].
var errTooLong = errors.New("the table is past the limit of 100,000 rows; give a narrower range or a longer step, as in FROM..TO:STEP")

// allValues returns every value of an input, or 11 spread over a continuous range.
func allValues(in *calc.Input) ([]expr.Value, error) {
	points := maxRows + 1
	if in.IsNumber() && !in.Integer {
		points = 11
	}
	switch values := Span(in, points); {
	case len(values) > maxRows:
		return nil, errTooLong
	case len(values) == 0:
		return nil, fmt.Errorf("%s is %s, so say which values, as in %[1]s=1..10", in.Name, in.Describe())
	default:
		return values, nil
	}
}

// parseValues reads values for an input as a person types them: one value,
// FROM..TO, FROM..TO:STEP, or a list of those with commas between. It reports
// whether the text was a range or a list, even one of a single value.
func parseValues(in *calc.Input, text string) (values []expr.Value, varies bool, err error) {
	if v, err := in.Accept(in.Parse(text)); err == nil {
		return []expr.Value{v}, false, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		part = strings.TrimSpace(part)
		more := []expr.Value{in.Parse(part)}
		if _, err := in.Accept(more[0]); err != nil && strings.Contains(part, "..") {
			if more, err = parseRange(part); err != nil {
				return nil, false, fmt.Errorf("%s: %w", in.Name, err)
			}
		}
		if values = append(values, more...); len(values) > maxRows {
			return nil, false, errTooLong
		}
	}
	for i, v := range values {
		if values[i], err = in.Accept(v); err != nil {
			return nil, false, err
		}
	}
	return values, true, nil
}

// ParseSweep reads numbers as [parseValues] does. A range with no step is divided in
// ten, unless it is a short one between whole numbers.
func ParseSweep(text string) (numbers []num.Rat, err error) {
	const parts, mostWhole = 10, 20

	if from, to, ok := strings.Cut(text, ".."); ok && !strings.ContainsAny(text, ":,") {
		a, errFrom := number(from)
		b, errTo := number(to)
		switch width := b.Sub(a).Abs(); {
		case errFrom != nil || errTo != nil || width.Sign() == 0:
		case !a.IsInt() || !b.IsInt() || strings.ContainsAny(from+to, ".%"):
			return spreadBetween(a, b, parts+1, false), nil
		case width.Cmp(num.Int(mostWhole)) > 0:
			return spreadBetween(a, b, parts+1, true), nil
		}
	}
	values, _, err := parseValues(&calc.Input{Name: "--sweep"}, text)
	for _, v := range values {
		n, _ := v.Num()
		numbers = append(numbers, n)
	}
	return numbers, err
}

func number(text string) (num.Rat, error) {
	return new(calc.Input).Parse(strings.TrimSpace(text)).Num()
}

func spreadBetween(from, to num.Rat, points int, whole bool) []num.Rat {
	values := spread(num.Min(from, to), num.Max(from, to), points, whole)
	if to.Cmp(from) < 0 {
		slices.Reverse(values)
	}
	return values
}

// parseRange counts from FROM towards TO, whichever is greater.
func parseRange(text string) ([]expr.Value, error) {
	ends, stride, stepped := strings.Cut(text, ":")
	if !stepped {
		stride = "1"
	}
	first, last, _ := strings.Cut(ends, "..")
	var numbers [3]num.Rat
	for i, part := range []string{first, last, stride} {
		var err error
		if numbers[i], err = number(part); err != nil || strings.Contains(text, "...") {
			return nil, fmt.Errorf("expected FROM..TO or FROM..TO:STEP in numbers, found %s", doc.Quote(text))
		}
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	if step.Sign() == 0 || step.Sign() < 0 && to.Cmp(from) > 0 {
		return nil, fmt.Errorf("a step of %s never gets from %s to %s", step, from, to)
	}
	if to.Cmp(from) < 0 {
		step = step.Abs().Neg()
	}
	gaps, ok := to.Sub(from).Quo(step).Floor().Int64()
	if !ok || gaps >= maxRows {
		return nil, errTooLong
	}
	values := make([]expr.Value, gaps+1)
	for i := range values {
		values[i] = expr.Number(from.Add(step.Mul(num.Int(int64(i)))))
	}
	return values, nil
}
