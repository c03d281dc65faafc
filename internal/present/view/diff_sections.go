package view

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/compare"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/fight/sim"
)

// A section is one sort of change, in the words that the text and the Markdown share.
type section struct {
	title string
	of    string // a user's text that ends the title
	items []item
}

// An item is a thing that differs. Its name and its values are the user's text, and its
// remarks are not.
type item struct {
	change       compare.Change // may be ""
	name, remark string
	value        string // follows the remark
	rows         []shift
}

// A shift is one value, before and after. Either may be "", for none.
type shift struct{ name, old, new, remark string }

func (d Diff) sections() []section {
	sections := d.contentChanges.sections("")
	for _, mod := range d.Mods {
		sections = append(sections, mod.sections(mod.Name)...)
	}
	sections = append(sections, section{title: "Saves", items: saveItems(d.Saves)}, section{title: "Fights", items: xslices.Map(d.Scenarios, d.scenarioItem)})
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.items) == 0 })
}

func (c contentChanges) sections(mod string) []section {
	sections := []section{
		{title: "Entries", items: entryItems(c.Entries)},
		{title: "Constants", items: loose(xslices.Map(c.Constants, constantShift))},
		{title: "Texts", items: xslices.Map(xslices.GroupBy(c.Texts, func(t compare.Text) [2]string { return [2]string{t.Kind, t.ID} }), textItem)},
		{title: "Formulas", items: xslices.Map(c.Formulas, formulaItem)},
		{title: "Fight rules", items: loose(fieldShifts(c.FightRules))},
	}
	if mod != "" {
		for i := range sections {
			sections[i].title, sections[i].of = sections[i].title+" with the mod ", mod
		}
	}
	return sections
}

// loose returns rows that stand under no name.
func loose(rows []shift) []item {
	if len(rows) == 0 {
		return nil
	}
	return []item{{rows: rows}}
}

// entryItems gives one item to a change that several entries share, as children of one
// parent do.
func entryItems(entries []compare.Entry) []item {
	groups := xslices.GroupBy(innermost(entries), func(e compare.Entry) string {
		if e.Change != compare.Changed || e.ID == "" {
			return fmt.Sprintf("%p %p", e.Old, e.New)
		}
		fields, _ := json.Marshal(e.Fields) // they are made to be encoded
		return e.Kind + string(fields)
	})
	return xslices.Map(groups, func(group []compare.Entry) item {
		first := entryItem(group[0])
		if len(group) > 1 {
			first.name = group[0].Kind + " " + strings.Join(xslices.Map(group, func(e compare.Entry) string { return e.ID }), ", ")
			first.remark = phrase.Count(len(group), "entry", "entries")
		}
		return first
	})
}

// innermost keeps a change to an entry that lies in another only for the inner one.
func innermost(entries []compare.Entry) (kept []compare.Entry) {
	size := func(e compare.Entry) int { return cmp.Or(e.New, e.Old).Value.Size() }
	least := map[compare.Field]int{} // the size of the smallest entry with a change, whatever its path
	note := func(e compare.Entry, old, new doc.Value) {
		change := compare.Field{Old: old, New: new}
		least[change] = min(cmp.Or(least[change], size(e)), size(e))
	}
	for _, e := range entries {
		for _, f := range e.Fields {
			note(e, f.Old, f.New)
		}
		if e.Old == nil {
			note(e, doc.Value{}, e.New.Value)
		} else if e.New == nil {
			note(e, e.Old.Value, doc.Value{})
		}
	}
	for _, e := range entries {
		e.Fields = xslices.Filter(e.Fields, func(f compare.Field) bool { return least[compare.Field{Old: f.Old, New: f.New}] == size(e) })
		if e.Change != compare.Changed || len(e.Fields) > 0 {
			kept = append(kept, e)
		}
	}
	return kept
}

func entryItem(e compare.Entry) item {
	const longest = 100 // bytes of an entry that comes or goes

	entry := cmp.Or(e.New, e.Old)
	it := item{change: e.Change, name: identify(entry).title(), rows: fieldShifts(e.Fields), value: doc.Shorten(string(e.Value), longest)}
	if at := entry.Value.Location(); e.ID == "" {
		it.name += fmt.Sprintf(" at %s:%d", at.File, at.Line)
	}
	if e.Change == compare.Renamed {
		it.name = e.Kind + " " + e.OldID + " -> " + e.ID
		if e.References > 0 {
			it.remark = "with " + phrase.Count(e.References, "reference", "references")
		}
	}
	return it
}

func jsonOf(v doc.Value) string {
	if !v.Exists() {
		return ""
	}
	return string(v.AppendJSON(nil, nil))
}

func fieldShifts(fields []compare.Field) []shift {
	return xslices.Map(fields, func(f compare.Field) shift {
		s := shift{name: f.Path}
		if s.old, s.new = excerpts(jsonOf(f.Old), jsonOf(f.New)); f.Reordered {
			s.remark = "in another order"
		}
		return s
	})
}

// excerpts shortens two long texts to where they differ.
func excerpts(a, b string) (string, string) {
	const longest, lead = 240, 40 // characters

	x, y := []rune(a), []rune(b)
	same := 0
	for same < min(len(x), len(y)) && x[same] == y[same] {
		same++
	}
	cut := func(text []rune) string {
		if max(len(x), len(y)) > longest && same > 2*lead {
			text = append([]rune{'…'}, text[same-lead:]...)
		}
		if len(text) > longest {
			return string(text[:longest]) + "…"
		}
		return string(text)
	}
	return cut(x), cut(y)
}

func constantShift(c compare.Constant) shift {
	show := func(c *calc.Constant) string {
		if c == nil {
			return ""
		}
		return ValueOf(c)
	}
	s := shift{name: cmp.Or(c.After, c.Before).Name()}
	if s.old, s.new = excerpts(show(c.Before), show(c.After)); c.Derived {
		s.remark = "derived"
	}
	return s
}

func textItem(texts []compare.Text) item {
	return item{change: compare.Changed, name: texts[0].Kind + " " + texts[0].ID, rows: xslices.Map(texts, func(t compare.Text) shift {
		s := shift{name: strings.TrimSpace(t.Path + " " + t.Language)}
		s.old, s.new = excerpts(doc.QuoteJSON(t.Old), doc.QuoteJSON(t.New))
		return s
	})}
}

func formulaItem(f compare.Formula) item {
	it := item{change: f.Change, name: f.Name, rows: fieldShifts(f.Fields)}
	limit := func(name string, of func(*compare.Limits) compare.Limit) {
		if f.New == nil || f.Old == nil && f.Change != compare.Added || f.Old != nil && of(f.Old).Equal(of(f.New)) {
			return
		}
		s := shift{name: name, new: showLimit(of(f.New))}
		if f.Old != nil {
			s.old = showLimit(of(f.Old))
		}
		it.rows = append(it.rows, s)
	}
	limit("least", func(l *compare.Limits) compare.Limit { return l.Least })
	limit("most", func(l *compare.Limits) compare.Limit { return l.Most })
	if e := f.Example; e != nil {
		var where []string
		if len(e.Inputs) > 0 {
			where = append(where, "at "+strings.Join(e.Inputs, " "))
		}
		if len(e.With) > 0 {
			where = append(where, "with "+strings.Join(slices.Compact(e.With), ", "))
		}
		it.rows = append(it.rows, shift{name: cmp.Or(strings.Join(where, " "), "value"), old: number(e.Old), new: number(e.New)})
	}
	return it
}

func showLimit(l compare.Limit) string {
	switch {
	case l.Value == nil:
		return "no bound"
	case !l.Exact:
		return number(*l.Value) + " (a bound)"
	}
	return number(*l.Value)
}

func saveItems(s compare.Saves) (items []item) {
	if s.OldVersion != s.NewVersion {
		items = loose([]shift{{name: "version", old: s.OldVersion, new: s.NewVersion}})
	}
	for _, m := range s.Migrations {
		it := item{change: m.Change, name: "migration to " + m.Version, rows: fieldShifts(m.Fields)}
		if m.Frozen {
			it.remark = "though it was released"
		}
		items = append(items, it)
	}
	for _, id := range s.IDs {
		it := item{name: id.Kind + " " + id.ID, value: id.To}
		switch {
		case id.Effect == compare.Migrated:
			it.remark = "in a save becomes"
		case id.Effect == compare.Dropped:
			it.remark = "is dropped from a save"
		case id.Released:
			it.remark = "has no migration, so players' saves that hold it will not load"
		default:
			it.remark = "has no migration; it is in no frozen release, but a save that holds it will not load"
		}
		items = append(items, it)
	}
	for _, message := range s.Breaks {
		items = append(items, item{remark: "Breaks saves:", value: message})
	}
	return items
}

// scenarioItem lists the figures that have changed, and the wins of a few cells that may
// not have. It only counts the rest.
func (d Diff) scenarioItem(s compare.Scenario) item {
	const fewCells = 12

	it := item{name: scenarioTitle(s.Scenario, s.Name, nil)}
	if s.Failure != "" {
		it.remark, it.value = "cannot be played:", s.Failure
		return it
	}
	isWins := func(f sim.Shift) bool { return f.Name == fight.FigureWins }
	allWins := xslices.Count(s.Figures, isWins) <= fewCells
	shown := xslices.Filter(s.Figures, func(f sim.Shift) bool { return !f.Noise || f.Band != "" || allWins && isWins(f) })
	for _, f := range slices.Concat(xslices.Filter(shown, isWins), slices.DeleteFunc(slices.Clone(shown), isWins)) {
		row := shift{name: f.Name, new: f.New.Mean.Show(f.Name)}
		if f.Old != nil {
			row.old = f.Old.Mean.Show(f.Name)
		}
		if len(f.Chosen) > 0 {
			row.name += " of " + strings.Join(f.Chosen, " against ")
		}
		if row.old == row.new {
			row.old, row.new = f.Old.Mean.Text(6), f.New.Mean.Text(6)
		}
		var remarks []string
		if f.Noise {
			remarks = append(remarks, "may be noise")
		}
		if f.Band != "" {
			remarks = append(remarks, map[string]string{"left": "now outside its band", "entered": "now within its band"}[f.Band])
		}
		row.remark = strings.Join(remarks, "; ")
		it.rows = append(it.rows, row)
	}
	it.remark = fmt.Sprintf("%s, seed %d", phrase.Count(s.Runs, "fight", "fights"), d.Seed)
	if rest := len(s.Figures) - len(shown); rest > 0 {
		it.remark += "; " + phrase.Count(rest, "difference within noise is", "differences within noise are") + " not shown"
	}
	return it
}
