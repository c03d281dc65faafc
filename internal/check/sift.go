package check

import (
	"slices"

	"github.com/contentc/contentc/internal/check/baseline"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/loader/diag"
)

// joinRepeats leaves one finding for each mistake that several phases have met.
func (l load) joinRepeats() error {
	l.Findings = dropForewarnings(joinMissing(l.Findings))
	return nil
}

// finish sifts and sorts the findings of all the stacks.
func (l load) finish() (*game.Game, error) {
	l.Repeats = map[diag.Location][]diag.Finding{}
	for _, f := range l.Findings {
		if f.Fix != diag.NoFix {
			l.Repeats[f.Location] = append(l.Repeats[f.Location], f)
		}
	}
	if err := l.applyBaseline(); err != nil {
		return nil, err
	}
	l.reportFlood()
	if l.opts.Strict {
		for i := range l.Findings {
			l.Findings[i].Severity = diag.Error
		}
	}
	l.Findings = diag.Sorted(l.Findings)
	return l.Game, nil
}

// joinMissing leaves one finding for a constant that is missing, however
// many expressions name it: the one mistake may well be in the table.
func joinMissing(findings []diag.Finding) []diag.Finding {
	const mostNotes = 5

	joined, first := findings[:0], map[string]int{}
	for _, f := range findings {
		switch i, repeated := first[f.Subject.Rule]; {
		case f.Code != diag.Expression || f.Subject.Rule == "":
			joined = append(joined, f)
		case !repeated:
			first[f.Subject.Rule], joined = len(joined), append(joined, f)
		case len(joined[i].Related) < mostNotes && f.Location != joined[i].Location:
			joined[i].Related = append(joined[i].Related, diag.Note{Location: f.Location, Message: "this names it too"})
		}
	}
	return joined
}

// dropForewarnings leaves out the warning that no entry has a field, where an
// expression went on to fail at that very field.
func dropForewarnings(findings []diag.Finding) []diag.Finding {
	endOf := func(f diag.Finding) diag.Subject { return diag.Subject{Value: f.Subject.Value, End: f.Subject.End} }
	failed := map[diag.Subject]bool{}
	for _, f := range findings {
		if f.Code == diag.Expression && f.Severity == diag.Error {
			failed[endOf(f)] = true
		}
	}
	return slices.DeleteFunc(findings, func(f diag.Finding) bool {
		return f.Code == diag.UnusedPath && f.Severity == diag.Warning && failed[endOf(f)]
	})
}

// applyBaseline sets aside the findings that the project's baseline knows.
func (l load) applyBaseline() error {
	if l.opts.IgnoreBaseline {
		return nil
	}
	known, fault, err := baseline.Read(l.Content.FS)
	if fault != nil {
		l.report(*fault)
	}
	if known != nil {
		l.Findings = diag.Sorted(l.Findings) // so that each is counted once
		l.Findings, l.Baselined, err = known.Sift(l.Game)
	}
	return err
}
