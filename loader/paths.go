package loader

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/model"
	"github.com/contentc/contentc/loader/diag"
)

// checkUsed warns of a path in the manifest that leads nowhere in k's entries.
// Such a path checks nothing, and would pass for ever.
func (l load) checkUsed(k *model.Kind, setting doc.Value, path doc.Path) {
	unknownSchema := k.Schema == nil && k.Setting.Get("schema").Exists()
	if !k.Whole() || unknownSchema || len(k.Entries) == 0 || k.Has(path) {
		return
	}
	finding := warning(setting.Errorf(diag.UnusedPath, "%s matches nothing in any %s", setting.Describe(), k.Name))
	if unknown := k.UnknownField(doc.Path{}, path); unknown != nil && unknown.Suggestion != "" {
		finding.Suggestion = path.WithName(unknown.Step, unknown.Suggestion).String()
	}
	l.report(finding)
}

func warning(f diag.Finding) diag.Finding {
	f.Severity = diag.Warning
	return f
}
