package cli

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/workspace"
)

// formulaThenInputs completes the arguments FORMULA input=value.
func formulaThenInputs(p *workspace.Project, args []string, typed string) []string {
	c := p.Calc
	if len(args) > 0 {
		return inputOffers(c.Formula(args[0]), args[1:], typed)
	}
	names := c.FormulaNames()
	if namesConstant(typed) {
		for constant := range c.Constants.All() {
			names = append(names, constant.Name())
		}
	} else if len(c.Constants.Children) > 0 {
		names = append(names, "const.")
	}
	return names
}

func formulasOrInputs(p *workspace.Project, args []string, typed string) []string {
	offers := p.Calc.FormulaNames()
	for _, f := range p.Calc.Formulas {
		offers = append(offers, inputOffers(f, args, typed)...)
	}
	slices.Sort(offers)
	return slices.Compact(offers)
}

func inputOffers(f *calc.Formula, given []string, typed string) (offers []string) {
	if f == nil {
		return nil
	}
	for _, in := range f.Inputs {
		stem := in.Name + "="
		switch {
		case slices.ContainsFunc(given, func(arg string) bool { return strings.HasPrefix(arg, stem) }):
		case !strings.HasPrefix(typed, stem):
			offers = append(offers, stem)
		case in.Kind != nil:
			offers = append(offers, prefixed(stem, in.Kind.IDs())...)
		default:
			for _, choice := range in.OneOf {
				offers = append(offers, stem+choice.Typed())
			}
		}
	}
	return offers
}

// carriable completes [ROLE=]KIND:ID, a part at a time.
func carriable(p *workspace.Project, args []string, typed string) (offers []string) {
	c := p.Calc
	role := typed[:strings.IndexByte(typed, '=')+1]
	if len(args) > 0 && c.Formula(args[0]) != nil && role == "" {
		for _, name := range calc.RoleNames(c.Roles(c.Formula(args[0]))) {
			offers = append(offers, name+"=")
		}
	}
	for _, k := range c.Content.Kinds {
		switch stem := role + k.Name + ":"; {
		case strings.HasPrefix(typed, stem):
			offers = append(offers, prefixed(stem, k.IDs())...)
		case len(k.IDs()) > 0:
			offers = append(offers, stem)
		}
	}
	return offers
}

func prefixed(stem string, names []string) []string {
	return xslices.Map(names, func(name string) string { return stem + name })
}
