package godot

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project"
)

// readEntries returns the mentions in the entries of the manifest's kinds. It leaves
// out the files that the engine reads itself.
func (c *checker) readEntries() (all []*source) {
	seen := map[doc.Value]bool{}
	for _, k := range c.Content.DataKinds() {
		c.keyed = c.keyed || k.Setting.Translations != nil
		for _, e := range k.Entries {
			c.claim(e)
			name := e.Value.Doc().Name
			if c.data[name] = true; seen[e.Value] || readerOf(name) != nil && c.Has(name) {
				continue
			}
			s := source{name: name}
			if s.addData(e.Value, true); len(s.mentions) > 0 {
				all, seen[e.Value] = append(all, new(s)), true
			}
		}
	}
	return all
}

// isData reports whether a file is of a sort that Godot's games keep their data in.
func isData(name string) bool {
	return slices.Contains([]string{".json", ".csv", ".tsv", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// readData reads a file of data that is in no kind. Nothing says how it is meant to be
// written, so it is no fault if it does not parse.
func (c *checker) readData(s *source) {
	d, _, _ := format.File(c.FS, format.Source{Name: s.name, Syntax: format.SyntaxOf(s.name)})
	if d != nil {
		s.addData(d.Root(), false)
		c.Attach(d)
	}
}

// addData adds the mentions in an entry. Outside the kinds, a path on someone's disk is
// most often a note of the tool that exported the file.
func (s *source) addData(entry doc.Value, inKind bool) {
	for v := range entry.All() {
		// A key whose value is a path too is most often a former path, and that its new one.
		if key := v.Key(); v != entry && hasScheme(key.Text()) && !mayHoldPath(v.Text()) {
			s.addPaths(mention{need: named, at: key.Span(), text: key.Text(), value: key, entry: entry})
		}
		switch text := v.Text(); {
		case v.Kind() != doc.String:
		case mayHoldPath(text):
			s.addPaths(mention{need: named, at: v.Span(), text: text, value: v, entry: entry})
		case inKind && isPersonal(text) && isAsset(text):
			s.add(mention{need: named, at: v.Span(), text: text, value: v, entry: entry})
		}
	}
}

// claim notes the values of an entry that its kind checks as files or as keys.
func (c *checker) claim(e *project.Entry) {
	for i := range e.Kind.Refs {
		field := &e.Kind.Refs[i]
		if !slices.ContainsFunc(field.Targets, func(k *project.Kind) bool { return k.Setting.Unopened() || k.Setting.Translations != nil }) {
			continue
		}
		for use := range field.Uses(e.Value) {
			if !strings.HasPrefix(use.Text, uidScheme) {
				c.claimed[place{use.At.Doc().Name, use.At.Span().Start}] = true
			}
		}
	}
}
