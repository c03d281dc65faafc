package fight

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/loader/diag"
)

// The mistakes here are those that the schema passes, or reports badly.

// conform checks v against the schema, or one of its definitions. To the schema, an
// effect with two verbs or with none has only an unknown field.
func conform(v doc.Value, definition string) []diag.Finding {
	faults := manifest.Conform(v, schemaName+definition, diag.Schema)
	if len(faults) == 0 {
		return nil
	}
	effects := slices.Collect(v.Get("effects").Children())
	for trigger := range v.Get("triggers").Children() {
		effects = slices.AppendSeq(effects, trigger.Get("effects").Children())
	}
	byEffect := map[doc.Value][]diag.Finding{} // those outside any are under the absent value
	for _, effect := range effects {
		byEffect[effect] = nil
	}
	for _, f := range faults {
		at, _ := doc.SubjectOf(f)
		for _, known := byEffect[at]; at.Exists() && !known; _, known = byEffect[at] {
			at = at.Parent()
		}
		byEffect[at] = append(byEffect[at], f)
	}
	faults = nil
	for effect, own := range byEffect {
		// The schema skips effects that are the game's own, and a misspelt
		// verb is better reported as such.
		if fault, ok := verbFault(effect); ok && len(own) > 0 && !slices.ContainsFunc(own, func(f diag.Finding) bool { return isVerb(f.Suggestion) }) {
			own = []diag.Finding{fault}
		}
		faults = append(faults, own...)
	}
	return diag.Sorted(faults)
}

func verbFault(effect doc.Value) (_ diag.Finding, ok bool) {
	switch has := slices.DeleteFunc(effect.Keys(), func(key string) bool { return !isVerb(key) }); {
	case effect.Kind() != doc.Object || len(has) == 1:
		return diag.Finding{}, false
	case len(has) == 0:
		return effect.Errorf(diag.Schema, `an effect needs a verb: "%s"`, strings.Join(verbs, `", "`)), true
	default:
		return effect.Errorf(diag.Schema, "an effect has one verb, but this has %q and %q; write two effects", has[0], has[1]), true
	}
}

func isVerb(key string) bool { return slices.Contains(verbs, key) }

// ownField checks a field that is none of a part's. It is the game's own,
// unless it looks like a misspelling, or like fight data in the wrong place.
func (l *loading) ownField(e *project.Entry, p part, v doc.Value) {
	key := v.Key().Text()
	if meant := suggest.NewIndex(p.fields).Match(key); meant.Confidence >= suggest.Clear && !e.Value.Get(meant.Name).Exists() {
		finding := v.Key().Errorf(diag.UnknownField, "unknown field %s", doc.Quote(key))
		meant.Offer(&finding)
		l.report(finding)
	} else if home := l.home(e, p, v); home != "" {
		finding := v.Key().Errorf(diag.UnknownField, "%s does nothing here in a fight; it belongs in %s", doc.Quote(key), home)
		finding.Severity = diag.Warning
		l.report(finding)
	}
}

// home returns where a field was most likely meant to stand, or "".
func (l *loading) home(e *project.Entry, p part, v doc.Value) string {
	key := v.Key().Text()
	if f, ok := l.fields[key]; ok && p.key == "actors" {
		group, rule := "attributes", l.At.Get("attributes").Get(key)
		if f.isPool {
			group, rule = "pools", l.At.Get("pools").Get(key).Get("max")
		}
		// A rule that is an expression may well read the field.
		if rule.Kind() == doc.Number && !e.Value.Get(group).Get(key).Exists() {
			return doc.Quote(group)
		}
	}
	switch {
	case p.key != "statuses" || l.actions[e] != nil:
	case key == "stops" && slices.Contains([]string{stopsHit, stopsTurn, stopsStatus}, v.Text()):
		return `one of the "gates"`
	case key == "effects" && slices.ContainsFunc(v.Item(0).Keys(), isVerb):
		return `one of the "triggers"`
	}
	return ""
}
