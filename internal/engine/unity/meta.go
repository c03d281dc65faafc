package unity

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/format/unity"
	"github.com/contentc/contentc/loader/diag"
)

const (
	meta     = ".meta"
	claimKey = "guid"
)

func assetOf(name string) string { return strings.TrimSuffix(name, meta) }

func (c *checker) exists(name string) bool { return c.Has(name) || c.Folders[name] }

// checkClaims finds the asset of each guid, and reports those that share one.
func (c *checker) checkClaims() {
	claims := make(map[string][]*source, len(c.sources))
	for _, s := range c.sources {
		if s.claim != "" {
			claims[s.claim] = append(claims[s.claim], s)
		}
	}
	c.owners = make(map[string]string, len(claims))
	for guid, all := range claims {
		if c.owners[guid] = assetOf(all[0].name); len(all) == 1 {
			continue
		}
		rivals := slices.DeleteFunc(all, func(s *source) bool { return !c.exists(assetOf(s.name)) })
		slices.SortStableFunc(rivals, func(a, b *source) int { return cmp.Compare(len(a.name), len(b.name)) }) // a copy's name is longer
		for i, s := range rivals {
			if i == 0 {
				c.owners[guid] = assetOf(s.name)
			} else if unity.IsGUID(guid) && !c.Checkout.Ignores(rivals[0].name, false) {
				c.reportDuplicate(s, rivals[0])
			}
		}
	}
}

func (c *checker) reportDuplicate(s, first *source) {
	f := c.attach(s).Get(claimKey).Errorf(diag.DuplicateID, "%s has the same guid, so Unity may load the wrong one; delete the copy's .meta file, and Unity writes a new one",
		doc.QuotePath(assetOf(first.name)))
	f.Related = []diag.Note{{Location: first.file.Locate(first.claimAt), Message: "the other file declares it here"}}
	if !c.Has(assetOf(s.name)) {
		f.Severity = diag.Warning
	}
	c.reportIn(s.name, f)
}

// checkMetas reports each asset without its .meta file, and the reverse. For a folder
// that is a warning, since nothing rests on its guid, and git keeps no empty one.
func (c *checker) checkMetas() {
	bare := map[string]string{} // by their names in lower case
	for _, name := range slices.Concat(c.Files, slices.Collect(maps.Keys(c.Folders))) {
		if path.Ext(name) != meta && !c.Has(name+meta) && c.needsMeta(name) {
			bare[strings.ToLower(name)] = name
		}
	}
	for _, s := range c.sources {
		asset := assetOf(s.name)
		if asset == s.name || c.exists(asset) || !c.needsMeta(asset) || unity.IsHidden(asset) {
			continue
		}
		f := doc.NewFile(s.name, "").Errorf(doc.Span{}, diag.Meta, "no file %s; add it, or delete this .meta file", doc.QuotePath(asset))
		switch restyled := bare[strings.ToLower(asset)]; {
		case restyled != "":
			f.Message = "this .meta file is for " + doc.QuotePath(asset) + ", not " + doc.QuotePath(restyled) + "; the letter case differs, which fails on case-sensitive systems"
			delete(bare, strings.ToLower(asset))
		case c.MayLack(asset), c.Checkout.Ignores(asset, true), s.isOfFolder() && isPlugin(asset):
			continue
		case s.isOfFolder():
			f.Severity, f.Message = diag.Warning, "no folder "+doc.QuotePath(asset)+"; git does not track empty folders, so add a file to it, or delete this .meta file"
		}
		c.reportIn(s.name, f)
	}
	for _, name := range bare {
		c.reportMissingMeta(name)
	}
}

func (s *source) isOfFolder() bool {
	return s.file != nil && strings.Contains(s.file.Source, "folderAsset: yes") || path.Ext(assetOf(s.name)) == ""
}

func (c *checker) reportMissingMeta(name string) {
	if c.MayLack(name+meta) || c.Checkout.Ignores(name, c.Folders[name]) {
		return
	}
	advice := "open the project in Unity, and commit the one that it writes"
	if c.Checkout.Unstaged(name + meta) {
		advice = `it is on disk but not added to git, so run "git add" on it`
	}
	f := doc.NewFile(name, "").Errorf(doc.Span{}, diag.Meta, "this has no .meta file, so each machine gives it a different guid; %s", advice)
	if c.Folders[name] {
		f.Severity = diag.Warning
	}
	c.findings = append(c.findings, f)
}

// needsMeta reports whether Unity imports a file or a folder. It takes the folders of
// some plugins as one asset.
func (c *checker) needsMeta(name string) bool {
	parts := strings.Split(strings.ToLower(c.Rel(name)), "/")
	return name != c.Dir && (parts[0] == "assets" && len(parts) > 1 || parts[0] == "packages" && len(parts) > 2 && c.Has(path.Join(c.Dir, packageOf(c.Rel(name)), "package.json"))) &&
		!slices.ContainsFunc(parts[:len(parts)-1], func(folder string) bool {
			return slices.Contains([]string{".bundle", ".framework", ".xcframework", ".plugin", ".androidlib", ".androidpack", ".app", ".dsym"}, path.Ext(folder))
		})
}

// packageOf returns the first two folders of a path.
func packageOf(name string) string { return path.Join(strings.SplitN(name, "/", 3)[:2]...) }
