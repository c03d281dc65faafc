// Package godot checks what the files of a Godot 3 or 4 project say of each other.
//
// Each file that can name another is read once, in parallel, into a [source]: the uid
// that it claims, and its mentions of other files. How much a mention needs its file
// depends on where it stands: a scene does not load without its ext_resource, while a
// string in a script may be where the script writes. The mentions are then resolved as
// the engine's loader does it, by uid first and by path second.
//
// Most mentions lead to a file, and cost one look-up. The costly questions, such as
// whether git ignores a path or any script writes it, are asked only of the others.
package godot

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format/godot"
	"github.com/contentc/contentc/loader/diag"
)

// Engine is Godot.
var Engine = &engine.Engine{
	Name: "godot", Title: "Godot",
	Markers: []string{godot.ProjectFile},
	Hides:   hides,
	Check:   check,

	ShortNames: shortNames,

	Resources: ".tres", ClassOf: classOf, IsPlugin: isPlugin,
}

// shortNames returns what a script may add to a folder to name a file.
func shortNames(file string) []string {
	return []string{path.Base(file), strings.TrimSuffix(path.Base(file), path.Ext(file))}
}

// hides reports whether the editor passes over a name, as it does another project.
func hides(fsys fs.FS, name string, isFolder bool) bool {
	return strings.HasPrefix(path.Base(name), ".") ||
		isFolder && (godot.IsHidden(fsys, name) || files.IsRegular(fsys, path.Join(name, godot.ProjectFile)))
}

// A checker holds what is known of one project.
type checker struct {
	*engine.Project
	sources []*source
	scripts *godot.Scripts
	data    map[string]bool // the files that a kind has read
	claimed map[place]bool  // the values that a kind's own "refs" answer for

	claims map[uid][]*source
	keyed  bool // a kind holds translations, whose keys a scene may name

	// These are filled in when first needed.
	scriptPaths map[string][]*mention // by the path as it is written
	members     map[string]intent
	own         map[string]bool
	builds      []string // the texts of the scripts that build the game
	partial     *bool
	binary      map[uid]string
	beside      map[string]map[string][]*mention
	folders     *suggest.Paths
	absent      *absence

	uses     []engine.Use
	findings []diag.Finding
}

// A place is where a value starts in a file. It is the same for every reader.
type place struct {
	file  string
	start int
}

func check(p *engine.Project) ([]engine.Use, []diag.Finding, error) {
	c := &checker{Project: p, scripts: godot.NewScripts(p.FS), data: map[string]bool{}, claimed: map[place]bool{}, members: map[string]intent{}, own: map[string]bool{}}
	data := c.readEntries()
	for _, name := range p.Files {
		if read := readerOf(name); read != nil {
			c.sources = append(c.sources, &source{name: name, read: read})
		} else if isData(name) && !c.data[name] {
			c.sources = append(c.sources, &source{name: name})
		}
	}
	if err := cmp.Or(par.Map(c.sources, c.read)...); err != nil {
		return nil, nil, err
	}
	c.checkClaims()
	all, mentions := slices.Concat(data, c.sources), 0
	for _, s := range all {
		mentions += len(s.mentions)
	}
	c.uses = make([]engine.Use, 0, mentions)
	for _, s := range all {
		if !c.data[s.name] {
			c.reportIn(s, s.faults...)
		}
		for i := range s.mentions {
			c.resolve(s, &s.mentions[i])
		}
	}
	c.checkKeys()
	return c.uses, c.findings, nil
}

// reportIn reports findings in a file, if it is the game's own.
func (c *checker) reportIn(s *source, findings ...diag.Finding) {
	if len(findings) > 0 && c.isOwn(s.name) {
		c.findings = append(c.findings, findings...)
	}
}

// isOwn reports whether the faults in a file are the game's to fix: it is in no
// plugin, and would be committed.
func (c *checker) isOwn(name string) bool {
	own, known := c.own[name]
	if !known {
		own = !isPlugin(c.Rel(name)) && !c.Checkout.Ignores(name, false)
		c.own[name] = own
	}
	return own
}
