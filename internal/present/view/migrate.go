package view

import (
	"encoding/json"
	"strings"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/workspace/batch"
)

// A Migration is all that migrate says of a run.
type Migration struct {
	Version string          `json:"version"`
	Preview bool            `json:"preview"`
	Saves   []batch.Outcome `json:"saves"`
}

// PrintOutcome writes an outcome for a person: bad news on trouble, the rest on out.
func PrintOutcome(o batch.Outcome, out, trouble *print.Printer, preview bool) {
	line := []print.Span{print.Strong.Of(o.File + ": ")}
	switch o.Status {
	case batch.Failed:
		trouble.Line(line[0], print.Bad.Of("error: "), print.Plain.Of(o.Error))
		return
	case batch.Refused:
		trouble.Findings(o.Findings)
		return
	case batch.Current:
		line = append(line, print.Plain.Of("up to date"))
	case batch.Migrated:
		line = append(line, print.Plain.Of("version "+o.From+" -> "+o.To))
	}
	switch {
	case o.Backup != "":
		line = append(line, print.Faint.Of(", backup in "+o.Backup))
	case o.Output != "":
		line = append(line, print.Faint.Of(", written to "+o.Output))
	}
	out.Line(line...)
	if preview && len(o.Changes) > 0 {
		out.Table("  ", xslices.Map(o.Changes, changeRow))
		out.Line()
	}
}

func changeRow(c batch.Change) []print.Span {
	shown := func(value json.RawMessage) string {
		const most = 60 // bytes; the JSON report has the whole value
		if len(value) == 0 {
			return "(none)"
		}
		return doc.Shorten(string(value), most)
	}
	place, values := c.Path, shown(c.Old)
	if c.To != "" {
		place += " -> " + c.To
	}
	if string(c.Old) != string(c.New) {
		values += " -> " + shown(c.New)
	}
	return []print.Span{print.Faint.Of(string(c.Step)), print.Label.Of(place), print.Plain.Of(values)}
}

// Count returns how many saves have a status.
func (r Migration) Count(status batch.Status) int {
	return xslices.Count(r.Saves, func(o batch.Outcome) bool { return o.Status == status })
}

// Print writes the totals. Each outcome is printed as soon as it is known.
func (r Migration) Print(out *print.Printer) {
	migrated, advice := "migrated", ""
	if r.Preview && r.Count(batch.Migrated) > 0 {
		migrated, advice = "to migrate", " Nothing was written; add --write or --output."
	}
	var parts []string
	for _, part := range []struct {
		status batch.Status
		words  string
	}{{batch.Migrated, migrated}, {batch.Current, "up to date"}, {batch.Refused, "refused"}, {batch.Failed, "failed"}} {
		if n := r.Count(part.status); n > 0 {
			parts = append(parts, phrase.Count(n, part.words, part.words))
		}
	}
	out.Linef("%s: %s.%s", phrase.Count(len(r.Saves), "save", "saves"), strings.Join(parts, ", "), advice)
}
