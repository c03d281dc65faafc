package check

import (
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/loader/diag"
)

// report keeps findings, as far as [doc.MaxFindings].
func (l load) report(findings ...diag.Finding) {
	if room := max(doc.MaxFindings-len(l.Findings), 0); len(findings) > room {
		findings, l.flooded = findings[:room], true
	}
	l.Findings = append(l.Findings, findings...)
}

// isFull reports whether a finding has been lost, and any more would be.
func (l load) isFull() bool { return l.flooded && len(l.Findings) >= doc.MaxFindings }

// collect is [par.Collect] for work that says how many findings it has made. It starts
// no run once those are past the limit, so the first of them are the same on any machine.
func collect[T, R any](l load, items []T, work func(run []T) (results []R, findings int)) []R {
	var made atomic.Int64
	all := par.Collect(items, func(run []T) []R {
		if made.Load() > doc.MaxFindings {
			return nil
		}
		results, findings := work(run)
		made.Add(int64(findings))
		return results
	})
	l.flooded = l.flooded || made.Load() > doc.MaxFindings
	return all
}

// reportFlood makes a load fail if it has lost findings. No baseline can hold this one.
func (l load) reportFlood() {
	if l.flooded {
		l.Findings = append(l.Findings, doc.NewFile(files.ManifestName, "").Errorf(doc.Span{}, diag.Limit,
			"the project is past the limit of %s, so the rest are not shown; fix these and check again", phrase.Count(doc.MaxFindings, "finding", "findings")))
	}
}
