package assist

import (
	"io/fs"
	"path"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/saves"
)

// offerSettings offers what the manifest and migrations name.
func (c *completer) offerSettings(p place) {
	if p.kind != nil {
		return
	}
	meaning, kind := manifest.NamesNothing, ""
	switch role, step := p.role(), p.at.Parent().Parent(); {
	case role == manifestFile:
		meaning, kind = manifest.MeaningOf(p.at)
	case role != migrationFile || p.at.IsKey():
	case p.at.Key().Text() == string(saves.Rename):
		meaning = manifest.NamesKind
	case p.at.Parent() == step.Get("table"):
		c.wholeSlot().offerKind(c.Content.Kind(step.Get(string(saves.Rename)).Text()))
	}
	switch meaning {
	case manifest.NamesFile:
		c.offerFiles()
	case manifest.NamesKind:
		for _, name := range c.Content.KindNames() {
			c.wholeSlot().offer(name, Choice, func(o *Offer) { o.Detail = "kind" })
		}
		if p.at.Parent().Key().Text() == "refs" {
			for name := range c.Content.Manifest.RefTypes.Members() {
				c.wholeSlot().offer(name, Choice, func(o *Offer) { o.Detail = "ref type" })
			}
		}
	case manifest.NamesID:
		for _, source := range manifest.IDSources {
			c.wholeSlot().offer(source, Choice, nil)
		}
		fallthrough
	case manifest.NamesField:
		c.wholeSlot().offerPaths(c.Content.Kind(kind))
	case manifest.NamesNothing:
	}
}

// offerPaths offers the paths at which a kind's first entries have values.
func (s slot) offerPaths(k *project.Kind) {
	const sample = 200

	for i := 0; k != nil && i < min(len(k.Entries), sample); i++ {
		top := k.Entries[i].Value
		for v := range top.All() {
			s.offer(v.PathFrom(top).AnyIndex().String(), Field, nil)
		}
	}
}

// offerFiles offers what is in the folder that has been typed so far.
func (c *completer) offerFiles() {
	text := c.reading.at.Text()
	typed, _, _ := strings.Cut(text, marker)
	folder, _ := path.Split(typed)
	s := c.slot(doc.Span{Start: len(folder), End: len(text)})
	listing, _ := fs.ReadDir(c.Content.FS, path.Clean(strings.TrimPrefix(folder, "!")))
	for _, entry := range listing {
		switch name := entry.Name(); {
		case name[0] == '.', name == files.ManifestName, files.IsCompanion(name):
		case entry.IsDir():
			s.offer(name, Folder, nil)
		default:
			s.offer("*"+path.Ext(name), File, nil)
			s.offer(name, File, nil)
		}
	}
}
