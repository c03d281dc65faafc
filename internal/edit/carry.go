package edit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/ref"
)

// A Carried is an id that changes because the one that was asked for does.
type Carried struct{ Kind, From, To string }

// withCarried returns r, and after it each rename that follows from it, directly or not.
// All of them have passed checkIDs, and the keys of translations have their edits.
func (r *rename) withCarried() ([]*rename, error) {
	if err := r.checkIDs(); err != nil {
		return nil, err
	}
	all := []*rename{r}
	for i := 0; i < len(all); i++ {
		keys, err := all[i].editKey()
		if err != nil {
			return nil, all[i].explain(err)
		}
		for _, next := range slices.Concat(all[i].derived(), all[i].namedAfter(), all[i].sharingFile(), keys) {
			if slices.ContainsFunc(all, func(known *rename) bool { return known.kind == next.kind && known.from == next.from }) {
				continue
			}
			if len(next.savedFields()) > 0 {
				return nil, errSaved(next.kind, next.from)
			}
			if err := next.checkIDs(); err != nil {
				return nil, next.explain(err)
			}
			all = append(all, next)
		}
	}
	return all, nil
}

func errSaved(k *project.Kind, id string) error {
	return fmt.Errorf("the %s %s would change its id too, and saves hold it; change both by hand, then run rename for each kind", k.Name, doc.Quote(id))
}

// carry adds another rename to a list, if it changes an id that exists or, after an
// interrupted run, one that did.
func (r *rename) carry(list []*rename, k *project.Kind, from, to string) []*rename {
	if from == to || k.Named(from) == nil && k.Named(to) == nil {
		return list
	}
	return append(list, &rename{Game: r.Game, Content: r.Content, kind: k, from: from, to: to, entry: k.Named(from), edits: r.edits, carried: true})
}

// explain says of a carried rename's error, which may be nil, how it came about.
func (r *rename) explain(err error) error {
	if err == nil || !r.carried {
		return err
	}
	return fmt.Errorf("the %s %s would have to become %s, but %w", r.kind.Name, doc.Quote(r.from), doc.Quote(r.to), err)
}

// derives reports whether a field that reads an entry's id names what belongs to that
// entry, such as its icon. Any other names what the entry belongs to.
func derives(field *project.Ref) bool {
	return field.As != nil || field.ToFiles || field.IsTranslated()
}

// derived returns the renames of the keys and files that are named after the entry. If
// that has its new id already, they are those of the ones that it lacks.
func (r *rename) derived() (next []*rename) {
	for use := range cmp.Or(r.entry, r.kind.Named(r.to), r.kind.Removal(r.to)).References() {
		if !use.FromID() || use.Field.By != nil || !derives(use.Field) {
			continue
		}
		var from, to string
		switch {
		case r.entry != nil && use.Text == r.from:
			from, to = use.ID, counterpart(use, r.to)
		case r.entry != nil:
			from, to = use.ID, counterpart(use, r.idText)
		case use.To == nil && use.Text == r.to:
			from, to = counterpart(use, r.from), use.ID
		}
		for _, k := range use.Field.Targets {
			if from != "" && to != "" && (use.To == nil || use.To.Kind == k) {
				next = r.carry(next, k, from, to)
			}
		}
	}
	return next
}

// counterpart returns the id that a reference would stand for if its value had another
// text, or "".
func counterpart(use project.Reference, text string) string {
	place := slices.IndexFunc(slices.Collect(use.Field.Matches(use.Text)), func(m ref.Match) bool { return m.In == use.In })
	if matches := slices.Collect(use.Field.Matches(text)); 0 <= place && place < len(matches) {
		return matches[place].ID
	}
	return ""
}

// namedAfter returns the renames of the entries whose ids are references to this one,
// as in a table with a row for each monster.
func (r *rename) namedAfter() (next []*rename) {
	for _, o := range r.Content.Symbols.Of(r.kind.Symbol(r.from)) {
		if !o.FromID() || o.Field.By != nil || derives(o.Field) {
			continue
		}
		use := o.Use()
		if part, ok := o.Field.Respell(use, r.to); ok {
			to := use.With(part)
			if use.Text != o.From.ID {
				to = o.From.Kind.Setting.ID.Of(to)
			}
			next = r.carry(next, o.From.Kind, o.From.ID, to)
		}
	}
	return next
}

// sharingFile returns the renames of the entries, of any kind, that have their ids from
// the file that moves.
func (r *rename) sharingFile() (next []*rename) {
	if !r.moves() {
		return nil
	}
	dir, below := r.destination()
	for _, k := range r.Content.Kinds {
		if e := k.EntryOfFile(r.entry.Value.Doc().Name); e != nil {
			next = r.carry(next, k, e.ID, k.Setting.ID.Of(k.Setting.NameOf(dir+below)))
		}
	}
	for _, other := range next {
		other.moved = true
	}
	return next
}
