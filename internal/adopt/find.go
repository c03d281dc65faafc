package adopt

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/contentc/contentc/internal/adopt/naming"
	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/gen/output"
	"github.com/contentc/contentc/loader/diag"
)

// Names that are never content, in lower case.
const (
	toolFolders = "node_modules bower_components __pycache__ __macosx venv site-packages coverage dist obj cmakefiles"
	toolFiles   = `package.json package-lock.json npm-shrinkwrap.json composer.json bower.json deno.json deno.jsonc
		tsconfig*.json jsconfig*.json biome.json renovate.json vcpkg.json global.json omnisharp.json launchsettings.json
		appsettings*.json cmakepresets.json cmakesettings.json compile_commands.json fabric.mod.json quilt.mod.json
		*.mixins.json *.deps.json *.runtimeconfig.json *-lock.json *-lock.yaml *.lock.json *.schema.json
		pnpm-workspace.yaml pubspec.yaml mkdocs.yml docker-compose*.y*ml compose.y*ml appveyor.yml codecov.yml crowdin.yml
		azure-pipelines.yml snapcraft.yaml taskfile.y*ml environment.yml _config.yml contentc.* ~$*`

	// These are not sniffed, though some would pass for data.
	otherExtensions = `.md .rst .html .css .js .ts .py .lua .gd .cs .go .c .cpp .h .java .sh .log .lock .bak .orig .tmp .old .off .disabled .sample .example .in .cff .map
		.ini .cfg .toml .xml .po .properties .png .jpg .ogg .wav .mp3 .svg .gltf .ipynb .mcmeta .webmanifest .code-workspace .sarif
		.meta .asset .prefab .unity .mat .anim .controller .overridecontroller .preset .mixer .mask .lighting .playable .spriteatlas
		.physicmaterial .physicsmaterial2d .rendertexture .terrainlayer .guiskin .signal .vfx .asmdef .asmref .inputactions
		.shadergraph .shadersubgraph .tscn .tres .import .godot .uid .uproject .uplugin .yy .yyp .tmj .tsj .tiled-project .tiled-session`
)

// buildFolders maps a file that marks a project to the folders that its tools
// keep beside it.
var buildFolders = map[string]string{
	"projectsettings/projectversion.txt": "library temp logs build builds packages projectsettings usersettings",
	"project.godot":                      "addons android build builds export exports",
	"package.json":                       "build out",
	"cargo.toml":                         "target",
	"pom.xml":                            "target",
	"build.gradle":                       "build out run",
	"build.gradle.kts":                   "build out run",
	"cmakelists.txt":                     "build out",
	"go.mod":                             "vendor",
}

// A file is a file, or one sheet of a workbook, that has been read.
type file struct {
	format.Source
	layer   string                 // the folder of the mod that it is in, or ""
	rel     string                 // its name in its layer
	root    doc.Value              // absent if it does not parse
	relaxed bool                   // it parses, or is named, so that its syntax's strict form will not do
	faults  map[diag.Location]bool // the cells that could not be read
}

func (f *file) dir() string  { return path.Dir(cmp.Or(f.rel, f.Name)) }
func (f *file) stem() string { return strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)) }

// walk lists the files that a glob could match. The odd ones, such as broken links, would
// stop a check.
func walk(fsys fs.FS) (names, odd []string, _ error) {
	for name, err := range files.Walk(fsys, ".", nil) {
		switch {
		case err != nil && name == ".":
			return nil, nil, err
		case err != nil: // a folder that cannot be listed holds nothing to adopt
		case files.IsRegular(fsys, name):
			names = append(names, name)
		default:
			odd = append(odd, name)
		}
	}
	return names, odd, nil
}

// withoutBuilt returns the names less those that "contentc build" wrote.
func withoutBuilt(fsys fs.FS, names []string) []string {
	folders := firstOfEach(xslices.Map(names, path.Dir), strings.Clone)
	built := setOf(xslices.FlatMap(folders, func(folder string) []string { return output.Recorded(fsys, folder) }))
	return xslices.Filter(names, func(name string) bool { return !built[name] })
}

// candidates returns the wanted files, less those of tools and of other projects.
func candidates(all, wanted []string) []string {
	barred := map[string]bool{}
	for _, name := range all {
		name = strings.ToLower(name)
		if base := path.Base(name); base == files.ManifestName || base == "cmakecache.txt" {
			barred[path.Dir(name)] = true
		}
		for marker, folders := range buildFolders {
			if top, ok := strings.CutSuffix(name, marker); ok && (top == "" || strings.HasSuffix(top, "/")) {
				for folder := range strings.FieldsSeq(folders) {
					barred[top+folder] = true
				}
			}
		}
	}
	isWanted, patterns := setOf(wanted), strings.Fields(toolFiles)
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		lower := strings.ToLower(name)
		for dir := path.Dir(lower); dir != "."; dir = path.Dir(dir) {
			if barred[dir] || naming.Among(path.Base(dir), toolFolders) {
				return true
			}
		}
		return !isWanted[name] || slices.ContainsFunc(patterns, func(pattern string) bool {
			if !strings.HasSuffix(lower, pattern[strings.LastIndexByte(pattern, '*')+1:]) {
				return false // as nearly all do, and much sooner
			}
			ok, _ := path.Match(pattern, path.Base(lower))
			return ok
		})
	})
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// readAll reads the files that hold data, whether or not they parse.
func readAll(fsys fs.FS, names []string) (found []*file, skipped []Skip) {
	var sources []format.Source
	syntaxes := sniffExtensions(fsys, names)
	for _, name := range names {
		if syntax := cmp.Or(format.SyntaxOf(name), syntaxes[extension(name)]); syntax.IsData() {
			sources = append(sources, format.Sheets(fsys, format.Source{Name: name, Syntax: syntax})...)
		}
	}
	for i, f := range par.Map(sources, func(src format.Source) *file { return readOne(fsys, src) }) {
		if f == nil {
			skipped = append(skipped, Skip{sources[i].Name, "cannot be read"})
		} else if !f.root.Exists() && isEmpty(fsys, f.Name) {
			skipped = append(skipped, Skip{f.Name, "empty"})
		} else if tool := madeBy(f.root); tool != "" {
			skipped = append(skipped, Skip{f.Name, tool})
		} else {
			found = append(found, f)
		}
	}
	rereadLeniently(fsys, found)
	return found, skipped
}

func isEmpty(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Size() == 0
}

// anyBytes is an encoding in which all bytes are text, and ASCII is itself.
const anyBytes = "windows-1252"

// readOne reads a file that is not UTF-8 for its layout only, since its encoding
// is the user's to name. Keys outside ASCII would be garbage in a schema.
func readOne(fsys fs.FS, src format.Source) *file {
	f := parse(fsys, src)
	if f == nil || f.root.Exists() {
		return f
	}
	src.Encoding = anyBytes
	decoded := parse(fsys, src)
	if decoded == nil || !decoded.root.Exists() {
		return f
	}
	for v := range decoded.root.All() {
		if strings.ContainsFunc(v.Key().Text(), func(r rune) bool { return r > unicode.MaxASCII }) {
			return &file{Source: src, relaxed: f.relaxed}
		}
	}
	return decoded
}

func parse(fsys fs.FS, src format.Source) *file {
	f, strict := &file{Source: src, relaxed: src.AllowsComments() || src.HashComments}, src
	if strict.Syntax = src.Syntax.Strict(); strict.Syntax != "" {
		if d, _, _ := format.File(fsys, strict); d != nil {
			f.root = d.Root()
			return f
		}
	}
	d, faults, err := format.File(fsys, src)
	if err != nil {
		return nil
	}
	if d != nil {
		f.root, f.relaxed, f.faults = d.Root(), strict.Syntax != "", map[diag.Location]bool{}
		for _, fault := range faults {
			f.faults[fault.Location] = true
		}
	}
	return f
}

// madeBy says what a document is, if it is a tool's and not the game's.
func madeBy(root doc.Value) string {
	has := func(key string) bool { return root.Get(key).Exists() }
	switch {
	case strings.Contains(root.Get("$schema").Text(), "json-schema.org"),
		root.Get("type").Text() == "object" && root.Get("properties").Kind() == doc.Object:
		return "a JSON Schema"
	case has("frames") && root.Get("meta").Get("image").Exists(), has("skeleton") && has("bones"):
		return "an animation tool's export"
	case has("tiledversion"), has("__header__"):
		return "a map editor's file"
	}
	return ""
}

// sniffExtensions finds the unknown extensions whose files are mostly of one format.
func sniffExtensions(fsys fs.FS, names []string) map[string]format.Syntax {
	const sample = 8
	unknown := xslices.Filter(names, func(name string) bool { return format.SyntaxOf(name) == "" && maySniff(path.Ext(name)) })
	syntaxes := map[string]format.Syntax{}
	for _, same := range xslices.GroupBy(unknown, extension) {
		same, votes := same[:min(len(same), sample)], map[format.Syntax]int{}
		for _, name := range same {
			syntax := sniff(fsys, name, len(same) >= enoughForLeniency)
			if votes[syntax]++; 2*votes[syntax] > len(same) {
				syntaxes[extension(name)] = syntax
			}
		}
	}
	return syntaxes
}

// maySniff reports whether an extension may be a game's own, and can stand in a
// glob as it is.
func maySniff(ext string) bool {
	return ext != "" && !naming.Among(strings.ToLower(ext), otherExtensions) &&
		!strings.ContainsFunc(ext, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(`*?[]{}\`, r) })
}

// sniff returns the syntax in which a file holds nested data, or "". Much prose
// is valid YAML, but flat.
func sniff(fsys fs.FS, name string, mayBeLoose bool) format.Syntax {
	f, err := fsys.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, 8<<10))
	src := format.Source{Name: name, Syntax: format.Sniff(head), Encoding: anyBytes, HashComments: true}
	d, _, _ := format.File(fsys, src)
	if d == nil && mayBeLoose {
		d, _, _ = format.File(fsys, loosely(src))
	}
	if d == nil || len(allChildren(children(d.Root()))) == 0 {
		return ""
	}
	return src.Syntax
}
