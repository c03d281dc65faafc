package batch

import (
	"encoding/json"

	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// Status is what happened to a save.
type Status string

// The statuses.
const (
	Migrated Status = "migrated" // in a preview, it would be
	Current  Status = "up-to-date"
	Refused  Status = "refused"
	Failed   Status = "failed" // to be read or written
)

// An Outcome is what became of one save.
type Outcome struct {
	File     string         `json:"file"`
	Status   Status         `json:"status"`
	From     string         `json:"from"`
	To       string         `json:"to"`
	Changes  []Change       `json:"changes"`
	Backup   string         `json:"backup"`
	Output   string         `json:"output"`
	Findings []diag.Finding `json:"findings"`
	Error    string         `json:"error"`
}

// A Change leaves out a value that is absent, since null is a value.
type Change struct {
	Version string          `json:"version"`
	Step    saves.Verb      `json:"step"`
	Path    string          `json:"path"`
	To      string          `json:"to"`
	Old     json.RawMessage `json:"old,omitempty"`
	New     json.RawMessage `json:"new,omitempty"`
}

func (o *Outcome) record(result *saves.Result) {
	o.From, o.To = result.From.String(), result.To.String()
	if result.From.Compare(result.To) != 0 {
		o.Status = Migrated
	}
	for _, c := range result.Changes {
		o.Changes = append(o.Changes, Change{c.Version, c.Verb, c.Path, c.To, json.RawMessage(c.Old), json.RawMessage(c.New)})
	}
}
