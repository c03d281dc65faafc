package godot

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

const (
	resScheme = "res://"
	uidScheme = "uid://"
)

func hasScheme(text string) bool {
	return strings.HasPrefix(text, resScheme) || strings.HasPrefix(text, uidScheme)
}

// mayHoldPath is a quick test, which is true of all that [pathsIn] finds anything in.
func mayHoldPath(text string) bool {
	for {
		i := strings.Index(text, "://")
		if i < 0 {
			return false
		}
		if i >= len("res") && hasScheme(text[i-len("res"):]) {
			return true
		}
		text = text[i+len("://"):]
	}
}

// bbcodePath matches a path in an [img] or a [font] tag.
const bbcodePath = `\[(?:img[^\[\]]*\]|font(?:=| name=| n=)"?)((?:res|uid)://[^\[\]"\n]*?\.\w+|uid://\w+)(?:\[/img|["\] ])`

var (
	bbcode    = lazy.Pattern(bbcodePath)
	separator = lazy.Pattern(`\s*[,;|\s]\s*((?:res|uid)://|$)`)
)

// isMarkup reports whether a text has paths in BBCode's tags.
func isMarkup(text string) bool {
	return !hasScheme(text) && mayHoldPath(text) && bbcode().MatchString(text)
}

// pathsIn yields the engine's paths in a text that is one, or is a list of them, or
// has them in BBCode's tags. A path in a sentence has no sure end, and is left out.
func pathsIn(text string) iter.Seq[doc.Span] {
	return func(yield func(doc.Span) bool) {
		start := len(text) - len(strings.TrimLeft(text, "* ")) // the star marks an autoload
		if !hasScheme(text[start:]) {
			for _, m := range bbcode().FindAllStringSubmatchIndex(text, -1) {
				if !yield(doc.Span{Start: m[2], End: m[3]}) {
					return
				}
			}
			return
		}
		for mayHoldPath(text[start+1:]) {
			m := separator().FindStringSubmatchIndex(text[start:])
			if m == nil || !yield(withoutSuffix(text, start, start+m[0])) {
				return
			}
			if start += m[2]; start == len(text) {
				return
			}
		}
		yield(withoutSuffix(text, start, len(text)))
	}
}

// withoutSuffix drops what may follow a file's name after a colon: a sub-resource's
// id, a locale or a line.
func withoutSuffix(text string, start, end int) doc.Span {
	rest := text[start+len(resScheme) : end]
	if i := strings.IndexByte(rest, ':'); i >= 0 && strings.Contains(rest[:i], ".") && !strings.HasPrefix(rest, "..") {
		end -= len(rest) - i
	}
	return doc.Span{Start: start, End: end}
}

// isOnDisk reports whether a path starts at the top of someone's disk.
func isOnDisk(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, `\\`) || strings.HasPrefix(name, "file://") ||
		len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

// isPersonal reports whether a path lies in a user's own folder, or on a Windows drive
// that is not the system's.
func isPersonal(name string) bool {
	if !isOnDisk(name) {
		return false
	}
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	if len(name) > 2 && name[1] == ':' {
		return name[0] != 'c' || strings.HasPrefix(name[2:], "/users/")
	}
	return strings.HasPrefix(name, "/home/") || strings.HasPrefix(name, "/users/")
}

// isWholeFile reports whether a path looks like all of a file's, and not like a
// folder, the start of a path, a pattern or a template.
func isWholeFile(name string) bool {
	ext := strings.TrimRight(path.Ext(name), " ")
	return len(ext) > 1 && !strings.ContainsAny(name, "%{}*?<>$\n") && !strings.Contains(name, "...") &&
		!strings.ContainsFunc(ext[1:], func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') }) && ext[1] > '9'
}

// isAsset reports whether a file is of a sort that games load, and seldom write.
func isAsset(name string) bool {
	return slices.Contains([]string{
		".tscn", ".scn", ".gd", ".cs", ".gdshader", ".png", ".jpg", ".jpeg", ".svg", ".webp",
		".wav", ".ogg", ".mp3", ".ogv", ".ttf", ".otf", ".glb", ".gltf",
	}, strings.ToLower(path.Ext(name)))
}

// locate returns the file that a path names in a source, from the manifest's folder.
// It reports false if the path leads out of the project.
func (c *checker) locate(s *source, m *mention) (file string, inside bool) {
	name, rooted := strings.CutPrefix(strings.ReplaceAll(m.name(), `\`, "/"), resScheme)
	if rooted {
		name = strings.TrimLeft(name, "/")
	}
	if isOnDisk(name) {
		return "", false
	}
	if !rooted && m.nearby {
		name = path.Join(path.Dir(c.Rel(s.name)), name)
	}
	if name = path.Clean(name); name == ".." || strings.HasPrefix(name, "../") {
		return "", false
	}
	if c.Dir != "." {
		name = path.Join(c.Dir, name)
	}
	return name, true
}

// tailOf returns what must be added to a mention's head for it to name another file.
func (m *mention) tailOf(name string) string {
	folder, up := m.head, ""
	if !strings.HasSuffix(folder, "/") {
		folder, up = folder+"/", "/"
	}
	for !strings.HasPrefix(name, folder) {
		folder, up = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1], up+"../"
	}
	return up + name[len(folder):]
}

// spell returns a file's path as the engine writes it.
func (c *checker) spell(file string) string { return resScheme + c.Rel(file) }
