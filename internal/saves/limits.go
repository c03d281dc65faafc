package saves

import (
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// parse reads a save within the limit on values.
func parse(file *doc.File) (save *doc.Doc, fault *diag.Finding) {
	_, stopped := doc.Bounded(file, func() (*doc.Doc, []diag.Finding) {
		save, fault = doc.ParseJSON(file, doc.Relaxed)
		return save, nil
	})
	if stopped != nil {
		return nil, tooManyValues(file)
	}
	return save, fault
}

func tooLarge(save *doc.Doc) *diag.Finding {
	return new(save.Errorf(doc.Span{}, diag.Limit, "the save would grow past the limit of %d MiB", doc.MaxSize>>20))
}

func tooManyValues(file *doc.File) *diag.Finding {
	return new(file.Errorf(doc.Span{}, diag.Limit, "the save is past the limit of %d million values and keys", doc.MaxValues/1_000_000))
}
