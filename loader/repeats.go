package loader

import (
	"slices"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/loader/diag"
)

// joinMissingConstants leaves one finding for a constant that is missing, however
// many expressions name it: the one mistake may well be in the table.
func joinMissingConstants(findings []diag.Finding) []diag.Finding {
	const mostNotes = 5

	joined, first := findings[:0], map[string]int{}
	for _, f := range findings {
		i, repeated := first[f.Message]
		switch {
		case !repeated:
			if calc.IsMissingConstant(f) {
				first[f.Message] = len(joined)
			}
			joined = append(joined, f)
		case len(joined[i].Related) < mostNotes && f.Location != joined[i].Location:
			joined[i].Related = append(joined[i].Related, diag.Note{Location: f.Location, Message: "this names it too"})
		}
	}
	return joined
}

// dropForewarnings leaves out the warning that no entry has a field, where an
// expression went on to fail at that very field.
func dropForewarnings(findings []diag.Finding) []diag.Finding {
	type end struct {
		file, sheet  string
		line, column int
	}
	endOf := func(f diag.Finding) end {
		return end{f.File, f.Sheet, f.Line, f.Column + utf8.RuneCountInString(f.Excerpt.Marked)}
	}
	failed := map[end]bool{}
	for _, f := range findings {
		if f.Code == diag.Expression && f.Severity == diag.Error {
			failed[endOf(f)] = true
		}
	}
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		return f.Code == diag.UnusedPath && f.Severity == diag.Warning && failed[endOf(f)]
	})
}
