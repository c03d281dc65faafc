package bounds

import (
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
)

// overItems works out a built-in function of lists whose items may vary. It
// reports false for any other function, and for lists whose length is not known.
func (r *analysis) overItems(name string, args []fact) (fact, bool) {
	if !slices.Contains([]string{"min", "max", "sum", "concat", "first", "last"}, name) {
		return fact{}, false
	}
	var items []fact
	for _, arg := range args {
		more, ok := arg.listed()
		if (name == "min" || name == "max") && arg.form != list && !slices.ContainsFunc(arg.values, isList) {
			more, ok = []fact{arg}, true
		}
		if !ok {
			return fact{}, false
		}
		items = append(items, more...)
	}
	r.spent += len(items)
	switch {
	case name == "concat":
		return fact{form: list, uses: usesOf(items), items: items}, true
	case len(items) == 0:
		return fact{}, false
	case name == "first":
		return items[0], true
	case name == "last":
		return items[len(items)-1], true
	}
	combine := add
	switch name {
	case "min":
		combine = least
	case "max":
		combine = most
	}
	result := r.as(number, items[0])
	for _, item := range items[1:] {
		result = combine(result, r.as(number, item))
	}
	return result, true
}

func isList(v expr.Value) bool { return v.Kind() == doc.List }

func (r *analysis) member(f frame, n *expr.Node, args []fact) fact {
	if field, ok := r.ownerField(args[0], args[1]); ok {
		return field
	}
	items, index := args[0].items, args[1]
	if usesOf(items) == 0 || index.form != number || !index.span.within(wholes(0, int64(len(items)-1))) {
		return r.try(f, n, args)
	}
	lo, hi := option(index.span.lo.n), option(index.span.hi.n)
	result := items[lo]
	for i := lo + 1; i <= hi; i++ {
		result = either(compare(expr.OpGe, index, constant(int64(i))), items[i], result)
	}
	return result
}

// each works out a function whose second argument runs for each item.
func (r *analysis) each(f frame, n *expr.Node) fact {
	from := r.eval(f, n.Args[0])
	if items, ok := from.listed(); ok {
		return r.eachOf(f, n, items)
	}
	r.path |= from.uses
	if len(from.values) < 2 || slices.ContainsFunc(from.values, func(v expr.Value) bool { return !isList(v) && !v.IsNil() }) {
		r.mayFail(from.uses)
		body := r.eval(r.bind(f, n.Slot, fact{uses: from.uses}, fact{uses: from.uses}), n.Args[1])
		return fact{uses: from.uses | body.uses}
	}
	picked := r.unknownTruth(from.uses)
	var result fact
	for i, v := range from.values {
		items, _ := known(v).listed()
		if one := r.eachOf(f, n, items); i == 0 {
			result = one
		} else {
			result = either(picked, one, result)
		}
	}
	return result
}

func (r *analysis) eachOf(f frame, n *expr.Node, items []fact) fact {
	if r.spent+len(items) > fuel {
		r.spent += len(items)
		return r.eval(f, n) // which gives up
	}
	f = r.bind(f, n.Slot, fact{}, fact{})
	results := r.facts(len(items))
	for i, item := range items {
		f.vars[n.Slot], f.vars[n.Slot+1] = item, constant(int64(i))
		switch results[i] = r.eval(f, n.Args[1]); n.Name {
		case "map":
		case "sum":
			results[i] = r.as(number, results[i])
		default:
			results[i] = r.as(truth, results[i])
		}
	}
	switch n.Name {
	case "map":
		return fact{form: list, uses: usesOf(results), items: results}
	case "find":
		return find(items, results)
	case "filter":
		return filter(items, results)
	}
	total := constant(0)
	for _, result := range results {
		total = add(total, result)
	}
	switch n.Name {
	case "all":
		return compare(expr.OpGe, total, constant(int64(len(items))))
	case "any":
		return compare(expr.OpGt, total, constant(0))
	case "none":
		return compare(expr.OpLe, total, constant(0))
	case "sum", "count":
		return total
	}
	return fact{uses: usesOf(items) | total.uses}
}

func find(items, conditions []fact) fact {
	found := known(expr.Value{})
	for i, item := range slices.Backward(items) {
		found = either(conditions[i], item, found)
	}
	return found
}

// filter gives a choice of lists where some of the conditions may go either way.
func filter(items, conditions []fact) fact {
	uses := usesOf(items) | usesOf(conditions)
	lists := [][]fact{nil}
	for i, item := range items {
		for j, kept := range lists {
			switch {
			case conditions[i].is(true):
				lists[j] = append(kept, item)
			case !conditions[i].is(false):
				lists = append(lists, append(slices.Clone(kept), item))
			}
		}
		if len(lists) > 16 {
			return fact{uses: uses}
		}
	}
	if len(lists) == 1 {
		return fact{form: list, uses: usesOf(lists[0]), items: lists[0]}
	}
	var values []expr.Value
	for _, kept := range lists {
		values = append(values, fact{form: list, items: kept}.all()...)
	}
	if len(values) < len(lists) {
		return fact{uses: uses}
	}
	return oneOf(values, uses)
}
