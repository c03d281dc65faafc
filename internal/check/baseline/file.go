package baseline

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/loader/diag"
)

const (
	format = 2
	header = `# Known findings, which do not fail a check. Written by "contentc check --write-baseline".
# Each line has a code, a file, an entry, a field, a value, a count and perhaps a rule.
`
	rewrite = `"contentc check --write-baseline" regenerates the file`
)

// Read reads a project's baseline. It is nil if there is none, or if a finding
// stopped the reading. Records may come in any order, and more than once.
func Read(fsys fs.FS) (*Baseline, *diag.Finding, error) {
	file, fault, err := files.ReadOptional(fsys, Name)
	if file == nil {
		return nil, fault, err
	}
	b, findings := files.Parse(fsys, file, "", func() (*Baseline, []diag.Finding) {
		b := &Baseline{file: file, counts: map[key]int{}, lines: map[key]doc.Span{}}
		if fault := b.parse(); fault != nil {
			return nil, []diag.Finding{*fault}
		}
		return b, nil
	})
	if b == nil {
		return nil, &findings[0], nil
	}
	return b, nil, nil
}

func (b *Baseline) parse() *diag.Finding {
	hasFormat := false
	for at, line := range b.file.Lines() {
		line = strings.TrimSpace(line)
		number, isFormat := strings.CutPrefix(line, "format ")
		switch n, _ := strconv.Atoi(number); {
		case line == "" || line[0] == '#':
		case isFormat && n > format:
			return new(b.file.Errorf(at, diag.Syntax, "the baseline is of format %d, and this contentc reads format %d; install a newer contentc", n, format))
		case isFormat && n > 0:
			hasFormat, b.format1 = true, b.format1 || n == 1
		case strings.HasPrefix(line, "<<<<<<<"):
			return new(b.file.Errorf(at, diag.Syntax, "a merge left a conflict here; keep the lines of both sides, and delete the markers"))
		default:
			var k key
			var extra string
			record := line
			if !strings.HasSuffix(line, `"`) {
				record += ` ""` // no rule
			}
			if got, _ := fmt.Sscanf(record, "%s %q %q %q %q %d %q %s", &k.code, &k.file, &k.entry, &k.path, &k.value, &n, &k.rule, &extra); got != 7 || n < 1 {
				return new(b.file.Errorf(at, diag.Syntax, "%s is not a record of a baseline; %s", doc.Quote(line), rewrite))
			}
			if n > b.counts[k] {
				b.counts[k], b.lines[k] = n, at
			}
		}
	}
	if !hasFormat {
		return new(b.file.Errorf(doc.Span{}, diag.Syntax, `the baseline has no "format" line; %s`, rewrite))
	}
	return nil
}

// Text returns the baseline's file, with the line ends of old, which may be nil.
func (b *Baseline) Text(old *Baseline) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%sformat %d\n", header, format)
	if b.format1 {
		text.WriteString("format 1\n") // as after a merge of both
	}
	text.WriteByte('\n')
	for _, k := range b.keys() {
		fmt.Fprintf(&text, "%s %q %q %q %q %d", k.code, k.file, k.entry, k.path, k.value, b.counts[k])
		if k.rule != "" {
			fmt.Fprintf(&text, " %q", k.rule)
		}
		text.WriteByte('\n')
	}
	if old != nil && strings.Contains(old.file.Source, "\r\n") {
		return strings.ReplaceAll(text.String(), "\n", "\r\n")
	}
	return text.String()
}

// keys are sorted by file and entry, so that people who work on different ones
// change different parts of the baseline.
func (b *Baseline) keys() []key {
	return slices.SortedFunc(maps.Keys(b.counts), func(x, y key) int {
		return cmp.Or(cmp.Compare(x.file, y.file), cmp.Compare(x.entry, y.entry), cmp.Compare(x.path, y.path),
			cmp.Compare(x.code, y.code), cmp.Compare(x.value, y.value), cmp.Compare(x.rule, y.rule))
	})
}
