package loader

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/model"
	"github.com/contentc/contentc/internal/par"
	"github.com/contentc/contentc/loader/diag"
)

// checkRefPath reports a reference field whose setting does not fit k's entries.
// It returns false if the field's references would only repeat that finding.
func (l load) checkRefPath(k *model.Kind, field *model.Ref) (fits bool) {
	l.checkUsed(k, field.Setting, field.Path)
	l.checkLoneIDs(k, field)
	if finding := missedKeys(k, field); finding != nil {
		l.report(*finding)
		return false
	}

	var first doc.Value
	values, lists := 0, 0
	for _, e := range k.Entries {
		for v := range field.Path.Select(e.Value) {
			use, ok := field.Read(v)
			switch {
			case ok && !use.Malformed():
				return true
			case v.Kind() == doc.Null, !use.Malformed() && slices.Contains(field.Allow, use.ID), e.Spoiled.At(v.PathFrom(e.Value)):
				continue
			case v.Kind() == doc.List:
				lists++
			}
			if values++; values == 1 {
				first = v
			}
		}
	}
	switch {
	case values > 0 && lists == values && (lists > 1 || field.Pattern != nil):
		finding := field.Setting.Errorf(diag.Manifest, "%s leads to lists, not to ids", field.Setting.Describe())
		finding.Suggestion = field.Path.Then(doc.Step{Op: doc.AnyItem}).String()
		finding.Related = []diag.Note{first.Notef("such as this one")}
		l.report(finding)
		return false
	case values > 0 && field.Pattern != nil && k.Whole():
		pattern := field.Setting.Member().Get("pattern")
		finding := warning(pattern.Errorf(diag.UnusedPath, "this pattern finds no id in any %s", k.Name))
		finding.Related = []diag.Note{first.Notef("it misses %s", first.Describe())}
		l.report(finding)
	}
	return true
}

// missedKeys returns the finding for a path that leads to no id at all, because
// the ids are keys. A single such value may be the data's mistake.
func missedKeys(k *model.Kind, field *model.Ref) *diag.Finding {
	isID := func(id string) bool {
		return slices.ContainsFunc(field.Targets, func(k *model.Kind) bool { return k.Entry(id) != nil })
	}
	var finding diag.Finding
	misses := 0
	for _, e := range k.Entries {
		for v := range field.Path.Select(e.Value) {
			use, ok := field.Read(v)
			if !ok {
				continue
			}
			if !use.Malformed() && !lacksTarget(field, use.ID) {
				return nil
			}
			if meant := field.Meant(v, isID); strings.HasSuffix(meant, "~") {
				if misses++; misses == 1 {
					finding = field.Setting.Errorf(diag.Manifest, "%s leads to values, but the ids are keys", field.Setting.Describe())
					finding.Suggestion, finding.Related = meant, []diag.Note{v.Notef("such as here")}
				}
			}
		}
	}
	if misses < 2 {
		return nil
	}
	return &finding
}

// checkLoneIDs warns of an unknown id that stands where a path such as
// "skills[*]" expects a list, and that the path therefore passes over.
func (l load) checkLoneIDs(k *model.Kind, field *model.Ref) {
	steps := field.Path.Steps
	last := len(steps) - 1
	if last < 0 || steps[last].Op != doc.AnyItem || steps[last].Deep || field.Path.Keys || !k.Has(field.Path) {
		return
	}
	list := doc.Path{Steps: steps[:last]}
	if slices.ContainsFunc(k.Refs, func(r model.Ref) bool { return r.Path.String() == list.String() }) {
		return // that field checks it
	}
	l.report(par.Collect(k.Entries, func(run []*model.Entry) (findings []diag.Finding) {
		for _, e := range run {
			for v := range list.Select(e.Value) {
				use, ok := field.Read(v)
				if !ok || use.Malformed() || use.ID == "" || !lacksTarget(field, use.ID) || e.IsSpoiled(v.PathFrom(e.Value)) {
					continue
				}
				findings = append(findings, warning(v.ErrorfIn(e.Value, diag.UnknownRef,
					"expected a list of %s ids, found %s, which is no %[1]s either", field.Noun(), v.Describe())))
			}
		}
		return findings
	})...)
}

// lacksTarget reports whether it is certain that an id in the field names nothing.
func lacksTarget(field *model.Ref, id string) bool {
	return !slices.ContainsFunc(field.Targets, func(k *model.Kind) bool { return !k.Lacks(id) })
}
