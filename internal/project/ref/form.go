package ref

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/doc"
)

// A Form says which ids a text stands for. With the zero Form, the text is the id.
type Form struct {
	Pattern *regexp.Regexp // each match gives an id; without one, all of the text is group 1
	As      *Template      // builds the id from the groups; without one, it is group 1

	requiredText string // that every match holds; may be ""
}

// ParsePattern compiles a pattern whose first group is an id.
func ParsePattern(text string) (*regexp.Regexp, error) {
	pattern, err := regexp.Compile(text)
	if err == nil && pattern.NumSubexp() == 0 {
		return nil, errors.New("the pattern needs a (group) around the id")
	}
	return pattern, err
}

// A Match is an id in a text.
type Match struct {
	ID        string
	In, Whole doc.Span // of the groups that give the id, and of all that the pattern matched

	groups []int // as a regexp gives them
}

// Matches yields the ids that a pattern, which may be nil, finds in text.
func Matches(pattern *regexp.Regexp, text string) iter.Seq[Match] {
	return Form{Pattern: pattern}.Matches(text)
}

// Matches yields the ids that text stands for. Empty matches are skipped, unless the
// text is empty.
func (f Form) Matches(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		if !f.MayMatch(text) {
			return
		}
		all := [][]int{{0, len(text), 0, len(text)}}
		if f.Pattern != nil {
			all = f.Pattern.FindAllStringSubmatchIndex(text, -1)
		}
		for _, groups := range all {
			m := Match{Whole: doc.Span{Start: groups[0], End: groups[1]}, groups: groups}
			if m.ID, m.In = f.template().fill(text, groups); m.In.Start > m.In.End || groups[0] == groups[1] && text != "" {
				continue
			}
			if !yield(m) {
				return
			}
		}
	}
}

// First returns the first of the [Form.Matches].
func (f Form) First(text string) (_ Match, ok bool) {
	for m := range f.Matches(text) {
		return m, true
	}
	return Match{}, false
}

// Respell runs the form backwards. It returns what to write in place of a match's In
// so that it stands for another id, if any text does.
func (f Form) Respell(text string, in doc.Span, id string) (part string, ok bool) {
	matchAt := func(text string) (_ Match, ok bool) {
		for m := range f.Matches(text) {
			if m.In.Start == in.Start {
				return m, true
			}
		}
		return Match{}, false
	}
	old, ok := matchAt(text)
	if !ok {
		return "", false
	}
	t := f.template()
	for values := range t.readings(id) {
		changed := t.replace(text, old.groups, values)
		if m, ok := matchAt(changed); ok && m.ID == id {
			return changed[in.Start : len(changed)-len(text)+in.End], true
		}
	}
	return "", false
}

func (f Form) template() *Template { return cmp.Or(f.As, groupOne) }

// A Template builds an id from a pattern's groups, as "art/{1}.png" does.
type Template struct {
	text     string
	literals []string // before each group, and after the last
	groups   []int
}

var groupOne = &Template{"{1}", []string{"", ""}, []int{1}}

// ParseTemplate reads a template for a pattern, which may be nil.
func ParseTemplate(text string, pattern *regexp.Regexp) (*Template, error) {
	t, rest := &Template{text: text}, text
	for {
		literal, after, opened := strings.Cut(rest, "{")
		if t.literals = append(t.literals, literal); !opened {
			break
		}
		number, after, closed := strings.Cut(after, "}")
		group, err := strconv.Atoi(number)
		switch {
		case !closed || err != nil || group < 1:
			return nil, errors.New(`braces hold the number of a group, from {1}, which is the whole value if there is no "pattern"`)
		case pattern == nil && group > 1:
			return nil, fmt.Errorf(`there is no group %d without a "pattern"`, group)
		case pattern != nil && group > pattern.NumSubexp():
			return nil, fmt.Errorf("the pattern has no group %d", group)
		}
		t.groups, rest = append(t.groups, group), after
	}
	if len(t.groups) == 0 {
		return nil, errors.New("this gives one id for every value; write {1} where the value belongs")
	}
	return t, nil
}

// String returns the template as it was written, or "" for nil.
func (t *Template) String() string {
	if t == nil {
		return ""
	}
	return t.text
}

// Around returns what every id starts and ends with. The template may be nil.
func (t *Template) Around() (before, after string) {
	t = cmp.Or(t, groupOne)
	return t.literals[0], t.literals[len(t.groups)]
}

// fill returns the id, and the span of the groups in it. If none of those has taken
// part in the match, the span ends before it starts.
func (t *Template) fill(text string, groups []int) (id string, in doc.Span) {
	id, in = t.literals[0], doc.Span{Start: len(text), End: -1}
	for i, g := range t.groups {
		if start, end := groups[2*g], groups[2*g+1]; start >= 0 {
			id, in = id+text[start:end], doc.Span{Start: min(in.Start, start), End: max(in.End, end)}
		}
		id += t.literals[i+1]
	}
	return id, in
}

// readings yields the ways in which t gives an id, as the text for each of t.groups.
// "{1}_{2}" has two for "a_b_c". Each is good only until the next is yielded.
func (t *Template) readings(id string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		tries := 10_000 // groups side by side have exponentially many readings
		values := make([]string, len(t.groups))
		var read func(i int, rest string) (more bool)
		read = func(i int, rest string) bool {
			rest, ok := strings.CutPrefix(rest, t.literals[i])
			if tries--; !ok || i == len(values) {
				return tries > 0 && (!ok || rest != "" || yield(values))
			}
			for size := range len(rest) + 1 {
				if values[i] = rest[:size]; !read(i+1, rest[size:]) {
					return false
				}
			}
			return true
		}
		read(0, id)
	}
}

// replace returns text with other values for t's groups. It skips a group
// that took no part in the match, or that lies inside another.
func (t *Template) replace(text string, groups []int, values []string) string {
	var b strings.Builder
	done := 0
	for _, g := range slices.Compact(slices.Sorted(slices.Values(t.groups))) { // which is the order of their starts
		if start := groups[2*g]; start >= done {
			b.WriteString(text[done:start] + values[slices.Index(t.groups, g)])
			done = groups[2*g+1]
		}
	}
	return b.String() + text[done:]
}
