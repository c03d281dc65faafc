package unity

import (
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/xslices"
)

// hasWord reports whether a script has a whole word.
func (s *source) hasWord(word string) bool {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(s.code) && (s.code[i] == '_' || '0' <= s.code[i] && s.code[i] <= '9' || 'a' <= s.code[i]|0x20 && s.code[i]|0x20 <= 'z')
	}
	for from := 0; word != ""; {
		i := strings.Index(s.code[from:], word)
		if i < 0 {
			break
		}
		if from += i + len(word); !isLetter(from-len(word)-1) && !isLetter(from) {
			return true
		}
	}
	return false
}

// isDropped reports whether no script has a field any more. Unity keeps its value until
// the file is next saved, and never reads it.
func (c *checker) isDropped(m *mention) bool {
	if m.key == "m_Script" || strings.HasPrefix(m.key, "m_") && m.script == "" {
		return false
	}
	if own := c.source(c.owners[m.script]); !m.isOverride && (own == nil || !strings.Contains(own.code, "class ") || strings.HasPrefix(m.key, "m_") && own.hasForeignBase()) {
		return false
	}
	dropped, known := c.dropped[m.key]
	if !known {
		dropped = slices.ContainsFunc(c.sources, func(s *source) bool { return s.code != "" }) &&
			!slices.ContainsFunc(c.sources, func(s *source) bool { return s.hasWord(m.key) })
		c.dropped[m.key] = dropped
	}
	return dropped
}

// hasForeignBase reports whether a script may inherit fields from a package's class.
func (s *source) hasForeignBase() bool {
	return !s.hasWord("MonoBehaviour") && !s.hasWord("ScriptableObject")
}

// successorOf returns the one script that has all the fields of an object whose own is
// missing, or "". Its .meta file was then lost and made anew. A field or two say so only
// of a script that nothing uses.
func (c *checker) successorOf(m *mention) string {
	const enough = 3

	successor, known := c.successors[m.guid]
	if known || len(m.fields) == 0 || slices.ContainsFunc(m.fields, isEngineField) || len(m.fields) < enough && looksPackaged(m.fields) {
		return successor
	}
	base := "MonoBehaviour"
	if path.Ext(m.value.Doc().Name) == ".asset" {
		base = "ScriptableObject"
	}
	fits := xslices.Filter(c.sources, func(s *source) bool {
		return s.hasWord(m.fields[len(m.fields)-1]) && c.declares(s, base, m.fields) // a class's own come last
	})
	if len(fits) > 1 || len(m.fields) < enough {
		fits = slices.DeleteFunc(fits, func(s *source) bool { return c.attached[s.name] })
	}
	if len(fits) == 1 {
		successor = fits[0].name
	}
	c.successors[m.guid] = successor
	return successor
}

var (
	classHead   = lazy.Pattern(`\bclass (\w+)(?:<[^>]*>)?\s*:\s*(?:\w+\.)*(\w+)`)
	declaration = lazy.Pattern(`(?:\bpublic\b|\bSerializeField\b[^;{}]*?\])[^;=(){}]*?(\w+)\s*[;={]`)
)

// declares reports whether a script's class comes down from a base, and has some fields
// that Unity saves, itself or from the classes between.
func (c *checker) declares(s *source, base string, fields []string) bool {
	const deepest = 8

	fields = slices.Clone(fields)
	for range deepest {
		for _, match := range declaration().FindAllStringSubmatch(s.code, -1) {
			fields = slices.DeleteFunc(fields, func(name string) bool { return name == match[1] })
		}
		parent := s.parentClass()
		i := slices.IndexFunc(c.sources, func(s *source) bool { return path.Base(s.name) == parent+".cs" })
		if parent == base || i < 0 {
			return parent == base && len(fields) == 0
		}
		s = c.sources[i]
	}
	return false
}

// parentClass returns what the class that a script is named for extends, or "".
func (s *source) parentClass() string {
	for _, match := range classHead().FindAllStringSubmatch(s.code, -1) {
		if match[1] == stem(path.Base(s.name)) {
			return match[2]
		}
	}
	return ""
}
