// Package unity checks what the files of a Unity project say of each other.
//
// An asset has its guid in the .meta file beside it, and others name it by that alone.
// Each file that can do so is read once, in parallel, into a [source] with its mentions.
// A guid that some .meta file claims is a use of that file's asset.
//
// The others are the hard part: packages have guids too, and are not in the repository.
// [checker.judge] weighs what is wanted, who wants it, and where else it could come from.
package unity

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/internal/format/unity"
	"github.com/contentc/contentc/loader/diag"
)

// Engine is Unity.
var Engine = &engine.Engine{
	Name: "unity", Title: "Unity",
	Markers: []string{unity.ProjectFile, "ProjectSettings/*.asset", "Assets/*.meta"},
	Hides:   hides,
	Check:   check,

	ShortNames: shortNames,

	Resources: ".asset", ClassOf: classOf, IsPlugin: func(name string) bool { return isPlugin(name) || isEditorOrSample(name) },
}

// hides passes over all that the editor keeps beside the project's three folders.
func hides(_ fs.FS, name string, _ bool) bool {
	top, _, _ := strings.Cut(name, "/")
	return unity.IsHidden(name) || !slices.Contains([]string{"Assets", "Packages", "ProjectSettings"}, top)
}

// A checker holds what is known of one project.
type checker struct {
	*engine.Project
	sources  []*source
	owners   map[string]string // the asset of each guid, which need not exist
	local    map[field]bool    // somewhere it holds one of the project's assets
	built    map[string]bool   // the scenes
	attached map[string]bool   // the scripts that some object has

	// These are filled in when first needed.
	outside         *outside
	named           map[form]map[string][]string // files, by the name in lower case that a script gives
	dropped         map[string]bool              // by a field's name
	doubted         map[[2]string]bool           // a file, and a guid that it has been warned of
	deleted, former map[string]string            // assets, by the guids that they had
	successors      map[string]string            // by a script's guid

	uses     []engine.Use
	findings []diag.Finding
}

func check(p *engine.Project) ([]engine.Use, []diag.Finding, error) {
	c := &checker{
		Project: p, local: map[field]bool{}, built: map[string]bool{}, attached: map[string]bool{},
		named: map[form]map[string][]string{}, dropped: map[string]bool{}, doubted: map[[2]string]bool{}, successors: map[string]string{},
	}
	for _, name := range p.Files {
		if read := readerOf(name); read != nil && !c.isCopied(name) {
			c.sources = append(c.sources, &source{name: name, read: read})
		}
	}
	if err := cmp.Or(par.Map(c.sources, c.read)...); err != nil {
		return nil, nil, err
	}
	c.checkClaims()
	c.checkMetas()
	for _, s := range c.sources {
		for _, m := range s.mentions {
			if c.owners[m.guid] != "" {
				c.local[m.field] = true
			}
			if m.key == "m_Script" {
				c.attached[c.owners[m.guid]] = true
			}
			if m.form == byBuildPath && m.fileID != "0" {
				c.built[cmp.Or(c.owners[m.guid], path.Join(c.Dir, m.text))] = true
			}
		}
	}
	for _, s := range c.sources {
		if len(s.faults) > 0 && c.isOwn(s.name) {
			c.findings = append(c.findings, s.faults...)
		}
		for i := range s.mentions {
			c.resolve(s, &s.mentions[i])
		}
	}
	return c.uses, c.findings, nil
}

// isCopied reports whether Unity does not import a file, but copies it into the game.
func (c *checker) isCopied(name string) bool {
	return strings.HasPrefix(c.Rel(name), "Assets/StreamingAssets/") && path.Ext(name) != ".meta"
}

// reportIn reports findings in a file, if it would be committed.
func (c *checker) reportIn(name string, findings ...diag.Finding) {
	if len(findings) > 0 && !c.Checkout.Ignores(name, false) {
		c.findings = append(c.findings, findings...)
	}
}

// isOwn reports whether the references in a file are the game's to fix: it would be
// committed, and is in no package or plugin.
func (c *checker) isOwn(name string) bool { return !isPlugin(name) && !c.Checkout.Ignores(name, false) }

// source returns what has been read of a file, or nil.
func (c *checker) source(name string) *source {
	if i, found := slices.BinarySearchFunc(c.sources, name, func(s *source, name string) int { return strings.Compare(s.name, name) }); found {
		return c.sources[i]
	}
	return nil
}
