package check

import (
	"slices"
	"strconv"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// reportDangling reports the references that name nothing, unless the fault is
// their field's or has been reported. A field that has resolved an id has no fault,
// except that its pattern may miss others.
func (l load) reportDangling(dangling []project.Reference, resolved map[*project.Ref]bool) {
	misfits := map[*project.Ref]bool{}
	for _, k := range l.Content.Kinds {
		holders := patternHolders(k)
		for i := range k.Refs {
			field := &k.Refs[i]
			if resolved[field] {
				l.reportFilterTypo(manifest.Path{Path: field.Path, At: field.Setting}, k.Values())
				l.reportMissedValues(k, field, holders[field])
			} else {
				misfits[field] = !l.checkRefPath(k, field)
			}
		}
	}

	advisor := &advisor{l, l.Content.Suggester(), map[string]*suggest.Index{}}
	var stranded []project.Reference
	for _, r := range dangling {
		e := r.From
		if l.isFull() || misfits[r.Field] || !r.Implied && e.Invalid.At(r.At.PathFrom(e.Value)) || e.Misaligned || !r.WrongType() && !r.Field.Lacks(r.ID) {
			continue
		}
		if l.removalUnder(r) != nil {
			stranded = append(stranded, r)
			continue
		}
		finding := r.Field.Unknown(r.Use, e.Value)
		if r.Field.ByIndex() {
			finding.Message += "; they count from 0, and there are " + strconv.Itoa(len(r.Field.Targets[0].Entries))
		} else if !r.WrongType() && !l.explainAbsence(&finding, r) {
			finding.Related = l.namesake(r)
			advisor.advise(&finding, r.Field, r.ID)
			first := finding.Suggestion
			l.explainMissingFile(&finding, r.Field, r.ID)
			noteLanguages(&finding, r)
			if respell(&finding, r); finding.Suggestion != first {
				finding.Alternatives = nil
			}
		}
		l.report(finding)
	}
	l.reportStranded(stranded)
	// Only now, since a key and its value share a path and may both be wrong.
	for _, r := range dangling {
		if !r.Implied && (r.Field.As == nil || !r.FromID()) { // an id is not wrong because its icon is missing
			r.From.Invalid.Add(r.At.PathFrom(r.From.Value))
		}
	}
}

// respell turns the id that a finding suggests into what to write for it. If nothing
// can be written, it is the target that has the typo, and the suggestion is no fix.
func respell(f *diag.Finding, r project.Reference) {
	if f.Suggestion == "" || r.Field.As == nil && !r.Implied {
		return
	}
	switch part, ok := r.Field.Respell(r.Use, f.Suggestion); {
	case ok && !r.FromID():
		f.Suggestion = part
	case ok && r.From.Kind.Entry(r.With(part)) != nil: // it belongs to another entry
		f.Suggestion, f.Fix = "", diag.NoFix
	default:
		f.Fix = diag.NoFix
	}
}

// namesake points at an entry of another kind that has the id. Numbered ids are
// shared by chance, and get no such note.
func (l load) namesake(r project.Reference) []diag.Note {
	for _, k := range l.Content.Kinds {
		if e := k.Entry(r.ID); e != nil && e != r.From && !doc.IsNumber(r.ID) && r.Field.By == nil {
			return []diag.Note{e.IDPlace().Notef("the %s %s is of another kind", k.Name, doc.Quote(r.ID))}
		}
	}
	return nil
}

// An advisor says what an unknown id should be. What the migrations and the lock
// know of an id comes before any likeness to another.
type advisor struct {
	load
	closest func(field *ref.Field, id string) suggest.Match
	retired map[string]*suggest.Index // the ids that migrations take away, by a field's noun
}

// advise gives its suggestion to the finding about an id that a field cannot hold.
func (a *advisor) advise(f *diag.Finding, field *project.Ref, id string) {
	meant := a.closest(field.Field, id)
	if a.Saves == nil || field.By != nil {
		meant.OfferAll(f)
		return
	}
	retired := a.retiredIDs(field).Match(id)
	if retired.Name == id {
		meant = retired
	} else {
		meant = suggest.Best(id, meant, retired)
	}
	switch released := slices.ContainsFunc(field.Kinds, func(kind string) bool { return a.Lock.Released(kind, id) }); {
	case meant.Name != "" && meant.Name == retired.Name:
		meant = a.follow(f, field, meant)
	case released, a.Saves.Invalid: // it was an entry of its own, or may have been
		meant.Confidence = suggest.Remote
	}
	meant.OfferAll(f)
}

// follow returns what the migrations make of a retired id, and notes that in f.
func (a *advisor) follow(f *diag.Finding, field *project.Ref, retired suggest.Match) suggest.Match {
	target, sure := a.Saves.Successor(field.Kinds, retired.Name)
	id, kept := target.ID()
	if !kept {
		f.Related = append(f.Related, target.Notef("a migration removes %s", doc.Quote(retired.Name)))
		return suggest.Match{}
	}
	f.Related = append(f.Related, target.Notef("a migration renames %s to %s", doc.Quote(retired.Name), doc.Quote(id)))
	switch {
	case field.Resolve(id) == nil:
		return suggest.Match{}
	case !sure || a.Saves.Invalid:
		return suggest.Match{Name: id}
	}
	return suggest.Match{Name: id, Confidence: retired.Confidence}
}

func (a *advisor) retiredIDs(field *project.Ref) *suggest.Index {
	noun := field.Noun()
	if a.retired[noun] == nil {
		a.retired[noun] = suggest.NewIndex(slices.DeleteFunc(a.Saves.Renamed(field.Kinds), func(id string) bool { return field.Resolve(id) != nil }))
	}
	return a.retired[noun]
}
