package godot

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/loader/diag"
)

// checkKeys reports the keys in scripts and scenes that no translation has. Godot
// shows a text that it cannot translate as it is, which is right for a sentence, so
// only what looks like the translations' own keys is held to them.
func (c *checker) checkKeys() {
	var missing []*mention
	for _, s := range c.sources {
		for i := range s.mentions {
			m := &s.mentions[i]
			if m.need >= key && !c.claimed[place{s.name, m.at.Start}] && !c.useKey(m) && m.looksLikeKey() && !isTest(c.Rel(s.name)) {
				missing = append(missing, m)
			}
		}
	}
	if len(missing) == 0 {
		return
	}
	set, judged := keySet{known: map[string]bool{}, groups: map[string]bool{}}, false
	for name, listed := range c.catalogs() {
		keys, ok := c.keysIn(name)
		if !ok && listed {
			return
		}
		grew := set.add(keys, listed)
		if missing = slices.DeleteFunc(missing, func(m *mention) bool { return set.known[m.name()] }); len(missing) == 0 {
			return
		}
		// Once a language repeats the keys, the many others are read only to confirm a finding.
		if !judged && !grew && isLanguage().MatchString(path.Base(name)) {
			if judged = true; len(c.judgeKeys(missing, &set)) == 0 {
				return
			}
		}
	}
	c.findings = append(c.findings, c.judgeKeys(missing, &set)...)
}

var isLanguage = lazy.Pattern(`^[a-z]{2}([_-]\w+)?\.po$`)

// A keySet is the keys of the translations that have been read.
type keySet struct {
	known, groups map[string]bool
	styles        [joined + 1]int // of the files that the project lists
}

func (s *keySet) add(keys []string, listed bool) (grew bool) {
	for _, k := range keys {
		if s.known[k] {
			continue
		}
		if listed {
			s.styles[styleOf(k)]++
		}
		s.known[k], s.groups[groupOf(k)], grew = true, true, true
	}
	return grew
}

// judgeKeys returns a finding for each mention that should be among the keys.
func (c *checker) judgeKeys(missing []*mention, set *keySet) (findings []diag.Finding) {
	if set.styles[prose] > set.styles[upper]+set.styles[joined] {
		return nil
	}
	closest := suggest.NewIndex(slices.Sorted(maps.Keys(set.known)))
	for _, m := range missing {
		if set.styles[styleOf(m.name())] == 0 || !c.isOwn(m.value.Doc().Name) {
			continue
		}
		f := m.errorf(diag.UnknownRef, "no translation has the key %s", doc.Quote(m.name()))
		if closest.Match(m.name()).Offer(&f); m.need == maybeKey { // a script may replace it before it is seen
			f.Severity = diag.Warning
		}
		if m.need == key || f.Suggestion != "" || set.groups[groupOf(m.name())] {
			findings = append(findings, f)
		}
	}
	if len(findings) > 0 && slices.ContainsFunc(c.sources, c.addsMessages) {
		return nil
	}
	return findings
}

func (m *mention) looksLikeKey() bool {
	return m.need == key && styleOf(m.name()) != prose || isControlText(m.label) && isPlainKey(m.name()) && !placeholder().MatchString(wordsOf(m.name()))
}

// isControlText reports whether a property is one of the engine's own, not a script's.
func isControlText(property string) bool {
	return slices.Contains([]string{"text", "title", "tooltip_text", "hint_tooltip", "placeholder_text", "dialog_text", "window_title"}, path.Base(property))
}

// isPlainKey reports whether a control's text is written as nobody would show it.
func isPlainKey(text string) bool { return strings.Contains(text, "_") && styleOf(text) != prose }

// groupOf returns a key's first word.
func groupOf(key string) string {
	group, _, _ := strings.Cut(key, "_")
	return group
}

// useKey makes a mention a use of the key that a kind of translations has, if one does.
func (c *checker) useKey(m *mention) bool {
	for _, k := range c.Content.Kinds {
		if k.Setting.Translations != nil && k.Entry(m.name()) != nil {
			c.Content.Symbols.Use(k.Symbol(m.name()), expr.Source{At: m.value, Start: m.in.Start, End: m.in.End})
			return true
		}
	}
	return false
}

// addsMessages reports whether a script makes translations of its own, from who knows what.
func (c *checker) addsMessages(s *source) bool {
	return s.file != nil && (strings.Contains(s.file.Source, ".add_message(") || strings.Contains(s.file.Source, ".AddMessage(")) && c.isOwn(s.name)
}

// A style is a way to write what is looked up in the translations.
type style uint8

const (
	prose  style = iota // "Open the door", "Open"
	upper               // "OPEN_DOOR", "OPEN"
	joined              // "open_door", "menu.open", "OpenDoor"
)

func styleOf(text string) style {
	isJoint := func(r rune) bool { return strings.ContainsRune("_.-/:", r) }
	words := strings.TrimFunc(text, isJoint)
	switch {
	case !strings.ContainsFunc(words, unicode.IsLetter), !strings.HasSuffix(text, words),
		strings.ContainsFunc(words, func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !isJoint(r)
		}):
		return prose
	case words == strings.ToUpper(words) && len(words) > 1:
		return upper
	case strings.ContainsAny(words, "_./") || strings.Count(wordsOf(words), " ") > 2:
		return joined
	}
	return prose
}
