package lsp

import (
	"fmt"

	"github.com/contentc/contentc/internal/assist"
	"github.com/contentc/contentc/internal/doc"
)

type completionParams struct {
	positionParams
	Context struct {
		TriggerCharacter string `json:"triggerCharacter"`
	} `json:"context"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type completionItem struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}

// completionKinds are the protocol's numbers for what is offered.
var completionKinds = [...]int{
	assist.Entry: 18, assist.File: 17, assist.Folder: 19, assist.Field: 10,
	assist.Choice: 20, assist.Constant: 21, assist.Variable: 6, assist.Function: 3,
}

// complete does not wait for the load that the last keystroke has started.
func (s *server) complete(d document, params completionParams) (any, error) {
	s.mu.Lock()
	snap := d.project.parsed
	if d.project.typing != d.name {
		snap = nil
	}
	s.mu.Unlock()
	if snap == nil {
		if snap = s.current(d.project); snap.err != nil {
			return nil, snap.err
		}
	}
	var t *text
	if d.buffer != nil {
		t = newText(d.buffer.text, true)
	} else {
		t = snap.text(d.name)
	}

	done := assist.Complete(snap.Game, d.name, t.source, t.offset(params.Position))
	list := completionList{done.Cut, []completionItem{}}
	if params.Context.TriggerCharacter != "" && !done.Begun { // a brace that opens an object
		return list, nil
	}
	ranges := map[doc.Span]span{} // a line may be the whole of a large file
	for i, o := range done.Offers {
		at, known := ranges[o.Replace]
		if !known {
			at = t.span(o.Replace)
			ranges[o.Replace] = at
		}
		list.Items = append(list.Items, completionItem{o.Name, completionKinds[o.Category], o.Detail, o.About, fmt.Sprintf("%03d", i), textEdit{at, o.Text}})
	}
	return list, nil
}
