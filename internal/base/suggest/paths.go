package suggest

import (
	"path"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// A Matcher finds what a name was meant to be. It is safe for concurrent use.
type Matcher interface {
	Match(name string) Match
	// Restyled is Match for only the candidates that are the same name written in
	// another way. It takes constant time.
	Restyled(name string) Match
}

// Paths is a [Matcher] for the paths of files. Whole paths are too long and too
// much alike to be scored as names, so it looks for one mistake: in the way that
// the path is written, in the folder, in the extension, or in the file's name.
type Paths struct {
	byStem   map[string][]string // by the folded name, less its folder and extension
	inFolder map[string][]string
	indexes  sync.Map // an *Index of the names in each folder that has been searched
}

// NewPaths returns a matcher of slash-separated paths.
func NewPaths(paths []string) *Paths {
	x := &Paths{byStem: make(map[string][]string, len(paths)), inFolder: map[string][]string{}}
	for _, p := range paths {
		folder, name := path.Split(p)
		stem := stemOf(name)
		x.byStem[stem], x.inFolder[folder] = append(x.byStem[stem], p), append(x.inFolder[folder], name)
	}
	return x
}

// foldPath gives the same text for the paths that Windows or macOS takes for one.
func foldPath(p string) string { return strings.ToLower(norm.NFC.String(slashed(p))) }

func slashed(p string) string { return path.Clean(strings.ReplaceAll(strings.TrimSpace(p), `\`, "/")) }

func stemOf(name string) string {
	return strings.ToLower(norm.NFC.String(strings.TrimSuffix(name, path.Ext(name))))
}

// Restyled finds the path that differs from p only in letter case, in its slashes,
// or in how Unicode writes its accents.
func (x *Paths) Restyled(p string) Match {
	folded := foldPath(p)
	return x.withSameStem(folded, Certain, func(other string) bool { return strings.EqualFold(norm.NFC.String(other), folded) })
}

// Match returns the path that was probably meant.
func (x *Paths) Match(p string) Match {
	if m := x.Restyled(p); m.Name != "" {
		return m
	}
	p = slashed(p)
	folder, name := path.Split(p)
	if m := x.withSameStem(p, Likely, func(other string) bool { return path.Dir(other) == path.Dir(p) }); m.Name != "" {
		return m // it has another extension
	}
	typo := x.index(folder).Match(name)
	if typo.Name != "" {
		typo.Name = folder + typo.Name
	}
	moved := x.withSameStem(p, Likely, func(other string) bool { return strings.EqualFold(path.Base(other), name) })
	switch {
	case moved.Name == "":
		return typo
	case typo.Confidence >= Clear:
		return Match{Name: typo.Name, Confidence: Likely}
	}
	return moved
}

// withSameStem returns the one path that has p's stem and passes a test.
func (x *Paths) withSameStem(p string, confidence Confidence, test func(string) bool) (m Match) {
	for _, other := range x.byStem[stemOf(path.Base(p))] {
		if !test(other) {
			continue
		}
		if m.Name != "" {
			return Match{}
		}
		m = Match{Name: other, Confidence: confidence}
	}
	return m
}

func (x *Paths) index(folder string) *Index {
	index, ok := x.indexes.Load(folder)
	if !ok {
		index, _ = x.indexes.LoadOrStore(folder, NewIndex(x.inFolder[folder]))
	}
	return index.(*Index)
}

// PathDifference says why a path does not lead to the file that it is a
// [Paths.Restyled] form of, on every system. It returns "" if it is no such form.
func PathDifference(p, file string) string {
	switch composed := norm.NFC.String; {
	case foldPath(p) != foldPath(file):
		return ""
	case composed(slashed(p)) != composed(file):
		return "the letter case differs, which fails on case-sensitive systems"
	case strings.Contains(p, `\`):
		return `only Windows accepts "\" between folders`
	case slashed(p) != file:
		return "its accents are encoded differently from the file's (Unicode normalization), which works only on macOS"
	case strings.HasSuffix(p, "/"):
		return `it ends with "/", but is not a folder`
	}
	return "it starts or ends with a space"
}
