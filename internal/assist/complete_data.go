package assist

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format/catalog"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/project/translation"
)

// offerIDs offers what the kind's references may name, which includes files and the
// keys of translations.
func (c *completer) offerIDs(p place) {
	if p.kind == nil {
		return
	}
	var unmatched []*project.Ref
	for i := range p.kind.Refs {
		field := &p.kind.Refs[i]
		uses := slices.AppendSeq(slices.Collect(field.Uses(p.fieldsTop())), field.LoneUses(p.fieldsTop()))
		marked := slices.IndexFunc(uses, func(use ref.Use) bool {
			return use.At == p.at && strings.Contains(use.Text[use.In.Start:use.In.End], marker)
		})
		if marked >= 0 {
			c.slot(uses[marked].In).offerTargets(field, uses[marked], "", "")
		} else if field.Pattern != nil && slices.Contains(slices.Collect(field.Values(p.fieldsTop())), p.at) {
			unmatched = append(unmatched, field)
		}
	}
	if !c.known {
		for _, field := range unmatched {
			c.offerLikeAnother(p, field)
		}
	}
}

// offerLikeAnother offers whole texts for a field whose pattern does not match yet. They
// follow the text of another entry: the one whose lead is most like what
// has been typed, and then the shortest.
func (c *completer) offerLikeAnother(p place, field *project.Ref) {
	const sample = 200 // texts

	keyOf := func(v doc.Value) string { return cmp.Or(v.Key(), v.Parent().Key()).Text() }
	var model ref.Use
	best, seen := math.MinInt, 0
	for i := 0; i < len(p.kind.Entries) && seen < sample; i++ {
		for v := range field.Values(p.kind.Entries[i].Value) {
			if keyOf(v) != keyOf(p.at) && len(field.Path.Steps) > 0 && field.Path.Steps[0].Deep { // such a path meets all sorts
				continue
			}
			seen++
			for use := range field.Read(v) {
				if score := c.sharedStart(use.Text[:use.In.Start])<<16 - use.In.Start; score > best && width(use.Whole) == len(use.Text) {
					model, best = use, score
				}
			}
		}
	}
	if model.Text != "" {
		c.wholeSlot().offerTargets(field, model, model.Text[:model.In.Start], model.Text[model.In.End:])
	}
}

// sharedStart counts the bytes with which both a text and the marked scalar start.
func (c *completer) sharedStart(text string) (n int) {
	for marked := c.reading.at.Text(); n < min(len(text), len(marked)) && text[n] == marked[n]; {
		n++
	}
	return n
}

// offerTargets offers a field's keys as a use would write them, between two texts.
func (s slot) offerTargets(field *project.Ref, use ref.Use, lead, trail string) {
	inKey := strings.Count(field.As.String(), "{") <= 1 // what is written is a part of the key
	offer := func(key string, e *project.Entry) {
		ok := !inKey || hasInOrder(lead+key+trail, s.typed) // which spares most keys the pattern
		if ok && field.Form != (ref.Form{}) {
			key, ok = field.Respell(use, key)
		}
		if ok {
			s.offerEntry(lead+key+trail, e, field.By != nil)
		}
	}
	for key, e := range field.Keys() {
		offer(key, e)
	}
	for _, k := range field.Targets {
		for i := 0; field.Parents && i < len(k.Abstract); i++ {
			offer(k.Abstract[i].ID, k.Abstract[i])
		}
	}
	for _, none := range field.Allow {
		s.offer(none, Choice, nil)
	}
}

// offerEntry offers what stands for an entry. A number is left bare if the entry's own
// id is, or if it is some other key.
func (s slot) offerEntry(name string, e *project.Entry, byKey bool) {
	if e.Kind.Setting.Unopened() && files.IsCompanion(name) {
		return
	}
	s.offer(name, categoryOf(e.Kind), func(o *Offer) {
		if doc.IsNumericID(name) && (byKey || e.IDAt.Kind() == doc.Number) && !s.reading.at.IsKey() {
			o.Text = name
		}
		o.Detail = e.Kind.Name
		if title := e.Text(e.Value.Get("name")); title != "" && title != name {
			o.Detail += ": " + title
		} else if byKey && e.HasID {
			o.Detail += ": " + e.ID
		}
		if set := e.Kind.Translations; set != nil {
			o.About = e.Filled(e.Value.Get(set.Source))
		} else {
			o.About = strings.Join(xslices.Map(e.Texts(), e.Text), "\n")
		}
	})
}

func (s slot) offerKind(k *project.Kind) {
	if k != nil {
		for _, id := range k.IDs() {
			s.offerEntry(id, k.Entry(id), false)
		}
	}
}

// offerMissingKeys offers, in one language's file, the keys that are yet to be translated.
func (c *completer) offerMissingKeys(p place) {
	if p.kind == nil || p.kind.Translations == nil || p.kind.Setting.Translations.Language == manifest.InField {
		return
	}
	if inCatalog := p.top.Parent().Kind() == doc.List && p.at.Key().Text() == catalog.ID; !p.at.IsKey() && !inCatalog {
		return
	}
	s, group := c.wholeSlot(), strings.TrimPrefix(p.at.Parent().PathFrom(p.top).String()+".", ".")
	for _, e := range p.kind.Entries {
		isHere := func(m *translation.Message) bool { return m.Name.Doc().Name == p.name }
		if name, ok := strings.CutPrefix(e.ID, group); ok && !slices.ContainsFunc(p.kind.Translations.Key(e.ID).Messages, isHere) {
			s.offerEntry(name, e, false)
		}
	}
}

// offerShapes offers the fields and the values that schemas name. For a kind whose schema
// names no field there, it offers those that its other entries have.
func (c *completer) offerShapes(p place) {
	if !p.at.IsKey() {
		for _, s := range p.shapes() {
			c.offerChoices(s)
		}
		return
	}
	if p.at.Member() == p.top { // the entry's id
		return
	}
	offerField := func(name string, describe func(*Offer)) {
		if slot := c.wholeSlot(); !p.at.Parent().Get(name).Exists() && (name != "$schema" || slot.typed != "") {
			slot.offer(name, Field, describe)
		}
	}
	for _, s := range p.shapes() {
		object := doc.Path{Steps: s.path.Steps[:max(len(s.path.Steps)-1, 0)]}
		for _, name := range s.Fields(object) {
			offerField(name, func(o *Offer) { o.About = s.Description(object.Child(name)) })
		}
	}
	if p.kind != nil && !c.known && p.kind.Translations == nil {
		for _, name := range p.kind.Fields(p.at.Parent().PathFrom(p.fieldsTop()).AnyIndex(), false) {
			offerField(name, nil)
		}
	}
}

func (c *completer) offerChoices(s shape) {
	for _, value := range s.Choices(s.path) {
		switch text, isText := value.(string); {
		case isText:
			c.wholeSlot().offer(text, Choice, nil)
		case value != nil && !c.reading.quoted:
			c.wholeSlot().offer(fmt.Sprint(value), Choice, func(o *Offer) { o.Text = o.Name })
		}
	}
}

// offerEnginePaths offers the engine's files after a scheme such as "res://", which
// means the same in any file.
func (c *completer) offerEnginePaths() {
	k, line := c.Content.EngineFiles, c.text[strings.LastIndexAny(c.text[:c.offset], "\r\n")+1:c.offset]
	at := strings.LastIndex(line, "://")
	if k == nil || at < 0 || strings.ContainsAny(line[at:], `"'`) {
		return
	}
	scheme := strings.TrimRightFunc(line[:at], inWord)
	s := slot{c, line[len(scheme):], c.text[c.offset:]}
	scheme = line[len(scheme) : at+len("://")]
	for o := range c.Content.Symbols.Compiled() {
		if o.Role != project.InEngine || o.Spell == nil || !strings.HasPrefix(o.Spell(o.Name), scheme) {
			continue
		}
		for _, e := range k.Entries {
			s.offerEntry(o.Spell(e.ID), e, false)
		}
		c.begun = true
		return
	}
}
