package git

import (
	"context"
	"slices"
)

// Unignored lists the files below dir that git does not ignore, tracked or not,
// by their paths from dir. A submodule or a nested repository is one name.
func Unignored(ctx context.Context, dir string) ([]string, error) {
	out, err := repo{dir, environ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")}.
		output(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return slices.Collect(records(out)), err
}
