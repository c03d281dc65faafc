package check

import (
	"iter"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/project/manifest"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
)

// checkPaths reports the unused paths of the settings that no other phase visits.
func (l load) checkPaths() error {
	compiler := validate.NewCompiler(l.Content.FS)
	for _, k := range l.Content.Kinds {
		l.checkSchemaFields(k, compiler)
		l.checkInheritancePaths(k)
		for _, path := range k.Setting.Modifiers {
			l.checkUsed(k, path)
		}
		for _, split := range k.Setting.Splits {
			l.checkUsed(k, split.Path)
		}
	}
	return nil
}

// checkUsed reports a path in the manifest that leads nowhere in k's entries.
// Such a path checks nothing, and would pass for ever. It is only a warning if
// no other path can have been meant, since the entries may yet gain the field.
func (l load) checkUsed(k *project.Kind, p manifest.Path) {
	setting, path := p.At, p.Path
	unknownSchema := k.Schema == nil && k.Setting.Schema.Exists()
	if !k.Valid() || unknownSchema || len(k.Entries) == 0 {
		return
	}
	if l.reportFilterTypo(p, k.Values()) || k.Has(path) {
		return
	}
	finding := setting.Errorf(diag.UnusedPath, "%s matches nothing in any %s", setting.Describe(), k.Name)
	if meant, ok := k.Repair(path); ok && !listedBeside(setting, meant) {
		finding.Suggestion = meant.String()
	} else {
		finding = warning(finding)
	}
	l.report(finding)
}

// reportFilterTypo reports a path whose filter misspells what the roots hold. No
// schema can show that, and with "!=" the path even selects too much.
func (l load) reportFilterTypo(p manifest.Path, roots iter.Seq[doc.Value]) (reported bool) {
	meant, ok := p.RepairFilter(roots)
	if ok = ok && !listedBeside(p.At, meant); ok {
		finding := p.At.Errorf(diag.UnusedPath, "the filter in %s tests for what nothing has", p.At.Describe())
		finding.Suggestion = meant.String()
		l.report(finding)
	}
	return ok
}

// listedBeside reports whether a path is covered by another in the same list or
// map of paths as the setting, which shows that the setting means something else.
func listedBeside(setting doc.Value, path doc.Path) bool {
	list := setting.Parent()
	if !setting.IsKey() && list.Kind() != doc.List {
		return false
	}
	for other := range list.Children() {
		if setting.IsKey() {
			other = other.Key()
		}
		if p, err := doc.ParsePath(other.Text()); err == nil && other != setting && p.Overlaps(path) {
			return true
		}
	}
	return false
}

func warning(f diag.Finding) diag.Finding {
	f.Severity = diag.Warning
	return f
}
