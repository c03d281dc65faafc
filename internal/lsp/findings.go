package lsp

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/loader/diag"
)

type diagnostic struct {
	Range    span      `json:"range"`
	Severity int       `json:"severity"`
	Code     diag.Code `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []note    `json:"relatedInformation,omitempty"`
}

type note struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// The severities.
const (
	errorSeverity   = 1
	warningSeverity = 2
)

// A report is the findings in one file.
type report struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

// A publisher knows what the editor has been told.
type publisher struct {
	*server
	shown map[*project]shown
	sent  map[string]report // by path
}

type shown struct {
	snap    *snapshot
	reports map[string]report // by path
}

// publishFindings keeps the editor's findings those of each project, until ctx ends.
func (s *server) publishFindings(ctx context.Context) {
	pub := publisher{s, map[*project]shown{}, map[string]report{}}
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		if err := guard(pub.update); err != nil {
			s.log(err)
		}
	}
}

func (pub publisher) update() error {
	projects := pub.allProjects()
	for p, was := range pub.shown {
		if !slices.Contains(projects, p) {
			delete(pub.shown, p)
			pub.send(projects, was.reports)
		}
	}
	for _, p := range projects {
		was, snap := pub.shown[p], pub.current(p)
		if snap == was.snap {
			continue
		}
		now := shown{snap, snap.reports()}
		pub.shown[p] = now
		pub.send(projects, was.reports)
		pub.send(projects, now.reports)
		if was.snap != nil && snap.err == nil && len(snap.Calc.Files) > 0 && pub.client.Workspace.InlayHint.RefreshSupport {
			pub.write(message{ID: encode(fmt.Sprint("hints ", p.dir, " ", snap.changes)), Method: "workspace/inlayHint/refresh"})
		}
	}
	return nil
}

// send tells the editor of those among some files in which anything is new. Several
// projects may have findings in one file.
func (pub publisher) send(projects []*project, changed map[string]report) {
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		all, held := report{URI: changed[path].URI, Diagnostics: []diagnostic{}}, false
		for _, p := range projects {
			if r, ok := pub.shown[p].reports[path]; ok {
				if !held {
					all.URI, all.Version, held = r.URI, r.Version, true
				}
				all.Diagnostics = append(all.Diagnostics, r.Diagnostics...)
			}
		}
		if sent, known := pub.sent[path]; (known || held) && !reflect.DeepEqual(sent, all) {
			pub.notify("textDocument/publishDiagnostics", all)
		}
		if pub.sent[path] = all; !held {
			delete(pub.sent, path)
		}
	}
}

// reports returns one for each file that has findings or is open.
func (snap *snapshot) reports() map[string]report {
	byName := map[string][]diagnostic{}
	for name := range snap.buffers {
		byName[name] = nil
	}
	if snap.err != nil {
		byName[files.ManifestName] = []diagnostic{{Severity: errorSeverity, Source: "contentc", Message: "nothing is checked: " + snap.err.Error()}}
	} else {
		for _, f := range snap.Findings {
			byName[f.File] = append(byName[f.File], snap.diagnostic(f))
		}
	}
	reports := make(map[string]report, len(byName))
	for name, diagnostics := range byName {
		r := report{URI: snap.uri(name), Diagnostics: diagnostics}
		if b := snap.buffers[name]; b != nil {
			r.Version = new(b.version)
		}
		reports[snap.home.path(name)] = r
	}
	return reports
}

func (snap *snapshot) diagnostic(f diag.Finding) diagnostic {
	d := diagnostic{Range: snap.locate(f.Location).Range, Severity: errorSeverity, Code: f.Code, Source: "contentc", Message: inCell(f.Location, f.Message)}
	if f.Severity == diag.Warning {
		d.Severity = warningSeverity
	}
	if f.Suggestion != "" {
		d.Message += " (" + phrase.DidYouMean(f.Suggestion, f.Alternatives...) + ")"
	}
	for _, n := range f.Related {
		d.Related = append(d.Related, note{snap.locate(n.Location), inCell(n.Location, n.Message)})
	}
	return d
}

// inCell starts a message with its cell, since an editor cannot show one.
func inCell(at diag.Location, message string) string {
	if at.Cell == "" {
		return message
	}
	return at.Sheet + "!" + at.Cell + ": " + message
}
