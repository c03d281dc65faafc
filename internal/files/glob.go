package files

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// Glob returns the files that a setting of the manifest names, sorted. The
// setting is a glob or a list of them; one that starts with "!" excludes.
//
// Wildcards pass over hidden names, manifests, temporary files and Office's
// lock files, and do not follow links to folders.
// Extensions match in any letter case. A glob that adds no file is a
// finding, since it would check nothing.
func Glob(fsys fs.FS, setting doc.Value) ([]string, []diag.Finding, error) {
	return GlobIn(fsys, setting, FolderOf(setting))
}

// FolderOf returns where the paths in a setting start: at its manifest's folder.
func FolderOf(setting doc.Value) string {
	if setting.Exists() && setting.Doc().Name == path.Join(BaseFolder, ManifestName) {
		return BaseFolder
	}
	return "."
}

// GlobIn is [Glob] for globs that start in each of some folders. A file counts only
// for the [Innermost] of them, and a glob need only match in one.
func GlobIn(fsys fs.FS, setting doc.Value, folders ...string) ([]string, []diag.Finding, error) {
	var findings []diag.Finding
	var includes []doc.Value
	var excludes []string
	for v := range setting.OneOrMany() {
		text, exclude := strings.CutPrefix(v.Text(), "!")
		switch problem := patternProblem(text); {
		case problem != "":
			findings = append(findings, v.Errorf(diag.Manifest, "%s %s", doc.Quote(text), problem))
		case exclude:
			excludes = append(excludes, pattern(text), path.Clean(text)+"/**")
		default:
			includes = append(includes, v)
		}
	}
	if len(includes) == 0 && len(findings) == 0 && setting.Exists() {
		findings = append(findings, setting.Errorf(diag.NoFiles, "no glob here includes a file"))
	}

	var names []string
	for _, v := range includes {
		before := len(names)
		for _, folder := range folders {
			found, err := glob(fsys, folder, v.Text())
			if err != nil {
				return nil, nil, err
			}
			names = append(names, slices.DeleteFunc(found, func(name string) bool {
				return isNoContent(name) || len(folders) > 1 && Innermost(folders, name) != folder ||
					slices.ContainsFunc(excludes, func(p string) bool { return doublestar.MatchUnvalidated(p, From(folder, name)) })
			})...)
		}
		if len(names) == before && !IsPartial(fsys) {
			f, text := v.Errorf(diag.NoFiles, "no file matches %s", v.Describe()), path.Join(folders[0], v.Text())
			f.Suggestion = From(folders[0], cmp.Or(Closest(fsys, text), filesIn(fsys, text)))
			findings = append(findings, f)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), findings, nil
}

// NearMiss returns a file in a folder that a glob would match but for a typo in the
// file's path, or "".
func NearMiss(fsys fs.FS, folder, text string) string {
	sub, err := fs.Sub(fsys, folder)
	if err != nil || patternProblem(text) != "" {
		return ""
	}
	near := Closest(sub, text)
	if near == "" {
		return ""
	}
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	wanted := strings.Split(path.Clean(text), "/")
	for i, part := range strings.Split(near, "/") {
		if part != wanted[i] && suggest.NewIndex([]string{stem(wanted[i])}).Match(stem(part)).Confidence < suggest.Likely {
			return ""
		}
	}
	if names, _ := glob(fsys, folder, near); len(names) > 0 {
		return names[0]
	}
	return ""
}

func isNoContent(name string) bool {
	return path.Base(name) == ManifestName || strings.HasPrefix(path.Base(name), "~$") || IsTemporary(name)
}

func glob(fsys fs.FS, folder, text string) ([]string, error) {
	if name := path.Join(folder, text); strings.ContainsAny(text, "[{") {
		if info, err := fs.Stat(fsys, name); err == nil && !info.IsDir() {
			return []string{name}, nil // the brackets are part of its name
		}
	}
	var names []string
	err := doublestar.GlobWalk(fsys, path.Join(escape(folder), pattern(text)), func(name string, entry fs.DirEntry) error {
		if entry.Type()&fs.ModeSymlink == 0 || !isFolder(fsys, name) {
			names = append(names, name)
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors())
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return names, err
}

func isFolder(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

// filesIn returns a glob for the files of a folder, or "" if it is no such thing.
func filesIn(fsys fs.FS, folder string) string {
	listing, _ := fs.ReadDir(fsys, path.Clean(folder))
	for _, entry := range listing {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' {
			return path.Join(folder, "*"+path.Ext(name))
		}
	}
	return ""
}

func patternProblem(text string) string {
	if problem := PathProblem(text); problem != "" {
		return problem
	}
	for part := range strings.FieldsFuncSeq(path.Clean(text), func(r rune) bool { return strings.ContainsRune("/{,}", r) }) {
		if part == ".." { // inside braces, where cleaning does not see it
			return outside
		}
	}
	if !doublestar.ValidatePattern(text) {
		return "is not a glob: a bracket or brace is not closed"
	}
	if spellings(text) > maxSpellings {
		return `has {a,b} groups that make over 1,000 globs; use "*" or a list`
	}
	return ""
}

// maxSpellings bounds the work of a glob, whose every spelling is tried in turn.
const maxSpellings = 1000

// spellings counts the globs that the braces of a valid one stand for, as far as
// one past maxSpellings.
func spellings(text string) int {
	type group struct{ done, current int } // counts for the earlier choices, and the open one
	stack := []group{{0, 1}}
	inClass := false
	for i := 0; i < len(text); i++ {
		switch c, top := text[i], &stack[len(stack)-1]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '{':
			stack = append(stack, group{0, 1})
		case len(stack) == 1:
		case c == ',':
			*top = group{min(top.done+top.current, maxSpellings+1), 1}
		case c == '}':
			stack = stack[:len(stack)-1]
			outer := &stack[len(stack)-1]
			outer.current = min(outer.current*(top.done+top.current), maxSpellings+1)
		}
	}
	return stack[0].current
}

const outside = "is outside the project; paths start at the folder of " + ManifestName

// PathProblem says why text cannot name a file of a project, or returns "".
func PathProblem(text string) string {
	switch {
	case text == "":
		return "names no file"
	case strings.Contains(text, `\`) && !strings.ContainsAny(text, "[{"): // where it is no escape
		return `has a backslash; write folders with "/" on every system`
	case IsEnginePath(text):
		return "is a path of the engine's; paths start at the folder of " + ManifestName
	case !fs.ValidPath(path.Clean(text)), strings.HasPrefix(text[1:], ":/"): // a Windows drive
		return outside
	}
	return ""
}

// IsEnginePath reports whether text is a path that only Godot can follow.
func IsEnginePath(text string) bool {
	return strings.HasPrefix(text, "res://") || strings.HasPrefix(text, "user://")
}

// pattern cleans a glob and makes its extension match in any letter case.
func pattern(text string) string {
	text = path.Clean(text)
	ext := path.Ext(text)
	var b strings.Builder
	b.WriteString(strings.TrimSuffix(text, ext))
	for _, r := range ext {
		lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r))
		switch {
		case strings.ContainsRune(`[]\`, r):
			return text
		case lower == upper:
			b.WriteRune(r)
		default:
			b.WriteString("[" + lower + upper + "]")
		}
	}
	return b.String()
}

// Closest fixes the first part of a path or glob that names nothing, with the
// nearest name in its folder. It returns "" if nothing is near.
func Closest(fsys fs.FS, name string) string {
	parts := strings.Split(path.Clean(name), "/")
	for i, part := range parts {
		listing, err := fs.ReadDir(fsys, path.Join(".", path.Join(parts[:i]...)))
		if err != nil || strings.ContainsAny(part, "*?[{") {
			break
		}
		names := xslices.Map(listing, fs.DirEntry.Name)
		if !slices.Contains(names, part) {
			if parts[i] = suggest.Closest(part, names); parts[i] == "" {
				break
			}
			return path.Join(parts...)
		}
	}
	return ""
}

// escaped blanks the brackets around one character, which only escape it.
var escaped = strings.NewReplacer("[[]", "_", "[{]", "_", "[}]", "_")

// Below returns the path of a file that [Glob] found, from the last folder before
// a wildcard in the first glob that matches it.
func Below(setting doc.Value, name string) string {
	for v := range setting.OneOrMany() {
		if text := v.Text(); !strings.HasPrefix(text, "!") && doublestar.MatchUnvalidated(pattern(text), name) {
			fixed := escaped.Replace(path.Clean(text))
			if wild := strings.IndexAny(fixed, "*?[{"); wild >= 0 {
				fixed = fixed[:wild]
			}
			parts := strings.SplitN(name, "/", strings.Count(fixed, "/")+1)
			return parts[len(parts)-1]
		}
	}
	return path.Base(name)
}

// Walk yields the names at or below root that are not folders, in order. It passes
// over hidden names and the folders that skip, which may be nil, accepts. A link is
// yielded and not followed. A folder that cannot be listed comes with its error.
func Walk(fsys fs.FS, root string, skip func(folder string) bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		_ = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
			hidden := name != root && strings.HasPrefix(entry.Name(), ".")
			switch {
			case err == nil && entry.IsDir():
				if hidden || skip != nil && skip(name) {
					return fs.SkipDir
				}
			case !hidden && !yield(name, err):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// IsRegular reports whether a name leads to an ordinary file, through any links.
func IsRegular(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}
