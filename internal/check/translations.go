package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/translation"
	"github.com/contentc/contentc/loader/diag"
)

// indexTranslations makes an entry of each key that the source language has.
func (l load) indexTranslations(k *project.Kind, files []*file) {
	if k.Invalid {
		return
	}
	set, findings := translation.Join(k.Setting, xslices.Map(files, func(f *file) translation.File {
		return translation.File{Source: f.Source, Doc: f.doc, Layer: slices.Index(l.Content.Stack, l.Content.Manifest.LayerOf(f.Name))}
	}))
	l.report(findings...)
	if k.Invalid = set == nil || set.Unread[set.Source]; set == nil {
		return
	}
	var candidates []*project.Entry
	for _, key := range set.Keys {
		if key.Source != nil {
			candidates = append(candidates, &project.Entry{Kind: k, Value: key.Value, ID: key.ID, HasID: true, IDAt: key.Value.Key()})
		}
	}
	entries, _ := l.pick(k, &batch{candidates: candidates})
	for _, e := range entries {
		k.Add(e)
	}
	k.Translations = set
}

// noteLanguages adds to the finding about an unknown key that other languages have it.
func noteLanguages(f *diag.Finding, r project.Reference) {
	for _, k := range r.Field.Targets {
		key := k.Translations.Key(r.ID)
		if key == nil || key.Source != nil {
			continue
		}
		f.Message += " in " + k.Translations.Source
		if languages := key.Value.Keys(); len(languages) > 0 {
			f.Message += ", only in " + phrase.List(translation.Abridge(languages), "and")
		}
		f.Related = []diag.Note{key.Messages[0].Name.Notef("%s has the key here", key.Messages[0].Language)}
		if m := key.In(k.Translations.Source); m != nil {
			f.Related[0].Message = "the key is here, but " + whyUntranslated(m)
		}
		// The key is real, so it is the text that is lacking.
		f.Suggestion, f.Fix = "", diag.NoFix
		return
	}
}

func whyUntranslated(m *translation.Message) string {
	if m.HasFlag("fuzzy") {
		return "its text is marked fuzzy"
	}
	return "its text is empty"
}

// checkTranslations holds each language to the source. It follows the check of
// texts, which knows better what the numbers of some keys should be.
func (l load) checkTranslations() error {
	for _, k := range l.Content.Kinds {
		if k.Translations == nil {
			continue
		}
		style := styleOf(k.Translations)
		l.report(collect(l, k.Entries, func(entries []*project.Entry) ([]diag.Finding, int) {
			findings := xslices.FlatMap(entries, func(e *project.Entry) []diag.Finding { return compareLanguages(e, style) })
			return findings, len(findings)
		})...)
		if !k.Invalid {
			l.checkStrangers(k)
			l.checkComplete(k)
			l.checkInclusions(k)
		}
	}
	return nil
}

// checkStrangers reports a language that shares no key with the source. Its files are
// laid out in another way, or are no translations.
func (l load) checkStrangers(k *project.Kind) {
	for _, m := range k.Translations.Unrelated() {
		l.report(warning(m.Name.Errorf(diag.Translation, "%s has none of the keys of %s, so none of its texts is checked; this one's key is %s",
			m.Language, k.Translations.Source, doc.Quote(m.ID()))))
	}
}

// checkComplete reports the keys that a language lacks, though it must have all.
func (l load) checkComplete(k *project.Kind) {
	set := k.Translations
	var budget suggest.Budget
	for _, setting := range k.Setting.Translations.Complete {
		language := setting.Text()
		if !slices.Contains(set.Languages, language) {
			l.report(translation.UnknownLanguage(setting, set.Languages))
			continue
		}
		strays := suggest.NewIndex(set.OnlyIn(language))
		for _, key := range set.Keys {
			own, wanted := key.In(language), key.Source
			if language == set.Source && wanted == nil { // the source must then have the others' keys
				wanted = key.Messages[len(key.Messages)-1]
			} else if k.Entry(key.ID) == nil {
				continue
			}
			if set.Unread[language] || key.Value.Get(language).Exists() || !wanted.NeedsTranslation() || own != nil && own.IsInvalid() {
				continue
			}
			f := key.Value.Key().ErrorfIn(key.Value, diag.Translation, "%s has no text in %s", doc.Quote(key.ID), language)
			if f.Subject.Rule = language; own != nil {
				f.Location, f.Message = own.Name.Location(), fmt.Sprintf("%s is not translated into %s: %s", doc.Quote(key.ID), language, whyUntranslated(own))
			} else if near, _ := budget.Spend(language+" "+key.ID, func() suggest.Match { return strays.Match(key.ID) }); near.Name != "" && key.Source != nil {
				f.Related = []diag.Note{set.Key(near.Name).In(language).Name.Notef("%s has %s, which %s does not", language, doc.Quote(near.Name), set.Source)}
			}
			l.report(f)
		}
	}
}

// checkInclusions reports the messages and terms that Fluent texts take in, and that
// neither their own language nor the source has. Each is one warning, since a game
// may add more of them, as from its engine's files.
func (l load) checkInclusions(k *project.Kind) {
	set := k.Translations
	var budget suggest.Budget
	reported := map[[2]string]bool{}
	for inclusion := range set.Inclusions() {
		m, name, id := inclusion.In, inclusion.Name, inclusion.ID()
		message, attribute, _ := strings.Cut(name.Text(), ".")
		if message[0] == '-' && attribute != "" { // a term's attribute may be lacking
			continue
		}
		if key := set.Key(id); key != nil && (key.Source != nil || key.In(m.Language) != nil) || set.Unread[m.Language] {
			continue
		}
		if reported[[2]string{m.Language, strings.TrimSuffix(id, "."+attribute)}] {
			continue
		}
		reported[[2]string{m.Language, id}] = true
		f := warning(name.ErrorfIn(name, diag.UnknownRef, "no %s %s", k.Name, doc.Quote(id)))
		meant, _ := budget.Spend(id, func() suggest.Match { return suggest.Match{Name: k.Closest(id)} })
		f.Suggestion = inclusion.Spell(meant.Name)
		l.report(f)
	}
}
