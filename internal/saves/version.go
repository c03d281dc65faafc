package saves

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
)

// A Version is a number (10, 12.1), dotted text ("1.10.2", "2.0-rc1") or one of
// some [Labels]. Numbers and text order differently: as numbers 1.10 is below 1.9,
// and as dotted text it is above. The zero Version is absent.
type Version struct {
	text   string
	isText bool
	number num.Rat
	key    string // of dotted text: see [sortKey]
	labels Labels // that it is one of
}

// Labels are a game's versions where only a list gives their order, oldest first.
// They are nil in a game whose versions order themselves.
type Labels []string

// versionOf reads a version from a document.
func (l Labels) versionOf(v doc.Value) (Version, error) {
	if v.Kind() == doc.Number || v.Kind() == doc.String {
		if version, ok := l.Parse(v.Text(), v.Kind() == doc.String); ok {
			return version, nil
		}
	}
	switch {
	case l != nil:
		return Version{}, fmt.Errorf(`expected a version that "saves.versions" lists, such as %s, found %s`, doc.Quote(l[len(l)-1]), v.Describe())
	case v.Kind() == doc.String:
		return Version{}, fmt.Errorf(`expected a version, such as 10, 12.1, "1.4.2" or "2.0-rc1", found %s; if versions are labels, list them in "saves.versions"`, v.Describe())
	}
	return Version{}, fmt.Errorf(`expected a version, such as 10, 12.1 or "1.4.2", found %s`, v.Describe())
}

// Parse reads a version that is written as text, or else as a number.
func (l Labels) Parse(text string, isText bool) (v Version, ok bool) {
	v = Version{text: text, isText: isText, labels: l}
	if isText {
		v.key = sortKey(text)
	}
	switch {
	case l != nil:
		ok = isText && slices.Contains(l, text)
	case isText:
		ok = v.key != ""
	default:
		var err error
		v.number, err = num.Parse(text)
		ok = err == nil
	}
	if !ok {
		return Version{}, false
	}
	return v, true
}

var (
	dotted = lazy.Pattern(`^(\d{1,19}(?:\.\d{1,19})*)(?:-([0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*))?(?:\+[0-9A-Za-z.-]+)?$`)
	digits = lazy.Pattern(`\d+`)
)

// sortKey returns text whose bytes sort as a dotted version does, or "" if that is
// none. The order is SemVer's, except that digits count as a number even inside a
// word: rc2 is below rc10. The generated migrators make the same key.
func sortKey(text string) string {
	const width = 20

	m := dotted().FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	parts := strings.Split(m[1], ".")
	for len(parts) > 1 && strings.Trim(parts[len(parts)-1], "0") == "" {
		parts = parts[:len(parts)-1]
	}
	words := strings.Split(cmp.Or(m[2], "~"), ".") // a release is above its every suffix
	for i, word := range words {
		if strings.Trim(word, "0123456789") == "" {
			words[i] = "!" + word // a number is below a word
		}
	}
	key := strings.Join(parts, ".") + " " + strings.Join(words, " ")
	return digits().ReplaceAllStringFunc(key, func(n string) string { return strings.Repeat("0", max(width-len(n), 0)) + n })
}

// Exists reports whether v is not absent.
func (v Version) Exists() bool { return v.text != "" }

// IsText reports whether v is text and not a number.
func (v Version) IsText() bool { return v.isText }

// String returns v as it was written, without quotes.
func (v Version) String() string { return v.text }

// JSON returns v as it is written in a save.
func (v Version) JSON() string {
	if v.isText {
		return doc.QuoteJSON(v.text)
	}
	return v.text
}

// InFileName returns v as a part of a file's name, on any system.
func (v Version) InFileName() string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, v.text)
}

// Compare orders two versions of one sort. Missing parts count as 0, so "1.2"
// and "1.2.0" are one version. Labels of two releases compare by the list that has both.
func (v Version) Compare(w Version) int {
	for _, l := range []Labels{v.labels, w.labels} {
		if i, j := slices.Index(l, v.text), slices.Index(l, w.text); i >= 0 && j >= 0 {
			return cmp.Compare(i, j)
		}
	}
	if v.labels != nil || w.labels != nil {
		return cmp.Or(cmp.Compare(v.key, w.key), cmp.Compare(v.text, w.text))
	}
	return cmp.Or(cmp.Compare(v.key, w.key), v.number.Cmp(w.number))
}

// Is reports whether text is a way to write v.
func (v Version) Is(text string) bool {
	w, ok := v.labels.Parse(text, v.isText)
	return ok && v.Exists() && v.Compare(w) == 0
}

// Next returns the version for a new migration: the next whole number, or the same
// dotted text with its last number one higher. Nothing follows a label by itself.
func (v Version) Next() Version {
	text := v.number.Floor().Add(num.Int(1)).String()
	switch {
	case v.labels != nil:
		return Version{}
	case v.isText:
		text, _, _ = strings.Cut(v.text, "+")
		stem := strings.TrimRight(text, "0123456789")
		if last, err := strconv.ParseUint(text[len(stem):], 10, 63); err == nil {
			text = stem + strconv.FormatUint(last+1, 10)
		} else {
			text += ".1"
		}
	}
	next, _ := v.labels.Parse(text, v.isText)
	return next
}
