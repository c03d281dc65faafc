package saves

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// With [doc.MaxSize], these keep a migration within 4 GiB.
const (
	maxValues  = 10_000_000 // and keys
	maxChanges = 1_000_000
	maxLogged  = 2 * doc.MaxSize // bytes in their paths and values
)

func parse(file *doc.File) (save *doc.Doc, fault *diag.Finding) {
	_, stopped := doc.Bounded(file, func() (*doc.Doc, []diag.Finding) {
		save, fault = doc.ParseJSON(file, doc.Relaxed)
		return save, nil
	})
	if stopped != nil || save != nil && save.Root().Size() > maxValues {
		return nil, tooManyValues(file)
	}
	return save, fault
}

// checkChanges refuses the save if its changes, with some that are to come, are past the limits.
func (r *run) checkChanges(coming int) *diag.Finding {
	if len(r.Changes)+coming <= maxChanges && r.logged <= maxLogged {
		return nil
	}
	return new(r.doc.Errorf(doc.Span{}, diag.Limit, "the changes to the save are past the limit of %d million, or of %d MiB of text", maxChanges/1_000_000, maxLogged>>20))
}

func tooLarge(save *doc.Doc) *diag.Finding {
	return new(save.Errorf(doc.Span{}, diag.Limit, "the save would grow past the limit of %d MiB", doc.MaxSize>>20))
}

func tooManyValues(file *doc.File) *diag.Finding {
	return new(file.Errorf(doc.Span{}, diag.Limit, "the save is past the limit of %d million values and keys", maxValues/1_000_000))
}
