package doc

import (
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/loader/diag"
)

// A reading is a call of [Bounded] that has not returned.
type reading struct {
	findings int
	first    diag.Finding
}

// These are the panics that unwind a reader to [Bounded].
type (
	tooLarge  struct{}
	tooFaulty struct{}
)

// Bounded calls a reader of file, and stops it with a finding if a document that it
// builds passes [MaxValues], or holds more than [MaxSize] of text. The size of a file
// bounds neither, since a table repeats its header and a resource its parts. A reader
// that passes [MaxFindings] is stopped too, and only the first is kept.
func Bounded(file *File, read func() (*Doc, []diag.Finding)) (d *Doc, findings []diag.Finding) {
	r := new(reading)
	file.reading = r
	defer func() {
		file.reading = nil
		switch cause := recover().(type) {
		case nil:
		case tooLarge:
			findings = []diag.Finding{file.Errorf(Span{}, diag.Limit,
				"the file is past the limit of %d million values and keys, or of %d MiB of text; split it", MaxValues/1_000_000, MaxSize>>20)}
		case tooFaulty:
			findings = []diag.Finding{{Code: diag.Limit, Severity: diag.Error, Location: r.first.Location,
				Message: "the file is past the limit of " + phrase.Count(MaxFindings, "finding", "findings") + "; the first is: " + r.first.Message}}
		default:
			panic(cause)
		}
	}()
	return read()
}

// counted returns a finding about the file, which counts against a reading of it.
func (f *File) counted(finding diag.Finding) diag.Finding {
	if r := f.reading; r != nil {
		if r.findings++; r.findings == 1 {
			r.first = finding
		} else if r.findings > MaxFindings {
			panic(tooFaulty{})
		}
	}
	return finding
}
