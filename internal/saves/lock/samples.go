package lock

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// checkSamples migrates each sample save, as a player's would be.
func (c *check) checkSamples(names []string) error {
	known := c.content.KnownIDs()
	unreported := func(field *ref.Field, id string) (bool, string) {
		if c.reportedIDs[id] {
			return true, ""
		}
		return known(field, id)
	}
	var migrated []doc.Value
	inputs := map[*saves.Step][]doc.Value{} // the samples as each step finds them
	visit := func(step *saves.Step, save doc.Value) { inputs[step] = append(inputs[step], save) }
	for _, name := range names {
		file, fault, err := files.Read(c.content.FS, name)
		if err != nil {
			return err
		}
		if fault != nil {
			c.report(*fault)
			continue
		}
		result, findings := c.chain.Trace(name, []byte(file.Source), unreported, visit)
		if result != nil {
			migrated = append(migrated, result.Root)
		}
		for _, f := range findings {
			f.Code, f.Message = diag.Migration, "this sample save is refused: "+f.Message
			c.report(f)
		}
	}
	unreleased := stepsAbove(c.chain, c.version)
	for i, step := range unreleased {
		c.checkReads(step, inputs[step])
		c.checkRemovals(step, unreleased[:i], inputs[step])
	}
	if len(migrated) == len(names) {
		c.checkRefs(migrated)
	}
	return nil
}
