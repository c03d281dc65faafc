package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// checkRefPath reports a reference field whose setting does not fit k's entries.
// It returns false if the field's references would only repeat that finding.
func (l load) checkRefPath(k *project.Kind, field *project.Ref) (fits bool) {
	if !l.checkBy(field) {
		return false
	}
	if field.ReadsID() || field.Parents {
		return true
	}
	if !field.OrOne { // which need have no list yet
		l.checkUsed(k, manifest.Path{Path: field.Path, At: field.Setting})
	}
	if l.reportMissedKeys(k, field) {
		return false
	}

	var first doc.Value
	values, lists, withID := 0, 0, 0
	for _, e := range k.Entries {
		for v := range field.Values(e.Value) {
			for use := range field.Read(v) {
				if !use.WrongType() {
					l.reportMissedValues(k, field, k.Entries)
					return true
				}
			}
			switch {
			case field.Allows(v), e.Invalid.At(v.PathFrom(e.Value)), field.Pattern != nil && takenBeside(k, field, v):
				continue
			case v.Kind() == doc.List:
				lists++
			case mentionsID(field, v.Text()):
				withID++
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
	case values > 0 && field.Pattern != nil && k.Valid():
		pattern := field.PatternAt
		finding := pattern.Errorf(diag.UnusedPath, "this pattern finds no id in any %s", k.Name)
		if 2*withID < values {
			finding = warning(finding) // it may be for markup that no text has yet
		}
		finding.Related = []diag.Note{first.Notef("it misses %s", first.Describe())}
		l.report(finding)
	}
	return true
}

// checkBy reports a "by" that names a field which its targets lack.
func (l load) checkBy(field *project.Ref) (fits bool) {
	if field.By == nil || field.By.Index {
		return true
	}
	before := len(l.Findings)
	for _, k := range field.Targets {
		l.checkUsed(k, manifest.Path{Path: field.By.Path, At: field.By.At})
	}
	return !diag.HasErrors(l.Findings[before:])
}

// reportMissedValues reports the values that a pattern misses though they plainly
// hold its ids: several of them, or one under a misspelt prefix.
func (l load) reportMissedValues(k *project.Kind, field *project.Ref, entries []*project.Entry) {
	if field.Pattern == nil || field.ReadsID() {
		return
	}
	l.report(collect(l, entries, func(run []*project.Entry) ([]diag.Finding, int) {
		findings := missedValues(k, field, run)
		return findings, len(findings)
	})...)
}

func missedValues(k *project.Kind, field *project.Ref, entries []*project.Entry) (findings []diag.Finding) {
	isID := func(text string) bool {
		m, ok := field.First(strings.TrimSpace(text))
		return ok && field.Resolve(m.ID) != nil
	}
	prefix := literalPrefix().FindStringSubmatch(field.Pattern.String())
	sound := map[string]bool{} // heirs repeat their parents' texts
	for _, e := range entries {
		for v := range field.Values(e.Value) {
			text := v.Text()
			if v.Kind() != doc.String || prefix == nil && !field.MayMatch(text) || sound[text] || field.Allows(v) {
				continue
			}
			if sound[text] = true; field.Pattern.MatchString(text) || takenBeside(k, field, v) {
				continue
			}
			words, meant := strings.Fields(text), ""
			if prefix != nil {
				if typed, rest, _ := strings.Cut(text, prefix[2]); isID(prefix[1]+prefix[2]+rest) && letters(typed) == letters(prefix[1]) {
					meant = prefix[1] + prefix[2] + rest
				}
			}
			if meant != "" || slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("|,;+，、；\n", r) }), isID) ||
				len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !isID(word) }) {
				if sound[text] = false; e.Invalid.At(v.PathFrom(e.Value)) {
					continue
				}
				finding := v.ErrorfIn(e.Value, diag.UnknownRef, "the pattern misses %s, so no %s id in it is checked", v.Describe(), field.Noun())
				finding.Suggestion, finding.Related = meant, []diag.Note{field.PatternAt.Notef("the pattern is here")}
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// patternHolders returns, for each of k's fields with a pattern, the entries that may have it.
func patternHolders(k *project.Kind) map[*project.Ref][]*project.Entry {
	if !slices.ContainsFunc(k.Refs, func(r project.Ref) bool { return r.Pattern != nil }) {
		return nil
	}
	holders := map[*project.Ref][]*project.Entry{}
	for _, e := range k.Entries {
		for field := range e.Refs() {
			if field.Pattern != nil {
				holders[field] = append(holders[field], e)
			}
		}
	}
	return holders
}

// takenBeside reports whether another ref under the field's path finds an id in v.
func takenBeside(k *project.Kind, field *project.Ref, v doc.Value) bool {
	return slices.ContainsFunc(k.Refs, func(other project.Ref) bool {
		return other.Setting == field.Setting && other.Field != field.Field && len(slices.Collect(other.Read(v))) > 0
	})
}

// literalPrefix matches the "core" and ":" of a pattern such as "^core:(.+)$".
var literalPrefix = lazy.Pattern(`^\^?(\w+)([:/])`)

// letters returns those of a word in lower case, sorted. A typo that changes them
// cannot be told from another namespace.
func letters(word string) string {
	return string(slices.Sorted(slices.Values([]rune(strings.ToLower(word)))))
}

// mentionsID reports whether an id of the field's kinds stands in text between
// punctuation. Text with spaces is taken for prose, which names things by chance.
func mentionsID(field *project.Ref, text string) bool {
	const longest = 200
	if len(text) > longest || field.Resolve(text) == nil && strings.Contains(strings.ReplaceAll(text, ", ", ","), " ") {
		return false
	}
	starts, ends := []int{0}, []int{len(text)}
	for i, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			starts, ends = append(starts, i+utf8.RuneLen(r)), append(ends, i)
		}
	}
	return slices.ContainsFunc(starts, func(start int) bool {
		return slices.ContainsFunc(ends, func(end int) bool { return start < end && field.Resolve(text[start:end]) != nil })
	})
}

// reportMissedKeys reports a path that leads to no id at all, because the ids are
// keys. A single such value may be the data's mistake.
func (l load) reportMissedKeys(k *project.Kind, field *project.Ref) (reported bool) {
	isID := func(id string) bool { return field.Resolve(id) != nil }
	var finding diag.Finding
	misses := 0
	for _, e := range k.Entries {
		for use := range field.Uses(e.Value) {
			if !use.WrongType() && !field.Lacks(use.ID) {
				return false
			}
			if meant := field.Meant(use.At, isID); strings.HasSuffix(meant, "~") {
				if misses++; misses == 1 {
					finding = field.Setting.Errorf(diag.Manifest, "%s leads to values, but the ids are keys", field.Setting.Describe())
					finding.Suggestion, finding.Related = meant, []diag.Note{use.At.Notef("such as here")}
				}
			}
		}
	}
	if misses > 1 {
		l.report(finding)
	}
	return misses > 1
}

// appendLoneIDs appends the dangling ids that stand where a path such as "skills[*]"
// expects a list, and that the path therefore passes over.
func appendLoneIDs(lone []project.Reference, field *project.Ref, e *project.Entry) []project.Reference {
	for use := range field.LoneUses(e.Value) {
		if use.ID != "" && field.Resolve(use.ID) == nil && !field.Ignores(use.ID) {
			lone = append(lone, project.Reference{Use: use, Field: field, From: e})
		}
	}
	return lone
}

// reportLoneIDs reports those that no other finding covers.
func (l load) reportLoneIDs(lone []project.Reference) {
	covered := map[*project.Ref]bool{}
	for _, r := range lone {
		e, field := r.From, r.Field
		if _, known := covered[field]; !known {
			covered[field] = !e.Kind.Has(field.Path)
		}
		if !covered[field] && field.Lacks(r.ID) && !e.IsInvalid(r.At.PathFrom(e.Value)) {
			finding := r.At.ErrorfIn(e.Value, diag.UnknownRef,
				"expected a list of %s ids, found %s, which is no %[1]s either", field.Noun(), r.At.Describe())
			if steps := field.Path.Steps; len(steps) > 1 && steps[len(steps)-2].IsWildcard() {
				finding = warning(finding) // "loot.*[*]" also meets the members that are not meant as lists
			}
			l.report(finding)
		}
	}
}
